//! Walks all the host code that handles values with padding. `scripts/test` runs it under valgrind,
//! which fails it if anything depends on a byte of padding.

use std::hint::black_box;
use std::mem::MaybeUninit;

use skc_codegen::Header;
use skc_tests::forms::{self, Command};
use skc_tests::shapes::{Key, Ray};
use skc_types::__private::{Export, Item};
use skc_types::prelude::*;

/// Padding in a constant is zeros in practice, so these values live on the heap, where it is not.
fn on_the_heap<T>(fill: impl FnOnce(*mut T)) -> &'static T {
    let place = Box::leak(Box::<T>::new_uninit());
    fill(place.as_mut_ptr());
    // SAFETY: each caller writes every field.
    unsafe { black_box(place as &MaybeUninit<T>).assume_init_ref() }
}

fn definition<T: Shared>(value: &'static T) -> String {
    const ITEM: &Item = &Item::new("padding", "VALUE", 0);
    let exports = Box::leak(Box::new([Export::constant(ITEM, value)]));
    let text = Header::new("padding.h")
        .with_module(skc_types::__private::module("", exports))
        .render()
        .unwrap();
    text.lines().find(|line| line.contains(" VALUE = ")).unwrap().to_owned()
}

#[test]
fn constants_are_read_around_their_padding() {
    // SAFETY: the pointer is valid for a `Ray`.
    let ray = on_the_heap::<Ray>(|ray| unsafe {
        (&raw mut (*ray).dir).write(skc_float3::splat(0.0));
        (&raw mut (*ray).id).write(7);
    });
    assert_eq!(definition(ray), "SKC_CONSTANT Ray VALUE = { SKC_LANES3(0.0f, 0.0f, 0.0f), 7u };");

    // SAFETY: the tag comes first, and this variant has no fields.
    let stop = on_the_heap::<Command>(|command| unsafe { command.cast::<u16>().write(3) });
    assert_eq!(definition(stop), "SKC_CONSTANT Command VALUE = { COMMAND_STOP, SKC_ZEROES };");
}

#[test]
fn the_fourth_lane_of_a_3_vector_is_always_initialised() {
    let built = [
        skc_int3::new(1, 2, 3),
        skc_int3::from_array([1, 2, 3]),
        black_box(skc_int3::splat(1)) + skc_int3::new(0, 1, 2),
        black_box(skc_float3::new(1.0, 2.0, 3.0)).convert(),
    ];
    // Formatting branches on every byte.
    assert!(format!("{:?}", bytemuck::cast_slice::<_, u8>(&built)).len() > 64);
    assert!(built.iter().all(|vector| vector.to_array() == [1, 2, 3]));
}

#[test]
fn bit_fields_and_whole_headers_read_no_padding() {
    assert_eq!(black_box(Key::from_fields(1, 2, -3, 4).unwrap()).dy(), -3);
    assert!(
        Header::new("forms.h").with_module(forms::MODULE).render().unwrap().contains("SCRIPT[4]")
    );
}
