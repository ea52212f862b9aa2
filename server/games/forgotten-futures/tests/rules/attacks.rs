//! Hit rolls and damage.

use crate::{TestTable, each_tells, told};

const CAST: &str = "
add Janet --body 3 --mind 4 --skill marksman:6 --bonus 3
add Lee --body 3 --skill martial-arts:6,melee:4
add Lion --body 8
add Guard --body 4 --count 5
add Cat --body 8 --skill athlete:5 --bonus 2
";

/// FF-FIGHT-04, FF-R15, FF-X22, FF-X23
#[test]
fn each_modifier_that_is_named_applies() {
    let shot = |flags: &str| format!("attack Janet Lion --with big-rifle {flags}");
    each_tells(
        CAST,
        &[
            (
                &shot("--immobile --large --long --obscured"),
                &[8],
                "= 6 v 6, needs 7: [4 4] = 8, miss",
            ),
            (
                &shot("--immobile --large --long --obscured --still"),
                &[8],
                "= 7 v 6, needs 8: [4 4] = 8, hit",
            ),
            (
                &shot("--running --large --long --still"),
                &[4],
                "= 6 v 6, needs 7: [2 2] = 4, hit",
            ),
            (
                &shot("--small --dodging --target-dodging"),
                &[12],
                "= 2 v 6",
            ),
            (&shot("--modifier -9"), &[12], "= 1 v 6"),
            (
                &shot("--modifier 9 --bonus 2"),
                &[12],
                "- limit 5 + bonus 2 = 12 v 6",
            ),
        ],
    );
    TestTable::after(CAST).script(&format!(
        "refuse --rule FF-FIGHT-04 {}\nrefuse --rule FF-FIGHT-15 attack Lee Lion --long\nrefuse --rule FF-FIGHT-04 attack Lee Lee",
        shot("--short --long")
    ));
}

/// FF-FIGHT-04, FF-R08
#[test]
fn the_best_skill_meets_the_better_of_six_and_a_defence() {
    each_tells(
        CAST,
        &[
            ("attack Lee Lion --with sword", &[12], "Martial Arts 6 v 6"),
            ("attack Lee Lion --with big-rifle", &[12], "MIND 3 v 6"),
            ("attack Janet Lion --with club", &[12], "Brawling 3 v 6"),
            ("attack Lee Cat --defence athlete", &[12], "v 6, needs 7"),
            (
                "attack Lee Cat --defence body --defence-bonus 1",
                &[12],
                "v BODY 8 + bonus 1 = 9, needs 4",
            ),
        ],
    );
    let declared = format!(
        "{CAST}fight start\ndefend Cat --with body --bonus 2\nattack Lee Cat\nattack Guard1 Cat"
    );
    let text = told(&declared, "next", &[12, 12]);
    assert!(
        text.contains("Martial Arts 6 v BODY 8 + bonus 2 = 10")
            && text.contains("Brawling 4 v BODY 8,"),
        "{text}"
    );
}

/// FF-FIGHT-15, FF-FIGHT-18, FF-FIGHT-19, FF-FIGHT-21
#[test]
fn a_range_gives_short_long_or_too_close() {
    for (weapon, feet, skill) in [
        ("big-handgun", 9, 7),
        ("big-handgun", 10, 6),
        ("big-handgun", 20, 6),
        ("big-handgun", 21, 5),
        ("big-handgun", 0, 6),
        ("thrown-axe", 21, 5),
        ("small-shotgun", 21, 5),
        ("submachine-gun", 21, 6),
        ("big-rifle", 49, 7),
        ("big-rifle", 100, 6),
        ("longbow", 101, 5),
        ("machine-gun", 100, 7),
        ("le-mat", 5, 7),
        ("long-le-mat", 5, 6),
        ("long-le-mat", 30, 6),
        ("sword", 2, 3),
        ("sword", 3, 4),
        ("whip", 6, 3),
        ("whip", 7, 4),
    ] {
        each_tells(
            CAST,
            &[(
                &format!("attack Janet Lion --with {weapon} --feet {feet}"),
                &[12],
                &format!(" {skill} v 6"),
            )],
        );
    }
    each_tells(
        CAST,
        &[
            ("attack Janet Lion --too-close", &[12], "Brawling 3 v 6"),
            ("attack Janet Lion --with mauser", &[2, 12], "Effect 8 v"),
            (
                "attack Janet Lion --with mauser --long",
                &[2, 12],
                "Effect 8 - range 2 = 6 v",
            ),
            (
                "attack Janet Lion --with transylvania --short",
                &[2, 12],
                "Effect 9 v",
            ),
            (
                "attack Janet Lion --with transylvania",
                &[2, 12],
                "= 7 v BODY",
            ),
            (
                "attack Janet Lion --with transylvania --long",
                &[2, 12],
                "= 6 v BODY",
            ),
        ],
    );
}

