use rust_hdl::prelude::*;
use rust_hdl_bsp_alchitry_cu::pins;
use sbfa_hdl::blocks::{Delay, Parameter, constant};
use sbfa_hdl::system::{Pacing, System};
use sbfa_model::Design;

use crate::board::{RESET_PAD, SERIAL_IN_PAD, SERIAL_OUT_PAD};
use crate::{BuildOptions, CLOCK_HZ};

/// A [`System`] on a board's pins, with its reset and its LEDs.
///
/// The reset lasts 2,048 clocks, 20 µs, after configuration and after the button. An iCE40's block
/// RAMs read as zero for about the first 3 µs, a figure that its maker does not guarantee.
#[derive(Default, LogicBlock)]
pub struct BoardTop {
    clock: Signal<In, Clock>,
    reset_n: Signal<In, Bit>,
    serial_in: Signal<In, Bit>,
    serial_out: Signal<Out, Bit>,
    poll: Signal<Out, Bit>,
    hit: Signal<In, Bit>,
    leds: Signal<Out, Bits<8>>,
    /// The leader's low bits that five LEDs have no room for.
    leader_shift: Parameter<Bits<4>>,
    system: System,
    released: Delay<Bit>,
    /// Times the reset, the scan of the weights and the LEDs' flashes.
    uptime: DFF<Bits<22>>,
    scan: DFF<Bit>,
    fade: DFF<Bit>,
    running: DFF<Bit>,
    tick_led: DFF<Bit>,
    action_led: Flash,
    hit_led: Flash,
}

impl BoardTop {
    /// The top for the core of `design`.
    pub fn new(design: &Design, options: &BuildOptions) -> Self {
        let pacing = options.standalone.map(|pace| Pacing {
            clocks_per_microsecond: CLOCK_HZ / 1_000_000,
            tick_microseconds: pace.tick().as_micros() as u64,
            sample_microseconds: pace.sample_after().as_micros() as u64,
        });
        let mut top = Self {
            clock: pins::clock(),
            leds: options.board.leds(),
            leader_shift: constant(
                design.oscillators().next_power_of_two().ilog2().saturating_sub(5),
            ),
            system: System::new(design, options.baud.clocks_per_bit(), pacing),
            released: Delay::new(2),
            ..Default::default()
        };
        let [poll, hit] = options.board.poll_and_hit_pads();
        top.reset_n.add_location(0, RESET_PAD);
        top.serial_in.add_location(0, SERIAL_IN_PAD);
        top.serial_out.add_location(0, SERIAL_OUT_PAD);
        top.poll.add_location(0, poll);
        top.hit.add_location(0, hit);
        top
    }
}

impl Logic for BoardTop {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, system, released, uptime, scan, fade, running, action_led, hit_led);
        dff_setup!(self, clock, tick_led);
        // Configuration leaves every flip-flop at 0, just as if the button were down.
        self.released.early.next = self.reset_n.val();
        if self.released.late.val() {
            self.uptime.d.next = self.uptime.q.val() + 1;
            self.running.d.next = self.running.q.val() || self.uptime.q.val().get_bit(11);
        } else {
            self.uptime.d.next = 0.into();
            self.running.d.next = false;
        }
        self.scan.d.next = self.uptime.q.val().get_bits::<10>(0).all();
        self.fade.d.next = self.scan.q.val() && self.uptime.q.val().get_bits::<12>(10).all();

        self.system.reset.next = !self.running.q.val();
        self.system.serial_in.next = self.serial_in.val();
        self.system.hit.next = self.hit.val();
        self.system.scan.next = self.scan.q.val();
        self.serial_out.next = self.system.serial_out.val();
        self.poll.next = self.system.poll.val();

        self.tick_led.d.next =
            self.running.q.val() && (self.tick_led.q.val() ^ self.system.advanced.val());
        self.action_led.light.next = self.system.acted.val();
        self.action_led.fade.next = self.fade.q.val() || !self.running.q.val();
        self.hit_led.light.next = self.system.was_hit.val();
        self.hit_led.fade.next = self.fade.q.val() || !self.running.q.val();
        self.leds.next = (bit_cast::<8, 5>(
            self.system.leader.val().get_bits::<5>(self.leader_shift.val().index()),
        ) << 3)
            | (bit_cast::<8, 1>(self.hit_led.lit.val().into()) << 2)
            | (bit_cast::<8, 1>(self.action_led.lit.val().into()) << 1)
            | bit_cast::<8, 1>(self.tick_led.q.val().into());
    }
}

/// Makes a strobe long enough to see: `lit` lasts until the second `fade` after `light`.
#[derive(Default, LogicBlock)]
struct Flash {
    clock: Signal<In, Clock>,
    light: Signal<In, Bit>,
    fade: Signal<In, Bit>,
    lit: Signal<Out, Bit>,
    glow: DFF<Bits<2>>,
}

impl Logic for Flash {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, glow);
        if self.light.val() {
            self.glow.d.next = 3.into();
        } else if self.fade.val() {
            self.glow.d.next = self.glow.q.val() >> 1;
        }
        self.lit.next = self.glow.q.val().get_bit(0);
    }
}
