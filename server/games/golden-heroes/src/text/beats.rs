//! What each event means to a recap.

use longbox_proto::v1::{Beat, BeatKind, Role};
use longbox_rules::beats::{self, InCommand};

use super::{harm, ratings};
use crate::model::GoldenHeroes;
use crate::proto::event::Fact;
use crate::proto::{Condition, ConditionsChanged, CriticalResult, Standing};

/// The conditions that put someone out of a fight, worst first.
const OUT: [(Condition, &str); 4] = [
    (Condition::Dead, "killed"),
    (Condition::Wrecked, "wrecked"),
    (Condition::TechnicallyDead, "at death's door"),
    (Condition::Unconscious, "knocked out"),
];

pub fn of(it: InCommand) -> Option<Beat> {
    let event = it.event;
    let deed = |by, outcome| Beat {
        by,
        ..beats::of(BeatKind::Deed, 0, outcome)
    };
    let twist = |by, text| Beat {
        by,
        ..beats::of(BeatKind::Twist, 0, text)
    };
    Some(match beats::fact::<GoldenHeroes>(event)? {
        Fact::RoundBegan(began) => beats::round(began.round),
        Fact::AttackDeclared(declared) => beats::attack(declared.attacker),
        Fact::PowerUsed(used) if event.role() == Role::Headline => deed(used.character, ""),
        Fact::ScenarioStarted(_) | Fact::ScenarioEnded(_) => deed(0, ""),
        // Extra hits may have taken it all, so the figures do not say.
        Fact::DamageTaken(taken) if !event.text.starts_with(harm::UNHURT) => {
            let source = earlier(it).find_map(|fact| match fact {
                Fact::HarmBegan(began) if began.id == taken.harm => {
                    Some(began.harm.as_ref()?.source)
                }
                _ => None,
            });
            Beat {
                by: source.unwrap_or(0),
                delayed: source.is_none() && taken.harm != 0,
                ..beats::of(BeatKind::Hurt, taken.character, "hurt")
            }
        }
        Fact::ConditionsChanged(changed) => conditions(changed)?,
        Fact::HoldTaken(taken) if event.role() == Role::Detail => {
            let hold = taken.hold.as_ref()?;
            Beat {
                by: hold.holder,
                ..beats::of(BeatKind::Setback, hold.victim, "held")
            }
        }
        Fact::CriticalSettled(settled) => {
            let text = match settled.result() {
                CriticalResult::Unspecified => return None,
                result if result < CriticalResult::Stumble => "a critical hit",
                _ => "a fumble",
            };
            twist(*event.characters.first()?, text)
        }
        Fact::RollAltered(altered) if altered.hit => {
            twist(altered.character, "a hit bought with Hero Points")
        }
        Fact::DupsAwarded(awarded) if is_earned(it) && awarded.reason != "left over" => Beat {
            amount: awarded.amount.unsigned_abs(),
            ..beats::of(BeatKind::Earned, awarded.character, "DUP")
        },
        Fact::RatingChanged(changed)
            if changed.after > changed.before && event.role() == Role::Detail && is_earned(it) =>
        {
            let text = ratings::rise(changed.rating(), changed.after - changed.before);
            beats::of(BeatKind::Earned, changed.character, text)
        }
        Fact::StandingChanged(changed) if changed.after > changed.before && is_earned(it) => {
            let label = match changed.standing() {
                Standing::PublicStatus => "Public Status",
                Standing::PersonalStatus => "Personal Status",
                _ => return None,
            };
            let text = format!("+{} {label}", changed.after.abs_diff(changed.before));
            beats::of(BeatKind::Earned, changed.character, text)
        }
        _ => return None,
    })
}

fn earlier(it: InCommand<'_>) -> impl Iterator<Item = &Fact> {
    it.earlier().filter_map(beats::fact::<GoldenHeroes>)
}

/// What a hero starts with, or is given by a correction, is no reward.
fn is_earned(it: InCommand) -> bool {
    let setting_up = [
        "overridden",
        "character_added",
        "draft_changed",
        "hero_approved",
    ];
    it.earlier()
        .all(|event| !setting_up.contains(&event.kind.as_str()))
}

fn conditions(changed: &ConditionsChanged) -> Option<Beat> {
    let had = |condition| changed.before().any(|it| it == condition);
    let has = |condition| changed.after().any(|it| it == condition);
    let beat = |kind, text| beats::of(kind, changed.character, text);
    match OUT.into_iter().find(|&(condition, _)| has(condition)) {
        Some((worst, text)) => (!had(worst)).then(|| beat(BeatKind::Felled, text)),
        None if OUT.iter().any(|&(it, _)| had(it)) => {
            Some(beat(BeatKind::Recovered, "comes round"))
        }
        None => {
            let worst = [Condition::Stunned, Condition::Staggered].into_iter();
            let new = worst.take_while(|&it| !had(it)).find(|&it| has(it))?;
            Some(beat(BeatKind::Setback, harm::condition(new)))
        }
    }
}