/// FF-FIGHT-05, FF-FIGHT-06, FF-FIGHT-07, FF-FIGHT-20, FF-X24
#[test]
fn the_damage_roll_picks_a_column() {
    for (flags, totals, wounds) in [
        ("", &[2, 7][..], "flesh wound"),
        ("", &[2, 4], "injury"),
        ("", &[2, 3, 7], "a critical wound"),
        ("", &[2, 3, 6], "killed"),
        ("--limited", &[2, 2], "injury"),
        ("--minimal", &[2, 2], "flesh wound"),
        ("--result K", &[2], "killed"),
    ] {
        each_tells(
            CAST,
            &[(
                &format!("attack Janet Lion --with big-rifle {flags}"),
                totals,
                &format!("Lion: {wounds}"),
            )],
        );
    }
    each_tells(
        CAST,
        &[
            (
                "attack Janet Lion --with big-rifle --limited",
                &[12],
                "- limited 1 = 5 v",
            ),
            (
                "attack Janet Lion --with big-rifle --minimal",
                &[12],
                "- minimal 2 = 4 v",
            ),
            (
                "attack Janet Lion --with radium-gun",
                &[2, 4],
                "needs 7: [2 2] = 4, column B",
            ),
            (
                "blast Guard1 --with stun-grenade",
                &[2],
                "injury (unhurt → I); knocked out",
            ),
        ],
    );
    let mut table = TestTable::after(CAST);
    for wild in [
        "small-shotgun",
        "machine-pistol",
        "dynamite",
        "big-handgun Cat",
    ] {
        let refusal = table.refusal(&format!("attack Janet Lion --limited --with {wild}"));
        assert_eq!(refusal.metadata[0].1, "FF-FIGHT-07");
    }
}

/// FF-FIGHT-11, FF-FIGHT-12, FF-R13
#[test]
fn a_martial_artist_attacks_more_than_once() {
    each_tells(
        CAST,
        &[
            (
                "attack Lee Guard1 --and-kick",
                &[7, 2, 7, 2],
                "Effect 6 v BODY 4, needs 9: [1 1] = 2, column C: KO",
            ),
            ("attack Lee Guard1 --and-kick", &[12, 7, 2], "column C: F"),
            (
                "attack Lee Guard1 Guard2",
                &[5, 12, 12],
                "Martial Arts 6 - several targets 2 = 4 v 6",
            ),
            (
                "attack Lee Guard1 Guard2",
                &[5, 12, 12],
                "Effect 6 - several targets 2 = 4",
            ),
            (
                "attack Lee Guard1 Guard2 Guard3 --with staff",
                &[12, 12, 5, 12],
                "Effect 6 - several targets 2",
            ),
            (
                "attack Lee Guard1 Guard2 --with longbow",
                &[12, 5, 12],
                "Effect 4 v",
            ),
            (
                "attack Lee Guard1 Guard2 Guard3 --with shuriken",
                &[12, 12, 5, 12],
                "Effect 6 v",
            ),
        ],
    );
    TestTable::after(CAST).script(
        "refuse --rule FF-FIGHT-12 attack Janet Guard1 --and-kick
         refuse --rule FF-FIGHT-12 attack Janet Guard1 Guard2 --with sword
         refuse --rule FF-FIGHT-12 attack Janet Guard1 Guard2 --with longbow
         refuse --rule FF-FIGHT-12 attack Janet Guard1 --with nunchuks
         refuse --rule FF-FIGHT-12 attack Janet Guard1 --with shuriken
         refuse --rule FF-FIGHT-22 attack Lee Guard1 Guard2 Guard3 --with sword
         refuse --rule FF-FIGHT-12 attack Lee Guard1 Guard2 --with sword --feet 6
         refuse --rule FF-FIGHT-22 attack Lee Guard1 Guard2 --with axe",
    );
}

