//! The C names of a generic type's instances.

/// What one generic argument adds to a C name: `f64` adds `_double`, and `a::Id<b::Mesh>` adds
/// `_Id_Mesh`. The text may come from `type_name` or from tokens.
pub fn instance_suffix(argument: &str) -> String {
    let mut suffix = String::new();
    for word in words(argument) {
        suffix.push('_');
        for letter in c_word(word).chars() {
            match letter {
                '-' => suffix.push('m'),
                ascii if ascii.is_ascii() => suffix.push(ascii),
                other => suffix.push_str(&format!("u{:x}", u32::from(other))),
            }
        }
    }
    suffix
}

/// Tells whether two texts name the same argument of the generic type called `owner`.
pub fn argument_hash(owner: &str, argument: &str) -> u64 {
    // `type_name` writes `'static` as `'_`, and leaves it out of a reference.
    let without_lifetimes = argument.replace("'static", "").replace("'_", "");
    crate::hash(&(owner.to_owned() + &instance_suffix(&without_lifetimes)))
}

/// The names and the numbers in a type's text, without their paths.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !"_-".contains(letter);
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_gap);
            let word;
            (word, rest) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
            if !rest.trim_start().starts_with("::") {
                return Some(word).filter(|word| !word.is_empty());
            }
        }
    })
}

fn c_word(rust: &str) -> &str {
    match rust {
        "i8" => "char",
        "u8" => "uchar",
        "i16" => "short",
        "u16" => "ushort",
        "i32" => "int",
        "u32" => "uint",
        "i64" => "long",
        "u64" => "ulong",
        "f32" => "float",
        "f64" => "double",
        other => other.strip_prefix("skc_").unwrap_or(other),
    }
}
