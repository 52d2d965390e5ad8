use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Node {
    parent: DeviceAddress<Node>,
    children: [DeviceAddress<Self>; 2],
}

fn main() {}
