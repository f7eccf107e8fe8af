use core::fmt;

use super::{ConfigError, Rate};

/// How sparingly the tracking rule acts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thrift {
    price: Rate,
    min_sleep: u16,
    max_sleep: u16,
}

impl Thrift {
    /// The `price` register of the lowest price.
    pub const CHEAPEST: u16 = 255;

    /// `price` is the delay that one action must save, as a share of the mean time between events.
    /// The steps from one action to the next are never outside `min_sleep..=max_sleep`.
    pub fn new(price: Rate, min_sleep: u16, max_sleep: u16) -> Result<Self, ConfigError> {
        let thrift = Self { price, min_sleep, max_sleep };
        if thrift.price_code() > Self::CHEAPEST {
            return Err(ConfigError::PriceTooSmall(price));
        }
        if min_sleep == 0 || min_sleep > max_sleep {
            return Err(ConfigError::Sleep { min_sleep, max_sleep });
        }
        Ok(thrift)
    }

    /// What the registers `price`, `min_sleep` and `max_sleep` stand for.
    pub fn from_words([price, min_sleep, max_sleep]: [u16; 3]) -> Result<Self, ConfigError> {
        Self::new(Rate::new(libm::exp2(f64::from(price) / -16.0))?, min_sleep, max_sleep)
    }

    /// The values of those registers.
    pub fn words(self) -> [u16; 3] {
        [self.price_code(), self.min_sleep, self.max_sleep]
    }

    /// The higher it is, the fewer the actions and the longer the delays.
    pub fn price(self) -> Rate {
        self.price
    }

    /// The fewest steps from one action to the next.
    pub fn min_sleep(self) -> u16 {
        self.min_sleep
    }

    /// The most steps from one action to the next.
    pub fn max_sleep(self) -> u16 {
        self.max_sleep
    }

    fn price_code(self) -> u16 {
        libm::round(-16.0 * libm::log2(self.price.get())) as u16
    }
}

impl fmt::Display for Thrift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { price, min_sleep, max_sleep } = self;
        write!(f, "--price {price} --min-sleep {min_sleep} --max-sleep {max_sleep}")
    }
}

// A rate is never NaN.
impl Eq for Thrift {}

impl Default for Thrift {
    fn default() -> Self {
        Self { price: Rate::one_in(256), min_sleep: 1, max_sleep: u16::MAX }
    }
}
