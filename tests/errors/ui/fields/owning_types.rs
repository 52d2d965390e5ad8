use skc_types::prelude::*;

#[derive(Clone, Copy)]
struct NotDerived(u32);

#[derive(Clone, Shared)]
#[repr(C)]
struct Owner {
    list: Vec<u32>,
    text: String,
    own: NotDerived,
}

fn main() {}
