//! Help on verbs.

use longbox_proto::v1::{FlagHelp, VerbHelp};

use super::page::Columns;
use super::{Page, Text, style};

/// Lays out the server's help, which is a list in brief or a few verbs in full.
pub fn draw(page: &mut Page, verbs: &[VerbHelp]) {
    if verbs.iter().all(|verb| verb.flags.is_empty()) {
        return overview(page, verbs, &[]);
    }
    for verb in verbs {
        page.heading(&verb.usage);
        page.line(Text::from(&verb.summary));
        page.gap();
        page.grid(2, &Vec::from_iter(verb.flags.iter().map(flag_row)));
        if !verb.example.is_empty() {
            page.gap();
            page.line(Text::from("Example: ").and(style::LABEL, &verb.example));
        }
    }
}

/// Lists verbs under their headings, and then the flags that any of them takes.
pub fn overview(page: &mut Page, verbs: &[VerbHelp], flags: &[FlagHelp]) {
    let verbs = verbs
        .iter()
        .map(|verb| (verb.group.as_str(), verb_row(verb)));
    let flags = flags
        .iter()
        .map(|flag| ("Flags for any verb", flag_row(flag)));
    let rows: Vec<_> = verbs.chain(flags).collect();
    let columns = Columns::fitting(rows.iter().map(|(_, row)| row));
    let mut done = Vec::new();
    for (group, _) in &rows {
        if done.contains(&group) {
            continue;
        }
        done.push(group);
        page.heading(group);
        for (_, row) in rows.iter().filter(|(other, _)| other == group) {
            page.row(2, &columns, row);
        }
    }
    page.gap();
    page.line(Text::new(
        style::FAINT,
        "`longbox help VERB` explains a verb and its flags.",
    ));
}

fn verb_row(verb: &VerbHelp) -> Vec<Text> {
    let usage = match verb.usage.strip_prefix(&verb.name) {
        Some(takes) => Text::new(style::LABEL, &verb.name).plain(takes),
        None => Text::from(&verb.usage),
    };
    vec![usage, Text::from(&verb.summary)]
}

fn flag_row(flag: &FlagHelp) -> Vec<Text> {
    vec![
        Text::new(style::LABEL, &flag.usage),
        Text::from(&flag.summary),
    ]
}
