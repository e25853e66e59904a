//! `-Tplain`: <https://graphviz.org/docs/outputs/plain/>.

use uncross_base::geometry::Vector;
use uncross_formats::input::graphviz::{Attributes, Word};
use uncross_model::Position;

use super::attributes::text;
use super::placed::{Placer, inches, rounded};

pub(super) fn plain(placer: &Placer, has_ports: bool) -> String {
    let Placer { sheet, written, .. } = *placer;
    let pair = |Vector { x, y }| format!("{} {}", inches(x), inches(y));
    let mut lines = format!("graph {} {}\n", rounded(sheet.zoom(), 5), pair(sheet.size));
    for node in &written.nodes {
        let (area, own) = (sheet.node(node.node), &node.attributes);
        let label = own.get("label").map_or(node.name.clone(), |label| Word {
            text: label.text.replace("\\N", &node.name.text),
            ..*label
        });
        let fill = text(own, "fillcolor").or(text(own, "color")).unwrap_or("lightgrey");
        lines += &format!(
            "node {} {} {} {} {} {} {} {}\n",
            node.name,
            pair(placer.at(area.centre())),
            pair(area.size()),
            in_one_line(label),
            look(own, "style", "solid"),
            look(own, "shape", "ellipse"),
            look(own, "color", "black"),
            fill.replace(' ', ","),
        );
    }
    for edge in &written.edges {
        let [tail, head] = [0, 1].map(|side| {
            let words = written.end_words(edge, side).take(if has_ports { usize::MAX } else { 1 });
            Vec::from_iter(words.map(Word::to_string)).join(":")
        });
        let (controls, own) = (placer.spline(edge).controls, &edge.attributes);
        lines += &format!("edge {tail} {head} {}", controls.len());
        lines.extend(controls.into_iter().map(|point| format!(" {}", pair(placer.at(point)))));
        if let Some((label, at)) = own.get("label").zip(placer.label_place(edge, Position::Middle))
        {
            lines += &format!(" {} {}", in_one_line(label.clone()), pair(placer.at(at)));
        }
        lines += &format!(" {} {}\n", look(own, "style", "solid"), look(own, "color", "black"));
    }
    lines + "stop\n"
}

/// One word, as readers split a line at its spaces.
fn look(attributes: &Attributes, key: &str, usual: &str) -> String {
    let parts = text(attributes, key).unwrap_or(usual).split([' ', ',', '\n']);
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(",")
}

fn in_one_line(label: Word) -> Word {
    Word { text: label.text.replace('\n', if label.is_html { " " } else { "\\n" }), ..label }
}
