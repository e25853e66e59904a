//! What the nodes are called, and which stand out: those that the user chose, or else the hubs.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::attributes::NodeAttribute;
use super::modes::Modes;
use super::proportion::Proportion;
use crate::scene::counted;
use crate::text::printable;
use uncross_base::error::{Error, Result};
use uncross_base::sort::CompactSort;
use uncross_base::wording::quoted;
use uncross_model::{Naming, Network, Node};

/// The type sizes of the least and the greatest hub, where other names have 1.
const HUB_SIZES: (f64, f64) = (1.08, 1.42);
/// The area of the largest box that an attribute sizes, where one of ordinary type has 1.
const LARGEST_BOX: f64 = 5.0;
/// The area of the least dot that an attribute sizes, where the largest has 1.
const LEAST_DOT: f64 = 0.025;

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
    /// Whether the user asks for its name.
    pub is_always_named: bool,
    /// Whether it has no links in this panel, and is left out.
    pub is_absent: bool,
    /// What its type size has beyond an ordinary name's 1.
    pub growth: f64,
    /// Its area as a share of the largest, if an attribute sizes the nodes.
    pub area: Option<f64>,
}

/// The attribute that sizes the nodes.
pub(super) struct SizeScale {
    pub attribute: String,
    pub dots: Proportion,
    /// A box cannot shrink below its text, so more values share its least size.
    pub boxes: Proportion,
}

pub(super) struct Emphases<'a> {
    /// One per node, as are the next three.
    pub names: Vec<Cow<'a, str>>,
    pub nodes: Vec<Emphasis>,
    pub degrees: Vec<usize>,
    /// The sum of the sizes of its links' weights.
    strengths: Vec<f64>,
    pub scale: Option<SizeScale>,
    pub warnings: Vec<String>,
}

impl<'a> Emphases<'a> {
    pub fn new(network: &'a Network, naming: &Naming) -> Self {
        let mut all = Self {
            names: network.nodes.iter().map(|node| node.label.as_str().into()).collect(),
            nodes: vec![Emphasis::default(); network.nodes.len()],
            degrees: network.degrees(),
            strengths: strengths(network),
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
            if let Some(value) = value {
                *name = value;
            }
        }
        if let Some(sizes) = sizes {
            all.size_by(network, sizes);
        }
        for (names, option) in [(&naming.highlight, "--highlight"), (&naming.always, "--name")] {
            for name in names {
                for node in all.called(network, name, option) {
                    all.nodes[node].is_always_named = true;
                    all.nodes[node].is_highlighted |= option == "--highlight";
                }
            }
        }
        // Where an author has shaped the picture, a hub would seem to mean what they never said.
        // Colours have no say in this, so that they move nothing.
        let has_size =
            |node: &Node| node.style().least_size != [0.0; 2] || node.style().text.size.is_some();
        let is_styled =
            network.is_diagram || network.needs_boxes() || network.nodes.iter().any(has_size);
        let has_emphasis = all.scale.is_some() || all.nodes.iter().any(|it| it.is_highlighted);
        // Each panel would have hubs by a measure of its own.
        if !is_styled && !has_emphasis && naming.panels.is_none() {
            let is_few = |modes: &Modes| {
                3 * modes.is_rarer.iter().filter(|&&it| it).count() <= modes.is_rarer.len()
            };
            match Modes::of(network).filter(is_few) {
                Some(modes) => all.take_for_hubs(&modes.is_rarer),
                None => all.find_hubs(),
            }
        }
        all
    }

    /// The nodes, the most important first.
    pub fn by_importance(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.compact_sort_by_key(|&index| {
            let node = self.nodes[index];
            // The bits of numbers that are not negative have their order.
            let (area, strength) = (node.area.map(f64::to_bits), self.strengths[index].to_bits());
            Reverse((
                node.is_always_named,
                area,
                node.tier == Tier::Hub,
                self.degrees[index],
                strength,
            ))
        });
        order
    }

    /// What that order mainly goes by.
    pub fn importance(&self, node: usize) -> f64 {
        self.nodes[node].area.unwrap_or(self.degrees[node] as f64)
    }

    fn size_by(&mut self, network: &Network, attribute: NodeAttribute) {
        let numbers = attribute.numbers();
        let name = quoted(&attribute.name);
        let Some(all) =
            Proportion::new(numbers.iter().flatten().copied(), attribute.earlier(network))
        else {
            let warning = format!("the attribute {name} of --size-by holds no numbers");
            return self.warnings.push(warning);
        };
        let lacking = numbers.iter().filter(|number| number.is_none()).count();
        if lacking > 0 {
            let nodes = counted(lacking, "node");
            self.warnings
                .push(format!("{name} is not a number for {nodes}, drawn at the least size"));
        }
        let [dots, boxes] = [LEAST_DOT, 1.0 / LARGEST_BOX].map(|share| all.at_least(share));
        let scale = SizeScale { attribute: attribute.name, dots, boxes };
        for (node, number) in self.nodes.iter_mut().zip(numbers) {
            let number = number.unwrap_or(all.low);
            (node.area, node.growth) = (Some(dots.share(number)), scale.type_size(number) - 1.0);
        }
        self.scale = Some(scale);
    }

    fn called(&mut self, network: &Network, wanted: &str, option: &str) -> Vec<usize> {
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
                .push(format!("no node is called {}, which {option} names", quoted(wanted)));
        }
        found
    }

    /// A few clubs among many people all stand out alike, however many members each has.
    fn take_for_hubs(&mut self, are_hubs: &[bool]) {
        for (node, _) in self.nodes.iter_mut().zip(are_hubs).filter(|(_, is_hub)| **is_hub) {
            (node.tier, node.growth) = (Tier::Hub, HUB_SIZES.1 - 1.0);
        }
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
    /// Of a name in a box, whose area is then in proportion to the value.
    pub fn type_size(&self, value: f64) -> f64 {
        let least = self.boxes.share(self.boxes.low).max(0.5 / LARGEST_BOX);
        (self.boxes.share(value) / least).max(1.0).sqrt()
    }
}

/// No area can show a number below zero.
pub(super) fn check_sizes(network: &Network, naming: &Naming) -> Result<()> {
    let asked = naming.size_by.as_deref().and_then(|it| NodeAttribute::asked(network, it, "").ok());
    let Some(attribute) = asked else { return Ok(()) };
    let mut nodes = network.nodes.iter().zip(attribute.numbers());
    let Some((node, Some(number))) = nodes.find(|(_, number)| number.is_some_and(|it| it < 0.0))
    else {
        return Ok(());
    };
    Err(Error::new(format!(
        "--size-by takes no negative numbers, and {} has {number} for {}; --color-by can show signs",
        quoted(&node.id),
        quoted(&attribute.name)
    )))
}

fn strengths(network: &Network) -> Vec<f64> {
    let mut strengths = vec![0.0; network.nodes.len()];
    for link in network.lines() {
        let size = link.weight.map_or(0.0, f64::abs);
        link.nodes().into_iter().flatten().for_each(|node| strengths[node] += size);
    }
    strengths
}
