//! `#define`s, as constants and as aliases.

use std::mem;

use clang_sys::*;

use super::precision;
use super::probes::Macro;
use super::reader::Reader;
use crate::import::clang::Cursor;
use crate::import::model::{Constant, Item, Kind, Origin, Place, Reason};
use crate::import::text::{self, MacroLine};

impl<'u> Reader<'u> {
    pub(super) fn find_type_macros(&mut self, macros: &[Macro<'u>]) {
        for (id, it) in macros.iter().enumerate() {
            if let Ok(Some(probe)) = it.probe
                && probe.kind() == CXCursor_TypedefDecl
                && let Ok(Kind::Alias(ty)) = self.alias(probe)
            {
                self.type_macros.insert(it.definition.name, (id, ty));
            }
        }
    }

    pub(super) fn macro_(&mut self, it: &Macro<'u>) -> Item {
        let kind =
            it.probe.clone().and_then(|probe| match probe.ok_or("clang did not read it")? {
                variable if variable.kind() == CXCursor_VarDecl => {
                    self.value_macro(&it.definition.body, variable)
                }
                typedef => self.alias(typedef),
            });
        let MacroLine { file, directive, .. } = *it.line;
        let (source, spot) = (self.text.source(file), self.text.outline.spot(file, directive));
        let last_token = &source.tokens[source.directives[directive].tokens.end - 1];
        Item {
            name: it.definition.name.to_owned().into(),
            place: Place { file: source.name.clone(), line: source.line(spot.offset) },
            spot,
            origin: Origin::Define(directive),
            docs: text::comments(source, spot.offset..last_token.end),
            kind: kind.unwrap_or_else(Kind::LeftOut),
            operands: mem::take(&mut self.operands),
            notes: Vec::new(),
        }
    }

    fn value_macro(&mut self, body: &[&str], probe: Cursor<'u>) -> Result<Kind, Reason> {
        let kind = probe.ty().canonical().kind();
        if matches!(kind, CXType_ConstantArray | CXType_Pointer | CXType_Record) {
            return Err("it is text, a table or a struct, and only numbers can be macros".into());
        }
        if probe.initializer().is_some_and(is_open) {
            return Err("it has no parentheses, so an operator beside it can take a part of it; \
                        add them if that is not meant"
                .into());
        }
        if is_list(body) {
            return Err("it is a list, which can be a vector's lanes or a call's arguments".into());
        }
        let constant = self.constant(probe, body, precision::form(body, kind == CXType_Double)?)?;
        let value = constant.value.worded(self.formula(body));
        Ok(Kind::Constant(Constant { value, ..constant }))
    }
}

/// Whether an operator next to the expression could take a part of it.
fn is_open(expression: Cursor<'_>) -> bool {
    match (expression.kind(), &expression.children()[..]) {
        (CXCursor_BinaryOperator | CXCursor_ConditionalOperator, _) => true,
        (CXCursor_UnexposedExpr, &[converted]) => is_open(converted),
        _ => false,
    }
}

/// Whether a body is like `(1, 2)`. To clang, that is the number 2.
fn is_list(body: &[&str]) -> bool {
    let mut depth = 0;
    for (index, &word) in body.iter().enumerate() {
        match word {
            "(" => depth += 1,
            ")" if depth == 1 && index + 1 < body.len() => return false,
            ")" => depth -= 1,
            "," if depth == 1 => return body[0] == "(",
            _ => {}
        }
    }
    false
}
