//! Every table line has a typed equivalent.
//!
//! Twin campaigns with the same dice are given each line: one as it is, and the other as a typed call.

use std::collections::BTreeSet;
use std::path::Path;

use longbox_campaign::{Caller, Campaign};
use longbox_proto::line;
use longbox_proto::refuse::Refuse;
use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::*;
use longbox_rules::verbs::{Language, Lookup, Question, Request};
use longbox_rules::{Refusal, field_value};
use prost::Message;
use tokio_stream::StreamExt;

use crate::harness::*;

const ADMIN: &Caller = &Caller::Admin;

/// For the verbs whose own example would take long, or is missing.
const LINES: [&str; 11] = [
    "sheet @1",
    "sheet @1 --full",
    "answer @1 take",
    "init Iron Wren 20",
    "simulate --fights 2 --seed 1",
    "odds 2d6 --at-least 10",
    "help attack",
    "get revision",
    "get round",
    "get turn",
    "get order",
];

/// Whatever cannot be put on the wire is lost here.
fn sent<T: Message + Default>(request: T) -> T {
    T::decode(request.encode_to_vec().as_slice()).unwrap()
}

/// What the typed calls give. The match is exhaustive, so a new kind of line needs its call.
async fn typed(campaign: &Campaign, request: Request) -> Result<(String, Option<Reply>), Refusal> {
    let reply = match request {
        Request::Command(command) => {
            let request = SubmitRequest {
                command: Some(*command),
                ..Default::default()
            };
            let done = campaign.submit(ADMIN, sent(request)).await?;
            return Ok((done.outcome, done.commit.map(Reply::Commit)));
        }
        Request::Question(question, viewpoint) => {
            return ask(campaign, question, Some(viewpoint)).await;
        }
        Request::Lookup(lookup, viewpoint) => {
            match look_up(campaign, lookup, Some(viewpoint)).await? {
                Reply::Inbox(inbox) => {
                    return Ok((inbox.items.len().to_string(), Some(Reply::Inbox(inbox))));
                }
                reply => reply,
            }
        }
        Request::Odds(request) => {
            let found = campaign.odds(ADMIN, sent(*request)).await?;
            let reply = found.odds.map(|odds| match odds {
                Odds::Distribution(distribution) => Reply::Distribution(distribution),
                Odds::Prospects(prospects) => Reply::Prospects(prospects),
            });
            return Ok((found.outcome, reply));
        }
        Request::Simulate(request) => {
            let progress = campaign.simulate(ADMIN, sent(*request)).await?;
            let last = progress.collect::<Vec<_>>().await.pop().unwrap()?;
            Reply::Simulation(last.simulation.unwrap())
        }
        Request::Help(help) => Reply::Help(match help.verbs.first() {
            Some(verb) => campaign.help(&verb.name)?,
            None => Help {
                verbs: Vec::new(),
                ..campaign.help("skills")?
            },
        }),
    };
    Ok((String::new(), Some(reply)))
}

