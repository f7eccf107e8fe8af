use rust_hdl::prelude::*;
use sbfa_model::Design;

use super::Bridge;

/// A core as an APB3 completer with 32-bit data. `paddr` counts bytes, and its two low bits are
/// ignored. A refused transfer ends with `pslverr`.
#[derive(Default, LogicBlock)]
pub struct ApbCore {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub psel: Signal<In, Bit>,
    pub penable: Signal<In, Bit>,
    pub pwrite: Signal<In, Bit>,
    pub paddr: Signal<In, Bits<18>>,
    pub pwdata: Signal<In, Bits<32>>,
    pub prdata: Signal<Out, Bits<32>>,
    pub pready: Signal<Out, Bit>,
    pub pslverr: Signal<Out, Bit>,
    pub irq: Signal<Out, Bit>,
    bridge: Bridge,
}

impl ApbCore {
    pub fn new(design: &Design) -> Self {
        Self { bridge: Bridge::new(design), ..Default::default() }
    }
}

impl Logic for ApbCore {
    #[hdl_gen]
    fn update(&mut self) {
        self.bridge.clock.next = self.clock.val();
        self.bridge.reset.next = self.reset.val();
        self.bridge.request.next = self.psel.val() && self.penable.val();
        self.bridge.write.next = self.pwrite.val();
        self.bridge.address.next = self.paddr.val().get_bits::<16>(2);
        self.bridge.write_data.next = self.pwdata.val();
        self.prdata.next = self.bridge.read_data.val();
        self.pready.next = self.bridge.done.val();
        self.pslverr.next = self.bridge.failed.val();
        self.irq.next = self.bridge.irq.val();
    }
}
