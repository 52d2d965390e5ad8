//! The device's side of a trip, as C. Every name starts with `skc_verify_`, which no user's can.
//! All that differs between languages is in `SKC_VERIFY_` macros, which the runner defines.

use skc_codegen::__private::{Model, underlying};
use skc_core::__private::{Kind, Scalar, Type};

use super::plan::{Case, ELEMENTS, Plan, tested_len};

/// A typedef for each subject, by its number.
pub(super) fn type_names(model: &Model, plan: &Plan) -> String {
    let mut text = String::new();
    for (index, subject) in
        plan.subjects.iter().enumerate().filter(|(_, subject)| subject.unsupported.is_none())
    {
        let is_half = matches!(underlying(subject.ty).kind, Kind::Scalar(Scalar::Half));
        let ty = if is_half { underlying(subject.ty) } else { subject.ty };
        put!(&mut text, "typedef {};\n", model.declaration(ty, &format!("skc_verify_{index}")));
    }
    text
}

pub(super) fn kernels(plan: &Plan) -> String {
    let mut text = String::new();
    (0..plan.batches.len())
        .for_each(|index| put!(&mut text, "SKC_VERIFY_MEMORY_KERNEL({index})\n"));
    for (index, group) in plan.groups.iter().enumerate() {
        by_value_kernel(&mut text, plan, index, group);
    }
    text
}

fn by_value_kernel(text: &mut String, plan: &Plan, index: usize, group: &[usize]) {
    put!(
        text,
        "SKC_VERIFY_KERNEL skc_verify_by_value_{index}(SKC_VERIFY_OUT, skc_uint skc_verify_case, skc_uint skc_verify_element"
    );
    for subject in group {
        put!(
            text,
            ",\n    skc_uchar skc_verify_gap_{subject}, skc_verify_{subject} skc_verify_value_{subject}"
        );
    }
    text.push_str(")\n{\n");
    for &subject in group {
        for case in plan.subjects[subject].cases.clone() {
            let to = format_args!(
                "(SKC_VERIFY_GLOBAL skc_verify_{subject}*)skc_verify_out + skc_verify_element"
            );
            put!(
                text,
                "    SKC_VERIFY_CASE({case}) skc_verify_private_{case}(&skc_verify_value_{subject}, {to}, skc_verify_element);\n"
            );
        }
    }
    text.push_str("}\n");
}

/// A function for each case, and for each batch one that runs any of its cases on every element.
pub(super) fn trips(model: &Model, plan: &Plan) -> String {
    let mut text = String::new();
    for (index, case) in plan.cases.iter().enumerate() {
        put!(&mut text, "SKC_VERIFY_TRIP({index}, skc_verify_{}) {{\n", case.subject);
        Writer { text: &mut text, model, plan }.case(case, "", "skc_verify_key", false, 0);
        text.push_str("}\n");
    }

    for (index, batch) in plan.batches.iter().enumerate() {
        put!(
            &mut text,
            "SKC_VERIFY_BATCH({index}) {{ SKC_VERIFY_LOOP(skc_verify_i, {ELEMENTS}) {{\n"
        );
        for case in batch.clone() {
            let row = plan.cases[case].subject;
            let (ty, subject) = (format!("skc_verify_{row}"), &plan.subjects[row]);
            // The device steps by its own idea of the size, and then past any flexible array.
            let gap = subject.stride - subject.ty.size();
            let skip = if gap == 0 { String::new() } else { format!("+ skc_verify_i * {gap}") };
            put!(&mut text, "SKC_VERIFY_CASE({case}) SKC_VERIFY_RUN({case}, {ty}, {skip});\n");
        }
        text.push_str("} }\n");
    }
    text + "#undef SKC_VERIFY_NAME\n#undef SKC_VERIFY_FROM\n#undef SKC_VERIFY_TO\n"
}

struct Writer<'a> {
    text: &'a mut String,
    model: &'a Model,
    plan: &'a Plan,
}

impl Writer<'_> {
    fn case(&mut self, case: &Case, path: &str, key: &str, is_packed: bool, loops: usize) {
        for (position, step) in case.steps.iter().enumerate() {
            let (path, key) = (format!("{path}{}", step.path), format!("{key} + {position}"));
            self.value(step.ty, &path, &key, is_packed || step.is_packed, loops);
        }
    }

    fn value(&mut self, ty: &'static Type, path: &str, key: &str, is_packed: bool, loops: usize) {
        let (ty, text) = (underlying(ty), &mut *self.text);
        match ty.kind {
            Kind::Bool => put!(text, "SKC_VERIFY_BOOL({path}, {key})\n"),
            Kind::Scalar(Scalar::Half) => put!(text, "SKC_VERIFY_HALF({path}, , {key})\n"),
            Kind::Vector(Scalar::Half, width) => {
                put!(text, "SKC_VERIFY_HALF({path}, {width}, {key})\n")
            }
            Kind::Scalar(_) => put!(text, "SKC_VERIFY_NUMBER({path}, {key})\n"),
            Kind::Vector(_, width) => put!(text, "SKC_VERIFY_VECTOR({path}, {width}, {key})\n"),
            Kind::Array(item, 0) if !is_packed && !path.is_empty() => {
                let item = self
                    .model
                    .declaration(item.get(), &format!("skc_verify_tail[{}]", tested_len(0)));
                put!(text, "{{ typedef {item}; SKC_VERIFY_TAIL({path}) {{ SKC_VERIFY_IN_TAIL\n");
                self.value(ty, "", key, false, loops);
                self.text.push_str("} }\n");
            }
            Kind::Array(item, len) => {
                let index = format!("skc_verify_i{loops}");
                put!(text, "SKC_VERIFY_LOOP({index}, {}) {{\n", tested_len(len));
                self.value(
                    item.get(),
                    &format!("{path}[{index}]"),
                    &format!("{key} + {index}"),
                    is_packed,
                    loops + 1,
                );
                self.text.push_str("}\n");
            }
            _ => match self.plan.case_of(ty) {
                (_, case) if (is_packed && ty.align() > 1) || !case.can_be_called() => {
                    self.case(case, path, key, is_packed, loops)
                }
                (index, case) => put!(
                    text,
                    "SKC_VERIFY_CALL({index}, skc_verify_{}, {path}, {key});\n",
                    case.subject
                ),
            },
        }
    }
}
