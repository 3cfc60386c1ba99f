//! A simulated buffer, before and after, in its own shape.

use std::io::Write;

use anyhow::Result;
use stormglass_protocol::BufferView;

/// The rows and columns that a terminal gets. A slice shows any others.
const MOST_ROWS: usize = 64;
const MOST_COLUMNS: usize = 16;

pub fn show(out: &mut impl Write, view: &BufferView) -> Result<()> {
    let shape: String = view.shape.iter().map(|extent| format!("[{extent}]")).collect();
    writeln!(out, "  {}: {}{shape}", view.path, view.element)?;
    let (before, after) = (elements(view, &view.before), elements(view, &view.after));
    let is_whole = match view.ranges[..] {
        _ if before.is_empty() => return Ok(writeln!(out, "    nothing lies in that range")?),
        [_, .., (from, to)] => {
            let columns = (to - from) as usize;
            table(out, view, "before", &before, columns)?;
            if view.written.contains(&true) {
                table(out, view, "after", &after, columns)?;
            }
            columns <= MOST_COLUMNS && before.len() <= MOST_ROWS * columns
        }
        _ => {
            let first = view.ranges.first().map_or(0, |range| range.0);
            let written = view.written.chunks(view.lanes as usize).map(|lanes| lanes.contains(&true));
            for (((index, before), after), is_written) in
                (first..).zip(&before).zip(&after).zip(written).take(MOST_ROWS)
            {
                let change = if is_written { format!(" -> {after}") } else { String::new() };
                writeln!(out, "    [{index}] {before}{change}")?;
            }
            before.len() <= MOST_ROWS
        }
    };
    if !is_whole {
        writeln!(out, "    ... (a slice such as '{}[{}]' shows more)", view.path, next_slice(&view.ranges))?;
    }
    Ok(())
}

/// Goes on along the last axis that is not shown in full.
fn next_slice(ranges: &[(i64, i64)]) -> String {
    let (mut rows, mut slices) = (MOST_ROWS as i64, Vec::new());
    let mut is_found = false;
    for (axis, &(from, to)) in ranges.iter().enumerate().rev() {
        let is_columns = axis > 0 && axis == ranges.len() - 1;
        let shown = if is_columns { MOST_COLUMNS as i64 } else { rows };
        rows /= if is_columns { 1 } else { to - from };
        let start = if !is_found && shown < to - from { from + shown } else { from };
        is_found |= shown < to - from;
        slices.insert(0, format!("{start}..{to}"));
    }
    slices.join(", ")
}

/// Joins the lanes of each element.
fn elements(view: &BufferView, values: &[String]) -> Vec<String> {
    let element = |lanes: &[String]| if view.lanes == 1 { lanes.concat() } else { format!("({})", lanes.join(", ")) };
    values.chunks(view.lanes as usize).map(element).collect()
}

fn table(out: &mut impl Write, view: &BufferView, title: &str, elements: &[String], columns: usize) -> Result<()> {
    let rows: Vec<&[String]> =
        elements.chunks(columns).take(MOST_ROWS).map(|it| &it[..it.len().min(MOST_COLUMNS)]).collect();
    let width = rows.iter().copied().flatten().map(String::len).max().unwrap_or(0);
    writeln!(out, "    {title}")?;
    for (number, row) in (0..).zip(rows) {
        let (mut rest, mut indices) = (number, Vec::new());
        for &(from, to) in view.ranges.iter().rev().skip(1) {
            indices.insert(0, (from + rest % (to - from)).to_string());
            rest /= to - from;
        }
        let cells: String = row.iter().map(|it| format!(" {it:>width$}")).collect();
        writeln!(out, "    {:>8}{cells}", format!("[{}]", indices.join(", ")))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_next_slice_starts_where_the_shown_one_was_cut() {
        let shapes: [&[_]; 4] = [&[(64, 256)], &[(0, 8), (0, 40)], &[(0, 100), (0, 8)], &[(0, 9), (0, 32), (0, 4)]];
        assert_eq!(shapes.map(super::next_slice), ["128..256", "0..8, 16..40", "64..100, 0..8", "2..9, 0..32, 0..4"]);
    }
}
