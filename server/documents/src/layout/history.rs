//! Answers about the campaign and its log: why a value is so, the seats and the bookmarks.

use longbox_proto::v1::{Bookmark, ListChangesResponse, ListSeatsResponse};

use super::{Page, Text, style};

/// How a value came to be what it is, oldest step first.
pub fn changes(page: &mut Page, list: &ListChangesResponse) {
    let shown = |value: &str| {
        if value.is_empty() {
            "none".to_owned()
        } else {
            value.to_owned()
        }
    };
    page.heading(&format!(
        "{}'s {} is {}",
        list.character_name,
        list.field,
        shown(&list.value)
    ));
    if !list.next_page_token.is_empty() {
        let earlier = format!(
            "  For what came before these, add --at {}.",
            list.next_page_token
        );
        page.line(Text::new(style::FAINT, earlier));
    }
    let rows = list.changes.iter().rev().map(|change| {
        let detail = change
            .event
            .as_ref()
            .map(|event| &event.text)
            .filter(|text| **text != change.headline);
        vec![
            Text::new(style::NOTABLE, format!("#{}", change.revision)),
            Text::from(format!("{} → ", shown(&change.before)))
                .and(style::STRONG, shown(&change.after)),
            Text::join(
                [
                    Text::from(&change.headline),
                    Text::new(style::FAINT, detail.map_or("", String::as_str)),
                ],
                ": ",
            ),
        ]
    });
    page.grid(2, &Vec::from_iter(rows));
}

/// Who has a seat.
pub fn seats(page: &mut Page, list: &ListSeatsResponse) {
    let seats = &list.seats;
    if seats.is_empty() {
        return page.line(Text::from(
            "Nobody has a seat. `longbox invite NAME --plays CHARACTER` gives one.",
        ));
    }
    let rows = seats.iter().map(|listing| {
        let name = listing.seat.as_ref().map_or("", |seat| &seat.name);
        let description = Text::from(&listing.description)
            .and(style::FAINT, if listing.yours { " (you)" } else { "" });
        let ids = (listing.enrolments.iter()).map(|it| Text::new(style::FAINT, &it.outside_id));
        vec![
            Text::new(style::STRONG, name),
            description,
            Text::join(ids, ", "),
        ]
    });
    page.grid(0, &Vec::from_iter(rows));
    if !list.next_page_token.is_empty() {
        page.line(Text::new(
            style::FAINT,
            "…and more, which the API's ListSeats gives.",
        ));
    }
}

/// The named revisions.
pub fn bookmarks(page: &mut Page, bookmarks: &[Bookmark]) {
    if bookmarks.is_empty() {
        return page.line(Text::from(
            "There are no bookmarks. `bookmark NAME` sets one.",
        ));
    }
    let row = |mark: &Bookmark| {
        vec![
            Text::new(style::NOTABLE, format!("#{}", mark.revision)),
            Text::from(&mark.name),
        ]
    };
    page.grid(0, &Vec::from_iter(bookmarks.iter().map(row)));
}
