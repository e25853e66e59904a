//! Writes XML with quick-xml, one element to a line.

use std::fmt::Display;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};

/// One whose value is empty is left out.
pub(super) type XmlAttributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// Of `uncross:exact`. The reader knows our exports by it.
pub(super) const NAMESPACE: (&str, &dyn Display) = ("xmlns:uncross", &"urn:uncross:1");

pub(super) fn or_omitted(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) struct Xml(Writer<Vec<u8>>);

impl Xml {
    pub fn document(name: &str, attributes: XmlAttributes, fill: impl FnOnce(&mut Self)) -> String {
        let mut xml = Self(Writer::new_with_indent(Vec::new(), b' ', 1));
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml.element(name, attributes, fill);
        String::from_utf8(xml.0.into_inner()).expect("only text was written") + "\n"
    }

    pub fn element(&mut self, name: &str, attributes: XmlAttributes, fill: impl FnOnce(&mut Self)) {
        let tag = tag(name, attributes);
        self.write(Event::Start(tag.borrow()));
        fill(self);
        self.write(Event::End(tag.to_end()));
    }

    pub fn empty(&mut self, name: &str, attributes: XmlAttributes) {
        self.write(Event::Empty(tag(name, attributes)));
    }

    pub fn text(&mut self, name: &str, attributes: XmlAttributes, text: impl Display) {
        self.element(name, attributes, |xml| xml.write(Event::Text(BytesText::new(&legal(text)))));
    }

    fn write(&mut self, event: Event) {
        self.0.write_event(event).expect("writing to memory cannot fail");
    }
}

fn tag<'a>(name: &'a str, attributes: XmlAttributes) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes.iter().map(|(key, value)| (*key, legal(value))) {
        if !value.is_empty() {
            tag.push_attribute((key, &*value));
        }
    }
    tag
}

/// XML cannot hold most control characters, even escaped.
fn legal(text: impl Display) -> String {
    let is_illegal = |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\n\t\r".contains(c);
    let text = text.to_string();
    if text.contains(is_illegal) { text.replace(is_illegal, "\u{fffd}") } else { text }
}
