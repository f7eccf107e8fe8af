//! Random designs, and random hosts that drive them.

use proptest::prelude::*;
use proptest::{collection, option, sample};
use sbfa_model::registers::{Register, Table};
use sbfa_model::{
    ClockedModel, Command, Config, CoreKind, Design, Fraction, Inputs, Outputs, Periods, Rate,
    Rule, Thrift,
};

/// What a host means to do. It is turned into a command as late as possible, so that most
/// commands are legal whatever came before, even while a failing script shrinks.
#[derive(Clone, Debug)]
pub enum Intent {
    /// Gives feedback if it is owed, or else advances.
    Play {
        /// For an advance.
        limit: u16,
        /// For feedback: the reward, or a miss.
        reward: Option<u16>,
        /// For a hit: the event's age, if it is known.
        age: Option<u16>,
    },
    /// Reads or writes an element of a register.
    Access {
        /// Picks the register.
        row: sample::Index,
        /// Picks the element.
        element: sample::Index,
        /// Writes this, or reads.
        value: Option<u16>,
        /// The element and the value may be out of range.
        wild: bool,
    },
    /// Sends exactly this.
    Send(Command),
}

/// A command, and how the host behaves around it.
#[derive(Clone, Debug)]
pub struct Move {
    /// The command.
    pub intent: Intent,
    /// The idle clocks before it.
    pub pause: u8,
    /// The clocks for which its reply is kept waiting.
    pub stall: u8,
    /// Raises `command_valid` and `reply_ready` while the core is busy, when they must not matter.
    pub eager: bool,
    /// Resets the core this many clocks into the move, if it lasts that long.
    pub reset_after: Option<u8>,
}

impl From<Command> for Move {
    fn from(command: Command) -> Self {
        Self { intent: Intent::Send(command), pause: 0, stall: 0, eager: false, reset_after: None }
    }
}

/// Designs of up to `most` oscillators, with any settings.
pub fn designs(most: usize) -> impl Strategy<Value = Design> {
    let periods = prop_oneof![4 => 0..12_u16, 4 => 0..80_u16, 1 => any::<u16>()];
    let periods = collection::btree_set(periods, 1..=most).prop_map(Vec::from_iter).prop_shuffle();
    (periods, option::of(1..=16_u8), settings()).prop_filter_map(
        "a design",
        |(periods, period_bits, settings)| {
            let config = Config { periods: Periods::new(periods).ok()?, ..settings };
            let needed = config.design().ok()?.period_bits();
            Config { period_bits: period_bits.map(|bits| bits.max(needed)), ..config }.design().ok()
        },
    )
}

/// Sieves of up to `most` oscillators, with any stride, width and settings.
pub fn sieve_designs(most: u16) -> impl Strategy<Value = Design> {
    let stride = prop_oneof![3 => Just(1), 3 => 2..12_u16, 1 => 12..400_u16];
    let first = prop_oneof![2 => Just(0), 1 => 1..5_u16];
    (1..=most, stride, first, sample::select(&[8, 16][..]), settings()).prop_filter_map(
        "a sieve",
        |(count, stride, first, bits, settings)| {
            let periods = (first..first + count).map_while(|multiple| multiple.checked_mul(stride));
            let config = Config {
                periods: Periods::new(periods).ok()?,
                core: Some(CoreKind::Sieve),
                weight_bits: Some(bits),
                ..settings
            };
            config.design().ok()
        },
    )
}

/// Trackers of up to `most` oscillators, with any price and limits.
pub fn tracker_designs(most: u16) -> impl Strategy<Value = Design> {
    let price = prop_oneof![2 => Just(128), 1 => 0..=Thrift::CHEAPEST];
    let min_sleep = prop_oneof![2 => Just(1), 1 => 1..20_u16];
    let max_sleep = prop_oneof![2 => Just(u16::MAX), 1 => 1..60_u16];
    (1..=most, [price.boxed(), min_sleep.boxed(), max_sleep.boxed()]).prop_filter_map(
        "a tracker",
        |(count, words)| {
            let (thrift, base) = (Thrift::from_words(words).ok()?, Periods::new(1..=count).ok()?);
            Config { rule: Rule::Track, thrift, ..Config::new(base) }.design().ok()
        },
    )
}

/// Any rule, rates and seed, on periods that are to be replaced.
fn settings() -> impl Strategy<Value = Config> {
    (sample::select(&Rule::PAPER[..]), fractions(), fractions(), any::<u32>()).prop_filter_map(
        "settings",
        |(rule, alpha, beta, seed)| {
            let rate = |bits| Rate::new(Fraction::from_bits(bits).to_num()).ok();
            let base = Config::new(Periods::new([1]).ok()?);
            Some(Config { rule, alpha: rate(alpha)?, beta: rate(beta)?, seed, ..base })
        },
    )
}

/// The bits of a fraction from 0 to 1, often at the ends.
fn fractions() -> impl Strategy<Value = u16> {
    prop_oneof![4 => 0..=0x8000_u16, 2 => 0..0x1000_u16, 2 => sample::select(&[0, 1, 0x7fff, 0x8000][..])]
}

