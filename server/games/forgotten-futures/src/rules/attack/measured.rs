//! An attack on a map, which supplies each target's `--feet` and `--obscured` (FF-R30, FF-R31).
//!
//! Everyone moves before anyone attacks, so an attack that has waited is measured again when it is rolled.

use longbox_rules::geometry::{Cover, Length, Point};
use longbox_rules::{CharacterId, Decided, Measures, Reason, Refusal, Telling, forbidden};

use super::AttackPlan;
use super::plan::MELEE_FEET;
use crate::proto::Circumstance::{LongRange, Obscured, ShortRange, TooClose};
use crate::proto::Manner;
use crate::stats::reach;
use crate::{Checking, Table};

/// An attack as it was typed, and what the map adds to that.
pub struct Measured {
    pub typed: AttackPlan,
    /// One for each target who is placed, if the attacker is. A blast has only the one, to its aim.
    bearings: Vec<Bearing>,
    /// Where a blast goes off, if the map is to say whom it catches.
    pub centre: Option<Point>,
    /// A flag makes it easier than the map would.
    pub is_eased_by_hand: bool,
}

/// From the attacker to one target.
struct Bearing {
    /// `None` for a point.
    target: Option<CharacterId>,
    /// The attack, with what the map supplies filled in.
    plan: AttackPlan,
    feet: i32,
    cover: Cover,
    /// Another target of the same burst stands in front.
    is_screened: bool,
    /// Why it cannot be attacked.
    obstacle: Option<Refusal>,
}

/// What is the same for all of an attack's targets.
struct Survey<'a> {
    table: &'a Table,
    attacker: CharacterId,
    from: Point,
    targets: &'a [CharacterId],
    typed: &'a AttackPlan,
}

impl Measured {
    /// With no `attacker` it is a blast that nobody aimed.
    pub fn new(
        table: &Table,
        attacker: Option<CharacterId>,
        targets: &[CharacterId],
        manner: &Manner,
    ) -> Decided<Self> {
        let typed = AttackPlan::new(table, attacker, targets, manner)?;
        let (is_area, mut aims) = (typed.weapon.is_area(), Vec::new());
        let placed = |&target: &CharacterId| Some((Some(target), table.board.place(target)?));
        match &manner.at {
            Some(at) => aims.push((None, table.room_on_map(at)?)),
            None if is_area => aims.extend(targets.first().and_then(placed)),
            None => aims.extend(targets.iter().filter_map(placed)),
        }
        let centre = aims.first().filter(|_| is_area).map(|&(_, at)| at);
        let is_spread_by_hand = !manner.from_centre.is_empty();
        let (mut bearings, mut is_eased_by_hand) = (Vec::new(), false);
        if let Some((attacker, from)) = attacker.and_then(|it| Some((it, table.board.place(it)?))) {
            let survey = Survey {
                table,
                attacker,
                from,
                targets,
                typed: &typed,
            };
            for (target, at) in aims {
                let bearing = survey.bearing(target, at)?;
                is_eased_by_hand |= survey.is_eased(&bearing);
                bearings.push(bearing);
            }
        }
        Ok(Self {
            typed,
            bearings,
            centre: centre.filter(|_| !is_spread_by_hand),
            is_eased_by_hand: is_eased_by_hand || centre.is_some() && is_spread_by_hand,
        })
    }

    /// Each reason why a target cannot be attacked.
    pub fn obstacles(&self) -> impl Iterator<Item = &Refusal> {
        self.bearings.iter().filter_map(|it| it.obstacle.as_ref())
    }

    /// Lets the attack go ahead, whatever is in its way.
    pub fn overrule(&mut self) {
        self.bearings.iter_mut().for_each(|it| it.obstacle = None);
    }

    /// The attack as it is made on one target, or with `None` the blast. It is `None` if that has got away.
    pub fn against(&self, target: Option<CharacterId>) -> Option<&AttackPlan> {
        let mut bearings = self.bearings.iter();
        match bearings.find(|it| target.is_none() || it.target == target) {
            Some(bearing) => bearing.obstacle.is_none().then_some(&bearing.plan),
            None => Some(&self.typed),
        }
    }

