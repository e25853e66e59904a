//! Lets a drawing settle under forces that make it pleasant, without ever changing what crosses what.

mod bends;
mod drift;
mod forces;
mod room;
mod terms;

use std::f64::consts::PI;

use super::index::{Key, Table, Vertex};
use super::sheet::Sheet;
use super::tune as t;
use super::vector::{Bounds, Vector};
use forces::Forces;
use room::{Room, radii_around};
use terms::Terms;

const STEPS_PER_ROUND: usize = 5;

struct Spacing {
    radii: Table<Vertex, Vector>,
    urges: Table<Vertex, f64>,
    sizes: Table<Vertex, Vector>,
    upright: f64,
    gap: f64,
    clearance: f64,
    ease: f64,
}

impl Spacing {
    fn radii(&self, node: Vertex) -> Vector {
        self.morph(self.radii[node])
    }
    fn morph(&self, radii: Vector) -> Vector {
        let round = (radii.x * radii.y).sqrt();
        radii * self.upright + Vector::new(round, round) * (1.0 - self.upright)
    }

    fn node_room(&self, node: Vertex) -> Room {
        let radii = self.radii(node).highest(Vector::new(self.clearance, self.clearance));
        Room::new(radii, t(10, 1.6) * self.ease, t(11, 6.0) * self.urges[node])
    }

    /// For a bend or crossing that stands for this length of line.
    fn line_room(&self, length: f64) -> Room {
        let strength = t(13, 0.8) * length.clamp(t(41, 2.0), t(42, 10.0));
        Room::new(Vector::new(0.5, 0.5) * self.ease, t(12, 1.6) * self.ease, strength)
    }

    fn reach(&self, node: Vertex) -> Vector {
        let cushion = t(14, 3.5) * self.ease * 0.6;
        self.radii(node).highest(Vector::new(self.gap, self.gap) * 0.5)
            + Vector::new(cushion, cushion)
    }

    fn room_between(&self, a: Vertex, b: Vertex) -> Room {
        let radii = self
            .morph(radii_around(self.sizes[a] + self.sizes[b], 0.45))
            .highest(Vector::new(self.gap, self.gap));
        Room::new(radii, t(14, 3.5) * self.ease, t(15, 6.0) * self.urges[a].max(self.urges[b]))
    }
}

