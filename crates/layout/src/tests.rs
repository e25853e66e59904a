use super::method::Placement;
use super::*;
use uncross_base::geometry::{Point, Vector, xy};
use uncross_model::NetworkBuilder;

/// Puts both nodes of a pair on one spot, unless it draws plainly.
struct Faulty;

impl Plan for Faulty {
    fn place(&self, _: &Problem) -> Vec<Placement> {
        let places = vec![Vector::ZERO; 2];
        vec![Placement { routes: vec![places.clone()], places, ..Placement::default() }]
    }

    fn draw_plainly(&self, _: &Problem, drawing: &mut Drawing) -> bool {
        drawing.places = vec![Point { x: 0, y: 0 }, Point { x: 1, y: 0 }];
        drawing.routes = vec![drawing.places.clone()];
        true
    }
}

#[test]
fn a_picture_that_fails_its_audit_becomes_a_grid_with_a_warning() {
    let network = NetworkBuilder::new().link("a", "b").build().unwrap();
    let sizes = Sizes { nodes: vec![xy(2.0, 1.0); 2], ..Sizes::default() };
    let searched = search(network, sizes, &Arrangement::default(), &Budget::default()).unwrap();
    let mut warnings = Vec::new();
    let drawing = Searched { plan: Box::new(Faulty), ..searched }.finish(&mut warnings).unwrap();
    assert!(drawing.flaws.is_sound());
    assert!(warnings.concat().contains("plain grid"), "{warnings:?}");
}
