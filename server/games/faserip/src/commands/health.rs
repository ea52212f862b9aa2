//! `damage` and `heal`: Health taken off or put back exactly, and what a bomb or a fire does.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::shared::hurting::{self, EVERY_ROUND, EXACT, FROM, ROUNDS};
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{Amount, CharacterId, Decided, GameCommand, Refusal};

use super::effects;
use crate::model::notation;
use crate::proto::{AdjustHealth, DamageType, Dose, Effect, RollDamage};
use crate::rules::{doses, health};
use crate::stats::{MAX_HEALTH, Stats};
use crate::{Checking, Decision, Faserip, text};

pub const CHARACTERS: Arg = Arg::positional("character", "NAME", "Whose Health: names or groups")
    .group()
    .phrase();
pub const POINTS: Arg<i32> =
    Arg::positional("points", "POINTS", "How much").between("The points", 1, MAX_HEALTH as i64);
const AMOUNT: Arg = Arg::positional("points", "POINTS", "A number, or dice such as 3d10").dice();
const TYPE: Arg<DamageType> = Arg::flag(
    "type",
    "TYPE",
    "For armour: the type that its cause names unless given, or else blunt",
)
.one_of(notation::type_keywords)
.read_by(|_, word| notation::read_type(word));

pub const DAMAGE: Verb = Verb {
    name: "damage",
    arguments: &[CHARACTERS.parameter, AMOUNT.parameter],
    flags: &[
        FROM.parameter,
        TYPE.parameter,
        ROUNDS.parameter,
        EVERY_ROUND.parameter,
        EXACT.parameter,
    ],
    summary: "Take off exactly that much Health; dice, or damage --from a cause, must get through armour",
    example: "damage Brick Mook 3d10 --from fire --rounds 3",
    reads: Reads::Command(read_damage),
};

pub const HEAL: Verb = Verb {
    name: "heal",
    arguments: &[CHARACTERS.parameter, POINTS.parameter],
    flags: &[],
    summary: "Give back that much Health, up to full",
    example: "heal Brick 15",
    reads: Reads::Command(|words| read_adjustment(words, 1)),
};

fn read_adjustment(words: &Words, sign: i32) -> Decided<Action> {
    // Checked here too, or a minus would turn one verb into the other.
    let change = sign * POINTS.checked(words.required(&POINTS)?)?;
    let character = words.text(&CHARACTERS);
    Ok(AdjustHealth { character, change }.into())
}

fn read_damage(words: &Words) -> Decided<Action> {
    let points = words.text(&AMOUNT);
    if !(Amount::is_dice(&points) || hurting::has_any(words) || words.has(&TYPE)) {
        return read_adjustment(words, -1);
    }
    let order = RollDamage {
        characters: words.texts(&CHARACTERS),
        dose: Some(Dose {
            points,
            damage_type: words.value(&TYPE)?.into(),
            exact: words.has(&EXACT),
        }),
        cause: words.text(&FROM),
        rounds: hurting::rounds(words)?,
    };
    Ok(order.into())
}

pub enum Adjustment {
    Lose(i32),
    HealTo(i32),
}

impl GameCommand<Faserip> for AdjustHealth {
    type Plan<'a> = Vec<(CharacterId, Adjustment)>;

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let named = cx.victims(&self.character)?;
        let adjusted = named.into_iter().map(|who| {
            let stats = Stats::of(cx, who)?;
            let points = POINTS.checked(self.change.saturating_abs())?;
            let adjustment = match self.change {
                ..0 => Adjustment::Lose(points),
                _ => Adjustment::HealTo((stats.character.health + points).min(stats.full_health())),
            };
            Ok((who, adjustment))
        });
        adjusted.collect()
    }

    fn apply(&self, adjusted: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for (who, adjustment) in adjusted {
            match adjustment {
                Adjustment::Lose(points) => {
                    cx.remark(|table| text::headline(table, who, "is hurt"));
                    health::hurt(cx, who, points);
                    health::settle(cx, who)?;
                }
                Adjustment::HealTo(after) => {
                    cx.remark(|table| text::headline(table, who, "is healed"));
                    health::set(cx, who, after)?;
                }
            }
        }
        Ok(())
    }
}

impl GameCommand<Faserip> for RollDamage {
    /// Each victim with any effect that goes on, then the cause and the dose.
    type Plan<'a> = (Vec<(CharacterId, Option<Effect>)>, String, Dose);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let named = cx.victims(&self.characters.join(" "))?;
        let cause = cx.cause_of_damage(&self.cause, self.rounds)?;
        let dose = checked(self.dose.clone().unwrap_or_default(), &cause)?;
        let mut victims = Vec::new();
        for who in named {
            Stats::of(cx, who)?;
            let lasting = (self.rounds > 1).then(|| {
                let effect = Effect {
                    ongoing: Some(dose.clone()),
                    ..effects::new_effect(cx, who, &cause, self.rounds)?
                };
                effects::check_name_is_free(cx, who, &effect).map(|()| effect)
            });
            victims.push((who, lasting.transpose()?));
        }
        Ok((victims, cause, dose))
    }

    fn apply(&self, (victims, cause, dose): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for (who, lasting) in victims {
            doses::give(cx, who, &cause, &dose)?;
            if let Some(effect) = lasting {
                effects::start(cx, who, &effect);
            }
        }
        Ok(())
    }
}

/// A dose as it is stored.
pub fn checked(dose: Dose, cause: &str) -> Decided<Dose> {
    let amount = Amount::read(&dose.points, MAX_HEALTH).map_err(|no| AMOUNT.blame(no))?;
    if amount.is_nothing() {
        return Err(Refusal::bad_value(
            "No damage is given.",
            "Give a number from 1, or dice.",
        ));
    }
    let damage_type = match dose.damage_type() {
        DamageType::Unspecified => notation::read_type(cause).unwrap_or(DamageType::Blunt),
        given => given,
    };
    Ok(Dose {
        points: amount.to_string(),
        damage_type: damage_type.into(),
        ..dose
    })
}
