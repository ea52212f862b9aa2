//! A referee's effect that has the name of a rule's own is still only the referee's.

use std::collections::BTreeSet;

use longbox_proto::golden_heroes::v1::event::Fact;
use longbox_proto::golden_heroes::v1::{Effect, EffectStarted};
use longbox_proto::line;
use longbox_proto::v1::Event;
use longbox_rules::{AnyTable, CharacterId, GameState, Viewer};

use crate::{OPENING, TestTable};

const SCENARIOS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../../tests/scenarios/golden-heroes"
);

/// Weather Control is meant to take these from the referee, as natural weather.
const WEATHER: [&str; 4] = ["gale", "fog", "rain", "tornado"];

/// An effect or a memory that a rule has started, with its characters by name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Kept {
    name: String,
    bearer: String,
    source: String,
}

fn started(event: &Event) -> Option<&Effect> {
    match longbox_golden_heroes::GoldenHeroes::event(event.fact.as_ref()?)? {
        Fact::EffectStarted(started) => started.effect.as_ref(),
        _ => None,
    }
}

/// A script's commands, but for `effect end`, which is meant to go by name.
fn commands(script: &str) -> Vec<String> {
    let lines = (script.lines()).map(|text| line::join(line::split_script(text).unwrap()));
    let is_left_out = |line: &str| {
        ["expect ", "refuse ", "effect end "]
            .iter()
            .any(|verb| line.starts_with(verb))
    };
    lines
        .filter(|line| !line.is_empty() && !is_left_out(line))
        .collect()
}

fn kept_by_the_rules(lines: &[String]) -> BTreeSet<Kept> {
    let (mut table, mut kept) = (TestTable::seeded(0), BTreeSet::new());
    for line in lines {
        let told = table
            .try_as(&Viewer::admin(), line)
            .unwrap_or_default()
            .told;
        let name = |id| match id {
            0 => String::new(),
            id => table.state.name(CharacterId(id)).to_owned(),
        };
        let effects = told.iter().filter_map(|told| started(&told.event));
        let own = effects.filter(|effect| {
            !line.starts_with("effect start") && !WEATHER.contains(&effect.name.as_str())
        });
        kept.extend(own.map(|effect| Kept {
            name: effect.name.clone(),
            bearer: name(effect.character),
            source: name(effect.source),
        }));
    }
    kept
}

/// What each line tells, when the referee copies each of `kept` as soon as its characters are there.
fn told_beside(lines: &[String], kept: &BTreeSet<Kept>, prefix: &str) -> Vec<String> {
    let (mut table, mut waiting) = (TestTable::seeded(0), kept.clone());
    let play = |line: &String| {
        waiting.retain(
            |Kept {
                 name,
                 bearer,
                 source,
             }| {
                let parties = [("--on", bearer), ("--from", source)];
                let parties = parties.into_iter().filter(|(_, who)| !who.is_empty());
                let is_due =
                    (parties.clone()).all(|(_, who)| table.state.cast.named(who).is_some());
                if is_due {
                    let flags = line::join(parties.flat_map(|(flag, who)| [flag, who]));
                    table.unchecked(&format!("effect start {prefix}{name} {flags}"));
                }
                !is_due
            },
        );
        (table.try_as(&Viewer::admin(), line))
            .map_or_else(|no| no.to_string(), |played| played.text())
    };
    lines.iter().map(play).collect()
}

#[test]
fn every_scenario_plays_the_same_whatever_the_referees_effects_are_called() {
    let mut names = BTreeSet::new();
    for entry in std::fs::read_dir(SCENARIOS).unwrap() {
        let path = entry.unwrap().path();
        let lines = commands(&std::fs::read_to_string(&path).unwrap());
        let kept = kept_by_the_rules(&lines);
        if kept.is_empty() {
            continue;
        }
        let [alike, apart] = ["", "another "].map(|prefix| told_beside(&lines, &kept, prefix));
        for ((line, alike), apart) in lines.iter().zip(alike).zip(apart) {
            assert_eq!(alike, apart, "`{line}` in {}", path.display());
        }
        names.extend(kept.into_iter().map(|kept| kept.name));
    }
    // One of each sort: the rules' and a power's, plain and not, and a memory.
    for name in [
        "left open",
        "main hand hurt",
        "rigid",
        "unnoticed",
        "analysis",
    ] {
        assert!(names.contains(name), "no scenario has `{name}`: {names:?}");
    }
}

#[test]
fn a_referees_left_open_neither_helps_the_attacker_nor_bars_a_response() {
    let attack = |name: &str| {
        let mut table = TestTable::after(OPENING);
        table.run(&format!("effect start {name} --on Ironclad"));
        let text = table.run("attack Stalker Ironclad --dice 15").text();
        assert!(table.would_accept("take").is_ok(), "{text}");
        text
    };
    assert_eq!(attack("left open"), attack("distracted"));
}

#[test]
fn a_referees_penalty_is_not_lifted_with_the_rules_penalty_of_that_name() {
    const CAST: &str = "
        add Seer --side heroes --ego 12 --strength 12 --dexterity 12 --vigour 12 --htc 40 --htk 40 --power heightened-senses:1:sense=radar --power field-manipulation:field=magnetic
        add Thug --side villains --template thug
        fight start --dice 8,3";
    for name in ["held", "in shadows", "invisible", "blended in", "obscured"] {
        for change in [
            "--on Seer --modifier strike:-2",
            "--on Thug --modifier strike-against:-2",
        ] {
            let attack = |name: &str| {
                let mut table = TestTable::after(CAST);
                table.run(&format!("effect start {name} {change}"));
                table
                    .run("attack Seer Thug --with repelled-metal --dice 5")
                    .text()
            };
            assert_eq!(attack(name), attack("jinxed").replace("jinxed", name));
        }
    }
}

#[test]
fn ending_a_referees_effect_leaves_the_memory_of_that_name() {
    let mut table = TestTable::after(
        "add Cog --side heroes --ego 12 --strength 12 --dexterity 12 --vigour 12 --htc 40 --htk 40 --power cyber-brain:2
         use Cog analyse
         effect start analysis --on Cog
         effect end analysis --on Cog",
    );
    // Grade 2 for each of two Frames.
    let text = table.run("use Cog analyse").text();
    assert!(text.contains("+4 to the next strike"), "{text}");
}

/// A log has nothing but these fields to say that an effect was a critical's.
#[test]
fn a_stored_effect_with_only_a_name_is_still_the_rules() {
    let mut table = TestTable::after(OPENING);
    let stalker = table.state.cast.named("Stalker").unwrap().id;
    for (id, name) in [(101, "main hand hurt"), (102, "off hand hurt")] {
        let effect = Some(Effect {
            name: name.to_owned(),
            character: stalker.0,
            ..Effect::default()
        });
        table.state.evolve(&Event {
            fact: Some(EffectStarted { id, effect }.into()),
            ..Event::default()
        });
    }
    table.script("refuse --rule GH-STRIKE-04 attack Stalker Ironclad --with fist");
}
