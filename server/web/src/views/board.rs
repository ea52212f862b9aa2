//! The turn order, the open prompts and the viewer's options.
//!
//! A button's `data-line` is sent with the nearest `data-premise` and `data-drawn` around it.

use longbox_proto::deeds::{self, ANYONE, Group};
use longbox_proto::line;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    Choice, Condition, Figure, ListChoicesResponse, Prompt, PromptOption, Table, Track,
};
use longbox_rules::SceneId;
use maud::{Markup, html};

use super::pictures::Links;
use super::{map, plain};
use crate::table::filled::Filled;
use crate::table::premise::Premise;
use crate::words::parted;

/// What the viewer can do.
pub struct Controls {
    /// For each of their characters who has the turn.
    pub options: Vec<ListChoicesResponse>,
    /// The characters that the seat plays.
    pub played: Vec<u32>,
    pub is_referee: bool,
    pub has_map: bool,
}

impl Controls {
    pub fn commands(&self, character: u32) -> bool {
        self.played.contains(&character) || self.options.iter().any(|it| it.character == character)
    }
}

pub fn draw(table: &Table, links: Links, controls: Option<&Controls>, switcher: &Markup) -> Markup {
    let is_bench = links.seated.address.scene == Some(SceneId::BENCH);
    html! {
        #board data-drawn=(table.revision) data-turn=(turn(table)) {
            (switcher)
            section.round aria-label="The round" {
                h2 {
                    @if is_bench { "The bench" } @else {
                        @if !table.scene.is_empty() { bdi { (table.scene) } " · " }
                        @if table.round == 0 { "No fight" } @else { "Round " (table.round) }
                    }
                }
                @if table.private { span.badge.secret { "private" } }
                span.faint { (table.phase) }
                (badges(&table.effects))
                @if controls.is_some_and(|controls| controls.is_referee) { (referee_buttons(table, is_bench)) }
            }
            @for open in &table.prompts { (prompt(open, controls.is_some())) }
            // A waiting claim holds nobody up.
            @if let Some(controls) = controls && table.prompts.iter().all(|open| !open.claimant.is_empty()) {
                @for (place, list) in controls.options.iter().enumerate() {
                    details.actor name="actor" data-key={ "actor " (list.character_name) } open[place == 0] {
                        summary { (list.character_name) " can" }
                        @if controls.has_map { p.faint { "To move, tap a place on the map." } }
                        (options(list))
                        @if table.round > 0 {
                            button.link data-line=(line::join(["auto", &list.character_name])) data-premise=(Premise::Character(list.character)) { "Play this turn for me" }
                        }
                    }
                }
            }
            (order(table, links))
            @if !is_bench && controls.is_some_and(|it| it.is_referee && !it.has_map) { (map::new_map_form()) }
        }
    }
}

/// Changes when the turn moves on, which makes a button that has not moved mean something else.
fn turn(table: &Table) -> String {
    let acting = Vec::from_iter(table.figures.iter().filter(|figure| figure.acting));
    let whose = if let [only] = acting[..] { only.id } else { 0 };
    format!("{} {} {whose}", table.round, table.phase)
}

pub fn order(table: &Table, links: Links) -> Markup {
    html! {
        section aria-label="Turn order" {
            @if table.figures.is_empty() { p.faint { "Nobody is here yet. The referee brings characters in with " code { "add" } "." } }
            ol.order { @for one in &table.figures { (figure(one, links)) } }
        }
    }
}

fn referee_buttons(table: &Table, is_bench: bool) -> Markup {
    html! {
        span.buttons {
            @if table.round > 0 {
                button data-line="next" data-premise=(Premise::Turn) data-repeatable { "Next" }
                button data-line="fight end" data-premise=(Premise::Fight) { "End the fight" }
            } @else if !is_bench {
                button data-line="fight start" data-premise=(Premise::Fight) { "Start a fight" }
            }
            @if !is_bench { button data-line="simulate" { "Simulate" } }
            button data-line="undo --action" data-premise=(Premise::Log) { "Undo" }
            button data-line="redo" data-premise=(Premise::Log) { "Redo" }
        }
    }
}

fn prompt(prompt: &Prompt, can_act: bool) -> Markup {
    let is_mine = can_act && prompt.yours;
    html! {
        section.prompt.mine[is_mine] aria-label="Prompt" data-premise=(Premise::Prompt(prompt.id)) {
            p { (plain(&prompt.question)) }
            @if is_mine {
                button.link data-line={ "odds --prompt " (prompt.id) } { "Odds" }
                .deeds { @for option in &prompt.options { (answer(prompt, option)) } }
            }
        }
    }
}

