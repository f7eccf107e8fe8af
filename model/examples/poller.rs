//! A poller that sleeps for as long as the tracker says, and keeps what it has learned over a
//! reboot: `cargo run -p sbfa-model --example poller`. The model needs only `alloc`, so firmware
//! makes the same calls.

use std::error::Error;

use sbfa_model::{Automaton, Config, Driver, Feedback, HORIZON, Snapshot, Stop};

/// Stands in for a clock, and for a sensor that has a reading every 60 ticks.
struct World {
    now: u64,
    next_reading: u64,
}

impl World {
    fn sleep(&mut self, ticks: u16) {
        self.now += u64::from(ticks);
    }

    /// The age of the newest reading, if there has been one since the last poll.
    fn poll(&mut self) -> Option<u64> {
        let age = self.now.checked_sub(self.next_reading)? % 60;
        self.next_reading = self.now - age + 60;
        Some(age)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let design = Config::preset("tracker")?.design()?;
    let mut world = World { now: 0, next_reading: 17 };
    let mut flash: Option<Vec<u8>> = None;

    for boot in 1..=3 {
        let mut tracker = Driver::model(&design);
        if let Some(bytes) = &flash {
            tracker.restore(&Snapshot::from_bytes(bytes)?)?;
        }
        let (mut polls, mut readings, mut waited) = (0, 0, 0);
        while readings < 50 {
            let advance = tracker.advance(HORIZON)?;
            world.sleep(advance.steps);
            if advance.stop != Stop::Acted {
                continue;
            }
            polls += 1;
            match world.poll() {
                Some(age) => {
                    (readings, waited) = (readings + 1, waited + age);
                    // If the readings carry no time, `Feedback::hit(1.0)` will do.
                    tracker.feedback(Feedback::aged_hit(1.0, age))?;
                }
                None => tracker.feedback(Feedback::Miss)?,
            }
        }
        println!("boot {boot}: {readings} readings, {polls} polls, {waited} ticks waited in all");
        flash = Some(tracker.save()?.to_bytes());
    }
    Ok(())
}