async fn ask(
    campaign: &Campaign,
    question: Question,
    viewpoint: Option<Viewpoint>,
) -> Result<(String, Option<Reply>), Refusal> {
    let table = campaign.table(ADMIN, viewpoint.clone()).await?;
    let names = |wanted: fn(&&Figure) -> bool| {
        Vec::from_iter(
            table
                .figures
                .iter()
                .filter(wanted)
                .map(|it| it.name.as_str()),
        )
        .join(", ")
    };
    let page_size = u32::MAX;
    let reply = match question {
        Question::Revision => return Ok((table.revision.to_string(), None)),
        Question::Round => return Ok((table.round.to_string(), None)),
        Question::Turn => return Ok((names(|it| it.acting), None)),
        Question::Order => return Ok((names(|it| it.in_order), None)),
        Question::Field { character, field } if field == "scene" => {
            let request = GetReportRequest {
                name: "characters".to_owned(),
                viewpoint,
                ..Default::default()
            };
            let mut scenes = campaign.report(ADMIN, request).await?.sections.into_iter();
            let there = scenes.find(|scene| scene.fields.iter().any(|it| it.label == character));
            return Ok((there.unwrap().title, None));
        }
        Question::Field { character, field } if field == "position" => {
            let pieces = campaign
                .map(ADMIN, viewpoint)
                .await
                .unwrap_or_default()
                .pieces;
            let at = pieces
                .iter()
                .find(|it| it.name == character)
                .and_then(|it| it.at);
            let at = at.map(|at| longbox_rules::points::point(&at).to_string());
            return Ok((at.unwrap_or_default(), None));
        }
        Question::Field { character, field } => {
            let sheet = campaign.sheet(ADMIN, &character, viewpoint).await?;
            return Ok((field_value(&sheet, &field)?, None));
        }
        Question::Map => Reply::Map(campaign.map(ADMIN, viewpoint).await?),
        Question::Distance(from, to) => {
            let request = longbox_proto::v1::GetDistanceRequest {
                from,
                to,
                viewpoint,
                ..Default::default()
            };
            let measured = campaign.distance(ADMIN, request).await?;
            let distance = longbox_rules::points::length(measured.distance).to_string();
            return Ok((distance, measured.report.map(Reply::Report)));
        }
        Question::Status => Reply::Table(table),
        Question::Sheet(name) => Reply::Sheet(campaign.sheet(ADMIN, &name, viewpoint).await?),
        Question::FullSheet(name) => {
            let mut sheet = campaign.sheet(ADMIN, &name, viewpoint).await?;
            sheet.brief.clear();
            Reply::Sheet(sheet)
        }
        Question::Choices(character) => {
            let request = ListChoicesRequest {
                character,
                viewpoint,
                page_size,
                ..Default::default()
            };
            Reply::Choices(campaign.choices(ADMIN, &request).await?)
        }
        Question::Settings => Reply::Settings(campaign.settings(ADMIN, &Default::default())?),
        Question::Report { name, subject } => {
            let request = GetReportRequest {
                name,
                subject,
                viewpoint,
                ..Default::default()
            };
            Reply::Report(campaign.report(ADMIN, request).await?)
        }
    };
    Ok((String::new(), Some(reply)))
}

async fn look_up(
    campaign: &Campaign,
    lookup: Lookup,
    viewpoint: Option<Viewpoint>,
) -> Result<Reply, Refusal> {
    Ok(match lookup {
        Lookup::Changes { character, field } => {
            let request = ListChangesRequest {
                character,
                field,
                viewpoint,
                ..Default::default()
            };
            Reply::Changes(campaign.changes(ADMIN, request).await?)
        }
        Lookup::Notes { text, all } => {
            let request = ListNotesRequest {
                viewpoint,
                text,
                all_authors: all,
                ..Default::default()
            };
            Reply::Notes(campaign.notes(ADMIN, sent(request)).await?)
        }
        Lookup::Log {
            last,
            characters,
            text,
        } => {
            let request = longbox_proto::v1::ListCommitsRequest {
                filter: Some(longbox_proto::v1::CommitFilter {
                    characters,
                    text,
                    ..Default::default()
                }),
                newest_first: true,
                page_size: last,
                ..Default::default()
            };
            let mut page = campaign.commits(ADMIN, request).await?;
            page.commits.reverse();
            page.next_page_token.clear();
            Reply::Commits(page)
        }
        Lookup::Recap { .. } => unreachable!("it has no typed call"),
        Lookup::Inbox => {
            let request = GetInboxRequest {
                viewpoint,
                ..Default::default()
            };
            Reply::Inbox(campaign.inbox(ADMIN, sent(request)).await?)
        }
        Lookup::Seats => Reply::Seats(campaign.seats(ADMIN, Default::default()).await?),
        Lookup::Bookmarks => Reply::Bookmarks(campaign.bookmarks(ADMIN, &Default::default())?),
    })
}

/// Only the typed line itself, and so the hashes, may tell the twins apart.
fn alike((outcome, mut reply): (String, Option<Reply>)) -> (String, Option<Reply>) {
    match &mut reply {
        Some(Reply::Commit(commit)) => {
            (commit.line, commit.hash) = Default::default();
            for event in &mut commit.events {
                if let Some(event::Fact::DecidedAgain(again)) = &mut event.fact {
                    again.line.clear();
                }
            }
        }
        Some(Reply::Commits(list)) => {
            for commit in &mut list.commits {
                let (_, Some(Reply::Commit(same))) =
                    alike((String::new(), Some(Reply::Commit(commit.clone()))))
                else {
                    unreachable!()
                };
                *commit = same;
            }
        }
        Some(Reply::Table(table)) => table.hash.clear(),
        _ => {}
    }
    (outcome, reply)
}

