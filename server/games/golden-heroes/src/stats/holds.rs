//! What holding and being held do to a character's stats (GH-DMG-08, GH-RESP-12).

use longbox_rules::CharacterId;

use crate::model::Table;
use crate::model::holds::victim;
use crate::model::sizes::Size;
use crate::model::sum::Sum;
use crate::proto::{HoldKind, Stat};
use crate::stats::derive::Stats;

pub const HELD: &str = "held";

/// Adds to the working of a stat. Strike Modifiers count on a parry too.
pub fn modify(owner: Stats, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::Strike => sum.add(HELD, -points(owner.table, owner.who)),
        Stat::Dodge => sum.add(HELD, -(points(owner.table, owner.who) / 10)),
        Stat::Move => {
            sum.add(HELD, -(points(owner.table, owner.who) / 2));
            carry(owner, sum);
        }
        _ => {}
    }
}

/// The hypothetical damage that a character is under.
pub fn points(table: &Table, who: CharacterId) -> i32 {
    let hindering = (table.game.holds.on(who)).filter(|(_, hold)| hinders(hold.kind()));
    hindering.fold(0, |total, (_, hold)| total.saturating_add(hold.points))
}

/// A person's Size, and one more or less for each doubling or halving of their mass (GH-R51).
pub fn size(being: Stats) -> Size {
    let powers = being.powers();
    let more = powers.map(|(power, held)| (power.stats.sizes_heavier)(being, held));
    Size::of(Size::PERSON.number().saturating_add_signed(more.sum()))
}

pub fn hinders(kind: HoldKind) -> bool {
    matches!(
        kind,
        HoldKind::HypotheticalGrapple | HoldKind::WeaponGrapple | HoldKind::Binding
    )
}

/// Either party to a hold moves only by carrying the other (GH-STRIKE-12, GH-RESP-12).
fn carry(owner: Stats, sum: &mut Sum) {
    let holds = &owner.table.game.holds;
    let mut load = None;
    for (_, hold) in holds.on(owner.who).chain(holds.by(owner.who)) {
        match hold.kind() {
            HoldKind::Contact | HoldKind::Binding => {}
            HoldKind::Lift if victim(hold) == owner.who => sum.cap("lifted", 0),
            HoldKind::Lift => load = load.max(Some(Size::of(hold.size))),
            _ => load = load.max(Some(Size::PERSON)),
        }
    }
    let Some(load) = load else { return };
    let strength = owner.get(Stat::Strength);
    if strength < load.to_lift() {
        sum.cap("carrying", 0);
    } else if strength < load.to_throw() {
        sum.cap("carrying", sum.total() / 2);
    }
}
