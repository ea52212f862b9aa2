//! The whole cast, drawn from the seat's own `scenes` and `characters` reports.

use longbox_proto::v1::Report;
use longbox_rules::SceneId;
use maud::{Markup, html};

use super::scenes::{id_of, listed};
use super::verb_form::opener;
use crate::table::address::Address;
use crate::table::filled::{Filled, field_of};

/// Whether there is any scene but `main` and the bench.
pub fn has_several(scenes: &Report) -> bool {
    listed(scenes).any(|(id, _)| id > SceneId::BENCH)
}

pub fn name_of(scenes: &Report, scene: SceneId) -> Option<&str> {
    listed(scenes)
        .find(|&(id, _)| id == scene)
        .map(|(_, field)| field.label.as_str())
}

/// A panel to a scene. `opens` says whether the viewer can open the sheet of someone on the bench.
pub fn by_scene(
    characters: &Report,
    scenes: &Report,
    address: &Address,
    opens: impl Fn(u32) -> bool,
    has_ticks: bool,
) -> Markup {
    html! {
        .panels {
            @for (scene, named) in listed(scenes) {
                @let there = characters.sections.iter().filter(|section| section.title == named.label);
                section.panel {
                    h2 { a href=(address.in_scene(Some(scene)).link("")) { bdi { (named.label) } } }
                    p.faint { (named.value) }
                    ul.cast {
                        @for field in there.flat_map(|section| &section.fields) {
                            li {
                                @if has_ticks { input type="checkbox" name=(field_of("characters")) value=(field.key) aria-label=(field.label) data-key=(field.key); }
                                span {
                                    @match id_of(field).filter(|&id| scene != SceneId::BENCH || opens(id)) {
                                        Some(id) => a href=(address.link(&format!("/sheet/{id}"))) { bdi { (field.label) } },
                                        None => bdi { (field.label) },
                                    }
                                    " " small { (field.value) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The cast with its ticks, and what can be done with those who are ticked.
pub fn moving(cast: &Markup, scenes: &Report) -> Markup {
    html! {
        form.verb #moving data-post="/form" {
            (cast)
            .buttons role="group" aria-label="With those ticked" {
                b { "Those ticked:" }
                button name="verb" value="send" { "Send to" }
                select name=(field_of("to")) aria-label="The scene to send them to" data-key="to" {
                    @for (_, named) in listed(scenes).filter(|&(id, _)| id != SceneId::BENCH) { option { (named.label) } }
                }
                button name="verb" value="bench" { "Bench" }
                button name="verb" value="hide" { "Hide" }
            }
            div data-answer role="status" {}
            .buttons {
                (opener(&Filled::of_verb("set").giving("field", "side"), "Change someone’s side…"))
                @for (verb, label) in [("reveal", "Reveal someone…"), ("rename", "Rename…"), ("remove", "Remove…")] { (opener(&Filled::of_verb(verb), label)) }
            }
        }
    }
}
