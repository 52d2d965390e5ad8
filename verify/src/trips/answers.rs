//! What the device is asked to report: its layout, and the values of the header's constants.

use skc_codegen::__private::{
    Definition, Model, Named, data_runs, flag_macro, is_macro, underlying,
};
use skc_core::__private::{BitField, Kind, Scalar, Value};
use skc_names::bit_field_functions;

use super::plan::Plan;
use super::support::Support;
use crate::{Check, Mismatch, SkipReason};

/// Numbers are reported this many to a statement, which compilers take far faster than one by one.
const BATCH: usize = 16;

#[derive(Default)]
pub(super) struct Questionnaire {
    numbers: Vec<Number>,
    constants: Vec<Constant>,
    /// The constant memory that they take.
    table_bytes: usize,
    /// The constants that the device cannot have, with the reason.
    pub(super) unsupported: Vec<(&'static str, SkipReason)>,
    /// The flexible arrays that its compiler does not see.
    pub(super) absent_fields: Vec<String>,
    /// How many of the module's constants are checked.
    pub(super) constant_count: usize,
}

/// A C expression, and what it is in Rust.
struct Number {
    /// Its row in the report.
    subject: Option<usize>,
    item: String,
    field: String,
    check: Check,
    expression: String,
    expected: i128,
}

/// A typed constant, whose bytes are copied out.
struct Constant {
    name: &'static str,
    /// For a macro, its type's name.
    macro_type: Option<String>,
    size: usize,
    runs: Vec<(usize, Vec<u8>)>,
}

/// What the device answered.
pub(super) struct Findings {
    pub(super) mismatches: Vec<(Option<usize>, Mismatch)>,
    /// The size of each subject there.
    pub(super) sizes: Vec<usize>,
}

impl Questionnaire {
    pub(super) fn new(model: &Model, plan: &Plan, support: &mut Support) -> Self {
        let mut questionnaire = Self::default();
        for (index, subject) in
            plan.subjects.iter().enumerate().filter(|(_, subject)| subject.unsupported.is_none())
        {
            let (ty, alias) = (subject.ty, format!("skc_verify_{index}"));
            let mut ask = |field: &str, check, expression, expected| {
                let (item, field) = (subject.name.clone(), field.to_owned());
                questionnaire.numbers.push(Number {
                    subject: Some(index),
                    item,
                    field,
                    check,
                    expression,
                    expected,
                });
            };
            ask("", Check::Size, format!("sizeof({alias})"), ty.size() as i128);
            ask("", Check::Alignment, format!("SKC_VERIFY_ALIGN({alias})"), ty.align() as i128);
            let Some(named) = model.named(ty) else { continue };
            for leaf in named.body.iter().flat_map(|body| body.leaves()) {
                if leaf.member.is_flexible && !support.device.has_flexible_arrays {
                    questionnaire.absent_fields.push(format!("{}.{}", subject.name, leaf.path));
                    continue;
                }
                let expression = format!("SKC_VERIFY_OFFSET({alias}, {})", leaf.path);
                ask(
                    &format!(".{}", leaf.path),
                    Check::Offset,
                    expression,
                    leaf.member.offset as i128,
                );
            }
            for (name, expression, expected) in values_of(named) {
                ask(&format!(" {name}"), Check::Value, expression, expected);
            }
        }
        for definition in &model.definitions {
            if let Definition::Constant(item, value) = definition {
                questionnaire.add_constant(model, item.name, *value, support);
            }
        }
        questionnaire
    }

    fn add_constant(
        &mut self,
        model: &Model,
        name: &'static str,
        value: Value,
        support: &mut Support,
    ) {
        match value {
            Value::Typed(ty, _) => {
                if let Some(why) = support.of_constant(ty.get()) {
                    return self.unsupported.push((name, why));
                }
                if !is_macro(ty.get()) {
                    if self.table_bytes + ty.size() > support.device.max_table_size {
                        return self.unsupported.push((name, SkipReason::TooLarge));
                    }
                    self.table_bytes += ty.size().next_multiple_of(ty.align().max(8));
                }
                let macro_type =
                    is_macro(ty.get()).then(|| model.declaration(underlying(ty.get()), ""));
                let runs = data_runs(value);
                self.constants.push(Constant { name, macro_type, size: ty.size(), runs });
            }
            Value::Size(expected) => {
                let (item, expression) = (name.into(), name.into());
                self.numbers.push(Number {
                    subject: None,
                    item,
                    field: String::new(),
                    check: Check::Value,
                    expression,
                    expected,
                });
            }
        }
        self.constant_count += 1;
    }

    /// Each constant with its place in the output. The last place is where the output ends.
    fn places(&self) -> impl Iterator<Item = usize> {
        let start = 8 * self.numbers.len().next_multiple_of(BATCH);
        let ends = self.constants.iter().scan(start, |at, constant| {
            *at += constant.size;
            Some(*at)
        });
        [start].into_iter().chain(ends)
    }

