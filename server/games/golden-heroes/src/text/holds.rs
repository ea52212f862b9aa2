//! Holds, in words.

use longbox_rules::{CharacterId, Vitals};

use crate::model::Table;
use crate::model::character::somebody;
use crate::model::holds::{is_kept_up, victim};
use crate::proto::HoldKind;
use crate::stats::holds;

/// What the victim of a hold is said to be.
pub fn condition(kind: HoldKind) -> &'static str {
    match kind {
        HoldKind::Grab | HoldKind::Unspecified => "grabbed",
        HoldKind::RealGrapple | HoldKind::HypotheticalGrapple => "grappled",
        HoldKind::WeaponGrapple => "entangled",
        HoldKind::Contact => "in contact",
        HoldKind::Lift => "lifted",
        HoldKind::Binding => "bound",
    }
}

/// `12 points: strike and parry -12, Move -6, dodge -1`.
pub fn penalties(points: i32) -> String {
    let each = [
        ("strike and parry", points),
        ("Move", points / 2),
        ("dodge", points / 10),
    ];
    let felt = each.iter().filter(|(_, amount)| *amount > 0);
    let felt: Vec<String> = felt.map(|(what, by)| format!("{what} -{by}")).collect();
    match felt.as_slice() {
        [] => "no points".to_owned(),
        felt => format!("{points} points: {}", felt.join(", ")),
    }
}

/// Shows the holds that a character is in and has.
pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let name = |who| match table.cast.is_hidden(who) {
        true => "someone",
        false => table.name(who),
    };
    for (_, hold) in table.game.holds.on(who) {
        let by = somebody(hold.holder).map(|holder| format!("by {}", name(holder)));
        let felt = holds::hinders(hold.kind()).then(|| penalties(hold.points));
        let detail: Vec<String> = by.into_iter().chain(felt).collect();
        vitals.condition(condition(hold.kind()), detail.join("; "));
    }
    for (_, hold) in table.game.holds.by(who) {
        let mut detail = name(victim(hold)).to_owned();
        if is_kept_up(hold.kind()) {
            detail.push_str("; holding on keeps it up");
        }
        vitals.condition("holding", detail);
    }
}
