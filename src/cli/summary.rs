//! Results in words, for the terminal.

use std::path::Path;

use unicode_width::UnicodeWidthChar;

use super::console::harmless;
use uncross_base::cell::{cell_name, cells_of, column_name};
use uncross_base::wording::counted;
use uncross_formats::results::{Record, Status};
use uncross_model::{Drawing, Outcome, Solution};
use uncross_picture::scene::{self, Hotspot, Style};
use uncross_picture::text::Fonts;

/// How many hotspots `check` lists, and how many links of each.
const HOTSPOTS: usize = 5;
const LINKS: usize = 3;

pub(super) fn report(cases: &[Record], folder: &Path) -> String {
    format!("Wrote {} ({})", folder.join("index.html").display(), tally(cases))
}

pub(super) fn graphs(cases: &[Record], is_unwritten: bool) -> Vec<String> {
    let mut lines: Vec<_> =
        cases.iter().flat_map(|case| [result(case), files(case)]).flatten().collect();
    if is_unwritten && !lines.is_empty() {
        lines.push("For a picture, add -o NAME.svg (or .png, or .pdf)".to_owned());
    }
    lines
}

pub(super) fn grids(cases: &[Record], with_steps: bool) -> Vec<String> {
    let paragraph = |case: &Record| {
        let steps = if with_steps { steps(case) } else { None };
        let lines = [Some(grid(case)?), result(case), steps, files(case)];
        Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    };
    let paragraphs: Vec<_> = cases.iter().filter_map(paragraph).collect();
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n")).into_iter().collect()
}

pub(super) fn contest(cases: &[Record], folder: &Path) -> Vec<String> {
    let last = format!("Wrote the answers to {} ({})", folder.display(), tally(cases));
    cases.iter().filter_map(result_and_score).chain([last]).collect()
}

/// What `check` found, with the hotspots that a picture would show.
pub(super) fn verdict(outcome: &Outcome, fonts: &Fonts) -> Vec<String> {
    let mut lines = Vec::from_iter(result_and_score(&Record::new(outcome)));
    if let Ok(solution @ Solution::Drawing(drawing)) = &outcome.solution
        && !drawing.crossings.is_empty()
    {
        let scene = scene::build(solution, &outcome.about.id, &Style::default(), fonts);
        lines.extend(hotspots(drawing, &scene.guide.hotspots));
    }
    lines
}

/// The sums of several cases that were checked.
pub(super) fn total(cases: &[Record]) -> Option<String> {
    let sum = |of: fn(&Record) -> Option<u64>| cases.iter().filter_map(of).reduce(|a, b| a + b);
    let sums = [
        Some(tally(cases)),
        sum(|case| case.crossings).map(|sum| counted(sum as usize, "crossing")),
        sum(|case| case.area).map(|sum| format!("area {sum}")),
    ];
    let sums: Vec<String> = sums.into_iter().flatten().collect();
    (cases.len() > 1).then(|| format!("Total: {}", sums.join(", ")))
}

fn tally(cases: &[Record]) -> String {
    let count = counted(cases.len(), "case");
    match cases.iter().filter(|case| case.status != Status::Ok).count() {
        0 => count,
        failed => format!("{count}, {failed} failed"),
    }
}

/// One line on a solved case.
fn result(record: &Record) -> Option<String> {
    let facts = match (&record.nodes, &record.links, &record.rows) {
        (Some(nodes), Some(links), _) => {
            let size = [counted(nodes.len(), "node"), counted(links.len(), "link")];
            format!("{}, {}", size.join(", "), crossings(record)?)
        }
        (_, _, Some(rows)) => {
            let width = rows.first()?.chars().count();
            format!("{width} × {}, area {}{}", rows.len(), record.area?, bound(record))
        }
        _ => return None,
    };
    Some(harmless(&format!("{}: {facts}", record.id)))
}

fn result_and_score(record: &Record) -> Option<String> {
    Some(format!("{}, score {:.2}", result(record)?, record.score?))
}

fn crossings(record: &Record) -> Option<String> {
    let mut words = counted(record.crossings? as usize, "crossing") + &bound(record);
    if record.repeat_crossings > 0 {
        words += &format!(", {} more on repeated links", record.repeat_crossings);
    }
    if let Some(overlap) = record.overlap.filter(|&overlap| overlap > 0.0) {
        words += &format!(", links overlap for a length of {overlap}");
    }
    Some(words)
}

fn bound(record: &Record) -> String {
    match (record.optimal, record.lower_bound) {
        (Some(true), _) => " (proven optimal)".to_owned(),
        (_, Some(bound @ 1..)) => format!(" (lower bound {bound})"),
        _ => String::new(),
    }
}

/// The files that a case went to.
fn files(record: &Record) -> Option<String> {
    let paths: Vec<&str> = record.files.values().map(String::as_str).collect();
    (!paths.is_empty()).then(|| harmless(&format!("Wrote {}", paths.join(", "))))
}

/// A letter grid with its atlas margins.
fn grid(record: &Record) -> Option<String> {
    let rows = record.rows.as_ref()?;
    let columns = rows.first()?.chars().count();
    let is_wide = |letter: char| letter.width() == Some(2);
    let widest_letter = 1 + usize::from(rows.iter().any(|row| row.chars().any(is_wide)));
    let cell = column_name(columns - 1).len().max(widest_letter);
    let margin = rows.len().to_string().len();

    let mut text = " ".repeat(margin + 1);
    text.extend((0..columns).map(|column| format!(" {:>cell$}", column_name(column))));
    for (number, row) in (1..).zip(rows) {
        text += &format!("\n{number:>margin$} ");
        for letter in row.chars() {
            let padding = cell - usize::from(is_wide(letter));
            text += &format!(" {letter:>padding$}");
        }
    }
    Some(text)
}

/// A walk as `H A1, O A2, ...`.
fn steps(record: &Record) -> Option<String> {
    let rows: Vec<Vec<char>> =
        record.rows.iter().flatten().map(|row| row.chars().collect()).collect();
    let step =
        |[column, row]: [usize; 2]| format!("{} {}", rows[row][column], cell_name(column, row));
    Some(cells_of(record.points.as_ref()?).map(step).collect::<Vec<_>>().join(", "))
}

/// A line for each of the worst hotspots.
fn hotspots(drawing: &Drawing, hotspots: &[Hotspot]) -> Vec<String> {
    let network = &drawing.network;
    let name = |&link: &usize| {
        let link = &network.links[link];
        [link.from, link.to].map(|node| network.nodes[node].label.replace('\n', " ")).join(" - ")
    };
    let line = |hotspot: &Hotspot| {
        let links: Vec<String> = hotspot.links.iter().take(LINKS).map(name).collect();
        let more = if hotspot.links.len() > LINKS { ", ..." } else { "" };
        let count = counted(hotspot.crossings, "crossing");
        harmless(&format!("  {}: {count} ({}{more})", hotspot.cell, links.join(", ")))
    };
    hotspots.iter().take(HOTSPOTS).map(line).collect()
}
