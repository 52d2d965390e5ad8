//! Has clang check a generated header, whoever wrote it.

use std::process::Command;

use anyhow::{Context, Result};

use crate::structs::{HOST_TYPEDEFS, Struct};
use crate::tools;

/// Checks that a header gives each struct and field the size, offset and type that it should.
pub fn check(header: &str, structs: &[Struct]) -> Result<()> {
    let mut source = format!(
        "{header}{HOST_TYPEDEFS}#define FIELD(S, f, T, at) && __builtin_offsetof(S, f) == at \
         && __builtin_types_compatible_p(__typeof__(((S*)0)->f), T)\n"
    );
    for it @ Struct { name, .. } in structs {
        source += &format!("_Static_assert(sizeof({name}) == {}", it.size());
        for (field, offset) in it.layout() {
            let ty = format!("{}{}", field.element.c, field.c_suffix());
            source += &format!(" FIELD({name}, {}, {ty}, {offset})", field.name);
        }
        source += ", \"\");\n";
    }
    compile(&source).context("a header is wrong")
}

/// Compiles C for the host, which also runs any assertions in it.
pub fn compile(source: &str) -> Result<()> {
    let file = tools::path("target/work/check.c");
    tools::write(&file, source)?;
    tools::output(Command::new("clang").args(["-fsyntax-only", "-w"]).arg(file)).map(drop)
}

#[cfg(test)]
mod tests {
    use crate::derived;
    use crate::structs::{self, Element};

    #[test]
    fn a_header_that_missed_an_edit_is_refused() {
        let (header, mut structs) = (derived::header(10).render().unwrap(), structs::generate(10));
        let outcomes = (0..3).map(|word| {
            structs[5].fields[0].element = Element::word(word);
            super::check(&header, &structs)
        });
        assert_eq!(outcomes.filter(Result::is_ok).count(), 1);
    }
}
