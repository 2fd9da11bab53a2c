//! Named inputs for the networks.

/// A yes or no as an input.
#[inline]
pub(super) fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}

/// Defines a group of inputs: a struct of numbers that also knows their names and their order.
macro_rules! inputs {
    ($(#[$doc:meta])* $group:ident { $($(#[$own_doc:meta])* $input:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(super) struct $group {
            $($(#[$own_doc])* pub $input: f32,)*
        }

        impl $group {
            pub const NAMES: &[&str] = &[$(stringify!($input)),*];

            #[inline(always)]
            pub fn values(self) -> [f32; Self::NAMES.len()] {
                [$(self.$input),*]
            }
        }
    };
}

pub(super) use inputs;
