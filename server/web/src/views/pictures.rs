//! Showing pictures, and the forms that change them.

use longbox_campaign::MAX_FILE_BYTES;
use longbox_proto::map::v1::Picture;
use longbox_proto::v1::Figure;
use maud::{Markup, html};

use crate::table::Seated;
use crate::table::premise::Premise;

const PICTURES: &str = "image/png,image/jpeg,image/webp";

/// Where a view's pictures are.
#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub seated: &'a Seated,
    /// The view's revision, if it may be in the past.
    pub at: Option<u64>,
}

impl Links<'_> {
    /// It names a scene never, and a moment only if it must, so that the browser fetches each picture once.
    pub fn to(self, picture: &Picture) -> String {
        let Seated {
            campaign,
            caller,
            address,
            ..
        } = self.seated;
        let at = self
            .at
            .filter(|_| !campaign.shows_picture(caller, &picture.hash));
        address
            .in_scene(None)
            .link_at(&format!("/picture/{}", picture.hash), at)
    }

    /// It always stands beside their name, so it has no text of its own.
    pub fn portrait(self, figure: &Figure) -> Markup {
        html! { @if let Some(picture) = &figure.portrait { img.portrait src=(self.to(picture)) alt=""; } }
    }
}

/// A form that the script sends, with the `name`d inputs among `fields`.
fn upload_form(purpose: &str, label: &str, accept: Option<&str>, fields: Markup) -> Markup {
    html! {
        form.arguments data-post="/upload" data-key={ "upload " (purpose) } data-most=(MAX_FILE_BYTES) {
            input type="hidden" name="purpose" value=(purpose);
            label.file { span { (label) } input type="file" accept=[accept] required; }
            (fields)
        }
    }
}

pub fn map_file_form() -> Markup {
    // A phone's chooser greys out endings that it does not know, so this one takes any file.
    upload_form(
        "map",
        "Or a picture, or a Universal VTT file",
        None,
        html! {
            label {
                span { "For a picture: its width, in the game’s metres or feet" }
                input name="width" inputmode="decimal" autocomplete="off";
            }
            button.primary { "Import it" }
        },
    )
}

pub fn map_picture_forms(has_one: bool) -> Markup {
    html! {
        details data-key="map picture" {
            summary { "The map’s picture" }
            (upload_form("picture", "It is stretched to cover the map", None, html! { button.primary { "Use it" } }))
            @if has_one { button data-line="picture remove" data-premise=(Premise::Walls) { "Take the picture away" } }
        }
    }
}

pub fn portrait_forms(figure: &Figure) -> Markup {
    let who = format!("@{}", figure.id);
    html! {
        details.change-portrait data-key="portrait" {
            summary { "Portrait" }
            (upload_form("portrait", "Whoever can see them will see it", Some(PICTURES), html! {
                input type="hidden" name="character" value=(who);
                button.primary { "Use it" }
            }))
            @if figure.portrait.is_some() {
                button data-line={ "portrait remove " (who) } data-premise=(Premise::Character(figure.id)) { "Take the portrait away" }
            }
        }
    }
}
