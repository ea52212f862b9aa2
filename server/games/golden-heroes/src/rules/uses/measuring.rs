//! What a map says of a use of a power: whether it gets to its targets, and who is in its area.

use longbox_rules::geometry::{Length, Passage, Point};
use longbox_rules::{CharacterId, Refusal, Secrecy, Telling, names};

use crate::model::{Checking, Table};
use crate::rules::reach;
use crate::stats::hooks::uses::{Area, Call, Contact};
use crate::stats::sighting::{self, Sighting};
use crate::text;

const RANGE: &str = "range";

/// To a target, as the map has it. `None` unless both are on one.
pub fn metres(table: &Table, call: &Call, target: CharacterId) -> Option<i32> {
    let distance = table.board.distance(call.who, target);
    distance
        .filter(|_| target != call.who)
        .map(sighting::metres)
}

fn range(call: &Call) -> Option<i32> {
    call.usage.range.or(call.usage.range_on_a_map)
}

/// Why the map keeps a use from one of its targets.
pub fn objection(table: &Table, call: &Call, target: CharacterId) -> Option<Refusal> {
    let (who, usage, metres) = (call.who, call.usage, metres(table, call, target)?);
    if let Some(most) = range(call).filter(|&most| metres > most && !call.has(RANGE)) {
        let limit = format!("`{}` works within {most} m", usage.name);
        return Some(
            text::sighting::too_far(table, who, target.into(), metres, &limit).rule(usage.rule),
        );
    }
    match usage.contact {
        Contact::Unneeded => None,
        Contact::Touch => reach::objection(table, who, target.into(), usage.rule),
        Contact::Sight => {
            let seen = Sighting::new(table, who, target.into(), None)?;
            let behind = seen.blocked_by().or(seen.veil)?;
            Some(text::sighting::out_of_sight(table, who, seen.of, behind).rule(usage.rule))
        }
    }
}

/// Everyone who is placed within so many metres of a point, whether hidden or not.
pub fn within(table: &Table, centre: Point, metres: i32) -> impl Iterator<Item = CharacterId> {
    let is_near = move |at| sighting::metres(centre.distance(at)) <= metres;
    (table.board.characters()).filter_map(move |(who, at)| is_near(at).then_some(who))
}

/// Everyone whom the map puts in a use's area, whether hidden or not.
fn covered(table: &Table, call: &Call) -> Option<Vec<CharacterId>> {
    Some(match call.usage.area? {
        Area::Circle(radius) => within(table, table.board.place(call.who)?, radius).collect(),
        Area::Square => {
            let (floor, middle) = (table.board.plan()?, table.board.place(call.target())?);
            let is_inside = |&(who, at): &(CharacterId, Point)| {
                let offsets = [
                    at.x() - middle.x(),
                    at.y() - middle.y(),
                    at.height() - middle.height(),
                ];
                let half = Length::whole(1);
                who != call.who
                    && offsets.iter().all(|it| (-half..=half).contains(it))
                    && floor.is_clear(middle, at, Passage::Sight)
            };
            table
                .board
                .characters()
                .filter(is_inside)
                .map(|it| it.0)
                .collect()
        }
    })
}

/// Whether a call says for itself who is in its area.
fn names_those_caught(call: &Call) -> bool {
    match call.usage.area {
        Some(Area::Square) => call.targets.len() > 1,
        Some(Area::Circle(_)) => !call.targets.is_empty(),
        None => false,
    }
}

/// Those whom the map puts in a use's area, unless the call names them. Some may be hidden, so this is
/// for `perform` alone.
pub fn caught(table: &Table, call: &Call) -> Option<Vec<CharacterId>> {
    covered(table, call).filter(|_| !names_those_caught(call))
}

fn in_view(table: &Table, mut all: Vec<CharacterId>) -> Vec<CharacterId> {
    all.retain(|&who| table.cast.get(who).is_some_and(|it| !it.hidden));
    all.sort_unstable();
    all
}

/// Declares the ways in which a player would do better than the map allows.
pub fn claim(cx: &mut Checking, call: &Call) {
    cx.claim(call.who, |table, claims| {
        for &target in &call.targets {
            if let (Some(metres), Some(most)) = (metres(table, call, target), range(call)) {
                let name = table.name(target);
                let wording = format_args!("that {name} is not {metres} m off, as on the map");
                claims.helping(call.has(RANGE) && metres > most, wording);
            }
        }
        if let Some(covered) = covered(table, call).filter(|_| names_those_caught(call)) {
            let mut named = call.targets.clone();
            named.retain(|&who| table.board.place(who).is_some());
            let differs = in_view(table, named) != in_view(table, covered);
            claims.helping(differs, "who is in the area, which is not as on the map");
        }
    });
}

/// Says what the map supplied, under the use's headline.
pub fn tell(cx: &mut Checking, call: &Call) {
    let is_measured = range(call).is_some() && !call.has(RANGE);
    for &target in call.targets.iter().filter(|_| is_measured) {
        if let Some(metres) = metres(cx, call, target) {
            let text = format!("{}: {metres} m", cx.name(target));
            remark(cx, call, vec![target], text);
        }
    }
    if let Some(caught) = caught(cx, call) {
        let caught = in_view(cx, caught);
        let all = Vec::from_iter(caught.iter().map(|&who| cx.name(who)));
        let text = format!("the area takes in {}", names::list(&all, "and"));
        if !caught.is_empty() {
            remark(cx, call, caught, text);
        }
    }
}

fn remark(cx: &mut Checking, call: &Call, others: Vec<CharacterId>, text: String) {
    cx.remark(|_| {
        let about = [call.who].into_iter().chain(others);
        let telling = Telling::detail(about, text::sighting::LABEL, text);
        match call.usage.unnoticed {
            true => telling.seen_by(Secrecy::Sheet(call.who)),
            false => telling,
        }
    });
}
