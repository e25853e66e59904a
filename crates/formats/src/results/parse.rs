//! Opens a results document, ours or anyone's. A malformed case fails alone.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::document::FORMAT;
use super::format_1::OldCase;
use super::proof::SubdivisionRecord;
use super::{Record, Status};
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_model::Kind;

/// The fields that mean the same in every program's documents.
const CASE_FIELDS: [&str; 17] = [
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
    "proof",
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

/// The cases as the document gives them, in the present format but unchecked.
pub(super) fn records(text: &str) -> Result<Vec<Record>> {
    // The format comes first, as a later one may have any shape.
    let mut records = match parse::<Header>(text)?.format {
        Some(format) if format == FORMAT => cases::<Record>(text)?,
        Some(format) if format != 1 => {
            return Err(Error::new(format!(
                "the document has format {format}, but this version of uncross reads formats 1 to \
                 {FORMAT}; install a newer one"
            )));
        }
        // Other programs may name no format. What both formats can say, the migration leaves alone.
        _ => cases::<OldCase>(text)?,
    };
    for record in records.iter_mut().filter(|case| case.text.is_some() && case.nodes.is_none()) {
        record.kind = Kind::Piper;
    }
    Ok(records)
}

fn cases<T: DeserializeOwned + Into<Record>>(text: &str) -> Result<Vec<Record>> {
    limits::CASES.check(parse::<Body<IgnoredAny>>(text)?.cases.len())?;
    if let Ok(body) = parse::<Body<T>>(text) {
        return Ok(body.cases.into_iter().map(T::into).collect());
    }
    // This way takes several times the memory.
    limits::FILE_ITEMS.check(text.matches([',', '[', '{']).count())?;
    Ok(parse::<Body<Value>>(text)?.cases.into_iter().map(leniently::<T>).collect())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| Error::new(format!("not a results document: {error}")))
}

fn leniently<T: DeserializeOwned + Into<Record>>(mut case: Value) -> Record {
    if let Ok(record) = T::deserialize(&case) {
        return record.into();
    }
    // Another program may mean something else by `proof`, but a list is taken for a claim.
    let mut false_claims = Vec::new();
    if let Some(proof) = case.get_mut("proof")
        && let Err(error) = Vec::<SubdivisionRecord>::deserialize(&*proof)
        && proof.take().is_array()
    {
        let error = error.to_string().replace("u64", "a positive integer");
        false_claims.push(format!("the proof is malformed: {error}"));
        (case["lower_bound"], case["optimal"]) = (Value::Null, Value::Null);
    }
    reduce(&mut case, &CASE_FIELDS);
    for list in ["nodes", "links"] {
        let items = case.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        items.for_each(|item| reduce(item, &NODE_AND_LINK_FIELDS));
    }
    let record = Record::deserialize(&case).map(|record| Record { false_claims, ..record });
    record.unwrap_or_else(|error| Record {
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
