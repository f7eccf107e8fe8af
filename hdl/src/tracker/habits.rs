use rust_hdl::prelude::*;
use sbfa_model::registers::Register;
use sbfa_model::{FIRST_MEAN, MOST_CALM};

use crate::Word;
use crate::shell::{Access, Field};

/// The registers of what a tracker learns besides its weights.
#[derive(Default, LogicBlock)]
pub struct Habits {
    pub access: Access,
    pub read_data: Signal<Out, Word>,
    /// The logarithm of the steps between two events, held for two clocks before `found`.
    pub interval: Signal<In, Bits<8>>,
    /// Strobe: move the mean towards `interval`.
    pub found: Signal<In, Bit>,
    /// Strobe: the last action hit.
    pub hit: Signal<In, Bit>,
    /// With `hit`: few votes foresaw it.
    pub surprised: Signal<In, Bit>,
    /// Strobe: the last action missed.
    pub miss: Signal<In, Bit>,
    pub mean: Signal<Out, Bits<8>>,
    pub experience: Signal<Out, Bits<7>>,
    pub calm: Signal<Out, Bits<3>>,
    pub probing: Signal<Out, Bit>,
    distance: Signal<Local, Bits<13>>,
    mean_field: Field<12>,
    experience_field: Field<7>,
    calm_field: Field<3>,
    missed_field: Field<1>,
    /// An eighth of the distance, in two's complement.
    eighth: DFF<Bits<10>>,
    pull: DFF<Bits<12>>,
    is_probing: DFF<Bit>,
}

impl Habits {
    pub fn new() -> Self {
        Self {
            mean_field: Field::new(Register::Mean, FIRST_MEAN),
            experience_field: Field::new(Register::Experience, 1),
            calm_field: Field::new(Register::Calm, MOST_CALM),
            missed_field: Field::new(Register::Missed, 0),
            ..Default::default()
        }
    }
}

impl Logic for Habits {
    #[hdl_gen]
    fn update(&mut self) {
        Access::link(&mut self.access, &mut self.mean_field.access);
        Access::link(&mut self.access, &mut self.experience_field.access);
        Access::link(&mut self.access, &mut self.calm_field.access);
        Access::link(&mut self.access, &mut self.missed_field.access);
        self.eighth.clock.next = self.access.clock.val();
        self.pull.clock.next = self.access.clock.val();
        self.is_probing.clock.next = self.access.clock.val();

        // One long silence must not stretch the mean by much, so the pull upward is bounded.
        self.distance.next = (bit_cast::<13, 8>(self.interval.val()) << 4)
            - bit_cast::<13, 12>(self.mean_field.value.val());
        self.eighth.d.next = self.distance.val().get_bits::<10>(3);
        self.pull.d.next = bit_cast::<12, 10>(self.eighth.q.val());
        if self.eighth.q.val().get_bit(9) {
            self.pull.d.next = bit_cast::<12, 10>(self.eighth.q.val()) | 0xc00;
        } else if self.eighth.q.val().get_bits::<3>(6).any() {
            self.pull.d.next = 63.into();
        }
        self.mean_field.change.next = self.found.val();
        self.mean_field.changed.next = self.mean_field.value.val() + self.pull.q.val();

        // A surprise on the first look means that the source has changed: learn fast again.
        if self.surprised.val()
            && !self.missed_field.value.val().any()
            && self.experience_field.value.val().get_bits::<5>(2).any()
        {
            self.experience_field.changed.next = 4.into();
        } else {
            self.experience_field.changed.next =
                (self.experience_field.value.val() + 1) | (self.experience_field.value.val() & 64);
        }
        self.experience_field.change.next = self.hit.val();

        self.calm_field.change.next =
            self.hit.val() && (self.surprised.val() || !self.calm_field.value.val().get_bit(2));
        self.calm_field.changed.next = self.calm_field.value.val() + 1;
        if self.surprised.val() {
            self.calm_field.changed.next = 0.into();
        }
        self.missed_field.change.next = self.hit.val() || self.miss.val();
        self.missed_field.changed.next = self.miss.val().into();

        self.is_probing.d.next = (self.experience_field.value.val().get_bits::<3>(0) == 1)
            && !self.missed_field.value.val().any();
        self.probing.next = self.is_probing.q.val();
        self.mean.next = self.mean_field.value.val().get_bits::<8>(4);
        self.experience.next = self.experience_field.value.val();
        self.calm.next = self.calm_field.value.val();
        self.read_data.next = self.mean_field.shown.val()
            | self.experience_field.shown.val()
            | self.calm_field.shown.val()
            | self.missed_field.shown.val();
    }
}
