//! Bonus points (FF-IMP-01, FF-TASK-08).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use crate::model::settings;
use crate::proto::BonusPointsChanged;
use crate::{Checking, Table, text};

/// Refuses a player something that needs the referee's leave, unless the campaign gives it.
pub fn by_leave(cx: &Checking, what: &str) -> Decided {
    if cx.settings.is_on(&settings::LEAVE) {
        Ok(())
    } else {
        cx.only_a_referee_can(what)
    }
}

/// The reason that is logged for points paid towards a roll.
pub const STAKED: &str = "on the roll";

/// Pays points towards a roll that has yet to be made.
pub fn stake(cx: &mut Checking, who: CharacterId, points: i32) -> Decided {
    require_stake(cx, who, points)?;
    give(cx, who, -points, STAKED);
    Ok(())
}

/// Refuses unless the author may pay so many of a character's points towards a roll.
pub fn require_stake(cx: &Checking, who: CharacterId, points: i32) -> Decided {
    if points > 0 {
        by_leave(cx, "allow bonus points on a roll")?;
        cx.author_acts_for(who)?;
        require_points(cx, who, points)?;
    }
    Ok(())
}

pub fn require_points(table: &Table, who: CharacterId, points: i32) -> Decided {
    let has = table.game.character(who).bonus_points;
    if points > has {
        let message = format!(
            "That takes {}, and {} has {has}.",
            text::career::bonus_points(points),
            table.name(who)
        );
        return Err(Refusal::new(
            Reason::CannotAfford,
            message,
            "The referee's `award` gives more.",
        ));
    }
    Ok(())
}

pub fn pay(cx: &mut Checking, who: CharacterId, points: i32, reason: &str) -> Decided {
    require_points(cx, who, points)?;
    give(cx, who, -points, reason);
    Ok(())
}

pub fn give(cx: &mut Checking, who: CharacterId, points: i32, reason: &str) {
    let before = cx.game.character(who).bonus_points;
    let after = before.saturating_add(points);
    if points != 0 {
        let changed = BonusPointsChanged {
            character: who.0,
            before,
            after,
            reason: reason.to_owned(),
        };
        cx.record(changed, |table| {
            let text = format!("bonus points {before} → {after} ({reason})");
            Telling::detail([who], table.name(who), text).seen_by(Secrecy::Sheet(who))
        });
    }
}
