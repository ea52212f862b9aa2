//! Whom an area blast catches on a map, and who is in front of whom (GH-POW-energy-area, GH-WPN-05).

use longbox_rules::geometry::{Length, Point};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use crate::model::pattern::{Footprint, SQUARE};
use crate::model::{Checking, Table, forms};
use crate::proto::{Condition, Quality};
use crate::stats::hooks::attack::{Aiming, Plan};
use crate::stats::sighting::{self, Sighting, Spot};
use crate::{forbidden, text};

const RULE: &str = "GH-POW-energy-area";
/// In place of a pattern, for a blast that is to strike one target.
pub const SINGLE: &str = "single";
/// Of those in view, and again of those who are hidden. Their attacks must fit in one commit.
const MOST_CAUGHT: usize = 100;

/// One of an attack's targets.
#[derive(Clone, Copy)]
pub struct Caught {
    pub who: CharacterId,
    /// Whoever may shield them, who is earlier among the targets.
    pub behind: Option<CharacterId>,
}

/// An area blast as it falls on the map.
pub struct Blast {
    pattern: String,
    /// In the order of `--also` and `--beyond`: any named target, the rest in the open, those behind.
    pub in_view: Vec<Caught>,
    /// No refusal, offer or choice may depend on these. So they shield nobody who is in view.
    pub hidden: Vec<Caught>,
}

impl Blast {
    /// `None` for an attack whose targets are only those that its order names.
    pub fn of(table: &Table, plan: &Plan) -> Decided<Option<Self>> {
        let (Aiming::At(aim), Some(pattern)) = (plan.aiming, pattern(table, plan)?) else {
            return Ok(None);
        };
        let Some(footprint) = footprint(table, plan, aim, &pattern)? else {
            return Ok(None);
        };
        let (firer, named) = (plan.attacker, aim.character());
        let here = table.place_of(firer)?;
        let is_caught = |&(who, at): &(CharacterId, Point)| {
            Some(who) == named
                || (who != firer && footprint.covers(at) && is_exposed(table, firer, who))
        };
        let mut all = Vec::from_iter(table.board.characters().filter(is_caught));
        let is_hidden = |who| Some(who) != named && table.cast.get(who).is_some_and(|it| it.hidden);
        all.sort_by_key(|&(who, at)| (is_hidden(who), here.distance(at)));
        let seen = all.partition_point(|&(who, _)| !is_hidden(who));
        Refusal::unless_within("The number caught", seen, 0, MOST_CAUGHT).map_err(|no| {
            Refusal {
                hint: "Aim elsewhere, or name those who are caught with --also.".to_owned(),
                ..no
            }
        })?;
        all.truncate(seen + MOST_CAUGHT);

        let mut in_view =
            Vec::from_iter(all.iter().enumerate().map(|(place, &(who, at))| Caught {
                who,
                behind: screen(table, [here, at], &all[..place]),
            }));
        let hidden = in_view.split_off(seen);
        in_view.sort_by_key(|it| {
            (
                it.behind.is_some(),
                it.behind.is_some() || Some(it.who) != named,
            )
        });
        Ok(Some(Self {
            pattern,
            in_view,
            hidden,
        }))
    }

    /// `the line catches Thug1 and Thug3 (behind Thug1)`.
    pub fn describe(&self, table: &Table) -> String {
        let caught = Vec::from_iter(self.in_view.iter().map(|it| match it.behind {
            Some(front) => format!("{} (behind {})", table.name(it.who), table.name(front)),
            None => table.name(it.who).to_owned(),
        }));
        let whom = match caught.is_empty() {
            true => "nobody in view".to_owned(),
            false => names::list(&caught, "and"),
        };
        format!("the {} catches {whom}", self.pattern)
    }

    pub fn tell(&self, cx: &mut Checking, firer: CharacterId) {
        cx.remark(|table| {
            let about = [firer]
                .into_iter()
                .chain(self.in_view.iter().map(|it| it.who));
            Telling::detail(about, text::sighting::LABEL, self.describe(table))
        });
    }
}

