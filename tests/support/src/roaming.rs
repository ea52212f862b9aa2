//! Random maps, and play on them.

use longbox_proto::map::v1::event::Fact as OnMap;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Event, Simulation};
use longbox_rules::geometry::{Passage, Point};
use longbox_rules::odds::Endings;
use longbox_rules::{AnyTable, Game, ScratchDice, Viewer, points};

use crate::TestTable;

/// Characters who pick at random from what they are offered, among random walls.
pub struct Roaming<'a> {
    /// Adds the characters.
    pub script: &'a str,
    /// The side of the map.
    pub side: usize,
    /// What the referee may do besides. `NAME` stands for anyone, and `POINT` for anywhere.
    pub moves: &'a [&'a str],
}

const WALLS: [&str; 7] = [
    "wall POINT POINT",
    "wall POINT POINT POINT",
    "wall POINT POINT --height 1",
    "wall POINT POINT --kind door --name door",
    "wall POINT POINT --kind window",
    "wall POINT POINT --kind curtain",
    "floor POINT POINT --height 3",
];
const MOVES: [&str; 7] = [
    "next",
    "auto NAME",
    "move NAME --to POINT",
    "place NAME POINT",
    "wall POINT POINT",
    "door open door",
    "door close door",
];

impl Roaming<'_> {
    /// Plays some steps under each of some seeds.
    ///
    /// # Panics
    /// If what is offered is refused, anyone is in a wall or goes through one, or the rounds stop.
    pub fn never_sticks<G: Game>(&self, seeds: u64, steps: usize) {
        let mut journeys = 0;
        for seed in 0..seeds {
            println!("seed {seed}");
            let mut table = TestTable::<G>::seeded(seed);
            table.script(&format!("{}\nmap new {1}x{1}", self.script, self.side));
            let names = Vec::from_iter(table.state.cast.iter().map(|it| it.name.clone()));
            let places = names.iter().map(|name| format!("place {name} POINT"));
            for line in WALLS.map(str::to_owned).into_iter().chain(places) {
                self.try_line(&mut table, &line, "");
            }
            table.run("fight start");
            for _ in 0..steps {
                let name = &names[table.pick(names.len())];
                let offered = Vec::from_iter(names.iter().flat_map(|name| table.offered(name)));
                for line in &offered {
                    assert_eq!(table.would_accept(line), Ok(()), "{line}");
                }
                let line = if offered.is_empty() || table.pick(3) == 0 {
                    let lines = [&MOVES, self.moves].concat();
                    lines[table.pick(lines.len())]
                } else {
                    &offered[table.pick(offered.len())]
                };
                journeys += self.try_line(&mut table, line, name);
            }
            let round = table.state.game.round();
            let goes_on = (0..10 * names.len()).any(|turn| {
                self.try_line(&mut table, "auto NAME", &names[turn % names.len()]);
                self.try_line(&mut table, "next", "");
                table.state.game.round() > round
            });
            assert!(goes_on, "round {round} never ends");
        }
        assert!(journeys > seeds, "only {journeys} moves were made");
    }

    /// Gives a line that may be refused, checks the map, and counts the moves that were made.
    fn try_line<G: Game>(&self, table: &mut TestTable<G>, line: &str, name: &str) -> u64 {
        let mut line = line.replace("NAME", name);
        while line.contains("POINT") {
            let point = format!("{},{}", table.pick(self.side), table.pick(self.side));
            line = line.replacen("POINT", &point, 1);
        }
        let played = table.try_as(&Viewer::admin(), &line).unwrap_or_default();
        let Some(plan) = table.state.board.plan() else {
            panic!("`{line}` took the map away")
        };
        for (who, at) in table.state.board.characters() {
            assert!(plan.has_room_at(at), "`{line}` left {who} at {at}");
        }
        let journeys = Vec::from_iter(played.told.iter().filter_map(|it| journey(&it.event)));
        for leg in journeys.iter().flat_map(|points| points.windows(2)) {
            let is_clear = plan.is_clear(leg[0], leg[1], Passage::Airborne);
            assert!(is_clear, "`{line}` went from {} to {}", leg[0], leg[1]);
        }
        journeys.len() as u64
    }
}

/// Each point of the way, if an event is a move.
fn journey(event: &Event) -> Option<Vec<Point>> {
    let Some(Fact::Map(on_map)) = &event.fact else {
        return None;
    };
    let Some(OnMap::PiecePlaced(placed)) = on_map.fact.as_ref().filter(|_| event.label == "map")
    else {
        return None;
    };
    let way = placed.via.iter().chain(&placed.at);
    Some(way.map(points::point).collect())
}

impl<G: Game> TestTable<G> {
    /// Twenty simulated fights.
    ///
    /// # Panics
    /// If there is no fight to play.
    pub fn simulated(&self) -> Simulation {
        let mut endings = Endings::default();
        for fight in 0..20 {
            let ending = (self.state).simulate(&[], &mut ScratchDice::new(1, fight), &|| Ok(()));
            endings.add(ending.unwrap_or_else(|refusal| panic!("{refusal}")));
        }
        endings.report(1, "")
    }
}
