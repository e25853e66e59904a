//! Keywords as the library's [`Options`], which alone lists them.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value, json};
use uncross::{InputOptions, LayoutOptions, Options, PictureOptions, SearchOptions};

use crate::Error;

/// The name of the group that has this option.
#[pyfunction]
pub fn group(name: &str) -> Option<&'static str> {
    fn has<Group: DeserializeOwned>(name: &str) -> bool {
        let error = Group::deserialize(json!({ name: null })).err();
        !error.is_some_and(|error| error.to_string().starts_with("unknown field"))
    }
    let groups = [
        ("input", has::<InputOptions>(name)),
        ("layout", has::<LayoutOptions>(name)),
        ("search", has::<SearchOptions>(name)),
        ("pictures", has::<PictureOptions>(name)),
    ];
    groups.into_iter().find_map(|(group, has_it)| has_it.then_some(group))
}

pub fn options(keywords: &Bound<PyDict>) -> PyResult<Options> {
    let mut values = Map::new();
    for (name, value) in keywords {
        let name: String = name.extract()?;
        let value = checked(&name, &value).map_err(|cause| {
            let message = format!("{name}: {}", cause.replace("unknown variant", "unknown choice"));
            let is_type = cause.starts_with("invalid type");
            if is_type { PyTypeError::new_err(message) } else { Error::new_err(message) }
        })?;
        values.insert(name, value);
    }
    let options = Options::deserialize(Value::Object(values)).map_err(crate::raise)?;
    options.validate().map_err(crate::raise)?;
    Ok(options)
}

/// Tries one option alone, because the errors of serde do not name the field.
fn checked(name: &str, value: &Bound<PyAny>) -> Result<Value, String> {
    let try_alone = |value: Value| Options::deserialize(json!({ name: value })).map(|_| value);
    let result = try_alone(plain(value)?).or_else(|error| {
        // As on the command line, the case of a choice does not matter.
        let text = value.extract::<String>().ok();
        text.and_then(|text| try_alone(text.to_lowercase().into()).ok()).ok_or(error)
    });
    result.map_err(|error| error.to_string())
}

fn plain(value: &Bound<PyAny>) -> Result<Value, String> {
    if let Ok(switch) = value.extract::<bool>() {
        Ok(switch.into())
    } else if let Ok(whole) = value.extract::<i128>() {
        Number::from_i128(whole).map(Value::Number).ok_or("the number is too large".into())
    } else if let Ok(real) = value.extract::<f64>() {
        Number::from_f64(real).map(Value::Number).ok_or("expected a finite number".into())
    } else if let Ok(text) = value.extract::<String>() {
        Ok(text.into())
    } else if let Ok(path) = value.extract::<PathBuf>() {
        serde_json::to_value(path).map_err(|error| error.to_string())
    } else if let Ok(items) = value.extract::<Vec<Bound<PyAny>>>() {
        items.iter().map(plain).collect()
    } else {
        Err(format!("invalid type: {}", value.get_type()))
    }
}
