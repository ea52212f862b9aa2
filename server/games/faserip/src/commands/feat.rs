//! `feat`: rolls that are no attack, plain or in a contest (FA-FEAT-01 to FA-FEAT-04, FA-FEAT-09).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, forbidden, names};

use super::args::{self, ACTIONS, SHIFT, TALENT};
use super::{candidates, claims};
use crate::model::{columns, ranks};
use crate::proto::{Column, Feat, Pacing};
use crate::rules::{actions, rolls};
use crate::stats::{self, Stats, conditions};
use crate::{Checking, Decision, Faserip, text};

const CHARACTER: Arg = args::character("Who rolls").phrase();
const WITH: Arg = Arg::positional("with", "WITH", "An ability, a power or a rank")
    .suggesting_from(candidates::abilities_and_powers);
const AGAINST: Arg = Arg::flag(
    "against",
    "NAME",
    "Who opposes it, with the same ability or as in Brick:psyche",
)
.compound()
.suggesting_from(candidates::characters);
const FREE: Arg<bool> = Arg::switch("free", "It is no action, though it is their Turn");

pub const FEAT: Verb = Verb {
    name: "feat",
    arguments: &[CHARACTER.parameter, WITH.parameter],
    flags: &[
        SHIFT.parameter,
        AGAINST.parameter,
        ACTIONS.parameter,
        TALENT.parameter,
        FREE.parameter,
    ],
    summary: "Roll an ability, a power or a rank on the chart",
    example: "feat Brick endurance --shift -1cs",
    reads: Reads::Command(|words| {
        let against = words.text(&AGAINST);
        let (opponent, versus) = against.rsplit_once(':').unwrap_or((&against, ""));
        let order = Feat {
            character: words.text(&CHARACTER),
            with: words.text(&WITH),
            shift: args::read_shifts(words, &SHIFT)?,
            opponent: opponent.to_owned(),
            versus: versus.to_owned(),
            pacing: Some(args::read_pacing(words)?),
            free: words.has(&FREE),
        };
        Ok(order.into())
    }),
};

pub struct FeatPlan {
    who: CharacterId,
    column: Column,
    opposition: Option<(CharacterId, Column)>,
}

impl GameCommand<Faserip> for Feat {
    type Plan<'a> = FeatPlan;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<FeatPlan> {
        let who = cx.character(&self.character)?;
        let (mut column, is_power) = column(cx, who, &self.with)?;
        columns::shift(&mut column, "shift", SHIFT.checked(self.shift)?);
        cx.claim(who, |table, made| {
            made.helping(
                Stats::of(table, who).is_err(),
                format_args!("a rank of {}, with no sheet", names::key(&self.with)),
            );
            claims::shift(self.shift, made);
            made.helping(self.free, "it is no action");
        });
        let opposition = (!self.opponent.is_empty())
            .then(|| opposition(cx, who, self))
            .transpose()?;
        let pacing = self.pacing.as_ref().filter(|it| **it != Pacing::default());
        // A roll on someone else's Turn is one that the referee has called for.
        if cx.game.has_turn(who) && !self.free || pacing.is_some() {
            actions::spend_on_roll(cx, who, pacing, is_power, &mut column)?;
        } else if let Err(objection) = conditions::check_is_up(cx, who) {
            cx.unless_forced(objection)?;
        }
        Ok(FeatPlan {
            who,
            column,
            opposition,
        })
    }

    fn apply(&self, plan: FeatPlan, cx: &mut Decision) -> Decided {
        let FeatPlan {
            who,
            column,
            opposition,
        } = plan;
        let opponent = opposition.as_ref().map(|&(opponent, _)| opponent);
        cx.remark(|table| text::rolls::feat(table, who, &column, opponent));
        let Some((opponent, theirs)) = opposition else {
            return rolls::feat(cx, who, &column);
        };
        let rolled = rolls::roll(cx, who, "feat", &column)?;
        let against = rolls::roll(cx, opponent, "against", &theirs)?;
        let won = rolled.wins(cx, Some(against), false);
        cx.remark(|_| text::rolls::contest_result(who, rolled, won));
        Ok(())
    }
}

/// The column that `word` names for a character, and whether it is a power. A bare rank is open to a
/// referee, and to someone who has no sheet.
fn column(cx: &Checking, who: CharacterId, word: &str) -> Decided<(Column, bool)> {
    let owner = Stats::of(cx, who);
    let may_name_a_rank = cx.author().referee || owner.is_err();
    let on_sheet = owner.and_then(|owner| owner.named(word));
    on_sheet.or_else(|refusal| match ranks::read(word) {
        Ok(rank) if may_name_a_rank => Ok((stats::column(cx, who, "", rank), false)),
        Ok(_) => Err(Refusal {
            hint: format!("{} `rank` rolls a bare rank.", refusal.hint),
            ..refusal
        }),
        _ => Err(refusal),
    })
}

fn opposition(cx: &Checking, who: CharacterId, order: &Feat) -> Decided<(CharacterId, Column)> {
    // First, because the other refusals would tell of the opponent's sheet, and the roll is theirs to make.
    let opponent = cx.own_character(&order.opponent)?;
    if opponent == who {
        return Err(forbidden(
            "FA-FEAT-04",
            "A contest takes two.",
            "Name someone else.",
        ));
    }
    conditions::check_is_up(cx, opponent)?;
    let with = match order.versus.as_str() {
        "" => &order.with,
        versus => versus,
    };
    Ok((opponent, column(cx, opponent, with)?.0))
}
