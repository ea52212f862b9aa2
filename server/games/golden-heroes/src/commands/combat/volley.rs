//! Several attackers in one line. Each attack is declared and checked before any is rolled.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Reason, Refusal};

use super::attack;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Attack, Volley};
use crate::rules::attack::declare;
use crate::rules::cast;

const MAX_TARGETS: usize = 100;

const ATTACKERS: Arg = Arg::positional("attackers", "ATTACKERS", "Who attack")
    .group()
    .commas();
const TARGETS: Arg = Arg::positional("targets", "TARGET", "Who are attacked")
    .character()
    .repeated();

pub const VOLLEY: Verb = Verb {
    name: "volley",
    arguments: &[ATTACKERS.parameter, TARGETS.parameter],
    summary: "Have a group attack at once: Thug is every Thug1, Thug2… still up; targets are taken in turn",
    example: "volley Thug Stalker Blaze --with pistol",
    reads: Reads::Command(|words| {
        let attack = attack::read_attack(words)?;
        let attackers = words
            .text(&ATTACKERS)
            .split(',')
            .map(|name| name.trim().to_owned())
            .collect();
        let targets = words.texts(&TARGETS);
        Ok(Volley {
            attackers,
            targets,
            attack: Some(attack),
        }
        .into())
    }),
    ..attack::ATTACK
};

impl GameCommand<GoldenHeroes> for Volley {
    type Plan<'a> = ();

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        Refusal::unless_within("The number of targets", self.targets.len(), 1, MAX_TARGETS)?;
        let attackers = cast::those_up(cx, &self.attackers)?;
        if attackers.is_empty() {
            return Err(Refusal::new(
                Reason::AgainstTheRules,
                "None of them is up to attack.",
                "`status` shows who may act.",
            ));
        }
        for (who, target) in attackers.into_iter().zip(self.targets.iter().cycle()) {
            let attack = Attack {
                attacker: who.to_string(),
                target: target.clone(),
                ..self.attack.clone().unwrap_or_default()
            };
            // The checks of the next attack rest on all that this one has spent.
            declare::declare(cx, &attack, true)?.pay(cx);
        }
        Ok(())
    }

    fn apply(&self, (): Self::Plan<'_>, _: &mut Decision) -> Decided {
        Ok(())
    }
}
