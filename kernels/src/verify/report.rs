//! What a verification found, as a table.

use std::fmt;

use skc_types::__private::Type;

use super::{Check, Mismatch};
use crate::{Device, Error, Result};

pub(super) const NOT_ALLOWED: &str = "not allowed";
pub(super) const TOO_LARGE: &str = "too large";
pub(super) const DRIVER_BUG: &str = "driver bug";
pub(super) const NOT_RUN: &str = "not run";

/// Why a trip was not made, and what that means.
const SKIPS: [(&str, &str); 4] = [
    (
        NOT_ALLOWED,
        "skc passes this type in buffers only, as some drivers refuse or corrupt it by value",
    ),
    (TOO_LARGE, "three elements exceed that memory, or the limit of verify"),
    (DRIVER_BUG, "this driver is known to get that wrong for such a type; avoid it here"),
    (NOT_RUN, "nothing is passed by value while sizes differ"),
];

#[derive(Clone)]
pub(super) struct Row {
    name: String,
    size: usize,
    align: usize,
    unsupported: Option<&'static str>,
    skipped: Vec<(Check, &'static str)>,
    failed: Vec<Check>,
}

impl Row {
    pub(super) fn new(
        name: &str,
        ty: &Type,
        unsupported: Option<&'static str>,
        skipped: Vec<(Check, &'static str)>,
    ) -> Self {
        Self {
            name: name.into(),
            size: ty.size(),
            align: ty.align(),
            unsupported,
            skipped,
            failed: Vec::new(),
        }
    }

    fn outcome(&self, column: Check) -> &'static str {
        let skipped = self.skipped.iter().find(|&&(skipped, _)| skipped == column);
        if self.failed.contains(&column) {
            "MISMATCH"
        } else {
            skipped.map_or("ok", |&(_, why)| why)
        }
    }
}

/// The outcome of [`verify`](crate::verify) or [`verify_source`](crate::verify_source).
///
/// It prints as a table with a row for each type, followed by any mismatches.
#[derive(Clone)]
pub struct Report(Box<Contents>);

#[derive(Clone)]
struct Contents {
    title: String,
    columns: &'static [Check],
    rows: Vec<Row>,
    constants: usize,
    unsupported_constants: Vec<(&'static str, &'static str)>,
    mismatches: Vec<Mismatch>,
}

impl Report {
    /// Everything that differs. It is empty in a report that came back as `Ok`.
    pub fn mismatches(&self) -> &[Mismatch] {
        &self.0.mismatches
    }

    /// The types and constants that went unchecked, because the device cannot have them. The table
    /// says why.
    pub fn unsupported(&self) -> impl Iterator<Item = &str> {
        let types =
            self.0.rows.iter().filter(|row| row.unsupported.is_some()).map(|row| &*row.name);
        types.chain(self.0.unsupported_constants.iter().map(|&(name, _)| name))
    }

    pub(super) fn new(subject: &str, device: &Device, columns: &'static [Check]) -> Self {
        let title =
            format!("{subject} on {} ({})", device.info().name(), device.info().platform_name());
        let (rows, constants, unsupported_constants, mismatches) = Default::default();
        Self(Box::new(Contents {
            title,
            columns,
            rows,
            constants,
            unsupported_constants,
            mismatches,
        }))
    }

    pub(super) fn add_row(&mut self, row: Row) {
        self.0.rows.push(row);
    }

    pub(super) fn set_constants(
        &mut self,
        checked: usize,
        unsupported: &[(&'static str, &'static str)],
    ) {
        (self.0.constants, self.0.unsupported_constants) = (checked, unsupported.to_vec());
    }

    pub(super) fn add_mismatch(&mut self, row: Option<usize>, mismatch: Mismatch) {
        if let Some(row) = row {
            self.0.rows[row].failed.push(mismatch.check.column());
        }
        self.0.mismatches.push(mismatch);
    }

    pub(super) fn into_result(self) -> Result<Self> {
        if self.0.mismatches.is_empty() { Ok(self) } else { Err(Error::Mismatch(self)) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { title, columns, rows, constants, unsupported_constants, mismatches } =
            &*self.0;
        let width = rows
            .iter()
            .map(|row| &*row.name)
            .chain(self.unsupported())
            .map(str::len)
            .fold("type".len(), usize::max);
        let cells = |cell: &dyn Fn(Check) -> &'static str| {
            columns
                .iter()
                .map(|&column| format!("{:10} ", cell(column)))
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        writeln!(f, "{title}\n\n{:width$}     size  align  {}", "type", cells(&Check::heading))?;
        for row @ Row { name, size, align, unsupported, .. } in rows {
            let outcomes = unsupported.map_or_else(
                || cells(&|column| row.outcome(column)),
                |why| format!("unsupported: {why}"),
            );
            writeln!(f, "{name:width$} {size:8} {align:6}  {outcomes}")?;
        }
        for (name, why) in unsupported_constants {
            writeln!(f, "{name:width$} {:15}  unsupported: {why}", "")?;
        }
        writeln!(f)?;
        for (word, meaning) in SKIPS {
            let shows = |row: &Row| columns.iter().any(|&column| row.outcome(column) == word);
            if rows.iter().filter(|row| row.unsupported.is_none()).any(shows) {
                writeln!(f, "{word}: {meaning}")?;
            }
        }
        mismatches.iter().try_for_each(|mismatch| writeln!(f, "{mismatch}"))?;

        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(
            f,
            "{}",
            count(rows.iter().filter(|row| row.unsupported.is_none()).count(), "type")
        )?;
        if *constants > 0 {
            write!(f, " and {}", count(*constants, "constant"))?;
        }
        write!(f, " checked")?;
        if self.unsupported().next().is_some() {
            write!(f, ", {} unsupported", self.unsupported().count())?;
        }
        match mismatches.len() {
            0 => write!(f, ": Rust and the device agree"),
            len => write!(f, ": {}", count(len, "difference")),
        }
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
