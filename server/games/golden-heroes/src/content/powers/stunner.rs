//! Stunner (GH-POW-stunner): a beam, or with `contact=WEAPON` a weapon that stays on its victim.

use crate::model::forms::d6;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::proto::{AttackClass, AttackForm, Grip, HeldPower, HoldKind, Quality, Stat};
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{AttackHooks, Detail, MakingHooks, Power, SheetHooks};
use crate::stats::{held, weapons};

const KEY: &str = "stunner";
const CONTACT: &str = "contact";

pub const POWER: Power = Power {
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: CONTACT,
            most: 1,
        }],
        asks: &[Ask::optional(CONTACT, &[]).open()],
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        add_variants: arm,
        takes_a_hand: |_| true,
        ..AttackHooks::NONE
    },
    making: MakingHooks {
        gear: |power| vec![held::choices(power, CONTACT).next().unwrap_or(KEY)],
        ..MakingHooks::NONE
    },
    ..Power::named(KEY)
};

fn arm(owner: Stats, power: &HeldPower, forms: &mut Vec<AttackForm>) {
    let mut form = AttackForm {
        name: KEY.to_owned(),
        power: KEY.to_owned(),
        attack_class: AttackClass::Energy.into(),
        weapon_class: 3,
        half_frames: Frames::ACTION.halves(),
        htc: Some(d6(3, 0)),
        range: 20,
        modifiers: vec![
            modifier(KEY, Stat::HtcDivider, -2),
            modifier(KEY, Stat::HtkDivider, -2),
        ],
        ..AttackForm::default()
    };
    if let Some(key) = held::choices(power, CONTACT).next() {
        let carried = forms.iter().find(|found| found.name == key).cloned();
        build_into(&mut form, carried.or_else(|| weapons::form(owner, key)));
    }
    forms.push(form);
}

/// It reaches, strikes and is parried as its weapon does. One that the book lacks, such as a
/// tentacle, is an ordinary melee weapon.
fn build_into(form: &mut AttackForm, weapon: Option<AttackForm>) {
    let weapon = weapon.unwrap_or_else(|| AttackForm {
        attack_class: AttackClass::Melee.into(),
        ..AttackForm::default()
    });
    form.attack_class = weapon.attack_class;
    form.weapon_class = form.weapon_class.max(weapon.weapon_class);
    form.range = weapon.range;
    let reach = weapon.qualities().filter(|&found| found == Quality::Reach);
    form.qualities.extend(reach.map(i32::from));
    let handling = (weapon.modifiers.into_iter()).filter(|found| found.stat() == Stat::Strike);
    form.modifiers.extend(handling);
    form.grip = Some(Grip {
        kind: HoldKind::Contact.into(),
        ..Grip::default()
    });
}
