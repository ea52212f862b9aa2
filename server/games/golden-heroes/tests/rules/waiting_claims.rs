//! A claim that waits for the referee. All games share this, so one of them tests it.

use longbox_proto::v1::{ClaimStatus, Event, Seat, SeatGranted, SeatRevoked, SeatRole};
use longbox_rules::odds::Subject;
use longbox_rules::verbs::Request;
use longbox_rules::{AnyTable, Reason, Ruleset, Viewer};

use crate::{OPENING, TestTable};

const CLAIM: &str = "attack Stalker Thug1 --with bazooka --behind";

/// The table, and Stalker's player.
fn asking() -> (TestTable, Viewer) {
    let table = TestTable::after(&format!(
        "{OPENING}setting player-claims ask\nsetting player-dice on"
    ));
    let ann = Viewer {
        name: "Ann".to_owned(),
        ..table.player("Stalker")
    };
    (table, ann)
}

/// The same, with a line of theirs waiting.
fn waiting(line: &str) -> (TestTable, Viewer) {
    let (mut table, ann) = asking();
    assert_eq!(table.try_as(&ann, line).unwrap().outcome, "waiting");
    (table, ann)
}

fn claims(table: &TestTable, viewer: &Viewer) -> Vec<String> {
    let prompts = table.state.view(viewer).prompts.into_iter();
    let claims = prompts.filter(|prompt| !prompt.claimant.is_empty());
    claims.map(|prompt| prompt.question).collect()
}

#[test]
fn a_trusted_claim_is_marked_under_its_headline_and_worded_only_for_its_side() {
    let (mut table, ann) = asking();
    table.run("setting player-claims trust");
    let played = table.try_as(&ann, &format!("{CLAIM} --cover 2")).unwrap();
    let second_line = |viewer| played.text_for(viewer).lines().nth(1).unwrap().to_owned();
    assert_eq!(
        second_line(&ann),
        "claim: by Ann: bazooka, which is not on the sheet; from behind; cover 2"
    );
    assert_eq!(second_line(&table.player("Ironclad")), "claim: by Ann");
}

#[test]
fn only_the_player_and_the_referee_see_what_is_waiting() {
    let (mut table, ann) = asking();
    let played = table.try_as(&ann, CLAIM).unwrap();
    assert_eq!(
        played.text_for(&ann),
        "Ann makes a claim for Stalker
deed: Stalker attacks Thug1 with bazooka (frames 1-2 of 3)
claim: bazooka, which is not on the sheet; from behind
Waiting for the referee. `withdraw` takes it back."
    );
    let foe = table.player("Ironclad");
    assert!(!format!("{:?}", played.events_for(&foe)).contains("bazooka"));
    assert_eq!(
        claims(&table, &foe),
        ["Ann's claim is waiting for the referee."]
    );
    let verdicts = |viewer| {
        let choices = table.state.choices(viewer, "").unwrap().choices;
        let lines = choices.into_iter().map(|choice| choice.line);
        Vec::from_iter(lines.filter(|line| line.contains("--prompt")))
    };
    assert_eq!(verdicts(&ann), ["withdraw Stalker --prompt 1"]);
    assert_eq!(
        verdicts(&Viewer::admin()),
        ["accept Stalker --prompt 1", "deny Stalker --prompt 1"]
    );
}

#[test]
fn the_deed_is_the_attack_and_not_getting_up_for_it() {
    let (mut table, ann) = asking();
    table.run("set Stalker conditions prone");
    table
        .try_as(&ann, "attack Stalker Thug1 --with fist --behind")
        .unwrap();
    let question = &claims(&table, &ann)[0];
    assert!(question.contains("Stalker punches Thug1"), "{question}");
}

#[test]
fn a_hidden_characters_claim_does_not_show_them_until_it_is_played() {
    let (mut table, _) = asking();
    table.script("fight end\nadd Shade --hidden --template thug");
    let (shade, other) = (table.player("Shade"), Viewer::spectator());
    let played = table.try_as(&shade, "attack Shade Stalker --surprise");
    assert_eq!(played.unwrap().events_for(&other), []);
    assert_eq!(claims(&table, &other), [""; 0]);
    assert_eq!(table.fork().run("deny Shade").events_for(&other), []);
    let accepted = table.run("accept").text_for(&other);
    assert!(accepted.starts_with("Shade appears"), "{accepted}");
}

