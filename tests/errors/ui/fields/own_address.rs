use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Node {
    parent: DeviceAddress<Node>,
    children: [DeviceAddress<Self>; 2],
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Tree<T> {
    value: T,
    parent: DeviceAddress<Tree<T>>,
    children: DeviceAddress<[Self; 2]>,
}

macro_rules! list {
    ($link:ty) => {
        #[derive(Clone, Copy, Shared)]
        #[repr(C)]
        struct List {
            next: $link,
        }
    };
}

list!(DeviceAddress<List>);

fn main() {}
