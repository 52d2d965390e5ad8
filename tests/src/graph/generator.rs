//! Writes random type graphs as Rust source. The build script runs it.

use fastrand::Rng;

const TYPES_IN_A_GRAPH: usize = 100;
const INTEGERS: [(&str, usize); 8] =
    [("i8", 1), ("u8", 1), ("i16", 2), ("u16", 2), ("i32", 4), ("u32", 4), ("i64", 8), ("u64", 8)];
const ELEMENTS: [(&str, usize); 11] = [
    ("char", 1),
    ("uchar", 1),
    ("short", 2),
    ("ushort", 2),
    ("int", 4),
    ("uint", 4),
    ("long", 8),
    ("ulong", 8),
    ("half", 2),
    ("float", 4),
    ("double", 8),
];

/// A type that a field can have, and what limits where it may stand.
#[derive(Clone, Default)]
struct Ty {
    name: String,
    /// A constant expression of the type.
    value: String,
    /// Its size, leaving padding aside.
    bytes: usize,
    is_validated: bool,
    holds_union: bool,
    /// rustc refuses such a field in a packed struct.
    is_over_aligned: bool,
    /// Whether it is a struct or a union whose field names nothing has taken over yet.
    can_be_anonymous: bool,
}

struct Generator {
    random: Rng,
    source: String,
    types: Vec<Ty>,
    offsets: Vec<String>,
}

pub(crate) fn graphs(seed: u64, count: usize) -> String {
    let mut random = Rng::with_seed(seed);
    let (mut source, mut list) = (String::new(), String::new());
    for (graph, first) in (0..count).step_by(TYPES_IN_A_GRAPH).enumerate() {
        let mut generator = Generator {
            random: random.fork(),
            source: String::new(),
            types: Vec::new(),
            offsets: Vec::new(),
        };
        (0..TYPES_IN_A_GRAPH.min(count - first)).for_each(|index| generator.define(index));
        source += &format!(
            "#[skc_types::module]\n#[allow(dead_code, unused_imports, non_upper_case_globals)]\npub mod graph{graph} {{\n\
             use std::mem::offset_of;\nuse skc_types::prelude::*;\nuse skc_types::__private::Type;\n{}\
             pub fn offsets() -> Vec<(&'static Type, Vec<usize>)> {{ vec![{}] }}\n}}\n",
            generator.source,
            generator.offsets.join(",\n"),
        );
        list +=
            &format!("Graph {{ module: graph{graph}::MODULE, offsets: graph{graph}::offsets }},");
    }
    source + &format!("pub const GRAPHS: &[Graph] = &[{list}];\n")
}

