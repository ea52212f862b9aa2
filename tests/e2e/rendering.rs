//! Replies as plain text, Markdown and BBCode; and `log` and `recap` as lines.

use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::*;
use tonic_types::StatusExt;

use crate::harness::*;

fn in_markup(markup: Markup) -> RunLineRequest {
    RunLineRequest {
        markup: markup.into(),
        ..Default::default()
    }
}

async fn rendered(api: &Api, line: &str, markup: Markup) -> String {
    api.ask(line, in_markup(markup)).await.expect(line).rendered
}

#[tokio::test]
async fn plain_text_is_what_the_command_line_prints() {
    let server = Server::with_cast();
    server
        .script("map new 20x20\nbookmark start\nfight start\nnote hello")
        .ok();
    let api = server.api();
    for line in [
        "status",
        "sheet Stalker",
        "options Stalker",
        "settings",
        "help roll",
        "why Stalker htc",
        "seats",
        "bookmarks",
        "notes",
        "odds 2d6",
        "map",
        "get Stalker htc",
        "log --last 3",
    ] {
        let printed = server.longbox(&Vec::from_iter(line.split(' '))).ok();
        assert_eq!(rendered(&api, line, Markup::Plain).await, printed, "{line}");
        assert_eq!(rendered(&api, line, Markup::Unspecified).await, "");
    }
}

#[tokio::test]
async fn nobodys_text_becomes_markup_or_a_mention() {
    const TEXT: &str = "x```[url=a]*y*[/code]@everyone";
    for game in ["golden-heroes", "forgotten-futures", "faserip"] {
        let server = Server::with_game(game);
        let api = server.api();
        api.run("fight start --force").await;
        let (say, note) = (format!("say {TEXT}"), format!("note {TEXT}"));
        for line in [&say, &note, "notes", "log", "recap --full"] {
            let markdown = rendered(&api, line, Markup::Markdown).await;
            assert_has(&markdown, &["everyone"]);
            assert_lacks(&markdown, &["@everyone", "x```"]);
            // In a fenced block, a star is only a star.
            assert_eq!(markdown.contains("*y*"), line == "notes", "{markdown}");
            let bbcode = rendered(&api, line, Markup::Bbcode).await;
            assert_has(&bbcode, &["*y*"]);
            assert_lacks(&bbcode, &["[url", "*[/code]"]);
        }
        let refused = api
            .ask(&format!("sheet {TEXT}"), in_markup(Markup::Markdown))
            .await;
        let metadata = refused
            .unwrap_err()
            .get_details_error_info()
            .unwrap()
            .metadata;
        assert_has(&metadata["rendered"], &[r"\*y\*"]);
        assert_lacks(&metadata["rendered"], &["@everyone"]);
    }
}

#[tokio::test]
async fn a_typed_command_is_rendered_too() {
    let server = Server::with_campaign();
    let roll = Roll {
        expression: "d6".to_owned(),
        ..Default::default()
    };
    let request = SubmitRequest {
        command: Some(Command {
            action: Some(roll.into()),
            dice: vec![4],
            ..Default::default()
        }),
        markup: Markup::Bbcode.into(),
        ..Default::default()
    };
    let reply = server
        .api()
        .table()
        .submit(request)
        .await
        .unwrap()
        .into_inner();
    assert_has(&reply.rendered, &["[b]#2 ", "[4]"]);
}

#[tokio::test]
async fn log_and_recap_tell_a_seat_only_what_it_may_see() {
    let server = Server::with_cast();
    let (referee, ann) = (
        server.api(),
        server.api_as(&server.invite(&["Ann", "--plays", "Stalker"])),
    );
    assert_eq!(ann.refusal("recap").await, "NO_FIGHT");
    for line in [
        "fight start",
        "add Lurker --template thug --hidden",
        "note the butler",
        "say Good evening",
    ] {
        referee.run(line).await;
    }
    for (api, line) in [
        (&ann, "log"),
        (&ann, "recap --full"),
        (&referee, "log --as Ann"),
        (&referee, "recap"),
    ] {
        let reply = api.ask(line, in_markup(Markup::Markdown)).await.unwrap();
        assert_has(&reply.rendered, &["Good evening"]);
        assert_lacks(&format!("{reply:?}"), &["Lurker", "butler"]);
    }
    assert_has(
        &rendered(&referee, "log", Markup::Plain).await,
        &["Lurker", "butler"],
    );
    assert_eq!(
        rendered(&referee, "recap", Markup::Markdown).await,
        server.longbox(&["recap"]).ok()
    );
    assert_eq!(ann.refusal("log --as admin").await, "NOT_ALLOWED");
    assert_eq!(ann.refusal("log --last 0").await, "BAD_VALUE");

    for (line, expected) in [
        ("log --last 2", &[8, 9][..]),
        ("log --last 2 --at 3", &[2, 3]),
        ("log --text butler", &[]),
    ] {
        let Some(Reply::Commits(list)) = ann.try_line(line, "").await.unwrap().reply else {
            panic!("`{line}` gave no commits")
        };
        assert_eq!(revisions(&list.commits), expected);
    }
}
