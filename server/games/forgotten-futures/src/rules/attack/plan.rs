//! Working an attack out, before any die is rolled (FF-FIGHT-04, FF-FIGHT-07, FF-FIGHT-11 to FF-FIGHT-21).

use longbox_rules::{CharacterId, Decided, Refusal, Sum, forbidden, names};

use crate::Table;
use crate::model::attack::CIRCUMSTANCES;
use crate::model::harm::{Cell, Columns};
use crate::model::limits::{MAX_FEET, MAX_STICKS, MAX_TARGETS, MAX_VALUE};
use crate::model::settings;
use crate::model::skills::{BRAWLING, MARTIAL_ARTS};
use crate::model::weapon::{BURST, FIST, KICK, Kind, Quirk, SINGLE_SHOT, Weapon};
use crate::proto::{Circumstance, Location, Manner, Mode, Rating};
use crate::stats::values::Faculty;
use crate::stats::{armour, weapons};

/// How near the targets of one melee attack must be.
pub const MELEE_FEET: i32 = 5;

/// One hit roll and what follows it; for an area weapon, one victim.
pub struct Shot {
    pub target: CharacterId,
    pub effect: Sum,
    pub columns: Columns,
    /// Feet from the centre of a blast.
    pub from_centre: i32,
}

/// All that is settled about an attack before its dice.
pub struct AttackPlan {
    pub manner: Manner,
    pub weapon: Weapon,
    pub shots: Vec<Shot>,
    /// What is rolled to hit, before any modifier.
    pub skill: Sum,
    /// Those that were named, and those that follow from the range.
    pub circumstances: Vec<Circumstance>,
    /// What the weapon and its use add to hit.
    pub handling: Sum,
    pub ammunition: i32,
    pub shelter: Option<Rating>,
    pub result: Option<Cell>,
    /// The rules that it breaks, which `--force` passes over.
    pub objections: Vec<Refusal>,
}

impl AttackPlan {
    /// With no `attacker` it is a blast that nobody aimed.
    pub fn new(
        table: &Table,
        attacker: Option<CharacterId>,
        targets: &[CharacterId],
        manner: &Manner,
    ) -> Decided<Self> {
        let wielder = attacker.unwrap_or(CharacterId(0));
        let shelter = Rating {
            name: manner.through.clone(),
            value: 0,
        };
        let mut plan = Self {
            manner: manner.clone(),
            weapon: weapons::wielded(table, wielder, &manner.weapon)?,
            shots: Vec::new(),
            skill: Sum::default(),
            circumstances: manner.circumstances().collect(),
            handling: Sum::default(),
            ammunition: 0,
            shelter: (!manner.through.is_empty())
                .then(|| armour::checked(&shelter))
                .transpose()?,
            result: (!manner.result.is_empty())
                .then(|| Cell::read(&manner.result))
                .transpose()?,
            objections: Vec::new(),
        };
        // Each step rests on the last: the figures must be sound to give a range, the range changes a
        // shot's Effect, and the number of shots decides which skill it takes.
        plan.check_figures(table, targets.len())?;
        plan.take_range()?;
        plan.line_up(table, wielder, targets)?;
        plan.take_skill(table, wielder);
        plan.check_reach(targets.len());
        plan.check_restraint(targets.len());
        Ok(plan)
    }

    /// The furthest column that the attack may reach.
    pub fn furthest(&self) -> usize {
        if self.has(Circumstance::Minimal) {
            0
        } else {
            2 - usize::from(self.has(Circumstance::Limited))
        }
    }

    fn object(&mut self, rule: &str, message: String, hint: &str) {
        self.objections.push(forbidden(rule, message, hint));
    }

