//! The tactics of someone who is on a map (FF-R33).

use longbox_proto::map::v1::Destination;
use longbox_proto::map::v1::destination::Place;
use longbox_proto::v1::command::Action;
use longbox_rules::geometry::{Length, Passage, Point};
use longbox_rules::{CharacterId, Fate, Reach, points};

use super::{moving, tactics};
use crate::Table;
use crate::model::weapon::Weapon;
use crate::proto::{Attack, Manner, Move, Pace, Reload};
use crate::stats::{ammunition, reach, turns};

/// What they would try, best first. `weapons` are best first too.
pub fn moves(table: &Table, who: CharacterId, from: Point, weapons: &[Weapon]) -> Vec<Action> {
    let foes = table.foes_in_view(who);
    let (mut moves, mut has_a_favourite, mut has_a_plan) = (Vec::new(), false, false);
    for weapon in weapons {
        let attack = attack(table, who, from, &foes, weapon);
        if weapon.is_area() && attack.is_none() {
            continue;
        }
        if ammunition::needs_reloading(table, who, weapon) {
            let (character, weapon) = (who.to_string(), weapon.name.to_string());
            moves.push(Reload { character, weapon }.into());
        }
        if !has_a_favourite && !weapon.is_area() && turns::has_action(table, who, true) {
            let nearer = closing(table, who, from, &foes, weapon, attack.is_some());
            has_a_plan |= !nearer.is_empty();
            moves.extend(nearer);
        }
        has_a_favourite = true;
        has_a_plan |= attack.is_some();
        moves.extend(attack);
    }
    if !has_a_plan {
        moves.extend(door(table, who, from, &foes, weapons));
    }
    moves
}

/// With no way to anyone, they make for a door.
fn door(
    table: &Table,
    who: CharacterId,
    from: Point,
    foes: &[CharacterId],
    weapons: &[Weapon],
) -> Option<Action> {
    let plan = (table.board.plan()).filter(|_| turns::has_action(table, who, true));
    let order = table.try_a_door(who, *foes.first()?, |spot| {
        plan?.route(from, spot, Passage::Walking, Length::MAX)?;
        Some(run(who, Place::Toward(spot.to_string())))
    })?;
    let best = (weapons.iter().find(|it| !it.is_area())?).best_reach_on_map(table, who);
    let way = table.way_into_reach(who, foes, reach::on_foot(Length::MAX), best);
    way.is_none().then_some(order)
}

fn run(who: CharacterId, place: Place) -> Action {
    let order = Move {
        character: who.to_string(),
        pace: Pace::Run.into(),
        bonus: false,
        destination: Some(Destination { place: Some(place) }),
    };
    order.into()
}

/// On the nearest foe whom it can reach.
fn attack(
    table: &Table,
    who: CharacterId,
    from: Point,
    foes: &[CharacterId],
    weapon: &Weapon,
) -> Option<Action> {
    let is_safe = |foe| !weapon.is_area() || spares_friends(table, who, foe, weapon);
    let mut foes = foes.iter().copied();
    let foe = foes.find(|&foe| {
        is_safe(foe) && table.is_in_reach(from, foe, weapon.reach_on_map(table, who))
    })?;
    // A blast that followed its target could be carried in among friends.
    let at = table.board.place(foe).filter(|_| weapon.is_area());
    let attack = Attack {
        attacker: who.to_string(),
        targets: Vec::from_iter(at.is_none().then(|| foe.to_string())),
        manner: Some(Manner {
            weapon: weapon.name.to_string(),
            at: at.map(points::stored),
            ..Manner::default()
        }),
        ..Attack::default()
    };
    Some(attack.into())
}

/// Whether a blast where a foe stands could harm no friend or bystander, even one who ran toward it, and
/// nobody who is down.
fn spares_friends(table: &Table, who: CharacterId, foe: CharacterId, weapon: &Weapon) -> bool {
    let (Some(centre), Ok(effect)) = (table.board.place(foe), weapon.effect(table, who)) else {
        return false;
    };
    let fate = |other| tactics::fate(table, other);
    let is_down = |other| matches!(fate(other), Some(Fate::KnockedOut | Fate::Hospitalised));
    let is_a_friend = |other| {
        other == who
            || !table.cast.is_hidden(other)
                && (!table.cast.are_opposed(who, other)
                    || table.cast.is_bystander(other)
                    || is_down(other))
    };
    let mut friends = (table.board.characters()).filter(|&(other, _)| is_a_friend(other));
    friends.all(|(friend, at)| {
        let may_move = friend != who && !is_down(friend) && turns::has_action(table, friend, true);
        let run = may_move.then(|| moving::most(Pace::Run));
        let feet = reach::feet(centre.distance(at) - run.unwrap_or_default());
        weapon.falloff_dice(effect.total(), feet).is_none()
    })
}

/// Moves toward where a weapon is at its best, unless they are there.
fn closing(
    table: &Table,
    who: CharacterId,
    from: Point,
    foes: &[CharacterId],
    weapon: &Weapon,
    has_a_target: bool,
) -> Vec<Action> {
    let (best, going) = (
        weapon.best_reach_on_map(table, who),
        reach::on_foot(Length::MAX),
    );
    if has_a_target && foes.iter().any(|&foe| table.is_in_reach(from, foe, best)) {
        return Vec::new();
    }
    // A long shot is not given up for a way round.
    let way = table.way_into_reach(who, foes, going, best);
    let Some((foe, way)) = way.filter(|(_, way)| !has_a_target || way.is_straight()) else {
        return Vec::new();
    };
    let plan = (table.board.plan()).filter(|_| matches!(best, Reach::Sight(_)));
    let stop = plan.map(|plan| plan.cut(&way, moving::most(Pace::Run), going.passage).end());
    let stop = stop.map(|stop| Place::To(points::stored(stop)));
    // The way that is found to the stop may be a little longer than this one.
    let places = stop.into_iter().chain([Place::Toward(foe.to_string())]);
    places.map(|place| run(who, place)).collect()
}
