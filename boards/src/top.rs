use rust_hdl::prelude::*;
use rust_hdl_bsp_alchitry_cu::pins;
use sbfa_hdl::Core;
use sbfa_model::Design;

/// The core behind two shift registers on bank A, synchronous to the board's clock.
///
/// While `shift` is high, a command (opcode, address, data; highest bit first) enters by
/// `data_in`, and the last reply (status, data) leaves by `data_out`. `send` offers the command.
#[derive(Default, LogicBlock)]
pub struct BoardTop {
    clock: Signal<In, Clock>,
    reset_n: Signal<In, Bit>,
    shift: Signal<In, Bit>,
    send: Signal<In, Bit>,
    data_in: Signal<In, Bit>,
    data_out: Signal<Out, Bit>,
    leds: Signal<Out, Bits<8>>,
    automaton: Core,
    released: DFF<Bit>,
    running: DFF<Bit>,
    sending: DFF<Bit>,
    command: DFF<Bits<35>>,
    reply: DFF<Bits<19>>,
}

impl BoardTop {
    pub(crate) fn new(design: &Design) -> Self {
        let (clock, leds, automaton) = (pins::clock(), pins::leds(), Core::new(design));
        let mut top = Self { clock, leds, automaton, ..Default::default() };
        top.reset_n.add_location(0, "P8");
        top.shift.add_location(0, pins::map_alchitry_pin_to_cu_pad("A2"));
        top.send.add_location(0, pins::map_alchitry_pin_to_cu_pad("A3"));
        top.data_in.add_location(0, pins::map_alchitry_pin_to_cu_pad("A5"));
        top.data_out.add_location(0, pins::map_alchitry_pin_to_cu_pad("A6"));
        top
    }
}

impl Logic for BoardTop {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, released, running, sending, command, reply);
        self.released.d.next = self.reset_n.val();
        self.running.d.next = self.released.q.val();
        self.sending.d.next = self.send.val();
        if self.automaton.reply.valid.val() {
            self.reply.d.next = (bit_cast::<19, 3>(self.automaton.reply.status.val()) << 16)
                | bit_cast::<19, 16>(self.automaton.reply.data.val());
        } else if self.shift.val() {
            self.reply.d.next = self.reply.q.val() << 1;
        }
        if self.shift.val() {
            self.command.d.next =
                (self.command.q.val() << 1) | bit_cast::<35, 1>(self.data_in.val().into());
        }
        self.automaton.clock.next = self.clock.val();
        self.automaton.reset.next = !self.running.q.val();
        self.automaton.command.valid.next = self.sending.q.val();
        self.automaton.command.opcode.next = self.command.q.val().get_bits::<3>(32);
        self.automaton.command.address.next = self.command.q.val().get_bits::<16>(16);
        self.automaton.command.data.next = self.command.q.val().get_bits::<16>(0);
        self.automaton.reply.ready.next = true;
        self.data_out.next = self.reply.q.val().get_bit(18);
        self.leds.next = self.reply.q.val().get_bits::<8>(0);
    }
}
