//! The switcher between scenes, drawn from the seat's own `scenes` report, whose keys are ids.

use longbox_proto::v1::{Field, Report};
use longbox_rules::SceneId;
use maud::{Markup, html};

use crate::table::address::Address;

/// The number in a key such as `@3`.
pub(super) fn id_of(field: &Field) -> Option<u32> {
    field.key.strip_prefix('@')?.parse().ok()
}

pub(super) fn listed(scenes: &Report) -> impl Iterator<Item = (SceneId, &Field)> {
    let fields = scenes.sections.iter().flat_map(|section| &section.fields);
    fields.filter_map(|field| Some((SceneId(id_of(field)?), field)))
}

/// Nothing, while there is nowhere to go but `main` and the bench.
pub fn switcher(scenes: &Report, address: &Address, offers_bench: bool) -> Markup {
    let is_here = |scene| address.scene == Some(scene);
    let has_choice = is_here(SceneId::BENCH) || listed(scenes).any(|(id, _)| id > SceneId::BENCH);
    let offered =
        listed(scenes).filter(|&(id, _)| id != SceneId::BENCH || offers_bench || is_here(id));
    html! {
        @if has_choice {
            nav.scenes aria-label="Scenes" {
                @for (scene, field) in offered {
                    a href=(address.in_scene(Some(scene)).link("")) aria-current=[is_here(scene).then_some("page")] {
                        b { bdi { (field.label) } }
                        small { (field.value) }
                    }
                }
            }
        }
    }
}
