//! The campaign's options. Everyone may read them.

use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::response::Response;
use longbox_proto::v1::{ChangeSetting, ListSettingsRequest};
use longbox_rules::{SceneId, Setting, Takes, names};
use maud::{Markup, html};

use super::commands::give;
use super::parts;
use crate::gate::door::Door;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::words::{plain, spaced};

pub async fn page(State(door): State<Arc<Door>>, seated: Seated) -> Result<Markup, Problem> {
    let all = ListSettingsRequest {
        page_size: u32::MAX,
        ..Default::default()
    };
    let values = seated.campaign.settings(&seated.caller, &all);
    let values = values.map_err(Problem::page)?.settings;
    let value_of = |setting: &Setting| {
        let found = values.iter().find(|it| it.key == setting.key);
        found.map_or(setting.default, |it| &it.value)
    };
    let game = door.library.games().find(|it| it.id == seated.summary.game);
    let groups = game.map(|game| ["The table", game.title].into_iter().zip(game.settings()));
    let may_change = seated.can_act() && seated.referees(SceneId::BENCH);
    let content = html! {
        @if !may_change { p.faint { "These are the referee’s to change." } }
        @for (title, settings) in groups.into_iter().flatten() {
            section.panel {
                h2 { (title) }
                ul.rows.settings { @for setting in settings { (row(setting, value_of(setting), may_change)) } }
            }
        }
    };
    Ok(parts::live(
        &seated,
        "Settings",
        "web-affairs#the-other-screens",
        content,
    ))
}

pub async fn change(seated: Seated, Form(form): Form<Filled>) -> Result<Response, Problem> {
    let values = Vec::from_iter(form.all("value"));
    let change = ChangeSetting {
        key: form.own("key").to_owned(),
        // A list with nothing ticked sends nothing.
        value: if values.is_empty() {
            "none".to_owned()
        } else {
            values.join(",")
        },
    };
    Ok(give(&seated, change.into(), form.own("id")).await?)
}

fn row(setting: &Setting, value: &str, may_change: bool) -> Markup {
    let label = format!("setting-{}", setting.key);
    html! {
        li data-setting=(setting.key) {
            div {
                h3 #(label) { (spaced(setting.key)) }
                p {
                    (plain(&without_rule_ids(setting.description)))
                    @if value != setting.default { " " span.badge { "default: " (setting.default) } }
                }
            }
            @if may_change {
                form.buttons data-post="/settings" data-key=(label) {
                    input type="hidden" name="key" value=(setting.key);
                    (control(setting.takes, value, &label))
                    button { "Save" span.unseen { " " (spaced(setting.key)) } }
                }
            } @else { b { (value) } }
        }
    }
}

fn control(takes: Takes, value: &str, label: &str) -> Markup {
    let picker = |words: &[&str]| {
        html! {
            select name="value" aria-labelledby=(label) {
                @for &word in words { option value=(word) selected[word == value] { (spaced(word)) } }
            }
        }
    };
    match takes {
        Takes::Switch => picker(&["on", "off"]),
        Takes::OneOf(words) => picker(words),
        Takes::Number(least, most) => html! {
            input type="number" name="value" value=(value) min=(least) max=(most) required aria-labelledby=(label);
        },
        Takes::Span => html! {
            input name="value" value=(value) size="6" placeholder="24h, or off" required autocomplete="off" autocapitalize="none" aria-labelledby=(label);
        },
        Takes::SomeOf(words) => html! {
            .ticks role="group" aria-labelledby=(label) {
                @for &word in words {
                    label { input type="checkbox" name="value" value=(word) checked[names::items(value).any(|it| it == word)]; (spaced(word)) }
                }
            }
        },
    }
}

/// A description ends with the manual's ids for its rules, which mean nothing here.
fn without_rule_ids(description: &str) -> String {
    let is_id = |id: &str| id.contains('-') && !id.contains(char::is_lowercase);
    let split = (description.strip_suffix(").")).and_then(|rest| rest.rsplit_once(" ("));
    match split {
        Some((sentence, ids)) if names::items(ids).all(is_id) => format!("{sentence}."),
        _ => description.to_owned(),
    }
}
