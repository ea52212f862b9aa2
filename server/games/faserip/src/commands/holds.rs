//! `escape` and `release` (FA-FEAT-08, FA-R14). `grapple` is an attack.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, forbidden};

use super::args::{self, ACTIONS, TALENT};
use crate::proto::{Ability, Column, Escape, Release};
use crate::rules::{actions, holds, rolls};
use crate::stats::{Stats, conditions};
use crate::{Checking, Decision, Faserip, text};

const RULE: &str = "FA-FEAT-08";

pub const CAPTIVE: Arg = args::character("Who is held").phrase();

pub const ESCAPE: Verb = Verb {
    name: "escape",
    arguments: &[CAPTIVE.parameter],
    flags: &[ACTIONS.parameter, TALENT.parameter],
    summary: "Roll Strength against the holder's to get free",
    example: "escape Brick",
    reads: Reads::Command(|words| {
        let (character, pacing) = (words.text(&CAPTIVE), Some(args::read_pacing(words)?));
        Ok(Escape { character, pacing }.into())
    }),
};

pub struct EscapePlan {
    who: CharacterId,
    column: Column,
    /// The holder and their Strength, unless that is too weak to use.
    grip: Option<(CharacterId, Column)>,
}

impl GameCommand<Faserip> for Escape {
    type Plan<'a> = EscapePlan;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<EscapePlan> {
        let who = cx.character(&self.character)?;
        let Some(holder) = cx.game.character(who).held_by else {
            let message = format!("{} is not held.", cx.name(who));
            return Err(forbidden(RULE, message, "`status` shows who is."));
        };
        let strength = |of| Stats::of(cx, of)?.ability_column(Ability::Strength);
        let mut column = strength(who)?;
        let grip = strength(holder).ok().map(|column| (holder, column));
        actions::spend_on_roll(cx, who, self.pacing.as_ref(), false, &mut column)?;
        Ok(EscapePlan { who, column, grip })
    }

    fn apply(&self, EscapePlan { who, column, grip }: EscapePlan, cx: &mut Decision) -> Decided {
        cx.remark(|table| text::headline(table, who, "struggles"));
        let rolled = rolls::roll(cx, who, "escape", &column)?;
        let against = grip
            .map(|(holder, column)| rolls::roll(cx, holder, "grip", &column))
            .transpose()?;
        let won = rolled.wins(cx, against, false);
        cx.remark(|_| text::rolls::escape_result(who, won));
        if won {
            holds::free(cx, who);
        }
        Ok(())
    }
}

pub const HOLDER: Arg = Arg::positional("holder", "HOLDER", "Who lets go")
    .character()
    .phrase();

pub const RELEASE: Verb = Verb {
    name: "release",
    arguments: &[HOLDER.parameter],
    flags: &[],
    summary: "Let go of whoever is being held",
    example: "release Iron Wren",
    reads: Reads::Command(|words| {
        let character = words.text(&HOLDER);
        Ok(Release { character }.into())
    }),
};

impl GameCommand<Faserip> for Release {
    type Plan<'a> = CharacterId;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<CharacterId> {
        let holder = cx.character(&self.character)?;
        if conditions::captives(cx, holder).is_empty() {
            let message = format!("{} is holding nobody.", cx.name(holder));
            return Err(forbidden(RULE, message, "`grapple` takes a hold."));
        }
        Ok(holder)
    }

    fn apply(&self, holder: CharacterId, cx: &mut Decision) -> Decided {
        cx.remark(|table| text::headline(table, holder, "lets go"));
        holds::let_go(cx, holder);
        Ok(())
    }
}
