//! Whoever and whatever moves on the map because a character has (GH-R97).

use longbox_rules::geometry::{Length, Passage, Point};
use longbox_rules::{CharacterId, Piece, Telling};

use super::{drops, spots};
use crate::model::attack::AttackInFlight;
use crate::model::holds::parties;
use crate::model::{Checking, Table};
use crate::proto::{Bond, Handling, HoldKind, Object};
use crate::rules::cast::followers;

/// How far a shove moves an object.
const SHOVE: Length = Length::whole(2);

/// Puts a character straight at a point, with what they carry.
pub fn put(cx: &mut Checking, who: CharacterId, to: Point) {
    let from = cx.board.place(who);
    if from == Some(to) {
        return;
    }
    cx.put(who, Some(to), &[], |table| {
        let text = match from {
            Some(from) => format!("{}: {from} → {to}", table.name(who)),
            None => format!("{} is at {to}", table.name(who)),
        };
        Telling::detail([who], "map", text)
    });
    bring_load(cx, who);
}

/// Brings to a character what never leaves them: an object that they carry, and a robot's limbs.
pub fn bring_load(cx: &mut Checking, who: CharacterId) {
    let Some(at) = cx.board.place(who) else {
        return;
    };
    if let Some(&(object, Handling::Carrying)) = cx.game.surroundings.grips.get(&who) {
        move_object(cx, who, object, at);
    }
    let limbs = [Bond::Limb, Bond::Leg].map(|bond| followers::bound_to(cx, who, bond));
    for limb in Vec::from_iter(limbs.into_iter().flatten()) {
        if cx.board.place(limb).is_some_and(|place| place != at) {
            cx.put(limb, Some(at), &[], |_| {
                Telling::bookkeeping([limb], "goes with its body")
            });
        }
    }
}

/// Brings along all that a character has hold of, once they have come from `start`.
pub fn bring_along(cx: &mut Checking, who: CharacterId, start: Point) {
    let Some(end) = cx.board.place(who).filter(|&end| end != start) else {
        return;
    };
    bring_load(cx, who);
    match cx.game.surroundings.grips.get(&who).copied() {
        Some((object, Handling::Driving)) => move_object(cx, who, object, end),
        Some((object, Handling::Pushing)) => {
            let ahead = slide(cx, end, end.away_from(start, spots::BESIDE));
            move_object(cx, who, object, ahead);
        }
        _ => {}
    }
    for other in entangled_with(cx, who) {
        if let Some(was) = cx.board.place(other) {
            let (x, y) = (end.x() + was.x() - start.x(), end.y() + was.y() - start.y());
            let to = slide(cx, end, Point::new(x, y, end.height()));
            put(cx, other, to);
        }
    }
}

/// Everyone who is joined to a character by a chain of holds. Either party drags the other (GH-RESP-12).
pub fn entangled_with(table: &Table, who: CharacterId) -> Vec<CharacterId> {
    let (holds, mut party, mut next) = (&table.game.holds, vec![who], 0);
    while let Some(&member) = party.get(next) {
        let own = holds.on(member).chain(holds.by(member));
        let firm =
            own.filter(|(_, hold)| !matches!(hold.kind(), HoldKind::Contact | HoldKind::Binding));
        for other in firm.flat_map(|(_, hold)| parties(hold)) {
            if !party.contains(&other) {
                party.push(other);
            }
        }
        next += 1;
    }
    party.split_off(1)
}

/// Puts someone next to a character who is on the map, in a place that nobody in view has.
pub fn put_beside(cx: &mut Checking, who: CharacterId, other: CharacterId) {
    if let Some(at) = cx.board.place(other) {
        put_around(cx, who, at);
    }
}

/// Gives someone who has just joined a place by their master, if they have one who is on the map.
pub fn join_master(cx: &mut Checking, who: CharacterId) {
    let master = cx.cast.get(who).and_then(|found| found.master);
    let (Some(plan), Some(at)) = (cx.board.plan(), master.and_then(|it| cx.board.place(it))) else {
        return;
    };
    if is_a_limb(cx, who) {
        put(cx, who, at);
    } else {
        let ground = spots::below(plan, at);
        put_around(cx, who, ground);
    }
}

