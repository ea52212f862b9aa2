//! Reaching into a mind, which takes a Mental Attack unless its owner is willing.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::SCHOOL;
use crate::forbidden;
use crate::model::character::side_of;
use crate::model::{Checking, Table};
use crate::rules::contest;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Param, Price};

const KEY: &str = "willing";
const FRIENDS: &str = "friends";

pub const WILLING: Param = Param::Word {
    key: KEY,
    among: &[FRIENDS, "yes", "no"],
};

fn is_friend(table: &Table, call: &Call, target: CharacterId) -> bool {
    side_of(table, target) == side_of(table, call.who)
}

/// One Action and `points`. Only the referee can say that a foe is willing.
pub fn price(owner: Stats, call: &Call, points: i32) -> Decided<Price> {
    let mut price = SCHOOL.price(points);
    if call.word(KEY) == "yes"
        && !call
            .targets
            .iter()
            .all(|&target| is_friend(owner.table, call, target))
    {
        let hint = "Leave out `willing=yes`; the referee can overrule this.";
        price
            .objections
            .push(forbidden(call.usage.rule, "A foe is not willing.", hint));
    }
    Ok(price)
}

/// Attacks each unwilling target for `stakes`, and gives the willing, who are reached at once.
pub fn reach(cx: &mut Checking, call: &Call, stakes: &str) -> Vec<CharacterId> {
    let (willing, unwilling): (Vec<_>, Vec<_>) =
        call.targets
            .iter()
            .partition(|&&target| match call.word(KEY) {
                FRIENDS => is_friend(cx, call, target),
                word => word == "yes",
            });
    for &target in &willing {
        cx.remark(|table| {
            Telling::detail(
                [call.who, target],
                "result",
                format!("{} is willing", table.name(target)),
            )
            .seen_by(Secrecy::Sheet(call.who))
            .outcome("success")
        });
    }
    for target in unwilling {
        contest::begin(cx, contest::mental(cx, call.who, target, stakes));
    }
    willing
}
