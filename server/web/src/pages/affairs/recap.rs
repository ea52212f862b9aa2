//! The latest fight or scenario as a story, to read or to post.

use axum::extract::Query;
use longbox_documents::recap::{self, Block, Line, Post, Request, Span};
use longbox_rules::{Refusal, SceneId, names};
use maud::{Markup, html};
use serde::Deserialize;

use super::parts::{self, Named};
use crate::gate::problem::Problem;
use crate::table::Seated;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    scenario: bool,
    /// Not `scene`, which is the page's own.
    place: String,
    through: String,
    full: bool,
    secrets: bool,
}

impl Asked {
    fn request(self, seated: &Seated) -> Result<Request, Refusal> {
        let through = Some(self.through.trim()).filter(|it| !it.is_empty());
        let is_as_seen = self.secrets || seated.address.sees_as.is_some();
        Ok(Request {
            span: if self.scenario {
                Span::Scenario
            } else {
                Span::Fight
            },
            through: through
                .map(|it| names::number("The entry’s number", it))
                .transpose()?,
            scene: Some(self.place).filter(|it| !it.is_empty()),
            seen_by: is_as_seen.then(|| seated.address.eyes()),
            full: self.full,
        })
    }
}

pub async fn page(seated: Seated, Query(asked): Query<Asked>) -> Result<Markup, Problem> {
    let story = tell(&seated, asked).await;
    let content = html! {
        (story.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))?)
        p { a href=(seated.address.link("/history")) { "Back to search and recap" } }
    };
    Ok(parts::still(&seated, "Recap", "story#recaps", content))
}

async fn tell(seated: &Seated, asked: Asked) -> Result<Markup, Refusal> {
    let has_secrets = asked.secrets && seated.is_referee();
    match seated
        .campaign
        .recap(&seated.caller, &asked.request(seated)?)
        .await
    {
        Ok(post) => {
            let draw = move || drawn(&post, has_secrets);
            seated.campaign.work_out(&seated.caller, draw).await
        }
        Err(recap::Error::Source(refusal)) => Err(refusal),
        Err(nothing) => {
            Ok(html! { p.refusal { strong { (nothing) } " There is nothing to tell yet." } })
        }
    }
}

fn drawn(post: &Post, has_secrets: bool) -> Markup {
    let line = |line: &Line| html! { @if !line.strong.is_empty() { strong { (line.strong) } } (line.plain) };
    html! {
        .panels.lopsided {
            article.panel #recap {
                h2 { (post.title) }
                @for block in &post.blocks {
                    @match block {
                        Block::Heading(text) => h3 { (text) },
                        Block::Paragraph(text) => p { (line(text)) },
                        Block::List(items) => ul { @for item in items { li { (line(item)) } } },
                    }
                }
            }
            section.panel {
                h2 { "Post it" }
                @if has_secrets { p.refusal { strong { "This one holds your secrets." } } }
                (parts::copyable("markdown", "For Discord, Reddit and the like", &post.written_in(recap::Markup::Markdown), 4))
                (parts::copyable("bbcode", "For a forum that takes BBCode", &post.written_in(recap::Markup::Bbcode), 4))
            }
        }
    }
}

/// Asks for one.
pub fn form(seated: &Seated, scenes: &[Named]) -> Markup {
    let has_scenes = scenes
        .iter()
        .any(|scene| SceneId(scene.id) > SceneId::BENCH);
    let fields = html! {
        p { "Who fought, the blows that mattered, how it ended and what was earned." }
        fieldset.field.choices {
            legend { "Tell" }
            label { input type="radio" name="scenario" value="false" checked; "The latest fight" }
            label { input type="radio" name="scenario" value="true"; "The latest scenario or adventure" }
        }
        details {
            summary { "More options" }
            .stack {
                @if has_scenes {
                    label.field { span { "In the scene" } select name="place" { option value="" { "Any" } (parts::options(scenes, "")) } }
                }
                label.field { span { "As of entry number" } input type="number" name="through" min="1" placeholder="the latest"; }
                (parts::tick("full", "Every action, with its working"))
                @if seated.is_referee() { (parts::tick("secrets", "With what only I can see")) }
            }
        }
        .buttons { button { "Write the recap" } }
    };
    parts::asking(&seated.address, "/history/recap", "ask-recap", fields)
}
