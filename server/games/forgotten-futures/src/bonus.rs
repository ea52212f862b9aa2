//! Bonus points (FF-IMP-01, FF-TASK-08).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::proto::{AdventureEnded, Award, BonusPointsChanged, EndAdventure};
use crate::{Decision, settings};

pub const MAX_POINTS: i32 = 1000;

pub const AWARD: Verb = Verb {
    name: "award",
    takes: "NAME... POINTS",
    flags: &[],
    summary: "Give each of those named bonus points: about 3 to 6 for an adventure; a minus takes some away",
    example: "award \"Lady Janet\" Fred 4",
    reads: Reads::Command(|words| {
        let mut characters = words.each_from(0);
        let points = names::number("The points", &characters.pop().unwrap_or_default())?;
        Ok(Award { characters, points }.into())
    }),
};

pub const END_ADVENTURE: Verb = Verb {
    name: "adventure end",
    takes: "",
    flags: &[],
    summary: "End the adventure, so that each skill can be tried for again",
    example: "adventure end",
    reads: Reads::Command(|_| Ok(EndAdventure {}.into())),
};

pub fn counted(points: i32) -> String {
    names::counted(points, "bonus point")
}

pub fn decide_award(cx: &mut Decision, order: &Award) -> Decided {
    let points =
        Refusal::unless_within("The points", order.points.saturating_abs(), 1, MAX_POINTS)?;
    let named = cx.characters(&order.characters)?;
    Refusal::unless_within("The number of names", named.len(), 1, usize::from(u8::MAX))?;
    for who in named {
        let does = if order.points > 0 { "earns" } else { "loses" };
        let text = format!("{} {does} {}", cx.name(who), counted(points));
        cx.remark(Telling::headline([who], text).seen_by(Secrecy::Sheet(who)));
        if order.points > 0 {
            give(cx, who, points, "an award")
        } else {
            pay(cx, who, points, "the referee's ruling")?
        }
    }
    Ok(())
}

pub fn decide_end_adventure(cx: &mut Decision) -> Decided {
    cx.no_fight_is_running()?;
    let text = format!("Adventure {} ends", cx.game.adventures.saturating_add(1));
    cx.record(AdventureEnded {}, Telling::headline([], text));
    cx.close_chapter();
    Ok(())
}

/// Refuses a player something that needs the referee's leave, unless the campaign gives it.
pub fn by_leave(cx: &Decision, what: &str) -> Decided {
    if cx.settings.is_on(&settings::LEAVE) {
        Ok(())
    } else {
        cx.only_a_referee_can(what)
    }
}

/// Pays points towards a roll that has yet to be made.
pub fn stake(cx: &mut Decision, who: CharacterId, points: i32) -> Decided {
    if Refusal::unless_within("The bonus points", points, 0, MAX_POINTS)? > 0 {
        by_leave(cx, "allow bonus points on a roll")?;
        cx.author_acts_for(who)?;
        pay(cx, who, points, "on the roll")?;
    }
    Ok(())
}

pub fn pay(cx: &mut Decision, who: CharacterId, points: i32, reason: &str) -> Decided {
    let has = cx.game.character(who).bonus_points;
    if points > has {
        let message = format!(
            "That takes {}, and {} has {has}.",
            counted(points),
            cx.name(who)
        );
        return Err(Refusal::new(
            Reason::CannotAfford,
            message,
            "The referee's `award` gives more.",
        ));
    }
    give(cx, who, -points, reason);
    Ok(())
}

pub fn give(cx: &mut Decision, who: CharacterId, points: i32, reason: &str) {
    let before = cx.game.character(who).bonus_points;
    let after = before.saturating_add(points);
    if points != 0 {
        let telling = Telling::detail(
            [who],
            cx.name(who),
            format!("bonus points {before} → {after} ({reason})"),
        );
        let changed = BonusPointsChanged {
            character: who.0,
            before,
            after,
            reason: reason.to_owned(),
        };
        cx.record(changed, telling.seen_by(Secrecy::Sheet(who)));
    }
}
