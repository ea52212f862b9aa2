//! A roll that has just been made, and what Hero Points would do to it.

use longbox_rules::CharacterId;

use crate::model::Table;
use crate::model::attack::AttackInFlight;
use crate::model::character::{side_of, somebody};
use crate::model::contest::ContestInFlight;
use crate::model::last_blow::LastBlow;
use crate::model::noted_roll::NotedRoll;
use crate::proto::{AlterableRoll, Hits, ResponseResult, ResponseStep};
use crate::rules::attack::strike_roll::NEEDED;
use crate::stats::hooks::trial::{Course, Trial};
use crate::stats::{career, registry};

pub struct FreshRoll {
    /// The id of an attack, a contest, a harm or a noted roll.
    pub subject: u32,
    pub kind: AlterableRoll,
    /// A keyword, which is also what the transcript calls it.
    pub label: &'static str,
    pub roller: Option<CharacterId>,
    /// Those whom it concerns, each with the way that they want it moved: 1 or -1.
    parties: Vec<(CharacterId, i32)>,
    total: i32,
    /// What each total comes to, by the least that gives it, lowest first. Empty if every point counts.
    verdicts: Vec<(i32, &'static str)>,
    is_worth_asking: fn(i32, i32) -> bool,
}

impl FreshRoll {
    pub fn of(table: &Table, subject: u32, kind: AlterableRoll) -> Option<Self> {
        let game = &table.game;
        match kind {
            AlterableRoll::Strike => Self::strike(&*game.attacks.get(subject)?),
            AlterableRoll::Response => Self::response(&*game.attacks.get(subject)?),
            AlterableRoll::Damage | AlterableRoll::DamageHtk => {
                let attack = game.attacks.get(subject).filter(|it| it.connects())?;
                Self::damage(
                    subject,
                    kind,
                    attack.source(),
                    attack.target,
                    attack.damage?,
                )
            }
            AlterableRoll::Contest => Self::contest(&*game.contests.get(subject)?),
            AlterableRoll::Noted => Self::noted(game.open_rolls.noted.get(&subject)?),
            AlterableRoll::Unspecified => None,
        }
    }

