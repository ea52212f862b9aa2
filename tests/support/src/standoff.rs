//! Distance and cover, worked out with no help from the rules.

use longbox_rules::Game;

use crate::TestTable;

/// Someone at each side of a wall that runs down the whole map.
pub struct Standoff {
    /// The referee's lines that lay it out, for `Ann` and `Bob`.
    pub script: String,
    /// From one to the other.
    pub distance: f64,
    /// How much of Bob the wall hides from Ann, in tenths.
    pub tenths: usize,
}

impl Standoff {
    /// One in which they are up to `most` from the wall, which has these `flags`. It is `None` where
    /// rounding might decide the cover.
    pub fn at_random<G: Game>(table: &mut TestTable<G>, most: usize, flags: &str) -> Option<Self> {
        let person = G::MEASURES.person;
        let [tall, wide] = [person.height, person.width].map(|it| it.hundredths() as f64 / 100.0);
        let [before, beyond, down] = [(); 3].map(|()| 1.0 + table.pick(2 * most) as f64 / 2.0);
        let (before, down) = (before - 0.5, down - 1.0);
        let top = tall * [0.01, 0.25, 0.5, 0.7, 0.85, 2.0][table.pick(6)];
        let top = (top * 100.0).round() / 100.0;
        let distance = (before + beyond).hypot(down);

        let (eyes, shoulder) = (0.9 * tall, wide / 4.0 * down / distance);
        let sightlines = [shoulder, -shoulder].into_iter().flat_map(|aside| {
            let part = before / (before + beyond + aside);
            [0.1, 0.3, 0.5, 0.7, 0.9].map(|up| eyes + (up * tall - eyes) * part)
        });
        let at_the_wall = Vec::from_iter(sightlines);
        let (ann, bob) = (200.0 - before, 200.0 + beyond);
        (at_the_wall.iter().all(|it| (it - top).abs() > 0.03)).then(|| Self {
            script: format!(
                "map new 400x400\nwall 200,0 200,400 --height {top} {flags}\n\
                 place Ann {ann},10\nplace Bob {bob},{}",
                10.0 + down
            ),
            distance,
            tenths: at_the_wall.iter().filter(|&&it| it < top).count(),
        })
    }
}
