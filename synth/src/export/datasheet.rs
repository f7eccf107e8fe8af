//! The datasheet of one configuration.

use sbfa_model::registers::Table;
use sbfa_model::timing::{self, parallel, sieve, tracker};
use sbfa_model::{CoreKind, Design, datasheet};

use super::map::{SPACING, SPAN, entries};
use super::ports::{Port, ports};
use super::{Bus, Export, lines};

impl Export {
    pub(super) fn datasheet(&self) -> String {
        let design = &self.design;
        let (interface, transfers) = match self.bus {
            None => (include_str!("templates/streams.md"), ""),
            Some(_) => (include_str!("templates/bus.md"), include_str!("templates/transfers.md")),
        };
        let protocol = match self.bus {
            Some(Bus::Apb) => "an APB3 completer",
            _ => "a Wishbone B4 slave for classic cycles",
        };
        let latencies =
            datasheet::latencies(design).map(|(name, clocks)| format!("| {name} | {clocks} |"));
        self.fill(
            include_str!("templates/datasheet.md"),
            &[
                ("INTERFACE", interface.trim_end()),
                ("TRANSFERS", transfers),
                ("BANNER", &self.banner("    ")),
                ("PORTS", &lines(ports(self.bus).map(port))),
                ("PROTOCOL", protocol),
                ("KIB", &(SPAN / 1024).to_string()),
                ("COMMANDS", &lines(datasheet::commands())),
                ("STATUSES", &lines(datasheet::statuses())),
                ("REGISTERS", &self.register_rows()),
                ("LAST", &(design.oscillators() - 1).to_string()),
                ("PERIODS", &design.periods().to_string()),
                ("LATENCIES", &lines(latencies)),
                ("FORMULAS", &formulas(design)),
                ("OWN", &timing::bus::OWN.to_string()),
                ("COMMAND", &timing::bus::COMMAND.to_string()),
                ("INTERRUPT", &timing::bus::interrupt(0).to_string()),
            ],
        )
    }

    fn register_rows(&self) -> String {
        let (core, mut entries) = (Table::new(&self.design), entries(&self.design));
        entries.retain(|it| self.bus.is_some() || core.find(it.row.register.address()).is_some());
        let spacing = if self.bus.is_some() { SPACING } else { 1 };
        lines(entries.iter().map(|entry| {
            let reset = entry.reset.map(|value| format!(" {value}")).unwrap_or_default();
            format!("{}{reset} |", datasheet::register(&entry.row, spacing))
        }))
    }
}

fn port(Port { name, is_input, bits, meaning }: Port) -> String {
    format!("| `{name}` | {} | {bits} | {meaning} |", if is_input { "in" } else { "out" })
}

/// How the latencies depend on the commands.
fn formulas(design: &Design) -> String {
    let (count, frame) = (design.oscillators(), tracker::FRAME);
    let seed_and_seek = format!(
        "A write of `seed` takes {} clocks. A write of k > 0 to `step` takes {} clocks more than \
         the steps from 0 to k do in an advance.",
        timing::SEED,
        timing::SEEK
    );
    match design.kind() {
        CoreKind::Parallel => format!(
            "An advance takes {} clocks, and one for each step.\n\n{seed_and_seek}",
            parallel::advance(design, 0)
        ),
        CoreKind::Sieve => format!(
            "Step n costs `c` clocks: two for each pair of divisors of n / {stride}, or 1 if that \
             is not whole. An advance takes {} clocks and the `c` of each step; feedback takes \
             {} + {}`c`.\n\n\
             An advance may also begin with passes over the weights, which the first two rows \
             leave out: one after a reset or a write of a weight, and two for each rescaling. \
             There are at most {}, of {} clocks each.\n\n{seed_and_seek}",
            sieve::advance(0),
            sieve::feedback(0),
            sieve::feedback(1) - sieve::feedback(0),
            sieve::MOST_PASSES,
            sieve::pass(design),
            stride = design.shape().stride,
        ),
        CoreKind::Tracker => format!(
            "Let `w` be the lesser of `gap` and `step`. An advance takes {} clocks, and {frame} \
             for each step. After a reset, a hit, a restart or a write it first settles, for \
             {} + {frame}(`step` + `w`) clocks.\n\n\
             A hit takes {hit} + {frame}`w` clocks, or {hit} + {frame}(age + 1) if it has an age. \
             A write of k > 0 to `step` takes {} + k.",
            tracker::advance(0),
            tracker::settle(count, 0, 0),
            tracker::seek(0),
            hit = tracker::hit(count, 0),
        ),
    }
}
