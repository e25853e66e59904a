//! The sum of all terms: the force on each vertex, with a bound on how fast it changes.

use super::angles::{self, Wedge};
use super::bending;
use super::contacts::{self, Contact, Strain, Visibility};
use super::repulsion::{self, Neighbours};
use super::spacing::Spacing;
use super::tension::{self, Spring};
use super::texts::{self, Slide};
use crate::curved::index::{IndexVec, Vectors, Vertex};
use crate::curved::realise::contents::LinkText;
use crate::curved::realise::stiffness::Stiffness;
use crate::curved::realise::triangulation::Triangulation;
use uncross_base::geometry::Vector;

/// What pulls and pushes on what. The lists serve for several steps.
#[derive(Default)]
pub(super) struct Terms {
    pub springs: Vec<Spring>,
    /// Three vertices in a row along a link, around a bend.
    pub bends: Vec<[Vertex; 3]>,
    /// Likewise around a crossing or a text.
    pub passes: Vec<[Vertex; 3]>,
    /// The ends of straight lines that have another line of their pair beside them.
    pub unbent: Vec<[Vertex; 2]>,
    pub slides: Vec<Slide>,
    pub wedges: Vec<Wedge>,
    pub contacts: Vec<Contact>,
    pub neighbours: Vec<Neighbours>,
    /// The push on each node from all others.
    pub swelling: Vectors,
}

#[derive(Clone, Copy, Default)]
pub(super) struct NetForce {
    pub force: Vector,
    pub stiffness: Stiffness,
}

#[derive(Default)]
pub(super) struct Forces {
    pub net: IndexVec<Vertex, NetForce>,
    /// One for each spring.
    pub strains: Vec<Strain>,
    /// For each vertex, how near the nearest thing is, in radii of its exclusion.
    pub nearest: IndexVec<Vertex, f64>,
}

impl Terms {
    pub fn gather(&mut self, drawing: &Triangulation, spacing: &Spacing, texts: &[LinkText]) {
        let mut visibility = Visibility::new(drawing, tension::gather(drawing, &mut self.springs));
        self.swelling = repulsion::swelling(drawing);
        self.neighbours = repulsion::neighbours(drawing, spacing);
        self.slides = texts::gather(drawing, texts);
        self.unbent.clear();
        self.bends.clear();
        self.passes.clear();
        self.wedges.clear();
        self.contacts.clear();
        for vertex in drawing.mesh.vertices_by_triangle().filter(|&it| !drawing.is_frame(it)) {
            visibility.look_from(vertex);
            self.add_angles(drawing, vertex, &visibility.arms);
            visibility.gather(vertex, spacing, &mut self.contacts);
        }
    }
}

impl Forces {
    pub fn measure(&mut self, terms: &Terms, places: &Vectors) {
        refill(&mut self.net, places.len(), NetForce::default());
        refill(&mut self.strains, terms.springs.len(), Strain::default());
        refill(&mut self.nearest, places.len(), f64::INFINITY);
        self.net.iter_mut().zip(terms.swelling.iter()).for_each(|(net, &push)| net.force = push);
        tension::apply(self, terms, places);
        bending::apply(self, terms, places);
        angles::apply(self, terms, places);
        contacts::apply(self, terms, places);
        texts::apply(self, terms, places);
        repulsion::apply(self, terms, places);
    }

    pub fn add(&mut self, vertex: Vertex, direction: Vector, force: f64, stiffness: f64) {
        let net = &mut self.net[vertex];
        net.force += direction * force;
        net.stiffness.add_along(direction, stiffness);
    }

    /// Widens the angle from the first arm to the second.
    pub fn twist(&mut self, corners: [Vertex; 3], arms: [Vector; 2], torque: f64, stiffness: f64) {
        let first = arms[0].left() * (-1.0 / arms[0].square());
        let second = arms[1].left() * (1.0 / arms[1].square());
        self.add(corners[0], first, torque, 3.0 * stiffness);
        self.add(corners[2], second, torque, 3.0 * stiffness);
        self.add(corners[1], first + second, -torque, 2.0 * stiffness);
    }
}

fn refill<T: Clone>(items: &mut Vec<T>, count: usize, item: T) {
    items.clear();
    items.resize(count, item);
}
