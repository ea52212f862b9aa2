//! Several attackers in one line. Each attack is declared and checked before any is rolled.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, names};

use super::declare;
use crate::proto::{Attack, Volley};
use crate::{Decision, Table};

const MAX_TARGETS: usize = 100;

pub const VOLLEY: Verb = Verb {
    name: "volley",
    takes: "ATTACKERS TARGET...",
    summary: "Have a group attack at once: Thug is every Thug1, Thug2… still up; targets are taken in turn",
    example: "volley Thug Stalker Blaze --with pistol",
    reads: Reads::Command(|words| {
        let attack = Attack {
            attacker: String::new(),
            target: String::new(),
            ..declare::read_attack(words)?
        };
        let attackers = words
            .argument(0)
            .split(',')
            .map(|name| name.trim().to_owned())
            .collect();
        let targets = words.arguments()[1..]
            .iter()
            .map(|&name| name.to_owned())
            .collect();
        Ok(Volley {
            attackers,
            targets,
            attack: Some(attack),
        }
        .into())
    }),
    ..declare::ATTACK
};

pub fn decide(cx: &mut Decision, order: &Volley) -> Decided {
    Refusal::unless_within("The number of targets", order.targets.len(), 1, MAX_TARGETS)?;
    let mut attackers: Vec<CharacterId> = Vec::new();
    for name in &order.attackers {
        let group = numbered_after(cx, name);
        for who in if group.is_empty() {
            vec![cx.character(name)?]
        } else {
            group
        } {
            if !attackers.contains(&who) && !cx.game.character(who).is_down() {
                attackers.push(who);
            }
        }
    }
    if attackers.is_empty() {
        return Err(Refusal::new(
            Reason::AgainstTheRules,
            "None of them is up to attack.",
            "`status` shows who may act.",
        ));
    }
    for (who, target) in attackers.into_iter().zip(order.targets.iter().cycle()) {
        let attack = Attack {
            attacker: who.to_string(),
            target: target.clone(),
            ..order.attack.clone().unwrap_or_default()
        };
        declare::declare(cx, &attack, true)?;
    }
    Ok(())
}

/// Everyone whose name is `stem`, or `stem` without a plural's s, and then a number.
fn numbered_after(table: &Table, stem: &str) -> Vec<CharacterId> {
    let stem = names::fold(stem);
    let group = table.roster.iter().filter(|found| {
        let name = names::fold(&found.name);
        let own_stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        own_stem != name
            && [stem.as_str(), stem.trim_end_matches('s')].contains(&own_stem.trim_end())
    });
    group.map(|found| found.id).collect()
}
