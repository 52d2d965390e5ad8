//! What a verification found, as data and as a table.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use skc_core::__private::Type;

use crate::{Check, Mismatch, Skip, SkipReason};

/// The outcome of `verify` or `verify_source`.
///
/// It prints as a table with a row for each type, then what was not checked, then any mismatches.
#[derive(Clone)]
pub struct Report(Box<Contents>);

#[derive(Clone, Default)]
struct Contents {
    title: String,
    columns: &'static [Check],
    rows: Vec<Row>,
    constants: usize,
    /// Those of the rows come first.
    skips: Vec<Skip>,
    mismatches: Vec<Mismatch>,
}

#[derive(Clone)]
struct Row {
    name: String,
    size: usize,
    align: usize,
    /// Its part of the report's skips.
    skips: Range<usize>,
    /// The columns in which it has a mismatch.
    failed: Vec<Check>,
}

impl Report {
    /// Everything that differs. It is empty in a report that came back as `Ok`.
    pub fn mismatches(&self) -> &[Mismatch] {
        &self.0.mismatches
    }

    /// Everything that was not checked, in whole or in part.
    pub fn skips(&self) -> &[Skip] {
        &self.0.skips
    }

    /// The types and constants that had no check at all, because the device cannot have them.
    pub fn unsupported(&self) -> impl Iterator<Item = &str> {
        self.0.skips.iter().filter(|skip| skip.check.is_none()).map(|skip| &*skip.item)
    }

    /// How many types and constants were checked.
    pub fn checked(&self) -> usize {
        self.checked_types() + self.0.constants
    }

    pub(crate) fn new(header: &str, device: &str, columns: &'static [Check]) -> Self {
        Self(Box::new(Contents {
            title: format!("{header} on {device}"),
            columns,
            ..Contents::default()
        }))
    }

    /// Adds a type, with the checks that it goes without. Rows come before any other skip.
    pub(crate) fn add_row(
        &mut self,
        name: &str,
        ty: &Type,
        skipped: impl IntoIterator<Item = (Option<Check>, SkipReason)>,
    ) {
        let start = self.0.skips.len();
        skipped.into_iter().for_each(|(check, reason)| self.add_skip(name, check, reason));
        let skips = start..self.0.skips.len();
        self.0.rows.push(Row {
            name: name.into(),
            size: ty.size(),
            align: ty.align(),
            skips,
            failed: Vec::new(),
        });
    }

    pub(crate) fn add_skip(&mut self, item: &str, check: Option<Check>, reason: SkipReason) {
        self.0.skips.push(Skip { item: item.into(), check, reason });
    }

    pub(crate) fn set_constant_count(&mut self, checked: usize) {
        self.0.constants = checked;
    }

    pub(crate) fn add_mismatch(&mut self, row: Option<usize>, mismatch: Mismatch) {
        if let Some(row) = row {
            self.0.rows[row].failed.push(mismatch.check.column());
        }
        self.0.mismatches.push(mismatch);
    }

    /// Why a row went without a check, or with `None`, without them all.
    fn reason(&self, row: &Row, check: Option<Check>) -> Option<SkipReason> {
        let skip = self.0.skips[row.skips.clone()].iter().find(|skip| skip.check == check);
        skip.map(|skip| skip.reason)
    }

    fn checked_types(&self) -> usize {
        self.0.rows.iter().filter(|row| self.reason(row, None).is_none()).count()
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { columns, rows, skips, .. } = &*self.0;
        let others = &skips[rows.last().map_or(0, |row| row.skips.end)..];
        let names = rows.iter().map(|row| &row.name).chain(others.iter().map(|skip| &skip.item));
        let width = names.map(String::len).fold("type".len(), usize::max);
        let cells = |cell: &dyn Fn(Check) -> String| {
            let cells = columns.iter().map(|&column| format!("{:10} ", cell(column)));
            String::from_iter(cells).trim_end().to_owned()
        };

        writeln!(
            f,
            "{:width$}     size  align  {}",
            "type",
            cells(&|column| column.heading().into())
        )?;
        for row @ Row { name, size, align, failed, .. } in rows {
            let outcome = |column| match self.reason(row, Some(column)) {
                _ if failed.contains(&column) => "MISMATCH".into(),
                Some(reason) => reason.to_string(),
                None => "ok".into(),
            };
            let unsupported = self.reason(row, None).map(|reason| format!("unsupported: {reason}"));
            writeln!(
                f,
                "{name:width$} {size:8} {align:6}  {}",
                unsupported.unwrap_or_else(|| cells(&outcome))
            )?;
        }
        for Skip { item, check, reason } in others {
            let verdict = if check.is_none() { "unsupported" } else { "not checked" };
            writeln!(f, "{item:width$} {:15}  {verdict}: {reason}", "")?;
        }
        Ok(())
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match (self.checked(), self.0.constants) {
            (0, _) => write!(f, "nothing was checked")?,
            (_, 0) => write!(f, "{} checked", count(self.checked_types(), "type"))?,
            (_, constants) => {
                write!(
                    f,
                    "{} and {} checked",
                    count(self.checked_types(), "type"),
                    count(constants, "constant")
                )?;
            }
        }
        if self.unsupported().next().is_some() {
            write!(f, ", {} unsupported", self.unsupported().count())?;
        }
        for reason in [SkipReason::NotInC, SkipReason::NotCompared] {
            match self.0.skips.iter().filter(|skip| skip.reason == reason).count() {
                0 => {}
                skipped => write!(f, ", {skipped} {reason}")?,
            }
        }
        match self.0.mismatches.len() {
            0 if self.checked() == 0 => Ok(()),
            0 => write!(f, ": Rust and the device agree"),
            len => write!(f, ": {}", count(len, "difference")),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.0.title)?;
        self.write_table(f)?;
        writeln!(f)?;
        for reason in BTreeSet::from_iter(self.0.skips.iter().map(|skip| skip.reason)) {
            writeln!(f, "{reason}: {}", reason.meaning())?;
        }
        self.0.mismatches.iter().try_for_each(|mismatch| writeln!(f, "{mismatch}"))?;
        self.write_summary(f)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
