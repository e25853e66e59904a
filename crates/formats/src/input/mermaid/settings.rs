//! Mermaid's configuration, from front matter and from `%%{init: }%%` directives.

use super::diagram::MermaidDiagram;
use super::yaml::scalars;
use crate::input::diagram::spacing;
use crate::input::markup::{FONT_PIXELS, pixels};
use uncross_base::error::Result;
use uncross_model::{Color, hex};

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
            _ if section == "themeVariables" => self.theme_variable(name, value),
            _ if !is_own => {}
            "nodeSpacing" => style.node_spacing = font_sizes,
            "rankSpacing" => style.rank_spacing = font_sizes,
            "inheritDir" => self.inherits_flow = value == "true",
            "hierarchicalNamespaces" => self.has_flat_namespaces = value == "false",
            "layout" if value == "swimlane" => style.has_lanes = true,
            "themeCSS" => self.draft.not_drawn(name),
            // The rest choose among Mermaid's own layouts, themes and fonts, which are ours here.
            _ => {}
        }
    }

    fn theme_variable(&mut self, name: &str, value: &str) {
        let [nodes, clusters, links] = &mut self.theme;
        let is_drawn = match name {
            "primaryColor" | "mainBkg" | "nodeBkg" => nodes.set("fill", value),
            "primaryBorderColor" | "nodeBorder" => nodes.set("stroke", value),
            "primaryTextColor" | "nodeTextColor" => nodes.set("color", value),
            "clusterBkg" | "tertiaryColor" => clusters.set("fill", value),
            "clusterBorder" | "tertiaryBorderColor" => clusters.set("stroke", value),
            "titleColor" | "tertiaryTextColor" => clusters.set("color", value),
            "lineColor" | "defaultLinkColor" => links.set("stroke", value),
            "background" => Color::from_css(value).map(|color| {
                self.draft.network().style.background =
                    Some(color).filter(|&it| it != hex(0xffffff));
            }),
            // The typeface and its size are the picture's, and a link's text stands in a gap.
            "fontFamily" | "fontSize" | "edgeLabelBackground" => Some(()),
            _ => None,
        };
        if is_drawn.is_none() {
            self.draft.not_drawn(name);
        }
    }
}
