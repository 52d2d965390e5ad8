//! Finds where a type or an expression ends, without parsing it.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Result};

pub(crate) fn is_punct(tree: &TokenTree, symbol: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

/// Takes a type, which ends at a comma or at the `=` of a bit-field.
pub(crate) fn ty(input: ParseStream) -> Result<TokenStream> {
    required(input, "a type", run_until(input, |tree| is_punct(tree, ',') || is_punct(tree, '='))?)
}

/// Takes an expression, which ends at a comma.
pub(crate) fn expression(input: ParseStream) -> Result<TokenStream> {
    // After an operand `<` compares or shifts. Anywhere else it opens generic arguments.
    let opens = |before: Option<&TokenTree>| match before {
        Some(TokenTree::Punct(punct)) => !matches!(punct.as_char(), '<' | '>'),
        other => other.is_none(),
    };
    required(input, "a value", take(input, opens, |tree| is_punct(tree, ','))?)
}

/// Takes the tokens before the first one, outside angle brackets, that `stops`.
pub(crate) fn run_until(input: ParseStream, stops: fn(&TokenTree) -> bool) -> Result<TokenStream> {
    take(input, |_| true, stops)
}

fn required(input: ParseStream, what: &str, tokens: TokenStream) -> Result<TokenStream> {
    if tokens.is_empty() { Err(input.error(format_args!("expected {what}"))) } else { Ok(tokens) }
}

fn take(
    input: ParseStream,
    opens: fn(Option<&TokenTree>) -> bool,
    stops: fn(&TokenTree) -> bool,
) -> Result<TokenStream> {
    input.step(|cursor| {
        let (mut cursor, mut depth, mut run) = (*cursor, 0, Vec::new());
        while let Some((tree, next)) = cursor.token_tree() {
            let in_arrow = matches!(run.last(), Some(TokenTree::Punct(before))
                if before.as_char() == '-' && before.spacing() == Spacing::Joint);
            if depth == 0 && !in_arrow && stops(&tree) {
                break;
            } else if is_punct(&tree, '<') && (depth > 0 || opens(run.last())) {
                depth += 1;
            } else if is_punct(&tree, '>') && !in_arrow && depth > 0 {
                depth -= 1;
            }
            run.push(tree);
            cursor = next;
        }
        Ok((run.into_iter().collect(), cursor))
    })
}
