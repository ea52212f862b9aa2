//! Naming objects, putting them in the scene and breaking them (GH-STRIKE-13, GH-ENV-05).

use longbox_proto::v1::Condition;
use longbox_rules::{Decided, Reason, Refusal, Telling};

use crate::model::{Checking, Decision, Table, tables};
use crate::proto::{Object, ObjectDamaged, ObjectKind, ObjectPlaced};
use crate::stats::surroundings::FIXTURES;
use crate::text::objects;

const MAX_OBJECTS: usize = 200;

/// Refuses if the scene cannot hold one more, and `object` is not yet in it.
pub fn check_room(table: &Table, object: &Object) -> Decided {
    if object.id != 0 || table.game.surroundings.objects().count() < MAX_OBJECTS {
        return Ok(());
    }
    let message = format!("A scene holds at most {MAX_OBJECTS} objects.");
    let hint = "`object remove` those that no longer matter.";
    Err(Refusal::new(Reason::LimitExceeded, message, hint))
}

/// Gives a door or a wall whichever of its figures it lacks (GH-ENV-05).
pub fn completed(cx: &mut Decision, mut object: Object) -> Decided<Object> {
    let Some(fixture) = FIXTURES.iter().find(|found| found.kind == object.kind()) else {
        return Ok(object);
    };
    if object.htk == 0 {
        object.htk = cx.roll(None, fixture.name, 1, 10)?.total() + fixture.adds;
    }
    if object.defence_class == 0 {
        object.defence_class = fixture.defence_class.at(object.htk);
    }
    Ok(object)
}

/// Puts an object in the scene, unless it is there. [`check_room`] comes first.
pub fn place(cx: &mut Decision, object: Object) -> Decided<Object> {
    if object.id != 0 {
        return Ok(object);
    }
    let id = cx.game.surroundings.next_id();
    let mut object = completed(cx, Object { id, ..object })?;
    if object.kind() == ObjectKind::Wall {
        object.whole_htk = object.htk;
    }
    let placed = ObjectPlaced {
        object: Some(object.clone()),
    };
    cx.record(placed, |_| {
        Telling::detail([], &object.name, objects::describe(&object))
    });
    Ok(object)
}

/// Takes `htk` off an object, if it is in the scene. Its dividers have been allowed for.
pub fn damage(cx: &mut Checking, id: u32, htk: i32) {
    let Some(object) = cx.game.surroundings.object(id).cloned() else {
        return;
    };
    let (before, after) = (object.htk, (object.htk - htk).max(0));
    let damaged = ObjectDamaged {
        object: id,
        before,
        after,
    };
    cx.record(damaged, |_| objects::damaged(&object, after));
    // A wall's HTK is that of one hole, and the rest of it stands (GH-ENV-05).
    if after == 0 && object.whole_htk > 0 {
        let rest = Object {
            htk: object.whole_htk,
            ..object
        };
        let placed = ObjectPlaced {
            object: Some(rest.clone()),
        };
        cx.record(placed, |_| {
            Telling::detail([], &rest.name, "stands, with a hole the size of a door")
        });
    }
}

/// Its HTK Divider, with an attack's `change` to it; at least 1.
pub fn divider(object: &Object, change: i32) -> i32 {
    (tables::DEFENCE_HTK_DIVIDER.at(object.defence_class) + change).max(1)
}

/// The objects, as `status` lists them.
pub fn listed(table: &Table) -> impl Iterator<Item = Condition> {
    (table.game.surroundings.objects()).map(|object| Condition {
        name: object.name.clone(),
        detail: objects::describe(object),
    })
}