/// Whether the order calls for a pattern in so many words.
fn is_asked_for(plan: &Plan) -> bool {
    let order = plan.order;
    order.at.is_some() || !["", SINGLE].contains(&names::key(&order.pattern).as_str())
}

/// The pattern that is to be laid on the map, if any.
fn pattern(table: &Table, plan: &Plan) -> Decided<Option<String>> {
    let (order, form) = (plan.order, &plan.form.name);
    let is_area = forms::has_quality(&plan.form, Quality::Area) && order.grip.is_none();
    let names_others = order.also_caught.len() + order.screened.len() > 0;
    if order.at.is_some() && !is_area {
        let message = format!("`{form}` is not an area blast.");
        return Err(forbidden(RULE, message, "Name a target in place of --at."));
    }
    if !order.pattern.is_empty() && plan.patterns.is_empty() {
        let message = format!("`{form}` cannot be given a shape.");
        return Err(forbidden(RULE, message, "Leave out --pattern."));
    }
    let chosen = match order.pattern.as_str() {
        "" => plan.patterns.first().map_or(SQUARE, String::as_str),
        word => {
            let known = plan.patterns.iter().map(String::as_str).chain([SINGLE]);
            names::choose("pattern", word, known.map(|it| (it, it)))?
        }
    };
    let is_laid = is_area && chosen != SINGLE && !names_others;
    if is_asked_for(plan) {
        if !is_laid {
            let message = "With --at or a pattern, the map says who is caught.";
            let hint = "Give those, or else name the targets with --also and --beyond.";
            return Err(Refusal::new(Reason::BadUsage, message, hint));
        }
        table.place_of(plan.attacker)?;
        if order.at.is_none() {
            table.place_of(plan.target)?;
        }
    }
    Ok((is_laid && plan.sighting.is_some()).then(|| chosen.to_owned()))
}

/// `None` if the pattern cannot take in its aim and was not asked for, so that one target is struck.
fn footprint(table: &Table, plan: &Plan, aim: Spot, pattern: &str) -> Decided<Option<Footprint>> {
    let (here, range) = (table.place_of(plan.attacker)?, plan.form.range);
    let Some(there) = aim.place(table) else {
        return Ok(None);
    };
    if plan.patterns.is_empty() {
        return Ok(Some(Footprint::of_a_shell(here, there)));
    }
    let footprint = Footprint::shaped(pattern, here, there, Length::whole(range.into()));
    let metres = sighting::metres(here.distance(there));
    if metres <= range && footprint.covers(there) {
        return Ok(Some(footprint));
    }
    if !is_asked_for(plan) {
        return Ok(None);
    }
    let limit = format!("a {pattern} does not reach so far: it must end within {range} m");
    Err(text::sighting::too_far(table, plan.attacker, aim, metres, &limit).rule(RULE))
}

/// Whether there is life in someone, and some of them is open to the firer.
fn is_exposed(table: &Table, firer: CharacterId, who: CharacterId) -> bool {
    !table.game.character(who).is(Condition::Dead)
        && Sighting::new(table, firer, who.into(), None).is_some_and(|it| it.blocked_by().is_none())
}

/// The last of those `nearer` who is up, and within their own width of the line of fire.
fn screen(
    table: &Table,
    [firer, target]: [Point; 2],
    nearer: &[(CharacterId, Point)],
) -> Option<CharacterId> {
    let is_in_the_way = |&&(who, at): &&(CharacterId, Point)| {
        let (passing, body) = (at.nearest_on(firer, target), table.body(who.into()));
        ![firer, target].contains(&passing)
            && passing.flat_distance(at) <= body.width
            && passing.distance(at) < body.height
            && !table.game.character(who).is_down()
    };
    nearer.iter().rfind(is_in_the_way).map(|&(who, _)| who)
}
