//! Taking a place in the order (FA-INIT-02 to FA-INIT-04, FA-R11 to FA-R13).

use longbox_rules::{CharacterId, Decided, Secrecy};

use super::turns;
use crate::model::{Fight, ranks, settings};
use crate::proto::{Ability, InitiativeSet, Rank};
use crate::stats::Stats;
use crate::{Checking, Decision, Table, text};

/// Decides `fight start`: everyone who can, rolls.
pub fn roll_for_everyone(cx: &mut Decision) -> Decided {
    turns::begin_round(cx)?;
    roll_for_the_rest(cx)
}

pub fn roll_for_the_rest(cx: &mut Decision) -> Decided {
    (cx.cast.ids().into_iter()).try_for_each(|who| roll_if_needed(cx, who))
}

/// Rolls for someone with no place in the order, unless they are dead, a bystander or have no sheet.
/// While initiative is gathered, they are asked instead.
pub fn roll_if_needed(cx: &mut Decision, who: CharacterId) -> Decided {
    if cx.game.is_gathering() {
        return Ok(());
    }
    let is_alive = Stats::of(cx, who).is_ok_and(|stats| !stats.character.dead);
    if is_alive && cx.game.lacks_initiative(who) && !cx.cast.is_bystander(who) {
        roll(cx, who)?;
    }
    Ok(())
}

/// The sides of the initiative die for an Agility. With none there is no roll, and the number is 0.
pub fn die(table: &Table, agility: Rank) -> u32 {
    let sides = ranks::number(table, agility).unsigned_abs();
    match table.settings.is_on(&settings::INITIATIVE_CAP) {
        true => sides.min(100),
        false => sides,
    }
}

/// Rolls for someone who has a sheet.
pub fn roll(cx: &mut Decision, who: CharacterId) -> Decided {
    let sides = die(cx, Stats::of(cx, who)?.ability(Ability::Agility));
    if sides == 0 {
        enter(cx, who, 0, None);
    } else {
        // The size of the die would give their Agility away.
        let throw = cx.roll_seen_by(Secrecy::Sheet(who), who, "initiative", 1, sides)?;
        enter(cx, who, throw.total().unsigned_abs(), Some(sides));
    }
    Ok(())
}

/// `sides` is that of the die, if one was rolled.
pub fn enter(cx: &mut Checking, who: CharacterId, number: u32, sides: Option<u32>) {
    let agility = Stats::of(cx, who).map_or(Rank::Unspecified, |it| it.ability(Ability::Agility));
    let set = InitiativeSet {
        character: who.0,
        number,
        agility: agility.into(),
    };
    cx.record(set, |table| {
        text::turns::initiative(table, who, number, sides)
    });
    // Those in view come first, so that the players hear of any tie that they could know of.
    let tied = (cx.game.fight.iter().flat_map(Fight::numbers))
        .filter_map(|(other, theirs)| (other != who && theirs == number).then_some(other));
    if let Some(other) = tied.min_by_key(|&other| cx.cast.is_hidden(other)) {
        cx.remark(|table| text::turns::tie(table, who, other));
    }
}