    /// A roll whose maker wants it high, and whose `foe` wants it low.
    fn between(
        subject: u32,
        kind: AlterableRoll,
        label: &'static str,
        [roller, foe]: [Option<CharacterId>; 2],
        total: i32,
        verdicts: Vec<(i32, &'static str)>,
    ) -> Self {
        let parties = (roller.map(|who| (who, 1)).into_iter()).chain(foe.map(|who| (who, -1)));
        Self {
            subject,
            kind,
            label,
            roller,
            parties: parties.collect(),
            total,
            verdicts,
            is_worth_asking: |_, _| true,
        }
    }

    /// A critical needs a natural roll, so no points make or cancel one.
    fn strike(attack: &AttackInFlight) -> Option<Self> {
        let rolled = attack.strike.as_ref().filter(|rolled| !rolled.critical)?;
        let total = rolled.roll.as_ref()?.total;
        let fresh = attack.response.is_none() && attack.grasp.grapples.is_none();
        (fresh && rolled.hit == (total >= NEEDED)).then(|| {
            let parties = [attack.source(), Some(attack.target)];
            let verdicts = vec![(i32::MIN, "a miss"), (NEEDED, "a hit")];
            Self::between(
                attack.id,
                AlterableRoll::Strike,
                "strike",
                parties,
                total,
                verdicts,
            )
        })
    }

    fn response(attack: &AttackInFlight) -> Option<Self> {
        let total = attack.grasp.response;
        let unsettled = !attack.steps.is_empty()
            && attack.result == result_of(&attack.steps, total)
            && attack.damage.is_none_or(|_| attack.burst != 0);
        unsettled.then(|| {
            let steps = (attack.steps.iter()).map(|step| (step.least, in_words(step.result())));
            let failure = (i32::MIN, in_words(ResponseResult::Failed));
            let verdicts = [failure].into_iter().chain(steps).collect();
            let parties = [Some(attack.target), attack.source()];
            Self::between(
                attack.id,
                AlterableRoll::Response,
                "response",
                parties,
                total,
                verdicts,
            )
        })
    }

    /// HTK that came to nothing may have come to less, which is not kept, so it takes no points.
    fn damage(
        subject: u32,
        kind: AlterableRoll,
        source: Option<CharacterId>,
        victim: CharacterId,
        damage: Hits,
    ) -> Option<Self> {
        let (label, total) = match kind {
            AlterableRoll::DamageHtk => ("htk", Some(damage.htk).filter(|&htk| htk > 0)?),
            _ => ("damage", damage.htc),
        };
        let parties = [source.filter(|&source| source != victim), Some(victim)];
        Some(Self::between(
            subject,
            kind,
            label,
            parties,
            total,
            Vec::new(),
        ))
    }

    pub fn of_blow(blow: &LastBlow, kind: AlterableRoll) -> Option<Self> {
        let source = somebody(blow.harm.source);
        Self::damage(blow.id, kind, source, blow.victim(), blow.harm.damage?)
    }

    fn contest(contest: &ContestInFlight) -> Option<Self> {
        contest.defence.as_ref().map(|_| {
            let parties = [contest.attacker, Some(contest.defender)];
            let verdicts = vec![(i32::MIN, "a failure"), (1, "a success")];
            let margin = contest.margin();
            Self::between(
                contest.id,
                AlterableRoll::Contest,
                "attack",
                parties,
                margin,
                verdicts,
            )
        })
    }

    pub fn noted(roll: &NotedRoll) -> Option<Self> {
        let trial = trial_of(roll)?;
        let results = match trial.results {
            [] if roll.steps.is_empty() => &[][..],
            [] if roll.raisers.contains(&roll.roller) => &["a failure", "a success"],
            [] => &["a success", "a failure"],
            results => results,
        };
        let leasts = [i32::MIN].into_iter().chain(roll.steps.iter().copied());
        let raisers = roll.raisers.iter().map(|&who| (CharacterId(who), 1));
        let lowerers = roll.lowerers.iter().map(|&who| (CharacterId(who), -1));
        Some(Self {
            subject: roll.id,
            kind: AlterableRoll::Noted,
            label: trial.key,
            roller: somebody(roll.roller),
            parties: raisers.chain(lowerers).collect(),
            total: roll.total,
            verdicts: leasts.zip(results.iter().copied()).collect(),
            is_worth_asking: match trial.course {
                Course::Waits(_) => |_, _| true,
                Course::IsAmended {
                    is_worth_asking, ..
                } => is_worth_asking,
            },
        })
    }

    /// Which way `who` would move it: 1 or -1. A hero's points go on their own rolls and on any foe's,
    /// but not on a friend's.
    pub fn direction(&self, table: &Table, who: CharacterId) -> Option<i32> {
        if (self.roller).is_some_and(|roller| roller != who && table.cast.is_hidden(roller)) {
            return None;
        }
        let of = |wanted| (self.parties.iter()).find(|(party, _)| *party == wanted);
        let foe = (self.roller).filter(|&roller| side_of(table, roller) != side_of(table, who));
        match of(who) {
            Some(&(_, direction)) => Some(direction),
            None => of(foe?).map(|(_, direction)| -direction),
        }
    }

    /// Each change that `who` can afford and that would make a difference, least first.
    pub fn useful_changes(&self, table: &Table, who: CharacterId) -> impl Iterator<Item = i32> {
        let direction = self.direction(table, who);
        let points = 1..=career::of(table, who).hero_points;
        let changes = points.filter_map(move |spent| Some(direction? * spent));
        changes.filter(|&change| match self.verdicts[..] {
            [] => change > 0 || self.after(change) >= 0,
            _ => self.verdict(change) != self.verdict(0),
        })
    }

    /// The least change that is worth asking `who` about.
    pub fn change_to_offer(&self, table: &Table, who: CharacterId) -> Option<i32> {
        (self.useful_changes(table, who))
            .find(|&change| (self.is_worth_asking)(self.total, self.after(change)))
    }

    /// Those whom it concerns, and who have a change to be offered.
    pub fn askable(&self, table: &Table) -> impl Iterator<Item = CharacterId> {
        let parties = self.parties.iter().map(|&(who, _)| who);
        parties.filter(|&who| self.change_to_offer(table, who).is_some())
    }

    /// What a change makes it: `a hit`, or `2 HTC more`.
    pub fn effect(&self, change: i32) -> String {
        let unit = match self.kind {
            AlterableRoll::Damage => " HTC",
            AlterableRoll::DamageHtk => " HTK",
            _ => "",
        };
        match self.verdict(change) {
            Some(verdict) => verdict.to_owned(),
            None if change > 0 => format!("{change}{unit} more"),
            None => format!("{}{unit} less", -change),
        }
    }

    fn after(&self, change: i32) -> i32 {
        self.total.saturating_add(change)
    }

    fn verdict(&self, change: i32) -> Option<&'static str> {
        let reached = (self.verdicts.iter()).rfind(|(least, _)| *least <= self.after(change));
        reached.map(|&(_, verdict)| verdict)
    }
}

pub fn trial_of(roll: &NotedRoll) -> Option<&'static Trial> {
    registry::TRIALS.iter().find(|trial| trial.key == roll.kind)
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
