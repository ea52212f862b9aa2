//! A list of notes.

use longbox_proto::v1::Note;
use maud::{Markup, html};

/// Scenes are named only if there is more than one.
pub fn draw(notes: &[Note]) -> Markup {
    let has_scenes = notes.iter().any(|note| note.scene_id != notes[0].scene_id);
    html! {
        ul.listing {
            @for note in notes {
                li {
                    p.note { (note.text) }
                    small {
                        "#" (note.revision) " · " (if note.secret { "secret" } else { "public" }) ", by " bdi { (note.author) }
                        @if has_scenes && !note.scene.is_empty() { " · " bdi { (note.scene) } }
                    }
                }
            }
        }
    }
}
