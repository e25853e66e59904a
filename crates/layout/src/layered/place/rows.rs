//! Fills the rows from the search's levels.

use super::super::diagram::PartDiagram;
use super::super::hierarchy::{DOWN, Hierarchy, UP};
use super::super::order::{BandBuilder, LevelSlot, Levels, Occupant, WireBand};
use super::grid::{ARROW_ROOM, Course, END_ROOM, GridRow, RowGrid, RowItem, RowItemKind, RowKind};
use super::{flats, loops};
use uncross_base::geometry::Vector;

/// How far beyond a small node its lines may fan out, to get room for their arrowheads.
const MOST_FANNING: f64 = 1.2;
/// Between a line and a text beside it.
const TEXT_DISTANCE: f64 = 0.3;

impl<'a> RowGrid<'a> {
    pub fn new(diagram: &'a PartDiagram, hierarchy: &Hierarchy, levels: &Levels) -> Self {
        let (rows, breadths, courses, crossbars, rings) = Default::default();
        let clusters = diagram.frames.len();
        let mut grid = Self {
            diagram,
            rows,
            homes: vec![[0; 2]; diagram.nodes.len()],
            breadths,
            courses,
            crossbars,
            rings,
            spans: Vec::new(),
            walls: vec![[0.0; 2]; clusters],
            overhangs: vec![[0.0; 2]; clusters],
        };
        let row_of = grid.add_rows(hierarchy, levels);
        grid.spans = levels.spans.iter().map(|span| span.map(|level| row_of[level])).collect();
        grid.index_items();
        flats::add(&mut grid, hierarchy);
        grid.index_items();
        grid.make_room();
        loops::add(&mut grid);
        flats::assign_lanes(&mut grid);
        grid
    }

    /// Adds the courses too. Returns the row of each level.
    fn add_rows(&mut self, hierarchy: &Hierarchy, levels: &Levels) -> Vec<usize> {
        let mut firsts = Vec::new();
        for (index, arc) in hierarchy.arcs.iter().enumerate() {
            firsts.push(self.courses.len());
            for &line in &arc.lines {
                let ends = if self.diagram.lines[line].ends == arc.ends { [0, 1] } else { [1, 0] };
                let (length, items, texts) =
                    (levels.length(hierarchy, index), Vec::new(), Vec::new());
                self.courses.push(Course {
                    line,
                    ends,
                    ports: arc.ports,
                    length,
                    top: 0,
                    items,
                    texts,
                });
            }
        }
        firsts.push(self.courses.len());
        let (wanted, mut row_of) = (self.text_rows(levels), Vec::new());
        let (mut builder, mut band) = (BandBuilder::new(hierarchy), WireBand::default());
        for (level, slots) in levels.rows.iter().enumerate() {
            row_of.push(self.rows.len());
            self.add_row(RowKind::Nodes, slots, &firsts);
            if wanted[level] != [false; 3] {
                builder.build(&mut band, levels, level);
            }
            let kinds = [
                (RowKind::EndTexts(UP), 0.0),
                (RowKind::Texts, 0.5),
                (RowKind::EndTexts(DOWN), 1.0),
            ];
            for ((holds, share), _) in kinds.into_iter().zip(wanted[level]).filter(|it| it.1) {
                self.add_row(holds, &band.cut(hierarchy, &levels.rows[level..], share), &firsts);
            }
        }
        row_of
    }

    /// For the band below each level, whether it needs a row for texts at upper ends, in the middle
    /// and at lower ends. A longer line finds room for its middle text on a level that it passes.
    fn text_rows(&self, levels: &Levels) -> Vec<[bool; 3]> {
        let mut wanted = vec![[false; 3]; levels.rows.len()];
        for course in &self.courses {
            let line = &self.diagram.lines[course.line];
            let top = levels.level[line.ends[course.ends[UP]]];
            wanted[top][0] |= line.texts[2 * course.ends[UP]].is_some();
            wanted[top][1] |= line.texts[1].is_some() && course.length == 1;
            wanted[top + course.length - 1][2] |= line.texts[2 * course.ends[DOWN]].is_some();
        }
        wanted
    }

