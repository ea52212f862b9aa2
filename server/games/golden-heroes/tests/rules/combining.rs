//! Powers on random sheets combine whatever their order, and whether owned or lent (GH-R57).

use std::collections::BTreeMap;

use longbox_rules::{AnyTable, Viewer};

use crate::TestTable;

const BODY: &str = "--ego 12 --strength 22 --dexterity 12 --vigour 12 --htc 90 --htk 90";

/// Powers that bear on others, which the dice alone would seldom bring together.
const MIXERS: &[&str] = &[
    "martial-arts:1:pugilism=1:judo=1",
    "martial-arts:2:pugilism=2",
    "martial-arts:4:oriental=3:pugilism=1",
    "weapon-skill:2:mode=whip",
    "weapon-skill:1:mode=fist",
    "weapon-skill:1:mode=claws",
    "weapon-skill:2:mode=defence",
    "claws",
    "stunner:contact=whip",
    "cyber-weapon:2:weapon=whip:weapon=fist",
    "cyber-arm:strength=14",
    "cyber-booster:1:extra=fist",
    "precision:2:attack=fist",
    "health:2:kind=toxin-immunity:kind=fast-recovery",
    "health:1:environment=vacuum",
    "flight:3",
    "flight:1:metres=8",
    "speed:4",
    "agility:2",
    "larger:2",
    "growth:on",
    "shrink:on:keeps=martial-arts:keeps=flight",
    "invisibility",
    "chameleon:on",
    "armour:1",
    "tough-skin:2",
    "strength:1:strength=12",
    "shapechange:now=stranger",
    "vehicle:gadget=flight:gadget=speed",
];

const GIFTS: [&str; 6] = [
    "strength",
    "speed",
    "invisibility",
    "flight",
    "combat",
    "regeneration",
];

/// The figures of which less is better.
const LOWER_IS_BETTER: [&str; 3] = ["dc", "strike-against", "critical-miss-range"];

/// The powers of a random hero and a few [`MIXERS`], with nothing left to roll.
fn random_powers(chance: &mut TestTable, name: &str) -> Vec<String> {
    let listed = |table: &mut TestTable| {
        let powers = table.run(&format!("get {name} powers")).outcome;
        Vec::from_iter(powers.split_terminator(", ").map(str::to_owned))
    };
    chance.unchecked(&format!("hero random {name}"));
    let mut powers = listed(chance);
    for _ in 0..6 {
        let mixer = MIXERS[chance.pick(MIXERS.len())];
        powers.retain(|power| power.split(':').next() != mixer.split(':').next());
        powers.push(mixer.to_owned());
    }
    chance.unchecked(&format!(
        "set {name} powers \"{}\" --force",
        powers.join(", ")
    ));
    listed(chance)
}

fn shuffled(chance: &mut TestTable, powers: &[String]) -> Vec<String> {
    let mut left = powers.to_vec();
    let draw = |_| left.swap_remove(chance.pick(left.len()));
    (0..powers.len()).map(draw).collect()
}

fn add(table: &mut TestTable, name: &str, side: &str, powers: &[String]) {
    let powers = powers.join(" --power ");
    table.unchecked(&format!(
        "add {name} --side {side} {BODY} --power {powers} --force"
    ));
}

/// Every field of a sheet in turn, with its working, but for the list of powers itself.
fn workings(table: &TestTable, name: &str) -> Vec<[String; 3]> {
    let sheet = table.state.sheet(&Viewer::admin(), name).unwrap();
    let fields = sheet.sections.into_iter().flat_map(|it| it.fields);
    let others = fields.filter(|field| field.key != "powers");
    others.map(|it| [it.key, it.value, it.working]).collect()
}

/// The lines that would take a fight on.
fn moves(table: &TestTable) -> Vec<String> {
    let view = table.state.view(&Viewer::admin());
    let figures = view.figures.iter();
    let mut lines = Vec::from_iter(figures.flat_map(|figure| table.offered(&figure.name)));
    for prompt in view.prompts.iter().filter(|prompt| prompt.character == 0) {
        let options = prompt.options.iter();
        lines.extend(options.map(|option| format!("{} --prompt {}", option.name, prompt.id)));
    }
    if lines.is_empty() {
        lines.push("next".to_owned());
    }
    lines
}

