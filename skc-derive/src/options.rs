//! `#[skc(...)]` and doc comments.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use skc_names::Role;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser, Result};
use syn::{LitStr, Token};

use crate::errors::Errors;
use crate::syntax::{self, Attribute};

/// Where options stand, and which of them mean something there.
pub(crate) struct Place {
    pub(crate) what: &'static str,
    pub(crate) keys: &'static [&'static str],
}

#[derive(Default)]
pub(crate) struct Options {
    /// An expression for each line.
    docs: Vec<TokenStream>,
    given: Vec<(Ident, Value)>,
}

enum Value {
    Flag,
    Text(LitStr),
    Path(TokenStream),
    List(Group),
}

/// A C name, and the token to blame for it.
pub(crate) struct CName {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl Options {
    pub(crate) fn parse(attributes: &[Attribute], place: &Place, errors: &mut Errors) -> Self {
        let mut options = Self::default();
        for attribute in attributes {
            match (attribute.name.as_str(), &attribute.arguments[..]) {
                ("doc", [equals, line @ ..]) if syntax::is_punct(equals, '=') => {
                    options.docs.push(line.iter().cloned().collect());
                }
                ("cfg_attr", _)
                    if ["skc", "cfg"].iter().any(|word| attribute.lists("cfg_attr", word)) =>
                {
                    let remedy = "write the item twice, each under its own `cfg`";
                    errors.at(
                        attribute.span,
                        format_args!("`cfg_attr` cannot carry `skc` or `cfg` here; {remedy}"),
                    );
                }
                ("skc", _) => {
                    for option in errors.keep(split(attribute)).unwrap_or_default() {
                        let add = |input: ParseStream| options.add(input, place);
                        errors.keep(add.parse2(option));
                    }
                }
                _ => {}
            }
        }
        options
    }

    fn add(&mut self, input: ParseStream, Place { what, keys }: &Place) -> Result<()> {
        let key = Ident::parse_any(input)?;
        let name = key.to_string();
        let refuse = |message: String| Err(syn::Error::new(key.span(), message));
        if !keys.contains(&name.as_str()) {
            return refuse(match keys {
                [] => format!("`{name}` has no effect on {what}; remove it"),
                _ => format!("{what} has no option `{name}`; it takes `{}`", keys.join("`, `")),
            });
        }
        if self.key(&name).is_some() {
            return refuse(format!("`{name}` is given twice; remove one"));
        }
        let has_equals = input.parse::<Option<Token![=]>>()?.is_some();
        let value = match name.as_str() {
            "name" | "tag" | "prefix" if has_equals && input.peek(LitStr) => {
                Value::Text(input.parse()?)
            }
            "name" | "tag" | "prefix" => return refuse(format!("write `{name} = \"...\"`")),
            "crate" if has_equals && !input.is_empty() && !input.peek(LitStr) => {
                Value::Path(input.parse()?)
            }
            "crate" => return refuse("write `crate = path::to::skc_types`, unquoted".into()),
            "bits" if !has_equals && input.peek(syn::token::Paren) => {
                Value::List(syntax::group(input)?)
            }
            "bits" => return refuse("write `bits(name: type = width, ...)`".into()),
            _ if has_equals || !input.is_empty() => {
                return refuse(format!("`{name}` takes no value"));
            }
            _ => Value::Flag,
        };
        self.given.push((key, value));
        Ok(())
    }

    fn value(&self, key: &str) -> Option<&Value> {
        self.given.iter().find(|(given, _)| given == key).map(|(_, value)| value)
    }

    /// Where the option is given, if it is.
    pub(crate) fn key(&self, key: &str) -> Option<Span> {
        self.given.iter().find(|(given, _)| given == key).map(|(given, _)| given.span())
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.key(key).is_some()
    }

    pub(crate) fn text(&self, key: &str) -> Option<CName> {
        let Value::Text(literal) = self.value(key)? else { return None };
        Some(CName { text: literal.value(), span: literal.span() })
    }

    pub(crate) fn list(&self, key: &str) -> Option<&Group> {
        let Value::List(group) = self.value(key)? else { return None };
        Some(group)
    }

    pub(crate) fn crate_path(&self) -> Option<&TokenStream> {
        let Value::Path(path) = self.value("crate")? else { return None };
        Some(path)
    }

    /// The `name` option, or else `prefix` followed by the Rust name.
    pub(crate) fn c_name(&self, prefix: &str, rust: &Ident) -> CName {
        let default = || CName { text: prefix.to_owned() + &syntax::text(rust), span: rust.span() };
        self.text("name").unwrap_or_else(default)
    }

    /// The `prefix` option of a type, or else its C name in capitals.
    pub(crate) fn type_prefix(&self, rust: &Ident) -> String {
        let default = || skc_names::screaming_snake_case(&self.c_name("", rust).text) + "_";
        self.text("prefix").map_or_else(default, |prefix| prefix.text)
    }

    /// Checks the options that shape C names, other than `name`.
    pub(crate) fn check_naming(&self, errors: &mut Errors) {
        if let Some(CName { text, span }) = self.text("prefix")
            && skc_names::check(&format!("{text}x"), Role::Member)
                == Err(skc_names::Refusal::NotAnIdentifier)
        {
            errors.at(
                span,
                format_args!(
                    "{text:?} cannot start a C identifier (ASCII letters, digits and `_`)"
                ),
            );
        }
        if let Some(CName { text, span }) = self.text("tag") {
            if self.has("tag_only") {
                errors.at(span, "with `tag_only` the name is the tag; write `name = \"...\"`");
            } else if let Err(refusal) = skc_names::check(&text, Role::Member) {
                errors.at(span, format_args!("`{text}` {refusal}; choose another tag"));
            }
        }
    }

    /// An expression for the doc comment, if there is one.
    pub(crate) fn docs(&self) -> Option<TokenStream> {
        match &self.docs[..] {
            [] => None,
            [line] => Some(line.clone()),
            lines => Some(quote!(::core::concat!(#(#lines, "\n"),*))),
        }
    }
}

impl CName {
    pub(crate) fn check(&self, role: Role, errors: &mut Errors) {
        if let Err(refusal) = skc_names::check(&self.text, role) {
            let name = self.text.escape_debug();
            let remedy = "choose another C name with `#[skc(name = \"...\")]`";
            errors.at(self.span, format_args!("`{name}` {refusal}; {remedy}"));
        }
    }
}

impl ToTokens for CName {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.text.to_tokens(tokens);
    }
}

/// The options of one `#[skc(...)]`, each as its tokens.
pub(crate) fn split(attribute: &Attribute) -> Result<Vec<TokenStream>> {
    let is_comma = |tree: &TokenTree| syntax::is_punct(tree, ',');
    syntax::list(attribute.parentheses()?, |input| syntax::run_until(input, is_comma))
}
