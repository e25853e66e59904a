//! What `--weight`, `--directed` and `--min-weight` do to the links of any format.

use std::collections::BTreeSet;

use super::ReadOptions;
use super::draft::{Draft, Reading};
use super::values::{is_among, number};
use uncross_base::error::{Error, Result};
use uncross_base::wording::{listed, quoted};
use uncross_model::{Direction, Link};

/// Sets the weights and directions, which decide what links share a line.
pub(super) fn apply(draft: &mut Draft, options: &ReadOptions) -> Result<()> {
    if let Some(name) = options.weight.as_deref().filter(|_| !draft.has_asked_weights) {
        weigh_by(name, draft)?;
    }
    for link in &mut draft.network().links {
        link.direction = match (options.directed, link.direction) {
            (Some(true), Direction::None) => Direction::Forward,
            (Some(false), _) => Direction::None,
            (_, direction) => direction,
        };
    }
    Ok(())
}

/// The weights that the file gives are kept as the attribute `weight`.
fn weigh_by(name: &str, draft: &mut Draft) -> Result<()> {
    let links = &mut draft.network().links;
    let names = links.iter().flat_map(|link| link.attributes.iter().map(|(name, _)| name));
    let names: BTreeSet<&str> = names.collect();
    let alike = || names.iter().find(|other| other.eq_ignore_ascii_case(name));
    let is_taken = is_among(name, &["weight", "value"]) && links.iter().any(has_weight);
    let Some(key) = names.get(name).or_else(|| alike().filter(|_| !is_taken)) else {
        let cause = format!("--weight finds no link with a value under {}", quoted(name));
        if !is_taken && !names.is_empty() {
            return Err(Error::new(format!("{cause}; the links have {}", listed(&names))));
        } else if !is_taken {
            draft.warn(cause);
        }
        return Ok(());
    };
    let (key, mut first_word) = (key.to_string(), None);
    for link in links {
        let text = link.attributes.iter().find(|(name, _)| *name == key).map(|(_, text)| text);
        let weight = text.and_then(number);
        first_word = first_word.or_else(|| text.filter(|_| weight.is_none()).map(quoted));
        if let Some(own) = std::mem::replace(&mut link.weight, weight).map(|own| own.to_string()) {
            link.attributes =
                [("weight", &*own)].into_iter().chain(link.attributes.iter()).collect();
        }
    }
    if let Some(word) = first_word {
        draft.warn(format!("left out weights that are no numbers, such as {word}"));
    }
    Ok(())
}

fn has_weight(link: &Link) -> bool {
    link.weight.is_some()
}

pub(super) fn is_too_light(weight: f64, options: &ReadOptions) -> bool {
    options.min_weight.is_some_and(|least| weight.abs() < least)
}

/// A line is judged once its repeats are summed. Its nodes stay, and so does a line without a
/// weight.
pub(super) fn drop_light_lines(reading: &mut Reading, options: &ReadOptions) {
    if options.min_weight.is_none() {
        return;
    }
    let links = &mut reading.network.links;
    if !links.is_empty() && !links.iter().any(has_weight) {
        let advice = "name their column with --weight";
        reading.warnings.push(format!("--min-weight has no effect without weights; {advice}"));
    }
    let stays = |line: &Link| !line.weight.is_some_and(|weight| is_too_light(weight, options));
    links.retain(stays);
    if let Some(positions) = &mut reading.positions {
        let routed = positions.links.drain(..).zip(positions.routes.drain(..));
        (positions.links, positions.routes) = routed.filter(|(line, _)| stays(line)).unzip();
    }
}
