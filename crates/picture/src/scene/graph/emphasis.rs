//! What the nodes are called, and which stand out: those that the user chose, or else the hubs.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::attributes::NodeAttribute;
use super::statistics::{range, share};
use crate::scene::counted;
use crate::text::printable;
use uncross_base::wording::quoted;
use uncross_model::{Naming, Network, Node};

/// The type sizes of the least and the greatest hub, where other names have 1.
const HUB_SIZES: (f64, f64) = (1.08, 1.42);
/// The area of the largest box that an attribute sizes, where the smallest has 1.
const LARGEST_BOX: f64 = 5.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tier {
    #[default]
    Plain,
    /// More links than most.
    Busy,
    Hub,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Emphasis {
    pub tier: Tier,
    pub is_highlighted: bool,
    /// What its type size has beyond an ordinary name's 1.
    pub growth: f64,
    /// Its area as a share of the largest, if an attribute sizes the nodes.
    pub area: Option<f64>,
}

/// The attribute that sizes the nodes.
pub(super) struct SizeScale {
    pub attribute: String,
    pub low: f64,
    pub high: f64,
}

pub(super) struct Emphases<'a> {
    /// One per node, as are the next two.
    pub names: Vec<Cow<'a, str>>,
    pub nodes: Vec<Emphasis>,
    pub degrees: Vec<usize>,
    pub scale: Option<SizeScale>,
    pub warnings: Vec<String>,
}

impl<'a> Emphases<'a> {
    pub fn new(network: &'a Network, naming: &Naming) -> Self {
        let mut all = Self {
            names: network.nodes.iter().map(|node| node.label.as_str().into()).collect(),
            nodes: vec![Emphasis::default(); network.nodes.len()],
            degrees: network.degrees(),
            scale: None,
            warnings: Vec::new(),
        };
        let mut find = |wanted: &Option<String>, option| {
            let found = NodeAttribute::asked(network, wanted.as_deref()?, option);
            found.map_err(|warning| all.warnings.push(warning)).ok()
        };
        let (names, sizes) =
            (find(&naming.name_by, "--name-by"), find(&naming.size_by, "--size-by"));
        let given = names.into_iter().flat_map(|names| names.values);
        for (name, value) in all.names.iter_mut().zip(given) {
            value.into_iter().for_each(|value| *name = value);
        }
        sizes.into_iter().for_each(|sizes| all.size_by(sizes));
        naming.highlight.iter().for_each(|name| all.highlight(network, name));
        // Where an author has shaped the picture, a hub would seem to mean what they never said.
        // Colours have no say in this, so that they move nothing.
        let has_size =
            |node: &Node| node.style().least_size != [0.0; 2] || node.style().text.size.is_some();
        let is_styled =
            network.is_diagram || network.needs_boxes() || network.nodes.iter().any(has_size);
        if !is_styled && all.scale.is_none() && all.nodes.iter().all(|node| !node.is_highlighted) {
            all.find_hubs();
        }
        all
    }

    /// The nodes, the most important first.
    pub fn by_importance(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.sort_by_key(|&index| {
            let node = self.nodes[index];
            // The bits of numbers that are not negative have their order.
            Reverse((node.is_highlighted, node.area.map(f64::to_bits), self.degrees[index]))
        });
        order
    }

    fn size_by(&mut self, attribute: NodeAttribute) {
        let numbers = attribute.numbers();
        let name = quoted(&attribute.name);
        let Some((low, high)) = range(numbers.iter().flatten().copied()) else {
            let warning = format!("the attribute {name} of --size-by holds no numbers");
            return self.warnings.push(warning);
        };
        let lacking = numbers.iter().filter(|number| number.is_none()).count();
        if lacking > 0 {
            let nodes = counted(lacking, "node");
            self.warnings
                .push(format!("{name} is not a number for {nodes}, drawn at the least size"));
        }
        let scale = SizeScale { attribute: attribute.name, low, high };
        for (node, number) in self.nodes.iter_mut().zip(numbers) {
            node.area = Some(number.map_or(0.0, |number| scale.area(number)));
            node.growth = scale.type_size(number.unwrap_or(low)) - 1.0;
        }
        self.scale = Some(scale);
    }

    fn highlight(&mut self, network: &Network, wanted: &str) {
        let matching = |is_same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let (names, nodes) = (&self.names, &network.nodes);
            let is_called = |&at: &usize| {
                [&*names[at], &nodes[at].label, &nodes[at].id].into_iter().any(is_same)
            };
            (0..nodes.len()).filter(is_called).collect()
        };
        let loose = |name: &str| printable(name).to_lowercase();
        let mut found = matching(&|name| name == wanted);
        if found.is_empty() {
            found = matching(&|name| loose(name) == loose(wanted));
        }
        if found.is_empty() {
            self.warnings
                .push(format!("no node is called {}, which --highlight names", quoted(wanted)));
        }
        found.into_iter().for_each(|index| self.nodes[index].is_highlighted = true);
    }

    fn find_hubs(&mut self) {
        let mean = self.degrees.iter().sum::<usize>() as f64 / self.degrees.len().max(1) as f64;
        let most = self.degrees.iter().max().map_or(0.0, |&degree| degree as f64);
        // A hub has twice the usual links, and is not dwarfed by the greatest hub.
        let least_hub = (2.0 * mean).max(most / 5.0).max(5.0);
        for (node, &degree) in self.nodes.iter_mut().zip(&self.degrees) {
            let degree = degree as f64;
            if degree >= least_hub {
                let share = (degree - least_hub) / (most - least_hub).max(least_hub / 2.0);
                (node.tier, node.growth) =
                    (Tier::Hub, HUB_SIZES.0 + (HUB_SIZES.1 - HUB_SIZES.0) * share - 1.0);
            } else if degree >= (1.15 * mean).max(3.0) {
                node.tier = Tier::Busy;
            }
        }
    }
}

impl Emphasis {
    pub fn is_bold(self) -> bool {
        self.is_highlighted || self.tier == Tier::Hub
    }
}

impl SizeScale {
    /// In proportion to the value, or to its excess over the least if that is negative.
    pub fn area(&self, value: f64) -> f64 {
        share(value, self.low.min(0.0), self.high)
    }

    /// Of a name in a box, which cannot shrink below its text.
    pub fn type_size(&self, value: f64) -> f64 {
        (1.0 + (LARGEST_BOX - 1.0) * share(value, self.low, self.high)).sqrt()
    }
}
