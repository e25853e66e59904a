//! Mermaid's configuration, from front matter and from `%%{init: }%%` directives.

use super::css::{FONT_PIXELS, pixels};
use super::diagram::MermaidDiagram;
use super::yaml::scalars;
use crate::input::diagram::spacing;
use uncross_base::error::Result;

impl MermaidDiagram<'_> {
    pub fn front_matter(&mut self, yaml: &str) -> Result<()> {
        for (key, value) in scalars(yaml)? {
            match key.strip_prefix("config.") {
                Some(key) => self.setting(key, &value),
                None if key == "title" => self.title = Some(value),
                // Site generators keep their own keys here, which Mermaid passes over too.
                None => {}
            }
        }
        Ok(())
    }

    /// Heeds the directives in a stretch of comments.
    pub fn directives(&mut self, comments: &str) {
        let directives = comments.split("%%{").skip(1).filter_map(|rest| rest.split_once("}%%"));
        for (name, json) in directives.filter_map(|(directive, _)| directive.split_once(':')) {
            if !matches!(name.trim(), "init" | "initialize") {
                continue;
            }
            // Its JSON is YAML too. Mermaid passes over a directive that it cannot read.
            match scalars(&json.replace(['\n', '\t'], " ")) {
                Ok(settings) => settings.iter().for_each(|(key, value)| self.setting(key, value)),
                Err(_) => self.draft.not_drawn("a malformed %%{init}%%"),
            }
        }
    }

    fn setting(&mut self, key: &str, value: &str) {
        let (section, name) = key.split_once('.').unwrap_or(("", key));
        let font_sizes = pixels(value).map(|pixels| spacing(pixels / FONT_PIXELS));
        let is_own = section.is_empty() || section == "config" || section == self.kind.section();
        let style = &mut self.draft.network().style;
        match name {
            _ if section == "themeVariables" => self.draft.not_drawn(section),
            _ if !is_own => {}
            "nodeSpacing" => style.node_spacing = font_sizes,
            "rankSpacing" => style.rank_spacing = font_sizes,
            "inheritDir" => self.inherits_flow = value == "true",
            "layout" if value == "swimlane" => style.has_lanes = true,
            "themeCSS" => self.draft.not_drawn(name),
            // The rest choose among Mermaid's own layouts, themes and fonts, which are ours here.
            _ => {}
        }
    }
}
