//! Preparation: the whole cast, scene by scene, and for a referee the means to change it.

use longbox_rules::{Refusal, SceneId};
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::table::verb_form::{Field, VerbForm};
use crate::views::verb_form::{inline, opener};
use crate::views::{cast, frame, manual};

pub async fn page(mut seated: Seated) -> Result<Markup, Problem> {
    // Its commands are about every scene, and must not be kept to the one that the viewer came from.
    let came_from = seated.address.scene.take();
    let body = content(&seated, came_from).await.map_err(Problem::page)?;
    Ok(frame::screen(&seated, "The cast", "scenes", body))
}

async fn content(seated: &Seated, came_from: Option<SceneId>) -> Result<Markup, Refusal> {
    let (characters, scenes) = (
        seated.report("characters").await?,
        seated.report("scenes").await?,
    );
    let played = seated.seat().characters;
    let opens = |id| seated.referees(SceneId::BENCH) || played.contains(&id);
    let prepares = seated.can_act() && seated.is_referee();
    let listed = cast::by_scene(&characters, &scenes, &seated.address, opens, prepares);
    if !prepares {
        return Ok(html! { h1 { "The cast" } (listed) });
    }
    let in_scene = |verb: &str| match came_from.and_then(|it| cast::name_of(&scenes, it)) {
        Some(name) if cast::has_several(&scenes) => Filled::of_verb(verb).giving("scene", name),
        _ => Filled::of_verb(verb),
    };
    let scene = if cast::has_several(&scenes) {
        "scene"
    } else {
        ""
    };
    let mut add = VerbForm::asking(
        seated,
        in_scene("add"),
        &["name", "template", "side", "count", scene, "hidden"],
    )
    .await?;
    let template = add
        .fields
        .iter_mut()
        .find(|it| it.parameter.name == "template");
    let has_templates = template.is_some();
    // With the default one, there would be figures to give.
    if let Some(Field {
        parameter,
        candidates,
        ..
    }) = template
    {
        let default = std::mem::take(&mut parameter.default_value);
        candidates.retain(|it| it.value != default);
        parameter.required = true;
        "Most need no figures".clone_into(&mut parameter.summary);
    }
    let with = if characters.sections.len() > 1 {
        "with"
    } else {
        ""
    };
    let new_scene =
        VerbForm::asking(seated, Filled::of_verb("scene new"), &["name", "private"]).await?;
    let simulation =
        VerbForm::asking(seated, in_scene("simulate"), &[scene, "fights", with]).await?;
    let search = search_form(seated, in_scene("simulate"), [scene, with]).await?;
    Ok(html! {
        h1 { "Cast and scenes" }
        (cast::moving(&listed, &scenes))
        .panels {
            section.panel #adding {
                h2 { "Add characters" }
                @if has_templates { (inline(&add, "Add from the template")) }
                .buttons {
                    (opener(&in_scene("add").giving("side", "villains").with("unfolded", "yes"), "From a finished sheet…"))
                    (opener(&Filled::of_verb("copy"), "A copy of someone…"))
                    a.button href=(seated.address.link("/roster")) { "From a roster or a file" }
                    a.button href=(seated.address.link("/new")) { "Make one by the rules" }
                }
            }
            section.panel #scenes {
                h2 { "A new scene" }
                p.faint { "A scene has its own fight, map and undo. Prepare next week’s in private." }
                (inline(&new_scene, "Make the scene"))
                @if cast::has_several(&scenes) {
                    .buttons {
                        (opener(&Filled::of_verb("scene open"), "Show one to the players…"))
                        (opener(&Filled::of_verb("scene close"), "Close one…"))
                    }
                }
            }
        }
        section.panel #simulation {
            h2 { "Try a fight out" }
            p.faint { "Plays the fight many times by the game’s own tactics. Nothing is logged, and nobody else sees it." }
            (inline(&simulation, "Simulate"))
        }
        section.panel #fair-fight {
            h2 { "Find a fair fight" }
            p.faint {
                "Choose a group of foes, and this finds how many of them make a fair fight. "
                "To vary a number on their sheet or a power instead, name it too. Nothing is changed. "
                (manual::link("odds#finding-a-fair-fight", "How it works"))
            }
            (inline(&search, "Search"))
        }
    })
}

/// It needs only someone to vary. Its fights are few enough for a page's time limit.
async fn search_form(
    seated: &Seated,
    simulate: Filled,
    more: [&str; 2],
) -> Result<VerbForm, Refusal> {
    let filled = simulate
        .giving("from", 1)
        .giving("to", 20)
        .giving("fights", 200);
    let asked = [
        "vary", "from", "to", "chance", "field", "power", "side", "fights",
    ];
    let mut form = VerbForm::asking(seated, filled, &[&asked[..], &more].concat()).await?;
    for needed in form.fields.iter_mut().take(3) {
        needed.parameter.required = true;
    }
    Ok(form)
}
