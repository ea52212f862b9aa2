//! What a character can do, with a row for each deed rather than for each target.

use longbox_proto::deeds::{ANYONE, grouped};
use longbox_proto::v1::ListChoicesResponse;

use super::{Page, Text, style};

/// What a character can do now.
pub fn draw(page: &mut Page, list: &ListChoicesResponse) {
    let name = &list.character_name;
    if list.choices.is_empty() {
        return page.line(Text::from(format!("{name} can do nothing now.")));
    }
    page.heading(&format!("{name} can"));
    let groups = grouped(&list.choices);
    let rows = groups.iter().map(|group| {
        // The targets are much the same for every deed. Any other list belongs to its row.
        let (line, description) = match group.placeholder() {
            None => (group.line(), group.first.description.clone()),
            Some(placeholder) => {
                let words = Vec::from_iter(group.targets.iter().map(|(word, _)| word.as_str()));
                let listed = format!("{}: {}", group.first.description, words.join(", "));
                (group.line_with(&placeholder), listed)
            }
        };
        vec![
            Text::new(style::LABEL, line),
            Text::new(style::NOTABLE, &group.first.cost),
            Text::from(description),
        ]
    });
    page.grid(2, &Vec::from_iter(rows));
    let mut anyone: Vec<&str> = Vec::new();
    let aimed = groups.iter().filter(|it| it.placeholder().is_none());
    for (name, _) in aimed.flat_map(|group| &group.targets) {
        if !anyone.contains(&name.as_str()) {
            anyone.push(name);
        }
    }
    if !anyone.is_empty() {
        page.gap();
        page.line(
            Text::new(style::LABEL, ANYONE).plain(format!(" is one of {}.", anyone.join(", "))),
        );
    }
    if !list.next_page_token.is_empty() {
        page.line(Text::new(style::FAINT, "  …and more."));
    }
}
