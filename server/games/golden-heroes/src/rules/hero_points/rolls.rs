//! The rolls that Hero Points can alter, and what altering each would do.

use std::borrow::Cow;

use longbox_rules::CharacterId;

use crate::model::attack::AttackInFlight;
use crate::model::contest::ContestInFlight;
use crate::model::{Table, settings};
use crate::proto::{AlterableRoll, ResponseResult, ResponseStep};
use crate::rules::attack::strike_roll::NEEDED;
use crate::rules::hero_points::question::{self, QUESTION};
use crate::rules::pipeline::Stage;

pub const STRIKE: Stage<AttackInFlight> = Stage {
    due: |table, attack| question::is_due(table, attack.id, AlterableRoll::Strike),
    run: |cx, attack| question::ask(cx, attack.id, AlterableRoll::Strike),
    asks: Some(&QUESTION),
};

pub const RESPONSE: Stage<AttackInFlight> = Stage {
    due: |table, attack| question::is_due(table, attack.id, AlterableRoll::Response),
    run: |cx, attack| question::ask(cx, attack.id, AlterableRoll::Response),
    asks: Some(&QUESTION),
};

pub const DAMAGE: Stage<AttackInFlight> = Stage {
    due: |table, attack| question::is_due(table, attack.id, AlterableRoll::Damage),
    run: |cx, attack| question::ask(cx, attack.id, AlterableRoll::Damage),
    asks: Some(&QUESTION),
};

pub const CONTEST: Stage<ContestInFlight> = Stage {
    due: |table, contest| question::is_due(table, contest.id, AlterableRoll::Contest),
    run: |cx, contest| question::ask(cx, contest.id, AlterableRoll::Contest),
    asks: Some(&QUESTION),
};

/// A roll that has been seen and not yet acted on.
pub struct FreshRoll {
    /// What the transcript calls it.
    pub label: &'static str,
    /// Who wants its total higher, and who lower.
    pub raiser: Option<CharacterId>,
    pub lowerer: Option<CharacterId>,
    /// Its total now.
    total: i32,
    /// What each total comes to, by the least that gives it, lowest first. Empty if every point counts.
    verdicts: Cow<'static, [(i32, &'static str)]>,
}

impl FreshRoll {
    pub fn of(table: &Table, subject: u32, roll: AlterableRoll) -> Option<Self> {
        if roll == AlterableRoll::Contest {
            return Self::contest(&*table.game.contests.get(subject)?);
        }
        let attack = table.game.attacks.get(subject)?;
        match roll {
            AlterableRoll::Strike => Self::strike(&attack),
            AlterableRoll::Response => Self::response(&attack),
            _ if table.settings.is_on(&settings::HERO_POINTS_ON_DAMAGE) => Self::damage(&attack),
            _ => None,
        }
    }

    /// What the roll comes to with `change` added; empty if it is only a number.
    pub fn verdict(&self, change: i32) -> &'static str {
        let reached = self
            .verdicts
            .iter()
            .rfind(|(least, _)| *least <= self.total + change);
        reached.map_or("", |(_, verdict)| verdict)
    }

    /// Which way `who` wants the total moved.
    pub fn direction(&self, who: CharacterId) -> i32 {
        if self.raiser == Some(who) { 1 } else { -1 }
    }

    /// The fewest of `points` that would make a difference for `who`.
    pub fn least_useful(&self, who: CharacterId, points: i32) -> Option<i32> {
        let direction = self.direction(who);
        (1..=points).find(|spent| match *self.verdicts {
            [] => self.total + direction * spent >= 0,
            _ => self.verdict(direction * spent) != self.verdict(0),
        })
    }

    /// A critical needs a natural roll, so no points make or cancel one.
    fn strike(attack: &AttackInFlight) -> Option<Self> {
        let rolled = attack.strike.as_ref().filter(|rolled| !rolled.critical)?;
        let total = rolled.roll.as_ref()?.total;
        let fresh = attack.response.is_none() && attack.grasp.grapples.is_none();
        (fresh && rolled.hit == (total >= NEEDED)).then(|| Self {
            label: "strike",
            raiser: attack.source(),
            lowerer: Some(attack.target),
            total,
            verdicts: Cow::Borrowed(&[(i32::MIN, "a miss"), (NEEDED, "a hit")]),
        })
    }

    fn response(attack: &AttackInFlight) -> Option<Self> {
        let total = attack.grasp.response;
        let steps = attack
            .steps
            .iter()
            .map(|step| (step.least, in_words(step.result())));
        let unsettled =
            !attack.steps.is_empty() && attack.result == result_of(&attack.steps, total);
        unsettled.then(|| Self {
            label: "response",
            raiser: Some(attack.target),
            lowerer: attack.source(),
            total,
            verdicts: [(i32::MIN, in_words(ResponseResult::Failed))]
                .into_iter()
                .chain(steps)
                .collect(),
        })
    }

    fn damage(attack: &AttackInFlight) -> Option<Self> {
        Some(Self {
            label: "damage",
            raiser: attack.source(),
            lowerer: Some(attack.target),
            total: attack.damage.filter(|_| attack.connects())?.htc,
            verdicts: Cow::default(),
        })
    }

    fn contest(contest: &ContestInFlight) -> Option<Self> {
        contest.defence.as_ref().map(|_| Self {
            label: "attack",
            raiser: contest.attacker,
            lowerer: Some(contest.defender),
            total: contest.margin(),
            verdicts: Cow::Borrowed(&[(i32::MIN, "a failure"), (1, "a success")]),
        })
    }
}

/// What a response with these steps gives for a total.
pub fn result_of(steps: &[ResponseStep], total: i32) -> ResponseResult {
    let reached = steps.iter().rfind(|step| step.least <= total);
    reached.map_or(ResponseResult::Failed, ResponseStep::result)
}

fn in_words(result: ResponseResult) -> &'static str {
    match result {
        ResponseResult::Glancing => "a glancing blow",
        ResponseResult::CloseCall => "a close call",
        ResponseResult::Avoided => "no hit at all",
        ResponseResult::Parried => "a parry",
        _ => "a failure",
    }
}
