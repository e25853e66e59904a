//! The cells of an HTML table in a label: <https://graphviz.org/doc/info/shapes.html#html>.

use super::graph::DotAttributes;
use super::resolver::Resolver;
use crate::input::diagram::{captioned, pen_width, shown_text};
use crate::input::markup::{HtmlTag, HtmlToken, html_tokens, unescaped};
use crate::input::rich_text::HtmlReader;
use crate::input::values::number;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Align, Blank, Cell, Dash, Flow, Paint, Pen, TextStyle};

const UNDRAWN: [&str; 4] = ["sides", "rows", "columns", "gradientangle"];
/// In font sizes.
const LARGEST_CELL: f64 = 100.0;

#[derive(Default)]
struct OpenTable {
    table: Cell,
    /// For the cells that have no border of their own.
    cell_pen: Pen,
    /// The open cell, and how its lines are aligned.
    cell: Option<(Cell, Align)>,
}

impl Resolver<'_, '_> {
    /// `None` if the label has no table with cells.
    pub fn table(
        &mut self,
        html: &str,
        attributes: &DotAttributes,
        style: &TextStyle,
    ) -> Result<Option<Cell>> {
        let is_cell = |token| matches!(token, HtmlToken::Open(HtmlTag { name: "td", .. }));
        if !html_tokens(html).any(is_cell) {
            return Ok(None);
        }
        let mut reader = HtmlReader::new(style.monospace);
        // The whole label is the one cell of an outermost table, which takes any stray text.
        let mut label = Cell::default();
        label.paint.outline.width = Some(0.0);
        let cell = Some((label, Align::Centre));
        let mut open = vec![OpenTable { cell, ..OpenTable::default() }];
        for token in html_tokens(html) {
            let is_inside = open.len() > 1;
            let innermost = open.last_mut().expect("the outermost stays open");
            match token {
                HtmlToken::Open(tag @ HtmlTag { name: "table", .. }) => {
                    let inherited = Pen { color: innermost.cell_pen.color, ..Pen::default() };
                    let table = self.cell(tag, &inherited, attributes)?;
                    let pen = &table.paint.outline;
                    let width = self.border(tag, "cellborder").unwrap_or(pen.width);
                    let cell_pen = Pen { color: pen.color, width, ..Pen::default() };
                    limits::CELL_NESTING.check(open.len())?;
                    open.push(OpenTable { table, cell_pen, cell: None });
                }
                HtmlToken::Open(tag @ HtmlTag { name: "tr" | "td" | "th", .. }) if is_inside => {
                    self.close_cell(innermost, &mut reader, attributes, style)?;
                    if tag.name == "tr" {
                        innermost.table.rows.pop_if(|row| row.is_empty());
                        innermost.table.rows.push(Vec::new());
                    } else {
                        let align = tag.align("balign").or(tag.align("align")).unwrap_or_default();
                        innermost.cell =
                            Some((self.cell(tag, &innermost.cell_pen, attributes)?, align));
                    }
                }
                HtmlToken::Close("td" | "th" | "tr") if is_inside => {
                    self.close_cell(innermost, &mut reader, attributes, style)?;
                }
                HtmlToken::Close("table") if is_inside => {
                    self.close_cell(innermost, &mut reader, attributes, style)?;
                    close_table(&mut open);
                }
                HtmlToken::Open(HtmlTag { name: "hr" | "vr", .. }) => {
                    self.draft.not_drawn("<hr> and <vr> in a table")
                }
                _ => reader.push(token),
            }
        }
        while let [_, .., innermost] = &mut open[..] {
            self.close_cell(innermost, &mut reader, attributes, style)?;
            close_table(&mut open);
        }
        self.close_cell(&mut open[0], &mut reader, attributes, style)?;

        Ok(open.into_iter().flat_map(|outermost| outermost.table.rows).flatten().next())
    }

