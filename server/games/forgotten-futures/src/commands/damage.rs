//! `damage`: an Effect of the referee's own, as of a bomb or a fire.

use longbox_rules::verbs::shared::hurting::{self, EVERY_ROUND, EXACT, FROM, ROUNDS};
use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Amount, CharacterId, Decided, GameCommand, Refusal};

use super::args::{self, VICTIMS};
use super::effects::MAX_EFFECTS;
use crate::model::limits::MAX_VALUE;
use crate::model::time::ROUND;
use crate::proto::{Dose, EffectStarted, RollDamage};
use crate::rules::{doses, wounds};
use crate::stats::weapons;
use crate::{Checking, Decision, ForgottenFutures, Table, text};

const USUAL_LIKENESS: &str = "hand-grenade";

const EFFECT: Arg = Arg::positional("effect", "EFFECT", "A number, or dice such as 2d6").dice();
const LIKE: Arg = Arg::flag(
    "like",
    "WEAPON",
    "It has that weapon's columns, and meets the same armour",
)
.one_from(args::weapons)
.defaults_to(USUAL_LIKENESS);

pub const DAMAGE: Verb = Verb {
    name: "damage",
    arguments: &[VICTIMS.parameter, EFFECT.parameter],
    flags: &[
        FROM.parameter,
        LIKE.parameter,
        ROUNDS.parameter,
        EVERY_ROUND.parameter,
        EXACT.parameter,
    ],
    summary: "Roll an Effect of your own against each one's armour and BODY; `wound` needs no roll",
    example: "damage Fred Guard 2d6 --from bomb",
    reads: Reads::Command(|words| {
        let order = RollDamage {
            characters: words.texts(&VICTIMS),
            dose: Some(Dose {
                effect: words.text(&EFFECT),
                like: words.text(&LIKE),
                exact: words.has(&EXACT),
            }),
            cause: words.text(&FROM),
            rounds: hurting::rounds(words)?,
        };
        Ok(order.into())
    }),
};

impl GameCommand<ForgottenFutures> for RollDamage {
    /// The victims, the cause and the dose.
    type Plan<'a> = (Vec<CharacterId>, String, Dose);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let mut victims = cx.victims(&self.characters.join(" "))?;
        let cause = cx.cause_of_damage(&self.cause, self.rounds)?;
        let dose = checked(cx, self.dose.clone().unwrap_or_default())?;
        wounds::keep_the_living(cx, &mut victims)?;
        for &who in victims.iter().filter(|_| self.rounds > 1) {
            let count = cx.game.character(who).effects.len() + 1;
            Refusal::unless_within("The number of effects", count, 1, MAX_EFFECTS)?;
        }
        Ok((victims, cause, dose))
    }

    fn apply(&self, (victims, cause, dose): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in victims {
            doses::give(cx, who, &cause, &dose)?;
            if self.rounds > 1 && !cx.game.character(who).health.dead {
                let started = EffectStarted {
                    hidden: false,
                    character: who.0,
                    name: cause.clone(),
                    modifier: 0,
                    ends_at: Some(cx.game.clock.saturating_add(u64::from(self.rounds) * ROUND)),
                    ongoing: Some(dose.clone()),
                };
                cx.record(started.clone(), |table| {
                    text::effects::started(table, &started)
                });
            }
        }
        Ok(())
    }
}

/// A dose as it is stored.
pub fn checked(table: &Table, dose: Dose) -> Decided<Dose> {
    let amount = Amount::read(&dose.effect, MAX_VALUE).map_err(|no| EFFECT.blame(no))?;
    if amount.is_nothing() {
        return Err(Refusal::bad_value(
            "No Effect is given.",
            "Give a number from 1, or dice.",
        ));
    }
    let like = match dose.like.as_str() {
        "" => USUAL_LIKENESS,
        given => given,
    };
    Ok(Dose {
        effect: amount.to_string(),
        like: weapons::choose(table, like)?.name.into_owned(),
        exact: dose.exact,
    })
}
