//! The target's choice of defence, and the rolls that follow it (FA-FEAT-04, FA-ARM-03, FA-DMG-05).

use longbox_rules::verbs::{Arg, Asking, Candidate, candidate};
use longbox_rules::{CharacterId, Decided, Offer, Refusal, Telling, names};

use super::damage::{self, Hit};
use super::{aid, effects, holds, rolls};
use crate::model::defence::{Defence, TOPIC};
use crate::model::{Roll, ranks, settings};
use crate::proto::{AttackDeclared, AttackEnded, Colour, Column, Rank};
use crate::stats::{Stats, defence};
use crate::{Checking, Decision, Table, text};

const WHICH_POWER: Arg =
    Arg::positional("power", "WHICH", "The defensive power, if not their best")
        .one_from(defensive_powers)
        .optional();

fn defensive_powers(asking: &Asking) -> Option<Vec<Candidate>> {
    let owner = Stats::of(asking.table()?, asking.subject?).ok()?;
    let powers = owner.defensive_powers();
    Some(
        powers
            .map(|it| candidate(&it.name, ranks::name(owner.power(it))))
            .collect(),
    )
}

pub fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(attack) = table.game.attacks.get(&id) else {
        return;
    };
    offer.ask(|| {
        format!(
            "How does {} defend?",
            table.name(CharacterId(attack.target))
        )
    });
    for (defence, column) in defence::open(table, attack) {
        let parameters: &[_] = match defence {
            Defence::Power => &[WHICH_POWER.parameter],
            _ => &[],
        };
        offer.add_with(defence.key(), parameters, || {
            text::attacks::defence_option(defence, &column)
        });
    }
    offer.add(Defence::Take.key(), || "No defence");
}

/// The keyword of each option that [`offer`] gives.
fn offered(table: &Table, attack: &AttackDeclared) -> Vec<&'static str> {
    let open = defence::open(table, attack).into_iter();
    open.map(|(defence, _)| defence)
        .chain([Defence::Take])
        .map(Defence::key)
        .collect()
}

fn column(
    table: &Table,
    attack: &AttackDeclared,
    defence: Defence,
    power: &str,
) -> Decided<Column> {
    defence::column(table, attack, defence, power)
        .map_err(|barred| text::attacks::defence_refused(table, attack, barred))
}

/// The rule that keeps `option` from being a defence against an attack.
pub fn why_not(table: &Table, attack: &AttackDeclared, option: &str) -> Option<Refusal> {
    let refusal = column(table, attack, Defence::named(option), "").err()?;
    let hint = format!("Choose {}.", names::list(&offered(table, attack), "or"));
    Some(Refusal { hint, ..refusal })
}

/// Refuses an attack whose defence is named in advance and is not open. Once it has been declared, that
/// answer would be passed over in silence.
pub fn check_answers_in_advance(cx: &Checking, attack: &AttackDeclared) -> Decided {
    let named = cx.answers_in_advance(CharacterId(attack.target))?;
    let Some(first) = named.first() else {
        return Ok(());
    };
    let offered = offered(cx, attack);
    // A lone option is taken whatever was named.
    if offered.len() == 1 || named.iter().any(|it| offered.contains(&it.as_str())) {
        return Ok(());
    }
    why_not(cx, attack, first).map_or(Ok(()), Err)
}

/// Rolls an attack against the defence that its target has chosen.
pub fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let Some(attack) = cx.game.attacks.get(&id).cloned() else {
        return Ok(());
    };
    let (attacker, target) = (CharacterId(attack.attacker), CharacterId(attack.target));
    // This may refuse the power named, so it comes before any die.
    let chosen = Defence::named(option);
    let guard = match chosen {
        Defence::Take => None,
        _ => Some(column(
            cx,
            &attack,
            chosen,
            arguments.first().map_or("", String::as_str),
        )?),
    };
    // Several targets may be settled in one commit, and each one's dice need a heading.
    if !cx.has_headline() || attack.one_of_several {
        cx.remark(|table| text::attacks::faced(table, attacker, target));
    }
    let rolled = rolls::roll(
        cx,
        attacker,
        "attack",
        &attack.column.clone().unwrap_or_default(),
    )?;
    let defence = guard
        .map(|column| rolls::roll_against(cx, target, "defence", &column, rolled))
        .transpose()?;
    let damages = attack.damage_rank() != Rank::Unspecified;
    let won = rolled.wins(cx, defence, damages);
    let hit = match chosen {
        Defence::RollWithBlow => lands_undodged(cx, rolled),
        _ => won,
    };

    let ended = AttackEnded {
        attack: id,
        defence: option.to_owned(),
        hit,
    };
    cx.record(ended, |_| text::attacks::ended(&attack, rolled, hit));
    if hit && attack.grapple {
        holds::catch(cx, attacker, target);
    } else if hit && damages {
        let rolled_with = chosen == Defence::RollWithBlow && !won;
        damage::deal(
            cx,
            &Hit {
                attack: &attack,
                rolled,
                defence,
                rolled_with,
            },
        )?;
    }
    if let Some(power) = attack.lasting.as_ref().filter(|_| hit) {
        aid::linger(cx, target, power, rolled.colour);
    }
    if defence.is_some()
        && cx
            .game
            .character(target)
            .task()
            .is_some_and(|it| it.fragile)
    {
        effects::forfeit_task(cx, target);
    }
    Ok(())
}

/// Whether an attack hits someone who rolls with the blow, whatever they roll (FA-R22).
fn lands_undodged(table: &Table, attack: Roll) -> bool {
    match attack.colour {
        Colour::White => !table.settings.is_on(&settings::WHITE_MISSES),
        _ => attack.succeeds(),
    }
}

/// Calls off the attacks by or on someone who is leaving.
pub fn call_off(cx: &mut Checking, who: CharacterId) {
    for (id, attack) in cx.game.attacks.clone() {
        if [attack.attacker, attack.target].contains(&who.0) {
            cx.withdraw(|prompt| prompt.topic == TOPIC && prompt.subject == id);
            let ended = AttackEnded {
                attack: id,
                ..AttackEnded::default()
            };
            cx.record(ended, |_| {
                Telling::bookkeeping([who], "the attack is called off")
            });
        }
    }
}
