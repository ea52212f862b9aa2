//! The tactics of someone who is on a map (FA-R30).

use longbox_proto::map::v1::Destination;
use longbox_proto::map::v1::destination::Place;
use longbox_proto::v1::command::Action;
use longbox_rules::geometry::{Length, Point};
use longbox_rules::{CharacterId, Going, Reach, points};

use crate::Table;
use crate::model::turn::Deed;
use crate::proto::{Attack, Manner, Move};
use crate::stats::attack::AttackStats;
use crate::stats::{Stats, actions, reach};

/// What they would try, best first. `attacks` are best first too.
pub fn moves(owner: Stats, from: Point, attacks: &[(&str, AttackStats)]) -> Vec<Action> {
    let (table, who) = (owner.table, owner.who);
    let foes = table.foes_in_view(who);
    let on_the_nearest = |(with, attack): &(&str, AttackStats)| {
        let reach = attack.reach(owner);
        let foe = (foes.iter()).find(|&&foe| table.is_in_reach(from, foe, reach))?;
        Some(attack_on(who, *foe, with))
    };
    let Some((best, others)) = attacks.split_first() else {
        return Vec::new();
    };
    if let Some(attack) = on_the_nearest(best) {
        return vec![attack];
    }
    let second_best = Vec::from_iter(others.iter().find_map(on_the_nearest));
    let can = |deed| actions::objection(table, who, deed, 0).is_none();
    let going = match (can(Deed::Whole), can(Deed::ShortMove)) {
        (true, _) => reach::whole_move(table, who),
        (_, true) => reach::short_move(table, who),
        _ => return second_best,
    };
    match closing(table, who, &foes, going, best.1.reach(owner)) {
        Some((moves, true)) => [moves, second_best].concat(),
        Some((moves, false)) => [second_best, moves].concat(),
        None if second_best.is_empty() => Vec::from_iter(door(table, who, from, &foes, going)),
        None => second_best,
    }
}

/// With no way to anyone, they make for a door.
fn door(
    table: &Table,
    who: CharacterId,
    from: Point,
    foes: &[CharacterId],
    going: Going,
) -> Option<Action> {
    table.try_a_door(who, *foes.first()?, |spot| {
        (table.board.plan()?).route(from, spot, going.passage, Length::MAX)?;
        Some(go(who, Place::Toward(spot.to_string())))
    })
}

fn go(who: CharacterId, place: Place) -> Action {
    let order = Move {
        character: who.to_string(),
        short: false,
        destination: Some(Destination { place: Some(place) }),
    };
    order.into()
}

/// A plain attack.
pub fn attack_on(who: CharacterId, foe: CharacterId, with: &str) -> Action {
    let attack = Attack {
        attacker: who.to_string(),
        target: foe.to_string(),
        manner: Some(Manner {
            with: with.to_owned(),
            ..Manner::default()
        }),
        ..Attack::default()
    };
    attack.into()
}

/// Moves that bring a foe toward their reach, and whether a short one gets there.
fn closing(
    table: &Table,
    who: CharacterId,
    foes: &[CharacterId],
    going: Going,
    reach: Reach,
) -> Option<(Vec<Action>, bool)> {
    let (foe, way) = table.way_into_reach(who, foes, going, reach)?;
    let plan = (table.board.plan()).filter(|_| matches!(reach, Reach::Sight(_)));
    let stop = plan.map(|plan| plan.cut(&way, going.most, going.passage).end());
    let stop = stop.map(|stop| Place::To(points::stored(stop)));
    // The way that is found to the stop may be a little longer than this one.
    let places = stop.into_iter().chain([Place::Toward(foe.to_string())]);
    let is_short = way.length() <= reach::short_move(table, who).most;
    Some((places.map(|place| go(who, place)).collect(), is_short))
}
