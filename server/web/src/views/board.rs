//! The turn order, the open prompts and the viewer's options.

use longbox_proto::deeds::{self, ANYONE, Group};
use longbox_proto::line;
use longbox_proto::v1::{Condition, Figure, ListChoicesResponse, Prompt, Table, Track};
use maud::{Markup, html};

/// What the viewer can do.
pub struct Controls {
    /// For each of their characters who has the turn.
    pub options: Vec<ListChoicesResponse>,
    pub is_referee: bool,
}

/// `path` is the table's, and `at` the revision if this is the past.
pub fn draw(table: &Table, path: &str, at: Option<u64>, controls: Option<&Controls>) -> Markup {
    html! {
        #board {
            section.round aria-label="The round" {
                h2 { @if table.round == 0 { "No fight" } @else { "Round " (table.round) } }
                span.faint { (table.phase) }
                (badges(&table.effects))
                @if controls.is_some_and(|controls| controls.is_referee) { (referee_buttons(table)) }
            }
            @for open in &table.prompts { (prompt(open, controls.is_some())) }
            @if let Some(controls) = controls && table.prompts.is_empty() {
                @for (place, list) in controls.options.iter().enumerate() {
                    details.actor name="actor" data-key={ "actor " (list.character_name) } open[place == 0] {
                        summary { (list.character_name) " can" }
                        (options(list))
                        @if table.round > 0 {
                            button.link data-line=(line::join(["auto", &list.character_name])) { "Play this turn for me" }
                        }
                    }
                }
            }
            (order(table, path, at))
        }
    }
}

pub fn order(table: &Table, path: &str, at: Option<u64>) -> Markup {
    let at = at
        .map(|revision| format!("?at={revision}"))
        .unwrap_or_default();
    html! {
        section aria-label="Turn order" {
            @if table.figures.is_empty() { p.faint { "Nobody is here yet. The referee brings characters in with " code { "add" } "." } }
            ol.order { @for one in &table.figures { (figure(one, &format!("{path}/sheet/{}{at}", one.id))) } }
        }
    }
}

fn referee_buttons(table: &Table) -> Markup {
    html! {
        span.buttons {
            @if table.round == 0 {
                button data-line="fight start" { "Start a fight" }
            } @else {
                button data-line="next" { "Next" }
                button data-line="fight end" { "End the fight" }
            }
            button data-line="simulate" { "Simulate" }
            button data-line="undo" { "Undo" }
        }
    }
}

fn prompt(prompt: &Prompt, can_act: bool) -> Markup {
    let is_mine = can_act && prompt.yours;
    html! {
        section.prompt.mine[is_mine] aria-label="Prompt" {
            p { (prompt.question) }
            @if is_mine {
                button.link data-line={ "odds --prompt " (prompt.id) } { "Odds" }
                .deeds {
                    @for option in &prompt.options {
                        button.deed data-line={ (option.name) " --prompt " (prompt.id) } {
                            b { (option.name.replace('-', " ")) }
                            small { (option.description) }
                        }
                    }
                }
            }
        }
    }
}

/// A button for each deed; one with several targets opens to a button for each.
pub fn options(list: &ListChoicesResponse) -> Markup {
    html! {
        .deeds {
            @for group in deeds::grouped(&list.choices) {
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
    }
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
        small { (parted([&group.first.cost, &group.first.description])) }
    }
}

/// Those that are not empty, with dots between.
pub fn parted<const N: usize>(parts: [&str; N]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

fn figure(figure: &Figure, link: &str) -> Markup {
    html! {
        li.figure.acting[figure.acting] aria-current=[figure.acting.then_some("step")] {
            .who {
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
