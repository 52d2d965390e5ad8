//! How a Rust name becomes the name of a macro.

/// Turns `BlendMode` into `BLEND_MODE`, and `RGBColor8` into `RGB_COLOR8`.
pub fn screaming_snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut words = String::new();
    for (index, letter) in letters.iter().enumerate() {
        if letter.is_uppercase() && index > 0 {
            let before = letters[index - 1];
            let opens_word = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            if before.is_lowercase() || (before != '_' && opens_word) {
                words.push('_');
            }
        }
        words.push(letter.to_ascii_uppercase());
    }
    words
}

#[test]
fn words_are_split_at_capitals() {
    for (name, expected) in [
        ("BlendMode", "BLEND_MODE"),
        ("RGBColor8", "RGB_COLOR8"),
        ("Vec3Kind", "VEC3_KIND"),
        ("Tex2D", "TEX2D"),
        ("qv_key", "QV_KEY"),
        ("EM_Cone", "EM_CONE"),
    ] {
        assert_eq!(screaming_snake_case(name), expected);
    }
}
