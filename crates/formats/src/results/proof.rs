//! The proof of a network's lower bound, as the results document has it.

use std::collections::HashMap;
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::Record;
use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;
use uncross_layout::proof::{Proof, WeightedSubdivision};
use uncross_model::{Drawing, Network};

/// A subdivision of K5 or K3,3, as paths of node ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubdivisionRecord {
    pub weight: u64,
    pub paths: Vec<Vec<String>>,
}

/// Sets `proof` if the drawing's subdivisions give its whole bound, and else `partial_proof`.
pub(super) fn write(Drawing { network, geometry }: &Drawing, record: &mut Record) {
    let ids = |path: &Vec<usize>| path.iter().map(|&node| network.nodes[node].id.clone()).collect();
    let written = geometry.proof.subdivisions().iter().map(|it| SubdivisionRecord {
        weight: it.weight,
        paths: it.paths.iter().map(ids).collect(),
    });
    let is_whole = geometry.proof.bound() >= geometry.lower_bound;
    *(if is_whole { &mut record.proof } else { &mut record.partial_proof }) = written.collect();
}

/// Checks the record's subdivisions, and gives them to its drawing, which has the claimed bound.
/// Where they are false, or a `proof` falls short of the claim, only what they do prove is kept.
pub(super) fn restore(record: &mut Record, drawing: &mut Drawing, denied: &mut Vec<String>) {
    let Drawing { network, geometry } = drawing;
    for (entries, is_whole) in [(&mut record.proof, true), (&mut record.partial_proof, false)] {
        if entries.is_empty() {
            continue;
        }
        match checked(network, take(entries)) {
            Ok(proof) => {
                let (claimed, proven) = (geometry.lower_bound, proof.bound());
                if is_whole && proven < claimed {
                    denied.push(format!(
                        "the lower bound is {claimed}, but its proof gives {proven}"
                    ));
                    geometry.lower_bound = 0;
                }
                geometry.raise_bound(proven, &proof);
            }
            Err(error) => {
                denied.push(error.to_string());
                geometry.lower_bound = geometry.lower_bound.min(geometry.proof.bound());
            }
        }
    }
}

fn checked(network: &Network, entries: Vec<SubdivisionRecord>) -> Result<Proof> {
    let nodes: HashMap<&str, usize> =
        network.nodes.iter().map(|it| it.id.as_str()).zip(0..).collect();
    let node = |id: &String| {
        let unknown = || format!("the proof names {}, which is not among the nodes", quoted(id));
        nodes.get(id.as_str()).copied().ok_or_else(|| Error::new(unknown()))
    };
    let subdivision = |SubdivisionRecord { weight, paths }| {
        let paths = paths.iter().map(|path| path.iter().map(node).collect());
        Ok(WeightedSubdivision { weight, paths: paths.collect::<Result<_>>()? })
    };
    Proof::check(&network.graph(), entries.into_iter().map(subdivision).collect::<Result<_>>()?)
}
