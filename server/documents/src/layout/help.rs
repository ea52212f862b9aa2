//! Help on verbs and rules.

use longbox_proto::v1::{FlagHelp, Help, HelpTopic, Passage, VerbHelp};

use super::page::Columns;
use super::{Page, Text, style};

/// Lays out the server's help.
pub fn draw(page: &mut Page, help: &Help) {
    if !help.topics.is_empty() {
        return first_screen(page, &help.verbs, &help.topics);
    }
    let (brief, full): (Vec<_>, Vec<_>) =
        (help.verbs.iter().cloned()).partition(|verb| verb.flags.is_empty());
    in_full(page, &full);
    if !brief.is_empty() {
        overview(page, &brief, &[]);
    }
    passages(page, &help.passages);
}

/// Lists the common verbs, and says how to find the rest.
pub fn first_screen(page: &mut Page, verbs: &[VerbHelp], topics: &[HelpTopic]) {
    let rows = verbs.iter().filter(|verb| verb.common).map(|verb| {
        let gist = verb.summary.split(['.', ';', ',']).next();
        vec![usage(verb), Text::from(gist.unwrap_or_default())]
    });
    page.grid(2, &Vec::from_iter(rows));
    page.gap();
    let names = topics.iter().map(|topic| Text::from(&topic.name));
    let more = [
        ("help TOPIC", Text::join(names, ", ")),
        ("help all", Text::from("Every verb")),
        (
            "help WORD",
            Text::from("A verb, a power, a spell, a skill or a rule id"),
        ),
    ];
    let rows = more.map(|(line, gives)| vec![Text::new(style::LABEL, line), gives]);
    page.grid(2, &rows);
}

fn passages(page: &mut Page, passages: &[Passage]) {
    for section in passages.chunk_by(|one, next| one.section == next.section) {
        page.heading(&section[0].section);
        for alike in section.chunk_by(|one, next| one.subjects == next.subjects) {
            let subjects = Text::new(style::LABEL, alike[0].subjects.join(", "));
            let indent = if subjects.is_empty() { 2 } else { 4 };
            page.grid(2, &[vec![subjects]]);
            for line in alike.iter().flat_map(|passage| &passage.lines) {
                page.wrap(
                    &Text::spaces(indent),
                    &Text::spaces(indent + 2),
                    &line.into(),
                );
            }
        }
    }
}

fn in_full(page: &mut Page, verbs: &[VerbHelp]) {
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
    vec![usage(verb), Text::from(&verb.summary)]
}

fn usage(verb: &VerbHelp) -> Text {
    match verb.usage.strip_prefix(&verb.name) {
        Some(takes) => Text::new(style::LABEL, &verb.name).plain(takes),
        None => Text::from(&verb.usage),
    }
}

fn flag_row(flag: &FlagHelp) -> Vec<Text> {
    vec![
        Text::new(style::LABEL, &flag.usage),
        Text::from(&flag.summary),
    ]
}
