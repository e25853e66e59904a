//! Hyperlinks and tooltips.

use super::diagram::MermaidDiagram;
use crate::input::diagram::{address, shown_text};
use uncross_base::error::Result;
use uncross_model::Hypertext;

impl MermaidDiagram<'_> {
    /// `id href "address" "tooltip" _blank`, where `href` and all after the address may be missing.
    /// The name of a function may stand in place of the address.
    pub fn click(&mut self) -> Result<()> {
        self.interaction(false)
    }

    /// With `is_callback`, the first text in quotes names a function.
    pub fn interaction(&mut self, is_callback: bool) -> Result<()> {
        let statement = self.take_statement();
        let (ids, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let rest = rest.trim_start();
        let rest = rest.strip_prefix("href").map_or(rest, str::trim_start);
        let is_link = rest.starts_with('"') && !is_callback;
        // The arguments of a call may be in quotes too.
        let rest =
            rest.strip_prefix("call ").and_then(|it| it.split_once(')')).map_or(rest, |it| it.1);
        let mut texts = rest.split('"').skip(1).step_by(2).skip(usize::from(is_callback));
        let href = if is_link {
            address(&mut self.draft, texts.next().unwrap_or_default())
        } else {
            self.draft.not_drawn("click with a callback");
            None
        };
        let tooltip = texts.next().map(|text| shown_text(&mut self.draft, text)).transpose()?;
        let target =
            rest.rsplit(['"', ' ']).next().filter(|it| it.starts_with('_') && href.is_some());
        let target = target.map(|target| shown_text(&mut self.draft, target)).transpose()?;
        for id in ids.split(',') {
            self.draft.count_bytes(statement.len())?;
            let id = id.split('~').next().unwrap_or(id).trim_matches('`');
            let known = self.hypertexts.remove(id).unwrap_or_default();
            let hypertext = Hypertext {
                href: href.clone().or(known.href),
                target: target.clone().or(known.target),
                tooltip: tooltip.clone().filter(|text| !text.is_empty()).or(known.tooltip),
                ..known
            };
            self.hypertexts.insert(id, hypertext);
        }
        Ok(())
    }
}
