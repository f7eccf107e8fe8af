use rust_hdl::prelude::*;
use sbfa_model::Design;

use super::Bridge;
use crate::Word;

/// A core as a Wishbone B4 slave for classic cycles, with a 32-bit port and granularity.
/// `wb_adr` counts words. A refused transfer ends with `wb_err` in place of `wb_ack`.
#[derive(Default, LogicBlock)]
pub struct WishboneCore {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub wb_cyc: Signal<In, Bit>,
    pub wb_stb: Signal<In, Bit>,
    pub wb_we: Signal<In, Bit>,
    pub wb_adr: Signal<In, Word>,
    pub wb_dat_w: Signal<In, Bits<32>>,
    pub wb_dat_r: Signal<Out, Bits<32>>,
    pub wb_ack: Signal<Out, Bit>,
    pub wb_err: Signal<Out, Bit>,
    pub irq: Signal<Out, Bit>,
    bridge: Bridge,
}

impl WishboneCore {
    pub fn new(design: &Design) -> Self {
        Self { bridge: Bridge::new(design), ..Default::default() }
    }
}

impl Logic for WishboneCore {
    #[hdl_gen]
    fn update(&mut self) {
        self.bridge.clock.next = self.clock.val();
        self.bridge.reset.next = self.reset.val();
        self.bridge.request.next = self.wb_cyc.val() && self.wb_stb.val();
        self.bridge.write.next = self.wb_we.val();
        self.bridge.address.next = self.wb_adr.val();
        self.bridge.write_data.next = self.wb_dat_w.val();
        self.wb_dat_r.next = self.bridge.read_data.val();
        self.wb_ack.next = self.bridge.done.val() && !self.bridge.failed.val();
        self.wb_err.next = self.bridge.failed.val();
        self.irq.next = self.bridge.irq.val();
    }
}
