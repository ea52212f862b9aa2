//! Rolls that are no attack: plain ones, and contests (FA-FEAT-01 to FA-FEAT-04, FA-FEAT-09).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Telling, forbidden};

use crate::figures::{self, Figures};
use crate::proto::{Column, Feat};
use crate::turns::economy::{self, ACTIONS, TALENT};
use crate::{Decision, opposed, ranks, roll};

pub const SHIFT: Flag = Flag::value("shift", "SHIFT...", "Column shifts, as in +2cs or -1cs");

pub const FEAT: Verb = Verb {
    name: "feat",
    takes: "NAME... WITH",
    flags: &[
        SHIFT,
        Flag::value(
            "against",
            "NAME",
            "Who opposes it, with the same ability or as in Brick:psyche",
        ),
        ACTIONS,
        TALENT,
        Flag::switch("free", "It is no action, though it is their Turn"),
    ],
    summary: "Roll an ability, a power or a rank on the chart",
    example: "feat Brick endurance --shift -1cs",
    reads: Reads::Command(|words| {
        let ((character, with), against) = (words.rest_and_last(), words.text("against"));
        let (opponent, versus) = against.rsplit_once(':').unwrap_or((&against, ""));
        let order = Feat {
            character,
            with,
            shift: ranks::read_shifts(words, "shift")?,
            opponent: opponent.to_owned(),
            versus: versus.to_owned(),
            pacing: Some(economy::read(words)?),
            free: words.has("free"),
        };
        Ok(order.into())
    }),
};

/// The column that `word` names for a character, and whether it is a power. A bare rank is open to a
/// referee, and to someone who has no sheet.
fn column(cx: &Decision, who: CharacterId, word: &str) -> Decided<(Column, bool)> {
    let figures = Figures::of(cx, who);
    let on_sheet = figures.clone().and_then(|figures| figures.named(word));
    match ranks::read(word) {
        Ok(rank) if on_sheet.is_err() && (cx.author().referee || figures.is_err()) => {
            Ok((roll::column(cx, who, "", rank), false))
        }
        _ => on_sheet,
    }
}

pub fn decide(cx: &mut Decision, order: &Feat) -> Decided {
    let who = cx.character(&order.character)?;
    let (mut own, is_power) = column(cx, who, &order.with)?;
    roll::shift(&mut own, "shift", ranks::checked_shift(order.shift)?);
    let opposition = match order.opponent.as_str() {
        "" => None,
        name => Some(opposition(
            cx,
            who,
            name,
            if order.versus.is_empty() {
                &order.with
            } else {
                &order.versus
            },
        )?),
    };
    let pacing = order.pacing.clone().unwrap_or_default();
    // A roll on someone else's Turn is one that the referee has called for.
    if economy::has_turn(cx, who) && !order.free || pacing != Default::default() {
        economy::dice_action(cx, who, &pacing, is_power, &mut own)?;
    } else if let Some(objection) = figures::helpless(cx, who) {
        cx.unless_forced(objection)?;
    }
    let Some((opponent, other)) = opposition else {
        cx.remark(Telling::headline(
            [who],
            format!("{} rolls {}", cx.name(who), what(&own)),
        ));
        let rolled = roll::roll(cx, who, "feat", own)?;
        cx.remark(Telling::detail([who], "feat", rolled.effect()));
        return Ok(());
    };
    let text = format!(
        "{} rolls {} against {}",
        cx.name(who),
        what(&own),
        cx.name(opponent)
    );
    cx.remark(Telling::headline([who, opponent], text));
    let (rolled, against) = (
        roll::roll(cx, who, "feat", own)?,
        roll::roll(cx, opponent, "against", other)?,
    );
    let won = opposed::wins(cx, rolled, Some(against), false);
    let telling = Telling::detail([who], "result", if won { rolled.effect() } else { "fails" });
    cx.remark(telling.outcome(if won { "success" } else { "failure" }));
    Ok(())
}

fn what(column: &Column) -> &str {
    if column.name.is_empty() {
        ranks::name(column.rank())
    } else {
        &column.name
    }
}

fn opposition(
    cx: &Decision,
    who: CharacterId,
    name: &str,
    with: &str,
) -> Decided<(CharacterId, Column)> {
    let opponent = cx.character(name)?;
    // Its refusals would tell of the opponent's sheet, and its roll is theirs to make.
    cx.author_acts_for(opponent)?;
    if opponent == who {
        return Err(forbidden(
            "FA-FEAT-04",
            "A contest takes two.",
            "Name someone else.",
        ));
    }
    figures::helpless(cx, opponent).map_or(Ok(()), Err)?;
    Ok((opponent, column(cx, opponent, with)?.0))
}
