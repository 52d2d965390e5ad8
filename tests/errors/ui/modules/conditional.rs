#[skc_types::module]
pub mod sim {
    #[derive(Clone, Copy, skc_types::Shared)]
    #[repr(transparent)]
    #[cfg_attr(all(), skc(prefix = "ON_"))]
    pub struct Kind(u32);

    impl Kind {
        pub const FIRST: Self = Self(1);
    }

    pub type Alias = Kind;

    impl Alias {
        pub const SECOND: Self = Self(2);
    }

    #[cfg_attr(all(), skc(skip))]
    pub type Real = f32;

    #[derive(Clone, Copy, skc_types::Shared)]
    #[repr(transparent)]
    #[skc(bits(#[cfg(any())] gone: u32 = 4))]
    pub struct Word(u32);

    extern "OpenCL" {
        #![cfg(any())]
        pub fn run(#[sck(volatile)] values: &mut [u32]);
    }
}

fn main() {}
