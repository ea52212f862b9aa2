//! Which command is corrected, and what becomes of those after it.

use longbox_proto::v1::amend::Correction;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{Amend, Command, ForkCampaignRequest, SubmitRequest};

use super::*;

const PUNCH: &str = "attack Stalker Thug1 --dice 14,6,5,2,20";

#[tokio::test]
async fn a_blow_moves_to_the_right_target() {
    let evening = Evening::fight(PUNCH).await;
    let amended = evening.run("amend attack Stalker Thug2").await;
    assert_has(
        &text(&amended),
        &["amends #6", "punches Thug1", "punches Thug2"],
    );
    // 20 less 6 + 5, and 2 for Strength 17.
    assert_eq!(evening.get("Thug2 htc").await, "7");
    assert_eq!(evening.get("Thug1 htc --at 6").await, "7");
    let Some(Reply::Changes(why)) = run(&evening.campaign, "why Thug2 htc").await.reply else {
        panic!("no changes")
    };
    assert_has(&why.changes[0].headline, &["Stalker punches Thug2"]);
    evening
        .is_as(Evening::fight(&PUNCH.replace("Thug1", "Thug2")).await)
        .await;
}

#[tokio::test]
async fn the_other_games_are_amended_alike() {
    let futures = "add Janet --side heroes --skill marksman:7 --weapon big-rifle
        add Raider --side villains --body 4 --count 2
        attack Janet Raider1 --dice 2,3,4,4";
    let faserip = "add Wren --side heroes --ranks ex,rm,in,rm,gd,ty,gd
        add Raider --side villains --ranks ex,pr,am,am,pr,pr,pr --count 2
        attack Wren Raider1 --respond take --dice 90";
    for (game, script) in [("forgotten-futures", futures), ("faserip", faserip)] {
        let evening = Evening::of(game, script).await;
        let (line, _) = script.lines().last().unwrap().split_once("--dice").unwrap();
        let before = evening.sheets_at(None).await;
        evening
            .run(&format!("amend {}", line.replace("Raider1", "Raider2")))
            .await;
        assert_ne!(evening.sheets_at(None).await, before);
        evening.run("undo").await;
        evening.run("redo").await;
        evening
            .is_as(Evening::of(game, &script.replace("Raider1", "Raider2")).await)
            .await;
    }
}

#[tokio::test]
async fn flags_are_added_replaced_and_dropped() {
    let evening = Evening::fight(&format!("{PUNCH} --modifier 1\nnote it hurt")).await;
    for (flags, whole) in [
        ("--behind", "--modifier 1 --behind"),
        ("--modifier=2", "--modifier 2 --behind"),
        ("--no-behind --at 6", "--modifier 2"),
    ] {
        let amended = evening.run(&format!("amend {flags}")).await;
        let straight = Evening::fight("")
            .await
            .run(&format!("{PUNCH} {whole}"))
            .await;
        let strike = |commit: &Commit| {
            let line = commit.events.iter().find(|event| event.label == "strike");
            line.unwrap().text.clone()
        };
        assert_eq!(strike(&amended), strike(&straight));
        assert_has(&text(&amended), &["it hurt"]);
    }
    evening
        .refuses(Reason::UnknownFlag, "amend --sideways")
        .await;
    evening
        .refuses(Reason::BadUsage, "amend --behind Thug2")
        .await;
    assert_eq!(evening.audit().await.amendments, 3);
}

