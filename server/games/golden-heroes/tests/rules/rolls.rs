//! On random sheets, each modifier reaches every roll of its kind (GH-R41, GH-R45, GH-R46).
//!
//! Each way of making a roll is played twice with the same dice, once with the modifier and once
//! without, and the totals must differ by just that much. Ace always makes the roll.

use crate::TestTable;

const SEEDS: u64 = 3;

/// What every sheet needs for the rolls to come about.
const ESSENTIALS: &str = "--htc 900 --htk 900 --power martial-arts:1:pugilism=1:judo=1 --power flight:1:ipp-jink=1 \
    --power energy-attack:type=fire --power energy-reflection:type=fire \
    --power force-field:1:personal-barrier=18";

/// Powers that touch the same rolls, and stop none of them.
const EXTRAS: &[&str] = &[
    "agility:2",
    "armour:1",
    "chameleon:on",
    "claws",
    "cyber-brain",
    "cyber-weapon:1:weapon=club",
    "intuition",
    "invisibility:on",
    "larger:1",
    "speed:4",
    "strength:1:strength=12",
    "stretch:2",
    "weapon-skill:2:mode=defence",
];

/// Every strike hits and every judo throw hurts, whatever the sheets.
const SCENE: &str = "
effect start sure --modifier strike:+40 --modifier response:+10
define attack Ace bomb --like thrown-club --area
define attack Foe bomb --like thrown-club --area
";

/// How the line that tells of a roll begins, and the commands whose last one makes it.
type Roll = (&'static str, &'static str);

const JUDO: &str = "attack Foe Ace --with fist --respond judo --dice 10,6";
const PARRY: &str = "attack Foe Ace --with fist; no-judo Ace --dice 10; parry Ace fist --dice 10";
const PUNCH: &str = "attack Ace Foe --with fist --respond take --dice 10";
const AT_A_FIELD: &str =
    "use Foe personal-barrier; attack Ace Foe --with fist --respond take --dice 10";
const SMASH: &str = "smash Ace door --with fist --dice 5,10";
const BURST: &str = "attack Ace Foe --also Other --with bomb --respond take --dice 10";
const GRAPPLE: &str = "grapple Ace Foe --respond take --dice 10,10";
const IMPROVISE: &str =
    "allow Ace --dc 8; attack Foe Ace --with fist --respond improvise --dice 10,10";
const GRAB_ON: &str =
    "grab Foe Ace --respond take --dice 10; fling Foe Ace; grab-on Ace --respond take --dice 10";
const FLING_AT: &str = "hoist Ace Other --unresisting; fling Ace Other --unresisting --at Foe --respond take --dice 10";

const STRIKES: &[Roll] = &[
    ("strike", PUNCH),
    ("strike", BURST),
    ("strike", AT_A_FIELD),
    ("strike", SMASH),
    ("strike", FLING_AT),
    (
        "strike",
        "attack Foe Ace --with energy --dice 10; reflect Ace --dice 10",
    ),
    ("grab", GRAPPLE),
    ("other hand", GRAPPLE),
    ("grab", JUDO),
    ("grab", GRAB_ON),
    ("parry: 10", PARRY),
    ("response", IMPROVISE),
];

const RESPONSES: &[Roll] = &[
    (
        "dodge",
        "attack Foe Ace --with fist --respond dodge --dice 10",
    ),
    (
        "dodge",
        "attack Foe Other --also Ace --with bomb --dice 10; take Other; dodge Ace",
    ),
    (
        "dodge",
        "attack Ace Foe --with energy --dice 10; reflect Foe --dice 10; dodge Ace",
    ),
    (
        "dodge",
        "grapple Foe Ace --respond take --dice 10,10; struggle Ace",
    ),
    ("parry: 10", PARRY),
    ("resist:", "grapple Foe Ace --respond resist --dice 10,10"),
    (
        "resist:",
        "grapple Foe Ace --respond take --dice 10,10; hold Foe --respond resist --dice 10",
    ),
    (
        "resist:",
        "grapple Foe Ace --respond take --dice 10,10; struggle Ace --resist",
    ),
    ("grab", JUDO),
    ("judo", JUDO),
    ("grab", GRAB_ON),
    ("response", IMPROVISE),
    (
        "response",
        "allow Ace; attack Foe Ace --with fist --respond refined --dice 10",
    ),
];

const BLOWS_OF_THE_FIST: &[Roll] = &[
    ("damage", PUNCH),
    ("damage", AT_A_FIELD),
    ("damage", SMASH),
    ("damage", JUDO),
    ("parry: 2d6", PARRY),
];

const THROWS: &[Roll] = &[
    ("damage", BURST),
    ("damage", FLING_AT),
    (
        "damage",
        "hoist Ace Foe --unresisting; fling Ace Foe --unresisting",
    ),
];

