//! Seeded structs of seven or eight fields: scalars, two arrays and an earlier struct.
//!
//! None has padding, because bytemuck's derive refuses it. The build script uses this file too.

use fastrand::Rng;

pub const SEED: u64 = 1;
/// A struct holds only one from its own part, so that each part can be a crate.
pub const PART: usize = 500;
const MAX_DEPTH: usize = 4;

/// The names of OpenCL C that the structs use, and that C lacks.
pub const HOST_TYPEDEFS: &str =
    "typedef unsigned char uchar;\ntypedef unsigned short ushort;\ntypedef unsigned int uint;\n";

/// A field's type, leaving any array aside.
#[derive(Clone)]
pub struct Element {
    pub rust: String,
    /// As OpenCL C spells it.
    pub c: String,
    size: usize,
}

impl Element {
    fn new(rust: &str, c: &str, size: usize) -> Self {
        Self { rust: rust.into(), c: c.into(), size }
    }

    /// One of three four-byte scalars.
    pub fn word(choice: usize) -> Self {
        let (rust, c) = [("f32", "float"), ("u32", "uint"), ("i32", "int")][choice % 3];
        Self::new(rust, c, 4)
    }
}

pub struct Field {
    pub name: &'static str,
    pub element: Element,
    pub len: Option<usize>,
}

impl Field {
    pub fn size(&self) -> usize {
        self.element.size * self.len.unwrap_or(1)
    }

    /// `[3]`, or nothing.
    pub fn c_suffix(&self) -> String {
        self.len.map(|len| format!("[{len}]")).unwrap_or_default()
    }
}

pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
    depth: usize,
}

impl Struct {
    pub fn size(&self) -> usize {
        self.fields.iter().map(Field::size).sum()
    }

    /// Each field with its offset.
    pub fn layout(&self) -> impl Iterator<Item = (&Field, usize)> {
        self.fields.iter().scan(0, |end, field| {
            *end += field.size();
            Some((field, *end - field.size()))
        })
    }
}

/// `S0`, `S1` and so on. A smaller count gives the start of a larger one.
pub fn generate(count: usize) -> Vec<Struct> {
    let (mut random, mut structs) = (Rng::with_seed(SEED), Vec::<Struct>::new());
    for index in 0..count {
        let scalar = |name, element| Field { name, element, len: None };
        let mut fields = Vec::from(
            ["id", "mass", "age"].map(|name| scalar(name, Element::word(random.usize(..)))),
        );
        if random.bool() {
            fields.push(scalar("group", Element::new("u16", "ushort", 2)));
            fields.push(scalar("bias", Element::new("i16", "short", 2)));
        } else {
            fields.push(scalar("group", Element::word(random.usize(..))));
        }
        let (words, bytes) = (Element::word(random.usize(..)), Element::new("u8", "uchar", 1));
        fields.push(Field { name: "weights", element: words, len: Some(random.usize(2..9)) });
        fields.push(Field { name: "tags", element: bytes, len: Some(4 * random.usize(1..5)) });

        let part = &structs[index - index % PART..];
        let shallow = Vec::from_iter(part.iter().filter(|earlier| earlier.depth < MAX_DEPTH));
        let (inner, depth) = random.choice(shallow).map_or((Element::word(0), 0), |earlier| {
            (Element::new(&earlier.name, &earlier.name, earlier.size()), earlier.depth + 1)
        });
        fields.push(scalar("inner", inner));
        structs.push(Struct { name: format!("S{index}"), fields, depth });
    }
    structs
}

/// The structs in Rust, deriving `Clone`, `Copy` and `derives`.
pub fn rust(structs: &[Struct], derives: &str) -> String {
    let mut text = String::new();
    for Struct { name, fields, .. } in structs {
        text += &format!("#[derive(Clone, Copy, {derives})]\n#[repr(C)]\npub struct {name} {{\n");
        for Field { name, element: Element { rust, .. }, len } in fields {
            text += &match len {
                Some(len) => format!("    pub {name}: [{rust}; {len}],\n"),
                None => format!("    pub {name}: {rust},\n"),
            };
        }
        text += "}\n";
    }
    text
}

/// The structs as a `#[module]`, which also sees its parent's names.
pub fn skc_module(name: &str, structs: &[Struct]) -> String {
    let items = rust(structs, "skc_types::Shared");
    format!(
        "#[skc_types::module]\npub mod {name} {{\n#[allow(unused_imports)]\nuse super::*;\n{items}}}\n"
    )
}

/// The structs as someone would write them in OpenCL C.
pub fn c(structs: &[Struct]) -> String {
    let mut text = String::new();
    for Struct { name, fields, .. } in structs {
        text += "typedef struct {\n";
        for field in fields {
            text += &format!("    {} {}{};\n", field.element.c, field.name, field.c_suffix());
        }
        text += &format!("}} {name};\n\n");
    }
    text
}
