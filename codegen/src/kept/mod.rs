//! Questions to put to C definitions that a user keeps by hand, and Rust's answers to them.
//!
//! They become static assertions here, and skc-kernels asks them of a device.

use skc_core::__private::{Export, Exported, Kind, Scalar, Type};

use crate::model::{Body, Definition, Model, TypeMap, innermost};

/// The macros that the expressions use.
pub const MACROS: &str = include_str!("macros.h");

pub struct Probe {
    /// The index of the outermost type.
    pub root: usize,
    /// The path from there to a field, such as `.a[0].b`, or empty for the type itself.
    pub field: String,
    pub measure: Measure,
    /// An integer constant expression.
    pub expression: String,
    pub expected: usize,
    /// For [`Measure::Type`], the type as Rust has it.
    pub expected_type: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Size,
    Alignment,
    Offset,
    /// A code for [`type_name`] to decode.
    Type,
}

/// The codes of `SKC_CHECK_CODE`. Any other is 100 times (a scalar's index plus 1), plus a width.
const BOOL: usize = 1;
const EXPECTED_RECORD: usize = 2;

/// The built-in type that has a code.
pub fn type_name(code: usize) -> Option<String> {
    if code == BOOL {
        return Some("bool".into());
    }
    let scalar = Scalar::ALL.get((code / 100).checked_sub(1)?)?.name();
    Some(if code % 100 == 1 { scalar.into() } else { format!("{scalar}{}", code % 100) })
}

/// A type that C must have under a name.
pub struct Root {
    pub name: String,
    pub ty: &'static Type,
    /// Whether the name stands for another type, and not for members of its own.
    is_typedef: bool,
}

struct Prober<'a> {
    model: &'a Model,
    /// The index and the name of the root that is being asked about.
    root: (usize, &'a str),
    /// How to name each struct and union in the user's C.
    spellings: &'a mut TypeMap<String>,
    probes: &'a mut Vec<Probe>,
}

/// Exported types are found by name. Any other is reached through the first field that has it,
/// so C may call it anything, or write it in place.
pub fn probes(model: &Model, exports: &[Export]) -> (Vec<Root>, Vec<Probe>) {
    let (mut roots, mut spellings, mut probes) = (Vec::new(), TypeMap::default(), Vec::new());
    for export in exports {
        // A kernel's parameter may be a typedef that C spells out, but not a struct that it lacks.
        let is_kernel = matches!(export.what, Exported::Kernel(_));
        let named = export
            .types()
            .filter_map(|ty| model.named(if is_kernel { innermost(ty).0 } else { ty }));
        for named in named {
            let name = match named.tag() {
                Some((keyword, tag)) if !named.has_typedef() => format!("{keyword} {tag}"),
                _ => named.name.to_string(),
            };
            if spellings.insert(named.ty.id, name.clone()).is_none() {
                roots.push(Root { name, ty: named.ty, is_typedef: named.body.is_none() });
            }
        }
    }
    roots.extend(model.definitions.iter().filter_map(|definition| match definition {
        Definition::Alias(item, ty) => Some(Root { name: item.name.into(), ty, is_typedef: true }),
        _ => None,
    }));
    for (index, Root { name, ty, is_typedef }) in roots.iter().enumerate() {
        let mut prober =
            Prober { model, root: (index, name), spellings: &mut spellings, probes: &mut probes };
        prober.ask("", Measure::Size, format!("sizeof({name})"), ty.size(), "");
        if *is_typedef {
            prober.field_type("", 0, ty);
        } else {
            prober.ask("", Measure::Alignment, format!("__alignof__({name})"), ty.align(), "");
            prober.members("", 0, ty);
        }
    }
    (roots, probes)
}

impl Prober<'_> {
    fn ask(
        &mut self,
        field: &str,
        measure: Measure,
        expression: String,
        expected: usize,
        ty: &str,
    ) {
        let (root, field, expected_type) = (self.root.0, field.into(), ty.into());
        self.probes.push(Probe { root, field, measure, expression, expected, expected_type });
    }

    fn value(&self, field: &str) -> String {
        format!("(*({}*)0){field}", self.root.1)
    }

    fn members(&mut self, parent: &str, start: usize, ty: &'static Type) {
        let Some(body) = Body::of(ty) else { return };
        for leaf in body.leaves() {
            let (field, offset) = (format!("{parent}.{}", leaf.path), start + leaf.member.offset);
            let expression = match (self.root.1, field.strip_prefix('.')) {
                (root, Some(field)) => format!("__builtin_offsetof({root}, {field})"),
                (root, None) => format!(
                    "__builtin_offsetof(struct {{ {root} skc_verify_all; }}, skc_verify_all{field})"
                ),
            };
            self.ask(&field, Measure::Offset, expression, offset, "");
            if !leaf.member.is_flexible {
                self.ask(
                    &field,
                    Measure::Size,
                    format!("sizeof({})", self.value(&field)),
                    leaf.ty.size(),
                    "",
                );
            }
            self.field_type(&field, offset, leaf.ty);
        }
    }

    fn field_type(&mut self, field: &str, offset: usize, ty: &'static Type) {
        let (element, lengths) = innermost(ty);
        let (mut expression, mut inner, mut dimensions) =
            (String::new(), field.to_owned(), String::new());
        for len in lengths {
            let len = if len == 0 { String::new() } else { len.to_string() };
            put!(&mut expression, "SKC_CHECK_ARRAY({}, {len}) * ", self.value(&inner));
            put!(&mut dimensions, "[{len}]");
            inner.push_str("[0]");
        }
        let value = self.value(&inner);
        let code = match element.kind {
            Kind::Bool => BOOL,
            Kind::Scalar(scalar) => 100 * (scalar as usize + 1) + 1,
            Kind::Vector(scalar, width) => 100 * (scalar as usize + 1) + width,
            _ => EXPECTED_RECORD,
        };
        let is_new = code == EXPECTED_RECORD && !self.spellings.contains_key(&element.id);
        if code == EXPECTED_RECORD {
            let spelling =
                self.spellings.entry(element.id).or_insert_with(|| format!("__typeof__({value})"));
            put!(&mut expression, "SKC_CHECK_RECORD({value}, {spelling})");
        } else {
            put!(&mut expression, "SKC_CHECK_CODE({value})");
        }
        let name = type_name(code).unwrap_or_else(|| self.model.declaration(element, ""));
        self.ask(field, Measure::Type, expression, code, &(name + &dimensions));
        if is_new {
            self.members(&inner, offset, element);
        }
    }
}

pub(crate) fn render(roots: &[Root], probes: &[Probe]) -> String {
    let mut text =
        String::from("// Generated by skc. Include it after the C definitions that it checks.\n\n");
    text.extend([MACROS, "\n"]);
    for Probe { root, field, measure, expression, expected, expected_type } in probes {
        let (what, value) = match measure {
            Measure::Size => ("size", &expected.to_string()),
            Measure::Alignment => ("alignment", &expected.to_string()),
            Measure::Offset => ("offset", &expected.to_string()),
            Measure::Type => ("type", expected_type),
        };
        put!(&mut text, "_Static_assert({expression} == {expected},\n");
        put!(&mut text, "    \"in Rust, {}{field} has {what} {value}\");\n", roots[*root].name);
    }
    text
}