    /// Whether there is still anything to roll.
    pub fn can_be_made(&self) -> bool {
        match self.typed.weapon.is_area() {
            true => self.against(None).is_some(),
            false => (self.typed.shots.iter()).any(|it| self.against(Some(it.target)).is_some()),
        }
    }

    /// The range and cover of its first target, if they were measured: `30 ft, long range, partly
    /// behind the crates`.
    pub fn view(&self, table: &Table) -> Option<String> {
        let bearing = self.bearings.first()?;
        let bands = [
            (ShortRange, "short range"),
            (LongRange, "long range"),
            (TooClose, "too close"),
        ];
        let bands = bands
            .into_iter()
            .filter(|&(band, _)| bearing.plan.has(band));
        let mut parts = vec![format!("{} ft", bearing.feet)];
        parts.extend(bands.map(|(_, words)| words.to_owned()));
        let wall = bearing.cover.behind.map(|wall| table.wall_name(wall));
        parts.extend(wall.map(|wall| format!("partly behind {wall}")));
        Some(parts.join(", "))
    }

    /// Says what came from the map.
    pub fn tell(&self, cx: &mut Checking, attacker: CharacterId) {
        for bearing in &self.bearings {
            cx.remark(|table| {
                let about = [attacker].into_iter().chain(bearing.target);
                Telling::detail(about, "map", bearing.in_words(table, &self.typed))
            });
        }
    }
}

impl Bearing {
    fn in_words(&self, table: &Table, typed: &AttackPlan) -> String {
        if let Some(obstacle) = &self.obstacle {
            return obstacle.message.trim_end_matches('.').to_owned();
        }
        let name = self.target.map_or("the spot", |it| table.name(it));
        let mut text = format!("{name} is {} ft away", self.feet);
        if self.plan.manner.feet.is_none() || typed.manner.feet.is_some() {
            text += ", but the range is as typed";
        }
        match self.cover.behind.map(|wall| table.wall_name(wall)) {
            Some(wall) if self.cover.is_total() => text += &format!(", behind {wall}"),
            Some(wall) if self.target.is_some() => text += &format!(", partly behind {wall}"),
            _ if self.is_screened => text += ", behind another target",
            _ => {}
        }
        text
    }
}