pub(super) fn relax(sheet: &mut Sheet, sizes: &Table<Vertex, Vector>, rounds: usize, widest: f64) {
    let count = sizes.len();
    let mut spacing = Spacing {
        radii: sizes.iter().map(|&size| radii_around(size, 0.25)).collect(),
        urges: Table::filled(count, 1.0),
        upright: 0.0,
        sizes: sizes.clone(),
        gap: 0.0,
        clearance: 0.0,
        ease: 1.0,
    };
    let (mut terms, mut forces) = (Terms::default(), Forces::default());
    let mut speeds = Table::filled(sheet.places.len(), Vector::ZERO);
    let (mut shape, mut squeeze) = (1.3, 1.0);
    for round in 0..rounds {
        let progress = round as f64 / rounds as f64;
        if round == rounds * 3 / 10 {
            let size = sheet.bounds().size();
            shape = (0.85 * widest * widest / (size.x * size.y)).clamp(0.7, 1.3);
            let by = best_turn(sheet, shape);
            sheet.turn(by);
            speeds.iter_mut().for_each(|speed| *speed = speed.turned(by));
        }
        spacing.upright = ((progress - 0.3) / 0.15).clamp(0.0, 1.0);
        let bounds = sheet.bounds();
        let unit = (bounds.size().x * bounds.size().y / count as f64).sqrt();
        if progress > 0.5 {
            spacing.gap = (0.34 * unit).min(5.0);
            spacing.clearance = (0.12 * unit).min(2.0);
        }
        if progress > 0.3 {
            let boxes = sizes
                .entries()
                .flat_map(|(node, &size)| [-0.5, 0.5].map(|side| sheet.places[node] + size * side));
            let width = Bounds::around(boxes.chain([bounds.low, bounds.high])).size().x;
            let excess = (width / (widest - 1.5) - 1.0).clamp(-0.01, 0.05) * 120.0 / rounds as f64;
            squeeze = (squeeze * (1.0 + 3.0 * excess)).clamp(1.0, 60.0);
            spacing.ease = (spacing.ease
                * (1.0 - excess * if bounds.size().y > 1.1 * width { 1.0 } else { 0.25 }))
            .clamp(0.3, 1.0);
        }
        let pressure = t(16, 0.25) * (count as f64).sqrt();
        let totals = Vector::new(squeeze, shape) * pressure;
        let momentum = t(17, 0.9).min(0.5 + 4.0 * (1.0 - progress));

        sheet.even_out();
        terms.gather(sheet, &spacing);
        let vertices: Vec<Vertex> = sheet.vertices().collect();
        let mut drifts: Vec<drift::Drift> = Vec::new();
        for step in 0..STEPS_PER_ROUND {
            forces.measure(&terms, &sheet.places);
            forces.press(&vertices, &sheet.places, bounds.centre(), totals);
            if step == 0 && t(34, 1.0) > 0.0 {
                let mut reaches = Table::filled(sheet.places.len(), t(35, 3.0));
                for (node, radii) in spacing.radii.entries() {
                    reaches[node] = t(35, 3.0) + radii.x;
                }
                let mut pitch = t(36, 20.0);
                while pitch < bounds.size().length() / 3.0 {
                    drifts.push(drift::Drift::new(
                        pitch,
                        bounds,
                        &vertices,
                        &sheet.places,
                        &forces.loads,
                        &reaches,
                    ));
                    pitch *= t(37, 3.0);
                }
            }
            drifts.iter_mut().for_each(|drift| drift.accelerate(&forces.loads, &mut speeds));
            let (rate, fastest) = (t(18, 1.0), t(19, 1.0));
            for &vertex in &vertices {
                let load = forces.loads[vertex];
                let speed = speeds[vertex] * momentum + load.stiffness.give(load.force) * rate;
                let square = speed.square();
                speeds[vertex] = match square {
                    _ if square <= fastest * fastest => speed,
                    _ if square.is_finite() => speed * (fastest / square.sqrt()),
                    _ => Vector::ZERO,
                };
            }
            sheet.advance(&mut speeds);
        }
        if t(98, 0.0) > 0.0 && count > 500 && round % 12 == 0 {
            let w = (0..count)
                .map(Vertex::at)
                .min_by(|&a, &b| forces.nearest[a].total_cmp(&forces.nearest[b]))
                .unwrap();
            eprintln!(
                "r{round} v{} loose {} still {} speed {:.3} worst {:.2} at {:.0?} viol {} size {:.0?}",
                vertices.len(),
                vertices.iter().filter(|&&v| sheet.mesh.walls(v).next().is_none()).count(),
                vertices.iter().filter(|&&v| speeds[v] == Vector::ZERO).count(),
                vertices.iter().map(|&v| speeds[v].length()).sum::<f64>() / vertices.len() as f64,
                forces.nearest[w],
                sheet.places[w] - bounds.centre(),
                (0..count).filter(|&v| forces.nearest[Vertex::at(v)] < 1.0).count(),
                bounds.size()
            );
        }
        if progress > 0.4 {
            for (node, urge) in spacing.urges.keys().zip(spacing.urges.iter_mut()) {
                *urge =
                    (*urge * if forces.nearest[node] < 1.03 { 1.2 } else { 0.99 }).clamp(1.0, 50.0);
            }
        }
        if round % 2 == 1 && progress > t(20, 0.05) && progress < t(43, 0.75) {
            let shortest =
                t(21, 1.5) * spacing.ease.sqrt() * (1.0 + t(22, 8.0) * (0.5 - progress).max(0.0));
            bends::rebend(sheet, &terms, &forces, &mut speeds, shortest);
        }
    }
    if t(99, 0.0) > 0.0 {
        eprintln!(
            "n {} vertices {} contacts {} pairs {} ease {:.2} speed {:.4}",
            count,
            sheet.vertices().count(),
            terms.contacts.len(),
            terms.neighbours.len(),
            spacing.ease,
            sheet.vertices().map(|v| speeds[v].length()).sum::<f64>()
                / sheet.vertices().count() as f64
        );
    }
}

/// The turn after which the drawing best fits a landscape page.
fn best_turn(sheet: &Sheet, shape: f64) -> Vector {
    let cost = |&by: &Vector| {
        let size =
            Bounds::around(sheet.vertices().map(|vertex| sheet.places[vertex].turned(by))).size();
        size.x + shape * size.y
    };
    let turns =
        (0..24).map(|step| Vector::at_angle(PI * f64::from(step) / 24.0)).map(|by| (cost(&by), by));
    turns.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vector::new(1.0, 0.0), |best| best.1)
}