/// An option that takes arguments opens to ask for them.
fn answer(prompt: &Prompt, option: &PromptOption) -> Markup {
    let (id, name) = (prompt.id, option.name.replace('-', " "));
    let line = format!("{} --prompt {id}", option.name);
    let face = html! {
        b { (name) @if !option.parameters.is_empty() { "…" } }
        small { (plain(&option.description)) }
    };
    if option.parameters.is_empty() {
        return html! { button.deed data-line=(line) { (face) } };
    }
    // The first word after an answer is whose it is, unless it is the referee's.
    let whole = match prompt.character {
        0 => line.clone(),
        _ => format!("{line} {}", line::quote(&prompt.character_name)),
    };
    html! {
        details name="deed" data-key=(line) {
            summary.deed { (face) }
            form.arguments {
                @for parameter in &option.parameters {
                    label {
                        span { (parameter.to_lowercase().replace('-', " ")) }
                        input data-key={ (line) " " (parameter) } autocomplete="off" autocapitalize="none" spellcheck="false";
                    }
                }
                button.primary data-line=(whole) { (name) }
                small { "The game decides whatever you leave empty." }
            }
        }
    }
}

/// A button for each deed; one with several targets opens to a button for each.
pub fn options(list: &ListChoicesResponse) -> Markup {
    // A choice does not say what arguments it could take, so answers are left to their prompt.
    let (answers, choices): (Vec<_>, Vec<_>) = list.choices.iter().cloned().partition(is_answer);
    html! {
        @if !answers.is_empty() { p { "Answer their prompt, on the board." } }
        .deeds data-premise=(Premise::Character(list.character)) {
            @for group in deeds::grouped(&choices) {
                @let face = deed(&group, &list.character_name);
                @if group.targets.is_empty() {
                    button.deed data-line=(group.first.line) { (face) }
                } @else {
                    details name="deed" data-key=(group.line()) {
                        summary.deed { (face) }
                        .buttons { @for (name, line) in &group.targets { button.primary data-line=(line) { (name) } } }
                    }
                }
            }
        }
        (with_options(&choices, &list.character_name))
    }
}

/// For each verb that they could use on someone, its whole form with them filled in.
fn with_options(choices: &[Choice], actor: &str) -> Markup {
    let mut forms = Vec::from_iter(choices.iter().filter_map(|choice| {
        let form = choice
            .form
            .as_ref()
            .filter(|form| form.arguments.len() > 1)?;
        let first = form.arguments.first().filter(|it| it.values == [actor])?;
        Some((
            &form.verb,
            Filled::of_verb(&form.verb)
                .giving(&first.name, actor)
                .query(),
        ))
    }));
    forms.sort();
    forms.dedup();
    html! {
        @if !forms.is_empty() {
            p.with-options {
                "With options:"
                @for (verb, form) in forms { " " button.link data-form=(form) data-key=(form) { (verb.replace('-', " ")) "…" } }
            }
        }
    }
}

fn is_answer(choice: &Choice) -> bool {
    (choice.command.as_ref()).is_some_and(|it| matches!(it.action, Some(Action::Answer(_))))
}

/// `attack Mira TARGET --with fist` reads `attack with fist`.
fn deed(group: &Group, actor: &str) -> Markup {
    let words = line::split(&group.line()).unwrap_or_default();
    let said = words
        .iter()
        .enumerate()
        .filter(|&(place, word)| !(place == 1 && word == actor || word == ANYONE));
    html! {
        b { (Vec::from_iter(said.map(|(_, word)| word.trim_start_matches("--"))).join(" ")) @if !group.targets.is_empty() { "…" } }
        small { (parted([&group.first.cost, &plain(&group.first.description)])) }
    }
}

fn figure(figure: &Figure, links: Links) -> Markup {
    let link = (links.seated.address).link_at(&format!("/sheet/{}", figure.id), links.at);
    html! {
        li.figure.acting[figure.acting] aria-current=[figure.acting.then_some("step")] {
            .who {
                (links.portrait(figure))
                a href=(link) { bdi { (figure.name) } }
                small { (parted([&figure.side, &figure.turn])) }
            }
            (vitals(figure))
        }
    }
}

pub fn vitals(figure: &Figure) -> Markup {
    html! {
        .tracks { @for one in &figure.tracks { (track(one)) } }
        .badges {
            @if figure.bystander { span.badge { "bystander" } }
            @if figure.hidden { span.badge.secret { "hidden" } }
            (badges(&figure.conditions))
        }
    }
}

fn track(track: &Track) -> Markup {
    let most = f64::from(track.maximum.max(1));
    html! {
        label.track {
            span { (track.label) }
            b { (track.current) small { "/" (track.maximum) } }
            meter min="0" max=(most) low=(most / 4.0) high=(most / 2.0) optimum=(most) value=(track.current) {}
        }
    }
}

fn badges(conditions: &[Condition]) -> Markup {
    html! {
        @for condition in conditions {
            span.badge { (condition.name) @if !condition.detail.is_empty() { small { " " (condition.detail) } } }
        }
    }
}
