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
    /// The victim had landed more blows than any other who fell, and more than one.
    Threat { hits: usize },
    /// It was the first that the losers suffered.
    FirstBlood,
}

/// The blow that turned a fight for the winners.
pub fn turn<'a>(moments: &'a [Moment], parties: &[Party], winners: &Party) -> Option<Turn<'a>> {
    let is_theirs = |it: &Moment| it.kind != Kind::Routine && winners.members.contains(&it.actor);
    let is_a_loser = |who: &u32| !winners.members.contains(who);
    let is_behind = |out: &BTreeSet<u32>| {
        parties
            .iter()
            .any(|it| it.losses(out) < winners.losses(out))
    };
    let turn = |(moment, victim), reason| Turn {
        moment,
        victim,
        reason,
    };

    let (mut out, mut falls, mut comeback) = (BTreeSet::new(), Vec::new(), None);
    for moment in moments {
        for victim in moment.felled() {
            let was_behind = is_behind(&out);
            if out.insert(victim) && is_a_loser(&victim) && is_theirs(moment) {
                falls.push((moment, victim));
                if was_behind && !is_behind(&out) {
                    comeback = Some(turn((moment, victim), Reason::Comeback));
                }
            }
        }
    }
    // The last loser's fall ended the fight, and did not turn it.
    let mut losers = parties
        .iter()
        .flat_map(|it| &it.members)
        .filter(|it| is_a_loser(it));
    if losers.all(|who| out.contains(who)) {
        falls.pop();
    }

    let threat = || {
        let scored = falls
            .iter()
            .rev()
            .map(|&fall| (fall, hits_by(fall.1, moments, winners)));
        let (fall, hits) = scored.max_by_key(|(_, hits)| *hits)?;
        (hits > 1).then(|| turn(fall, Reason::Threat { hits }))
    };
    let first_setback = || {
        let mut theirs = moments
            .iter()
            .filter(|it| is_theirs(it) && it.felled().next().is_none());
        theirs.find_map(|moment| {
            let mut setbacks = moment
                .blows
                .iter()
                .filter(|it| it.kind == BeatKind::Setback);
            Some((moment, setbacks.find(|it| is_a_loser(&it.victim))?.victim))
        })
    };
    let first_blood = || {
        Some(turn(
            falls.first().copied().or_else(first_setback)?,
            Reason::FirstBlood,
        ))
    };
    comeback.or_else(threat).or_else(first_blood)
}

/// How many of a character's attacks did a party some harm.
fn hits_by(who: u32, moments: &[Moment], party: &Party) -> usize {
    let own = moments
        .iter()
        .filter(|it| it.actor == who && it.kind != Kind::Routine);
    own.filter(|it| {
        it.blows
            .iter()
            .any(|blow| party.members.contains(&blow.victim))
    })
    .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recap::moment::Blow;

    /// What turned a fight that 1 and 2 won against 3, 4 and 5, given each blow's striker and victim.
    fn turned(blows: &[(u32, u32, BeatKind)]) -> (u32, u32, Reason) {
        let moments = Vec::from_iter(blows.iter().map(|&(actor, victim, kind)| Moment {
            kind: Kind::Attack,
            actor,
            blows: vec![Blow {
                victim,
                kind,
                text: String::new(),
                severity: 0,
            }],
            ..Moment::default()
        }));
        let parties =
            [("heroes", &[1, 2][..]), ("villains", &[3, 4, 5])].map(|(side, members)| Party {
                side,
                members: members.iter().copied().collect(),
            });
        let turn = turn(&moments, &parties, &parties[0]).unwrap();
        (turn.moment.actor, turn.victim, turn.reason)
    }

    #[test]
    fn a_comeback_counts_before_a_threat_and_that_before_first_blood() {
        use BeatKind::{Felled, Hurt};
        // One of two is a greater loss than one of three, and less than two of three.
        let behind = [
            (3, 2, Felled),
            (1, 3, Felled),
            (1, 4, Felled),
            (1, 5, Felled),
        ];
        assert!(matches!(turned(&behind), (1, 4, Reason::Comeback)));
        let harried = [
            (4, 1, Hurt),
            (4, 2, Hurt),
            (1, 3, Felled),
            (2, 4, Felled),
            (1, 5, Felled),
        ];
        assert!(matches!(
            turned(&harried),
            (2, 4, Reason::Threat { hits: 2 })
        ));
        let rout = [(2, 3, Felled), (1, 4, Felled), (1, 5, Felled)];
        assert!(matches!(turned(&rout), (2, 3, Reason::FirstBlood)));
    }
}
