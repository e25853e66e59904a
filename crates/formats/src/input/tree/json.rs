//! JSON into a tree. It is read as JSON5, which has what Python and JavaScript users save as JSON:
//! `NaN`, comments, trailing commas and keys without quotes.

use std::borrow::Cow;
use std::fmt;

use json5::ErrorCode;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Form, SyntaxTree};
use crate::input::cursor::line_at;
use uncross_base::error::{Error, Result};
use uncross_model::ValueType;

/// The values of the text, of which each line may have one, are the root's children.
pub(super) fn parse(text: &str) -> Result<SyntaxTree<'_>> {
    let mut builder = TreeBuilder { tree: SyntaxTree::new(text), key: String::new(), offset: 0 };
    let mut values = json5::Deserializer::from_str(text);
    let error = loop {
        if let Err(error) = builder.deserialize(&mut values) {
            break error;
        }
    };
    let is_at_end = error.code() == Some(ErrorCode::EofParsingValue);
    if is_at_end && builder.tree.innermost_open().is_none() {
        return Ok(builder.tree);
    }
    let line = error.position().map_or_else(|| line_at(text, text.len()), |at| at.line + 1);
    let cause = error.to_string().replace("EOF parsing", "the file ends inside this");
    Err(Error::at_line(line, cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause)))
}

struct TreeBuilder<'a> {
    tree: SyntaxTree<'a>,
    /// Of the value that comes next.
    key: String,
    /// Serde tells no positions, so this is that of the last text that it lent from the source.
    offset: usize,
}

impl TreeBuilder<'_> {
    fn locate(&mut self, text: &str) {
        let source = self.tree.source.as_bytes();
        let offset = text.as_bytes().first().and_then(|first| source.element_offset(first));
        self.offset = offset.unwrap_or(self.offset);
    }

    fn add<E: de::Error>(&mut self, kind: ValueType, text: &str) -> Visited<E> {
        let added = self.tree.add(Form::Value(kind), &self.key, text, self.offset);
        self.key.clear();
        added.map_err(E::custom)
    }

    fn open<E: de::Error>(&mut self, form: Form) -> Visited<E> {
        let opened = self.tree.open(form, &self.key, self.offset);
        self.key.clear();
        opened.map_err(E::custom)
    }
}

type Visited<E> = std::result::Result<(), E>;

impl<'a> DeserializeSeed<'a> for &mut TreeBuilder<'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, value: D) -> Visited<D::Error> {
        value.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut TreeBuilder<'a> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value")
    }

    /// `null` is left out of objects.
    fn visit_unit<E: de::Error>(self) -> Visited<E> {
        if self.key.is_empty() { self.add(ValueType::Integer, "") } else { Ok(()) }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Visited<E> {
        self.add(ValueType::Boolean, &value.to_string())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Visited<E> {
        self.add(ValueType::Integer, &value.to_string())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Visited<E> {
        self.add(ValueType::Integer, &value.to_string())
    }

    /// `1.0` names the same node as `1`.
    fn visit_f64<E: de::Error>(self, value: f64) -> Visited<E> {
        self.add(ValueType::Real, format!("{value:?}").trim_end_matches(".0"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Visited<E> {
        self.locate(text);
        self.add(ValueType::Text, text)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Visited<A::Error> {
        self.open(Form::List)?;
        while list.next_element_seed(&mut *self)?.is_some() {}
        self.tree.close();
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Visited<A::Error> {
        let mut key = object.next_key::<ObjectKey>()?;
        if let Some(key) = &key {
            self.locate(&key.0);
        }
        self.open(Form::Record)?;
        while let Some(name) = key {
            self.locate(&name.0);
            self.key.push_str(&name.0);
            object.next_value_seed(&mut *self)?;
            self.key.clear();
            key = object.next_key()?;
        }
        self.tree.close();
        Ok(())
    }
}

#[derive(serde::Deserialize)]
#[serde(transparent)]
struct ObjectKey<'a>(#[serde(borrow)] Cow<'a, str>);
