//! How large characters and objects are on a map.

use longbox_rules::Measures;
use longbox_rules::geometry::{Body, Length};

use crate::model::Table;
use crate::model::tables::Bands;
use crate::proto::{Object, ObjectKind};
use crate::stats::derive::Stats;

/// By Size: the width and the height, in centimetres (GH-R97).
const BULK: Bands<[i64; 2]> = Bands(&[
    (0, [30, 30]),
    (2, [60, 100]),
    (4, [100, 120]),
    (5, [200, 150]),
    (8, [300, 300]),
    (13, [800, 600]),
    (16, [2000, 1500]),
]);

pub fn body(figure: Stats) -> Body {
    let powers = figure.powers();
    powers.fold(Measures::METRES.person, |body, (power, _)| {
        (power.stats.resize)(body)
    })
}

pub fn bulk(object: &Object) -> Body {
    let [width, height] = match object.kind() {
        ObjectKind::Unspecified => BULK.at(object.size.cast_signed()),
        ObjectKind::Door => [100, 200],
        ObjectKind::Wall => [200, 300],
    }
    .map(Length::from_hundredths);
    Body { width, height }
}

/// From the middle of a body to its side.
pub fn radius(body: Body) -> Length {
    Length::from_hundredths(body.width.hundredths() / 2)
}

pub fn objects(table: &Table) -> Vec<longbox_rules::Object> {
    let all = table.game.surroundings.all_objects();
    Vec::from_iter(all.map(|object| longbox_rules::Object {
        id: object.id,
        name: object.name.clone(),
        hidden: object.hidden,
        body: bulk(object),
    }))
}
