//! Numbers and paths as short SVG text, to a hundredth of a unit.

use crate::scene::{Path, PathStep};
use uncross_base::geometry::Vector;

fn hundredths(value: f64) -> i64 {
    (value * 100.0).round() as i64
}

pub(super) fn number(value: f64) -> String {
    let mut text = String::new();
    push_hundredths(&mut text, hundredths(value));
    text
}

// By hand because `format!` on floats would be most of the time that an SVG takes.
fn push_hundredths(text: &mut String, value: i64) {
    fn push_whole(text: &mut String, whole: u64) {
        if whole >= 10 {
            push_whole(text, whole / 10);
        }
        text.push(char::from(b'0' + (whole % 10) as u8));
    }
    if value < 0 {
        text.push('-');
    }
    let size = value.unsigned_abs();
    push_whole(text, size / 100);
    if !size.is_multiple_of(100) {
        text.push('.');
        push_whole(text, size / 10 % 10);
        if !size.is_multiple_of(10) {
            push_whole(text, size % 10);
        }
    }
}

/// Steps are relative, which is shorter, but taken between rounded points, so errors never add up.
pub(super) fn path_data(path: &Path) -> String {
    let mut data = PathData::default();
    for segment in &path.0 {
        match *segment {
            PathStep::Move(to) => {
                data.step('m', &[to]);
                data.start = data.pen;
            }
            PathStep::Line(to) => data.step('l', &[to]),
            PathStep::Quad(pull, to) => data.step('q', &[pull, to]),
            PathStep::Cubic(first, second, to) => data.step('c', &[first, second, to]),
            PathStep::Close => {
                data.step('z', &[]);
                data.pen = data.start;
            }
        }
    }
    data.text
}

#[derive(Default)]
struct PathData {
    text: String,
    command: char,
    pen: [i64; 2],
    start: [i64; 2],
}

impl PathData {
    fn step(&mut self, command: char, points: &[Vector]) {
        if std::mem::replace(&mut self.command, command) != command || command == 'm' {
            self.text.push(command);
        }
        let from = self.pen;
        for point in points {
            self.pen = [hundredths(point.x), hundredths(point.y)];
            for offset in [self.pen[0] - from[0], self.pen[1] - from[1]] {
                if offset >= 0 && !self.text.ends_with(command) {
                    self.text.push(' ');
                }
                push_hundredths(&mut self.text, offset);
            }
        }
    }
}
