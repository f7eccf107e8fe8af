use super::log;

/// The `mean` register after a reset: 32 steps.
pub const FIRST_MEAN: u16 = 5 * 256;

/// The `calm` register after a reset, and its largest value.
pub const MOST_CALM: u16 = 4;

/// What a tracker learns besides its weights. Each field is a register.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    pub mean: u16,
    pub experience: u16,
    pub calm: u16,
    pub missed: u16,
}

impl Default for Habits {
    fn default() -> Self {
        Self { mean: FIRST_MEAN, experience: 1, calm: MOST_CALM, missed: 0 }
    }
}

impl Habits {
    /// The logarithm of the mean time between events.
    pub fn mean(&self) -> i32 {
        i32::from(self.mean >> 4)
    }

    /// The logarithm of the gap at which it acts whatever the votes.
    pub fn patience(&self) -> i32 {
        let probing = self.experience % 8 == 1 && self.missed == 0;
        self.mean() + if probing { -8 } else { 6 }
    }

    /// The learning rate is 2 to the minus this.
    pub fn rate_shift(&self) -> u32 {
        (self.experience | 1).ilog2()
    }

    /// A hit on an event `interval` steps after the one before.
    pub fn learn(&mut self, interval: u16, surprised: bool) {
        let pull = (16 * log(interval.into()) - i32::from(self.mean)).min(511);
        self.mean = self.mean.wrapping_add_signed(pull as i16 >> 3);
        self.experience = match self.experience {
            4.. if surprised && self.missed == 0 => 4,
            127 => 64,
            hits => hits + 1,
        };
        self.calm = if surprised { 0 } else { MOST_CALM.min(self.calm + 1) };
        self.missed = 0;
    }
}
