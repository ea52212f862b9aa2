//! The screens for making a hero, for the time between fights, and for a sheet.

use longbox_rules::{AnyTable, CharacterId, Purpose, Reason, Viewer};

use crate::TestTable;

const FIRST: CharacterId = CharacterId(1);
const TEAM: &str = "
add Stalker --side heroes --ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48 --power energy-attack:2:type=fire --weapon sword
add Blaze --side heroes --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30
add Dread --side villains --ego 9 --strength 30 --dexterity 10 --vigour 15 --htc 55 --htk 52 --power armour:1
add Lurker --side heroes --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --hidden
award Stalker 6
project propose Stalker Boxing
project set Stalker Boxing --cost 17 --reward strength:+1
hero describe Stalker secret-identity Ada Quill
";

fn newcomer() -> Viewer {
    Viewer {
        seat: 9,
        ..Viewer::default()
    }
}

/// GH-GEN-04 to GH-GEN-10: whatever the dice give, the steps on offer lead to an approval.
#[test]
fn the_steps_never_run_out_before_a_hero_is_approved() {
    let (referee, making) = (Viewer::admin(), Purpose::Making(FIRST));
    for seed in 0..16 {
        let mut table = TestTable::seeded(seed);
        table.take(&newcomer(), Purpose::Starting, "Begin a hero", &["Blaze"]);
        let player = table.player("Blaze");
        table.take(&player, making, "Keep rolls back for backgrounds", &["1"]);
        for taken in 0.. {
            if table
                .steps(&referee, making)
                .contains(&"Approve Blaze".to_owned())
            {
                break;
            }
            assert!(
                taken < 80,
                "seed {seed}: {}",
                table.worksheet(&player, making)
            );
            let mut steps = table.steps(&player, making);
            let is_idle = |it: &str| {
                ["Save", "else", "DUPs", "Another", "Keep"]
                    .iter()
                    .any(|idle| it.contains(idle))
            };
            steps.retain(|label| !is_idle(label));
            let label = steps.swap_remove(table.pick(steps.len()));
            table.take(&player, making, &label, &[]);
        }
        if seed < 3 {
            table.check_worksheets(&player);
        }
        assert!(
            table
                .worksheet(&referee, Purpose::Starting)
                .contains("# Ready for the referee \nBlaze")
        );
        assert!(
            !table
                .steps(&player, making)
                .contains(&"Approve Blaze".to_owned())
        );
        table.take(&referee, making, "Approve Blaze", &[]);
        assert!(
            table
                .worksheet(&player, making)
                .contains("is ready, and in play")
        );
    }
}

#[test]
fn whatever_is_offered_is_accepted_and_is_in_words() {
    let mut table = TestTable::after(TEAM);
    table.run("hero new Spark");
    for line in [
        "setting resources on",
        "scenario start Heist",
        "fight start --dice 8,3",
    ] {
        table.run(line);
        table.check_worksheets(&table.player("Stalker"));
        table.check_worksheets(&table.player("Spark"));
    }
    table.run("fight end");
    table.run("remove Lurker");
    table.run("remove Blaze");
    table.check_worksheets(&Viewer::admin());
}

#[test]
fn every_power_is_put_in_words() {
    let mut table = TestTable::seeded(4);
    table.run("hero random Dread --side villains --rolls 20 --count 10");
    for id in 1..=10 {
        let sheet = table.worksheet(&Viewer::admin(), Purpose::PlayersSheet(CharacterId(id)));
        let powers = sheet.lines().filter(|line| line.contains(": Grade "));
        assert!(!sheet.contains(['`', '=']), "{sheet}");
        assert_eq!(
            Vec::from_iter(powers.filter(|line| line.ends_with("()"))),
            [""; 0]
        );
    }
}

/// GH-HOUSE-01: the terms of a project are the referee's.
#[test]
fn secrets_are_marked_for_the_referee_and_kept_from_the_players() {
    let mut table = TestTable::after(TEAM);
    table.run("effect start cursed --on Stalker --modifier strike:-2 --hidden");
    table.run("lead The Liquidator is back");
    let (referee, own, friend) = (
        Viewer::admin(),
        table.player("Stalker"),
        table.player("Blaze"),
    );
    let marked = table.worksheet(&referee, Purpose::Sheet(FIRST));
    for row in [
        "!Terms of Boxing: 0 of 17 DUPs (For Strength +1)",
        "!Cursed",
        "!Strike Modifier",
        "\nEgo: 12",
    ] {
        assert!(marked.contains(row), "{row} in {marked}");
    }
    let theirs = [
        Purpose::Sheet(FIRST),
        Purpose::Career(FIRST),
        Purpose::Downtime,
        Purpose::Starting,
    ];
    let theirs = theirs.map(|it| table.worksheet(&own, it)).concat();
    let handed_over = table.worksheet(&referee, Purpose::PlayersSheet(FIRST));
    for text in [theirs, handed_over] {
        assert!(
            text.contains("Boxing") && text.contains("Ada Quill"),
            "{text}"
        );
        for secret in [
            "Terms of",
            "17 DUPs",
            "Cursed",
            "Liquidator",
            "Lurker",
            "\n!",
        ] {
            assert!(!text.contains(secret), "{secret} in {text}");
        }
    }
    // Asking for the player's copy makes nobody that player.
    let seen = table.worksheet(&friend, Purpose::PlayersSheet(FIRST));
    assert!(
        seen.contains("Ego: 12") && !seen.contains("Ada Quill"),
        "{seen}"
    );
    assert_eq!(table.steps(&friend, Purpose::Sheet(FIRST)), [""; 0]);
    assert_eq!(
        table.worksheet(&own, Purpose::Sheet(CharacterId(3))),
        "Their sheet is not yours to see."
    );
    let hidden = table
        .state
        .worksheet(&own, Purpose::Sheet(CharacterId(4)), &|| Ok(()));
    assert_eq!(hidden.unwrap_err().reason, Reason::UnknownCharacter);
}

#[test]
fn a_player_who_plays_nobody_may_begin_one_plain_hero() {
    let mut table = TestTable::after(TEAM);
    for line in [
        "hero new Spy --side villains",
        "hero new Spy --side heroes --hidden",
        "hero new Spy --benched",
        "hero random Spy",
    ] {
        assert_eq!(
            table.refusal_as(&newcomer(), line).reason,
            Reason::NotAllowed,
            "{line}"
        );
    }
    let more = table.refusal_as(&newcomer(), "hero new Spy --rolls 12");
    assert_eq!(
        more.message,
        "Every hero of this campaign has 8 Power Rolls."
    );
    let second = table.refusal_as(&table.player("Blaze"), "hero new Spy");
    assert_eq!(second.message, "You play Blaze already.");
    assert_eq!(
        table.refusal_as(&newcomer(), "hero new Blaze").reason,
        Reason::NameTaken
    );
    // A refusal would be a free way to ask who is hidden.
    let begun = table.try_as(&newcomer(), "hero new lurker").unwrap();
    assert!(
        begun.text().starts_with("lurker1 joins the heroes"),
        "{}",
        begun.text()
    );
}
