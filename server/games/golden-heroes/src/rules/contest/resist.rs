//! Asking the target of a Mental Attack, before any die is rolled, whether they resist it.

use longbox_rules::{Decided, Offer, Refusal, Telling};

use crate::model::contest::ContestInFlight;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{ContestKind, ResistanceDeclared};
use crate::rules::able;
use crate::rules::attack::price::Price;
use crate::rules::effects::upkeep;
use crate::rules::pipeline::Stage;
use crate::rules::questions::Question;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::TAKE;

pub const BONUS: i32 = 5;
const RESIST: &str = "resist";

pub const STAGE: Stage<ContestInFlight> = Stage {
    due: |table, contest| {
        contest.resists.is_none() && contest.attack.is_none() && may_resist(table, contest)
    },
    run: |cx, contest| {
        cx.ask(contest.defender, QUESTION.topic, contest.id);
        Ok(())
    },
    asks: Some(&QUESTION),
};

/// Its other answer is `take`, so that one standing order covers blows and Mental Attacks.
pub const QUESTION: Question = Question {
    topic: "mental-attack",
    // Both of its keywords are Combat Responses too.
    answers: &[],
    offer,
    why_not,
    answered,
};

fn may_resist(table: &Table, contest: &ContestInFlight) -> bool {
    contest.declared.kind() == ContestKind::Mental
        && !contest.declared.irresistible
        && able::can(table, contest.defender, Deed::Think)
}

fn price(table: &Table) -> Price {
    match table.game.fight {
        Some(_) => Price::Borrowed(Frames::ACTION),
        None => Price::Nothing,
    }
}

fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(contest) = table.game.contests.get(id) else {
        return;
    };
    let (who, price) = (contest.defender, price(table));
    offer.ask(|| format!("{} faces a Mental Attack.", table.name(who)));
    // The defender may have been knocked out since they were asked.
    if may_resist(table, &contest) && price.check(table, who).is_ok() {
        offer.add(RESIST, || format!("Add {BONUS} to the roll{price}"));
    }
    offer.add(TAKE.name, || "Roll without resisting");
}

fn why_not(table: &Table, id: u32, option: &str) -> Option<Refusal> {
    let contest = table.game.contests.get(id).filter(|_| option == RESIST)?;
    price(table).check(table, contest.defender).err()
}

fn answered(cx: &mut Decision, id: u32, option: &str, _: &[String]) -> Decided {
    let Some(who) = cx.game.contests.get(id).map(|contest| contest.defender) else {
        return Ok(());
    };
    let resists = option == RESIST;
    let declared = ResistanceDeclared {
        contest: id,
        resists,
    };
    cx.record(declared, |table| {
        let does = if resists {
            "resists"
        } else {
            "does not resist"
        };
        Telling::headline([who], format!("{} {does}", table.name(who)))
    });
    if resists {
        price(cx).pay(cx, who);
        upkeep::distract(cx, who);
    }
    Ok(())
}