/// These count Strength, and no other Damage Modifier.
const HOLDS: &[Roll] = &[
    ("grip", GRAPPLE),
    (
        "damage",
        "grapple Ace Foe --real --respond take --dice 10,10",
    ),
    ("resist:", "grapple Foe Ace --respond resist --dice 10,10"),
];

fn random_table(seed: u64) -> TestTable {
    let mut table = TestTable::seeded(seed);
    for (name, side) in [
        ("Ace", "heroes"),
        ("Foe", "villains"),
        ("Other", "villains"),
    ] {
        let [strength, dexterity] = [16 + table.pick(12), 6 + table.pick(13)];
        let mut line = format!(
            "add {name} --side {side} --ego 10 --vigour 10 --strength {strength} --dexterity {dexterity} {ESSENTIALS}"
        );
        for extra in EXTRAS {
            if table.pick(3) == 0 {
                line = format!("{line} --power {extra}");
            }
        }
        table.unchecked(&line);
    }
    table.script(SCENE);
    table
}

fn copy(table: &TestTable) -> TestTable {
    let mut copy = TestTable::seeded(0);
    copy.state = table.state.clone();
    copy
}

/// The total of a roll, for each of its targets. Damage counts as its HTC and HTK together.
fn totals(table: &TestTable, (start, commands): Roll) -> Vec<i32> {
    let mut table = copy(table);
    let mut commands = Vec::from_iter(commands.split("; "));
    let last = commands.pop().unwrap();
    commands.iter().for_each(|line| table.unchecked(line));
    let told = table.run(last).text();
    let number = |text: &str| text.split([' ', ',', ':', ';']).next()?.parse::<i32>().ok();
    let mut totals = Vec::new();
    for line in told.lines().filter(|line| line.starts_with(start)) {
        let each = line.split(" = ").skip(1).filter_map(number);
        if line.contains("HTC") {
            totals.push(each.sum());
        } else {
            totals.extend(each);
        }
    }
    assert!(!totals.is_empty(), "no {start} in {told}");
    totals
}

/// Checks that after each of `modifiers`, every roll differs by the amount beside it.
fn each_reaches(modifiers: &[(&str, i32)], rolls: &[Roll]) {
    each_reaches_after("", modifiers, rolls);
}

fn each_reaches_after(script: &str, modifiers: &[(&str, i32)], rolls: &[Roll]) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut plain = random_table(seed);
        plain.script(script);
        let before = Vec::from_iter(rolls.iter().map(|&roll| totals(&plain, roll)));
        for &(modifier, amount) in modifiers {
            let mut modified = copy(&plain);
            modified.unchecked(modifier);
            for (&roll, before) in rolls.iter().zip(&before) {
                let expected = Vec::from_iter(before.iter().map(|total| total + amount));
                assert_eq!(
                    totals(&modified, roll),
                    expected,
                    "`{modifier}` on {roll:?}"
                );
            }
        }
    }
}

const BIONIC: (&str, i32) = ("set Ace powers +cyber-arm:2:arms=2:strength=15", 15);
const STRONGER: (&str, i32) = ("define modifier Ace brawn strength:+2", 2);
const FIERCER: (&str, i32) = ("effect start fury --on Ace --modifier damage:+3", 3);

#[test]
fn each_strike_modifier_reaches_every_strike_roll() {
    each_reaches(
        &[
            ("effect start dazzled --on Ace --modifier strike:-3", -3),
            ("define modifier Ace keen strike:+1", 1),
        ],
        STRIKES,
    );
}

#[test]
fn senses_make_up_for_sight_on_every_strike_roll() {
    let fog = "effect start fog --modifier strike:-2";
    each_reaches(&[(fog, -2)], STRIKES);
    each_reaches_after(
        "grant Ace heightened-senses:1:sense=radar",
        &[(fog, 0)],
        STRIKES,
    );
}

#[test]
fn each_response_modifier_reaches_every_response_roll() {
    each_reaches(
        &[
            ("effect start alert --on Ace --modifier response:+3", 3),
            ("grant Foe reactions", -1),
        ],
        RESPONSES,
    );
}

#[test]
fn each_damage_modifier_reaches_every_damage_roll() {
    let heavy = (
        "effect start heavy --on Ace --modifier melee-damage:+10",
        10,
    );
    let precise = ("grant Ace precision:2", 5);
    each_reaches(
        &[BIONIC, STRONGER, FIERCER, heavy, precise],
        BLOWS_OF_THE_FIST,
    );
    each_reaches(&[BIONIC, STRONGER, FIERCER], THROWS);
    each_reaches(&[BIONIC, STRONGER], HOLDS);
}
