//! What a finished project gives (GH-HOUSE-03).

use longbox_rules::{CharacterId, Decided, Refusal, Telling, names};

use super::rate;
use crate::model::stat_keys::key_of;
use crate::model::sum::modifier;
use crate::model::{Decision, Table, ratings};
use crate::proto::reward::Kind;
use crate::proto::{CharacterSheet, RatingStep, Refinement, Reward, Stat};
use crate::rules;
use crate::rules::career::ratings::Change;
use crate::rules::cast::rolling;
use crate::rules::sheet::{self, grant};
use crate::stats::career::{self, TRAINING};
use crate::stats::derive::Stats;
use crate::stats::{arsenal, pools};
use crate::text::projects;

const MAX_STEP: i32 = 20;
pub const OF_AN_ATTACK: [Stat; 4] = [Stat::WeaponClass, Stat::Strike, Stat::Damage, Stat::Dodge];

pub fn misshapen() -> Refusal {
    Refusal::bad_value(
        "That is not the form of a reward.",
        "`help project set` shows each form.",
    )
}

/// Rewards as they are stored, if the hero's sheet could take all of them as it stands.
pub fn checked(table: &Table, who: CharacterId, rewards: &[Reward]) -> Decided<Vec<Reward>> {
    let owner = Stats::of(table, who);
    let mut sheet = CharacterSheet::clone(&owner.character.sheet);
    let mut checked = Vec::new();
    for reward in rewards {
        let kind = tidied(owner, &sheet, reward.kind.clone().ok_or_else(misshapen)?)?;
        write_on(&mut sheet, &kind);
        sheet = sheet::checked(sheet)?;
        checked.push(Reward { kind: Some(kind) });
    }
    Ok(checked)
}

fn tidied(owner: Stats, sheet: &CharacterSheet, mut kind: Kind) -> Decided<Kind> {
    let within = |amount| Refusal::unless_within("A reward's amount", amount, -MAX_STEP, MAX_STEP);
    match &mut kind {
        Kind::Stat(it) if key_of(it.stat()).is_empty() => return Err(misshapen()),
        Kind::Stat(it) => *it = modifier(TRAINING, it.stat(), within(it.amount)?),
        Kind::Rating(it) if it.rating() != ratings::scale(it.rating()).rating => {
            return Err(misshapen());
        }
        Kind::Rating(it) => {
            rules::career::rated_on(owner.table, owner.who, it.rating())?;
            it.step = within(it.step)?;
        }
        Kind::Power(it) => it.name = grant::checked_gift(it)?.key.to_owned(),
        Kind::Attack(it) if !OF_AN_ATTACK.contains(&it.stat()) => return Err(misshapen()),
        Kind::Attack(it) => {
            (it.form, it.amount) = (arsenal::find(owner, &it.form)?.name, within(it.amount)?)
        }
        Kind::Pool(it) => {
            let pools = pools::of(owner).map(|pool| (pool.key, pool.key));
            it.name = names::choose("pool", &it.name, pools)?.to_owned();
            Refusal::unless_within("A reward's amount", it.amount, 1, MAX_STEP)?;
        }
        Kind::Refinement(it) => {
            let held = sheet
                .powers
                .iter()
                .map(|held| (&held.name, held.name.clone()));
            it.power = names::choose("power on the sheet called", &it.power, held)?;
            let usage = it.r#use.as_mut().ok_or_else(misshapen)?;
            usage.name = names::checked_keyword("refinement", &usage.name)?;
        }
        Kind::Gadget(it) | Kind::Text(it) => {
            *it = names::checked_text("reward", it, names::MAX_REMARK)?
        }
    }
    Ok(kind)
}

/// Writes on a sheet all of a reward that needs no dice.
fn write_on(sheet: &mut CharacterSheet, kind: &Kind) {
    match kind {
        Kind::Stat(gain) => match sheet::attribute_mut(sheet, gain.stat()) {
            Some(attribute) => *attribute += gain.amount,
            None => sheet.modifiers.push(gain.clone()),
        },
        Kind::Power(gift) => grant::add_gift(sheet, gift),
        Kind::Attack(bonus) => sheet.attack_bonuses.push(bonus.clone()),
        Kind::Pool(points) => sheet.pool_bonuses.push(points.clone()),
        Kind::Refinement(Refinement {
            power,
            r#use: Some(usage),
        }) => {
            for held in sheet.powers.iter_mut().filter(|held| held.name == *power) {
                held.refinements
                    .retain(|earlier| earlier.name != usage.name);
                held.refinements.push(usage.clone());
            }
        }
        Kind::Gadget(gadget) => sheet.equipment.push(gadget.clone()),
        Kind::Text(text) => sheet.inventions.push(text.clone()),
        Kind::Refinement(_) | Kind::Rating(_) => {}
    }
}

fn change(table: &Table, who: CharacterId, step: &RatingStep) -> Change<'static> {
    Change::by(
        career::of(table, who),
        step.rating(),
        step.step,
        "a project",
    )
}

/// The rules that granting these rewards now would break.
pub fn objections(table: &Table, who: CharacterId, rewards: &[Reward]) -> Vec<Refusal> {
    let objections = rewards.iter().filter_map(|reward| match &reward.kind {
        Some(Kind::Rating(step)) => rate::objection(table, who, &change(table, who, step)),
        _ => None,
    });
    objections.collect()
}

/// Grants rewards that have been [`checked`].
pub fn grant(cx: &mut Decision, who: CharacterId, rewards: &[Reward]) -> Decided {
    for (reward, kind) in rewards
        .iter()
        .filter_map(|reward| Some((reward, reward.kind.as_ref()?)))
    {
        if let Kind::Rating(step) = kind {
            let change = change(cx, who, step);
            rules::career::ratings::revise(cx, who, [change]);
            continue;
        }
        let before = cx.game.character(who).sheet.clone();
        let mut sheet = CharacterSheet::clone(&before);
        write_on(&mut sheet, kind);
        if let Kind::Stat(_) = kind {
            rolling::add_hits(cx, who, sheet.vigour - before.vigour, &mut sheet)?;
        }
        sheet::fit_powers(cx, who, &before.powers, &mut sheet)?;
        sheet::complete_powers(cx, who, &mut sheet)?;
        sheet::improve(cx, who, sheet, |_| {
            Telling::detail([who], "reward", projects::reward(reward))
        });
    }
    Ok(())
}
