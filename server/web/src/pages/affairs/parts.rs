//! Markup that these screens share.

use longbox_proto::v1::Report;
use maud::{Markup, html};

use crate::table::Seated;
use crate::table::address::Address;
use crate::views::{frame, menu};

/// A page that follows play. `help` is its topic in the manual.
pub fn live(seated: &Seated, title: &str, help: &str, content: Markup) -> Markup {
    frame::screen(seated, title, help, html! { h1 { (title) } (content) })
}

/// A page that does not, since drawing it reads the history.
pub fn still(seated: &Seated, title: &str, help: &str, content: Markup) -> Markup {
    let body = html! {
        (menu::header(seated, help))
        main.screen { h1 { (title) } (content) }
    };
    frame::seated(seated, title, "beside", body)
}

/// A form that leads to `page`, with its fields in the address.
pub fn asking(address: &Address, page: &str, id: &str, fields: Markup) -> Markup {
    html! {
        form.stack #(id) method="get" action={ (address.path) (page) } {
            // A browser drops the query of such a form's action.
            input type="hidden" name="seat" value=(address.seat);
            @if let Some(seat) = address.sees_as { input type="hidden" name="as" value=(seat); }
            @if address.scene.is_some() { input type="hidden" name="scene" value=(address.scene_word()); }
            (fields)
        }
    }
}

/// A box to tick, which posts `true`.
pub fn tick(name: &str, label: &str) -> Markup {
    html! { label.tick { input type="checkbox" name=(name) value="true"; (label) } }
}

/// Text to be pasted elsewhere.
pub fn copyable(id: &str, label: &str, text: &str, rows: u8) -> Markup {
    html! {
        .field {
            label for=(id) { (label) }
            textarea.copyable #(id) readonly rows=(rows) { (text) }
            .buttons { button type="button" data-copy=(id) { "Copy" span.unseen { ": " (label) } } span role="status" {} }
        }
    }
}

/// A character or a scene.
pub struct Named {
    pub id: u32,
    pub name: String,
}

impl Named {
    /// Those in the `characters` or the `scenes` report.
    pub fn all_in(report: Report) -> Vec<Self> {
        let fields = report
            .sections
            .into_iter()
            .flat_map(|section| section.fields);
        let named = fields.filter_map(|field| {
            let id = field.key.strip_prefix('@')?.parse().ok()?;
            Some(Self {
                id,
                name: field.label,
            })
        });
        named.collect()
    }

    /// As a command takes it.
    pub fn word(&self) -> String {
        format!("@{}", self.id)
    }
}

/// The options of a picker.
pub fn options(all: &[Named], chosen: &str) -> Markup {
    html! { @for one in all { option value=(one.word()) selected[one.word() == chosen] { (one.name) } } }
}