#[tokio::test]
async fn a_typed_call_is_amended_by_flags_and_by_another() {
    let evening = Evening::fight("").await;
    let language = &longbox_server::games().swap_remove(0).language;
    let submit = async |command| {
        let request = SubmitRequest {
            command: Some(command),
            ..SubmitRequest::default()
        };
        evening
            .campaign
            .submit(REFEREE, request)
            .await
            .unwrap()
            .commit
            .unwrap()
    };
    submit(
        language
            .read_command(&format!("{PUNCH} --modifier 3"))
            .unwrap(),
    )
    .await;
    assert_has(
        &text(&evening.run("amend --behind").await),
        &["behind", " 3"],
    );
    evening
        .refuses(Reason::BadUsage, "amend --modifier 0")
        .await;

    let other = language.read_command("attack Stalker Thug2").unwrap();
    let amend = Amend {
        revision: 6,
        correction: Some(Correction::Command(other.into())),
    };
    let action = Some(amend.into());
    submit(Command {
        action,
        ..Command::default()
    })
    .await;
    evening
        .is_as(Evening::fight(&PUNCH.replace("Thug1", "Thug2")).await)
        .await;
}

#[tokio::test]
async fn later_commands_keep_their_authors_faces_and_prompts() {
    let evening = Evening::fight("attack Stalker Thug1 --dice 14,1,1,1").await;
    let (ann, bob) = (
        evening.player("Ann", "Stalker").await,
        evening.player("Bob", "Ironclad").await,
    );
    evening.run("attack Stalker Ironclad --dice 12").await;
    let later = [
        evening.run_as(&bob, "take --prompt 1").await,
        evening.run_as(&ann, "roll 5d100 --secret").await,
    ];
    evening.run("revoke Bob").await;
    let ironclad = evening.get("Ironclad htc").await;

    let amended = evening.run("amend --at 6 attack Stalker Thug2").await;
    assert_has(
        &text(&amended),
        &["decides #9, #10 and #11 again", "Ann rolls in secret"],
    );
    assert!(faces(&amended).ends_with(&later.each_ref().map(faces).concat()));
    assert_eq!(
        [
            evening.get("Thug1 htc").await,
            evening.get("Ironclad htc").await
        ],
        ["20", &ironclad]
    );
    evening.audit().await;

    // A fork has no seats at all, and the command is now in the midst of an amendment.
    let request = ForkCampaignRequest {
        campaign: "test".into(),
        name: "what-if".into(),
        ..ForkCampaignRequest::default()
    };
    let fork = evening.library.fork(REFEREE, request).await.unwrap();
    let again = commit_in(run(&fork, "amend --at 9 --modifier 1").await);
    assert_eq!(faces(&again), faces(&amended));
}

#[tokio::test]
async fn a_later_command_that_cannot_stand_is_named() {
    let evening = Evening::fight("attack Stalker Ironclad --dice 12\ntake Ironclad").await;
    let lost = evening
        .refuses(Reason::CannotDecideAgain, "amend attack Stalker Thug1")
        .await;
    assert_has(
        &lost.to_string(),
        &["#7 (Ironclad", "prompt", "undo --to 6"],
    );
    assert_eq!(lost.fact("revision"), Some("7"));
    let gone = evening
        .refuses(
            Reason::CannotDecideAgain,
            "amend --at 3 add Tin --template thug",
        )
        .await;
    assert_has(&gone.message, &["#6", "no character `Ironclad`"]);
}

#[tokio::test]
async fn an_answer_is_corrected_by_an_answer() {
    let attack = "attack Stalker Ironclad --dice 12";
    let evening = Evening::fight(&format!("{attack}\ndodge Ironclad --dice 1,6,6,6")).await;
    assert_has(
        &text(&evening.run("amend take Ironclad").await),
        &["amends #7"],
    );
    evening
        .is_as(Evening::fight(&format!("{attack}\ntake Ironclad --dice 6,6,6")).await)
        .await;
}

#[tokio::test]
async fn a_character_who_is_added_again_keeps_their_player_and_their_dice() {
    let evening = Evening::of("golden-heroes", "hero random Mria").await;
    let ann = evening.player("Ann", "Mria").await;
    evening.run("damage @1 --htc 3").await;
    evening.run_as(&ann, "orders @1 take").await;
    let htc = evening.get("Mria htc").await;
    let amended = evening.run("amend --at 2 hero random Mira").await;
    assert!(dice(&amended).iter().all(|die| die.kept.is_some()));
    assert_eq!(evening.get("Mira htc").await, htc);
    evening.run_as(&ann, "orders Mira dodge").await;
    evening.audit().await;
}

