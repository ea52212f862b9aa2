//! What is rolled against what, and what gets through.

use longbox_rules::{AnyTable, Viewer};

use crate::TestTable;

const CAST: &str = "
add Ace --fighting rm --agility gd --strength ex --psyche am --talent boxing --power blast:incredible:energy,ram:am:force,scream:gd:mental,glamour:ex:intuition --weapon sword:rm:edged,pin:fe:edged,pistol:gd:shooting
add Foe --endurance un
";

/// Checks that each attack by Ace on Foe tells what it should.
#[track_caller]
fn each_tells(setup: &str, cases: &[(&str, &str)]) {
    for (flags, expected) in cases {
        let text = TestTable::after(&format!("{CAST}{setup}"))
            .run(&format!("attack Ace Foe {flags}"))
            .text();
        assert!(
            text.contains(expected),
            "`{flags}` should tell `{expected}`:\n{text}"
        );
    }
}

/// FA-RANK-03, FA-FEAT-05, FA-FEAT-06, FA-FEAT-07, FA-DMG-05, FA-ARM-03, FA-R16
#[test]
fn each_attack_has_its_own_defences() {
    each_tells(
        "",
        &[
            ("", "Choose: fighting, roll-with-blow or take."),
            ("--with sword", "Choose: fighting or take."),
            ("--with agility", "Choose: agility, roll-with-blow or take."),
            ("--with pistol", "Choose: agility or take."),
            ("--with blast", "Choose: agility or take."),
            ("--with ram", "Choose: agility, roll-with-blow or take."),
            ("--with scream", "Choose: psyche or take."),
            ("--with glamour", "Choose: intuition or take."),
            (
                "--with blast --against endurance",
                "Choose: endurance or take.",
            ),
            (
                "--with glamour --respond intuition --dice 41,40",
                "result: half effect",
            ),
        ],
    );
    each_tells(
        "set Foe armour worn:gd:edged,energy\nset Foe powers phase:am:defensive,blur:gd:defensive",
        &[
            (
                "--with sword",
                "Choose: fighting, endurance, armour, power or take.",
            ),
            ("--with pistol", "Choose: agility, power or take."),
            (
                "--with pin --respond armour --dice 1,46",
                "defence: Armour Good: 46 Green",
            ),
            (
                "--with pin --respond endurance --dice 1,46",
                "defence: Endurance Unearthly: 46 Yellow",
            ),
            (
                "--with pin --respond power --dice 1,26",
                "defence: phase Amazing: 26 Green",
            ),
        ],
    );
    let mut table = TestTable::after(CAST);
    let refused = table.refusal("attack Ace Foe --with sword --respond roll-with-blow");
    assert_eq!(
        refused.to_string(),
        "Only force, blunt and thrown-blunt attacks can be rolled with. Choose fighting or take."
    );
    table.run("attack Ace Foe --with sword");
    assert_eq!(table.refusal("roll-with-blow Foe"), refused);
}

/// FA-DMG-01, FA-ACT-09, FA-R09
#[test]
fn the_damage_rank_is_strength_or_the_weapons_or_the_powers() {
    let hit = |with: &str| format!("{with} --respond take --dice 80");
    each_tells(
        "",
        &[
            (&hit(""), "Excellent 20, full = 20"),
            (&hit("--with sword"), "Remarkable 30, full = 30"),
            (&hit("--with pin"), "Excellent 20, full = 20"),
            (
                &hit("--with pistol"),
                "Agility Good: 80 Yellow\ndamage: Good 10",
            ),
            (&hit("--with blast"), "Incredible 40, full = 40"),
            (
                &hit("--with blast --damage-shift -2cs"),
                "Excellent 20, full = 20",
            ),
            (
                &hit("--with blast --shift -1cs"),
                "Incredible 40, full = 40",
            ),
            (
                &hit("--with agility --rank am --type shooting"),
                "Amazing 50",
            ),
        ],
    );
}

/// FA-FEAT-10, FA-R21
#[test]
fn the_worse_of_cover_and_concealment_applies() {
    let shot = |flags: &str| format!("--with ram {flags} --respond take --dice 1");
    each_tells(
        "",
        &[
            (&shot("--concealment 75"), "-1CS → Incredible"),
            (&shot("--concealment 50"), "-2CS → Remarkable"),
            (&shot("--concealment 25%"), "-3CS → Excellent"),
            (&shot("--cover 75"), "-2CS → Remarkable"),
            (&shot("--cover 50"), "-4CS → Good"),
            (&shot("--cover 25"), "-6CS → Poor"),
            (
                &shot("--cover 75 --concealment 25"),
                "Amazing, concealment -3CS → Excellent",
            ),
        ],
    );
    TestTable::after(CAST)
        .script("refuse --rule FA-R21 attack Ace Foe --cover 0\nrefuse --rule FA-FEAT-10 attack Ace Foe --cover 60");
}

