//! A character sheet, and a report, which is laid out like one.

use longbox_proto::v1::{Field, Figure, Report, Section, Sheet};

use super::{Page, Text, lists, style, table};

/// Lays out a sheet.
pub fn draw(page: &mut Page, sheet: &Sheet) {
    if let Some(figure) = &sheet.figure {
        vitals(page, figure, sheet.revision);
    }
    if sheet.brief.is_empty() {
        return sections(page, &sheet.sections);
    }
    page.gap();
    page.grid(2, &Vec::from_iter(sheet.brief.iter().map(row)));
    page.gap();
    page.line(Text::new(
        style::FAINT,
        "`--full` shows every figure, with its working.",
    ));
}

/// Lays out a report.
pub fn draw_report(page: &mut Page, report: &Report) {
    let title = [
        Text::new(style::STRONG, &report.title),
        Text::new(style::FAINT, format!("#{}", report.revision)),
    ];
    page.line(Text::join(title, " · "));
    sections(page, &report.sections);
}

fn sections(page: &mut Page, sections: &[Section]) {
    for section in sections.iter().filter(|section| !section.fields.is_empty()) {
        page.heading(&section.title);
        page.grid(2, &Vec::from_iter(section.fields.iter().map(row)));
    }
}

fn vitals(page: &mut Page, figure: &Figure, revision: u64) {
    let title = [
        Text::new(style::STRONG, &figure.name),
        Text::from(&figure.side),
        Text::from(if figure.hidden { "hidden" } else { "" }),
        Text::new(style::GOOD, if figure.acting { "has the turn" } else { "" }),
        Text::from(&figure.turn),
        Text::new(style::FAINT, format!("#{revision}")),
    ];
    page.line(Text::join(title, " · "));
    page.flow(2, figure.tracks.iter().map(|it| table::labelled(it, 0)));
    lists::conditions(page, &figure.conditions);
}

fn row(field: &Field) -> Vec<Text> {
    let value = match field.value.as_str() {
        "" => Text::new(style::FAINT, "none"),
        value => Text::from(value),
    };
    vec![
        Text::new(style::LABEL, &field.label),
        value,
        Text::new(style::FAINT, &field.working),
    ]
}
