//! Rust's ways to write a name.

/// The keywords of every edition, with those that are only reserved.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// The keywords that `r#` does not rescue.
const PATH_KEYWORDS: [&str; 4] = ["self", "Self", "super", "crate"];

#[derive(Clone, Copy)]
pub(super) enum Case {
    /// `BlendMode`
    Type,
    /// `BLEND_MODE`
    Constant,
    /// `blend_mode`
    Value,
}

impl Case {
    /// An identifier that Rust's naming lints accept. It can be a keyword: see [`escape`].
    pub(super) fn apply(self, name: &str) -> String {
        let lower = skc_names::screaming_snake_case(name).to_ascii_lowercase();
        let words = lower.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if words.first().is_none_or(|first| first.as_bytes()[0].is_ascii_digit()) {
            words.insert(0, "n");
        }
        let lead = if name.starts_with('_') { "_" } else { "" };
        match self {
            Self::Type => {
                let words = match &words[..] {
                    [stem @ .., "t"] if !stem.is_empty() => stem,
                    words => words,
                };
                words.iter().map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
            }
            Self::Constant => format!("{lead}{}", words.join("_")).to_ascii_uppercase(),
            Self::Value => format!("{lead}{}", words.join("_")),
        }
    }
}

/// Whether Rust can have an identifier of this name at all.
pub(super) fn is_possible(name: &str) -> bool {
    !PATH_KEYWORDS.contains(&name)
}

/// A name as it is written in Rust source.
pub(super) fn escape(name: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    if is_keyword { format!("r#{name}") } else { name.to_owned() }
}

#[test]
fn c_names_take_the_case_of_their_role() {
    for (c, ty, constant, value) in [
        ("fan_node_t", "FanNode", "FAN_NODE_T", "fan_node_t"),
        ("RGBColor8", "RgbColor8", "RGB_COLOR8", "rgb_color8"),
        ("_pad__0", "Pad0", "_PAD_0", "_pad_0"),
        ("3d-view", "N3dView", "N_3D_VIEW", "n_3d_view"),
        ("t", "T", "T", "t"),
        ("_", "N", "_N", "_n"),
    ] {
        assert_eq!(
            [Case::Type, Case::Constant, Case::Value].map(|it| it.apply(c)),
            [ty, constant, value]
        );
    }
}
