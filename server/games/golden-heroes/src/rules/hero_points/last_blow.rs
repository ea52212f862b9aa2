//! Hero Points on damage that has been done. The blow is taken back and landed again, so that dividers,
//! conditions and push-back all follow from the new figure (GH-R90).

use longbox_rules::{Decided, Secrecy, Telling};

use crate::model::character::side_of;
use crate::model::fight::part_after;
use crate::model::last_blow::LastBlow;
use crate::model::{Checking, Decision, Table};
use crate::proto::{AlterableRoll, Harm, HitsCorrected, PartBegan};
use crate::rules::attack::land;
use crate::rules::harm::{self, conditions};
use crate::rules::movement::carrying;
use crate::stats::extra_hits;
use crate::text;

/// The last blow, if all that comes of it has come.
pub fn landed(table: &Table) -> Option<&LastBlow> {
    let blow = table.game.open_rolls.last_blow.as_deref();
    blow.filter(|blow| blow.id != 0 && table.game.harms.is_empty())
}

pub fn land_again(cx: &mut Decision, blow: &LastBlow, kind: AlterableRoll, change: i32) -> Decided {
    give_back_the_turn(cx, blow);
    take_back(cx, blow);
    let mut damage = blow.harm.damage.unwrap_or_default();
    let altered = match kind {
        AlterableRoll::DamageHtk => &mut damage.htk,
        _ => &mut damage.htc,
    };
    *altered = (*altered + change).max(0);
    match blow.attack.as_deref() {
        Some(attack) => land::strike_home(cx, attack, damage),
        None => {
            let impact = if blow.harm.impact > 0 { damage.htc } else { 0 };
            let damage = Some(damage);
            harm::begin(
                cx,
                Harm {
                    damage,
                    impact,
                    ..blow.harm.clone()
                },
            );
            Ok(())
        }
    }
}

fn take_back(cx: &mut Checking, blow: &LastBlow) {
    let (who, before) = (blow.victim(), &blow.before);
    let victim = cx.game.character(who);
    let (hits, extra) = (victim.hits, victim.extra_hits_lost);
    let corrected = HitsCorrected {
        character: who.0,
        before: Some(hits),
        after: Some(before.hits),
    };
    cx.record(corrected, |_| {
        let lead = "the blow is taken back, to land again";
        let changes = text::harm::changes(hits, before.hits);
        let text = changes.map_or(lead.to_owned(), |changes| format!("{lead}: {changes}"));
        Telling::detail([who], "damage", text)
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, lead)
    });
    // The map may have gone, or been redrawn, since.
    let plan = cx.board.place(who).and(cx.board.plan());
    if let Some(place) = (before.place).filter(|&at| plan.is_some_and(|it| it.has_room_at(at))) {
        carrying::put(cx, who, place);
    }
    harm::extra_hits::heal(cx, who, extra_hits::less(extra, before.extra_hits_lost));
    conditions::record(cx, who, before.conditions, |table| {
        let was = text::harm::conditions(before.conditions);
        Telling::detail([who], table.name(who), format!("was {was}"))
    });
}

/// The Round may have passed over a victim whom the blow put down. It goes back to their side's part,
/// and passes over them again if they stay down.
fn give_back_the_turn(cx: &mut Checking, blow: &LastBlow) {
    let (Some(fight), Some(then)) = (&cx.game.fight, blow.before.part) else {
        return;
    };
    if fight.part != then && cx.game.character(blow.victim()).is_down() {
        let was_theirs = fight.acting_in(then) == side_of(cx, blow.victim());
        let part = if was_theirs { then } else { part_after(then) };
        cx.record(PartBegan { part: part.into() }, |_| {
            Telling::bookkeeping([], "the Round goes back to the blow")
        });
    }
}