/// FF-FIGHT-13, FF-FIGHT-14, FF-X26
#[test]
fn guns_fire_twice_or_at_several() {
    each_tells(
        CAST,
        &[
            (
                "attack Janet Lion --with big-handgun --twice",
                &[12, 7, 12],
                "Marksman 6 v 6, needs 7: [4 3] = 7, hit",
            ),
            (
                "attack Janet Lion Cat --with big-handgun",
                &[12, 5, 12],
                "= 4 v 6, needs 5: [3 2] = 5, hit on Cat\ndamage: Effect 6 v",
            ),
            (
                "attack Janet Lion --with large-shotgun --both-barrels",
                &[8, 12],
                "+ both barrels 1 = 7 v 6",
            ),
            (
                "attack Janet Lion --with large-shotgun --both-barrels",
                &[8, 12],
                "Effect 7 v BODY 8, needs 6: [6 6] = 12, column A: I",
            ),
            (
                "attack Janet Lion --with large-shotgun --both-barrels --short",
                &[8, 12],
                "Effect 14 v",
            ),
            (
                "attack Janet Lion --with small-shotgun --both-barrels --short",
                &[8, 2],
                "Effect 8 v BODY 8, needs 7: [1 1] = 2, column C: C",
            ),
            (
                "attack Janet Guard --with submachine-gun",
                &[12, 12, 12, 12, 6, 12],
                "= 5 v 6, needs 6: [3 3] = 6, hit on Guard5\ndamage: Effect 9 - several targets 2 = 7",
            ),
            (
                "attack Janet Lion --with submachine-gun --single",
                &[12],
                "Marksman 6 v 6",
            ),
        ],
    );
    TestTable::after(CAST).script("refuse --rule FF-FIGHT-13 attack Janet Lion --with big-rifle --twice\nrefuse --rule FF-FIGHT-22 attack Janet Guard --with big-handgun");
}

/// FF-FIGHT-17, FF-R14
#[test]
fn a_blast_loses_a_die_for_each_further_radius() {
    let mut table = TestTable::after(CAST);
    let thrown =
        "attack Janet Guard1 Guard2 Guard3 --with dynamite --sticks 3 --from-centre 10,11,30";
    let text = table
        .run(&format!("{thrown} --dice 3,4,6,6,5,6,6,4,3,6,6"))
        .text();
    for effect in [
        "Effect 10 + sticks 4 = 14 v",
        "- falloff 5 = 9 v",
        "- falloff 7 = 7 v",
    ] {
        assert!(text.contains(effect), "{text}");
    }
    assert_eq!(
        table.run(&format!("{thrown} --dice 4,4")).outcome,
        "failure"
    );
    let burnt = table
        .run("blast Guard4 Guard5 --with flame-thrower --from-centre 20,21 --dice 1,6,6")
        .text();
    assert!(
        burnt.contains("at 21 ft, out of its reach") && burnt.contains("= 9 v BODY"),
        "{burnt}"
    );
    table.script("refuse --rule FF-FIGHT-17 blast Guard4 --with sword");
}

/// FF-FIGHT-08
#[test]
fn a_location_is_aimed_at_or_rolled() {
    TestTable::after(CAST).script("refuse --rule FF-FIGHT-08 attack Janet Lion --aim head");
    let shot = "attack Janet Lion --with big-rifle";
    each_tells(
        &format!("{CAST}setting hit-locations on"),
        &[
            (&format!("{shot} --aim head"), &[5, 12], "- head 2 = 4 v 6"),
            (
                &format!("{shot} --aim head"),
                &[5, 12],
                "Effect 7 + head 2 = 9",
            ),
            (&format!("{shot} --aim legs"), &[6, 12], "- legs 1 = 5 v 6"),
            (shot, &[2, 2, 12], "head\ndamage: Effect 7 + head 2"),
            (shot, &[2, 3, 12], "right arm\ndamage: Effect 7 - arm 1"),
            (shot, &[2, 4, 12], "left arm"),
            (shot, &[2, 9, 12], "torso\ndamage: Effect 7 v"),
            (shot, &[2, 10, 12], "legs\ndamage: Effect 7 - legs 1"),
        ],
    );
}

