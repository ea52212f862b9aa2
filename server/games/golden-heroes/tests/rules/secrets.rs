//! What players see, and what they may do.

use longbox_rules::{Reason, Viewer};

use crate::{OPENING, TestTable};

#[test]
fn an_attacker_sees_their_own_working_and_none_of_the_targets() {
    let mut table = TestTable::after(OPENING);
    let played = table.run("attack Stalker Thug1 --dice 14,6,5,2,3");
    let expected = "\
Stalker punches Thug1 (frame 1 of 3)
strike: 14 + WC 2 + Dexterity 3 + ?, needs 18: hit
damage: 2d6 [6 5] + Strength 2 = 13 HTC; 1d6-6 [2] = 0 HTK
Thug1: hurt, staggered; pushed back 4 m
footing: 3 + distance 2 = 5: stays up
Stalker has 2 frames left.";
    assert_eq!(played.text_for(&table.player("Stalker")), expected);
}

#[test]
fn a_target_sees_the_dice_and_none_of_the_attackers_figures() {
    let mut table = TestTable::after(OPENING);
    table.run("next");
    let played = table.run("attack Ironclad Stalker --respond take --dice 14,1,2,3");
    let expected = "\
Ironclad punches Stalker
strike: 14 + DC 6 + ?, needs 18: hit
Stalker takes the blow
damage: 2d6 [1 2] for HTC; 1d6 [3] for HTK
Stalker: HTC 50 → 32";
    assert_eq!(played.text_for(&table.player("Stalker")), expected);
}

#[test]
fn a_spectator_is_sent_no_fact_that_holds_a_figure() {
    let mut table = TestTable::after(OPENING);
    let played = table.run("attack Stalker Ironclad --respond parry --dice 12,15,6,6,6,1,1,1");
    let open = ["rolled", "response_chosen", "attack_ended", "harm_ended"];
    for event in played.events_for(&Viewer::default()) {
        assert!(
            event.glimpse || open.contains(&event.kind.as_str()),
            "{event:?}"
        );
    }
}

#[test]
fn a_hidden_villain_appears_by_attacking() {
    let mut table = TestTable::after(OPENING);
    let player = table.player("Stalker");
    for line in ["add Lurker --template thug --hidden", "next", "move Lurker"] {
        let seen = format!("{:?}", table.run(line).events_for(&player));
        assert!(!seen.contains("Lurker"), "{seen}");
    }
    let seen = table
        .run("attack Lurker Stalker --dice 2")
        .text_for(&player);
    assert!(
        seen.starts_with("Lurker appears\nLurker punches Stalker"),
        "{seen}"
    );
}

#[test]
fn a_player_acts_for_their_own_hero_alone() {
    let mut table = TestTable::after(OPENING);
    let player = table.player("Stalker");
    for line in [
        "attack Ironclad Stalker",
        "attack Stalker Ironclad --respond take",
        "damage Thug1 --htc 5",
        "effect start mighty --on Stalker --modifier damage:9",
        "pass Ironclad",
    ] {
        let refusal = table.try_as(&player, line).unwrap_err();
        assert_eq!(refusal.reason, Reason::NotAllowed, "{line}");
    }
    assert_eq!(
        table.refusal_as(&player, "get Ironclad dc").reason,
        Reason::UnknownChoice
    );
    assert!(table.try_as(&player, "attack Stalker Ironclad").is_ok());
}

/// GH-POW-intuition: a hunch is true on a secret 90 or less.
#[test]
fn only_the_referee_learns_whether_a_hunch_is_true() {
    let mut table = TestTable::after(
        "add Seer --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power intuition",
    );
    assert_eq!(table.run("use Seer hunch --dice 90").outcome, "success");
    let false_hunch = table.run("use Seer hunch --dice 91");
    assert_eq!(false_hunch.outcome, "failure");
    assert_eq!(
        false_hunch.text_for(&table.player("Seer")),
        "Seer has a hunch"
    );
}

/// GH-POW-skills-rated: 100%, less 10 for each of three hindrances, and 5 more for one help.
#[test]
fn a_disguise_is_rolled_out_of_the_other_sides_sight() {
    let mut table = TestTable::after(
        "add Mask --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power skills:skill=disguise
         add Guard --template thug",
    );
    for (face, outcome) in [(75, "success"), (76, "failure")] {
        let tried = table.run(&format!(
            "use Mask disguise hindrances=3 helps=1 --dice {face}"
        ));
        assert_eq!(tried.outcome, outcome);
        assert_eq!(tried.text_for(&table.player("Guard")), "");
    }
}

/// GH-POW-force-barrier: an attacker learns whether a field holds, and not how strong it is.
#[test]
fn a_force_fields_strength_is_kept_from_the_other_side() {
    let mut table = TestTable::after(OPENING);
    table.script(
        "add Aegis --side villains --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power force-field:general-barrier=17",
    );
    let player = table.player("Stalker");
    let raised = table.run("use Aegis general-barrier Thug1 --force");
    assert!(raised.text().contains("stands 17 HTK in one Action"));
    assert!(!format!("{:?}", raised.events_for(&player)).contains("17"));

    let struck = table.run("attack Stalker Thug1 --with knife --dice 10,1,4,5");
    let (full, seen) = (struck.text(), struck.text_for(&player));
    let working = "field: 9 HTK in this Action, against 17: the field holds";
    assert!(full.contains(working), "{full}");
    assert!(seen.contains("field: the field holds"), "{seen}");
}

