use std::sync::Arc;

use skc_kernels::Buffer;

#[skc_types::module]
pub mod sim {
    #[skc(skip)]
    #[derive(Clone, Copy)]
    pub struct View<'a>(pub &'a [f32]);

    extern "OpenCL" {
        pub fn pair(both: (&[f32], &[f32]));
        pub fn array(all: [&mut [f32]; 2]);
        pub fn rows(rows: &[&[f32]]);
        pub fn view(view: View<'_>);
        pub fn elided(view: View, tile: skc_types::Local<View>);
        pub fn read(values: &[f32]);
    }
}

fn call(shared: Arc<Buffer<f32>>) {
    _ = sim::read(&shared);
    _ = sim::read(&*shared);
}

fn main() {}
