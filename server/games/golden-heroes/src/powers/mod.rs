//! Superpowers. Each is one [`Power`] in a file of its own, and one line of [`ALL`].

mod agility;
mod armour;
pub mod arts;
pub mod ask;
mod bars;
mod claws;
mod cybernetics;
mod heightened_senses;
pub mod imposed;
mod intuition;
pub mod magic;
pub mod martial_arts;
mod psi;
mod reactions;
mod skills;
pub mod table;
mod vehicle;
pub mod weapon_skill;

mod animal;
mod chameleon;
mod energy_attack;
mod energy_immunity;
mod energy_reflection;
mod field_manipulation;
mod flight;
mod force_field;
mod growth;
mod health;
pub mod held;
mod intangibility;
mod invisibility;
mod larger;
mod leaping;
pub mod lineup;
mod mass_other;
mod mass_self;
pub mod physique;
mod precision;
mod probability;
pub mod probability_luck;
pub mod replication;
mod shapechange;
mod shrink;
pub mod sidekick;
mod solidify;
mod speed;
mod strength;
mod stretch;
mod stunner;
mod teleport;
pub mod tough_skin;
mod vigour;
mod wallcrawling;
mod weather;

use std::sync::LazyLock;

use longbox_rules::{CharacterId, Decided, Refusal, Vitals, names};

pub use ask::Ask;
pub use bars::Deed;

use crate::Decision;
use crate::attack::AttackInFlight;
use crate::attack::plan::Plan;
use crate::contest::Stakes;
use crate::figures::Figures;
use crate::harm::{HarmInFlight, Protection};
use crate::movement::Way;
use crate::pools::Pool;
use crate::proto::{AttackForm, CharacterSheet, Effect, HeldPower, Hits, Moved, PowerState, Stat};
use crate::recovery::rest::Pace;
use crate::responses::Response;
use crate::sum::Sum;
use crate::uses::switch::Switch;
use crate::uses::{Call, Price, Use};

/// Every power, in alphabetical order.
pub const ALL: &[Power] = &[
    agility::POWER,
    animal::COILS,
    animal::POUNCE,
    armour::POWER,
    chameleon::POWER,
    claws::POWER,
    cybernetics::HOLOGRAM,
    cybernetics::POWER,
    cybernetics::arm::POWER,
    cybernetics::booster::POWER,
    cybernetics::brain::POWER,
    cybernetics::controller::POWER,
    cybernetics::glider::POWER,
    cybernetics::hypnosis::POWER,
    cybernetics::simulator::POWER,
    cybernetics::weapon::POWER,
    energy_attack::POWER,
    energy_immunity::POWER,
    energy_reflection::POWER,
    field_manipulation::POWER,
    flight::POWER,
    force_field::POWER,
    growth::POWER,
    health::POWER,
    heightened_senses::POWER,
    intangibility::POWER,
    intuition::POWER,
    invisibility::POWER,
    larger::POWER,
    leaping::POWER,
    magic::POWER,
    martial_arts::POWER,
    mass_other::POWER,
    mass_self::POWER,
    precision::POWER,
    probability::POWER,
    probability_luck::POWER,
    psi::POWER,
    reactions::POWER,
    replication::POWER,
    shapechange::POWER,
    shrink::POWER,
    sidekick::POWER,
    skills::POWER,
    solidify::POWER,
    speed::POWER,
    strength::POWER,
    teleport::POWER,
    stretch::POWER,
    stunner::POWER,
    tough_skin::POWER,
    vehicle::POWER,
    vigour::POWER,
    wallcrawling::POWER,
    weapon_skill::POWER,
    weather::POWER,
];

/// The top Grade of a power that the book does not limit.
const OPEN_ENDED: u32 = 99;

