//! A graph of 40 levels, in which each holds the one below twice: 2^40 paths through 41 types.

use skc_types::prelude::*;

macro_rules! levels {
    ($below:ident) => {};
    ($below:ident $level:ident $($above:ident)*) => {
        #[derive(Clone, Copy, Shared)]
        #[repr(C)]
        pub union $level {
            pub left: $below,
            pub right: $below,
        }

        levels!($level $($above)*);
    };
}

levels!(
    skc_uint L1 L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 L12 L13 L14 L15 L16 L17 L18 L19 L20 L21 L22 L23 L24
    L25 L26 L27 L28 L29 L30 L31 L32 L33 L34 L35 L36 L37 L38 L39 L40
);