impl Survey<'_> {
    fn bearing(&self, target: Option<CharacterId>, at: Point) -> Decided<Bearing> {
        let (person, feet) = (Measures::FEET.person, reach::feet(self.from.distance(at)));
        let cover = (self.table.map()?.plan()).cover(person.eyes(self.from), at, person);
        let is_screened = self.is_a_burst() && self.is_screened(at);
        let mut manner = self.typed.manner.clone();
        if !self.is_ranged_by_hand(feet) {
            manner.feet = Some(feet);
        }
        let is_partly_hidden = target.is_some() && cover.tenths > 0 && !cover.is_total();
        if (is_partly_hidden || is_screened) && !self.typed.has(Obscured) {
            manner.push_circumstances(Obscured);
        }
        let name = || target.map_or(at.to_string(), |it| self.table.name(it).to_owned());
        let obstacle = (self.too_far(name, feet))
            .or_else(|| self.unseen(name, cover))
            .or_else(|| self.beyond_a_throw(name, feet))
            .or_else(|| self.walled_off(target?, cover))
            .or_else(|| self.off_the_line(name, at));
        Ok(Bearing {
            target,
            plan: AttackPlan::new(self.table, Some(self.attacker), self.targets, &manner)?,
            feet,
            cover,
            is_screened,
            obstacle,
        })
    }

    fn is_ranged_by_hand(&self, feet: i32) -> bool {
        let typed = self.typed;
        // `--too-close` goes with any range but long.
        typed.manner.feet.is_some()
            || typed.has(ShortRange)
            || typed.has(LongRange)
            || typed.has(TooClose) && typed.weapon.at_range(feet).any(|it| it == LongRange)
    }

    fn is_eased(&self, bearing: &Bearing) -> bool {
        let (typed, feet) = (self.typed, bearing.feet);
        let escapes = |band| band != ShortRange && !typed.has(band);
        let is_nearer = (self.reach().or_else(|| self.longest_throw()))
            .is_some_and(|most| feet > most)
            || typed.weapon.at_range(feet).any(escapes);
        self.is_ranged_by_hand(feet) && is_nearer || bearing.cover.is_total() && typed.has(Obscured)
    }

    fn reach(&self) -> Option<i32> {
        let reach = self.typed.weapon.reach()?;
        Some(match self.targets.len() {
            1 => reach,
            _ => reach.min(MELEE_FEET),
        })
    }

    fn too_far(&self, name: impl Fn() -> String, feet: i32) -> Option<Refusal> {
        let reach = (self.reach()).filter(|&it| feet > it && !self.is_ranged_by_hand(feet))?;
        let (rule, limit) = match self.targets.len() {
            1 => ("FF-R26", format!("`{}` reaches", self.typed.weapon.name)),
            _ => ("FF-FIGHT-12", "each of several must be within".to_owned()),
        };
        let message = format!("{} is {feet} ft away, and {limit} {reach}.", name());
        let hint = "`move` closer with --toward, or use something that is thrown or fired.";
        Some(Refusal::new(Reason::TooFar, message, hint).rule(rule))
    }

    fn longest_throw(&self) -> Option<i32> {
        self.typed.weapon.longest_throw(self.table, self.attacker)
    }

    fn beyond_a_throw(&self, name: impl Fn() -> String, feet: i32) -> Option<Refusal> {
        let most =
            (self.longest_throw()).filter(|&it| feet > it && !self.is_ranged_by_hand(feet))?;
        let thrower = self.table.name(self.attacker);
        let message = format!(
            "{} is {feet} ft away, and {thrower} can throw {most}.",
            name()
        );
        let hint = "`move` closer with --toward, or use something that is fired.";
        Some(Refusal::new(Reason::TooFar, message, hint).rule("FF-R34"))
    }

    fn unseen(&self, name: impl Fn() -> String, cover: Cover) -> Option<Refusal> {
        let wall = (cover.behind).filter(|_| cover.is_total() && !self.typed.has(Obscured))?;
        let message = format!(
            "{} cannot see {} past {}.",
            self.table.name(self.attacker),
            name(),
            self.table.wall_name(wall)
        );
        let hint = "`move` for a view, or give --obscured if there is a glimpse.";
        Some(Refusal::new(Reason::OutOfSight, message, hint).rule("FF-R30"))
    }

    fn walled_off(&self, target: CharacterId, cover: Cover) -> Option<Refusal> {
        // Whoever gets here with no view has said that there is a gap.
        let matters = self.typed.weapon.is_melee() && !cover.is_total();
        matters.then(|| reach::walled_off(self.table, self.attacker, target))?
    }

    fn is_a_burst(&self) -> bool {
        self.typed.weapon.is_automatic() && self.targets.len() > 1
    }

    fn places(&self) -> impl Iterator<Item = Point> {
        (self.targets.iter()).filter_map(|&target| self.table.board.place(target))
    }

    fn is_screened(&self, at: Point) -> bool {
        let half = Length::from_hundredths(Measures::FEET.person.width.hundredths() / 2);
        self.places().any(|other| {
            let nearest = other.nearest_on(self.from, at);
            other != at && ![self.from, at].contains(&nearest) && nearest.distance(other) <= half
        })
    }

    /// A burst sweeps no more than 45 degrees to either side of its first target.
    fn off_the_line(&self, name: impl Fn() -> String, at: Point) -> Option<Refusal> {
        let first = self.places().next().filter(|_| self.is_a_burst())?;
        let offset = at.offset_from(self.from, first);
        (offset.aside.max(-offset.aside) > offset.ahead).then(|| {
            let message = format!("{} is over 45 degrees from the first target.", name());
            let hint = "A burst goes in one direction: name the middle target first, or fewer.";
            forbidden("FF-R31", message, hint)
        })
    }
}
