//! Talk, story text and notes: who hears them, and what undo and amend do with them.

use longbox_proto::v1::ListNotesRequest;
use longbox_proto::v1::event::Fact;

use crate::harness::*;

/// Each game, with the flags that add someone, and a command that `NAME` can give at any time.
const GAMES: [(&str, &str, &str); 3] = [
    ("golden-heroes", "--template thug", "damage NAME --htc 1"),
    (
        "forgotten-futures",
        "--body 4",
        "test NAME body --against 3",
    ),
    (
        "faserip",
        "--ranks gd,gd,gd,gd,gd,gd,gd",
        "feat NAME agility",
    ),
];

async fn all_told(api: &Api) -> String {
    Vec::from_iter(api.log().await.iter().map(text)).join("\n")
}

#[tokio::test]
async fn talk_reaches_those_who_could_hear_it_in_every_game() {
    for (game, flags, deed) in GAMES {
        let server = Server::with_game(game);
        let cast =
            format!("add Wren {flags}\nadd Lurker {flags} --hidden\nscene new Lair --private");
        server.script(&cast).ok();
        let ann = server.api_as(&server.invite(&["Ann", "--plays", "Wren"]));
        let bob = server.api_as(&server.invite(&["Bob"]));
        let referee = server.api();

        ann.run(r#"say "Run!" she cries —then "stops"#).await;
        ann.run("say --by Ann back in five").await;
        ann.run("whisper referee I pocket it").await;
        assert_eq!(bob.refusal("say --by Wren I give up").await, "NOT_ALLOWED");
        assert_eq!(ann.refusal("whisper Zed hello").await, "UNKNOWN_SEAT");
        for line in [
            &format!("{} # leaps the gap", deed.replace("NAME", "Wren")),
            &format!("{} --say creeps", deed.replace("NAME", "Lurker")),
            "say --by Lurker soon",
            "say --scene Lair rehearsing",
            "roll 1d6 --secret --say ominous",
            "whisper Ann --scene Lair the guard winks",
            "reveal Lurker # steps out",
        ] {
            referee.run(line).await;
        }

        let public = [
            r#"Wren says: "Run!" she cries —then "stops"#,
            "Ann says: back in five",
            "leaps the gap",
            "steps out",
        ];
        let whispers = ["I pocket it", "the guard winks"];
        let secret = ["creeps", "soon", "rehearsing", "ominous"];
        assert_has(
            &all_told(&referee).await,
            &[&public[..], &whispers, &secret].concat(),
        );
        let (to_ann, to_bob) = (all_told(&ann).await, all_told(&bob).await);
        assert_has(&to_ann, &[&public[..], &whispers].concat());
        assert_has(&to_bob, &public);
        assert!(secret.iter().all(|it| !to_ann.contains(it)), "{to_ann}");
        assert!(
            secret
                .iter()
                .chain(&whispers)
                .all(|it| !to_bob.contains(it)),
            "{to_bob}"
        );
        let mut events = ann.log().await.into_iter().flat_map(|it| it.events);
        assert!(events.all(|event| event.scene_id == 0));
        server.script("audit").ok();
    }
}

#[tokio::test]
async fn an_amendment_keeps_talk_and_can_change_story_text() {
    let server = Server::with_cast();
    let ann = server.api_as(&server.invite(&["Ann", "--plays", "Stalker"]));
    server.invite(&["Bob"]);
    let referee = server.api();
    referee.run("damage Thug1 --htc 3 # a brick falls").await;
    ann.run("say ouch").await;
    ann.run("whisper Bob it was me").await;
    referee.run("revoke Bob").await;
    let new_bob = server.api_as(&server.invite(&["Bob"]));

    let amended = referee.run("amend --htc 4").await;
    assert_has(
        &text(&amended),
        &["a brick falls", "Stalker says: ouch", "Ann whispers to Bob"],
    );
    let amended = referee.run(r#"amend --say "a slate falls""#).await;
    let stories = amended.events.iter().filter_map(|event| match &event.fact {
        Some(Fact::Narrated(it)) => Some(it.text.as_str()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(stories), ["a slate falls"]);
    assert_eq!(referee.get("Thug1 htc").await, "16");

    referee.run("whisper Ann careful").await;
    referee.run("undo").await;
    assert_eq!(referee.get("Thug1 htc").await, "16");
    let told = all_told(&new_bob).await;
    assert!(
        !told.contains("it was me") && !told.contains("careful"),
        "{told}"
    );
    server.script("audit").ok();
}

#[tokio::test]
async fn story_text_on_a_claim_waits_with_it() {
    let server = Server::with_cast();
    let ann = server.api_as(&server.invite(&["Ann", "--plays", "Stalker"]));
    server
        .script("setting player-claims ask\nfight start --dice 8,3")
        .ok();
    let held = ann
        .run("attack Stalker Thug1 --behind # from the rafters")
        .await;
    assert!(held.events.iter().all(|event| event.kind != "narrated"));
    assert_has(
        &text(&server.api().run("accept").await),
        &["from the rafters"],
    );
}

#[tokio::test]
async fn free_text_needs_no_quotes_and_comments_keep_their_meaning() {
    let server = Server::with_cast();
    let api = server.api();
    for note in [r#"he said "hi"#, "wait —then run", "room # four"] {
        let commit = api.run(&format!("note {note}")).await;
        assert_eq!(text(&commit), format!("admin notes in secret: {note}"));
    }
    assert_has(&text(&api.run("roll 1d1 # luck").await), &["= 1 (luck)"]);
    assert_eq!(api.refusal("say it is —secret").await, "UNKNOWN_FLAG");
    assert_eq!(
        api.refusal("damage Thug1 --htc 1 --say a # b").await,
        "BAD_USAGE"
    );
    let too_long = format!("roll 1d6 --say {}", "a".repeat(2001));
    assert_eq!(api.refusal(&too_long).await, "LIMIT_EXCEEDED");

    let printed = server
        .script("damage Thug1 --htc 1 # a comment\nsay he said \"hi")
        .ok();
    assert!(!printed.contains("a comment"), "{printed}");
    assert_has(&printed, &["admin says: he said \"hi"]);
}

#[test]
fn notes_lists_ones_own_that_stand_by_scene() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    server
        .longbox_as(&ann, &["note", "my diary", "--secret"])
        .ok();
    let script = "note the trapdoor\nnote it rains --public\nnote a slip\nundo\n\
                  scene new Docks --private\nnote the crane --scene Docks";
    server.script(script).ok();
    let listed = |printed: String| {
        let all = [
            "my diary",
            "the trapdoor",
            "it rains",
            "a slip",
            "the crane",
        ];
        Vec::from_iter(all.into_iter().filter(|note| printed.contains(note)))
    };
    let referees = |words: &[&str]| listed(server.longbox(&[&["notes"], words].concat()).ok());
    assert_eq!(referees(&[]), ["the trapdoor", "it rains", "the crane"]);
    assert_eq!(referees(&["--scene", "Docks"]), ["the crane"]);
    assert_eq!(referees(&["TRAP"]), ["the trapdoor"]);
    assert_eq!(referees(&["crane", "the"]), ["the crane"]);
    assert_eq!(referees(&["--all", "diary"]), ["my diary"]);
    assert_eq!(
        listed(server.longbox_as(&ann, &["notes"]).ok()),
        ["my diary"]
    );
    let all = server.longbox_as(&ann, &["notes", "--all"]).ok();
    assert_eq!(listed(all), ["my diary", "it rains"]);
}

#[tokio::test]
async fn notes_come_in_pages_the_latest_first() {
    let server = Server::with_campaign();
    let script = "note one\nnote two --public\nroll d6\nnote three";
    server.script(script).ok();
    let page = async |page_token| {
        let request = ListNotesRequest {
            campaign: "test".into(),
            page_size: 2,
            page_token,
            ..Default::default()
        };
        let page = server
            .api()
            .history()
            .list_notes(request)
            .await
            .unwrap()
            .into_inner();
        let notes = page.notes.into_iter();
        (
            Vec::from_iter(notes.map(|it| (it.revision, it.text, it.secret))),
            page.next_page_token,
        )
    };
    let (first, token) = page(String::new()).await;
    assert_eq!(first, [(5, "three".into(), true), (3, "two".into(), false)]);
    assert_eq!(
        page(token).await,
        (vec![(2, "one".into(), true)], String::new())
    );
}

#[tokio::test]
async fn each_verb_of_the_program_works_as_a_line_or_says_where_it_does() {
    let server = Server::with_campaign();
    let usage = server.longbox(&["--help"]).ok();
    let listed = usage.lines().skip_while(|line| *line != "Verbs:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty());
    let verbs =
        Vec::from_iter(listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(verbs.contains(&"recap"), "{usage}");
    let lines_too = [
        "", "help", "log", "map", "picture", "portrait", "recap", "simulate",
    ];
    let verbs = verbs.into_iter().filter(|it| !lines_too.contains(it));
    for verb in verbs.chain(["map import", "picture set", "portrait set"]) {
        let refused = server.api().try_line(verb, "").await.unwrap_err();
        assert_has(refused.message(), &["`longbox` program"]);
    }
}

#[tokio::test]
async fn whoever_rolls_another_rollers_way_is_told_how_it_was_read() {
    let server = Server::with_campaign();
    let rolled = server
        .api()
        .try_line("roll 3 d20+2 --dice 4,5,6", "")
        .await
        .unwrap();
    assert_eq!(rolled.outcome, "17");
    assert_has(&text(&commit_in(rolled)), &["Read as `3d20+2`"]);
}
