//! Lines and columns, fitted to a width.

use textwrap::WordSplitter;

use super::{Text, style};

const GAP: usize = 2;
/// A cell wider than this sticks out, rather than pushing every row's next column away.
const WIDEST_COLUMN: usize = 36;
/// Text is not wrapped into a column narrower than this.
const NARROWEST_WRAP: usize = 24;

/// Output that is being laid out.
#[derive(Debug, Default)]
pub struct Page {
    styled: String,
    /// If it is absent, no line is wrapped.
    width: Option<usize>,
}

impl Page {
    /// An empty page of so many columns, or with lines of any length.
    pub fn new(width: Option<usize>) -> Self {
        let styled = String::new();
        Self { styled, width }
    }

    /// The page with its escape sequences.
    pub fn styled(&self) -> &str {
        &self.styled
    }

    /// Adds a bare value, which is never styled or wrapped.
    pub fn value(&mut self, value: &str) {
        self.unwrapped(&Text::from(value));
    }

    /// Adds a line.
    pub fn line(&mut self, text: Text) {
        self.wrap(&Text::default(), &Text::spaces(GAP), &text);
    }

    /// Leaves a blank line, unless the page is empty.
    pub fn gap(&mut self) {
        if !self.styled.is_empty() {
            self.styled.push('\n');
        }
    }

    /// Starts a section.
    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.line(Text::new(style::STRONG, title));
    }

    /// Adds `text` after `lead`, continuing after `hang` on further lines if it does not fit.
    pub fn wrap(&mut self, lead: &Text, hang: &Text, text: &Text) {
        let Some(width) = self
            .width
            .filter(|&width| lead.width() + text.width() > width)
        else {
            return self.unwrapped(&lead.clone().then(text));
        };
        let room = width.saturating_sub(lead.width().max(hang.width()));
        let options = textwrap::Options::new(room.max(NARROWEST_WRAP))
            .word_splitter(WordSplitter::NoHyphenation);
        for (index, part) in textwrap::wrap(text.styled(), options).iter().enumerate() {
            let before = if index == 0 { lead } else { hang };
            self.styled.extend([before.styled(), part, "\n"]);
        }
    }

    /// Adds items side by side, on as many lines as they need. One is broken only if it has a line to itself.
    pub fn flow(&mut self, indent: usize, items: impl IntoIterator<Item = Text>) {
        let (margin, mut line) = (Text::spaces(indent), Text::default());
        for item in items.into_iter().filter(|item| !item.is_empty()) {
            let needed = indent + line.width() + GAP + item.width();
            if !line.is_empty() && self.width.is_some_and(|width| needed > width) {
                self.wrap(&margin, &margin, &std::mem::take(&mut line));
            }
            line = Text::join([line, item], &" ".repeat(GAP));
        }
        if !line.is_empty() {
            self.wrap(&margin, &margin, &line);
        }
    }

    /// Adds rows in aligned columns.
    pub fn grid(&mut self, indent: usize, rows: &[Vec<Text>]) {
        let columns = Columns::fitting(rows);
        for row in rows {
            self.row(indent, &columns, row);
        }
    }

    /// Adds one row of a grid. Its last cell wraps, under the row if there is no room beside it.
    pub fn row(&mut self, indent: usize, columns: &Columns, row: &[Text]) {
        let Some((last, cells)) = trimmed(row).split_last() else {
            return;
        };
        let mut lead = Text::default();
        let mut start = indent;
        for (cell, &width) in cells.iter().zip(&columns.0) {
            if cell.is_empty() {
                start += width;
            } else {
                lead = lead.padded(start).then(cell);
                start += width.max(cell.width() + GAP);
            }
        }
        let room = self
            .width
            .map_or(usize::MAX, |width| width.saturating_sub(start));
        if room < last.width().min(NARROWEST_WRAP) && !lead.is_empty() {
            self.unwrapped(&lead);
            let under = Text::spaces(indent + 2 * GAP);
            self.wrap(&under, &under, last);
        } else {
            self.wrap(&lead.padded(start), &Text::spaces(start), last);
        }
    }

    /// Whether a row of a grid fits on one line.
    pub fn fits(&self, columns: &Columns, row: &[Text]) -> bool {
        let Some((last, cells)) = trimmed(row).split_last() else {
            return true;
        };
        let taken = |(cell, &width): (&Text, &usize)| match cell.is_empty() {
            true => width,
            false => width.max(cell.width() + GAP),
        };
        let start: usize = cells.iter().zip(&columns.0).map(taken).sum();
        self.width.is_none_or(|width| start + last.width() <= width)
    }

    /// Adds a line that must stay whole.
    pub fn unwrapped(&mut self, line: &Text) {
        self.styled.extend([line.styled(), "\n"]);
    }

    /// What `draw` puts on a page of that width, without its styles.
    pub fn plain(width: Option<usize>, draw: impl FnOnce(&mut Self)) -> String {
        let mut page = Self::new(width);
        draw(&mut page);
        anstream::adapter::strip_str(&page.styled).to_string()
    }
}

/// The width of each column of a grid, with the gap after it. An empty column takes no room.
#[derive(Debug)]
pub struct Columns(Vec<usize>);

impl Columns {
    /// The columns that line `rows` up.
    pub fn fitting<'r>(rows: impl IntoIterator<Item = &'r Vec<Text>>) -> Self {
        let mut widths = Vec::new();
        for row in rows {
            widths.resize(widths.len().max(row.len()), 0);
            let cells = trimmed(row);
            for (index, (width, cell)) in widths.iter_mut().zip(cells).enumerate() {
                // Nothing follows a row's last cell, so a long one need not widen its column.
                let limit = if index + 1 == cells.len() {
                    WIDEST_COLUMN / 2
                } else {
                    WIDEST_COLUMN
                };
                if (1..=limit).contains(&cell.width()) {
                    *width = (cell.width() + GAP).max(*width);
                }
            }
        }
        Self(widths)
    }
}

fn trimmed(row: &[Text]) -> &[Text] {
    let last = row.iter().rposition(|cell| !cell.is_empty());
    &row[..last.map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(width: Option<usize>, rows: &[&[&str]]) -> String {
        let rows: Vec<Vec<Text>> = rows
            .iter()
            .map(|row| row.iter().map(Text::from).collect())
            .collect();
        Page::plain(width, |page| page.grid(0, &rows))
    }

    #[test]
    fn columns_line_up_by_display_width_and_empty_ones_vanish() {
        let rows: &[&[&str]] = &[&["鉄人", "", "1"], &["Zoë", "", "2"], &["Al", "", ""]];
        assert_eq!(grid(None, rows), "鉄人  1\nZoë   2\nAl\n");
    }

    #[test]
    fn a_cell_that_sticks_out_keeps_its_distance() {
        let long = "x".repeat(WIDEST_COLUMN + 1);
        assert_eq!(
            grid(None, &[&["a", "b", "c"], &[&long, "b", "c"]]),
            format!("a  b  c\n{long}  b  c\n")
        );
    }

    #[test]
    fn the_last_cell_wraps_beside_the_row_or_else_under_it() {
        let rows: &[&[&str]] = &[&["a long label", "one two three four five six"]];
        assert_eq!(
            grid(Some(40), rows),
            "a long label  one two three four five\n              six\n"
        );
        assert_eq!(
            grid(Some(32), rows),
            "a long label\n    one two three four five six\n"
        );
    }
}
