//! Naming objects, putting them in the scene and breaking them (GH-STRIKE-13, GH-ENV-05).

use longbox_proto::v1::Condition;
use longbox_rules::{Decided, Reason, Refusal, Telling, names};

use crate::model::{Checking, Decision, Table, tables};
use crate::proto::{Object, ObjectDamaged, ObjectKind, ObjectPlaced};
use crate::stats::surroundings::FIXTURES;
use crate::text::objects;

const MAX_OBJECTS: usize = 200;

/// Refuses if the scene cannot hold one more, and `object` is not yet in it.
pub fn check_room(table: &Table, object: &Object) -> Decided {
    let all = table.game.surroundings.all_objects();
    // A player's refusal must not depend on what is hidden.
    if object.id != 0 || all.filter(|it| object.hidden || !it.hidden).count() < MAX_OBJECTS {
        return Ok(());
    }
    let message = format!("A scene holds at most {MAX_OBJECTS} objects.");
    let hint = "`object remove` those that no longer matter.";
    Err(Refusal::new(Reason::LimitExceeded, message, hint))
}

/// Tells a referee who names a hidden object to reveal it. To a player there is no such thing.
pub fn check_in_sight(cx: &Checking, word: &str) -> Decided {
    let key = names::key(word);
    let mut all = cx.game.surroundings.all_objects();
    if !cx.author().referee || !all.find(|it| it.name == key).is_some_and(|it| it.hidden) {
        return Ok(());
    }
    Err(Refusal::bad_value(
        format!("Nobody can use the {key} while hidden."),
        format!("`reveal {key}` first."),
    ))
}

/// Gives a door or a wall whichever of its figures it lacks (GH-ENV-05).
pub fn completed(cx: &mut Decision, mut object: Object) -> Decided<Object> {
    let Some(fixture) = FIXTURES.iter().find(|found| found.kind == object.kind()) else {
        return Ok(object);
    };
    if object.htk == 0 {
        let secrecy = objects::secrecy(&object);
        object.htk = cx.roll_seen_by(secrecy, None, fixture.name, 1, 10)?.total() + fixture.adds;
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
            .seen_by(objects::secrecy(&object))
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
    (table.game.surroundings.all_objects()).map(|object| Condition {
        name: object.name.clone(),
        detail: objects::describe(object),
    })
}
