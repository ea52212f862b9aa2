//! Styled text that is safe to print.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style;
use crate::text::is_hazard;

/// Part of a line, with its styles and its width on screen.
///
/// Every way of making one spells out control characters, and pages take nothing else. So nobody's
/// name or note can move the cursor, change colours or start a line of its own.
#[derive(Clone, Debug, Default)]
pub struct Text {
    styled: String,
    width: usize,
}

impl Text {
    /// Text in one style.
    pub fn new(style: Style, text: impl AsRef<str>) -> Self {
        Self::default().and(style, text)
    }

    /// Blank space.
    pub fn spaces(width: usize) -> Self {
        Self::default().padded(width)
    }

    /// Adds text in a style.
    pub fn and(mut self, style: Style, text: impl AsRef<str>) -> Self {
        let mut safe = String::new();
        for c in text.as_ref().chars() {
            match c {
                '\t' => safe.push(' '),
                c if is_hazard(c) => safe.extend(c.escape_default()),
                c => safe.push(c),
            }
        }
        if !safe.is_empty() {
            self.width += safe.width();
            // Writing to a string cannot fail.
            let _ = write!(self.styled, "{style}{safe}{style:#}");
        }
        self
    }

    /// Adds unstyled text.
    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.and(style::PLAIN, text)
    }

    /// Adds other text.
    pub fn then(mut self, other: &Self) -> Self {
        self.styled.push_str(&other.styled);
        self.width += other.width;
        self
    }

    /// Adds spaces until it is `width` wide.
    pub fn padded(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width);
        self.plain(" ".repeat(missing))
    }

    /// Those of `parts` that are not empty, with a separator between them.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        let joined = parts.reduce(|all, part| all.plain(separator).then(&part));
        joined.unwrap_or_default()
    }

    /// How many columns it takes.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether there is nothing to it.
    pub fn is_empty(&self) -> bool {
        self.styled.is_empty()
    }

    /// The text with its escape sequences.
    pub fn styled(&self) -> &str {
        &self.styled
    }
}

impl<S: AsRef<str>> From<S> for Text {
    fn from(text: S) -> Self {
        Self::new(style::PLAIN, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        let text = Text::from("a\u{1b}[2J\r\n\u{9b}\u{202e}\tb");
        assert_eq!(text.styled(), r"a\u{1b}[2J\r\n\u{9b}\u{202e} b");
    }

    #[test]
    fn width_counts_columns_and_not_styles() {
        assert_eq!(Text::new(style::BAD, "鉄人").plain("e\u{301}").width(), 5);
    }
}