#[test]
fn only_a_referee_decides_and_only_its_player_withdraws() {
    let (mut table, ann) = waiting(CLAIM);
    for line in ["accept", "deny", "setting player-claims trust"] {
        assert_eq!(table.refusal_as(&ann, line).reason, Reason::NotAllowed);
    }
    let foe = table.player("Ironclad");
    for (line, reason) in [
        ("withdraw", Reason::NoSuchPrompt),
        ("withdraw --prompt 1", Reason::NoSuchPrompt),
        ("withdraw Stalker", Reason::NotAllowed),
    ] {
        assert_eq!(table.refusal_as(&foe, line).reason, reason);
    }
    table.script("refuse --reason UNKNOWN_CHOICE dodge --prompt 1");
    assert_eq!(table.try_as(&ann, "withdraw").unwrap().outcome, "withdrawn");
    table.script("refuse --reason NO_SUCH_PROMPT accept\nexpect Stalker frames-left 4");
}

#[test]
fn a_denial_may_give_the_player_a_reason() {
    for line in ["deny it is in the van", "deny Stalker it is in the van"] {
        let (mut table, ann) = waiting(CLAIM);
        let denied = table.run(line);
        assert!(denied.text_for(&ann).ends_with("reason: it is in the van"));
        assert_eq!(
            denied.text_for(&Viewer::spectator()),
            "admin denies the claim for Stalker"
        );
        table.script("expect Stalker frames-left 4\nrefuse --reason NO_SUCH_PROMPT deny");
    }
}

#[test]
fn a_line_that_would_be_refused_is_refused_at_once() {
    let (mut table, ann) = asking();
    for (line, reason) in [
        ("attack Stalker Nobody --behind", Reason::UnknownCharacter),
        ("attack Stalker Thug1 --modifier 500", Reason::BadValue),
        (
            "attack Stalker Thug1 --behind --dice 21",
            Reason::ImpossibleFace,
        ),
        (
            "attack Stalker Thug1 --behind --ask-dice",
            Reason::DiceNeeded,
        ),
        (
            "attack Stalker Ironclad --behind --respond take",
            Reason::NotAllowed,
        ),
        ("attack Thug1 Stalker --behind", Reason::NotAllowed),
    ] {
        assert_eq!(table.refusal_as(&ann, line).reason, reason, "{line}");
    }
}

#[test]
fn it_is_played_with_the_players_dice_or_else_the_referees() {
    let (mut table, _) = waiting("attack Stalker Thug1 --behind --dice 12,6,5,2");
    table.script("refuse --reason BAD_USAGE accept --dice 3");
    assert_eq!(table.run("accept").entered_for()[0], "strike");
    // 6 + 5, and 2 for Strength 17.
    table.script("expect Thug1 htc 7");

    let (mut table, _) = waiting("attack Stalker Ironclad --behind");
    table.script("refuse --reason IMPOSSIBLE_FACE accept --dice 21");
    table.script("refuse --reason LEFTOVER_DICE accept --dice 2,2");
    let accepted = table.run("accept --dice 18,6,5,2 --respond take");
    assert!(!accepted.text().contains("Choose"), "{}", accepted.text());
    assert_eq!(table.state.view(&Viewer::admin()).prompts, []);
}

#[test]
fn it_is_played_with_the_players_answers_in_advance() {
    let (mut table, mut ann) = asking();
    ann.characters.extend(table.player("Ironclad").characters);
    let line = "attack Stalker Ironclad --behind --dice 18 --respond take";
    table.try_as(&ann, line).unwrap();
    let accepted = table.run("accept").text();
    assert!(accepted.contains("Ironclad takes the blow"), "{accepted}");
}

#[test]
fn one_that_is_no_longer_legal_says_so_and_stays_until_denied() {
    for (change, reason) in [
        ("remove Thug1", Reason::UnknownCharacter),
        ("setting player-dice off", Reason::NotAllowed),
        ("act Stalker --frames 2", Reason::CannotAfford),
        (
            "set Thug1 name Bob\nset Thug2 name Thug1",
            Reason::AgainstTheRules,
        ),
    ] {
        let (mut table, _) = waiting(&format!("{CLAIM} --dice 2"));
        table.script(change);
        let refusal = table.refusal("accept");
        assert_eq!(refusal.reason, reason, "{refusal}");
        assert!(refusal.message.starts_with("Ann's claim cannot be played"));
        assert!(refusal.hint.starts_with("`deny` clears it"));
        table.run("deny");
    }
}

