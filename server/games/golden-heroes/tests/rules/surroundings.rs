//! What the table sees of objects, and who may say what about them.

use longbox_golden_heroes::GoldenHeroes;
use longbox_rules::{AnyTable, Reason, Ruleset, Viewer};

use crate::{OPENING, TestTable};

#[test]
fn status_shows_players_each_object_as_it_stands() {
    let mut table = TestTable::after(OPENING);
    table.run("object add getaway --like van --dc 5 --vehicle 12/100 --speed 40");
    // 6 + 6 + 3 + Strength 2, halved by DC 5, comes off 16.
    table.run("smash Stalker getaway --with sword --dice 10,6,6");
    let view = table.state.view(&table.player("Stalker"));
    let shown: Vec<_> = (view.effects.iter())
        .map(|object| format!("{}: {}", object.name, object.detail))
        .collect();
    assert_eq!(
        shown,
        ["getaway: Size 8, 8 HTK, DC 5, 12/100, at 40 m a Round"]
    );
}

/// GH-ENV-02
#[test]
fn status_shows_how_far_there_is_to_fall() {
    let mut table = TestTable::after(OPENING);
    table.script("fight end\nfall Stalker 1000 --timed");
    for left in [960, 820, 600, 280] {
        table.run("wait 1");
        let figures = table.state.view(&Viewer::admin()).figures;
        let stalker = figures.iter().find(|found| found.name == "Stalker");
        let detail = &stalker.unwrap().conditions[0].detail;
        assert!(detail.starts_with(&format!("{left} m of 1000")), "{detail}");
    }
}

/// GH-RESP-04
#[test]
fn a_glancing_blow_from_something_large_throws_its_victim_clear() {
    let line = "object drop car 10 Stalker --respond dodge --dice 4";
    let text = TestTable::after(OPENING).run(line).text();
    assert!(text.contains("weight 31 + height 2 = 33"), "{text}");
    assert!(text.contains("thrown clear of the car"), "{text}");
}

#[test]
fn only_the_referee_supplies_walls_heights_and_traffic() {
    let mut table = TestTable::after(OPENING);
    let player = table.player("Stalker");
    for line in [
        "attack Stalker Thug1 --into wall",
        "slam Thug1 wall",
        "object add safe",
        "object drop safe 10 Thug1",
        "collide car Thug1 --speed 40",
        "fall Thug1 20",
        "lift Ironclad safe",
    ] {
        let refusal = table.try_as(&player, line).err();
        assert_eq!(
            refusal.map(|no| no.reason),
            Some(Reason::NotAllowed),
            "{line}"
        );
    }
    assert!(table.try_as(&player, "lift Stalker safe").is_ok());
}

#[test]
fn a_word_that_names_an_object_completes_to_objects_and_not_to_characters() {
    let mut table = TestTable::after(OPENING);
    table.script(
        "object add strongbox --like safe
         object add stagecoach --like van --vehicle 5/40
         object add stockade --like wall --htk 12",
    );
    let language = Ruleset::of::<GoldenHeroes>().language;
    let all = ["strongbox", "stagecoach", "stockade"];
    let (loose, vehicles) = (&all[..2], &all[1..2]);
    // Stalker starts with the same letters, so he would be listed if characters were.
    for (line, expected) in [
        ("object remove ", &all[..]),
        ("object remove st", &all),
        ("push Ironclad st", &all),
        ("lift Ironclad st", &all),
        ("smash Ironclad st", &all),
        ("slam Thug1 st", &all),
        ("attack Ironclad Thug1 --into st", &all),
        ("object drop st", loose),
        ("collide st", loose),
        ("attack Ironclad Thug1 --with stag", vehicles),
        ("smash Ironclad stockade --with stro", &all[..1]),
        ("drive Thug1 st", vehicles),
        ("object add st", &[]),
        ("object drop strongbox 10 st", &["Stalker"]),
    ] {
        let found = table.state.complete(&Viewer::admin(), &language, line);
        let words = Vec::from_iter(found.completions.into_iter().map(|it| it.text));
        assert_eq!(words, expected, "{line}");
    }

    table.run("attack Stalker Ironclad --with fist --dice 19");
    let found = (table.state).complete(
        &table.player("Ironclad"),
        &language,
        "autoparry Ironclad st",
    );
    let words = Vec::from_iter(found.completions.into_iter().map(|it| it.text));
    assert_eq!(words, all);
}
