//! The palette. It keeps to the terminal's own colours, which suit its background.

use anstyle::{AnsiColor, Style};

/// Ordinary text.
pub const PLAIN: Style = Style::new();
/// Headlines, headings and names.
pub const STRONG: Style = Style::new().bold();
/// What can be skipped at a glance.
pub const FAINT: Style = Style::new().dimmed();
/// What has been undone.
pub const STRUCK: Style = FAINT.strikethrough();
/// Labels, and words that can be typed.
pub const LABEL: Style = AnsiColor::Cyan.on_default();
/// Someone is being waited for.
pub const WAITING: Style = AnsiColor::Magenta.on_default().bold();
/// All is well.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// Worth a look.
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
/// Errors, and tracks that are nearly spent.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
