//! Finds where a type or an expression ends, without parsing it.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Result};

pub(crate) fn is_punct(tree: &TokenTree, symbol: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

pub(crate) fn is_word(tree: &TokenTree, word: &str) -> bool {
    matches!(tree, TokenTree::Ident(ident) if ident == word)
}

/// Takes a type, which ends at a comma or at the `=` of a bit-field.
pub(crate) fn ty(input: ParseStream) -> Result<TokenStream> {
    required(input, "a type", run_until(input, |tree| is_punct(tree, ',') || is_punct(tree, '='))?)
}

/// Takes an expression, which ends at a comma.
pub(crate) fn expression(input: ParseStream) -> Result<TokenStream> {
    // After an operand `<` compares, or starts a shift. Anywhere else it opens generic arguments.
    let opens = |before: Option<&TokenTree>| match before {
        Some(TokenTree::Punct(punct)) if punct.as_char() == '<' => {
            punct.spacing() == Spacing::Alone
        }
        Some(TokenTree::Punct(punct)) => punct.as_char() != '>',
        other => other.is_none(),
    };
    let trees = Vec::from_iter(take(input, opens, |tree| is_punct(tree, ','))?);
    required(input, "a value", keep_precedence(&trees).into_iter().collect())
}

/// Puts a `macro_rules!` fragment such as `$sum` in `$sum * 2` in parentheses. It comes in an
/// invisible group, and rustc ignores one that a procedural macro has handled.
pub(crate) fn keep_precedence(expression: &[TokenTree]) -> Vec<TokenTree> {
    let is_operator = |tree: TokenTree| match tree {
        TokenTree::Punct(punct) => punct.as_char() != ':',
        TokenTree::Ident(ident) => ident == "as",
        TokenTree::Group(group) => group.delimiter() == Delimiter::None,
        TokenTree::Literal(_) => false,
    };
    // What comes before these is a path, which parentheses would break.
    let continues_path = |next: &TokenTree| match next {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => is_punct(other, ':'),
    };
    let visible = |(index, tree): (usize, &TokenTree)| match tree {
        TokenTree::Group(group)
            if group.delimiter() == Delimiter::None
                && group.stream().into_iter().any(is_operator)
                && !expression.get(index + 1).is_some_and(continues_path) =>
        {
            Group::new(Delimiter::Parenthesis, group.stream()).into()
        }
        other => other.clone(),
    };
    expression.iter().enumerate().map(visible).collect()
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