/// FF-FIGHT-09, FF-R12
#[test]
fn armour_stops_its_own_kinds_of_attack_where_it_covers() {
    // What each takes off a bullet, a sword and a club on the torso, a club on an arm, and a club and a bullet on the head.
    for (armour, stops) in [
        ("bulletproof-vest", [4, 4, 0, 0, 0, 0]),
        ("kevlar", [6, 6, 0, 0, 0, 0]),
        ("bulletproof-glass", [4, 0, 0, 0, 0, 4]),
        ("plate-mail", [0, 4, 4, 4, 0, 0]),
        ("chain-mail", [0, 2, 2, 2, 0, 0]),
        ("leathers", [0, 0, 2, 2, 0, 0]),
        ("steel-helmet", [0, 0, 0, 0, 3, 3]),
        ("crash-helmet", [0, 0, 0, 0, 2, 0]),
        ("kelly-plate:3", [3, 3, 3, 0, 3, 3]),
        ("chain-mail,kevlar", [6, 6, 2, 2, 0, 0]),
    ] {
        let cast = format!(
            "setting hit-locations on\nadd Ace --body 9 --skill melee:9\nadd Ned --body 1 --armour {armour}"
        );
        let blows = [
            ("huge-rifle", "torso", 9),
            ("sword", "torso", 10),
            ("club", "torso", 10),
            ("club", "arm", 9),
            ("club", "head", 12),
            ("huge-rifle", "head", 11),
        ];
        for ((weapon, aim, effect), stopped) in blows.into_iter().zip(stops) {
            let line = format!("attack Ace Ned --with {weapon} --aim {aim}");
            each_tells(
                &cast,
                &[(&line, &[2, 12], &format!(" {} v BODY 1", effect - stopped))],
            );
        }
    }
    each_tells(
        CAST,
        &[(
            "attack Janet Lion --with derringer --through bulletproof-glass",
            &[2],
            "= 0: no harm",
        )],
    );
}

/// FF-FIGHT-10, FF-X27
#[test]
fn a_suit_pays_for_its_armour_in_body() {
    let cast = format!(
        "{CAST}add Tom --body 5 --suit 30:10:bulletproof\nexpect Tom lift 10\nadd Tim --suit 30:10\nexpect Tim lift 20\nrefuse --rule FF-FIGHT-10 add Tam --suit 20:10:bulletproof"
    );
    each_tells(
        &cast,
        &[
            ("attack Janet Tom --with huge-rifle", &[2], "no harm"),
            ("attack Janet Tim --with huge-rifle", &[2, 12], "Effect 9 v"),
            ("attack Janet Tim --with axe", &[2], "no harm"),
        ],
    );
}

/// FF-FIGHT-02
#[test]
fn a_sprint_takes_a_roll() {
    for (flags, feet) in [
        ("", "10"),
        ("--run", "20"),
        ("--sprint --dice 2,2", "30"),
        ("--sprint --dice 2,3", "20"),
    ] {
        assert_eq!(
            TestTable::after(&format!("{CAST}fight start"))
                .run(&format!("move Janet {flags}"))
                .outcome,
            feet
        );
    }
}

/// FF-FIGHT-02
#[test]
fn an_athlete_sprints_on_their_skill() {
    // Athlete 6 needs 7, where BODY 3 would need 4.
    let mut table = TestTable::after("add Ada --skill athlete:6\nfight start");
    assert_eq!(table.run("move Ada --sprint --dice 4,3").outcome, "30");
}

/// FF-FIGHT-22
#[test]
fn the_referee_adds_weapons() {
    let cast = format!(
        "{CAST}weapon add Electric Rifle --like big-rifle --effect 9 --damage KO,I+KO,C/K\nweapon add sabre --like sword --effect melee+3"
    );
    each_tells(
        &cast,
        &[
            (
                "attack Janet Lion --with electric-rifle --feet 101",
                &[6, 8],
                "Effect 9 v BODY 8, needs 8: [4 4] = 8, column B: I+KO",
            ),
            ("attack Lee Lion --with sabre", &[2, 12], "Effect 7 v"),
        ],
    );
    TestTable::after(&cast).script(
        "refuse --reason NAME_TAKEN weapon add sword --like axe
         refuse --reason BAD_VALUE weapon add odd --like axe --damage F,I
         refuse --reason UNKNOWN_CHOICE weapon add odd --like axe --damage F,I,X
         refuse --reason UNKNOWN_CHOICE weapon add odd --like axe --effect charm+1
         refuse --reason BAD_VALUE weapon add odd --like axe --radius 5",
    );
}
