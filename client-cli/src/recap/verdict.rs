//! Who fought, who had the better of it, and what turned it.

use std::collections::BTreeSet;

use longbox_proto::v1::BeatKind;

use super::cast::Cast;
use super::moment::{Fight, Kind, Moment};

/// Those on one side, or one who is on none.
pub struct Party<'a> {
    /// Empty for none.
    pub side: &'a str,
    pub members: BTreeSet<u32>,
}

impl Party<'_> {
    /// The share of them who are among `out`, in thousandths.
    fn losses(&self, out: &BTreeSet<u32>) -> usize {
        1000 * self.members.intersection(out).count() / self.members.len().max(1)
    }

    pub fn is_beaten(&self, fight: &Fight) -> bool {
        self.members.is_subset(&fight.out)
    }
}

/// The sides that took part, each with all who were there. Until a blow is struck, that is every side.
pub fn parties<'a>(fight: &Fight, moments: &[Moment], cast: &'a Cast) -> Vec<Party<'a>> {
    let attacks = moments.iter().filter(|it| it.kind == Kind::Attack);
    let mut active =
        BTreeSet::from_iter(attacks.flat_map(|it| it.targets.iter().chain([&it.actor])));
    active.retain(|&&who| cast.knows(who));
    let sides = BTreeSet::from_iter(active.iter().map(|&&who| cast.side(who)));
    let mut parties: Vec<Party> = Vec::new();
    for &who in BTreeSet::from_iter(fight.present.iter().chain(active.iter().copied())) {
        let side = cast.side(who);
        let is_ally = !side.is_empty() && sides.contains(side);
        if !(is_ally || active.contains(&who) || active.is_empty()) {
            continue;
        }
        match parties
            .iter_mut()
            .find(|it| it.side == side && !side.is_empty())
        {
            Some(party) => _ = party.members.insert(who),
            None => parties.push(Party {
                side,
                members: BTreeSet::from([who]),
            }),
        }
    }
    parties
}

/// The party that has lost a smaller share of its members than any other.
pub fn ahead<'a>(parties: &'a [Party<'a>], out: &BTreeSet<u32>) -> Option<&'a Party<'a>> {
    let best = parties.iter().min_by_key(|it| it.losses(out))?;
    let level = parties
        .iter()
        .filter(|it| it.losses(out) == best.losses(out));
    (parties.len() > 1 && level.count() == 1).then_some(best)
}

/// What turned a fight.
pub struct Turn<'a> {
    pub moment: &'a Moment,
    pub victim: u32,
    pub reason: Reason,
}

pub enum Reason {
    /// The winners had been behind until then.
    Comeback,
    /// The victim had done more harm than any other who fell.
    Threat,
    /// It was the first that the losers suffered.
    FirstBlood,
}

/// The blow that turned a fight for the winners. The one that ended it does not count.
pub fn turn<'a>(moments: &'a [Moment], parties: &[Party], winners: &Party) -> Option<Turn<'a>> {
    let is_a_loser = |who: &u32| !winners.members.contains(who);
    let is_behind = |out: &BTreeSet<u32>| {
        parties
            .iter()
            .any(|it| it.losses(out) < winners.losses(out))
    };
    let (mut out, mut falls, mut comeback) = (BTreeSet::new(), Vec::new(), None);
    for moment in moments {
        for victim in moment.felled() {
            let was_behind = is_behind(&out);
            if out.insert(victim) && is_a_loser(&victim) && winners.members.contains(&moment.actor)
            {
                falls.push((moment, victim));
                if was_behind && !is_behind(&out) {
                    comeback = Some((moment, victim));
                }
            }
        }
    }
    let harm_done_by = |who: u32| {
        let own = moments
            .iter()
            .filter(|it| it.actor == who && it.kind != Kind::Routine);
        let blows = own
            .flat_map(|it| &it.blows)
            .filter(|it| !is_a_loser(&it.victim));
        blows.count()
    };
    let is_rout = parties
        .iter()
        .flat_map(|it| &it.members)
        .all(|who| !is_a_loser(who) || out.contains(who));
    let last = falls.last().map(|&(_, victim)| victim).filter(|_| is_rout);
    falls.retain(|&(_, victim)| Some(victim) != last);
    let threats = falls
        .iter()
        .rev()
        .filter(|(_, victim)| harm_done_by(*victim) > 0);
    let first_setback = || {
        let mut theirs = moments.iter().filter(|it| {
            it.kind != Kind::Routine
                && winners.members.contains(&it.actor)
                && it.felled().next().is_none()
        });
        theirs.find_map(|moment| {
            let blow = moment
                .blows
                .iter()
                .find(|it| it.kind == BeatKind::Setback && is_a_loser(&it.victim))?;
            Some((moment, blow.victim))
        })
    };
    let ((moment, victim), reason) = (comeback.map(|it| (it, Reason::Comeback)))
        .or_else(|| {
            Some((
                *threats.max_by_key(|(_, victim)| harm_done_by(*victim))?,
                Reason::Threat,
            ))
        })
        .or_else(|| {
            Some((
                falls.first().copied().or_else(first_setback)?,
                Reason::FirstBlood,
            ))
        })?;
    Some(Turn {
        moment,
        victim,
        reason,
    })
}
