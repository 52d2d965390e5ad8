//! Arithmetic that C and Rust can both write, so that `keys[1 << BITS]` keeps its wording.
//!
//! A formula is never trusted. It is used only where Rust would compute the value that clang did.

mod evaluate;
mod parse;
mod spell;
mod tree;

pub(super) use self::evaluate::Domain;
pub(super) use self::parse::{is_unsuffixed_float, literal};
pub(super) use self::tree::{Formula, Id, Number};

#[test]
fn a_formula_keeps_its_meaning_or_is_given_up() {
    use Domain::{Length, Of};
    use skc_types::__private::Scalar::{Float, Int, Uint};

    for (c, domain, rust) in [
        ("( ( N ) + 19 ) / 20 * 20", Length, Some(("(N + 19) / 20 * 20", 20.0))),
        ("100 - ( N - 1 ) - 2", Length, Some(("100 - (N - 1) - 2", 93.0))),
        ("2 * ( N % 4 )", Length, Some(("2 * (N % 4)", 4.0))),
        ("N + 010", Length, Some(("N + 8", 14.0))),
        ("1 << N | 0x10 & N + 10", Of(Int), Some(("(1 << N) | (0x10 & (N + 10))", 80.0))),
        ("~ ( ( uint ) 1u << N )", Of(Uint), Some(("!(1 << N)", 4294967231.0))),
        ("- N >> 1", Of(Int), Some(("-N >> 1", -3.0))),
        ("1.5f / N * 2", Of(Float), Some(("1.5 / N * 2.0", 0.5))),
        ("( float ) N / 4", Of(Float), Some(("N / 4.0", 1.5))),
        ("( float ) ( N + 1 ) / 2", Of(Float), Some(("(N + 1.0) / 2.0", 3.5))),
        ("- ( int ) ( N + 1 ) * 2", Of(Int), Some(("-(N + 1) * 2", -14.0))),
        ("N / 2 + 0.5f", Of(Float), None),
        ("( float ) ( N / 2 )", Of(Float), None),
        ("( int ) ( N * 0.5f ) * 1.0f", Of(Float), None),
        ("( int ) ( ( float ) N / 2 * 2 )", Of(Int), None),
        ("1 - N + 10", Length, None),
        ("- N", Of(Uint), None),
        ("N / ( N - 6 )", Of(Int), None),
        ("N * 2147483647", Of(Int), None),
        ("N << 32", Of(Int), None),
        ("( uchar ) N", Of(Int), None),
        ("N * 0.5", Of(Float), None),
        ("N && 1", Of(Int), None),
        ("( N", Of(Int), None),
    ] {
        let words: Vec<_> = c.split(' ').collect();
        let read = Formula::parse(&words, &|name| (name == "N").then_some(0)).and_then(|formula| {
            let value = formula.value(domain, &|_| Some(Number::Integer(6)))?;
            let value = match value {
                Number::Integer(it) => it as f64,
                Number::Float(it) => it,
            };
            Some((formula.spell(domain, &|_| "N".into()), value))
        });
        assert_eq!(read, rust.map(|(text, value)| (text.to_owned(), value)), "{c}");
    }
}
