//! A worksheet's parts and rows.

use longbox_rules::{Part, Purpose, Row, Worksheet};
use maud::{Markup, html};

use super::{plain, step};
use crate::table::address::Address;
use crate::table::premise::Premise;

/// A value longer than this goes under its label.
const SHORT: usize = 22;

/// How a page draws its worksheet.
#[derive(Clone, Copy)]
pub struct Desk<'a> {
    pub address: &'a Address,
    /// The revision that it is of, if that is in the past.
    pub at: Option<u64>,
    /// It is there to be read, so a row's buttons are put away with its editor.
    pub is_for_reading: bool,
    /// The page that its leading forms go on to.
    pub next: Option<&'a str>,
}

impl<'a> Desk<'a> {
    pub fn new(address: &'a Address) -> Self {
        Self {
            address,
            at: None,
            is_for_reading: false,
            next: None,
        }
    }

    pub fn link(self, purpose: Purpose) -> String {
        let at = |page: String| self.address.link_at(&page, self.at);
        match purpose {
            Purpose::Starting => self.address.link("/new"),
            Purpose::Making(who) => self.address.link(&format!("/new/{}", who.0)),
            Purpose::Downtime => self.address.link("/downtime"),
            Purpose::Career(who) => self.address.link(&format!("/downtime/{}", who.0)),
            Purpose::Sheet(who) => at(format!("/sheet/{}", who.0)),
            Purpose::PlayersSheet(who) => at(format!("/sheet/{}/as-player", who.0)),
        }
    }

    /// The worksheets to go on to.
    pub fn links(self, page: &Worksheet) -> Markup {
        html! { @for (label, purpose) in &page.links { a.button href=(self.link(*purpose)) { (label) } } }
    }

    pub fn parts(self, page: &Worksheet) -> Markup {
        let premise = (page.figure.as_ref()).map_or(Premise::Fight, |it| Premise::Character(it.id));
        html! { .parts data-premise=(premise) { @for one in &page.parts { (self.part(one)) } } }
    }

    fn part(self, part: &Part) -> Markup {
        let body = html! {
            @if !part.note.is_empty() { p.faint { (part.note) } }
            @if !part.rows.is_empty() {
                ul.items.tiles[part.is_figures] { @for one in &part.rows { (self.row(one)) } }
            }
            @if !part.steps.is_empty() {
                .steps { @for one in &part.steps { (step::draw(one, "", self.next)) } }
            }
        };
        html! {
            @if part.is_folded {
                // A title may hold a figure, which changes while the part is open.
                @let key = part.rows.first().map_or(&part.title, |row| &row.label);
                details.panel.part data-key={ "part " (key) } { summary { h2 { (part.title) } } (body) }
            } @else {
                section.panel.part.broad[part.is_figures].unwritten[part.rows.iter().all(Row::is_blank)] {
                    h2 { (part.title) } (body)
                }
            }
        }
    }

    fn row(self, row: &Row) -> Markup {
        let value = row.value.as_deref().unwrap_or_default();
        let (tucked, in_view) = match self.is_for_reading || row.edit.is_some() {
            true => (&row.steps[..], &[][..]),
            false => (&[][..], &row.steps[..]),
        };
        let steps = |all: &[_]| {
            html! {
                @if !all.is_empty() { .steps { @for one in all { (step::draw(one, &row.label, None)) } } }
            }
        };
        html! {
            li.item.kept[row.is_secret].unwritten[row.is_blank()] {
                .what {
                    @match row.link {
                        Some(purpose) => a.button href=(self.link(purpose)) { (row.label) },
                        None => span.label { (row.label) },
                    }
                    @if row.is_secret { " " span.badge.secret { "Referee only" } }
                    @if !value.is_empty() { " " b.value.long[value.chars().count() > SHORT] { (value) } }
                    @if !row.meaning.is_empty() { " " small { (plain(&row.meaning)) } }
                }
                @if row.edit.is_some() || !tucked.is_empty() {
                    details.edit data-key={ "edit " (row.label) } data-closes {
                        summary { @if row.is_blank() { "Write" } @else { "Edit" } span.unseen { " " (row.label) } }
                        @if let Some(edit) = &row.edit { (step::form(edit, &row.label, None)) }
                        (steps(tucked))
                    }
                }
                (steps(in_view))
            }
        }
    }
}
