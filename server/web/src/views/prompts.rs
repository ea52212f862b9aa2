//! The choices that the rules are waiting for.

use longbox_proto::v1::{Prompt, PromptOption, Table};
use longbox_proto::{line, waits};
use maud::{Markup, html};

use crate::table::premise::Premise;
use crate::words::{plain, spaced};

/// The viewer's own come first.
pub fn draw(table: &Table, can_act: bool) -> Markup {
    let is_mine = |it: &&Prompt| can_act && it.yours;
    let (mine, others): (Vec<_>, Vec<_>) = table.prompts.iter().partition(is_mine);
    // Odds would give away the sheet of anyone whose tracks are out of sight.
    let sees_all = table.figures.iter().all(|it| !it.tracks.is_empty());
    html! {
        @for open in mine {
            section.prompt.mine data-premise=(Premise::Prompt(open.id)) {
                (question(open))
                @if sees_all && open.claimant.is_empty() { button.link data-line={ "odds --prompt " (open.id) } { "Odds" } }
                .deeds { @for option in &open.options { (answer(open, option)) } }
            }
        }
        @for open in others { section.prompt data-premise=(Premise::Prompt(open.id)) { (question(open)) } }
    }
}

/// The page may stay open for hours, so it gives the time and not what is left.
fn question(prompt: &Prompt) -> Markup {
    html! {
        p {
            (plain(&prompt.question))
            @if let Some(time) = prompt.due_time { " " small { "Falls at " (waits::minute(time)) "." } }
        }
    }
}

/// An option that takes arguments opens to ask for them.
fn answer(prompt: &Prompt, option: &PromptOption) -> Markup {
    let (line, name) = (
        format!("{} --prompt {}", option.name, prompt.id),
        spaced(&option.name),
    );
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
    let open = option.form.as_ref().map_or(&[][..], |form| &form.open);
    html! {
        details name="deed" data-key=(line) {
            summary.deed { (face) }
            form.arguments {
                @for (place, parameter) in option.parameters.iter().enumerate() {
                    @let candidates = open.get(place).map_or(&[][..], |it| &it.candidates);
                    label {
                        span { (spaced(&parameter.to_lowercase())) }
                        @if candidates.is_empty() {
                            input data-key={ (line) " " (parameter) } autocomplete="off" autocapitalize="none" spellcheck="false";
                        } @else {
                            select data-key={ (line) " " (parameter) } { option {} @for one in candidates { option { (one.value) } } }
                        }
                    }
                }
                button.primary data-line=(whole) { (name) }
                small { "The game decides whatever you leave empty." }
            }
        }
    }
}
