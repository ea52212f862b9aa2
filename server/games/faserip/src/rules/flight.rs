//! Coming down (FA-R27).

use longbox_rules::CharacterId;
use longbox_rules::geometry::Point;

use crate::proto::Rank;
use crate::stats::{conditions, reach};
use crate::{Checking, Table, text};

/// Nobody stays in the air who is down, or whose flight has stopped.
pub fn carry_on(cx: &mut Checking) {
    let falls = |(who, at)| Some((who, at, landing(cx, who, at)?));
    let falling = Vec::from_iter(cx.board.characters().filter_map(falls));
    for (who, from, to) in falling {
        cx.put(who, Some(to), &[from], |table| {
            text::detail(table, who, format!("falls to {to}"))
        });
    }
}

fn landing(table: &Table, who: CharacterId, at: Point) -> Option<Point> {
    let can_fly = reach::flight(table, who)? != Rank::Shift0 && conditions::is_up(table, who);
    let plan = table.board.plan().filter(|_| !can_fly)?;
    plan.room_near(plan.ground(at)).filter(|&it| it != at)
}
