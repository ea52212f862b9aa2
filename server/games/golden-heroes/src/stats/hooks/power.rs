//! What a power is, and its hooks, grouped by when they fire.

use longbox_rules::geometry::Body;
use longbox_rules::{CharacterId, Decided, Refusal, Vitals};

use crate::model::attack::AttackInFlight;
use crate::model::effect_key::EffectKey;
use crate::model::harm::HarmInFlight;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, Table};
use crate::proto::{
    AttackForm, Bond, CharacterSheet, Effect, HeldPower, Hits, Modifier, Moved, PowerState, Stat,
};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::{Aim, Limbs, Plan, Protection, Stakes};
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::Response;
use crate::stats::hooks::touch::{Proof, Touch};
use crate::stats::hooks::uses::{Call, Price, Switch, Use};
use crate::stats::movement::Way;
use crate::stats::pools::Pool;
use crate::stats::recovery::Pace;

/// The top Grade of a power that the book does not limit.
pub const OPEN_ENDED: u32 = 99;

/// What a power does. Write those fields that differ from [`Power::named`], and in each group of hooks
/// those that differ from its `NONE`.
///
/// A hook is given the power's owner and the power as they hold it. Those of `sheet` and `making`
/// always apply, as do `pool`, `uses` and `switch`. The rest apply only while the power is at work,
/// unless they say otherwise. Each hook is called for one power after another in the registry's order, and
/// once for a power that is both owned and lent. Whatever must follow other powers belongs in a later hook.
pub struct Power {
    /// The keyword of its GH-POW id, which is stored in the log.
    pub key: &'static str,
    pub top_grade: u32,
    pub pool: fn(Stats, &HeldPower) -> Option<Pool>,
    pub uses: &'static [Use],
    /// Adjusts, or objects to, the price of any of its own uses.
    pub before_own_use: fn(Stats, &Call, &mut Price),
    pub switch: Option<Switch>,
    pub responses: &'static [Response],
    /// What follows the Magic and Mental Attacks that it makes.
    pub stakes: &'static [Stakes],
    /// The keys of those of its effects that have only fields which `effect start` can fill in. One that
    /// is left out here is taken for the referee's.
    pub plain_effects: &'static [EffectKey<'static>],
    /// Why the owner cannot do something.
    pub bars: fn(Stats, Deed) -> Option<Refusal>,
    pub sheet: SheetHooks,
    pub making: MakingHooks,
    pub stats: StatHooks,
    pub attack: AttackHooks,
    pub defence: DefenceHooks,
    pub movement: MovementHooks,
    pub time: TimeHooks,
}

/// When a sheet is written or checked. These apply whether or not the power is at work.
pub struct SheetHooks {
    /// What may be written beside it on a sheet.
    pub details: &'static [Detail],
    /// Those of its details that a player chooses, in order.
    pub asks: &'static [Ask],
    /// The key of the choices that each give a Grade of the power they name.
    pub brings: &'static str,
    /// The key of the choices that name other powers which work only while this one does.
    pub houses: &'static str,
    /// Whether it keeps another of the owner's powers, given by keyword, from working.
    pub suppresses: fn(&HeldPower, &str) -> bool,
    /// Refuses details that the power does not allow, alone or together.
    pub check: fn(&HeldPower) -> Decided,
    /// Refuses any sheet, with this power or without, that breaks a rule of its own which the referee may waive.
    pub allows: fn(&CharacterSheet) -> Decided,
    /// Writes on the sheet the other powers that it brings. It is called whenever the
    /// sheet's powers are written, so it does nothing twice.
    pub when_written: fn(&mut Decision, CharacterId, &HeldPower, &mut CharacterSheet) -> Decided,
    /// Like `when_written`, once every power has brought what it brings.
    pub after_all_written: fn(&HeldPower, &mut CharacterSheet),
    /// Adds to a copy of the owner's own power the same power as it is lent to them. It takes nothing away.
    pub merge: fn(&mut HeldPower, &HeldPower),
    /// Rolls the numbers that are rolled once, if the sheet lacks them.
    pub before_play: fn(&mut Decision, CharacterId, &mut HeldPower) -> Decided,
    /// Adds to the numbers that were rolled once, if they have been, what so many more Grades give.
    pub when_raised: fn(&mut Decision, CharacterId, &mut HeldPower, u32) -> Decided,
    /// Rolls what one more Grade adds to the attributes and hits of a sheet.
    pub when_grade_gained: Option<fn(&mut Decision, &mut Gain) -> Decided>,
}

