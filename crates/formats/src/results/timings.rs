//! `timings.csv`: one row per case.

use super::{Record, Status};
use uncross_model::Kind;

const HEADER: &str = "id,kind,source,status,result,lower_bound,optimal,\
                      read_ms,solve_ms,layout_ms,render_ms,total_ms,score,prove_ms";

pub fn timings_csv<'a>(cases: impl IntoIterator<Item = &'a Record>) -> String {
    csv_text(HEADER, cases.into_iter().map(row))
}

pub fn csv_text(header: &str, rows: impl Iterator<Item = impl AsRef<[String]>>) -> String {
    let mut table = csv::Writer::from_writer(format!("{header}\n").into_bytes());
    for row in rows {
        table.write_record(row.as_ref()).expect("rows of one length are written to memory");
    }
    let bytes = table.into_inner().expect("rows are written to memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn row(case: &Record) -> [String; 14] {
    let timing = &case.timing_ms;
    [
        as_text(&case.id),
        if case.kind == Kind::Graph { "graph" } else { "piper" }.to_owned(),
        as_text(&case.source),
        if case.status == Status::Ok { "ok" } else { "error" }.to_owned(),
        or_blank(case.result()),
        or_blank(case.lower_bound),
        or_blank(case.optimal),
        timing.read.to_string(),
        timing.solve.to_string(),
        or_blank(timing.layout),
        or_blank(timing.render),
        timing.total.to_string(),
        or_blank(case.score),
        or_blank(timing.prove),
    ]
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Keeps a spreadsheet from running a name as a formula.
pub fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}
