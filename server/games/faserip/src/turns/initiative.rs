//! Taking a place in the order (FA-INIT-02 to FA-INIT-04, FA-R11 to FA-R13).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Enrolment, Refusal, Secrecy, Telling, names};

use super::Fight;
use crate::figures::Figures;
use crate::proto::{Ability, EnterInitiative, InitiativeSet, Rank, RollInitiative};
use crate::{Decision, ranks, settings};

pub const ENTER: Verb = Verb {
    name: "init",
    takes: "NAME... NUMBER",
    flags: &[],
    summary: "Enter an initiative that has been rolled, as the dice bot does; a new name joins with no sheet",
    example: "!init Iron Wren 20",
    reads: Reads::Command(|words| {
        let (name, number) = words.rest_and_last();
        let hint =
            "End the line with a whole number, 0 or more; `initiative NAME` rolls one.".to_owned();
        let number =
            names::number("An initiative", &number).map_err(|no| Refusal { hint, ..no })?;
        Ok(EnterInitiative { name, number }.into())
    }),
};

pub const ROLL: Verb = Verb {
    name: "initiative",
    takes: "NAME...",
    flags: &[],
    summary: "Roll one character's initiative, on a die with as many sides as their Agility number",
    example: "initiative Iron Wren",
    reads: Reads::Command(|words| {
        Ok(RollInitiative {
            character: words.rest(0),
        }
        .into())
    }),
};

/// Decides `fight start`: everyone who has a sheet rolls.
pub fn roll_for_everyone(cx: &mut Decision) -> Decided {
    super::begin_round(cx)?;
    for who in cx.roster.ids() {
        if Figures::of(cx, who).is_ok_and(|figures| !figures.character.dead) {
            roll(cx, who)?;
        }
    }
    Ok(())
}

pub fn decide_enter(cx: &mut Decision, order: &EnterInitiative) -> Decided {
    // A prefix is not enough here, or Thor could never join a fight that Thorn is in.
    let known = cx.roster.named(&order.name).is_some()
        || order.name.starts_with('@')
        || !cx.author().referee;
    let who = match known {
        true => cx.character(&order.name)?,
        false => cx.enrol(Enrolment {
            name: &order.name,
            side: "",
            hidden: false,
            count: 0,
        })?[0],
    };
    open(cx, who)?;
    enter(cx, who, order.number, String::new());
    Ok(())
}

pub fn decide_roll(cx: &mut Decision, order: &RollInitiative) -> Decided {
    let who = cx.character(&order.character)?;
    Figures::of(cx, who)?;
    open(cx, who)?;
    roll(cx, who)
}

/// Opens a fight if none is running. A player gets one place in it, and cannot try for a better.
fn open(cx: &mut Decision, who: CharacterId) -> Decided {
    match &cx.game.fight {
        None => return super::begin_round(cx),
        Some(fight) if fight.number_of(who).is_some() => {
            cx.only_a_referee_can("change an initiative")?
        }
        Some(_) => {}
    }
    if !cx.has_headline() {
        cx.remark(Telling::headline(
            [who],
            format!("{} takes a place in the order", cx.name(who)),
        ));
    }
    Ok(())
}

fn roll(cx: &mut Decision, who: CharacterId) -> Decided {
    let mut sides =
        ranks::number(cx, Figures::of(cx, who)?.ability(Ability::Agility)).unsigned_abs();
    if cx.settings.is_on(&settings::INITIATIVE_CAP) {
        sides = sides.min(100);
    }
    let number = if sides == 0 {
        0
    } else {
        // The size of the die is their Agility.
        cx.roll_seen_by(Secrecy::Sheet(who), who, "initiative", 1, sides)?
            .total()
            .unsigned_abs()
    };
    enter(
        cx,
        who,
        number,
        if sides == 0 {
            String::new()
        } else {
            format!(" on a d{sides}")
        },
    );
    Ok(())
}

fn enter(cx: &mut Decision, who: CharacterId, number: u32, die: String) {
    let agility = Figures::of(cx, who).map_or(Rank::Unspecified, |figures| {
        figures.ability(Ability::Agility)
    });
    let text = format!("initiative {number}");
    let telling = Telling::detail([who], cx.name(who), format!("{text}{die}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text);
    cx.record(
        InitiativeSet {
            character: who.0,
            number,
            agility: agility.into(),
        },
        telling.outcome(number),
    );
    // Those in view come first, so that the players hear of any tie that they could know of.
    let tied = (cx.game.fight.iter().flat_map(Fight::numbers))
        .filter_map(|(other, theirs)| (other != who && theirs == number).then_some(other));
    if let Some(other) = tied.min_by_key(|&other| cx.roster.is_hidden(other)) {
        cx.remark(Telling::detail(
            [who, other],
            cx.name(who),
            format!("tied with {}", cx.name(other)),
        ));
    }
}
