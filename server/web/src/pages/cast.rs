//! The whole cast, scene by scene.

use longbox_rules::SceneId;
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::views::{frame, scenes};

pub async fn page(seated: Seated) -> Result<Markup, Problem> {
    let characters = seated.report("characters").await.map_err(Problem::page)?;
    let all_scenes = seated.report("scenes").await.map_err(Problem::page)?;
    let seat = seated.seat();
    let opens = |id| seated.referees(SceneId::BENCH) || seat.characters.contains(&id);
    let body = html! {
        h1 { "The cast" }
        (scenes::cast(&characters, &all_scenes, &seated.address, opens))
    };
    Ok(frame::screen(&seated, "The cast", html! {}, body))
}
