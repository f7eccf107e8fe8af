use rust_hdl::prelude::*;

/// A `localparam`. Unlike rust-hdl's [`Constant`] it has a default, so a module's constructor
/// need only name the fields that it sets.
#[derive(Clone, Copy)]
pub struct Parameter<T: Synth>(Constant<T>);

/// A parameter of `N` bits.
pub fn constant<const N: usize>(value: impl Into<u64>) -> Parameter<Bits<N>> {
    Parameter::new(bits(value.into()))
}

impl<T: Synth> Parameter<T> {
    pub fn new(value: T) -> Self {
        Self(Constant::new(value))
    }

    pub fn val(&self) -> T {
        self.0.val()
    }
}

impl<T: Synth> Default for Parameter<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Synth> Logic for Parameter<T> {
    fn update(&mut self) {}
}

impl<T: Synth> Block for Parameter<T> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}

/// Declares a group of constants of one width. A module that holds the group as a field gets them
/// as its own `localparam`s.
#[macro_export]
macro_rules! constants {
    ($(#[$doc:meta])* $vis:vis struct $name:ident: $width:literal {
        $($field:ident = $value:expr,)+
    }) => {
        $(#[$doc])*
        $vis struct $name {
            $(pub $field: $crate::blocks::Parameter<Bits<$width>>,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::blocks::constant($value as u64),)+ }
            }
        }

        impl Logic for $name {
            fn update(&mut self) {}
        }

        impl Block for $name {
            fn connect_all(&mut self) {}

            fn update_all(&mut self) {}

            fn has_changed(&self) -> bool {
                false
            }

            fn accept(&self, name: &str, probe: &mut dyn Probe) {
                probe.visit_start_namespace(name, self);
                $(self.$field.accept(stringify!($field), probe);)+
                probe.visit_end_namespace(name, self);
            }
        }
    };
}
