//! What each event means to a recap.

use longbox_proto::v1::{Beat, BeatKind, Role};
use longbox_rules::beats::{self, InCommand};

use crate::model::ForgottenFutures;
use crate::proto::Harm;
use crate::proto::event::Fact;

/// The reason that is logged for points that the referee gives.
pub const AWARD: &str = "an award";

pub fn of(it: InCommand) -> Option<Beat> {
    let event = it.event;
    let deed = |by| Beat {
        by,
        ..beats::of(BeatKind::Deed, 0, &event.outcome)
    };
    let felled = |who, text| Beat {
        delayed: is_at_a_rounds_end(it),
        ..beats::of(BeatKind::Felled, who, text)
    };
    let Some(fact) = beats::fact::<ForgottenFutures>(event) else {
        return attack_made(it);
    };
    Some(match fact {
        Fact::RoundBegan(began) => beats::round(began.round),
        Fact::AttackDeclared(declared) => Beat {
            delayed: declared.waits,
            ..beats::attack(declared.attacker)
        },
        Fact::Checked(checked) if checked.purpose == "task" => deed(checked.character),
        Fact::ContestEnded(ended) => match ended.winner {
            0 => beats::of(BeatKind::Deed, 0, "a draw"),
            _ => beats::of(BeatKind::Deed, 0, format!("{} wins", event.outcome)),
        },
        Fact::AdventureEnded(_) => deed(0),
        Fact::HarmHeld(held) => wound(held.character, held.harms().max()?),
        Fact::WoundMarked(marked) => match marked.wound.as_ref()?.harm() {
            Harm::Critical => felled(marked.character, "critically wounded"),
            // It was told when it was dealt.
            _ if is_at_a_rounds_end(it) => return None,
            harm => wound(marked.character, harm),
        },
        Fact::KnockedOut(out) => felled(out.character, "knocked out"),
        Fact::Died(died) => felled(died.character, "killed"),
        Fact::CameRound(woke) => beats::of(BeatKind::Recovered, woke.character, "comes round"),
        Fact::Revived(lives) => beats::of(BeatKind::Recovered, lives.character, "lives"),
        Fact::BonusPointsChanged(changed) if changed.reason == AWARD => Beat {
            amount: changed.after.abs_diff(changed.before),
            ..beats::of(BeatKind::Earned, changed.character, "bonus point")
        },
        _ => return None,
    })
}

/// The headline of a declared attack that is now rolled has no fact of its own.
fn attack_made(it: InCommand) -> Option<Beat> {
    let is_rolled =
        it.event.role() == Role::Headline && it.working().any(|it| it.kind == "checked");
    match beats::fact::<ForgottenFutures>(it.earlier().next()?)? {
        Fact::AttackBegan(began) if is_rolled => Some(beats::attack(began.attacker)),
        _ => None,
    }
}

/// Wounds land under a headline that is about nobody.
fn is_at_a_rounds_end(it: InCommand) -> bool {
    let headline = it.earlier().find(|event| event.role() == Role::Headline);
    headline.is_none_or(|event| event.characters.is_empty())
}

/// The harms that fell someone are told when they do.
fn wound(who: u32, harm: Harm) -> Beat {
    let (kind, text) = match harm {
        Harm::Bruise => (BeatKind::Hurt, "bruised"),
        Harm::Injury => (BeatKind::Setback, "injured"),
        _ => (BeatKind::Hurt, "wounded"),
    };
    Beat {
        amount: harm as u32,
        ..beats::of(kind, who, text)
    }
}
