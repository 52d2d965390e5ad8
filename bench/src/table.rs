//! The Markdown table of results. Each line is printed as soon as it is known.

use crate::timing::Samples;

const HEAD: &str = "| row | case | skc | peer | peer's result | ratio | target | met |";

/// What a case must reach, in the ratio of the peer's time to ours.
#[derive(Clone, Copy)]
pub enum Target {
    /// So many times as fast as the peer.
    Faster(f64),
    /// At most so many times the peer's time.
    Within(f64),
}

/// The lines of one row.
pub struct Table {
    pub row: &'static str,
}

impl Table {
    pub fn print_head() {
        println!("Times are medians, ± half the distance between the quartiles.");
        println!("A ratio is the peer's time over skc's, so more is better.\n");
        println!("{HEAD}\n|---|---|--:|---|--:|--:|--:|---|");
    }

    /// Our time beside a peer's.
    pub fn compare(
        &self,
        case: &str,
        peer: &str,
        [ours, theirs]: [&Samples; 2],
        target: Option<Target>,
    ) {
        let ratio = theirs.median() / ours.median();
        let goal = target.map(|target| match target {
            Target::Faster(times) => (format!("≥ {times}"), ratio >= times),
            Target::Within(times) => (format!("≥ {:.3}", 1.0 / times), ratio * times >= 1.0),
        });
        self.line([case, &time(ours), peer, &time(theirs), &format!("{ratio:.3}")], goal);
    }

    /// A figure that has no ratio, with any limit and whether it keeps to that.
    pub fn figure(&self, case: &str, ours: &str, goal: Option<(&str, bool)>) {
        self.line([case, ours, "", "", ""], goal.map(|(limit, is_met)| (limit.into(), is_met)));
    }

    fn line(&self, cells: [&str; 5], goal: Option<(String, bool)>) {
        let (target, met) = goal
            .map(|(target, is_met)| (target, if is_met { "yes" } else { "**no**" }))
            .unwrap_or_default();
        println!("| {} | {} | {target} | {met} |", self.row, cells.join(" | "));
    }
}

pub fn time(samples: &Samples) -> String {
    let median = samples.median();
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, scale) = units.into_iter().find(|unit| median >= unit.1).unwrap_or(("ns", 1e-9));
    let value = median / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    let spread = samples.spread().map(|spread| format!(" ±{:.1}%", 100.0 * spread));
    format!("{value:.decimals$} {unit}{}", spread.unwrap_or_default())
}

/// A whole number of KiB or MiB.
pub fn size(bytes: usize) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}