impl SheetHooks {
    pub const NONE: Self = Self {
        details: &[],
        asks: &[],
        brings: "",
        houses: "",
        suppresses: |_, _| false,
        check: |_| Ok(()),
        allows: |_| Ok(()),
        when_written: |_, _, _, _| Ok(()),
        after_all_written: |_, _| {},
        merge: held::merge,
        before_play: |_, _, _| Ok(()),
        when_raised: |_, _, _, _| Ok(()),
        when_grade_gained: None,
    };
}

/// When a hero is made from Power Rolls.
pub struct MakingHooks {
    /// Its first Grade takes two Power Rolls (GH-R36).
    pub takes_second_roll: bool,
    /// It shares a line of the table with another power, and the player picks one.
    pub shares_a_line: bool,
    /// The items that come with it, besides any `weapons`. Each is one of a new hero's three (GH-GEN-10).
    pub gear: fn(&HeldPower) -> Vec<&str>,
    /// The weapons that it gives the owner of a sheet; none if the sheet lacks it.
    pub weapons: fn(&CharacterSheet) -> Vec<&str>,
}

impl MakingHooks {
    pub const NONE: Self = Self {
        takes_second_roll: false,
        shares_a_line: false,
        gear: |_| Vec::new(),
        weapons: |_| Vec::new(),
    };
    /// For a power that is itself an item.
    pub const ITEM: Self = Self {
        gear: |power| vec![&power.name],
        ..Self::NONE
    };
    /// For a power that needs a costume which changes with its wearer.
    pub const COSTUME: Self = Self {
        gear: |_| vec!["a destabilised costume"],
        ..Self::NONE
    };
}

/// When the owner's stats are worked out or shown.
pub struct StatHooks {
    /// Adds to the working of a stat. It may read other stats, but not that one. The result is cached:
    /// [`cache`](crate::model::cache) says what else it may read.
    pub modify: fn(Stats, &HeldPower, Stat, &mut Sum),
    /// Like `modify`, but after every power has had its say there.
    pub limit: fn(Stats, &HeldPower, Stat, &mut Sum),
    /// How many Sizes heavier it makes the owner, to lift or to throw. Anyone must be able to see why.
    pub sizes_heavier: fn(Stats, &HeldPower) -> i32,
    /// How large it makes the owner on a map. Anyone must be able to see why.
    pub resize: fn(Body) -> Body,
    /// Hits that are lost before the owner's own.
    pub extra_hits: fn(&HeldPower) -> Hits,
    /// Adds to what `status` shows of the owner.
    pub vitals: fn(&HeldPower, &mut Vitals),
}

impl StatHooks {
    pub const NONE: Self = Self {
        modify: |_, _, _, _| {},
        limit: |_, _, _, _| {},
        sizes_heavier: |_, _| 0,
        resize: |body| body,
        extra_hits: |_| Hits::default(),
        vitals: |_, _| {},
    };
}

