//! The bus adapters in rust-hdl's simulator, against the models.

use proptest::{collection, option, prelude::*, sample, test_runner::RngSeed};
use rust_hdl::prelude::ToBits;
use sbfa_hdl::bus::{ApbCore, WishboneCore};
use sbfa_hdl::clock_once;
use sbfa_model::registers::{Register, StatusWord, Table};
use sbfa_model::{
    BusInputs, BusOutputs, ClockedBus, Command, Config, CoreKind, Design, Fraction, Model, Rule,
    Status, Transfer, timing,
};

/// An adapter at its pins.
trait Adapter {
    /// Without a request, `half` picks which of the two lines that make one is high, if any.
    fn clock(&mut self, inputs: BusInputs, half: u8) -> BusOutputs;
}

impl Adapter for WishboneCore {
    fn clock(&mut self, BusInputs { reset, request, transfer }: BusInputs, half: u8) -> BusOutputs {
        self.reset.next = reset;
        self.wb_cyc.next = request || half == 1;
        self.wb_stb.next = request || half == 2;
        self.wb_we.next = transfer.write.is_some();
        self.wb_adr.next = transfer.address.to_bits();
        self.wb_dat_w.next = transfer.write.unwrap_or(u32::MAX).to_bits();
        clock_once(
            self,
            |it| &mut it.clock,
            |it| {
                assert!(!(it.wb_ack.val() && it.wb_err.val()));
                BusOutputs {
                    done: it.wb_ack.val() || it.wb_err.val(),
                    failed: it.wb_err.val(),
                    read_data: it.wb_dat_r.val().to_u32().try_into().unwrap(),
                    irq: it.irq.val(),
                }
            },
        )
    }
}

impl Adapter for ApbCore {
    fn clock(&mut self, BusInputs { reset, request, transfer }: BusInputs, half: u8) -> BusOutputs {
        self.reset.next = reset;
        self.psel.next = request || half == 1;
        self.penable.next = request || half == 2;
        self.pwrite.next = transfer.write.is_some();
        self.paddr.next = (u32::from(transfer.address) << 2 | u32::from(half)).to_bits();
        self.pwdata.next = transfer.write.unwrap_or(u32::MAX).to_bits();
        clock_once(
            self,
            |it| &mut it.clock,
            |it| BusOutputs {
                done: it.pready.val(),
                failed: it.pslverr.val(),
                read_data: it.prdata.val().to_u32().try_into().unwrap(),
                irq: it.irq.val(),
            },
        )
    }
}

/// Drives an adapter, and holds it to the cycle-accurate model on every clock.
struct Master {
    adapter: Box<dyn Adapter>,
    model: ClockedBus,
    half: u8,
}

impl Master {
    fn new(design: &Design, apb: bool) -> Self {
        let mut adapter: Box<dyn Adapter> =
            if apb { Box::new(ApbCore::new(design)) } else { Box::new(WishboneCore::new(design)) };
        adapter.clock(BusInputs { reset: true, ..BusInputs::default() }, 0);
        Self { adapter, model: ClockedBus::new(design), half: 0 }
    }

    fn clock(&mut self, inputs: BusInputs) -> BusOutputs {
        self.half = (self.half + 1) % 4;
        let outputs = self.adapter.clock(inputs, self.half);
        assert_eq!(outputs, self.model.clock(inputs), "{inputs:?}");
        outputs
    }

    /// Returns `irq`.
    fn idle(&mut self) -> bool {
        self.clock(BusInputs::default()).irq
    }

    /// The value read unless it is refused, and the latency; or nothing if `patience` runs out.
    fn attempt(&mut self, transfer: Transfer, patience: u32) -> Option<(Option<u16>, u32)> {
        (0..patience).find_map(|clocks| {
            let outputs = self.clock(BusInputs { reset: false, request: true, transfer });
            outputs.done.then_some(((!outputs.failed).then_some(outputs.read_data), clocks))
        })
    }

    fn transfer(&mut self, transfer: Transfer) -> (Option<u16>, u32) {
        self.attempt(transfer, 1 << 22).expect("every transfer ends")
    }

    fn read(&mut self, register: Register) -> u16 {
        self.transfer(Transfer::read(register)).0.unwrap()
    }

    fn status(&mut self) -> StatusWord {
        StatusWord::from_bits(self.read(Register::Status))
    }
}

/// A small core of each kind.
fn designs() -> [Design; 3] {
    let on = |periods: &str| Config::new(periods.parse().unwrap());
    let sieve = Config { core: Some(CoreKind::Sieve), ..on("0..7") };
    [on("2,3,7"), sieve, Config { rule: Rule::Track, ..on("1..6") }].map(|it| it.design().unwrap())
}

