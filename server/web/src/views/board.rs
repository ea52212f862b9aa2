//! The board: what the viewer must do now and how they are, and then the turn order.
//!
//! A button's `data-line` is sent with the nearest `data-premise` and `data-drawn` around it.

use longbox_proto::line;
use longbox_proto::v1::{Figure, ListChoicesResponse, Table};
use longbox_rules::{SceneId, names};
use maud::{Markup, html};

use super::pictures::Links;
use super::{deeds, feed, figures, manual, map, prompts};
use crate::table::Seated;
use crate::table::acting::Controls;
use crate::table::filled::Filled;
use crate::table::premise::Premise;
use crate::words::{plain, spaced};

/// What a referee reaches for in play, of which a game has most.
const TOOLS: [&str; 7] = [
    "volley",
    "damage",
    "heal",
    "effect start",
    "test",
    "feat",
    "roll",
];

/// The most of a player's own characters that are kept in view, and the most names in a sentence.
const FEW: usize = 3;

/// The rest of a crowd are picked from the turn order.
const MAX_TABS: usize = 12;

/// `shown` are the figures as the page already has them.
pub fn draw(
    table: &Table,
    shown: &[Figure],
    links: Links,
    controls: Option<&Controls>,
    switcher: &Markup,
) -> Markup {
    let seated = links.seated;
    let is_bench = seated.address.scene == Some(SceneId::BENCH);
    let refereeing = controls.filter(|it| it.is_referee);
    let is_a_players = !seated.referees(seated.scene()) || seated.address.sees_as.is_some();
    let own = Vec::from_iter(
        table
            .figures
            .iter()
            .filter(|it| it.yours && is_a_players)
            .take(FEW),
    );
    // A waiting claim holds nobody up.
    let is_held_up = table.prompts.iter().any(|open| open.claimant.is_empty());
    let is_a_draft = |id| {
        table
            .figures
            .iter()
            .any(|it| it.id == id && figures::is_a_draft(it))
    };
    let options = controls
        .and_then(|it| it.options.as_ref())
        .filter(|list| !is_held_up && !is_a_draft(list.character));
    html! {
        #board data-drawn=(table.revision) data-turn=(turn(table)) data-acting-as=[options.map(|it| it.character)] {
            .now {
                (switcher)
                (round(table, is_bench))
                @if let Some(controls) = refereeing { (referee_buttons(table, controls, is_bench)) }
                @if !own.is_empty() { ul.own aria-label="How you are" { (figures::list(own.iter().copied(), links, false)) } }
                (prompts::draw(table, controls.is_some()))
                @if let (Some(list), Some(controls)) = (options, controls) { (actor(table, list, controls)) }
                @else if !is_held_up { (waiting(table, refereeing.is_some())) }
                @if controls.is_some() { (next_steps(table, seated, refereeing.is_some())) }
                @if refereeing.is_some() { (tools(table, seated, is_bench)) }
            }
            section.roll aria-label="Turn order" {
                ol.order { (figures::list_since(&table.figures, shown, links, refereeing.is_some())) }
                .under-order { @if !is_bench && refereeing.is_some_and(|it| !it.has_map) { (map::new_map_form()) } }
            }
        }
    }
}

/// Changes when the turn moves on, which makes a button that has not moved mean something else.
fn turn(table: &Table) -> String {
    let acting = Vec::from_iter(table.figures.iter().filter(|figure| figure.acting));
    let whose = if let [only] = acting[..] { only.id } else { 0 };
    format!("{} {} {whose}", table.round, table.phase)
}

fn round(table: &Table, is_bench: bool) -> Markup {
    html! {
        section.round aria-label="The round" {
            h2 {
                @if is_bench { "The bench" } @else {
                    @if !table.scene.is_empty() { bdi { (table.scene) } " · " }
                    @if table.round == 0 { "No fight" } @else { "Round " (table.round) }
                }
            }
            @if table.private { span.badge.secret { "private" } }
            span.faint { (plain(&table.phase)) }
            (figures::badges(&table.effects))
        }
    }
}

/// Whether a fight has left only one side standing.
fn is_decided(table: &Table) -> bool {
    let fighters = table
        .figures
        .iter()
        .filter(|it| !it.bystander && !figures::is_a_draft(it));
    let (fallen, standing): (Vec<&Figure>, Vec<_>) =
        fighters.partition(|it| figures::down(it).is_some());
    table.round > 0
        && !fallen.is_empty()
        && standing
            .windows(2)
            .all(|pair| pair[0].side == pair[1].side && !pair[0].side.is_empty())
}

