//! The attacks that a character can make: a fist, their weapons, and what powers add or improve.

use std::borrow::Cow;

use longbox_rules::{Decided, names};

use crate::model::cache::Cache;
use crate::model::forms::FIST;
use crate::model::sum::modifier;
use crate::proto::{AttackForm, Stat};
use crate::stats::career::TRAINING;
use crate::stats::derive::Stats;
use crate::stats::{missiles, weapons};

/// The attacks on a character's sheet.
pub fn of(owner: Stats<'_>) -> Cow<'_, [AttackForm]> {
    listed(owner.cached(Cache::attacks, || holding(owner, FIST)))
}

/// The Damage Modifier of each of [`those`](of), before anything that rests on a target.
pub fn damage_modifiers(owner: Stats<'_>) -> Cow<'_, [i32]> {
    let total = |form: &AttackForm| owner.sum_with(form, Stat::Damage).total();
    listed(owner.cached(Cache::damage_modifiers, || {
        of(owner).iter().map(total).collect()
    }))
}

/// Those of the attacks on a character's sheet that can parry, as they do it.
pub fn parries(owner: Stats<'_>) -> Cow<'_, [AttackForm]> {
    listed(owner.cached(Cache::parries, || as_parries(owner, of(owner).into_owned())))
}

/// One of a character's attacks as it parries, if it can.
pub fn as_parry(owner: Stats, form: AttackForm) -> Option<AttackForm> {
    as_parries(owner, vec![form]).pop()
}

fn as_parries(owner: Stats, mut forms: Vec<AttackForm>) -> Vec<AttackForm> {
    for (power, held) in owner.powers() {
        (power.defence.adjust_parries)(owner, held, &mut forms);
    }
    forms
}

#[expect(clippy::owned_cow, reason = "the cache lends what it stores")]
fn listed<T: Clone>(all: Cow<'_, Vec<T>>) -> Cow<'_, [T]> {
    match all {
        Cow::Borrowed(all) => Cow::Borrowed(all),
        Cow::Owned(all) => Cow::Owned(all),
    }
}

/// The attack that `word` names, on the sheet or in the book; if it is empty, the usual one.
pub fn find(owner: Stats, word: &str) -> Decided<AttackForm> {
    let key = match word {
        "" => usual(owner),
        word => names::key(word),
    };
    if let Some(form) = of(owner)
        .iter()
        .find(|form| form.name == key && is_carried(owner, &key))
    {
        return Ok(form.clone());
    }
    let mut forms = holding(owner, &key);
    if let Some(place) = forms.iter().position(|form| form.name == key) {
        return Ok(forms.swap_remove(place));
    }
    if let Some(form) = missiles::named(owner, word) {
        return Ok(form);
    }
    let on_sheet: Vec<&str> = forms.iter().map(|form| form.name.as_str()).collect();
    let in_book = weapons::keywords().filter(|key| !on_sheet.contains(key));
    let known: Vec<String> = (on_sheet.iter().map(ToString::to_string))
        .chain(in_book.map(str::to_owned))
        .collect();
    let name = owner.table.name(owner.who);
    let message = format!(
        "{} is neither a weapon nor an attack that {name} can make.",
        names::shown(word)
    );
    Err(names::unknown(message, word, &known))
}

/// The keyword of the attack that is used when none is named.
pub fn usual(owner: Stats) -> String {
    let sheet = &owner.character.sheet;
    let chosen = &sheet.usual_attack;
    if !chosen.is_empty()
        && holding(owner, chosen)
            .iter()
            .any(|form| form.name == *chosen)
    {
        return chosen.clone();
    }
    let own = sheet.attacks.iter().map(|form| &form.name);
    sheet
        .weapons
        .iter()
        .chain(own)
        .next()
        .map_or(FIST, String::as_str)
        .to_owned()
}

/// Whether naming `key` picks nothing up, so that the cached attacks are all that there are.
fn is_carried(owner: Stats, key: &str) -> bool {
    key == FIST
        || owner
            .character
            .sheet
            .weapons
            .iter()
            .any(|carried| carried == key)
        || weapons::keywords().all(|weapon| weapon != key)
}

/// The attacks on the sheet, and the weapon `picked_up` if the book has it.
///
/// Every power takes each step before any takes the next, so none can miss what another adds.
fn holding(owner: Stats, picked_up: &str) -> Vec<AttackForm> {
    let carried = owner.character.sheet.weapons.iter().map(String::as_str);
    let mut forms = owner.character.sheet.attacks.clone();
    for key in carried.chain([FIST, picked_up]) {
        if forms.iter().all(|form| form.name != key) {
            forms.extend(weapons::form(owner, key));
        }
    }
    for (power, held) in owner.powers() {
        (power.attack.add_attacks)(owner, held, &mut forms);
    }
    for (power, held) in owner.powers() {
        for form in &mut forms {
            (power.attack.improve_attack)(owner, held, form);
        }
    }
    for (power, held) in owner.powers() {
        (power.attack.add_variants)(owner, held, &mut forms);
    }
    for bonus in &owner.character.sheet.attack_bonuses {
        for form in forms.iter_mut().filter(|form| form.name == bonus.form) {
            match bonus.stat() {
                Stat::WeaponClass => form.weapon_class = (form.weapon_class + bonus.amount).max(0),
                stat => form.modifiers.push(modifier(TRAINING, stat, bonus.amount)),
            }
        }
    }
    forms.extend(missiles::in_hand(owner));
    forms
}
