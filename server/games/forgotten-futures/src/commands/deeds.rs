//! What a character does in a round besides moving and attacking (FF-FIGHT-01).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Sum, Telling, forbidden, names};

use super::args::{self, BONUS, CHARACTER, CHARACTER_PHRASE};
use super::tasks;
use crate::proto::{Act, Acted, DefenceDeclared, Defend, Pass};
use crate::rules::{actions, bonus, wounds};
use crate::stats::turns;
use crate::{Checking, Decision, ForgottenFutures, text};

const DEED: Arg = Arg::positional("deed", "DEED", "What they do").phrase();
const WITH: Arg = Arg::flag(
    "with",
    "SKILL",
    "A skill or characteristic to use, if it beats the usual 6",
)
.compound()
.suggesting(args::faculty_keys);
pub const DODGE: Arg<bool> = Arg::switch("dodge", "Attacks on them are at -2, and their own at -1");

pub const ACT: Verb = Verb {
    name: "act",
    arguments: &[CHARACTER.parameter, DEED.parameter],
    flags: &[],
    summary: "Do something simple, as the round's action",
    example: "act Fred bars the door",
    reads: Reads::Command(|words| {
        Ok(Act {
            character: words.text(&CHARACTER),
            deed: words.text(&DEED),
        }
        .into())
    }),
};

pub const PASS: Verb = Verb {
    name: "pass",
    arguments: &[CHARACTER_PHRASE.parameter],
    flags: &[],
    summary: "Make no attack this round, taking back any that has not been rolled",
    example: "pass Fred",
    reads: Reads::Command(|words| {
        Ok(Pass {
            character: words.text(&CHARACTER_PHRASE),
        }
        .into())
    }),
};

pub const DEFEND: Verb = Verb {
    name: "defend",
    arguments: &[CHARACTER_PHRASE.parameter],
    flags: &[WITH.parameter, DODGE.parameter, BONUS.parameter],
    summary: "Say how someone defends this round",
    example: "defend Bobby --dodge",
    reads: Reads::Command(|words| {
        let order = Defend {
            character: words.text(&CHARACTER_PHRASE),
            with: words.text(&WITH),
            dodging: words.has(&DODGE),
            bonus: words.value(&BONUS)?,
        };
        if order.with.is_empty() && !order.dodging && order.bonus == 0 {
            return Err(words.misused("Nothing says how they defend."));
        }
        Ok(order.into())
    }),
};

impl GameCommand<ForgottenFutures> for Act {
    type Plan<'a> = (CharacterId, String);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let deed = names::checked_text("deed", &self.deed, names::MAX_REMARK)?;
        cx.fight_is_running()?;
        actions::require_action(cx, who, false)?;
        Ok((who, deed))
    }

    fn apply(&self, (who, deed): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let acted = Acted {
            character: who.0,
            ..Acted::default()
        };
        cx.record(acted, |table| {
            Telling::headline([who], format!("{} acts: {deed}", table.name(who)))
        });
        Ok(())
    }
}

impl GameCommand<ForgottenFutures> for Pass {
    type Plan<'a> = CharacterId;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        cx.fight_is_running()?;
        if cx.game.waiting_attack(who).is_none() && !turns::may_declare(cx, who) {
            if cx.is_standing_by(who) {
                return Err(cx.takes_no_turn(who));
            }
            let message = format!("{} has no attack to hold back this round.", cx.name(who));
            return Err(wounds::why_unable(cx, who).unwrap_or_else(|| {
                forbidden(
                    "FF-FIGHT-01",
                    message,
                    "The referee's `next` starts another.",
                )
            }));
        }
        Ok(who)
    }

    fn apply(&self, who: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        actions::pass(cx, who);
        Ok(())
    }
}

impl GameCommand<ForgottenFutures> for Defend {
    /// With the value that they defend with.
    type Plan<'a> = (CharacterId, Option<Sum>);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        cx.fight_is_running()?;
        wounds::require_able(cx, who)?;
        if self.dodging && cx.game.turn(who).whole_round {
            let message = format!("{} is busy reloading for all of this round.", cx.name(who));
            cx.unless_forced(forbidden(
                "FF-FIGHT-19",
                message,
                "They can dodge in the next.",
            ))?;
        }
        let with = (!self.with.is_empty())
            .then(|| tasks::faculty(cx, &self.with)?.trained(cx, who))
            .transpose()?;
        cx.claim(who, |_, made| {
            made.helping(
                with.is_some(),
                format_args!("{} is a defence", names::key(&self.with)),
            )
        });
        bonus::require_stake(cx, who, BONUS.checked(self.bonus)?)?;
        Ok((who, with))
    }

    fn apply(&self, (who, with): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let declared = DefenceDeclared {
            character: who.0,
            with: names::key(&self.with),
            dodging: self.dodging,
            bonus: self.bonus,
        };
        cx.record(declared, |table| {
            text::attack::defence(table, who, self.dodging, with.as_ref())
        });
        bonus::give(cx, who, -self.bonus, bonus::STAKED);
        Ok(())
    }
}
