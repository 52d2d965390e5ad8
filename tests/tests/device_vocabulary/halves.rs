//! Every half and every boundary between two.

use skc_types::Vector;
use skc_types::prelude::*;

use crate::comparison::{Case, Group, assert_agreement};
use crate::operators::vectors;
use crate::samples::{MODES, samples};
use crate::target::Target;

/// What to define before the header, for the form that the device gets by itself and for storage.
pub(crate) const FORMS: [&str; 2] = ["", "#define SKC_HALF_STORAGE"];

fn sixteens<V: Vector<16>>(lanes: impl IntoIterator<Item = V::Lane>) -> Vec<V> {
    let lanes = Vec::from_iter(lanes);
    lanes.chunks(16).map(|lanes| V::from_slice(lanes).unwrap()).collect()
}

#[test]
fn every_half_loads_as_on_the_device() {
    let a: Vec<skc_half16> = sixteens((0..=u16::MAX).map(skc_half::from_bits));
    let case = Case::new("skc_load_half16(a)", a.iter().map(|a| a.convert::<skc_float16>()));
    assert_agreement(&Target::open(), "", &[Group::new(&a, &a, vec![case])]);
}

/// Checks `vstore_half` in each mode, at and on both sides of each half and each tie between two.
macro_rules! assert_stores {
    ($target:ident, $float:ident, $vector:ident) => {
        let value = |bits| <$float>::from(skc_half::from_bits(bits)).min(65536.0);
        let boundaries = (0..0x7c00)
            .flat_map(|bits| [(value(bits) + value(bits + 1)) / 2.0, value(bits + 1)])
            .flat_map(|boundary| [boundary.next_down(), boundary, boundary.next_up()])
            .flat_map(|float| [float, -float]);
        let a: Vec<$vector> = sixteens(boundaries.chain(samples(14)));

        let mut preamble = String::new();
        let cases = MODES.map(|(mode, suffix)| {
            preamble += &format!(
                "skc_half16 store_{suffix}({} f) {{
                    skc_half16 h;
                    vstore_half16_{suffix}(f, 0, (private half *)&h);
                    return h;
                }}\n",
                stringify!($vector),
            );
            let expected = a.iter().map(|a| a.convert_rounded::<skc_half16>(mode));
            Case::new(format!("store_{suffix}(a)"), expected)
        });
        assert_agreement(&$target, &preamble, &[Group::new(&a, &a, cases.into())]);
    };
}

#[test]
fn every_boundary_rounds_from_float_as_on_the_device() {
    let target = Target::open();
    assert_stores!(target, f32, skc_float16);
}

#[test]
fn every_boundary_rounds_from_double_as_on_the_device() {
    let target = Target::open();
    if target.has_fp64("vstore_half of doubles") {
        assert_stores!(target, f64, skc_double16);
    }
}

#[test]
fn load_and_store_work_at_every_width_in_both_forms() {
    macro_rules! groups {
        ($($n:literal $samples:ident $half:ident $float:ident,)*) => {[$({
            let (halves, floats): (Vec<$half>, Vec<$float>) = ($samples(15), $samples(16));
            let load = Case::new(
                concat!("skc_load_half", $n, "(a)"),
                halves.iter().map(|a| a.convert::<$float>()),
            );
            let store = Case::new(
                concat!("skc_store_half", $n, "(a)"),
                floats.iter().map(|a| a.convert::<$half>()),
            );
            // With both inlined, an optimiser that saw no alias would drop the store.
            let both = Case::new(
                concat!("skc_load_half", $n, "(skc_store_half", $n, "(a))"),
                floats.iter().map(|a| a.convert::<$half>().convert::<$float>()),
            );
            [Group::new(&halves, &halves, vec![load]), Group::new(&floats, &floats, vec![store, both])]
        }),*]};
    }
    let groups = groups! {
        "" samples skc_half skc_float,
        2 vectors skc_half2 skc_float2,
        3 vectors skc_half3 skc_float3,
        4 vectors skc_half4 skc_float4,
        8 vectors skc_half8 skc_float8,
        16 vectors skc_half16 skc_float16,
    };
    for form in FORMS {
        assert_agreement(&Target::open().defining(form), "", groups.as_flattened());
    }
}
