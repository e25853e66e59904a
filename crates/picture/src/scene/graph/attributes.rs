//! The values of the attribute that an option names.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::community::communities;
use crate::text::printable;
use uncross_model::Network;

pub(super) struct NodeAttribute<'a> {
    /// As the file spells it.
    pub name: String,
    /// One per node.
    pub values: Vec<Option<Cow<'a, str>>>,
}

impl<'a> NodeAttribute<'a> {
    /// One that the file gives. Its case counts only where two differ in nothing else.
    pub fn given(network: &'a Network, wanted: &str) -> Option<Self> {
        let mut known = network.nodes.iter().flat_map(|node| node.attributes.keys());
        let exact = known.clone().find(|name| *name == wanted);
        let name = exact.or_else(|| known.find(|name| name.eq_ignore_ascii_case(wanted)))?;
        let values = network.nodes.iter().map(|node| Some(node.attributes.get(name)?.trim()));
        let values = values.map(|value| value.filter(|value| !value.is_empty()).map(Cow::from));
        Some(Self { name: name.clone(), values: values.collect() })
    }

    /// One that the file gives or that we can work out, or else a warning.
    pub fn asked(network: &'a Network, wanted: &str, option: &str) -> Result<Self, String> {
        // DOT's `group` is a hint to the layout, so it is kept under a name that colours nothing.
        let of_dot = || Self::given(network, &format!("dot_{wanted}"));
        if let Some(given) = Self::given(network, wanted).or_else(of_dot) {
            return Ok(given);
        }
        let name = wanted.to_lowercase();
        let numbers = |numbers: Vec<usize>, first: usize| {
            numbers.iter().map(|number| Some((number + first).to_string().into())).collect()
        };
        let values = match name.as_str() {
            "degree" => numbers(network.degrees(), 0),
            "community" => numbers(communities(network), 1),
            "id" => network.nodes.iter().map(|node| Some(node.id.as_str().into())).collect(),
            "label" => network.nodes.iter().map(|node| Some(node.label.as_str().into())).collect(),
            _ => return Err(unknown(network, wanted, option)),
        };
        Ok(Self { name, values })
    }

    /// `None` for a node whose value is missing or no number.
    pub fn numbers(&self) -> Vec<Option<f64>> {
        let number = |value: &Option<Cow<str>>| {
            value.as_ref()?.parse().ok().filter(|number: &f64| number.is_finite())
        };
        self.values.iter().map(number).collect()
    }
}

fn unknown(network: &Network, attribute: &str, option: &str) -> String {
    let known: BTreeSet<_> = network.nodes.iter().flat_map(|node| node.attributes.keys()).collect();
    let names: Vec<_> = known.iter().take(12).map(|name| printable(name)).collect();
    let have = if names.is_empty() { "none".into() } else { names.join(", ") };
    format!("no node has the attribute \"{attribute}\" of {option}; they have {have}")
}
