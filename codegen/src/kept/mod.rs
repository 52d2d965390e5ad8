//! Questions to put to C definitions that a user keeps by hand, and Rust's answers to them.
//!
//! They become static assertions here, and skc-kernels asks them of a device. This is not a stable
//! interface.

use skc_types::description::{Export, Exported, Kind, Scalar, Type};

use crate::model::{Body, Model, TypeMap, innermost, underlying};

/// The macros that the expressions use.
pub const MACROS: &str = include_str!("macros.h");

pub struct Probe {
    /// The C name of the outermost type.
    pub root: String,
    /// The path from there to a field, or empty for the type itself.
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

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Alignment => "alignment",
            Self::Offset => "offset",
            Self::Type => "type",
        }
    }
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

struct Prober<'a> {
    model: &'a Model,
    /// How to name each struct and union in the user's C.
    spellings: TypeMap<String>,
    probes: Vec<Probe>,
}

/// Exported types are found by name. Any other is reached through the first field that has it,
/// so C may call it anything, or write it in place.
pub(crate) fn probes(model: &Model, exports: &[Export]) -> Vec<Probe> {
    let mut prober = Prober { model, spellings: TypeMap::default(), probes: Vec::new() };
    let mut roots = Vec::new();
    for export in exports {
        let types = match export.what {
            Exported::Type(ty) | Exported::Alias(_, ty) => vec![ty],
            Exported::Kernel(kernel) => {
                kernel.parameters.iter().filter_map(|parameter| parameter.passing.ty()).collect()
            }
            Exported::Constant(..) => Vec::new(),
        };
        for named in types.into_iter().filter_map(|ty| model.named(innermost(ty.get()).0)) {
            let name = match named.tag() {
                Some((keyword, tag)) if !named.has_typedef() => format!("{keyword} {tag}"),
                _ => named.name.to_string(),
            };
            if prober.spellings.insert(named.ty.id, name.clone()).is_none() {
                roots.push((name, named.ty));
            }
        }
    }
    for (root, ty) in roots {
        prober.ask(&root, "", Measure::Size, format!("sizeof({root})"), ty.size());
        prober.ask(&root, "", Measure::Alignment, format!("__alignof__({root})"), ty.align());
        prober.members(&root, "", 0, ty);
    }
    prober.probes
}

impl Prober<'_> {
    fn ask(
        &mut self,
        root: &str,
        field: &str,
        measure: Measure,
        expression: String,
        expected: usize,
    ) -> &mut Probe {
        let (root, field) = (root.into(), field.into());
        self.probes.push(Probe {
            root,
            field,
            measure,
            expression,
            expected,
            expected_type: String::new(),
        });
        self.probes.last_mut().expect("one was just pushed")
    }

    fn members(&mut self, root: &str, prefix: &str, start: usize, ty: &'static Type) {
        let Some(body) = Body::of(ty) else { return };
        for leaf in body.leaves() {
            let (path, offset) = (format!("{prefix}{}", leaf.path), start + leaf.member.offset);
            self.ask(
                root,
                &path,
                Measure::Offset,
                format!("__builtin_offsetof({root}, {path})"),
                offset,
            );
            if !leaf.member.is_flexible {
                self.ask(
                    root,
                    &path,
                    Measure::Size,
                    format!("sizeof((({root}*)0)->{path})"),
                    leaf.ty.size(),
                );
            }
            self.field_type(root, &path, offset, leaf.ty);
        }
    }

    fn field_type(&mut self, root: &str, path: &str, offset: usize, ty: &'static Type) {
        let (element, lengths) = innermost(ty);
        let (mut expression, mut inner, mut dimensions) =
            (String::new(), path.to_owned(), String::new());
        for len in lengths {
            let len = if len == 0 { String::new() } else { len.to_string() };
            put!(&mut expression, "SKC_CHECK_ARRAY((({root}*)0)->{inner}, {len}) * ");
            put!(&mut dimensions, "[{len}]");
            inner.push_str("[0]");
        }
        let value = format!("(({root}*)0)->{inner}");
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
        let name =
            type_name(code).unwrap_or_else(|| self.model.declaration(underlying(element), ""));
        self.ask(root, path, Measure::Type, expression, code).expected_type = name + &dimensions;
        if is_new {
            self.members(root, &format!("{inner}."), offset, element);
        }
    }
}

pub(crate) fn render(probes: &[Probe]) -> String {
    let mut text =
        String::from("// Generated by skc. Include it after the C definitions that it checks.\n\n");
    text.extend([MACROS, "\n"]);
    for Probe { root, field, measure, expression, expected, expected_type } in probes {
        let dot = if field.is_empty() { "" } else { "." };
        let value = if *measure == Measure::Type { expected_type } else { &expected.to_string() };
        put!(&mut text, "_Static_assert({expression} == {expected},\n");
        put!(&mut text, "    \"in Rust, {root}{dot}{field} has {} {value}\");\n", measure.name());
    }
    text
}