#[test]
fn a_hidden_villain_appears_only_by_acting_on_someone_in_view() {
    let cast = "
        add Hero --side heroes --template thug
        add Aide --template thug --hidden
        add Shade --hidden --ego 9 --strength 60 --dexterity 9 --vigour 9 --htc 90 --htk 90 --power force-field --power teleport --power magic:1 --power weather --power heightened-senses:sense=microscopic
        object add sports-car";
    let seen = |line: &str| {
        let mut table = TestTable::after(cast);
        format!("{:?}", table.run(line).events_for(&table.player("Hero")))
    };
    for line in [
        "use Shade personal-shield",
        "use Shade teleport Aide",
        "cast Shade enhancement gift=invisibility",
        "use Shade gale",
        "use Shade study Hero",
        "attack Shade Aide",
        "hoist Shade Aide --unresisting",
        "smash Shade door",
        "push Shade sports-car",
        "drive Shade sports-car",
    ] {
        assert!(!seen(line).contains("Shade"), "{line}");
    }
    for line in [
        "cast Shade restraint Hero",
        "grab Shade Hero",
        "fling Shade Aide --unresisting --at Hero",
    ] {
        assert!(seen(line).contains("Shade appears"), "{line}");
    }
}

/// GH-POW-spell-astral: an onlooker of Ego 9 notices on 9 or less.
#[test]
fn an_onlooker_hears_of_a_spirit_only_by_noticing_it() {
    let mut table = TestTable::after(
        "add Hero --side heroes --template thug --ego 9
         add Shade --hidden --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power magic:1
         cast Shade astral",
    );
    let player = table.player("Hero");
    assert_eq!(
        table
            .run("use Shade astral-spying Hero --dice 10")
            .events_for(&player),
        []
    );
    let noticed = table.run("use Shade astral-spying Hero --dice 9");
    assert_eq!(
        noticed.text_for(&player),
        "Hero senses that they are watched."
    );
}

#[test]
fn a_players_dice_refuse_a_command_only_until_it_meets_a_secret() {
    let after = |line: &str| {
        let mut table =
            TestTable::after(&format!("{OPENING}set Thug1 dc 10\nsetting player-dice on"));
        let player = table.player("Stalker");
        let played = table.try_as(&player, line);
        played
            .map(|played| played.text_for(&player))
            .map_err(|refusal| refusal.reason)
    };
    // With WC 2, Dexterity 3 and DC 10, a 2 misses and a 3 hits.
    for (face, verdict) in [(2, "miss"), (3, "hit")] {
        let text = after(&format!("attack Stalker Thug1 --dice {face},99")).unwrap();
        assert!(text.contains(&format!("needs 18: {verdict}")), "{text}");
        assert!(text.ends_with("2 faces entered, and 1 used."), "{text}");
    }
    assert!(
        after("attack Stalker Thug1 --dice 14,6,5")
            .unwrap()
            .contains("2d6 [6 5]")
    );
    assert_eq!(
        after("attack Stalker Thug1 --dice 99"),
        Err(Reason::ImpossibleFace)
    );
    assert_eq!(
        after("attack Stalker Thug1 --ask-dice"),
        Err(Reason::DiceNeeded)
    );
    assert_eq!(after("move Stalker --dice 3"), Err(Reason::LeftoverDice));
}

#[test]
fn a_player_cannot_enter_the_die_of_a_roll_that_is_kept_from_them() {
    let mut table = TestTable::after(
        "setting player-dice on
         add Seer --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power intuition",
    );
    let played = table
        .try_as(&table.player("Seer"), "use Seer hunch --dice 1")
        .unwrap();
    assert!(played.text().ends_with("1 face entered, and 0 used."));
}

#[test]
fn an_identity_is_kept_from_the_side_though_its_label_is_not_quoted() {
    let mut table = TestTable::after(&format!("{OPENING}add Pal --side heroes --template thug"));
    let told = table.run("hero describe Stalker real name Ada Pell");
    assert_eq!(
        told.text_for(&table.player("Stalker")),
        "Stalker's real-name: Ada Pell"
    );
    assert_eq!(told.text_for(&table.player("Pal")), "");
}

#[test]
fn an_identity_that_older_rules_wrote_on_the_sheet_is_kept_from_the_side_from_then_on() {
    use longbox_proto::golden_heroes::v1::{self as heroes, event::Fact as Own};
    use longbox_proto::v1::event::Fact;
    use longbox_rules::AnyTable;

    let mut table = TestTable::after(&format!("{OPENING}add Pal --side heroes --template thug"));
    let mut old = table
        .run("hero describe Stalker job porter")
        .told
        .remove(0)
        .event;
    let Some(Fact::GoldenHeroes(heroes::Event {
        fact: Some(Own::SheetWritten(written)),
    })) = &mut old.fact
    else {
        panic!("{old:?}")
    };
    written
        .sheet
        .as_mut()
        .unwrap()
        .particulars
        .push(heroes::PowerChoice {
            name: "secret-identity".to_owned(),
            value: "Ada Pell".to_owned(),
        });
    table.state.evolve(&old);

    let pal = table.player("Pal");
    assert!(!format!("{:?}", table.state.sheet(&pal, "Stalker")).contains("Ada"));
    let rewritten = format!("{:?}", table.run("set Stalker ego 13").events_for(&pal));
    assert!(rewritten.contains("porter") && !rewritten.contains("Ada"));
    table.script("expect Stalker about-secret-identity \"Ada Pell\"");
}
