//! Attributes that a program adds to a network or a drawing, for pictures to go by.

use std::collections::HashMap;

use uncross_model::{self as model, Attributes, Direction};

use super::{Drawing, Network};

impl Network {
    /// Gives the nodes with these ids their values of an attribute. The others keep theirs.
    pub fn set_values(&mut self, attribute: &str, values: &HashMap<String, String>) {
        set_values(&mut self.0, attribute, values);
    }

    /// The same for the links between these ids. Without arrows, either order will do.
    pub fn set_link_values(&mut self, attribute: &str, values: &HashMap<[String; 2], String>) {
        set_link_values(&mut self.0, attribute, values);
    }
}

impl Drawing {
    /// As [`Network::set_values`]. Nothing moves.
    pub fn set_values(&mut self, attribute: &str, values: &HashMap<String, String>) {
        set_values(&mut self.drawn.network, attribute, values);
    }

    /// As [`Network::set_link_values`].
    pub fn set_link_values(&mut self, attribute: &str, values: &HashMap<[String; 2], String>) {
        set_link_values(&mut self.drawn.network, attribute, values);
    }
}

fn set_values(network: &mut model::Network, attribute: &str, values: &HashMap<String, String>) {
    network.attribute_types.remove(attribute);
    for node in &mut network.nodes {
        node.attributes.extend(values.get(&node.id).map(|it| (attribute.into(), it.clone())));
    }
}

fn set_link_values(
    network: &mut model::Network,
    attribute: &str,
    values: &HashMap<[String; 2], String>,
) {
    network.link_attribute_types.remove(attribute);
    for index in 0..network.links.len() {
        let ids = network.links[index].ends.map(|end| network.id(end).to_owned());
        let [along, against] = [values.get(&ids), values.get(&[ids[1].clone(), ids[0].clone()])];
        let set = |attributes: &mut Attributes, direction, is_reversed: bool| {
            let [own, opposite] = if is_reversed { [against, along] } else { [along, against] };
            if let Some(value) = own.or(opposite.filter(|_| direction != Direction::Forward)) {
                *attributes = attributes.iter().chain([(attribute, &**value)]).collect();
            }
        };
        let link = &mut network.links[index];
        link.merged.iter_mut().for_each(|it| set(&mut it.attributes, it.direction, it.reversed));
        if link.merged.is_empty() {
            set(&mut link.attributes, link.direction, false);
        }
    }
}
