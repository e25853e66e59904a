//! Opens a results document, ours or anyone's. A malformed case fails alone.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::document::FORMAT;
use super::{Record, Status};
use crate::case::Kind;
use crate::error::{Error, Result};

#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
}

#[derive(Deserialize)]
struct Body {
    cases: Vec<Lenient>,
}

struct Lenient(Record);

/// The cases as the document gives them, unchecked.
pub(super) fn records(text: &str) -> Result<Vec<Record>> {
    // The format comes first, as a later one may have any shape.
    let header: Header = serde_json::from_str(text).map_err(not_a_document)?;
    if let Some(format) = header.format.filter(|format| *format != FORMAT) {
        return Err(Error::new(format!(
            "the document has format {format}, but this version of uncross reads format \
             {FORMAT}; install a newer one"
        )));
    }
    let body: Body = serde_json::from_str(text).map_err(not_a_document)?;
    Ok(body.cases.into_iter().map(|case| case.0).collect())
}

fn not_a_document(error: serde_json::Error) -> Error {
    Error::new(format!("not a results document: {error}"))
}

impl<'de> Deserialize<'de> for Lenient {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let mut case = Value::deserialize(from)?;
        turn_ids_into_text(&mut case);
        let mut record = Record::deserialize(&case).unwrap_or_else(|error| Record {
            id: case["id"].as_str().unwrap_or_default().to_owned(),
            status: Status::Error,
            error: Some(format!("the case is malformed: {error}").replace("i64", "an integer")),
            ..Record::default()
        });
        if case["kind"] == "piper" || (case["kind"].is_null() && case["text"].is_string()) {
            record.kind = Kind::Piper;
        }
        Ok(Self(record))
    }
}

/// Other programs number their cases and nodes.
fn turn_ids_into_text(case: &mut Value) {
    let turn = |object: &mut Value| {
        for key in ["id", "label", "from", "to"] {
            if let Some(id) = object.get_mut(key).filter(|id| id.is_number()) {
                *id = Value::String(id.to_string());
            }
        }
    };
    turn(case);
    for list in ["nodes", "links"] {
        case.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().for_each(turn);
    }
}