/// The longest verb that a line starts with.
fn verb_of(language: &Language, line: &str) -> Option<&'static str> {
    let starts = |name: &&str| format!("{line} ").starts_with(&format!("{name} "));
    language
        .verbs()
        .map(|verb| verb.name)
        .filter(starts)
        .max_by_key(|name| name.len())
}

/// A scenario's table lines.
fn lines_of(script: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(script).unwrap();
    let plain = |line: &str| {
        let words = line::split(line.trim_start_matches('!').split(" #").next()?).ok()?;
        match words.first()?.as_str() {
            "expect" => return Some(line::join(["get", words.get(1)?, words.get(2)?])),
            "refuse" => return Some(line::join(Refuse::read(&words[1..]).unwrap().line)),
            _ => {}
        }
        Some(line::join(words.iter().map(String::as_str)))
    };
    text.lines().filter_map(plain).collect()
}

/// Plays each scenario that has a verb yet to succeed, and then every verb's example.
async fn every_verb_of(game: &str) {
    let rules = longbox_server::games()
        .into_iter()
        .find(|it| it.id == game)
        .unwrap();
    let language = &rules.language;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("scenarios")
        .join(game);
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut scripts = Vec::from_iter(BTreeSet::from_iter(files).iter().map(|file| lines_of(file)));
    let examples = language
        .verbs()
        .filter(|verb| !["simulate", "recap"].contains(&verb.name));
    let examples = examples.map(|verb| {
        if verb.example.is_empty() {
            verb.name
        } else {
            verb.example
        }
    });
    let examples = examples
        .filter(|&line| line != "help")
        .chain(LINES)
        .map(str::to_owned);
    scripts.push(scripts[0].iter().cloned().chain(examples).collect());

    let (shelves, mut tried, mut done) = (
        [Shelf::new(1), Shelf::new(1)],
        BTreeSet::new(),
        BTreeSet::new(),
    );
    let libraries = shelves.each_ref().map(|shelf| shelf.library(256));
    for (number, script) in scripts.iter().enumerate() {
        let lines = Vec::from_iter(
            script
                .iter()
                .filter_map(|line| Some((verb_of(language, line)?, line))),
        );
        if lines.iter().all(|(verb, _)| done.contains(verb)) {
            continue;
        }
        let by_line = create_of(&libraries[0], &number.to_string(), game).await;
        let by_call = create_of(&libraries[1], &number.to_string(), game).await;
        for (verb, line) in lines {
            let Ok(request) = language.read(line) else {
                continue;
            };
            let answer = run_as(&by_line, ADMIN, line).await;
            let answer = answer.map(|response| alike((response.outcome, response.reply)));
            // Only a line has words from which to tell the parameter at fault.
            let unplaced = |mut refusal: Refusal| {
                refusal.metadata.retain(|(key, _)| *key != "parameter");
                refusal
            };
            let answer = answer.map_err(unplaced);
            let by_call = typed(&by_call, request).await;
            assert_eq!(by_call.map(alike).map_err(unplaced), answer, "{line}");
            tried.insert(verb);
            done.extend(answer.is_ok().then_some(verb));
        }
    }
    let untried = Vec::from_iter(
        language
            .verbs()
            .map(|verb| verb.name)
            // A recap is written from ListCommits, and has no call of its own.
            .filter(|name| !tried.contains(name) && *name != "recap"),
    );
    assert_eq!(untried, [""; 0]);
    // Many answers find no prompt open, and then it is the refusals that agree.
    assert!(
        done.len() * 2 > tried.len(),
        "too few succeeded: {:?}",
        &tried - &done
    );
}

#[tokio::test]
async fn in_golden_heroes() {
    every_verb_of("golden-heroes").await;
}

#[tokio::test]
async fn in_forgotten_futures() {
    every_verb_of("forgotten-futures").await;
}

#[tokio::test]
async fn in_faserip() {
    every_verb_of("faserip").await;
}

#[tokio::test]
async fn each_choice_comes_with_a_command_that_is_accepted() {
    let server = Server::with_cast();
    let api = server.api();
    api.run("fight start --dice 8,3").await;
    let offered = api
        .table()
        .list_choices(ListChoicesRequest::default())
        .await;
    let choices = offered.unwrap().into_inner().choices;
    assert!(
        choices
            .iter()
            .any(|choice| choice.line.starts_with("attack"))
    );
    for Choice { line, command, .. } in choices {
        let request = SubmitRequest {
            command,
            validate_only: true,
            ..Default::default()
        };
        api.table().submit(request).await.expect(&line);
    }
}
