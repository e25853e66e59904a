//! Drawings and walks through serde, so that a program can cache them or send them to another
//! process.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use uncross_base::error::{Error, Result, guarded};
use uncross_base::geometry::xy;
use uncross_formats::results::restore;
use uncross_model::Solution;

use super::{Drawing, Walk};

fn restored(document: &str) -> Result<Solution> {
    let outcome = guarded(|| restore(document, "the stored solution"))??.pop();
    outcome.ok_or_else(|| Error::new("the stored solution is empty"))?.solution
}

/// As its results document, and the size of its page. Its warnings are left out.
impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let page = self.page.map(|page| (page.x, page.y.is_finite().then_some(page.y)));
        (self.picture().record().to_document_json(), page).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Drawing {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> std::result::Result<Self, D::Error> {
        let (document, page) = <(String, Option<(f64, Option<f64>)>)>::deserialize(stored)?;
        let page = page.map(|(width, height)| xy(width, height.unwrap_or(f64::INFINITY)));
        match restored(&document).map_err(de::Error::custom)? {
            Solution::Drawing(drawn) => Ok(Self { drawn, warnings: Vec::new(), page }),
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