pub fn is_a_limb(table: &Table, who: CharacterId) -> bool {
    let bond = table.game.character(who).sheet.bond();
    matches!(bond, Bond::Limb | Bond::Leg)
}

fn put_around(cx: &mut Checking, who: CharacterId, centre: Point) {
    let in_view = (cx.board.characters()).filter(|&(it, _)| it != who && !cx.cast.is_hidden(it));
    let taken = Vec::from_iter(in_view.map(|(_, at)| at).chain([centre]));
    if let Some(to) = (cx.board.plan()).map(|plan| spots::around(plan, centre, &taken)) {
        put(cx, who, to);
    }
}

/// An object that a character has taken hold of is where they are, unless it stands on the map and
/// they only push or drive it.
pub fn pick_up(cx: &mut Checking, who: CharacterId, object: u32, handling: Handling) {
    let stays = handling != Handling::Carrying && cx.board.place(Piece::Object(object)).is_some();
    if let Some(at) = cx.board.place(who).filter(|_| !stays) {
        move_object(cx, who, object, at);
    }
}

/// Leaves at a character's feet what they were carrying.
pub fn set_down(cx: &mut Checking, who: CharacterId, object: u32) {
    if let Some((plan, at)) = cx.board.plan().zip(cx.board.place(who)) {
        let ground = spots::below(plan, at);
        move_object(cx, who, object, ground);
    }
}

/// Shoves an object directly away from a character, perhaps off a ledge.
pub fn shove(cx: &mut Checking, who: CharacterId, object: &Object) {
    let places = (cx.board.place(who)).zip(cx.board.place(Piece::Object(object.id)));
    if let Some((plan, (from, at))) = cx.board.plan().zip(places) {
        let stop = plan.slide(at, at.away_from(from, SHOVE), Passage::Airborne);
        let rest = spots::below(plan, stop);
        move_object(cx, who, object.id, rest);
    }
}

/// Whatever an attack threw or drove comes to rest just short of its target, hit or miss.
pub fn deliver(cx: &mut Checking, attack: &AttackInFlight) {
    if cx.cast.is_hidden(attack.target) {
        return;
    }
    let target = Piece::from(attack.target);
    if let Some(being) = attack.form.thrown_being.map(|it| CharacterId(it.character))
        && let Some(to) = short_of(cx, being.into(), target)
    {
        put(cx, being, to);
        drops::fall_unless_flying(cx, being);
    }
    let Some(object) = &attack.form.object else {
        return;
    };
    if cx.game.surroundings.handling(attack.attacker, object) != Handling::Driving {
        hurl(cx, attack.target, object, target);
    } else if let Some(start) = cx.board.place(attack.attacker)
        && let Some(to) = short_of(cx, attack.attacker.into(), target)
    {
        let to = slide(cx, start, to.at_height(start.height()));
        put(cx, attack.attacker, to);
        bring_along(cx, attack.attacker, start);
    }
}

/// Lands an object by what it was hurled at, unless it has been caught or destroyed. `who` had a part
/// in that.
pub fn hurl(cx: &mut Checking, who: CharacterId, object: &Object, target: Piece) {
    let scene = &cx.game.surroundings;
    let is_loose = scene.object(object.id).is_some() && scene.is_free(object);
    let to = short_of(cx, Piece::Object(object.id), target).filter(|_| is_loose);
    if let Some(rest) = (cx.board.plan().zip(to)).map(|(plan, to)| spots::below(plan, to)) {
        move_object(cx, who, object.id, rest);
    }
}

fn short_of(table: &Table, missile: Piece, target: Piece) -> Option<Point> {
    let (from, at) = (table.board.place(missile)?, table.board.place(target)?);
    Some(spots::beside(table.board.plan()?, at, from))
}

fn slide(table: &Table, from: Point, to: Point) -> Point {
    (table.board.plan()).map_or(from, |plan| plan.slide(from, to, Passage::Walking))
}

/// Everyone sees where an object is, so it does not follow someone who is hidden.
fn move_object(cx: &mut Checking, who: CharacterId, object: u32, to: Point) {
    let piece = Piece::Object(object);
    if cx.board.place(piece) != Some(to) && !cx.cast.is_hidden(who) {
        cx.put(piece, Some(to), &[], |table| {
            let text = format!("the {} is at {to}", table.piece_name(piece));
            Telling::detail([who], "map", text)
        });
    }
}