    pub(super) fn size(&self) -> usize {
        self.places().last().unwrap_or(0)
    }

    /// The kernel that writes the answers.
    pub(super) fn kernel(&self) -> String {
        let mut kernel = String::from("SKC_VERIFY_KERNEL skc_verify_answers(SKC_VERIFY_OUT) {\n");
        let text = &mut kernel;
        for (index, batch) in self.numbers.chunks(BATCH).enumerate() {
            let expression =
                |lane| batch.get(lane).map_or("0", |number: &Number| &number.expression);
            let lanes =
                Vec::from_iter((0..BATCH).map(|lane| format!("(skc_ulong)({})", expression(lane))));
            put!(text, "SKC_VERIFY_ANSWERS({index}, (\n{}));\n", lanes.join(",\n"));
        }
        for (Constant { name, macro_type, size, .. }, at) in
            self.constants.iter().zip(self.places())
        {
            match macro_type {
                Some(ty) => put!(
                    text,
                    "{{ {ty} skc_verify_v = {name}; SKC_VERIFY_BYTES({at}, SKC_VERIFY_PRIVATE, skc_verify_v, {size}); }}\n"
                ),
                None => {
                    put!(text, "SKC_VERIFY_BYTES({at}, SKC_VERIFY_CONSTANT, {name}, {size});\n")
                }
            }
        }
        kernel + "}\n"
    }

    pub(super) fn judge(&self, plan: &Plan, answers: &[u8]) -> Findings {
        let mut findings = Findings { mismatches: Vec::new(), sizes: vec![0; plan.subjects.len()] };
        for (number, answer) in self.numbers.iter().zip(answers.chunks(8)) {
            let Number { subject, item, field, check, expected, .. } = number;
            let found = if *expected < 0 { Scalar::Long } else { Scalar::Ulong }
                .integer(Scalar::Ulong.bits(answer));
            if let (Some(subject), Check::Size) = (subject, check) {
                findings.sizes[*subject] = found as usize;
            }
            if found != *expected {
                findings
                    .mismatches
                    .push((*subject, Mismatch::new(item, field, *check, expected, found)));
            }
        }
        for (constant, at) in self.constants.iter().zip(self.places()) {
            let mut bytes = constant.runs.iter().flat_map(|(offset, run)| (*offset..).zip(run));
            if let Some((offset, expected)) =
                bytes.find(|&(offset, &expected)| answers[at + offset] != expected)
            {
                let (expected, found) =
                    (format!("{expected:#04x}"), format!("{:#04x}", answers[at + offset]));
                let mismatch = Mismatch::new(
                    constant.name,
                    &format!(" byte {offset}"),
                    Check::Value,
                    expected,
                    found,
                );
                findings.mismatches.push((None, mismatch));
            }
        }
        findings
    }
}

/// The macros and functions that come with a type: each name, an expression, and its value.
fn values_of(named: &Named) -> Vec<(String, String, i128)> {
    let constant = |name: String, value| (name.clone(), name, value);
    match &named.ty.kind {
        Kind::Enum(enumeration) => enumeration
            .variants
            .iter()
            .map(|variant| constant(variant.constant.into(), variant.value))
            .collect(),
        Kind::Newtype(newtype) => {
            let Kind::Scalar(scalar) = newtype.field.ty.kind else {
                return newtype
                    .bit_fields
                    .iter()
                    .flat_map(|field| accessors(named, field, "skc_split", "skc_join"))
                    .collect();
            };
            let flags = newtype
                .flags()
                .map(|flag| constant(flag_macro(newtype, &flag), scalar.integer(flag.bits)));
            flags
                .chain(newtype.bit_fields.iter().flat_map(|field| accessors(named, field, "", "")))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Reads a field whose top bit is set, then replaces it with its complement.
fn accessors(
    named: &Named,
    field: &BitField,
    split: &str,
    join: &str,
) -> [(String, String, i128); 2] {
    let [get, set] = bit_field_functions(&named.name, field.name);
    let top = 1 << (field.offset + field.width - 1);
    let word = (0x9e37_79b9_7f4a_7c15 | top) & (u64::MAX >> (64 - 8 * named.ty.size()));
    let raw = (word & field.mask()) >> field.offset;
    let value = i128::from(raw) - if field.is_signed { 1 << field.width } else { 0 };
    let complement = (!word & field.mask()) >> field.offset;
    [
        (get.clone(), format!("{get}({split}(SKC_U64({word})))"), value),
        (
            set.clone(),
            format!("{join}({set}({split}(SKC_U64({word})), SKC_U64({complement})))"),
            (word ^ field.mask()).into(),
        ),
    ]
}
