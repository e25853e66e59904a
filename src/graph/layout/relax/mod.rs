//! Lets a drawing settle under forces that make it pleasant, without ever changing what crosses what.

mod bends;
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
    upright: f64,
    gap: f64,
    clearance: f64,
    ease: f64,
}

impl Spacing {
    fn radii(&self, node: Vertex) -> Vector {
        let radii = self.radii[node];
        let round = (radii.x * radii.y).sqrt();
        radii * self.upright + Vector::new(round, round) * (1.0 - self.upright)
    }

    fn room(&self, vertex: Vertex) -> Room {
        if vertex.index() < self.radii.len() {
            let radii = self.radii(vertex).highest(Vector::new(self.clearance, self.clearance));
            Room::new(radii, t(10, 1.6) * self.ease, t(11, 6.0) * self.urges[vertex])
        } else {
            Room::new(Vector::new(0.5, 0.5) * self.ease, t(12, 1.6) * self.ease, t(13, 3.0))
        }
    }

    fn room_between(&self, a: Vertex, b: Vertex) -> Room {
        let radii = (self.radii(a) + self.radii(b)).highest(Vector::new(self.gap, self.gap));
        Room::new(radii, t(14, 3.5) * self.ease, t(15, 6.0) * self.urges[a].max(self.urges[b]))
    }
}

pub(super) fn relax(sheet: &mut Sheet, sizes: &Table<Vertex, Vector>, rounds: usize) {
    let count = sizes.len();
    let mut spacing = Spacing {
        radii: sizes.iter().map(|&size| radii_around(size, 0.25)).collect(),
        urges: Table::filled(count, 1.0),
        upright: 0.0,
        gap: 0.0,
        clearance: 0.0,
        ease: 1.0,
    };
    let (mut terms, mut forces) = (Terms::default(), Forces::default());
    let mut speeds = Table::filled(sheet.places.len(), Vector::ZERO);
    for round in 0..rounds {
        let progress = round as f64 / rounds as f64;
        if round == rounds * 3 / 10 {
            let by = best_turn(sheet);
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
        if count <= 80 && progress > 0.2 {
            let factor = if bounds.size().x > 66.0 {
                1.0 - 3.0 / rounds as f64
            } else {
                1.0 + 0.5 / rounds as f64
            };
            spacing.ease = (spacing.ease * factor).clamp(0.3, 1.0);
        }
        let pressure = t(16, 0.25) * (count as f64).sqrt() / spacing.ease.powi(2);
        let totals = Vector::new(1.0, 1.3 * spacing.ease) * pressure;
        let momentum = t(17, 0.93).min(0.5 + 4.0 * (1.0 - progress));

        sheet.even_out();
        terms.gather(sheet, &spacing);
        let vertices: Vec<Vertex> = sheet.vertices().collect();
        for _ in 0..STEPS_PER_ROUND {
            forces.measure(&terms, &sheet.places);
            forces.press(&vertices, &sheet.places, bounds.centre(), totals);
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
        if progress > 0.4 {
            for (node, urge) in spacing.urges.keys().zip(spacing.urges.iter_mut()) {
                *urge =
                    (*urge * if forces.nearest[node] < 1.03 { 1.2 } else { 0.99 }).clamp(1.0, 50.0);
            }
        }
        if round % 2 == 1 && progress > t(20, 0.05) && progress < 0.92 {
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
fn best_turn(sheet: &Sheet) -> Vector {
    let cost = |&by: &Vector| {
        let size =
            Bounds::around(sheet.vertices().map(|vertex| sheet.places[vertex].turned(by))).size();
        size.x + 1.3 * size.y
    };
    let turns =
        (0..24).map(|step| Vector::at_angle(PI * f64::from(step) / 24.0)).map(|by| (cost(&by), by));
    turns.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vector::new(1.0, 0.0), |best| best.1)
}