    fn check_figures(&self, table: &Table, targets: usize) -> Decided {
        let (manner, weapon) = (&self.manner, &self.weapon);
        let fewest = usize::from(manner.at.is_none());
        Refusal::unless_within("The number of targets", targets, fewest, MAX_TARGETS)?;
        Refusal::unless_within(
            "The number of circumstances",
            manner.circumstances.len(),
            0,
            CIRCUMSTANCES.len(),
        )?;
        Refusal::unless_within("The modifier", manner.modifier, -MAX_VALUE, MAX_VALUE)?;
        Refusal::unless_within("The sticks", manner.sticks, 0, MAX_STICKS)?;
        for &feet in manner.feet.iter().chain(&manner.from_centre) {
            Refusal::unless_within("The feet", feet, 0, MAX_FEET)?;
        }
        Faculty::read(&manner.defence)?;
        let name = &weapon.name;
        let (rule, message, hint) = if manner.sticks > 0 && !weapon.has(Quirk::Sticks) {
            (
                "FF-FIGHT-17",
                format!("`{name}` does not come in sticks."),
                "Leave out --sticks.",
            )
        } else if manner.at.is_some() && !weapon.is_area() {
            (
                "FF-R32",
                format!("`{name}` is no area weapon, so it cannot be aimed at a point."),
                "Name a target in place of --at.",
            )
        } else if manner.at.is_some() && !manner.from_centre.is_empty() {
            (
                "FF-R32",
                "The map measures a blast that is aimed at a point.".to_owned(),
                "Leave out --at or --from-centre.",
            )
        } else if manner.from_centre.len() > if weapon.is_area() { targets } else { 0 } {
            (
                "FF-FIGHT-17",
                "Only an area weapon's targets have distances, one each.".to_owned(),
                "Leave the others out of --from-centre.",
            )
        } else if manner.aim() != Location::Unspecified
            && !table.settings.is_on(&settings::HIT_LOCATIONS)
        {
            (
                "FF-FIGHT-08",
                "This campaign has no hit locations.".to_owned(),
                "Leave out --aim, or turn on `setting hit-locations`.",
            )
        } else if manner.aim() != Location::Unspecified && weapon.is_area() {
            (
                "FF-R14",
                "An area weapon cannot be aimed at a location.".to_owned(),
                "Leave out --aim.",
            )
        } else {
            return Ok(());
        };
        Err(forbidden(rule, message, hint))
    }

    /// The mode that the attack is in, if its weapon has that mode for so many targets.
    fn mode(&self, targets: usize) -> Decided<Mode> {
        let (weapon, mode) = (&self.weapon, self.manner.mode());
        let is_limb = [FIST, KICK].contains(&&*weapon.name);
        let (fits, rule, what) = match mode {
            Mode::Unspecified if is_limb && targets == 2 => return Ok(Mode::FistAndKick),
            Mode::Unspecified => return Ok(mode),
            Mode::FistAndKick => (
                is_limb && targets <= 2,
                "FF-FIGHT-11",
                "A fist and a kick go unarmed, at one target or two.",
            ),
            Mode::Twice => {
                let repeats =
                    matches!(weapon.kind, Kind::Handgun | Kind::Shotgun) && weapon.targets > 1;
                (
                    repeats && targets == 1,
                    "FF-FIGHT-13",
                    "Only a handgun or a double shotgun fires twice, at one target.",
                )
            }
            Mode::BothBarrels => (
                both_barrels(weapon).is_some() && targets == 1,
                "FF-FIGHT-13",
                "Only a double shotgun fires both barrels, at one target.",
            ),
            Mode::Single => {
                let can = weapon.is_automatic() && weapon.kind != Kind::Gatling;
                (
                    can && targets == 1,
                    "FF-FIGHT-16",
                    "Only an automatic weapon that is no Gatling fires a single shot, at one target.",
                )
            }
        };
        if fits {
            Ok(mode)
        } else {
            Err(forbidden(
                rule,
                what,
                "Leave that flag out, or change the weapon or the targets.",
            ))
        }
    }

