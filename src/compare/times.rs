//! The times of other programs, from a table that the user gives.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{Matchup, Measure};
use uncross_base::error::{Error, Result};
use uncross_base::wording::{counted, quoted};

/// The names of the column of times, each with its milliseconds.
const UNITS: [(&str, f64); 3] = [("total_ms", 1.0), ("ms", 1.0), ("seconds", 1000.0)];
/// A year, which keeps sums finite.
const MOST_MILLISECONDS: f64 = 31_536e6;

#[derive(Debug, Default)]
pub(crate) struct Times {
    file: String,
    /// By id and program: the line, and the milliseconds.
    rows: BTreeMap<[String; 2], (usize, f64)>,
}

impl Times {
    /// Rows of `id`, `program` and a time, among any other columns. An empty time is unknown.
    pub fn parse(text: &str, file: &str) -> Result<Self> {
        Ok(Self { file: file.to_owned(), rows: rows(text).map_err(|error| error.in_file(file))? })
    }

    /// Gives the cases their times, and warns of rows that fit none.
    pub(super) fn apply(&self, cases: &mut [Matchup], programs: &[String]) -> Option<String> {
        let indices: HashMap<_, _> = cases.iter().map(|case| case.id.clone()).zip(0..).collect();
        // A script's loop has the name of the file at hand, rather than the id.
        let case = |id: &str| {
            indices.get(id).or_else(|| indices.get(Path::new(id).file_stem()?.to_str()?))
        };
        let mut unused = Vec::new();
        for ([id, program], &(line, time)) in &self.rows {
            let Some((&case, program)) = case(id).zip(programs.iter().position(|it| it == program))
            else {
                unused.push((line, id, program));
                continue;
            };
            let case: &mut Matchup = &mut cases[case];
            if case.error.is_none() && case.attempts[program].solution.is_some() {
                case.attempts[program].figures[Measure::Time].value = Some(time);
            }
        }
        let (line, id, program) = unused.iter().min()?;
        let (id, program, rows) = (quoted(id), quoted(program), counted(unused.len(), "row"));
        let cause =
            format!("no case {id} of a program {program} is compared; left out {rows} like this");
        Some(Error::at_line(*line, cause).in_file(&self.file).to_string())
    }
}

fn rows(text: &str) -> Result<BTreeMap<[String; 2], (usize, f64)>> {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let delimiter = first_line.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).trim(Trim::All).flexible(true);
    let mut reader = reader.from_reader(text.as_bytes());
    let header = reader.headers().map_err(Error::new)?.clone();
    let (columns, unit) = columns(&header).ok_or_else(|| {
        Error::at_line(1, "expected the columns `id`, `program`, and `total_ms` or `seconds`")
    })?;

    let mut rows = BTreeMap::new();
    for record in reader.records() {
        let record = record.map_err(Error::new)?;
        let line = record.position().map_or(0, |position| position.line() as usize);
        if record.len() > header.len() {
            return Err(Error::at_line(line, "more cells than headings; is that a decimal comma?"));
        }
        let [id, program, time] = columns.map(|column| record.get(column).unwrap_or_default());
        if time.is_empty() {
            continue;
        }
        let time = milliseconds(time, unit, delimiter).map_err(|error| error.on_line(line))?;
        if let Some((first, _)) = rows.insert([id, program].map(str::to_owned), (line, time)) {
            let cause =
                format!("line {first} has a time for {} by {} too", quoted(id), quoted(program));
            return Err(Error::at_line(line, cause + "; keep one, such as their median"));
        }
    }
    Ok(rows)
}

/// Those of the id, the program and the time, and the time's unit.
fn columns(header: &StringRecord) -> Option<([usize; 3], f64)> {
    let find = |name: &str| header.iter().position(|heading| heading.eq_ignore_ascii_case(name));
    let (time, unit) = UNITS.iter().find_map(|&(name, unit)| Some((find(name)?, unit)))?;
    Some(([find("id")?, find("program")?, time], unit))
}

fn milliseconds(text: &str, unit: f64, delimiter: u8) -> Result<f64> {
    // Spreadsheets write semicolons between cells where the comma is the decimal mark.
    let number = if delimiter == b';' { text.replace(',', ".") } else { text.to_owned() };
    let time = number.parse::<f64>().ok().map(|time| time * unit);
    time.filter(|time| (0.0..=MOST_MILLISECONDS).contains(time)).ok_or_else(|| {
        let advice = "expected a number such as 12.5, or nothing if it is unknown";
        Error::new(format!("{} is not a time; {advice}", quoted(text)))
    })
}
