//! Turns the cases of a document back into outcomes. Every count is made again from the geometry.

use super::{Record, Status, network, parse, proof};
use uncross_base::error::{Error, Result, guarded};
use uncross_model::{About, ContestEntry, Drawing, Kind, Outcome, Solution, Walk};

/// The cases of the document `text`, which came from `file`.
pub fn restore(text: &str, file: &str) -> Result<Vec<Outcome>> {
    let records = parse::records(text).map_err(|error| error.in_file(file))?;
    Ok((1..).zip(records).map(|(number, record)| outcome(record, number, file)).collect())
}

fn outcome(mut record: Record, number: usize, file: &str) -> Outcome {
    record.warnings.truncate(record.warnings.len().saturating_sub(record.picture_warnings));
    let nodes = record.nodes.as_ref().map_or(usize::MAX, Vec::len);
    let names_only_own_nodes = |entry: &ContestEntry| {
        entry.names.iter().chain(entry.hookups.iter().flatten()).all(|&node| node < nodes)
    };
    let about = About {
        id: if record.id.is_empty() { format!("case-{number}") } else { record.id.clone() },
        kind: record.kind,
        source: if record.source.is_empty() { file.to_owned() } else { record.source.clone() },
        warnings: std::mem::take(&mut record.warnings),
        timing: record.timing_ms.of_solving(),
        contest: record.contest.take().filter(names_only_own_nodes),
    };
    if record.status == Status::Error && record.nodes.is_none() && record.points.is_none() {
        let cause = record.error.unwrap_or_else(|| "the case was not solved".to_owned());
        return Outcome::new(about, Err(Error::new(cause)));
    }
    let mut false_claims = std::mem::take(&mut record.false_claims);
    let solution = guarded(|| match record.kind {
        Kind::Graph => drawing(record, &mut false_claims).map(Solution::Drawing),
        Kind::Piper => walk(record, &mut false_claims).map(Solution::Walk),
    });
    let solution = solution.flatten().map_err(|error| error.in_file(file));
    Outcome { about, solution, false_claims }
}

fn walk(mut record: Record, false_claims: &mut Vec<String>) -> Result<Walk> {
    let mut walk = Walk {
        text: required(record.text.take(), "text")?,
        points: required(record.points.take(), "points")?,
        rows: required(record.rows.take(), "rows")?,
        lower_bound: 1,
        ruled_out: Vec::new(),
    };
    if let Some(bound) = compare_claims(&record, uncross_piper::replay(&walk)?, false_claims) {
        (walk.lower_bound, walk.ruled_out) = (bound, record.ruled_out);
    }
    Ok(walk)
}

fn drawing(mut record: Record, false_claims: &mut Vec<String>) -> Result<Drawing> {
    let mut drawing = network::restore(&mut record)?;
    drawing.recount()?;
    let crossings = drawing.geometry.crossing_count();
    drawing.geometry.lower_bound = compare_claims(&record, crossings, false_claims).unwrap_or(0);
    proof::restore(&mut record, &mut drawing, false_claims);
    Ok(drawing)
}

/// Notes what the recount denies, and gives the claimed lower bound unless that is among it.
pub(super) fn compare_claims(record: &Record, found: u64, denied: &mut Vec<String>) -> Option<u64> {
    let (name, claimed) = match record.kind {
        Kind::Graph => ("crossings", record.crossings),
        Kind::Piper => ("area", record.area),
    };
    if let Some(claimed) = claimed.filter(|&claimed| claimed != found) {
        denied.push(format!("the document claims {name} {claimed}; the recount is {found}"));
    }
    let bound = record.lower_bound.unwrap_or(0);
    if bound > found {
        denied.push(format!("the lower bound {bound} is above the result {found}"));
    } else if bound < found && record.optimal == Some(true) {
        denied.push(format!("{found} is called optimal, but the lower bound is {bound}"));
    }
    record.lower_bound.filter(|&bound| bound <= found)
}

pub(super) fn required<T>(field: Option<T>, name: &str) -> Result<T> {
    field.ok_or_else(|| Error::new(format!("the case has no `{name}`")))
}
