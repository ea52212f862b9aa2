//! Force fields, which cover several people and fall when anything gets through (FA-ARM-09, FA-ARM-10).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Telling, forbidden, names};

use crate::figures::{self, Figures};
use crate::proto::{ArmourKind, DamageType, FieldChanged, RaiseField, Rank};
use crate::turns::economy::{self, ACTIONS, Deed};
use crate::{Decision, Table};

const RULE: &str = "FA-ARM-10";

pub const RAISE: Verb = Verb {
    name: "raise",
    takes: "NAME [OTHER...]",
    flags: &[ACTIONS],
    summary: "Raise a force field over its owner and any others, as an automatic action",
    example: "raise Aegis Brick",
    reads: Reads::Command(|words| {
        let order = RaiseField {
            character: words.argument(0),
            lower: false,
            others: words.each_from(1),
            pacing: Some(economy::read(words)?),
        };
        Ok(order.into())
    }),
};

pub const LOWER: Verb = Verb {
    name: "lower",
    takes: "NAME...",
    flags: &[],
    summary: "Let a force field down",
    example: "lower Aegis",
    reads: Reads::Command(|words| {
        Ok(RaiseField {
            character: words.rest(0),
            lower: true,
            ..RaiseField::default()
        }
        .into())
    }),
};

/// The best field over a character against a type of damage, and whose it is.
pub fn best(
    table: &Table,
    who: CharacterId,
    damage_type: DamageType,
) -> Option<(Rank, CharacterId)> {
    let ranked = |owner| {
        Some((
            super::rank(
                Figures::of(table, owner).ok()?,
                ArmourKind::Field,
                damage_type,
            )?,
            owner,
        ))
    };
    table.game.fields_over(who).filter_map(ranked).max()
}

pub fn change(
    cx: &mut Decision,
    owner: CharacterId,
    covers: &[CharacterId],
    fell: bool,
    telling: Telling,
) {
    cx.record(
        FieldChanged {
            owner: owner.0,
            covers: covers.iter().map(|who| who.0).collect(),
            fell,
        },
        telling,
    );
}

pub fn fall(cx: &mut Decision, owner: CharacterId) {
    change(
        cx,
        owner,
        &[],
        true,
        Telling::detail([owner], cx.name(owner), "their field falls"),
    );
}

/// Why a character cannot raise a field, their Turn aside.
pub fn objection(table: &Table, who: CharacterId) -> Option<Refusal> {
    let (name, character) = (table.name(who), table.game.character(who));
    if !character.sheet.as_ref().is_some_and(super::has_field) {
        return Some(forbidden(
            RULE,
            format!("{name} has no force field."),
            "One is armour such as `field:amazing`.",
        ));
    }
    (character.field_fell && table.game.fight.is_some()).then(|| {
        forbidden(
            RULE,
            format!("{name}'s field has only just fallen."),
            "It can be raised on their next Turn.",
        )
    })
}

pub fn decide(cx: &mut Decision, order: &RaiseField) -> Decided {
    let owner = cx.character(&order.character)?;
    let name = cx.name(owner).to_owned();
    if order.lower {
        if cx.game.character(owner).field_covers.is_empty() {
            return Err(forbidden(
                RULE,
                format!("{name} has no field up."),
                "`raise` puts one up.",
            ));
        }
        change(
            cx,
            owner,
            &[],
            false,
            Telling::headline([owner], format!("{name} lowers their field")),
        );
        return Ok(());
    }
    match objection(cx, owner) {
        Some(objection) if cx.game.character(owner).field_fell => cx.unless_forced(objection)?,
        objection => objection.map_or(Ok(()), Err)?,
    }
    let mut others = cx.characters(&order.others)?;
    others.retain(|&other| other != owner);
    economy::spend(
        cx,
        owner,
        Deed::Automatic,
        &order.pacing.clone().unwrap_or_default(),
    )?;
    let over: Vec<&str> = ["themselves"]
        .into_iter()
        .chain(others.iter().map(|&other| cx.name(other)))
        .collect();
    let text = format!("{name} raises a field over {}", names::list(&over, "and"));
    let covers = [&[owner], &others[..]].concat();
    change(
        cx,
        owner,
        &covers,
        false,
        Telling::headline(covers.clone(), text),
    );
    Ok(())
}

/// Nobody who is down keeps a field up.
pub fn carry_on(cx: &mut Decision) {
    for who in cx.roster.ids() {
        if !cx.game.character(who).field_covers.is_empty() && figures::state(cx, who).is_some() {
            fall(cx, who);
        }
    }
}