/// Mostly commands, and words that are small enough for the core to be quick about them.
fn transfers(design: &Design) -> impl Strategy<Value = Transfer> + use<> {
    use Register::*;
    let rows = [Table::bus(design).rows(), Table::new(design).rows()].concat();
    let known = sample::select(Vec::from_iter(rows.iter().map(|row| row.register.address())));
    let addresses = prop_oneof![4 => known, 1 => 0..0x40_u16, 1 => any::<u16>()];
    let words =
        prop_oneof![4 => 0..3_u32, 4 => 0..20_u32, 1 => (16..32).prop_map(|bit| 1_u32 << bit)];
    let any = (addresses, option::of(words)).prop_filter_map("an old hit", |(address, write)| {
        (address != Hit.address()).then_some(Transfer { address, write })
    });
    let rewards = prop_oneof![0..=0x8000_u32, 0x8000..=0x8001_u32];
    prop_oneof![
        4 => (0..12_u32).prop_map(|limit| Transfer::write(Advance, limit)),
        2 => Just(Transfer::write(Miss, 0)),
        2 => (0..4_u32, rewards).prop_map(|(age, reward)| Transfer::write(Hit, age << 16 | reward)),
        1 => (0..3_u32).prop_map(|word| Transfer::write(IrqEnable, word)),
        3 => sample::select(&[Status, Taken, IrqEnable, Hit][..]).prop_map(Transfer::read),
        6 => any,
    ]
}

/// The idle clocks before a transfer, the clocks until it is given up, and whether a reset follows.
fn manners() -> impl Strategy<Value = (u32, u32, bool)> {
    let pauses = prop_oneof![3 => Just(0), 2 => 1..4_u32, 1 => 0..40_u32];
    (pauses, prop_oneof![4 => Just(u32::MAX), 1 => 1..12_u32], prop::bool::weighted(0.02))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 18,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 30_000,
        ..Default::default()
    })]

    #[test]
    fn any_transfers_aborts_and_resets_give_the_models_outputs(
        (design, script) in sample::select(designs().to_vec()).prop_flat_map(|design| {
            (Just(design.clone()), collection::vec((transfers(&design), manners()), 0..200))
        }),
        apb: bool,
    ) {
        let mut master = Master::new(&design, apb);
        for (transfer, (pause, patience, reset)) in script {
            (0..pause).for_each(|_| _ = master.idle());
            let aborted = master.attempt(transfer, patience).is_none();
            if aborted || reset {
                master.clock(BusInputs { reset, request: reset && aborted, transfer });
            }
        }
    }
}

#[test]
fn a_bus_gives_the_bare_models_replies_with_the_latencies_that_it_promises() {
    for (design, apb) in designs().iter().flat_map(|it| [(it, false), (it, true)]) {
        let (mut master, mut model) = (Master::new(design, apb), Model::new(design));
        master.read(Register::Step);
        let mut actions = 0;
        while actions < 6 {
            let command = match (model.feedback_owed(), actions % 2) {
                (false, _) => Command::advance(5),
                (true, 0) => Command::miss(),
                (true, _) => Command::aged_hit(Fraction::lit("0.75"), Some(2)),
            };
            let (reply, latency) = model.respond(command);
            let acted = reply.status == Status::Acted;
            actions += u32::from(acted);
            let sent = master.transfer(Transfer::of(command).unwrap());
            assert_eq!(sent, (Some(0), timing::bus::COMMAND));
            let interrupt = timing::bus::interrupt(latency);
            assert_eq!((1..=interrupt).find(|_| master.idle()), acted.then_some(interrupt));
            let status = StatusWord { code: reply.status, busy: false, feedback_owed: acted };
            assert_eq!(master.status(), status);
            let taken = master.transfer(Transfer::read(Register::Taken));
            assert_eq!(taken, (Some(reply.data), timing::bus::OWN));

            let read = Command::read(Register::Weight.address() + 1);
            let (reply, latency) = model.respond(read);
            let weight = master.transfer(Transfer::of(read).unwrap());
            assert_eq!(weight, (Some(reply.data), timing::bus::COMMAND + latency));
        }
    }
}

#[test]
fn an_aborted_cycle_is_carried_out_and_never_answers_the_next() {
    for patience in 1..=timing::bus::COMMAND + timing::IMMEDIATE {
        let mut master = Master::new(&designs()[0], false);
        master.read(Register::Step);
        assert_eq!(master.attempt(Transfer::write(Register::Beta, 77), patience), None);
        master.idle();
        assert_eq!(master.read(Register::Beta), 77);
    }
}

#[test]
fn the_interrupt_lasts_until_the_feedback_unless_it_is_masked() {
    let mut master = Master::new(&designs()[0], false);
    master.transfer(Transfer::write(Register::Advance, 1000));
    assert!(master.status().busy);
    assert!((0..1000).any(|_| master.idle()));
    for enabled in [false, true] {
        master.transfer(Transfer::write(Register::IrqEnable, enabled.into()));
        assert_eq!((master.idle(), master.status().feedback_owed), (enabled, true));
    }
    master.transfer(Transfer::write(Register::Restart, 0));
    master.read(Register::Step);
    assert_eq!((master.status().code, master.idle()), (Status::OutOfOrder, true));
    master.transfer(Transfer::write(Register::Miss, 0));
    assert!((0..200).all(|_| !master.idle()));
}
