//! Opens a results document, ours or anyone's. A malformed case fails alone.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::document::FORMAT;
use super::{Record, Status};
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_model::Kind;

/// The fields that mean the same in every program's documents.
const CASE_FIELDS: [&str; 16] = [
    "id",
    "kind",
    "source",
    "status",
    "error",
    "warnings",
    "timing_ms",
    "crossings",
    "area",
    "lower_bound",
    "optimal",
    "nodes",
    "links",
    "text",
    "rows",
    "points",
];
const NODE_AND_LINK_FIELDS: [&str; 7] = ["id", "label", "x", "y", "from", "to", "points"];

#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
}

#[derive(Deserialize)]
struct Body<T> {
    cases: Vec<T>,
}

/// The cases as the document gives them, unchecked.
pub(super) fn records(text: &str) -> Result<Vec<Record>> {
    // The format comes first, as a later one may have any shape.
    if let Some(format) = parse::<Header>(text)?.format.filter(|format| *format != FORMAT) {
        return Err(Error::new(format!(
            "the document has format {format}, but this version of uncross reads format \
             {FORMAT}; install a newer one"
        )));
    }
    limits::CASES.check(parse::<Body<IgnoredAny>>(text)?.cases.len())?;
    let mut records = match parse::<Body<Record>>(text) {
        Ok(body) => body.cases,
        // This way takes several times the memory.
        Err(_) => {
            limits::FILE_ITEMS.check(text.matches([',', '[', '{']).count())?;
            parse::<Body<Value>>(text)?.cases.into_iter().map(leniently).collect()
        }
    };
    for record in records.iter_mut().filter(|case| case.text.is_some() && case.nodes.is_none()) {
        record.kind = Kind::Piper;
    }
    Ok(records)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| Error::new(format!("not a results document: {error}")))
}

fn leniently(mut case: Value) -> Record {
    if let Ok(record) = Record::deserialize(&case) {
        return record;
    }
    reduce(&mut case, &CASE_FIELDS);
    for list in ["nodes", "links"] {
        let items = case.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        items.for_each(|item| reduce(item, &NODE_AND_LINK_FIELDS));
    }
    Record::deserialize(&case).unwrap_or_else(|error| Record {
        id: case["id"].as_str().unwrap_or_default().to_owned(),
        kind: Kind::deserialize(&case["kind"]).unwrap_or_default(),
        status: Status::Error,
        error: Some(format!("the case is malformed: {error}").replace("i64", "an integer")),
        ..Record::default()
    })
}

/// Other programs may number their nodes, and give our further fields meanings of their own.
fn reduce(object: &mut Value, fields: &[&str]) {
    let Some(object) = object.as_object_mut() else { return };
    object.retain(|key, value| fields.contains(&key.as_str()) && !value.is_null());
    for (key, value) in object {
        if value.is_number() && ["id", "label", "from", "to"].contains(&key.as_str()) {
            *value = Value::String(value.to_string());
        }
    }
}
