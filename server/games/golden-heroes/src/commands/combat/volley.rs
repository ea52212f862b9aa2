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
        let is_at_a_point = self.attack.as_ref().is_some_and(|it| it.at.is_some());
        let least = usize::from(!is_at_a_point);
        Refusal::unless_within(
            "The number of targets",
            self.targets.len(),
            least,
            MAX_TARGETS,
        )?;
        let attackers = cast::those_up(cx, &self.attackers)?;
        if attackers.is_empty() {
            return Err(Refusal::new(
                Reason::AgainstTheRules,
                "None of them is up to attack.",
                "`status` shows who may act.",
            ));
        }
        let mut targets = self.targets.iter().cycle();
        for who in attackers {
            let attack = Attack {
                attacker: who.to_string(),
                target: targets.next().cloned().unwrap_or_default(),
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
