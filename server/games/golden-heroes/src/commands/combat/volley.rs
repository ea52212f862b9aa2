//! Several attackers in one line. Each attack is declared and checked before any is rolled.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Reason, Refusal};

use super::attack;
use crate::model::Decision;
use crate::proto::{Attack, Volley};
use crate::rules::attack::declare;
use crate::rules::cast;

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
            ..attack::read_attack(words)?
        };
        let attackers = words
            .argument(0)
            .split(',')
            .map(|name| name.trim().to_owned())
            .collect();
        let targets = words.each_from(1);
        Ok(Volley {
            attackers,
            targets,
            attack: Some(attack),
        }
        .into())
    }),
    ..attack::ATTACK
};

pub fn decide(cx: &mut Decision, order: &Volley) -> Decided {
    Refusal::unless_within("The number of targets", order.targets.len(), 1, MAX_TARGETS)?;
    let attackers = cast::those_up(cx, &order.attackers)?;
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