    fn line_up(&mut self, table: &Table, wielder: CharacterId, targets: &[CharacterId]) -> Decided {
        let (mode, weapon) = (self.mode(targets.len())?, self.weapon.clone());
        let most = if mode == Mode::FistAndKick {
            2
        } else {
            weapon.targets
        };
        if targets.len() > most {
            let message = format!(
                "`{}` can attack at most {}.",
                weapon.name,
                names::counted(most, "target")
            );
            return Err(forbidden("FF-FIGHT-22", message, "Name fewer."));
        }
        let (mut effect, mut columns) = (
            weapon.effect(table, wielder)?,
            Columns::read(&weapon.columns)?,
        );
        // FF-R13
        if targets.len() > 1 && !weapon.is_area() {
            self.handling.add("several targets", -2);
            effect.add(
                "several targets",
                if weapon.is_melee() || weapon.is_automatic() {
                    -2
                } else {
                    0
                },
            );
        }
        self.handling.add(
            "automatic",
            (weapon.is_automatic() && mode != Mode::Single).into(),
        );
        if let Some((at_short_range, heavier)) =
            both_barrels(&weapon).filter(|_| mode == Mode::BothBarrels)
        {
            self.handling.add("both barrels", 1);
            columns = Columns::read(heavier)?;
            if self.has(Circumstance::ShortRange) {
                effect = Sum::of("Effect", at_short_range);
            }
        }
        if let Some((normal, long)) = weapon.quirk(|quirk| {
            if let Quirk::Fades(normal, long) = quirk {
                Some((normal, long))
            } else {
                None
            }
        }) {
            let lost = if self.has(Circumstance::LongRange) {
                long
            } else {
                normal * i32::from(!self.has(Circumstance::ShortRange))
            };
            effect.add("range", -lost);
        }
        effect.add("sticks", effect_of_sticks(self.manner.sticks));

        let doubled = targets.len() == 1 && matches!(mode, Mode::Twice | Mode::FistAndKick);
        for (place, &target) in targets
            .iter()
            .chain(targets.iter().filter(|_| doubled))
            .enumerate()
        {
            let columns = match (mode, place) {
                (Mode::FistAndKick, _) => {
                    Columns::read(&weapons::choose(table, [FIST, KICK][place.min(1)])?.columns)?
                }
                _ => columns.clone(),
            };
            let from_centre = self.manner.from_centre.get(place).copied().unwrap_or(0);
            self.shots.push(Shot {
                target,
                effect: effect.clone(),
                columns,
                from_centre,
            });
        }
        self.ammunition = match mode {
            Mode::Single => SINGLE_SHOT,
            _ if weapon.is_automatic() => BURST,
            Mode::BothBarrels => 2,
            _ => self.shots.len() as i32,
        };
        Ok(())
    }

    /// Several blows, or a longbow's two targets, are rolled with Martial Arts however good another skill
    /// is (FF-FIGHT-11, FF-FIGHT-12).
    fn take_skill(&mut self, table: &Table, wielder: CharacterId) {
        let (weapon, sheet) = (self.weapon.clone(), table.game.sheet_of(wielder));
        let several =
            self.shots.len() > 1 && (weapon.is_melee() || weapon.has(Quirk::MartialTargets));
        let martial = MARTIAL_ARTS.value(table, sheet);
        if martial.is_none() && (several || weapon.has(Quirk::NeedsMartialArts)) {
            let what = if several {
                "More than one attack with"
            } else {
                "Using"
            };
            self.object(
                "FF-FIGHT-12",
                format!("{what} `{}` takes Martial Arts.", weapon.name),
                "Make one attack with something else.",
            );
        }
        self.skill = martial
            .filter(|_| several)
            .unwrap_or_else(|| weapon.skill(table, wielder));

        // Nobody is too close for a brawler, even one with a chair (FF-FIGHT-21).
        let is_brawling = match weapon.kind {
            Kind::Unarmed | Kind::Natural => true,
            Kind::Improvised => {
                !several && BRAWLING.rating(table, sheet) >= Some(self.skill.total())
            }
            _ => false,
        };
        if is_brawling {
            self.circumstances
                .retain(|&found| found != Circumstance::TooClose);
        }
    }

    /// FF-FIGHT-12, FF-R26
    fn check_reach(&mut self, targets: usize) {
        let Some((feet, reach)) = self.manner.feet.zip(self.weapon.reach()) else {
            return;
        };
        if targets > 1 && feet > MELEE_FEET {
            let message = format!("Several targets in melee must be within {MELEE_FEET} ft.");
            self.object("FF-FIGHT-12", message, "Attack one of them.");
        } else if feet > reach {
            let message = format!("`{}` reaches {reach} ft, and not {feet}.", self.weapon.name);
            self.object(
                "FF-R26",
                message,
                "`move` closer, or use something that is thrown or fired.",
            );
        }
    }

    /// FF-FIGHT-07
    fn check_restraint(&mut self, targets: usize) {
        let weapon = &self.weapon;
        let wild = weapon.kind == Kind::Shotgun
            || weapon.is_automatic()
            || weapon.is_area()
            || targets > 1;
        if wild && self.furthest() < 2 {
            let message = "Damage cannot be held back with a shotgun, an automatic or area weapon, or on several targets.";
            self.object(
                "FF-FIGHT-07",
                message.to_owned(),
                "Leave out --limited and --minimal.",
            );
        }
    }
}

/// What so many sticks add to the Effect of one (FF-FIGHT-17).
pub fn effect_of_sticks(sticks: i32) -> i32 {
    2 * (sticks - 1).max(0)
}

fn both_barrels(weapon: &Weapon) -> Option<(i32, &'static str)> {
    weapon.quirk(|quirk| {
        if let Quirk::BothBarrels(effect, columns) = quirk {
            Some((effect, columns))
        } else {
            None
        }
    })
}
