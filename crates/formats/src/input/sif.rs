//! Cytoscape's Simple Interaction Format: a source, a relation and any number of targets per line.

use super::draft::Draft;
use super::vocabulary::{self, GivenLink};
use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;
use uncross_model::{Direction, End};

pub(super) fn read(text: &str, link_label: Option<&str>) -> Result<Vec<Draft>> {
    // Names may hold spaces if the file has any tab.
    let separator = if text.contains('\t') { '\t' } else { ' ' };
    let names = ["interaction", "relation", "label", "2"];
    let is_labelled = link_label.is_some_and(|name| names.contains(&&*name.to_ascii_lowercase()));
    let mut draft = Draft::default();
    let (mut first_relation, mut has_several) = (None, false);
    for (line, content) in (1..).zip(text.lines()) {
        let words = content.split(separator).map(str::trim).filter(|word| !word.is_empty());
        let relation =
            read_line(words, is_labelled, &mut draft).map_err(|error| error.on_line(line))?;
        has_several |=
            relation.is_some_and(|relation| *first_relation.get_or_insert(relation) != relation);
    }
    if has_several && !is_labelled {
        draft.not_drawn("the kinds of link, which --link-label interaction shows");
    }
    draft.warn_of_lookalikes();
    Ok(vec![draft])
}

/// Gives its relation.
fn read_line<'a>(
    mut words: impl Iterator<Item = &'a str>,
    is_labelled: bool,
    draft: &mut Draft,
) -> Result<Option<&'a str>> {
    let Some(source) = words.next() else { return Ok(None) };
    let source = draft.node(source)?;
    let Some(relation) = words.next() else { return Ok(None) };
    let known = draft.link_count();
    for target in words {
        let mut given =
            GivenLink::new([source, draft.node(target)?].map(End::Node), Direction::None);
        given.link.attributes = draft.link_attributes([("interaction", relation)])?;
        if is_labelled {
            given.style.label = vocabulary::label(relation, draft)?;
        }
        given.add_to(draft)?;
    }
    if draft.link_count() == known {
        let (relation, advice) = (quoted(relation), "--as edges reads two names to a line");
        return Err(Error::new(format!("no target follows the relation {relation}; {advice}")));
    }
    Ok(Some(relation))
}
