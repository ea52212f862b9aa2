//! The coup de grace (GH-STRIKE-14).

use longbox_rules::verbs::{Arg, Choice, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Reason, Refusal};

use crate::forbidden;
use crate::model::character::side_of;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::span::HOUR;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Condition, CoupDeGrace, Effect, Hits};
use crate::rules::harm::sequel;
use crate::rules::time::{clock, turn};
use crate::rules::{effects, reach, touch};
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::text::{harm, time};

const RULE: &str = "GH-STRIKE-14";
const NAME: EffectKey = EffectKey::new("coup de grace");
/// The book says only that it is several.
const USUAL_HOURS: u32 = 3;

const ATTACKER: Arg = Arg::positional("attacker", "ATTACKER", "Who gives it").character();
const VICTIM: Arg = Arg::positional("victim", "VICTIM", "Who is put out").character();
const HOURS: Arg<u32> = Arg::flag(
    "hours",
    "N",
    "How long they are out, if the referee says; 3 if left out",
)
.between("The hours", 1, 24)
.defaults_to("3");

pub const COUP: Verb = Verb {
    name: "coup",
    arguments: &[ATTACKER.parameter, VICTIM.parameter],
    flags: &[HOURS.parameter],
    summary: "Spend an Action to put someone stunned or unconscious out for hours",
    example: "coup Stalker Ironclad",
    reads: Reads::Command(|words| {
        Ok(CoupDeGrace {
            attacker: words.text(&ATTACKER),
            victim: words.text(&VICTIM),
            hours: words.get(&HOURS)?,
        }
        .into())
    }),
};

impl GameCommand<GoldenHeroes> for CoupDeGrace {
    type Plan<'a> = ([CharacterId; 2], u32, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.attacker)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (attacker, victim) = (cx.character(&self.attacker)?, cx.character(&self.victim)?);
        if attacker == victim {
            return Err(Refusal::new(
                Reason::BadUsage,
                "Someone is named twice.",
                "Name the attacker, then the victim.",
            ));
        }
        if self.hours.is_some() && !cx.author().referee {
            return Err(Refusal::new(
                Reason::NotAllowed,
                "The referee says how long it lasts.",
                "Leave out --hours.",
            ));
        }
        let hours = HOURS.checked(self.hours.unwrap_or(USUAL_HOURS))?;
        let unreached = reach::objection(cx, attacker, victim.into(), RULE);
        for objection in objection(cx, victim).into_iter().chain(unreached) {
            cx.unless_forced(objection)?;
        }
        cx.appear_to(attacker, &[victim]);
        let when = turn::act(cx, attacker, Deed::Handle, Frames::ACTION)?;
        Ok(([attacker, victim], hours, when))
    }

    fn apply(
        &self,
        ([attacker, victim], hours, when): Self::Plan<'_>,
        cx: &mut Decision,
    ) -> Decided {
        cx.remark(|table| {
            let text = format!(
                "{} gives {} the {NAME}",
                table.name(attacker),
                table.name(victim)
            );
            time::deed(attacker, &[victim], text, when)
        });

        sequel::bring_down_to(
            cx,
            victim,
            "coup",
            "a knock-out blow",
            Hits {
                htc: 0,
                htk: i32::MAX,
            },
        );
        effects::end_on(cx, victim, NAME);
        let effect = Effect {
            conditions: vec![Condition::OutCold.into()],
            ends_at: Some(clock::after(cx, 0).saturating_add(u64::from(hours) * HOUR)),
            ..NAME.on(victim)
        };
        effects::start(cx, effect);
        Ok(())
    }
}

fn objection(table: &Table, victim: CharacterId) -> Option<Refusal> {
    if !touch::can_be_bruised(table, victim) {
        let message = format!("No blow can hurt {} now.", table.name(victim));
        return Some(forbidden(RULE, message, "`status` shows why."));
    }
    let character = table.game.character(victim);
    let helpless = character.is(Condition::Stunned) || character.is(Condition::Unconscious);
    (!helpless || character.is(Condition::OutCold)).then(|| {
        let message = format!(
            "{} is {}.",
            table.name(victim),
            harm::conditions(character.conditions)
        );
        forbidden(
            RULE,
            message,
            "It is for a victim who is stunned or unconscious, and not yet out cold.",
        )
    })
}

/// The coup de grace on each foe who is open to it.
pub fn choices(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    if turn::objection(table, who, Deed::Handle, Frames::ACTION).is_some() {
        return Vec::new();
    }
    let victims = known.iter().filter(|&&victim| {
        side_of(table, victim) != side_of(table, who)
            && objection(table, victim).is_none()
            && reach::allows(table, who, victim.into())
    });
    let choice = |&victim: &CharacterId| {
        Choice::of(&COUP, format!("Put them out for {USUAL_HOURS} hours"))
            .with(&ATTACKER, table.name(who))
            .with(&VICTIM, table.name(victim))
            .costing(turn::with_rising(table, who, Frames::ACTION))
    };
    victims.map(choice).collect()
}
