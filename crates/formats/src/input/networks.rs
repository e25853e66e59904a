//! Picks the reader for a file of networks, and makes cases of what it reads.

use super::draft::{Draft, Drafts, Reading, merge_warnings};
use super::format::Format;
use super::ids::DistinctIds;
use super::markdown::inside_fences;
use super::other_languages::{language_named, language_of, refusal};
use super::paths::lowercase_extension;
use super::source::{Holds, Source};
use super::table::{Columns, Table, TableKind};
use super::tree::{gexf, gml, graphml, node_link};
use super::{Found, ReadOptions, dot, graph6, matrix_market, mermaid, pajek, sif, workbook};
use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;
use uncross_model::Puzzle;

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Vec<Found>> {
    let mut drafts = read_drafts(source, options)?;
    if let Some(path) = options.nodes.as_ref().or(source.nodes.as_ref()) {
        let table = Source::holding(path, Holds::Networks);
        drafts = with_node_table(drafts, &table, options)
            .map_err(|error| error.in_file(table.name()))?;
    }
    let is_alone = drafts.len() == 1;
    let mut ids = DistinctIds::default();
    let found = (1..).zip(drafts).map(|(number, draft): (usize, Draft)| {
        let id = match &draft.title {
            _ if is_alone => source.id.clone(),
            Some(title) => ids.claim(&format!("{}-{title}", source.id)),
            None => ids.claim(&format!("{}-{number}", source.id)),
        };
        match draft.finish() {
            Ok(Reading { network, positions, mut warnings, .. }) => {
                warnings.extend(merge_warnings(&network));
                Found { id, puzzle: Ok(Puzzle::Network(network, positions)), warnings }
            }
            Err(error) => Found { id, puzzle: Err(error), warnings: Vec::new() },
        }
    });
    Ok(found.collect())
}

fn read_drafts(source: &Source, options: &ReadOptions) -> Result<Vec<Draft>> {
    let bytes = source.bytes()?;
    let named = Format::of_extension(&source.path);
    let kind = match options.kind.or(named) {
        Some(Format::Edges) => TableKind::Edges,
        Some(Format::Matrix) => TableKind::Matrix,
        Some(Format::Adjlist) => TableKind::Neighbours,
        _ => TableKind::Unknown,
    };
    let link_label = options.link_label.as_deref();
    let columns = Columns { from: options.from.as_deref(), to: options.to.as_deref(), link_label };
    if workbook::is_workbook(&bytes) || options.kind == Some(Format::Xlsx) {
        let mut drafts = workbook::read(&bytes, kind, columns)?;
        warn_of_idle_options(Format::Xlsx, options, &mut drafts);
        return Ok(drafts);
    }
    let decoded = source.decode(bytes, options)?;
    let unfenced = inside_fences(&decoded)?;
    let text = &*unfenced.text;
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let format = match options.kind.or(unfenced.format).or_else(|| Format::of_content(text)) {
        None if matches!(named, None | Some(Format::Table)) => {
            diagram_format(source, text)?.or(named)
        }
        format => format.or(named),
    };
    let format = format.unwrap_or_else(|| Format::of_unknown(text));
    let mut drafts = match format {
        Format::Dot => dot::read(text, link_label),
        Format::Graphml => graphml::read(text, link_label),
        Format::Gexf => gexf::read(text, link_label),
        Format::Gml => gml::read(text, link_label),
        Format::Pajek => pajek::read(text, link_label),
        Format::Json => node_link::read(text, link_label),
        Format::Mtx => matrix_market::read(text),
        Format::Sif => sif::read(text, link_label),
        Format::Graph6 => graph6::read(text),
        Format::Mermaid => mermaid::read(text, &unfenced.blocks),
        _ if is_other_markup(text) => {
            Err(Error::new("this is XML or HTML, but not GraphML or GEXF"))
        }
        _ => Ok(vec![Table::split(text)?.network(kind, columns)?]),
    }?;
    if let Some(warning) = unfenced.warning {
        drafts.iter_mut().for_each(|draft| draft.warn(&warning));
    }
    warn_of_idle_options(format, options, &mut drafts);
    Ok(drafts)
}

/// Says which options mean nothing for this file.
fn warn_of_idle_options(format: Format, options: &ReadOptions, drafts: &mut [Draft]) {
    use Format::{Adjlist, Edges, Matrix, Mermaid, Table, Xlsx};
    let is_table = matches!(format, Table | Edges | Matrix | Adjlist | Xlsx);
    for draft in drafts {
        if !is_table && (options.from.is_some() || options.to.is_some()) {
            draft.warn("--from and --to name the columns of a table, and this is not one");
        }
        if format == Xlsx && options.encoding.is_some() && options.nodes.is_none() {
            draft.warn("--encoding does not apply to a workbook");
        }
        let Some(name) = &options.link_label else { continue };
        if format == Mermaid && name != "label" {
            draft.warn("--link-label does not apply to Mermaid, whose links have their own texts");
        } else if draft.network().links.iter().all(|link| link.style().label.is_none()) {
            draft.warn(format!("--link-label finds no link with a text under {}", quoted(name)));
        }
    }
}

/// Finds the diagrams that would pass for a table, and refuses those in other languages.
fn diagram_format(source: &Source, text: &str) -> Result<Option<Format>> {
    let named = language_named(&lowercase_extension(&source.path));
    if let Some(language) = named.or_else(|| language_of(text)) {
        return Err(refusal(language));
    }
    let is_dot = || text.trim_end().ends_with('}') && dot::start_of_graph(text).is_some();
    Ok(mermaid::opens_diagram(text)
        .then_some(Format::Mermaid)
        .or_else(|| is_dot().then_some(Format::Dot)))
}

/// Such as the web page that a failed download leaves.
fn is_other_markup(text: &str) -> bool {
    let start = text.trim_start().chars().take(9).collect::<String>().to_ascii_lowercase();
    ["<?xml", "<!doctype", "<html", "<svg"].iter().any(|opening| start.starts_with(opening))
}

pub(super) fn with_node_table(
    drafts: Vec<Draft>,
    source: &Source,
    options: &ReadOptions,
) -> Result<Vec<Draft>> {
    let describe = |table: &Table| {
        let mut described = Drafts::default();
        for mut draft in drafts {
            table.describe_nodes(&mut draft)?;
            described.push(draft)?;
        }
        described.finish()
    };
    let bytes = source.bytes()?;
    if workbook::is_workbook(&bytes) {
        let sheets = workbook::sheets(&bytes)?;
        let sheet = sheets.iter().find(|sheet| sheet.is_for_nodes()).or(sheets.first());
        return describe(&sheet.ok_or_else(|| Error::new("the workbook is empty"))?.table);
    }
    let decoded = source.decode(bytes, options)?;
    describe(&Table::split(&inside_fences(&decoded)?.text)?)
}
