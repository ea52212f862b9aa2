//! Preparation: the whole cast, scene by scene, and for a referee the means to change it.

use longbox_rules::{Refusal, SceneId};
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::table::verb_form::{Field, VerbForm};
use crate::views::verb_form::{inline, opener};
use crate::views::{cast, frame};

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
    let asked = [
        scene, "vary", "field", "power", "from", "to", "chance", "side", "fights", with,
    ];
    let search = VerbForm::asking(seated, in_scene("simulate"), &asked).await?;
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
            p.faint { "Varies how many of someone there are, a number on their sheet or a power, until a side’s chance is near your figure. Nothing changes." }
            (inline(&search, "Search"))
        }
    })
}
