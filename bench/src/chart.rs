//! One bar chart of each ratio that has a target, from saved tables.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

const WIDTH: f64 = 900.0;
/// Where the bars may lie. Labels are to the left, and figures to the right.
const PLOT: (f64, f64) = (430.0, 770.0);
const TOP: f64 = 56.0;
const LINE: f64 = 20.0;

struct Bar {
    label: String,
    ratio: f64,
    target: f64,
    is_met: bool,
}

/// The bars of one table, under the name of its device, or else its host.
struct Group {
    title: String,
    bars: Vec<Bar>,
}

pub fn draw(tables: &[PathBuf], output: &Path) -> Result<()> {
    ensure!(!tables.is_empty(), "--chart needs the files of one or more saved tables");
    let groups = tables.iter().map(|path| {
        read(path).with_context(|| format!("cannot read the table {}", path.display()))
    });
    fs::write(output, svg(&groups.collect::<Result<Vec<_>>>()?))
        .with_context(|| format!("cannot write {}", output.display()))
}

fn read(path: &Path) -> Result<Group> {
    let text = fs::read_to_string(path)?;
    let after = |key| text.lines().find_map(|line| line.strip_prefix(key));
    let title = after("Device: ").or(after("Host: ")).unwrap_or_default().into();
    let bars = Vec::from_iter(text.lines().filter_map(bar));
    ensure!(!bars.is_empty(), "it has no ratio with a target");
    Ok(Group { title, bars })
}

fn bar(line: &str) -> Option<Bar> {
    let cells = Vec::from_iter(line.split('|').map(str::trim));
    let ["", row, case, _, peer, _, ratio, target, met, ""] = cells[..] else { return None };
    Some(Bar {
        label: format!("{row}: {case}, against {peer}"),
        ratio: ratio.parse().ok()?,
        target: target.strip_prefix("≥ ")?.parse().ok()?,
        is_met: met == "yes",
    })
}

fn svg(groups: &[Group]) -> String {
    let bars = || groups.iter().flat_map(|group| &group.bars);
    let powers = || bars().flat_map(|bar| [bar.ratio.log2(), bar.target.log2()]);
    let (low, high) = (powers().fold(-1.0, f64::min).floor(), powers().fold(1.0, f64::max).ceil());
    let x = |ratio: f64| (PLOT.0 + (PLOT.1 - PLOT.0) * (ratio.log2() - low) / (high - low)).round();
    let bottom = TOP + LINE * (bars().count() + 2 * groups.len()) as f64;

    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {bottom}' \
         font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='white'/>\n"
    );
    let title = "How many times as fast as its peer skc is. Black marks are targets; orange bars miss theirs.";
    svg += &text(12.0, 22.0, "font-size='14'", title);
    for ratio in (low as i32..=high as i32).map(|power| 2f64.powi(power)) {
        let colour = if ratio == 1.0 { "#888" } else { "#e4e4e4" };
        svg += &rectangle(x(ratio), TOP, 1.0, bottom - TOP - LINE / 2.0, colour);
        svg += &text(x(ratio), TOP - 6.0, "text-anchor='middle'", &format!("{ratio}×"));
    }
    let mut y = TOP;
    for Group { title, bars } in groups {
        y += LINE;
        svg += &text(12.0, y - 6.0, "font-weight='bold'", title);
        for &Bar { ref label, ratio, target, is_met } in bars {
            let colour = if is_met { "#3b7dbf" } else { "#e08a2e" };
            let (start, length) = (x(ratio.min(1.0)), (x(ratio) - x(1.0)).abs().max(2.0));
            svg += &text(PLOT.0 - 10.0, y + 14.0, "text-anchor='end'", label);
            svg += &rectangle(start, y + 4.0, length, LINE - 8.0, colour);
            svg += &rectangle(x(target) - 1.0, y + 1.0, 2.0, LINE - 2.0, "black");
            svg += &text(PLOT.1 + 12.0, y + 14.0, "", &format!("{ratio:.2}× (≥ {target:.2})"));
            y += LINE;
        }
        y += LINE;
    }
    svg + "</svg>\n"
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{colour}'/>\n")
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x}' y='{y}' {attributes}>{words}</text>\n")
}