/// What a power does. Write those fields that differ from [`Power::named`].
///
/// Each hook is given the power's owner and the power as they hold it. All but `complete`, `pool`,
/// `uses` and `switch` apply only while the power is at work.
pub struct Power {
    /// The keyword of its GH-POW id, which is stored in the log.
    pub key: &'static str,
    pub top_grade: u32,
    /// What may be written beside it on a sheet.
    pub details: &'static [Detail],
    /// Those of its details that a player chooses, in order.
    pub asks: &'static [Ask],
    /// The key of the choices that each give a Grade of the power they name.
    pub brings: &'static str,
    /// Refuses details that the power does not allow, alone or together.
    pub check: fn(&HeldPower) -> Decided,
    /// Writes on the sheet the other powers that it brings or raises. It is called whenever the
    /// sheet's powers are written, so it does nothing twice.
    pub fit: fn(&mut Decision, CharacterId, &HeldPower, &mut CharacterSheet) -> Decided,
    /// Rolls the numbers that are rolled once, if the sheet lacks them.
    pub complete: fn(&mut Decision, CharacterId, &mut HeldPower) -> Decided,
    /// Rolls what one more Grade adds to the attributes and hits of a sheet.
    pub gain: Option<fn(&mut Decision, &mut physique::Gain) -> Decided>,
    /// Adds to the working of a stat. It may read other stats, but not that one.
    pub modify: fn(Figures, &HeldPower, Stat, &mut Sum),
    /// Like `modify`, but after every power has had its say there.
    pub limit: fn(Figures, &HeldPower, Stat, &mut Sum),
    /// Hits that are lost before the owner's own.
    pub extra_hits: fn(&HeldPower) -> Hits,
    /// Whether it keeps another of the owner's powers, given by keyword, from working.
    pub suppresses: fn(&HeldPower, &str) -> bool,
    /// Whether the owner does the least damage that an attack can.
    pub enfeebles: fn(Figures, &HeldPower, &AttackForm) -> bool,
    /// Whether the owner makes no response to an attack, and so is not asked for one.
    pub ignores: fn(Figures, &HeldPower, &AttackInFlight) -> bool,
    /// What follows when an effect that it made has ended, however that came about.
    pub effect_ended: fn(&mut Decision, &Effect),
    /// Adds to what `status` shows of the owner.
    pub vitals: fn(&HeldPower, &mut Vitals),
    /// Adds to the owner's ways of moving.
    pub ways: fn(Figures, &HeldPower, &mut Vec<Way>),
    /// Adjusts, or objects to, each of the owner's ways of moving.
    pub steer: fn(Figures, &HeldPower, &mut Way),
    /// Follows up any move that the owner has made.
    pub moved: fn(&mut Decision, &Moved) -> Decided,
    /// Whether the owner acts ahead of their side's order of Dexterity (GH-TIME-04).
    pub goes_first: fn(&HeldPower) -> bool,
    /// Adds to the owner's attacks, or improves those in the list.
    pub arm: fn(Figures, &HeldPower, &mut Vec<AttackForm>),
    /// Adjusts, or objects to, any attack that the owner is about to make.
    pub aim: fn(Figures, &HeldPower, &mut Plan),
    /// Speeds up the owner's recovery.
    pub quicken: fn(&HeldPower, &mut Pace),
    /// Adjusts, or objects to, any attack that is about to be made on the owner.
    pub guard: fn(Figures, &HeldPower, &mut Plan),
    /// What follows once the owner has declared an attack.
    pub attacked: fn(&mut Decision, &HeldPower, &Plan),
    /// The key of the choices that name other powers which work only while this one does.
    pub houses: &'static str,
    /// What follows when one of its own attacks has become harm, and the response has softened it.
    pub landed: fn(&mut Decision, &AttackInFlight, &HarmInFlight) -> Decided,
    /// Why the owner cannot do something.
    pub bars: fn(Figures, Deed) -> Option<Refusal>,
    pub pool: fn(Figures, &HeldPower) -> Option<Pool>,
    pub responses: &'static [Response],
    /// What follows the Magic and Mental Attacks that it makes.
    pub stakes: &'static [Stakes],
    pub protection: Option<Protection>,
    /// Rolls to spare its owner a mishap, such as a critical miss.
    pub escapes_mishap: Option<fn(&mut Decision, CharacterId) -> Decided<bool>>,
    pub uses: &'static [Use],
    /// Adjusts, or objects to, the price of any of its own uses.
    pub reprice: fn(Figures, &Call, &mut Price),
    pub switch: Option<Switch>,
    pub tick: Option<Tick>,
}

