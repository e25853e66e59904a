//! Writes XML, one element to a line.

use std::fmt::Display;

pub(super) type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

pub(super) struct Xml {
    text: String,
    depth: usize,
}

impl Xml {
    pub fn document(name: &str, attributes: Attributes, fill: impl FnOnce(&mut Self)) -> String {
        let mut xml =
            Self { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into(), depth: 0 };
        xml.element(name, attributes, fill);
        xml.text
    }

    pub fn element(&mut self, name: &str, attributes: Attributes, fill: impl FnOnce(&mut Self)) {
        self.start(name, attributes, ">\n");
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.text += &format!("{}</{name}>\n", "  ".repeat(self.depth));
    }

    pub fn empty(&mut self, name: &str, attributes: Attributes) {
        self.start(name, attributes, "/>\n");
    }

    pub fn text(&mut self, name: &str, attributes: Attributes, text: impl Display) {
        self.start(name, attributes, &format!(">{}</{name}>\n", escaped(text)));
    }

    fn start(&mut self, name: &str, attributes: Attributes, end: &str) {
        self.text += &format!("{}<{name}", "  ".repeat(self.depth));
        for (key, value) in attributes {
            self.text += &format!(" {key}=\"{}\"", escaped(value));
        }
        self.text += end;
    }
}

fn escaped(text: impl Display) -> String {
    let mut escaped = String::new();
    for letter in text.to_string().chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' | '\t' | '\r' => escaped += &format!("&#{};", u32::from(letter)),
            // XML cannot hold these, even escaped.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}