    /// An empty cell or table with the looks that its tag gives.
    fn cell(&mut self, tag: HtmlTag, inherited: &Pen, attributes: &DotAttributes) -> Result<Cell> {
        for key in UNDRAWN.into_iter().filter(|key| tag.get(key).is_some()) {
            self.draft.not_drawn(&format!("{key} in a table"));
        }
        let style = tag.get("style").unwrap_or_default().to_ascii_lowercase();
        if style.contains("rounded") || style.contains("radial") {
            self.draft.not_drawn(&format!("style={style} in a table"));
        }
        let dashes = [("dashed", Dash::Dashed), ("dotted", Dash::Dotted)];
        let dash = dashes.into_iter().find(|(name, _)| style.contains(name));
        let mut colors = |key| self.color_list(tag.get(key).unwrap_or_default(), attributes);
        let (fill, color) = (colors("bgcolor"), colors("color").first().copied());
        let width = self.border(tag, "border").unwrap_or(inherited.width);
        let outline = Pen {
            color: color.or(inherited.color),
            width: if style.contains("invis") { Some(0.0) } else { width },
            dash: dash.map_or(Dash::Solid, |(_, dash)| dash),
        };
        let span = |key| tag.get(key).and_then(|span| span.trim().parse::<u16>().ok());
        let [columns, rows] = ["colspan", "rowspan"].map(|key| span(key).unwrap_or(1).max(1));
        self.draft.count_cells(usize::from(columns) * usize::from(rows))?;
        let port = tag.get("port").map(|port| shown_text(&mut self.draft, &unescaped(port)));
        Ok(Cell {
            extra_span: [columns - 1, rows - 1],
            least_size: self.stated_size(tag),
            paint: Paint { fill, outline, ..Paint::default() },
            port: port.transpose()?,
            hypertext: self.hypertext_of_cell(tag)?,
            ..Cell::default()
        })
    }

    /// In font sizes. It is heeded only where sizes are in points, as Graphviz has them.
    fn stated_size(&self, tag: HtmlTag) -> [f64; 2] {
        let points = |key| tag.get(key).and_then(number).filter(|_| self.graph.engine.is_some());
        ["width", "height"]
            .map(|key| (points(key).unwrap_or(0.0) / self.font_size).clamp(0.0, LARGEST_CELL))
    }

    /// For a label without words that is a table of a given size. PlantUML reserves room so.
    pub fn blank(
        &mut self,
        html: &str,
        attributes: &DotAttributes,
        is_on_line: bool,
    ) -> Option<Blank> {
        let tag = html_tokens(html).find_map(|token| match token {
            HtmlToken::Open(tag @ HtmlTag { name: "table", .. }) => Some(tag),
            _ => None,
        })?;
        let size = Some(self.stated_size(tag)).filter(|size| !size.contains(&0.0))?;
        let flow = self.draft.network().constraints.flow;
        let mut room = size;
        if is_on_line {
            room[usize::from(matches!(flow, Some(Flow::Left | Flow::Right)))] *= 2.0;
        }
        let fill = self.color_list(tag.get("bgcolor").unwrap_or_default(), attributes);
        Some(Blank { size, room, fill: fill.first().copied() })
    }

    /// The pen's width, if the tag states one.
    fn border(&self, tag: HtmlTag, key: &str) -> Option<Option<f64>> {
        let points = number(tag.get(key)?)?;
        // A border is a whole number of points, so an export can only come near its width.
        Some(pen_width(points / self.line_width.round().max(1.0)))
    }

    fn close_cell(
        &mut self,
        open: &mut OpenTable,
        reader: &mut HtmlReader,
        attributes: &DotAttributes,
        style: &TextStyle,
    ) -> Result<()> {
        let Some((mut cell, align)) = open.cell.take() else { return Ok(()) };
        let mut html = reader.take();
        let image = html.take_image();
        let label = self.styled_html(html, align, attributes, style)?;
        if let Some(image) = image {
            self.draft.count_cells(2)?;
            cell.rows.extend(captioned(image, label).rows);
        } else if cell.rows.is_empty() {
            cell.label = label;
        } else if !label.text.is_empty() {
            cell.rows.push(vec![Cell { label, ..Cell::default() }]);
        }
        match open.table.rows.last_mut() {
            Some(row) => row.push(cell),
            None => open.table.rows.push(vec![cell]),
        }
        Ok(())
    }
}

/// Makes one cell of the innermost table and the cell that holds it.
fn close_table(open: &mut Vec<OpenTable>) {
    let Some((OpenTable { table, .. }, outer)) = open.pop().zip(open.last_mut()) else { return };
    let (cell, _) = outer.cell.get_or_insert_default();
    cell.rows.extend(table.rows.into_iter().filter(|row| !row.is_empty()));
    cell.port = cell.port.take().or(table.port);
    cell.least_size = [0, 1].map(|axis| cell.least_size[axis].max(table.least_size[axis]));
    cell.hypertext = table.hypertext.or(cell.hypertext.take());
    if !table.paint.fill.is_empty() {
        cell.paint.fill = table.paint.fill;
    }
    let is_hidden = |pen: &Pen| pen.width == Some(0.0);
    if !is_hidden(&table.paint.outline) || is_hidden(&cell.paint.outline) {
        cell.paint.outline = table.paint.outline;
    }
}