#[tokio::test]
async fn claims_wait_or_are_accepted_again() {
    let evening = Evening::fight("setting player-claims ask\nroll d6").await;
    let ann = evening.player("Ann", "Stalker").await;
    evening.run_as(&ann, "attack Stalker Thug1 --behind").await;
    evening.run("amend --at 7 roll d8").await;
    evening.run("accept --dice 14,6,5,2,20").await;
    evening.run("amend --at 7 roll d10").await;
    assert_eq!(evening.get("Thug1 htc").await, "7");

    // The claim and its `accept` become one command, with the dice of the second.
    evening.run("amend attack Stalker Thug2").await;
    assert_eq!(
        [
            evening.get("Thug1 htc").await,
            evening.get("Thug2 htc").await
        ],
        ["20", "7"]
    );
    assert_eq!(evening.audit().await.claims, 1);
}

#[tokio::test]
async fn each_scene_is_amended_by_itself() {
    let script =
        "scene new Docks\nsend Thug --to Docks\ndamage Thug1 --htc 4\ndamage Stalker --htc 5
        scene use Docks\nadd Rat --template thug\nscene use main";
    let evening = Evening::of("golden-heroes", &format!("{}\n{script}", CAST.join("\n"))).await;
    evening
        .refuses(Reason::OtherScene, "amend --at 8 damage Thug1 --htc 1")
        .await;
    let amended = evening.run("amend --at 7 damage Thug2 --htc 4").await;
    assert_has(&text(&amended), &["amends #7, and decides #10 again"]);
    assert_eq!(evening.get("Rat scene").await, "Docks");
    evening.run("damage Thug1 --htc 1").await;
    evening.run("amend damage Thug1 --htc 2").await;
    evening.run("amend --htc 6").await;
    for (who, htc) in [("Stalker", 50 - 6), ("Thug1", 20 - 2), ("Thug2", 20 - 4)] {
        assert_eq!(evening.get(&format!("{who} htc")).await, htc.to_string());
    }
    evening.audit().await;
}

#[tokio::test]
async fn what_cannot_be_amended_is_refused() {
    let evening = Evening::of("golden-heroes", "").await;
    evening
        .refuses(Reason::NothingToAmend, "amend roll d6")
        .await;
    for line in ["roll d6", "undo", "bookmark here", "roll d6"] {
        evening.run(line).await;
    }
    for line in [
        "amend",
        "amend --at 5",
        "amend --at 0 --force",
        "amend undo",
        "amend amend --force",
        "amend status",
    ] {
        evening.refuses(Reason::BadUsage, line).await;
    }
    for revision in 1..=4 {
        evening
            .refuses(
                Reason::NothingToAmend,
                &format!("amend --at {revision} roll d8"),
            )
            .await;
    }
    evening
        .refuses(Reason::FutureRevision, "amend --at 6 roll d8")
        .await;
    evening
        .refuses(
            Reason::LimitExceeded,
            &format!("{}roll d6", "amend ".repeat(3000)),
        )
        .await;
    evening
        .refuses(
            Reason::BadUsage,
            &format!("{}roll d6", "amend ".repeat(2000)),
        )
        .await;
    for _ in 0..100 {
        evening.run("roll d6").await;
    }
    evening
        .refuses(Reason::NothingToAmend, "amend --at 5 roll d8")
        .await;
    evening.refuses(Reason::LimitExceeded, "undo --to 4").await;
    evening.run("amend --at 6 roll d8").await;

    evening.run("add Mira --template thug").await;
    let ann = evening.player("Ann", "Mira").await;
    for line in ["amend --hidden", "redo", "undo --to 5"] {
        let refusal = run_as(&evening.campaign, &ann, line).await.unwrap_err();
        assert_eq!(refusal.reason, Reason::NotAllowed);
    }
}
