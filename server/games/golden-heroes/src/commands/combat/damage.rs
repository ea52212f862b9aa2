//! The `damage` command: so many hits exactly, or what a bomb or a fire does.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::shared::hurting::{self, EVERY_ROUND, EXACT, FROM, ROUNDS};
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{Amount, CharacterId, Decided, GameCommand, Reason, Refusal, names};

use crate::commands::effects::check_room_for;
use crate::model::limits::MAX_HITS;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Damage, Dose, Effect, Hits, RollDamage};
use crate::rules::effects;
use crate::rules::harm::{doses, injury};

const VICTIMS: Arg = Arg::positional("character", "NAME", "Who is hurt: names or groups")
    .group()
    .phrase();
const HTC: Arg = Arg::flag("htc", "N", "Hits to Coma: a number, or dice such as 3d6").dice();
const HTK: Arg = Arg::flag("htk", "N", "Hits to Kill, likewise").dice();
const PLAIN_HTC: Arg<i32> = HTC.between("HTC damage", 0, MAX_HITS as i64);
const PLAIN_HTK: Arg<i32> = HTK.between("HTK damage", 0, MAX_HITS as i64);
const TYPE: Arg = Arg::flag(
    "type",
    "TYPE",
    "What it is, for immunities; its cause unless given",
);
const PUSH_BACK: Arg<bool> = Arg::switch("push-back", "It pushes its victims back, as a blow does");

pub const DAMAGE: Verb = Verb {
    name: "damage",
    arguments: &[VICTIMS.parameter],
    flags: &[
        HTC.parameter,
        HTK.parameter,
        FROM.parameter,
        TYPE.parameter,
        PUSH_BACK.parameter,
        ROUNDS.parameter,
        EVERY_ROUND.parameter,
        EXACT.parameter,
    ],
    summary: "Take off exactly this much; dice, or damage --from a cause, must get through protection",
    example: "damage Stalker Thug --htc 4d6 --htk 2d6 --from bomb",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    // Before the name is looked up, or `damage Stalker 10` would be taken for a wrong name.
    if !words.has(&HTC) && !words.has(&HTK) {
        return Err(no_damage());
    }
    let dose = Dose {
        htc: words.text(&HTC),
        htk: words.text(&HTK),
        energy_type: words.text(&TYPE),
        exact: words.has(&EXACT),
        pushes_back: words.has(&PUSH_BACK),
    };
    let has_dice = Amount::is_dice(&dose.htc) || Amount::is_dice(&dose.htk);
    if !(has_dice || hurting::has_any(words) || words.has(&TYPE) || dose.pushes_back) {
        let order = Damage {
            character: words.text(&VICTIMS),
            htc: words.value(&PLAIN_HTC)?,
            htk: words.value(&PLAIN_HTK)?,
        };
        return Ok(order.into());
    }
    let order = RollDamage {
        characters: words.texts(&VICTIMS),
        dose: Some(dose),
        cause: words.text(&FROM),
        rounds: hurting::rounds(words)?,
    };
    Ok(order.into())
}

fn no_damage() -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        "No damage is given.",
        "Give --htc N, --htk N or both.",
    )
}

impl GameCommand<GoldenHeroes> for Damage {
    type Plan<'a> = (Vec<CharacterId>, Hits);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let victims = cx.victims(&self.character)?;
        let damage = Hits {
            htc: PLAIN_HTC.checked(self.htc)?,
            htk: PLAIN_HTK.checked(self.htk)?,
        };
        if damage == Hits::default() {
            return Err(no_damage());
        }
        Ok((victims, damage))
    }

    fn apply(&self, (victims, damage): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in victims {
            cx.announce_damage(who, "");
            injury::wound(cx, who, damage, 0);
        }
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for RollDamage {
    /// The victims, the cause and the dose.
    type Plan<'a> = (Vec<CharacterId>, String, Dose);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let victims = cx.victims(&self.characters.join(" "))?;
        let cause = cx.cause_of_damage(&self.cause, self.rounds)?;
        let dose = checked(self.dose.clone().unwrap_or_default(), &cause)?;
        if self.rounds > 1 {
            check_room_for(cx, victims.len())?;
        }
        cx.no_prompt_open()?;
        Ok((victims, cause, dose))
    }

    fn apply(&self, (victims, cause, dose): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in victims {
            doses::give(cx, who, &cause, &dose)?;
            if self.rounds > 1 {
                keep_up(cx, who, &cause, &dose, self.rounds);
            }
        }
        Ok(())
    }
}

/// A dose as it is stored.
pub fn checked(dose: Dose, cause: &str) -> Decided<Dose> {
    let htc = Amount::read(&dose.htc, MAX_HITS).map_err(|no| HTC.blame(no))?;
    let htk = Amount::read(&dose.htk, MAX_HITS).map_err(|no| HTK.blame(no))?;
    if htc.is_nothing() && htk.is_nothing() {
        return Err(no_damage());
    }
    if dose.exact && dose.pushes_back {
        let message = "Exact damage pushes nobody back.";
        return Err(Refusal::bad_value(
            message,
            "Leave out --exact or --push-back.",
        ));
    }
    let energy_type = match dose.energy_type.as_str() {
        "" => names::key(cause),
        given => names::checked_keyword("type", given)?,
    };
    Ok(Dose {
        htc: htc.to_string(),
        htk: htk.to_string(),
        energy_type,
        ..dose
    })
}

/// Has a dose go on, in place of any from the same cause. Only the first pushes back.
fn keep_up(cx: &mut Checking, who: CharacterId, cause: &str, dose: &Dose, rounds: u32) {
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.ongoing.is_some() && effect.name == cause
    });
    let effect = Effect {
        name: cause.to_owned(),
        character: who.0,
        ends_at: Some(cx.game.clock.saturating_add(rounds.into())),
        namesake: true,
        ongoing: Some(Dose {
            pushes_back: false,
            ..dose.clone()
        }),
        ..Effect::default()
    };
    effects::start(cx, effect);
}