#[test]
fn shuffling_the_powers_on_a_sheet_changes_nothing() {
    for seed in 0..16 {
        println!("seed {seed}");
        let mut chance = TestTable::seeded(seed);
        let [mut one, mut other] = [seed; 2].map(TestTable::seeded);
        for (name, side) in [("Ace", "heroes"), ("Foe", "villains")] {
            let powers = random_powers(&mut chance, name);
            add(&mut one, name, side, &powers);
            add(&mut other, name, side, &shuffled(&mut chance, &powers));
            assert_eq!(workings(&one, name), workings(&other, name), "{powers:?}");
        }
        // Criticals come often, since one of them picks a power to scramble.
        for line in [
            "effect start wild --modifier critical-range:8",
            "fight start",
        ] {
            one.unchecked(line);
            other.unchecked(line);
        }
        for _ in 0..20 {
            let mut lines = moves(&one);
            assert_eq!(lines, moves(&other));
            if chance.pick(3) > 0 && lines.iter().any(|line| line.starts_with("attack")) {
                lines.retain(|line| line.starts_with("attack"));
            }
            let line = &lines[chance.pick(lines.len())];
            assert_eq!(one.run(line).text(), other.run(line).text(), "{line}");
        }
        let [one, other] = [one, other].map(|table| table.state.view(&Viewer::admin()).figures);
        assert_eq!(one, other);
    }
}

/// All that can be measured of Ace, with more always better.
fn merits(table: &mut TestTable) -> BTreeMap<String, i32> {
    let mut merits = BTreeMap::new();
    for [key, value, _] in workings(table, "Ace") {
        if let Ok(figure) = value.parse::<i32>() {
            let sign = if LOWER_IS_BETTER.contains(&key.as_str()) {
                -1
            } else {
                1
            };
            merits.insert(key, sign * figure);
        } else if key.starts_with("attack-") {
            merits.extend(value.split(", ").map(|part| merit_of_attack(&key, part)));
        } else if key.starts_with("use-") {
            merits.insert(key, 0);
        }
    }
    // Nobody can be given the same gift twice.
    let offers = table.offered("Ace").into_iter();
    merits.extend(
        offers
            .filter(|line| !line.contains("enhancement"))
            .map(|line| (line, 0)),
    );
    let unhurt = table.state.clone();
    for harm in ["poison", "vacuum", "fire"] {
        table.unchecked(&format!(
            "attack Foe Ace --with {harm} --respond take --force --dice 19"
        ));
        let left = table.run("get Ace htc").outcome.parse().unwrap();
        merits.insert(format!("HTC after {harm}"), left);
        table.state = unhurt.clone();
    }
    merits
}

/// Reads `WC 3` as its number, and `2d6+6 HTC` as twice its mean. Anything else must stay as it is.
fn merit_of_attack(attack: &str, part: &str) -> (String, i32) {
    let number = |text: &str| text.parse::<i32>().unwrap_or(0);
    let (what, merit) = match part.split_once(' ') {
        Some(("WC", class)) => ("WC", number(class)),
        Some((metres, "m")) => ("range", number(metres)),
        Some((dice, hits @ ("HTC" | "HTK"))) => {
            let (count, adds) = dice.split_once("d6").unwrap_or(("0", dice));
            (hits, 7 * number(count) + 2 * number(adds))
        }
        _ => (part, 0),
    };
    (format!("{attack} {what}"), merit)
}

#[test]
fn a_lent_power_never_weakens_its_holder() {
    for seed in 0..20 {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        let mut powers = random_powers(&mut TestTable::seeded(seed), "Ace");
        // It would make the harm a matter of chance.
        powers.retain(|power| !power.contains("probability"));
        add(&mut table, "Ace", "heroes", &powers);
        add(&mut table, "Mage", "heroes", &["magic".to_owned()]);
        table.unchecked(&format!("add Foe --side villains {BODY}"));
        for harm in ["poison", "vacuum", "fire"] {
            let like = "--like fist --htc 3 --htk 0";
            table.unchecked(&format!("define attack Foe {harm} {like} --energy {harm}"));
        }
        let (before, alone) = (merits(&mut table), table.state.clone());
        for gift in GIFTS {
            table.state = alone.clone();
            table.unchecked(&format!("cast Mage enhancement Ace gift={gift}"));
            let after = merits(&mut table);
            for (what, was) in &before {
                let now = after.get(what);
                assert!(
                    now >= Some(was),
                    "{gift} takes {what} from {was} to {now:?}: {powers:?}"
                );
            }
        }
    }
}
