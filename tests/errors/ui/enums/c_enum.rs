use skc_types::Shared;

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(c_enum)]
pub struct Outside(u32);

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(c_enum)]
pub struct Named {
    value: u32,
}

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(tag = "id")]
pub struct Id(u32);

#[derive(Clone, Copy, Shared)]
#[repr(C)]
pub struct Trailing(u8, #[skc(padding)] [u8; 3]);

fn main() {}