/// FA-DMG-05, FA-DMG-06, FA-R22
#[test]
fn rolling_with_a_blow_is_always_hit_and_may_be_hit_for_less() {
    // The ram does 50, and is Green from 26 and Yellow from 56. Foe's Agility is Typical, and his Health 118.
    for (dice, health) in [
        ("60,85", 88),
        ("60,98", 108),
        ("60,70", 68),
        ("30,60", 103),
        ("10,40", 106),
        ("10,60", 116),
        ("3,1", 118),
    ] {
        TestTable::after(&format!(
            "{CAST}attack Ace Foe --with ram --respond roll-with-blow --dice {dice}\nexpect Foe health {health}"
        ));
    }
}

/// What Ace's blast of 40 does to Foe in some armour: the Health lost, and whether the armour table is rolled.
fn blasted(setup: &str, dice: &str) -> (i32, bool) {
    let mut table = TestTable::after(&format!("{CAST}{setup}"));
    let text = table
        .run(&format!(
            "attack Ace Foe --with blast --respond agility --dice {dice}"
        ))
        .text();
    (
        118 - table.run("get Foe health").outcome.parse::<i32>().unwrap(),
        text.contains("\narmour: "),
    )
}

/// FA-ARM-01, FA-ARM-02, FA-ARM-04, FA-ARM-05, FA-ARM-06, FA-ARM-11, FA-DMG-04, FA-X02, FA-X03, FA-R06, FA-R17, FA-R18
#[test]
fn armour_soaks_what_it_covers() {
    let (critical, against_red) = ("100,60,2,2,2,2,2", "100,98,2,2,2,2,2");
    for (armour, dice, expected) in [
        ("worn:rm", "70,30", (10, false)),
        ("worn:rm", "93,30,4,4,3", (21, false)),
        ("worn:rm:blunt,edged", "70,30", (40, false)),
        ("worn:fe:blunt,worn:rm:energy", "70,30", (10, false)),
        ("worn:rm,natural:ex", "70,30", (10, false)),
        ("field:gd,natural:ex", "70,30", (10, false)),
        ("worn:un", "93,30,6,6,6", (0, false)),
        ("worn:un", critical, (10, false)),
        ("field:un", critical, (10, false)),
        ("worn:un", against_red, (0, true)),
        ("field:un", against_red, (0, false)),
        ("worn:in", against_red, (10, false)),
        ("worn:ex", "70,30", (20, true)),
        ("worn:ex", "31,30", (0, true)),
        ("worn:ex", "30,10", (0, false)),
        ("field:fe", "70,30", (38, false)),
        ("natural:un", critical, (50, false)),
        ("natural:un", against_red, (50, false)),
        ("natural:un,worn:rm", critical, (20, false)),
    ] {
        assert_eq!(
            blasted(&format!("set Foe armour {armour}"), dice),
            expected,
            "{armour} on {dice}"
        );
    }
    assert_eq!(
        blasted(
            "set Foe armour worn:un\nsetting red-is-critical on",
            "93,60,6,6,6"
        ),
        (18, false)
    );
}

/// FA-ARM-12, FA-R20
#[test]
fn natural_armour_is_never_lost() {
    for (armour, dice, conditions) in [
        ("rm", "70", ""),
        ("ex", "70", "seriously injured"),
        ("un", "100,1,1,1,1,1", "seriously injured"),
    ] {
        TestTable::after(&format!(
            "{CAST}set Foe armour natural:{armour}
             attack Ace Foe --with blast --respond take --dice {dice}
             expect Foe conditions \"{conditions}\"
             expect Foe armour-damage \"\""
        ));
    }
}

/// The ranks that Ace rolls on when he takes `count` actions of one kind.
fn ranks_of(setup: &str, line: &str, count: u32) -> String {
    let mut table = TestTable::after(&format!("{CAST}{setup}\n!init Ace 1\norders Foe take"));
    let ranks: Vec<String> = (0..count)
        .map(|_| {
            let text = table
                .run(&format!("{line} --actions {count} --dice 1"))
                .text();
            text.split(": 1 Blue")
                .next()
                .unwrap()
                .rsplit(' ')
                .next()
                .unwrap()
                .to_owned()
        })
        .collect();
    table.script(&format!("refuse --rule FA-ACT-05 {line}"));
    ranks.join(" ")
}

