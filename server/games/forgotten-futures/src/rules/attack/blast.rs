//! Whom a blast on a map catches, and whom the walls shield (FF-FIGHT-17, FF-R32).

use longbox_rules::geometry::{FloorPlan, Length, Passage, Point};
use longbox_rules::{CharacterId, Decided, Measures, Secrecy, Telling, names};

use super::AttackPlan;
use super::plan::{Shot, effect_of_sticks};
use crate::model::harm::Columns;
use crate::stats::reach;
use crate::{Checking, Table};

/// How far above its point a blast spreads from.
const RISE: Length = Length::whole(3);
/// The most whom one blast is rolled for, so that it fits in a commit.
const MAX_CAUGHT: usize = 100;

/// Those who were named, and then everyone else whom it could harm, nearest first. It finds the hidden
/// too, so nothing may be refused after it.
pub fn catch(
    cx: &mut Checking,
    plan: &AttackPlan,
    source: Option<CharacterId>,
    centre: Point,
) -> Decided<Vec<Shot>> {
    cx.dice_depend_on_a_secret();
    cx.remark(|_| {
        // The centre may be where someone hidden stands.
        let aimed_at = plan.shots.first().filter(|_| plan.manner.at.is_none());
        let about = source.into_iter().chain(aimed_at.map(|it| it.target));
        Telling::detail(about, "map", format!("it goes off at {centre}"))
    });
    let mut effect = plan.weapon.effect(cx, source.unwrap_or(CharacterId(0)))?;
    effect.add("sticks", effect_of_sticks(plan.manner.sticks));
    let columns = Columns::read(&plan.weapon.columns)?;

    let (mut caught, mut left_out) = (Vec::new(), 0);
    for (target, from_centre) in within_range(cx, plan, centre, effect.total()) {
        let placed = cx.board.plan().zip(cx.board.place(target));
        if let Some(wall) = placed.and_then(|(walls, at)| shield(walls, centre, at)) {
            cx.remark(|table| {
                let (name, wall) = (table.name(target), table.wall_name(wall));
                Telling::detail([target], "map", format!("{name} is shielded by {wall}"))
            });
        } else if caught.len() < MAX_CAUGHT {
            caught.push(Shot {
                target,
                effect: effect.clone(),
                columns: columns.clone(),
                from_centre,
            });
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        cx.remark(|_| {
            let others = names::counted(left_out, "other");
            let text = format!("It reaches {others} too: `blast` them with --from-centre.");
            Telling::footer([], text).seen_by(Secrecy::Referee)
        });
    }
    Ok(caught)
}

/// Each with their feet from the centre. One who is named and not placed is at the centre.
fn within_range(
    table: &Table,
    plan: &AttackPlan,
    centre: Point,
    effect: i32,
) -> Vec<(CharacterId, i32)> {
    let feet = |at: Point| reach::feet(centre.distance(at));
    let named = Vec::from_iter(plan.shots.iter().map(|shot| shot.target));
    let mut others = Vec::from_iter(table.board.characters().map(|(who, at)| (who, feet(at))));
    others.retain(|&(who, feet)| {
        plan.weapon.falloff_dice(effect, feet).is_some()
            && !named.contains(&who)
            && !table.game.character(who).health.dead
    });
    others.sort_by_key(|&(_, feet)| feet);
    let measured = |who| (who, table.board.place(who).map_or(0, feet));
    named.into_iter().map(measured).chain(others).collect()
}

/// The wall that hides someone from a blast, head and all. Glass and curtains are no shield.
fn shield(walls: &FloorPlan, centre: Point, at: Point) -> Option<u32> {
    let from = centre.at_height(centre.height() + RISE);
    let met = walls.meetings(from, Measures::FEET.person.eyes(at), Passage::Sight);
    let solid = met.iter().find(|it| it.barrier.stops_bodies)?;
    Some(solid.barrier.id)
}
