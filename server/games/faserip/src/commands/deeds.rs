//! `act`: automatic actions (FA-ACT-01, FA-ACT-02, FA-ACT-10).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, names};

use super::args::{self, ACTIONS, TALENT};
use super::candidates;
use crate::model::turn::Deed;
use crate::proto::{Act, Column};
use crate::rules::{actions, rolls};
use crate::stats::Stats;
use crate::stats::actions::shift_for_haste;
use crate::{Checking, Decision, Faserip, text};

const ACTOR: Arg = args::character("Who acts");
const DEED: Arg = Arg::positional("deed", "DEED", "What they do").phrase();
const SLOW: Arg<bool> = Arg::switch("slow", "It uses up the Turn, unless a talent frees it");
const ROLL: Arg = Arg::flag(
    "roll",
    "ABILITY",
    "It must be rolled for, as under fire or on a tied initiative",
)
.one_from(candidates::abilities_and_powers);

pub const ACT: Verb = Verb {
    name: "act",
    arguments: &[ACTOR.parameter, DEED.parameter],
    flags: &[
        SLOW.parameter,
        ROLL.parameter,
        ACTIONS.parameter,
        TALENT.parameter,
    ],
    summary: "Take an automatic action, such as drawing a gun; each after the first counts as an action",
    example: "act Brick picks up the case",
    reads: Reads::Command(|words| {
        let order = Act {
            character: words.text(&ACTOR),
            deed: words.text(&DEED),
            slow: words.has(&SLOW),
            roll: words.text(&ROLL),
            pacing: Some(args::read_pacing(words)?),
        };
        Ok(order.into())
    }),
};

pub struct ActPlan {
    who: CharacterId,
    deed: String,
    /// If it must be rolled for.
    column: Option<Column>,
}

impl GameCommand<Faserip> for Act {
    type Plan<'a> = ActPlan;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<ActPlan> {
        let who = cx.character(&self.character)?;
        let deed = names::checked_text("deed", &self.deed, names::MAX_REMARK)?;
        let mut rolled = (!self.roll.is_empty())
            .then(|| Stats::of(cx, who)?.named(&self.roll))
            .transpose()?;
        let pacing = self.pacing.as_ref();
        cx.claim(who, |_, made| made.hindering(self.slow, "it is slow"));
        let kind = match self.slow && pacing.is_none_or(|it| it.talent.is_empty()) {
            true => Deed::Whole,
            false => Deed::Automatic,
        };
        // Only an automatic action that is counted suffers for haste, and spending it shows whether it is.
        let taken_before = cx.game.fight.as_ref().map_or(0, |fight| fight.used.taken);
        if let Some(turn) = actions::spend(cx, who, kind, pacing)?
            && turn.taken > taken_before
            && let Some((column, is_power)) = &mut rolled
        {
            shift_for_haste(cx, turn, *is_power, column);
        }
        let column = rolled.map(|(column, _)| column);
        Ok(ActPlan { who, deed, column })
    }

    fn apply(&self, ActPlan { who, deed, column }: ActPlan, cx: &mut Decision) -> Decided {
        cx.remark(|table| text::headline(table, who, format_args!("acts: {deed}")));
        column.map_or(Ok(()), |column| rolls::feat(cx, who, &column))
    }
}
