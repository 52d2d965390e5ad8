//! A type's layout as text.

use skc_core::__private::{Export, Kind, Type};
use skc_core::Shared;

use crate::Error;
use crate::model::{Body, Model, innermost, underlying};

const ROW: usize = 16;
const MARKS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const HOLE: char = '.';
const OVERLAP: char = '*';

/// Draws a type's layout: each field's offset and size, the holes, and a map of the bytes.
///
/// In the map, `.` is padding and `*` is shared by several members of a union.
///
/// ```
/// use skc_types::prelude::*;
///
/// #[derive(Clone, Copy, Shared)]
/// #[repr(C)]
/// struct Ray {
///     id: skc_uint,
///     dir: skc_float4,
/// }
///
/// assert_eq!(skc_codegen::picture::<Ray>()?, "\
/// Ray: 32 bytes, aligned to 16
///
/// offset   size
///      0      4  a  skc_uint id
///      4     12  .  padding
///     16     16  b  skc_float4 dir
///
///      0  aaaa .... .... ....
///     16  bbbb bbbb bbbb bbbb
/// ");
/// # Ok::<(), skc_codegen::Error>(())
/// ```
pub fn picture<T: Shared>() -> Result<String, Error> {
    draw(Export::ty::<T>(""), const { &T::TYPE })
}

/// Some bytes, and what stands there.
struct Span {
    offset: usize,
    size: usize,
    mark: char,
    label: String,
}

fn draw(root: Export, ty: &'static Type) -> Result<String, Error> {
    let model = Model::new(&[root])?;
    let span = |index: usize, offset, ty: &'static Type, path: &str| {
        let note = match innermost(ty).0.kind {
            Kind::Vector(_, 3) => " (the fourth lane is unused)",
            _ if ty.has_padding() => " (has padding of its own)",
            _ => "",
        };
        let mark = char::from(MARKS[index % MARKS.len()]);
        Span { offset, size: ty.size(), mark, label: model.declaration(ty, path) + note }
    };
    let mut spans = match Body::of(underlying(ty)) {
        Some(body) => {
            let leaves = body.leaves().into_iter().enumerate();
            leaves
                .map(|(index, leaf)| span(index, leaf.member.offset, leaf.ty, &leaf.path))
                .collect()
        }
        None => vec![span(0, 0, underlying(ty), "")],
    };
    let runs = runs(&spans, ty.size());
    let holes = runs.iter().filter(|run| run.mark == HOLE);
    spans.extend(holes.map(|hole| Span { label: "padding".into(), ..*hole }));
    spans.sort_by_key(|span| span.offset);

    let mut text = model.declaration(ty, "");
    put!(&mut text, ": {} bytes, aligned to {}\n\noffset   size\n", ty.size(), ty.align());
    for Span { offset, size, mark, label } in &spans {
        put!(&mut text, "{offset:6} {size:6}  {mark}  {label}\n");
    }
    write_map(&mut text, &runs);
    Ok(text + "\n")
}

/// Cuts `0..size` at each edge of a span, and marks every piece with what covers it.
fn runs(spans: &[Span], size: usize) -> Vec<Span> {
    let mut edges = vec![(size, 0, 0)];
    for span in spans.iter().filter(|span| span.size > 0) {
        let mark = span.mark as i64;
        edges.extend([(span.offset, 1, mark), (span.offset + span.size, -1, -mark)]);
    }
    edges.sort_unstable();
    let (mut runs, mut offset, mut count, mut marks) = (Vec::new(), 0, 0, 0);
    for (edge, count_change, mark_change) in edges {
        if edge > offset {
            let mark = match count {
                0 => HOLE,
                1 => char::from(marks as u8),
                _ => OVERLAP,
            };
            runs.push(Span { offset, size: edge - offset, mark, label: String::new() });
        }
        (offset, count, marks) = (edge, count + count_change, marks + mark_change);
    }
    runs
}

fn write_map(text: &mut String, runs: &[Span]) {
    for run in runs {
        let (mut at, end) = (run.offset, run.offset + run.size);
        while at < end {
            // A long run shows as its first and last rows.
            if at % ROW == 0 && at >= run.offset + ROW && end - at >= 3 * ROW {
                text.push_str("\n     :");
                at = (end - 1) / ROW * ROW;
            }
            if at % ROW == 0 {
                put!(text, "\n{at:6} ");
            }
            text.extend((at % 4 == 0).then_some(' '));
            text.push(run.mark);
            at += 1;
        }
    }
}