    /// The courses of an arc start at its entry of `firsts`.
    fn add_row(&mut self, holds: RowKind, slots: &[LevelSlot], firsts: &[usize]) {
        let mut items = Vec::with_capacity(slots.len());
        for slot in slots {
            let item = |kind, size| RowItem::new(kind, slot.x.into(), size);
            match slot.occupant {
                Occupant::Vertex(node) => items.push(item(
                    RowItemKind::Node(node as usize),
                    self.diagram.nodes[node as usize].size,
                )),
                Occupant::Wall(wall) => {
                    items.push(item(RowItemKind::Wall(wall as usize), Vector::ZERO))
                }
                Occupant::Pass(arc) => {
                    let courses = firsts[arc as usize]..firsts[arc as usize + 1];
                    items.extend(
                        courses.map(|course| item(RowItemKind::Pass(course), Vector::ZERO)),
                    );
                }
            }
        }
        self.rows.push(GridRow { holds, items, y: 0.0, reach: [0.0; 2], gap: 0.0 });
    }

    fn index_items(&mut self) {
        self.courses.iter_mut().for_each(|course| course.items = vec![0]);
        for (row, GridRow { items, .. }) in self.rows.iter().enumerate() {
            for (index, item) in items.iter().enumerate() {
                match item.kind {
                    RowItemKind::Node(node) => self.homes[node] = [row, index],
                    RowItemKind::Pass(course) => self.courses[course].items.push(index),
                    _ => {}
                }
            }
        }
        for course in &mut self.courses {
            let [upper, lower] =
                course.ends.map(|end| self.homes[self.diagram.lines[course.line].ends[end]]);
            (course.top, course.items[0]) = (upper[0], upper[1]);
            course.items.push(lower[1]);
        }
    }

    /// For the texts on courses, and for the ends at a hub.
    fn make_room(&mut self) {
        let mut ends = vec![[0.0; 2]; self.homes.len()];
        for course in &mut self.courses {
            let line = &self.diagram.lines[course.line];
            [UP, DOWN].into_iter().for_each(|side| ends[line.ends[course.ends[side]]][side] += 1.0);
            let [first, last] = [course.top + 1, course.top + course.items.len() - 2];
            // A reader looks for the answer to a question right after it.
            let ideal = if line.answer.is_some() {
                2 * [first, last][course.ends[UP]]
            } else {
                first + last
            };
            let rank = |&row: &usize| {
                let holds = self.rows[row].holds;
                let is_second_best = holds == RowKind::Nodes && line.answer.is_none();
                (matches!(holds, RowKind::EndTexts(_)), is_second_best, (2 * row).abs_diff(ideal))
            };
            let middle =
                line.texts[1].and_then(|text| Some(((first..=last).min_by_key(rank)?, text, 0.0)));
            let at_ends = [(first, UP), (last, DOWN)].into_iter().filter_map(|(row, side)| {
                let text = line.texts[2 * course.ends[side]]?;
                Some((row, text, TEXT_DISTANCE + text.size.x / 2.0))
            });
            course.texts = at_ends.chain(middle).collect();
            for &(row, text, offset) in &course.texts {
                let item = &mut self.rows[row].items[course.items[row - course.top]];
                item.reach = [(text.size.x / 2.0 - offset).max(0.0), text.size.x / 2.0 + offset];
                item.height = text.size.y;
            }
        }
        for bar in &self.crossbars {
            bar.ends.iter().for_each(|&node| ends[node][DOWN] += 1.0);
        }
        for (&[row, index], [below, above]) in self.homes.iter().zip(ends) {
            let reach = &mut self.rows[row].items[index].reach;
            let count = f64::max(above, below);
            let fanned = (ARROW_ROOM * (count - 1.0) / 2.0).min(reach[0] + MOST_FANNING);
            *reach = [reach[0].max(fanned).max(END_ROOM * count / 2.0); 2];
            self.breadths.push(reach[0]);
        }
    }
}