/// What a power does when the clock has moved on by some Rounds. It refuses nothing of its own.
pub type Tick = fn(&mut Decision, CharacterId, &HeldPower, u32) -> Decided;

/// Something that may be written beside a power, as `key=value`.
#[derive(Clone, Copy)]
pub enum Detail {
    /// A keyword of the player's own, such as an energy type; as many of them as `most`.
    Choice { key: &'static str, most: usize },
    /// A number that is rolled once.
    Number {
        key: &'static str,
        least: i32,
        most: i32,
    },
}

impl Power {
    /// A power of one Grade that does nothing.
    pub const fn named(key: &'static str) -> Self {
        Self {
            key,
            top_grade: 1,
            details: &[],
            asks: &[],
            brings: "",
            check: |_| Ok(()),
            fit: |_, _, _, _| Ok(()),
            complete: |_, _, _| Ok(()),
            modify: |_, _, _, _| {},
            gain: None,
            limit: |_, _, _, _| {},
            extra_hits: |_| Hits::default(),
            suppresses: |_, _| false,
            enfeebles: |_, _, _| false,
            ignores: |_, _, _| false,
            effect_ended: |_, _| {},
            vitals: |_, _| {},
            ways: |_, _, _| {},
            steer: |_, _, _| {},
            moved: |_, _| Ok(()),
            goes_first: |_| false,
            arm: |_, _, _| {},
            aim: |_, _, _| {},
            quicken: |_, _| {},
            guard: |_, _, _| {},
            attacked: |_, _, _| {},
            houses: "",
            landed: |_, _, _| Ok(()),
            bars: |_, _| None,
            pool: |_, _| None,
            responses: &[],
            stakes: &[],
            protection: None,
            escapes_mishap: None,
            uses: &[],
            reprice: |_, _, _| {},
            switch: None,
            tick: None,
        }
    }

    /// Whether it is on, as far as the sheet goes.
    pub fn is_at_work(&self, held: &HeldPower) -> bool {
        match held.state() {
            PowerState::Unspecified => self.switch.is_none(),
            state => state == PowerState::On,
        }
    }
}

pub fn named(key: &str) -> Option<&'static Power> {
    // Every figure on a sheet looks each power up, so only those of the right initial are compared.
    static BY_INITIAL: LazyLock<[Vec<&Power>; 32]> = LazyLock::new(|| {
        std::array::from_fn(|place| {
            ALL.iter()
                .chain(imposed::ALL)
                .filter(|power| initial(power.key) == place)
                .collect()
        })
    });
    fn initial(key: &str) -> usize {
        usize::from(key.bytes().next().unwrap_or(0) % 32)
    }
    BY_INITIAL[initial(key)]
        .iter()
        .copied()
        .find(|power| power.key == key)
}

/// The power that someone typed.
pub fn choose(word: &str) -> Decided<&'static Power> {
    names::choose("power", word, ALL.iter().map(|power| (power.key, power)))
}

/// Refuses one more Grade of a power, if a sheet has no room for it.
pub fn room_for(sheet: &CharacterSheet, power: &Power) -> Decided {
    let mut sheet = sheet.clone();
    crate::sheet::grant::add_gift(&mut sheet, &held::fresh(power));
    if held::find(&sheet, power.key).is_some_and(|held| held.grade > power.top_grade) {
        let message = format!(
            "`{}` goes no higher than Grade {}.",
            power.key, power.top_grade
        );
        return Err(crate::forbidden(
            &format!("GH-POW-{}", power.key),
            message,
            "Choose another power.",
        ));
    }
    tough_skin::allows(&sheet)
}
