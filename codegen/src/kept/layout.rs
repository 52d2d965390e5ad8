//! Asks about the sizes, offsets and types of a user's structs, unions and typedefs.

use skc_core::__private::Type;

use super::members;
use super::probe::{EXPECTED_RECORD, Gap, GapKind, Measure, Questions, type_code, type_name};
use crate::model::{Body, Model, TypeMap, innermost};

pub(super) struct Prober<'a> {
    pub(super) model: &'a Model,
    /// The name of the root that is being asked about.
    pub(super) root: &'a str,
    /// How to name each struct and union in the user's C.
    pub(super) spellings: &'a mut TypeMap<String>,
    pub(super) questions: &'a mut Questions,
}

impl Prober<'_> {
    /// A typedef stands for another type, and has no members of its own.
    pub(super) fn ask_about_root(&mut self, ty: &'static Type, is_typedef: bool) {
        let name = self.root;
        self.ask_number("", Measure::Size, format!("sizeof({name})"), ty.size());
        if is_typedef {
            self.field_type("", 0, ty);
        } else {
            self.ask_number("", Measure::Alignment, format!("__alignof__({name})"), ty.align());
            self.members("", 0, ty, name);
        }
    }

    fn ask_number(&mut self, field: &str, measure: Measure, expression: String, expected: usize) {
        self.questions.ask(field, measure, expression, expected as u64, expected.to_string());
    }

    fn value(&self, field: &str) -> String {
        format!("(*({}*)0){field}", self.root)
    }

    fn ask_size(&mut self, field: &str, ty: &Type) {
        self.ask_number(field, Measure::Size, format!("sizeof({})", self.value(field)), ty.size());
    }

    /// `spelling` names `ty`, which stands at `parent` and `start` in the root.
    fn members(&mut self, parent: &str, start: usize, ty: &'static Type, spelling: &str) {
        let Some(body) = Body::of(ty) else { return };
        for leaf in body.leaves() {
            let (field, offset) = (format!("{parent}.{}", leaf.path), start + leaf.member.offset);
            let expression = match (self.root, field.strip_prefix('.')) {
                (root, Some(field)) => format!("__builtin_offsetof({root}, {field})"),
                (root, None) => format!(
                    "__builtin_offsetof(struct {{ {root} skc_verify_all; }}, skc_verify_all{field})"
                ),
            };
            self.ask_number(&field, Measure::Offset, expression, offset);
            if !leaf.member.is_flexible {
                self.ask_size(&field, leaf.ty);
            }
            self.field_type(&field, offset, leaf.ty);
            if leaf.member.is_flexible {
                self.ask_size(&format!("{field}[0]"), members::element(leaf.ty));
            }
        }
        for count in members::counts(&body, spelling) {
            let field = [parent, &count.path].concat();
            self.questions.ask(
                &field,
                Measure::Members(count.members),
                count.expression,
                1,
                String::new(),
            );
        }
        if members::has_union(&body) {
            let item = [self.root, parent].concat();
            self.questions.gaps.push(Gap { item, kind: GapKind::UnionMembers });
        }
    }

    fn field_type(&mut self, field: &str, offset: usize, ty: &'static Type) {
        let (element, lengths) = innermost(ty);
        let (mut expression, mut inner, mut dimensions) = <(String, String, String)>::default();
        inner.push_str(field);
        for len in lengths {
            let array = self.value(&inner);
            if len == 0 {
                put!(&mut expression, "SKC_CHECK_FLEXIBLE({array}) * ");
                dimensions.push_str("[]");
            } else {
                put!(&mut expression, "SKC_CHECK_ARRAY({array}, {len}) * ");
                put!(&mut dimensions, "[{len}]");
            }
            inner.push_str("[0]");
        }
        let (value, code) = (self.value(&inner), type_code(element));
        let name = type_name(code).unwrap_or_else(|| self.model.declaration(element, ""));
        if code != EXPECTED_RECORD {
            put!(&mut expression, "SKC_CHECK_CODE({value})");
            return self.questions.ask(field, Measure::Type, expression, code, name + &dimensions);
        }

        let is_new = !self.spellings.contains_key(&element.id);
        // The comma drops the value's address space, which the type of a literal must not have.
        let unqualified = || format!("__typeof__(((void)0, {value}))");
        let spelling = self.spellings.entry(element.id).or_insert_with(unqualified);
        let spelling = spelling.clone();
        put!(&mut expression, "SKC_CHECK_RECORD({value}, {spelling})");
        self.questions.ask(field, Measure::Type, expression, code, name + &dimensions);
        if is_new {
            self.members(&inner, offset, element, &spelling);
        }
    }
}
