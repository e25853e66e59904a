//! The layered layout, through the command line.

mod constraints;
mod faults;
mod frames;
pub mod generate;
mod looks;
mod pages;
mod routing;
mod search;

use serde_json::Value;

use crate::support::Scratch;

/// The one case of a results document.
struct Drawn(Value);

/// Left, top, right and bottom.
type Edges = [f64; 4];

/// Lays out a file with this name and content.
fn draw_file(name: &str, content: &str, options: &[&str]) -> Drawn {
    let scratch = Scratch::new();
    scratch.write(name, content);
    draw_in(&scratch, name, options)
}

fn draw_in(scratch: &Scratch, name: &str, options: &[&str]) -> Drawn {
    let args = [&["graph", name, "--json", "--layout", "layered"], options].concat();
    Drawn(scratch.succeed(&args).cases().remove(0))
}

/// Lays out the statements of a DOT file, and expects no fault.
fn draw(statements: &str) -> Drawn {
    draw_file("a.dot", &format!("digraph {{ {statements} }}"), &[]).checked()
}

/// The same for the lines of a Mermaid flowchart, after its direction.
fn chart(lines: &str) -> Drawn {
    draw_file("a.mmd", &format!("flowchart {lines}\n"), &[]).checked()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn edges(record: &Value) -> Edges {
    let [left, top, width, height]: [f64; 4] =
        serde_json::from_value(record["box"].clone()).unwrap();
    [left, top, left + width, top + height]
}

fn points(route: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(route.clone()).unwrap()
}

impl Drawn {
    fn checked(self) -> Self {
        assert_eq!(faults::faults(&self), Vec::<String>::new());
        self
    }

    fn list(&self, field: &str) -> &[Value] {
        list(&self.0[field])
    }

    fn find(&self, field: &str, id: &str) -> &Value {
        self.list(field)
            .iter()
            .find(|record| record["id"] == id)
            .unwrap_or_else(|| panic!("no {id}"))
    }

    fn frame(&self, id: &str) -> Edges {
        edges(self.find("clusters", id))
    }

    fn x(&self, id: &str) -> f64 {
        self.find("nodes", id)["x"].as_f64().unwrap()
    }

    fn y(&self, id: &str) -> f64 {
        self.find("nodes", id)["y"].as_f64().unwrap()
    }

    fn route(&self, from: &str, to: &str) -> Vec<[f64; 2]> {
        let link = self.list("links").iter().find(|link| link["from"] == from && link["to"] == to);
        points(&link.unwrap()["points"])
    }

    fn crossings(&self) -> u64 {
        self.0["crossings"].as_u64().unwrap()
    }

    fn along(&self, [x, y]: [f64; 2]) -> f64 {
        match self.0["flow"].as_str().unwrap() {
            "down" => y,
            "up" => -y,
            "right" => x,
            _ => -x,
        }
    }

    /// The links that fail to advance with the flow, or turn back on the way.
    fn against_the_flow(&self) -> Vec<String> {
        let advances = |link: &&Value| {
            let route: Vec<f64> =
                points(&link["points"]).into_iter().map(|at| self.along(at)).collect();
            route.is_sorted() && route[0] < route[route.len() - 1]
        };
        let name = |link: &Value| {
            format!("{} {}", link["from"].as_str().unwrap(), link["to"].as_str().unwrap())
        };
        self.list("links").iter().filter(|link| !advances(link)).map(name).collect()
    }

    fn size(&self) -> [f64; 2] {
        let boxes = || self.list("nodes").iter().map(edges);
        [0, 1].map(|axis| {
            boxes().map(|it| it[axis + 2]).fold(f64::MIN, f64::max)
                - boxes().map(|it| it[axis]).fold(f64::MAX, f64::min)
        })
    }
}
