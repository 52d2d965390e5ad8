//! Structs that hold halves, in each of the three forms.

use skc_codegen::Header;
use skc_kernels::{Buffer, Device, Error, Program, verify};
use skc_types::prelude::*;

use crate::halves::FORMS;
use crate::target::Target;

#[skc_types::module]
#[allow(unreachable_pub, reason = "a module exports what is `pub`")]
mod shared {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Pixel {
        pub gain: skc_half,
        pub colour: skc_half4,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct EveryWidth {
        pub tag: skc_uchar,
        pub one: [skc_half; 3],
        pub two: skc_half2,
        pub three: [skc_half3; 2],
        pub pixel: Pixel,
        pub eight: skc_half8,
        pub sixteen: skc_half16,
    }

    pub const TINT: skc_half3 =
        skc_half3::new(skc_half::from_f32(1.5), skc_half::from_f32(3.0), skc_half::from_f32(-6.0));
    pub const GAIN: skc_half = skc_half::from_f32(0.75);

    extern "OpenCL" {
        pub fn expose(pixels: &mut [Pixel]);
    }
}

fn build(device: &Device, definitions: &str, body: &str) -> Result<Program, Error> {
    let header = Header::new("halves.h").before(definitions).with_module(shared::MODULE);
    let source =
        format!("#include \"halves.h\"\nkernel void expose(global Pixel *p) {{\n{body}\n}}\n");
    Program::builder(device).header(&header).source("expose.cl", &source).build()
}

/// Checks that `body` multiplies the colour by the gain, and halves the gain.
fn assert_exposes(definitions: &str, body: &str) {
    let pixel = |gain, colour: [f32; 4]| shared::Pixel {
        gain: skc_half::from_f32(gain),
        colour: skc_float4::from(colour).convert(),
    };
    let Target { device, .. } = &Target::open();
    let program = build(device, definitions, body).unwrap();
    let mut pixels = Buffer::from_slice(device, &[pixel(1.5, [1.0, 2.0, -4.0, 0.5])]).unwrap();
    // SAFETY: the one work-item touches the one element.
    unsafe { program.launch(1, shared::expose(&mut pixels)) }.unwrap();
    assert_eq!(pixels.to_vec().unwrap(), [pixel(0.75, [1.5, 3.0, -6.0, 0.75])], "{definitions}");
}

#[test]
fn half_structs_make_the_round_trip_in_both_forms() {
    let Target { device, .. } = &Target::open();
    for form in FORMS {
        let header = Header::new("halves.h").before(form).with::<shared::EveryWidth>();
        let report = verify(device, &header).unwrap();
        assert_eq!(report.unsupported().count(), 0, "{report}");
    }
}

#[test]
fn one_kernel_serves_both_forms() {
    for form in FORMS {
        assert_exposes(
            form,
            "float gain = skc_load_half(p->gain);
            p->colour = skc_store_half4(skc_load_half4(p->colour) * gain);
            p->gain = skc_store_half(gain / 2);",
        );
    }
}

#[test]
fn half_constants_work_in_both_forms() {
    let is_oclgrind = Target::open().device.info().platform_name() == "Oclgrind";
    for form in FORMS {
        if is_oclgrind && form.is_empty() {
            skc_tests::announce(
                "skipped for a fault of Oclgrind: it cannot load a kernel that has a native half constant",
            );
            continue;
        }
        assert_exposes(
            form,
            "p->gain = GAIN;
            p->colour = skc_store_half4((float4)(skc_load_half3(TINT), skc_load_half(GAIN)));",
        );
    }
}

#[test]
fn the_bare_form_lets_vload_half_take_a_fields_address() {
    for form in FORMS {
        assert_exposes(
            &format!("{form}\n#define SKC_HALF_BARE"),
            "float gain = vload_half(0, &p->gain);
            p->colour = skc_store_half4(skc_load_half4(p->colour) * gain);
            vstore_half(gain / 2, 0, &p->gain);",
        );
    }
}

#[test]
fn the_native_form_has_arithmetic() {
    if Target::open().has_fp16("the native form") {
        assert_exposes(
            "",
            "_Static_assert(SKC_HALF_NATIVE, \"native\");
            p->colour *= p->gain;
            p->gain /= 2;",
        );
    }
}

#[test]
fn the_storage_form_never_takes_bits_for_a_number() {
    let Target { device, .. } = &Target::open();
    let build = |body| build(device, "#define SKC_HALF_STORAGE", body);
    build("Pixel q = { skc_store_half(2.5f) }; *p = q;").unwrap();
    for mistake in ["Pixel q = { 2.5f }; *p = q;", "float f = p->gain;", "p->gain = 2.5f;"] {
        assert!(build(mistake).is_err(), "`{mistake}` compiled");
    }
}