#[test]
fn accepting_it_accepts_no_claim_that_the_referee_was_not_shown() {
    let (mut table, ann) = asking();
    table.run("set Stalker weapons sword");
    let line = "attack Stalker Thug1 --with sword --behind";
    table.try_as(&ann, line).unwrap();
    table.run("set Stalker weapons none");
    let refusal = table.refusal("accept").message;
    assert!(
        refusal.ends_with("sword, which is not on the sheet."),
        "{refusal}"
    );
}

#[test]
fn it_gives_way_to_a_newer_claim_or_command_and_to_the_end_of_the_turn() {
    let (mut table, ann) = waiting(CLAIM);
    table.try_as(&ann, "attack Stalker Thug2 --above").unwrap();
    let [only] = &claims(&table, &ann)[..] else {
        panic!("claims pile up")
    };
    assert!(only.ends_with("from above."), "{only}");
    table.script("refuse --reason NO_SUCH_PROMPT accept --prompt 1");

    for line in [
        "attack Stalker Thug1",
        "pass Stalker",
        "next",
        "auto Stalker",
    ] {
        let (mut table, ann) = waiting(CLAIM);
        table.try_as(&ann, line).unwrap();
        assert_eq!(claims(&table, &ann), [""; 0], "{line}");
    }
    for line in ["remove Stalker", "fight end"] {
        let (mut table, _) = waiting(CLAIM);
        assert_eq!(
            table.run(line).claim(),
            Some(ClaimStatus::Dropped),
            "{line}"
        );
    }
    for line in ["note well", "move Stalker", "orders Stalker dodge"] {
        let (mut table, ann) = waiting(CLAIM);
        table.try_as(&ann, line).unwrap();
        assert_eq!(claims(&table, &ann).len(), 1, "{line}");
    }
}

#[test]
fn an_answers_claim_waits_with_its_prompt_and_goes_with_it() {
    let (mut table, ann) = asking();
    table.script("fight end\nattack Ironclad Stalker --dice 15");
    let answered = table.try_as(&ann, "parry Stalker sword").unwrap();
    assert_eq!(answered.outcome, "waiting");
    assert_eq!(table.state.view(&ann).prompts.len(), 2);

    let mut denying = table.fork();
    denying.run("deny");
    denying.try_as(&ann, "dodge").unwrap();
    assert!(table.fork().run("accept").text().contains("with sword"));
    let ordered = table.try_as(&ann, "orders Stalker take").unwrap().text();
    assert!(
        ordered.contains("lapses, since its prompt is closed"),
        "{ordered}"
    );
}

#[test]
fn it_follows_its_seat() {
    let (mut table, ann) = waiting(CLAIM);
    let mut tell = |fact| {
        table.state.evolve(&Event {
            fact: Some(fact),
            ..Event::default()
        });
        table.would_accept("accept").unwrap_err().reason
    };
    let seat = Some(Seat {
        id: ann.seat,
        name: ann.name.clone(),
        role: SeatRole::Player.into(),
        ..Seat::default()
    });
    assert_eq!(tell(SeatGranted { seat }.into()), Reason::NotAllowed);
    assert_eq!(
        tell(SeatRevoked { seat: ann.seat }.into()),
        Reason::NoSuchPrompt
    );
}

#[test]
fn odds_take_a_claim_on_trust() {
    let (mut table, ann) = asking();
    table.run("setting open-table on");
    let line = "attack Stalker Thug1 --modifier 5 --dice 12,6,5";
    let language = Ruleset::of::<longbox_golden_heroes::GoldenHeroes>().language;
    let Ok(Request::Command(command)) = language.read(line) else {
        panic!("it is a command")
    };
    let odds = table
        .state
        .odds(&ann, &Subject::Command(command), &|| Ok(()));
    assert!(odds.unwrap().title.starts_with("Stalker punches Thug1"));

    table.try_as(&ann, line).unwrap();
    let odds = (table.state).odds(&Viewer::admin(), &Subject::Prompt(1), &|| Ok(()));
    assert!(odds.unwrap().title.starts_with("Stalker punches Thug1"));
}

#[test]
fn a_players_faces_pass_over_a_foes_parry() {
    let (mut table, ann) = asking();
    table.script("orders Ironclad parry\nsetting open-table on");
    let played = table.try_as(&ann, "attack Stalker Ironclad --dice 18,1,1,1");
    let played = played.unwrap();
    assert!(played.text().contains("Ironclad parries"));
    assert!(
        !played.entered_for().contains(&"parry"),
        "{}",
        played.text()
    );
}
