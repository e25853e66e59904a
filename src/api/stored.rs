//! Drawings and walks through serde, so that a program can cache them or send them to another process.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use uncross_base::error::{Error, Result, guarded};
use uncross_formats::results::restore;
use uncross_model::Solution;

use super::{Drawing, Walk};

fn restored(document: &str) -> Result<Solution> {
    let outcome = guarded(|| restore(document, "the stored solution"))??.pop();
    outcome.ok_or_else(|| Error::new("the stored solution is empty"))?.solution
}

/// As its results document, and the shape of its page. Its warnings are left out.
impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        (self.picture().record().to_document_json(), self.2).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Drawing {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> std::result::Result<Self, D::Error> {
        let (document, page_shape) = <(String, Option<f64>)>::deserialize(stored)?;
        match restored(&document).map_err(de::Error::custom)? {
            Solution::Drawing(drawing) => Ok(Self(drawing, Vec::new(), page_shape)),
            Solution::Walk(_) => Err(de::Error::custom("this is a walk, not a drawing")),
        }
    }
}

/// As its results document.
impl Serialize for Walk {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        self.picture().record().to_document_json().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Walk {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> std::result::Result<Self, D::Error> {
        match restored(&String::deserialize(stored)?).map_err(de::Error::custom)? {
            Solution::Walk(walk) => Ok(Self(walk)),
            Solution::Drawing(_) => Err(de::Error::custom("this is a drawing, not a walk")),
        }
    }
}
