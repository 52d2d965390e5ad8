use std::num::NonZeroU32;

#[derive(Clone, Copy, skc_types::Shared)]
#[repr(transparent)]
#[skc(bitflags)]
struct Flags(NonZeroU32);

impl bitflags::Flags for Flags {
    const FLAGS: &'static [bitflags::Flag<Self>] = &[];
    type Bits = u32;

    fn bits(&self) -> u32 {
        self.0.get()
    }

    fn from_bits_retain(bits: u32) -> Self {
        Self(NonZeroU32::new(bits).unwrap())
    }
}

fn main() {}