/// FA-ACT-07, FA-ACT-08, FA-R08, FA-X04, FA-X05, FA-X06, FA-X07
#[test]
fn each_of_several_actions_is_a_column_lower() {
    let (will, punch) = ("attack Ace Foe --with psyche", "attack Ace Foe");
    assert_eq!(ranks_of("", will, 1), "Amazing");
    assert_eq!(ranks_of("", will, 2), "Incredible Remarkable");
    assert_eq!(
        ranks_of("", "feat Ace psyche", 3),
        "Incredible Remarkable Excellent"
    );
    assert_eq!(
        ranks_of("", will, 4),
        "Incredible Remarkable Excellent Good"
    );
    assert_eq!(
        ranks_of("setting flat-actions on", will, 4),
        "Excellent Excellent Excellent Excellent"
    );
    assert_eq!(ranks_of("", punch, 2), "Excellent Good");
    assert_eq!(
        ranks_of("", &format!("{punch} --talent boxing"), 2),
        "Remarkable Remarkable"
    );
    assert_eq!(
        ranks_of("", "attack Ace Foe --with ram --talent boxing", 2),
        "Incredible Remarkable"
    );
    // FA-ACT-02
    each_tells(
        "!init Ace 1\nact Ace stands\nact Ace draws --actions 2",
        &[("--respond take --dice 1", "action 2 of 2 -2CS → Good")],
    );
}

/// FA-RANK-07, FA-R23
#[test]
fn a_thing_breaks_if_any_damage_passes_its_number() {
    let mut table = TestTable::after(CAST);
    for (materials, number) in [
        ("brush cloth glass paper", 2),
        ("crystal ice plastic wood", 4),
        ("rubber soft-metal copper gold", 6),
        ("aluminium light-machinery brick", 10),
        ("bulletproof-glass concrete iron", 20),
        ("reinforced-concrete steel", 30),
        ("stone vibranium incredible", 40),
        ("granite mythril steel-alloy", 50),
        ("diamond super-alloy", 75),
        ("adamantium-steel orichalcum", 100),
        ("adamantium artefact", 1000),
    ] {
        for material in materials.split(' ') {
            let played = table.run(&format!("smash Ace {material} --with blast --dice 70"));
            let verdict = if number < 40 { "breaks" } else { "holds" };
            assert!(
                played.text().ends_with(&format!(" {number}: it {verdict}")),
                "{}",
                played.text()
            );
        }
    }
    assert_eq!(table.run("smash Ace paper --dice 30").outcome, "failure");
    table.script("refuse --reason UNKNOWN_CHOICE smash Ace cheese");
}

/// FA-ARM-07: on a 99 the player keeps one power, and on a 50 the referee stops one.
#[test]
fn each_part_of_damaged_armour_is_an_option_of_its_own() {
    let suit = "add Suit --armour worn:rm --power jets:gd,ray:am:force --armour-grants jets,ray";
    let after = |face: u32| TestTable::after(&format!("{suit}\narmour-damage Suit --dice {face}"));
    let options = |table: &TestTable| {
        let prompt = table.state.view(&Viewer::admin()).prompts.remove(0);
        Vec::from_iter(prompt.options.into_iter().map(|option| option.name))
    };
    assert_eq!(
        options(&after(50)),
        ["pick armour", "pick jets", "pick ray", "random"]
    );

    let mut table = after(50);
    table.script("pick ray --prompt 1\nexpect Suit armour-damage \"ray stopped\"");

    let kept_jets = "expect Suit armour-damage \"armour stopped, ray stopped\"";
    for line in [
        "pick jets --prompt 1",
        "pick Suit jets",
        "answer Suit \"pick jets\"",
    ] {
        let mut table = after(99);
        table.try_as(&table.player("Suit"), line).unwrap();
        table.script(kept_jets);
    }
    assert!(
        after(99)
            .offered("Suit")
            .contains(&"pick Suit jets --prompt 1".to_owned())
    );
    // A line or a standing order that names no part still takes the first.
    after(50).script("pick\nexpect Suit armour-damage \"armour stopped\"");
    TestTable::after(&format!(
        "{suit}\norders Suit pick\narmour-damage Suit --dice 99
         expect Suit armour-damage \"jets stopped, ray stopped\""
    ));
}
