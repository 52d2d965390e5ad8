//! Finds the definitions of CUDA kernels in a source, since no compiler for CUDA reports the names
//! of their parameters.
//!
//! It reads the text as it is written, so it does not see a definition that a macro makes.

use super::lexer::{self, Token};
use super::swaps::Spelled;

const QUALIFIERS: [&str; 8] = [
    "const",
    "volatile",
    "__restrict",
    "__restrict__",
    "__grid_constant__",
    "struct",
    "union",
    "enum",
];

/// The start of a kernel's definition, up to its body.
pub(super) struct Head {
    pub(super) name: String,
    pub(super) line: usize,
    pub(super) parameters: Vec<Spelled>,
}

/// Every definition in a text, whichever branch of an `#if` it is in.
pub(super) fn find(text: &str) -> Vec<Head> {
    if !text.contains("__global__") {
        return Vec::new();
    }
    let tokens = lexer::tokens(text);
    let statements = tokens.split_inclusive(|token| matches!(&*token.text, ";" | "{" | "}"));
    statements.filter_map(head).collect()
}

fn head(statement: &[Token]) -> Option<Head> {
    let [before @ .., close, brace] = statement else { return None };
    let is_kernel = before.iter().any(|token| token.text == "__global__");
    if !is_kernel || close.text != ")" || brace.text != "{" {
        return None;
    }
    // The list is read from its end, since attributes with parentheses may stand before it.
    let (mut depth, mut end, mut parameters) = (0, before.len(), Vec::new());
    for (index, token) in before.iter().enumerate().rev() {
        match &*token.text {
            "," | "(" if depth == 0 => {
                parameters.push(parameter(&before[index + 1..end]));
                end = index;
                if token.text == "(" {
                    let Token { text, line } = before[..index].last()?;
                    parameters.reverse();
                    return Some(Head { name: text.clone(), line: *line, parameters });
                }
            }
            ")" | ">" => depth += 1,
            "(" | "<" => depth -= 1,
            _ => {}
        }
    }
    None
}

fn parameter(tokens: &[Token]) -> Spelled {
    let declarator = tokens.iter().take_while(|token| token.text != "[");
    let words = declarator.filter(|token| token.is_word()).map(|token| &*token.text);
    let mut words = words.filter(|word| !QUALIFIERS.contains(word));
    let ty = words.next().unwrap_or_default().into();
    Spelled { name: words.last().unwrap_or_default().into(), ty }
}

#[test]
fn definitions_are_found_among_comments_attributes_and_declarations() {
    let text = "__global__ void declared(int a);\n\
                // __global__ void commented(int a) {}\n\
                #define MAKE __global__ void stamped(int a) {}\n\
                __device__ void helper(int a) { printf(\"__global__ void quoted(int a) {\"); }\n\
                extern \"C\" __global__ void __launch_bounds__(256, 2)\n\
                blur(const Mode* __restrict__ mode, /* gap, */ float (*rows)[N], Pair<a, b>) {\n}\n";
    let [Head { name, line, parameters }] = &find(text)[..] else { panic!("there is one") };
    assert_eq!((&**name, *line, parameters.len()), ("blur", 6, 3));
    let spelled = |index: usize| (&*parameters[index].ty, &*parameters[index].name);
    assert_eq!([spelled(0), spelled(1)], [("Mode", "mode"), ("float", "rows")]);
}
