//! A character's options, as buttons.

use longbox_proto::deeds::{self, ANYONE};
use longbox_proto::line;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Argument, Choice, ListChoicesResponse};
use maud::{Markup, html};

use crate::table::filled::Filled;
use crate::table::premise::Premise;
use crate::words::{parted, plain, spaced};

/// As many as fit on a phone under how one is and what just happened.
const IN_VIEW: usize = 4;

/// With more targets than this, a deed opens its form, where they are in a list.
const MAX_TARGETS: usize = 24;

const TOWARD: &str = "--toward";

/// One thing to do, however many it could be done to.
struct Deed<'a> {
    /// Its line, with [`ANYONE`] for what varies.
    line: String,
    /// Each with the words that set it apart. One alone has none.
    choices: Vec<(String, &'a Choice)>,
}

/// A button for each deed; one with several targets opens to a button for each.
pub fn draw(list: &ListChoicesResponse) -> Markup {
    // A choice does not say what arguments it could take, so answers are left to their prompt.
    let choices = Vec::from_iter(list.choices.iter().filter(|it| !is_answer(it)).cloned());
    let actor = &list.character_name;
    let mut shown = gather(&choices, actor);
    // The last is the way to end the turn.
    let rest = match shown.len() {
        count if count > IN_VIEW => Vec::from_iter(shown.drain(IN_VIEW - 1..count - 1)),
        _ => Vec::new(),
    };
    html! {
        @if choices.is_empty() { p.faint { bdi { (actor) } @if list.choices.is_empty() { " has nothing to do just now." } @else { " has a prompt to settle first." } } }
        .options data-premise=(Premise::Character(list.character)) {
            .deeds { @for one in &shown { (deed(one, actor)) } }
            @if !rest.is_empty() {
                details.more data-key="more deeds" {
                    summary { (rest.len()) " more" }
                    .deeds { @for one in &rest { (deed(one, actor)) } }
                }
            }
            (with_options(&choices, actor))
        }
    }
}

fn is_answer(choice: &Choice) -> bool {
    (choice.command.as_ref()).is_some_and(|it| matches!(it.action, Some(Action::Answer(_))))
}

/// On a map each target has its own range, so choices are gathered by their lines alone.
fn gather<'a>(choices: &'a [Choice], actor: &str) -> Vec<Deed<'a>> {
    let is_an_approach = |it: &&Choice| it.line.split(' ').any(|word| word == TOWARD);
    let (approaches, others): (Vec<_>, Vec<_>) = choices.iter().partition(is_an_approach);
    let bare = Vec::from_iter(others.iter().map(|it| Choice {
        line: it.line.clone(),
        ..Choice::default()
    }));
    let mut found = Vec::from_iter(deeds::grouped(&bare).iter().map(|group| {
        let alone = group
            .targets
            .is_empty()
            .then(|| (String::new(), group.first.line.as_str()));
        let lines = group.targets.iter().cloned().chain(alone);
        let choice =
            |(name, line): (String, &str)| Some((name, *others.iter().find(|it| it.line == line)?));
        Deed {
            line: group.line(),
            choices: lines.filter_map(choice).collect(),
        }
    }));
    if let Some(first) = approaches.first() {
        let line = match approaches.len() {
            1 => first.line.clone(),
            _ => line::join(["move", actor, TOWARD, ANYONE]),
        };
        let named = |it: &&'a Choice| (said(&it.line, actor).replacen("move ", "", 1), *it);
        let place = found.len().saturating_sub(1).min(IN_VIEW - 2);
        found.insert(
            place,
            Deed {
                line,
                choices: approaches.iter().map(named).collect(),
            },
        );
    }
    found
}

/// `attack Mira TARGET --with fist` reads `attack with fist`.
fn said(line: &str, actor: &str) -> String {
    let words = line::split(line).unwrap_or_default();
    let kept = (words.iter().enumerate())
        .filter(|&(place, word)| !(place == 1 && word == actor || word == ANYONE));
    let plainly = |(place, word): (usize, &String)| match word.strip_prefix("--") {
        Some(flag) => spaced(flag),
        None if place == 0 => spaced(word),
        None => word.clone(),
    };
    Vec::from_iter(kept.map(plainly)).join(" ")
}

fn deed(deed: &Deed, actor: &str) -> Markup {
    let name = said(&deed.line, actor);
    let [(_, first), others @ ..] = &deed.choices[..] else {
        return html! {};
    };
    if others.is_empty() {
        return html! {
            button.deed data-line=(first.line) { b { (name) } small { (parted([&first.cost, &plain(&first.description)])) } }
        };
    }
    // What is true of them all is said once. What a map adds comes after `;`.
    let shared = |part: fn(&Choice) -> &str| {
        Some(part(first)).filter(|it| others.iter().all(|(_, other)| part(other) == *it))
    };
    let cost = shared(|it| &it.cost).unwrap_or_default();
    let gist =
        shared(|it| it.description.split(';').next().unwrap_or_default()).unwrap_or_default();
    let own = |choice: &Choice| {
        parted([
            &choice.cost[cost.len()..],
            &plain(choice.description[gist.len()..].trim_start_matches([';', ' '])),
        ])
    };
    let face = html! { b { (name) "…" } small { (parted([cost, &plain(gist)])) } };
    if let Some(form) = first
        .form
        .as_ref()
        .filter(|_| deed.choices.len() > MAX_TARGETS)
    {
        let mut form = form.clone();
        let is_shared = |argument: &Argument| {
            others
                .iter()
                .flat_map(|(_, it)| &it.form)
                .all(|it| it.arguments.contains(argument))
        };
        form.arguments.retain(is_shared);
        return html! { button.deed data-form=(Filled::of_form(&form).query()) data-key=(deed.line) { (face) } };
    }
    html! {
        details name="deed" data-key=(deed.line) {
            summary.deed { (face) }
            .deeds {
                @for (target, choice) in &deed.choices {
                    button.deed.target data-line=(choice.line) { b { bdi { (target) } } small { (own(choice)) } }
                }
            }
        }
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
            p.links {
                span.faint { "With cover and other options:" }
                @for (verb, form) in forms { button.link data-form=(form) data-key=(form) { (spaced(verb)) "…" } }
            }
        }
    }
}