/// Scripts of up to `moves` moves, whose advances take up to `longest` steps.
pub fn scripts(moves: usize, longest: u16) -> impl Strategy<Value = Vec<Move>> {
    let limits = prop_oneof![2 => 1..4_u16, 4 => 1..100_u16, 1 => 1..=longest];
    let ages = prop_oneof![4 => 0..3_u16, 4 => 0..60_u16, 1 => 0..longest];
    let play = (limits, option::of(fractions()), option::of(ages));
    let values = prop_oneof![0..16_u16, fractions(), any::<u16>(), 0xfff0..=u16::MAX];
    let access = (any::<sample::Index>(), any::<sample::Index>(), option::of(values), 0..8);
    let noise = (
        0..8_u8,
        prop_oneof![0..=longest, any::<u16>()],
        prop_oneof![0..=longest, Just(0), Just(0x8001)],
    );
    let intent = prop_oneof![
        12 => play.prop_map(|(limit, reward, age)| Intent::Play { limit, reward, age }),
        5 => access.prop_map(|(row, element, value, wild)| {
            Intent::Access { row, element, value, wild: wild == 7 }
        }),
        1 => Just(Intent::Send(Command::restart())),
        2 => noise.prop_map(|(opcode, address, data)| {
            Intent::Send(Command { opcode, address, data })
        }),
    ];
    let clocks = || prop_oneof![4 => Just(0), 2 => 1..4_u8, 1 => 0..30_u8];
    let resets = option::weighted(0.03, prop_oneof![0..16_u8, 0..160_u8]);
    let one = (intent, clocks(), clocks(), any::<bool>(), resets).prop_map(
        |(intent, pause, stall, eager, reset_after)| Move {
            intent,
            pause,
            stall,
            eager,
            reset_after,
        },
    );
    collection::vec(one, 0..=moves)
}

/// What Verilator is fast enough for: long scripts, and now and then one with the longest advances.
pub fn long_scripts() -> impl Strategy<Value = Vec<Move>> {
    prop_oneof![30 => scripts(400, 1000), 1 => scripts(60, u16::MAX)]
}

/// How many [`long_scripts`] the tests play on a parallel preset.
pub const PARALLEL_SCRIPTS: u32 = 400;

impl Intent {
    fn command(&self, table: &Table, feedback_owed: bool) -> Command {
        match *self {
            Self::Play { limit, .. } if !feedback_owed => Command::advance(limit),
            Self::Play { reward: Some(reward), age, .. } => {
                Command::aged_hit(Fraction::from_bits(reward), age)
            }
            Self::Play { reward: None, .. } => Command::miss(),
            Self::Access { row, element, value, wild } => {
                let row = row.get(table.rows());
                let element = element.index(usize::from(row.count) + usize::from(wild)) as u16;
                let address = row.register.address() + element;
                match (value, &row.accepts) {
                    (None, _) => Command::read(address),
                    // A seek takes a clock for each step, so most are kept short.
                    (Some(value), _) if row.register == Register::Step && !wild => {
                        Command::write(address, value % 300)
                    }
                    (Some(value), Some(range)) if !wild => {
                        let folded = u32::from(value) % (u32::from(*range.end()) + 1);
                        Command::write(address, folded as u16)
                    }
                    (Some(value), _) => Command::write(address, value),
                }
            }
            Self::Send(command) => command,
        }
    }
}

/// Plays `script` from the clock after a reset, then reads every register. `each_clock` gets the
/// inputs of each clock and the outputs that the model predicts, and can stop the play.
pub fn play<E>(
    design: &Design,
    script: &[Move],
    mut each_clock: impl FnMut(Inputs, Outputs) -> Result<(), E>,
) -> Result<(), E> {
    let (table, mut model) = (Table::new(design), ClockedModel::new(design));
    let addresses = table
        .rows()
        .iter()
        .flat_map(|row| (0..row.count).map(|element| row.register.address() + element));
    let read_back = addresses.map(|address| Move::from(Command::read(address)));
    for one in script.iter().cloned().chain(read_back) {
        let command = one.intent.command(&table, model.model().feedback_owed());
        let garbage =
            Command { opcode: !command.opcode & 7, address: !command.address, data: 0x5a5a };
        let (mut taken, mut stall) = (false, one.stall);
        for clock in 0_u32.. {
            let outputs = model.outputs();
            let offering = !taken && clock >= u32::from(one.pause);
            let inputs = Inputs {
                reset: one.reset_after.map(u32::from) == Some(clock),
                command_valid: offering || (taken && one.eager),
                command: if offering { command } else { garbage },
                reply_ready: if outputs.reply_valid { stall == 0 } else { one.eager },
            };
            each_clock(inputs, outputs)?;
            model.clock(inputs);
            taken |= offering && outputs.command_ready;
            if inputs.reset || (outputs.reply_valid && inputs.reply_ready) {
                break;
            }
            stall -= u8::from(outputs.reply_valid);
        }
    }
    Ok(())
}