fn referee_buttons(table: &Table, controls: &Controls, is_bench: bool) -> Markup {
    html! {
        .running {
            @if is_decided(table) {
                button.primary data-line="fight end" data-premise=(Premise::Fight) { "End the fight" }
                button data-line="next" data-premise=(Premise::Turn) { "Next" }
            } @else if table.round > 0 {
                button.primary data-line="next" data-premise=(Premise::Turn) data-repeatable { "Next" }
            } @else if !is_bench && !table.figures.is_empty() {
                button.primary data-line="fight start" data-premise=(Premise::Fight) { "Start a fight" }
            }
            @if let Some(undoable) = &controls.undoable {
                @let line = if undoable.is_whole_action { "undo --action" } else { "undo" };
                button.undo data-line=(line) data-premise=(Premise::Log) { "Undo " small { (feed::title(&undoable.commit)) } }
            }
        }
    }
}

/// One character's options, with a way to each of the others who may act.
fn actor(table: &Table, list: &ListChoicesResponse, controls: &Controls) -> Markup {
    let is_shown = |it: &Figure| it.id == list.character;
    let able = Vec::from_iter(table.figures.iter().filter(|it| it.may_act || is_shown(it)));
    let side = able
        .iter()
        .find(|it| is_shown(it))
        .map_or("", |it| &it.side);
    let has_company = !side.is_empty() && able.iter().filter(|it| it.side == side).count() > 1;
    html! {
        section.actor aria-labelledby="actor-title" {
            h2 #actor-title .unseen[able.len() > 1] { bdi { (list.character_name) } " can" }
            @if able.len() > 1 {
                .tabs role="group" aria-label="Who acts" {
                    @for one in able.iter().enumerate().filter_map(|(place, it)| (place < MAX_TABS || is_shown(it)).then_some(it)) {
                        button data-actor=(one.id) data-key={ "actor " (one.id) } aria-pressed=(is_shown(one)) { bdi { (one.name) } }
                    }
                }
            }
            (deeds::draw(list))
            @if table.round > 0 && !list.choices.is_empty() {
                p.links data-premise=(Premise::Character(list.character)) {
                    button.link data-line=(line::join(["auto", &list.character_name])) { "Play this turn for me" }
                    @if controls.is_referee && has_company {
                        button.link data-line=(line::join(["auto", "--side", side])) { "Play all the " bdi { (side) } }
                    }
                    @if controls.has_map { span.faint { "To move, tap a place on the map." } }
                }
            }
        }
    }
}

/// Whose turn it is, for someone who has nothing to do.
fn waiting(table: &Table, is_referee: bool) -> Markup {
    let mut acting = Vec::from_iter(
        table
            .figures
            .iter()
            .filter(|it| it.acting)
            .map(|it| it.name.clone()),
    );
    if acting.len() > FEW {
        let others = acting.split_off(FEW - 1).len();
        acting.push(format!("{others} others"));
    }
    html! {
        @if table.round > 0 && !(is_referee && acting.is_empty()) {
            p.turn-of { "Waiting for " @if acting.is_empty() { "the referee" } @else { (names::list(&acting, "and")) } "." }
        }
    }
}

/// For a table that is not ready to play.
fn next_steps(table: &Table, seated: &Seated, is_referee: bool) -> Markup {
    let to =
        |page: &str, text: &str| html! { a.button href=(seated.address.link(page)) { (text) } };
    html! {
        @if is_referee && table.figures.is_empty() {
            section.panel {
                h2 { "Nobody is here yet" }
                .buttons {
                    @if seated.referees(SceneId::BENCH) { (to("/people", "Invite the players")) }
                    (to("/cast", "Add characters"))
                }
                p { (manual::link("tutorial", "The tutorial")) " goes through a first evening." }
            }
        } @else if !is_referee && !table.figures.iter().any(|it| it.yours) {
            section.panel {
                h2 { "You have nobody in this scene" }
                .buttons { (to("/new", "Make a character")) (to("/cast", "See the cast")) }
            }
        } @else if let Some(draft) = table.figures.iter().find(|it| it.yours && !is_referee && figures::is_a_draft(it)) {
            a.button.primary href=(seated.address.link(&format!("/new/{}", draft.id))) { span { "Go on making " bdi { (draft.name) } } }
        } @else if table.round == 0 {
            p.links {
                a href=(seated.address.link("/downtime")) { "Between fights" }
                @if is_referee && table.figures.iter().any(figures::is_a_draft) { a href=(seated.address.link("/new")) { "Characters being made" } }
            }
        }
    }
}

fn tools(table: &Table, seated: &Seated, is_bench: bool) -> Markup {
    let verbs = TOOLS
        .into_iter()
        .filter(|name| seated.campaign.has_verb(name));
    html! {
        @if !table.figures.is_empty() {
            p.links.tools {
                @for verb in verbs {
                    @let form = Filled::of_verb(verb).query();
                    button.link data-form=(form) data-key=(form) { (spaced(verb.trim_end_matches(" start"))) "…" }
                }
                @if !is_bench { button.link data-line="simulate" data-premise=(Premise::Fight) { "Simulate" } }
                button.link data-line="redo" data-premise=(Premise::Log) { "Redo" }
                @if table.round > 0 && !is_decided(table) { button.link data-line="fight end" data-premise=(Premise::Fight) { "End the fight" } }
            }
        }
    }
}
