//! What players see, and what they may do.

use longbox_rules::{Reason, Viewer};

use crate::{OPENING, Scene};

#[test]
fn an_attacker_sees_their_own_working_and_none_of_the_targets() {
    let mut scene = Scene::after(OPENING);
    let played = scene.run("attack Stalker Thug1 --dice 14,6,5,2,3");
    let expected = "\
Stalker punches Thug1 (frame 1 of 3)
strike: 14 + WC 2 + Dexterity 3 + ?, needs 18: hit
damage: 2d6 [6 5] + Strength 2 = 13 HTC; 1d6-6 [2] = 0 HTK
Thug1: hurt, staggered; pushed back 4 m
footing: 3 + distance 2 = 5: stays up
Stalker has 2 frames left.";
    assert_eq!(played.text_for(&scene.player("Stalker")), expected);
}

#[test]
fn a_target_sees_the_dice_and_none_of_the_attackers_figures() {
    let mut scene = Scene::after(OPENING);
    scene.run("next");
    let played = scene.run("attack Ironclad Stalker --respond take --dice 14,1,2,3");
    let expected = "\
Ironclad punches Stalker
strike: 14 + DC 6 + ?, needs 18: hit
Stalker takes the blow
damage: 2d6 [1 2] for HTC; 1d6 [3] for HTK
Stalker: HTC 50 → 32";
    assert_eq!(played.text_for(&scene.player("Stalker")), expected);
}

#[test]
fn a_spectator_is_sent_no_fact_that_holds_a_figure() {
    let mut scene = Scene::after(OPENING);
    let played = scene.run("attack Stalker Ironclad --respond parry --dice 12,15,6,6,6,1,1,1");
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
    let mut scene = Scene::after(OPENING);
    let player = scene.player("Stalker");
    for line in ["add Lurker --template thug --hidden", "next", "move Lurker"] {
        let seen = format!("{:?}", scene.run(line).events_for(&player));
        assert!(!seen.contains("Lurker"), "{seen}");
    }
    let seen = scene
        .run("attack Lurker Stalker --dice 2")
        .text_for(&player);
    assert!(
        seen.starts_with("Lurker appears\nLurker punches Stalker"),
        "{seen}"
    );
}

#[test]
fn a_player_acts_for_their_own_hero_alone() {
    let mut scene = Scene::after(OPENING);
    let player = scene.player("Stalker");
    for line in [
        "attack Ironclad Stalker",
        "attack Stalker Ironclad --respond take",
        "damage Thug1 --htc 5",
        "effect start mighty --on Stalker --modifier damage:9",
        "pass Ironclad",
    ] {
        let refusal = scene.try_as(&player, line).unwrap_err();
        assert_eq!(refusal.reason, Reason::NotAllowed, "{line}");
    }
    assert!(scene.try_as(&player, "get Ironclad dc").is_err());
    assert!(scene.try_as(&player, "attack Stalker Ironclad").is_ok());
}

/// GH-POW-intuition: a hunch is true on a secret 90 or less.
#[test]
fn only_the_referee_learns_whether_a_hunch_is_true() {
    let mut scene = Scene::after(
        "add Seer --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power intuition",
    );
    assert_eq!(scene.run("use Seer hunch --dice 90").outcome, "success");
    let false_hunch = scene.run("use Seer hunch --dice 91");
    assert_eq!(false_hunch.outcome, "failure");
    assert_eq!(
        false_hunch.text_for(&scene.player("Seer")),
        "Seer has a hunch"
    );
}

/// GH-POW-skills-rated: 100%, less 10 for each of three hindrances, and 5 more for one help.
#[test]
fn a_disguise_is_rolled_out_of_the_other_sides_sight() {
    let mut scene = Scene::after(
        "add Mask --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power skills:skill=disguise
         add Guard --template thug",
    );
    for (face, outcome) in [(75, "success"), (76, "failure")] {
        let tried = scene.run(&format!(
            "use Mask disguise hindrances=3 helps=1 --dice {face}"
        ));
        assert_eq!(tried.outcome, outcome);
        assert_eq!(tried.text_for(&scene.player("Guard")), "");
    }
}

/// GH-POW-force-barrier: an attacker learns whether a field holds, and not how strong it is.
#[test]
fn a_force_fields_strength_is_kept_from_the_other_side() {
    let mut scene = Scene::after(OPENING);
    scene.script(
        "add Aegis --side villains --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power force-field:general-barrier=17",
    );
    let player = scene.player("Stalker");
    let raised = scene.run("use Aegis general-barrier Thug1 --force");
    assert!(raised.text().contains("stands 17 HTK in one Action"));
    assert!(!format!("{:?}", raised.events_for(&player)).contains("17"));

    let struck = scene.run("attack Stalker Thug1 --with knife --dice 10,1,4,5");
    let (full, seen) = (struck.text(), struck.text_for(&player));
    let working = "field: 9 HTK in this Action, against 17: the field holds";
    assert!(full.contains(working), "{full}");
    assert!(seen.contains("field: the field holds"), "{seen}");
}
