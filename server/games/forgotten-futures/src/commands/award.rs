//! What the referee does as an adventure ends: awarding bonus points, and closing it (FF-IMP-01).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, Scope, Telling};

use super::args::CHARACTERS;
use crate::model::limits::MAX_POINTS;
use crate::proto::{AdventureEnded, Award, EndAdventure};
use crate::rules::bonus;
use crate::{Checking, Decision, ForgottenFutures, text};

pub const POINTS: Arg<i32> = Arg::positional(
    "points",
    "POINTS",
    "How many each gets, or with a minus loses",
)
.between("The points", -MAX_POINTS as i64, MAX_POINTS as i64);

pub const AWARD: Verb = Verb {
    name: "award",
    arguments: &[CHARACTERS.parameter, POINTS.parameter],
    flags: &[],
    summary: "Give each of those named bonus points: about 3 to 6 for an adventure; a minus takes some away",
    example: "award \"Lady Janet\" Fred 4",
    reads: Reads::Command(|words| {
        Ok(Award {
            characters: words.texts(&CHARACTERS),
            points: words.required(&POINTS)?,
        }
        .into())
    }),
};

pub const END_ADVENTURE: Verb = Verb {
    name: "adventure end",
    arguments: &[],
    flags: &[],
    summary: "End the adventure, so that each skill can be tried for again",
    example: "adventure end",
    reads: Reads::Command(|_| Ok(EndAdventure {}.into())),
};

impl GameCommand<ForgottenFutures> for Award {
    type Plan<'a> = Vec<CharacterId>;

    fn scope(&self) -> Scope {
        Scope::CampaignUnlessTold
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        // It is the size that is checked, so that 0 is refused too.
        let size =
            Refusal::unless_within("The points", self.points.saturating_abs(), 1, MAX_POINTS)
                .map_err(|refusal| POINTS.blame(refusal))?;
        let named = cx.characters(&self.characters)?;
        Refusal::unless_within("The number of names", named.len(), 1, usize::from(u8::MAX))?;
        if self.points < 0 {
            named
                .iter()
                .try_for_each(|&who| cx.beside(who, |cx| bonus::require_points(cx, who, size)))?;
        }
        Ok(named)
    }

    fn apply(&self, named: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let reason = if self.points > 0 {
            text::beats::AWARD
        } else {
            "the referee's ruling"
        };
        for who in named {
            cx.beside(who, |cx| {
                cx.remark(|table| text::career::award(table, who, self.points));
                bonus::give(cx, who, self.points, reason);
            });
        }
        Ok(())
    }
}

impl GameCommand<ForgottenFutures> for EndAdventure {
    type Plan<'a> = ();

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        cx.no_fight_anywhere()
    }

    fn apply(&self, (): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.record(AdventureEnded {}, |table| {
            let number = table.game.adventures.saturating_add(1);
            Telling::headline([], format!("Adventure {number} ends"))
        });
        cx.close_chapter();
        Ok(())
    }
}