/// When the owner attacks.
pub struct AttackHooks {
    /// Adds to the owner's attacks. They are cached as stats are, so whatever depends on pools or on
    /// the Round belongs in `before_own_attack`.
    pub add_attacks: fn(Stats, &HeldPower, &mut Vec<AttackForm>),
    /// Improves one of the owner's attacks, whichever power added it.
    pub improve_attack: fn(Stats, &HeldPower, &mut AttackForm),
    /// Adds attacks that take after others, once those have been improved.
    pub add_variants: fn(Stats, &HeldPower, &mut Vec<AttackForm>),
    /// Whether it adds to the damage of an attack that it does not give.
    pub strengthens: fn(Stats, &HeldPower, &AttackForm) -> bool,
    /// Adds modifiers to every blow with a form, be it an attack, a parry, a hold or a throw. They are
    /// read like the form's own.
    pub with_any_blow: fn(Stats, &HeldPower, &AttackForm, &mut Vec<Modifier>),
    /// The Strength that it adds to some limbs alone.
    pub adds_strength: fn(&HeldPower, Limbs) -> i32,
    /// Adjusts any strike roll of the owner's, once all else has been counted.
    pub before_own_strike_roll: fn(Stats, &HeldPower, &mut Aim),
    /// Whether the owner finds someone so many metres off whom others overlook.
    pub detects: fn(&HeldPower, i32) -> bool,
    /// Adjusts, or objects to, any attack that the owner is about to make.
    pub before_own_attack: fn(Stats, &HeldPower, &mut Plan),
    /// What follows once the owner has declared an attack.
    pub after_own_attack: Option<fn(&mut Checking, &HeldPower, &Plan)>,
    /// What follows once the owner has attacked anyone, by a strike or by a hostile use of a power.
    pub after_own_hostility: Option<fn(&mut Checking, CharacterId)>,
    /// What follows when one of its own attacks has become harm, and the response has softened it.
    pub after_own_hit: fn(&mut Decision, &AttackInFlight, &HarmInFlight) -> Decided,
    /// Whether the owner does the least damage that an attack can.
    pub enfeebles: fn(Stats, &HeldPower, &AttackForm) -> bool,
    /// Whether one of its attacks is made by hand, or with a held weapon, though not by muscle.
    pub takes_a_hand: fn(&AttackForm) -> bool,
    /// Being held does not hinder its attacks, bar those that take a hand.
    pub needs_no_limbs: bool,
    /// The owner's blows by muscle knock a minor thug out, and do not merely stun.
    pub makes_muscle_major: bool,
    /// The pool of which a critical miss can waste a point.
    pub pool_wasted_by_a_miss: Option<&'static str>,
}

impl AttackHooks {
    pub const NONE: Self = Self {
        add_attacks: |_, _, _| {},
        improve_attack: |_, _, _| {},
        add_variants: |_, _, _| {},
        strengthens: |_, _, _| false,
        with_any_blow: |_, _, _, _| {},
        adds_strength: |_, _| 0,
        before_own_strike_roll: |_, _, _| {},
        detects: |_, _| false,
        before_own_attack: |_, _, _| {},
        after_own_attack: None,
        after_own_hostility: None,
        after_own_hit: |_, _, _| Ok(()),
        enfeebles: |_, _, _| false,
        takes_a_hand: |_| false,
        needs_no_limbs: false,
        makes_muscle_major: false,
        pool_wasted_by_a_miss: None,
    };
}

/// When the owner is attacked or harmed.
pub struct DefenceHooks {
    /// Adjusts, or objects to, any attack that is about to be made on the owner.
    pub before_attack_on_owner: fn(Stats, &HeldPower, &mut Plan),
    /// Why a foe who does not detect them cannot single out the owner for a strike or a hostile use.
    pub escapes_notice: fn(Stats) -> Option<Refusal>,
    /// Changes which of the owner's attacks can parry, or how well. They are cached as attacks are.
    pub adjust_parries: fn(Stats, &HeldPower, &mut Vec<AttackForm>),
    /// The Grade at which the owner makes a Judo Throw, if they have learnt it (GH-RESP-15).
    pub judo_grade: Option<fn(&HeldPower) -> Option<i32>>,
    /// What keeps something from affecting the owner at all. One that only lessens harm is a
    /// `protection`.
    pub proof: fn(Stats, &HeldPower, Touch) -> Option<Proof>,
    /// Rolls to spare its owner harm, or a mishap such as a critical miss.
    pub escapes_mishap: Option<fn(&mut Decision, CharacterId) -> Decided<bool>>,
    pub protection: Option<Protection>,
    /// Whether a Defence Class of 3 stops only the HTK of weak attacks (GH-R24).
    pub lets_weak_htc_through: fn(Stats) -> bool,
}