impl Generator {
    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.usize(..N)]
    }

    fn define(&mut self, index: usize) {
        let name = format!("T{index}");
        let mut ty = match self.random.u32(..20) {
            0..9 => self.record(&name, false),
            9..12 => self.record(&name, true),
            12..14 => self.enumeration(&name, false),
            14..16 => self.enumeration(&name, true),
            16 => self.newtype(&name),
            17 => self.bit_fields(&name),
            18 => self.generic(&name),
            _ => return self.flexible(&name),
        };
        // A device may allow only 8 `constant` variables.
        let is_exported = !ty.holds_union && index.is_multiple_of(16);
        self.source += &format!(
            "{}const {name}_VALUE: {name} = {};\n",
            if is_exported { "pub " } else { "" },
            ty.value
        );
        (ty.value, ty.name) = (format!("{name}_VALUE"), name);
        self.types.push(ty);
    }

    fn item(&mut self, repr: &str, options: &str, item: &str) {
        self.source += &format!(
            "#[derive(Clone, Copy, Shared)] #[repr({repr})] #[skc({options})]\npub {item}\n"
        );
    }

    fn note_offsets(&mut self, name: &str, offsets: impl Iterator<Item = String>) {
        self.offsets.push(format!(
            "(const {{ &<{name}>::TYPE }}, vec![{}])",
            Vec::from_iter(offsets).join(", ")
        ));
    }

    fn built_in(&mut self) -> Ty {
        if self.one_in(16) {
            let is_validated = self.random.bool();
            let (name, value) =
                if is_validated { ("bool", "true") } else { ("skc_bool", "skc_bool::new(true)") };
            return Ty {
                name: name.into(),
                value: value.into(),
                bytes: 1,
                is_validated,
                ..Ty::default()
            };
        }
        // Doubles are rare, so that a device without them still has most types.
        let (element, size) =
            if self.one_in(40) { ELEMENTS[10] } else { ELEMENTS[self.random.usize(..10)] };
        let value = match element {
            "half" => format!("skc_half::from_bits({})", self.random.u16(..0x7c00)),
            "float" => format!("f32::from_bits({})", self.random.u32(..0x7f80_0000)),
            "double" => format!("f64::from_bits({})", self.random.u64(..0x7ff0 << 48)),
            _ => format!("{}u64 as _", self.random.u64(..)),
        };
        let is_odd = value.bytes().fold(0, |parity, byte| parity ^ byte) % 2 == 1;
        match self.pick([1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 8, 16]) {
            1 if element == "ulong" && is_odd => {
                let pointee = self.types.last().map_or("skc_float4", |earlier| &earlier.name);
                let name = format!("DeviceAddress<{pointee}>");
                Ty { name, value: "DeviceAddress::NULL".into(), bytes: size, ..Ty::default() }
            }
            1 => Ty { name: format!("skc_{element}"), value, bytes: size, ..Ty::default() },
            width => {
                let is_packed = width == 3 && element != "half" && is_odd;
                let name =
                    format!("skc_{}{element}{width}", if is_packed { "packed_" } else { "" });
                Ty {
                    value: format!("{name}::splat({value})"),
                    name,
                    bytes: size * width,
                    is_over_aligned: true,
                    ..Ty::default()
                }
            }
        }
    }

    /// Any built-in or earlier type that `allowed` accepts, or an array of one.
    fn field_type(&mut self, allowed: impl Fn(&Ty) -> bool) -> Ty {
        loop {
            let is_earlier = !self.types.is_empty() && self.one_in(3);
            let mut ty = if is_earlier {
                self.types[self.random.usize(..self.types.len())].clone()
            } else {
                self.built_in()
            };
            while self.one_in(5) {
                let len = self.pick([1, 2, 3, 5, 17]);
                let (name, value) =
                    (format!("[{}; {len}]", ty.name), format!("[{}; {len}]", ty.value));
                // rustc does not look for `repr(align)` inside arrays, so these reach packed structs.
                ty = Ty {
                    name,
                    value,
                    bytes: ty.bytes * len,
                    is_over_aligned: false,
                    can_be_anonymous: false,
                    ..ty
                };
            }
            if ty.bytes <= 600 && allowed(&ty) {
                return ty;
            }
        }
    }

    /// Each field's name, declaration and value, and the sum of their types.
    fn fields(&mut self, owner: &str, allowed: impl Fn(&Ty) -> bool) -> (Vec<[String; 3]>, Ty) {
        let (mut fields, mut sum) = (Vec::new(), Ty::default());
        for index in 0..self.random.usize(1..7) {
            let (name, ty) =
                (format!("{}_{index}", owner.to_lowercase()), self.field_type(&allowed));
            let option = if ty.can_be_anonymous && self.one_in(2) {
                self.types
                    .iter_mut()
                    .filter(|earlier| earlier.name == ty.name)
                    .for_each(|used| used.can_be_anonymous = false);
                "anonymous"
            } else if self.one_in(12) {
                "volatile"
            } else {
                ""
            };
            sum.bytes += ty.bytes;
            sum.is_validated |= ty.is_validated;
            sum.holds_union |= ty.holds_union;
            sum.is_over_aligned |= ty.is_over_aligned;
            fields.push([
                name.clone(),
                format!("#[skc({option})] {name}: {}", ty.name),
                format!("{name}: {}", ty.value),
            ]);
        }
        (fields, sum)
    }

    fn record(&mut self, name: &str, is_union: bool) -> Ty {
        let (is_packed, is_aligned) = (self.one_in(6), self.one_in(8));
        let repr = match (is_packed, is_aligned) {
            (true, _) => format!("C, packed({})", self.pick([1, 1, 2, 4])),
            (_, true) => format!("C, align({})", self.pick([2, 16, 32, 256])),
            _ => "C".into(),
        };
        let (fields, sum) = self
            .fields(name, |ty| !(is_union && ty.is_validated || is_packed && ty.is_over_aligned));
        let options = match self.random.u32(..8) {
            0 => "tag_only".into(),
            1 => format!("tag = \"{name}_tag\""),
            2 => format!("name = \"renamed_{name}\""),
            _ => String::new(),
        };
        let keyword = if is_union { "union" } else { "struct" };
        self.item(&repr, &options, &format!("{keyword} {name} {{ {} }}", column(&fields, 1)));
        self.note_offsets(
            name,
            fields.iter().map(|[field, ..]| format!("offset_of!({name}, {field})")),
        );
        Ty {
            value: format!(
                "{name} {{ {} }}",
                column(&fields[..if is_union { 1 } else { fields.len() }], 2)
            ),
            holds_union: is_union || sum.holds_union,
            is_over_aligned: sum.is_over_aligned || (is_aligned && !is_packed),
            can_be_anonymous: true,
            ..sum
        }
    }

    fn enumeration(&mut self, name: &str, has_data: bool) -> Ty {
        let (integer, bytes) = self.pick(INTEGERS);
        let mut whole = Ty { bytes, is_validated: true, ..Ty::default() };
        let (mut variants, mut offsets) = (Vec::new(), Vec::new());
        let mut discriminant = if integer.starts_with('i') {
            self.random.i32(-100..10)
        } else {
            self.random.i32(0..10)
        };
        for index in 0..self.random.usize(1..5) {
            let (mut variant, mut value) = (format!("V{index}"), format!("{name}::V{index}"));
            if has_data && (index == 0 || !self.one_in(4)) {
                let (fields, sum) = self.fields(&format!("{name}v{index}"), |_| true);
                variant += &format!(" {{ {} }}", column(&fields, 1));
                value += &format!(" {{ {} }}", column(&fields, 2));
                offsets.extend(fields.iter().map(|[field, ..]| {
                    format!(
                        "{{ let whole = &{value}; #[allow(irrefutable_let_patterns)] let {name}::V{index} {{ {field}, .. }} = whole else {{ unreachable!() }}; \
                         std::ptr::from_ref({field}).addr() - std::ptr::from_ref(whole).addr() }}"
                    )
                }));
                whole.bytes = whole.bytes.max(bytes + sum.bytes);
                whole.holds_union |= sum.holds_union;
                whole.is_over_aligned |= sum.is_over_aligned;
            }
            if index == 0 || self.one_in(3) {
                discriminant += self.random.i32(0..9);
                variant += &format!(" = {discriminant} * 1");
            }
            discriminant += 1;
            whole.value = value;
            variants.push(variant);
        }
        let repr = if has_data { format!("C, {integer}") } else { integer.into() };
        self.item(&repr, "", &format!("enum {name} {{ {} }}", variants.join(", ")));
        self.note_offsets(name, offsets.into_iter());
        whole
    }

    fn newtype(&mut self, name: &str) -> Ty {
        let inner = self.field_type(|_| true);
        self.item("transparent", "", &format!("struct {name}({});", inner.name));
        Ty { value: format!("{name}({})", inner.value), can_be_anonymous: false, ..inner }
    }

    fn bit_fields(&mut self, name: &str) -> Ty {
        let (word, bytes, value) =
            self.pick([("u32", 4, "5"), ("u64", 8, "6"), ("skc_uint2", 8, "skc_uint2::new(7, 8)")]);
        let (mut fields, mut left) = (Vec::new(), 8 * bytes);
        while left > 0 && (fields.is_empty() || !self.one_in(6)) {
            let (integer, size) = self.pick(INTEGERS);
            let width = self.random.usize(1..=left.min(8 * size));
            fields.push(format!("b{}: {integer} = {width}", fields.len()));
            left -= width;
        }
        self.item(
            "transparent",
            &format!("bits({})", fields.join(", ")),
            &format!("struct {name}({word});"),
        );
        Ty {
            value: format!("{name}({value})"),
            bytes,
            is_over_aligned: word == "skc_uint2",
            ..Ty::default()
        }
    }

    fn generic(&mut self, name: &str) -> Ty {
        let (argument, len) = (self.field_type(|ty| ty.bytes <= 200), self.random.usize(1..4));
        self.item(
            "C",
            "",
            &format!(
                "struct G{name}<A, const N: usize>(u8, [A; N], std::marker::PhantomData<A>, u16);"
            ),
        );
        let visibility = if self.random.bool() { "pub" } else { "#[skc(skip)] pub" };
        self.source += &format!("{visibility} type {name} = G{name}<{}, {len}>;\n", argument.name);
        self.note_offsets(
            name,
            [0, 1, 3].into_iter().map(|field| format!("offset_of!({name}, {field})")),
        );
        let value = format!("G{name}(1, [{}; {len}], std::marker::PhantomData, 2)", argument.value);
        Ty { value, bytes: 3 + argument.bytes * len, can_be_anonymous: false, ..argument }
    }

    /// Nothing may hold one of these, so it joins no list.
    fn flexible(&mut self, name: &str) {
        let ((fields, _), item) = (self.fields(name, |_| true), self.field_type(|_| true));
        self.item(
            "C",
            "",
            &format!(
                "struct {name} {{ {}, #[skc(flexible)] tail: [{}; 0] }}",
                column(&fields, 1),
                item.name
            ),
        );
        let names = fields.iter().map(|[field, ..]| field.as_str()).chain(["tail"]);
        self.note_offsets(name, names.map(|field| format!("offset_of!({name}, {field})")));
    }
}

fn column(fields: &[[String; 3]], index: usize) -> String {
    Vec::from_iter(fields.iter().map(|field| field[index].as_str())).join(", ")
}