impl DefenceHooks {
    pub const NONE: Self = Self {
        before_attack_on_owner: |_, _, _| {},
        escapes_notice: |_| None,
        adjust_parries: |_, _, _| {},
        judo_grade: None,
        proof: |_, _, _| None,
        escapes_mishap: None,
        protection: None,
        lets_weak_htc_through: |_| false,
    };
}

/// When the owner moves.
pub struct MovementHooks {
    /// Adds to the owner's ways of moving.
    pub add_ways: fn(Stats, &HeldPower, &mut Vec<Way>),
    /// Adjusts, or objects to, each of the owner's ways of moving.
    pub before_own_move: fn(Stats, &HeldPower, &mut Way),
    /// Follows up any move that the owner has made.
    pub after_own_move: fn(&mut Decision, &Moved) -> Decided,
    /// A pulled muscle stops it.
    pub needs_legs_or_wings: bool,
    /// What it adds to Move and to a charge does not count in a leap or in the air.
    pub needs_the_ground: bool,
}

impl MovementHooks {
    pub const NONE: Self = Self {
        add_ways: |_, _, _| {},
        before_own_move: |_, _, _| {},
        after_own_move: |_, _| Ok(()),
        needs_legs_or_wings: false,
        needs_the_ground: false,
    };
}

/// When turns are ordered, time passes, or something runs out.
pub struct TimeHooks {
    /// Whether the owner acts ahead of their side's order of Dexterity (GH-TIME-04).
    pub goes_first: fn(&HeldPower) -> bool,
    pub when_turn_comes: Option<fn(&mut Checking, CharacterId)>,
    /// Speeds up the owner's recovery, or holds it back.
    pub before_recovery: fn(&HeldPower, &mut Pace),
    pub after_time_passes: Option<Tick>,
    /// What follows when an effect that it made has ended, however that came about.
    pub after_effect_ends: fn(&mut Checking, &Effect),
    /// Those whom it brings to the table for a while. It applies even once the power is gone.
    pub follower: Option<Follower>,
    /// Follows every check for followers who must leave, whoever has the power.
    pub after_followers_leave: Option<fn(&mut Checking)>,
}

impl TimeHooks {
    pub const NONE: Self = Self {
        goes_first: |_| false,
        when_turn_comes: None,
        before_recovery: |_, _| {},
        after_time_passes: None,
        after_effect_ends: |_, _| {},
        follower: None,
        after_followers_leave: None,
    };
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
            pool: |_, _| None,
            uses: &[],
            before_own_use: |_, _, _| {},
            switch: None,
            responses: &[],
            stakes: &[],
            plain_effects: &[],
            bars: |_, _| None,
            sheet: SheetHooks::NONE,
            making: MakingHooks::NONE,
            stats: StatHooks::NONE,
            attack: AttackHooks::NONE,
            defence: DefenceHooks::NONE,
            movement: MovementHooks::NONE,
            time: TimeHooks::NONE,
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

/// What one Power Roll can buy besides a Grade (GH-GEN-06).
pub struct Extra {
    pub key: &'static str,
    pub gives: &'static str,
    /// The power that it adds or changes, as `--power` takes it; `None` if the sheet cannot have it.
    pub written: fn(&CharacterSheet) -> Option<String>,
}

/// A kind of follower that a power brings, and that does not stay for ever.
#[derive(Clone, Copy)]
pub struct Follower {
    pub bond: Bond,
    /// Whether what brought one has ended, so that they leave at no cost.
    pub has_lapsed: fn(&Table, CharacterId) -> bool,
    /// What it costs their master when one is destroyed or runs out of time, and the Round of that.
    pub when_lost: fn(&mut Checking, CharacterId, u64),
}

/// A Grade being gained: its power, and the sheet that it adds to.
pub struct Gain<'a> {
    pub who: CharacterId,
    pub power: &'a mut HeldPower,
    pub sheet: &'a mut CharacterSheet,
}
