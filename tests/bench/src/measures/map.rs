//! What a move and an attack cost on a crowded map, against the same with no map.

use std::f64::consts::TAU;
use std::time::Instant;

use anyhow::{Context, Result};
use longbox_proto::map::v1::{NewMap, Point, Wall};
use longbox_proto::v1::{Command, CreateCampaignRequest, SeatRole, SubmitRequest};

use crate::Plan;
use crate::api::Api;
use crate::report::{Bound, Readings, Report, millis};
use crate::server::Server;

/// Each is a hero and a foe.
const PAIRS: usize = 50;
/// Each has 20 segments: see [`room`].
const ROOMS: usize = 100;
const ROOMS_IN_A_ROW: usize = 10;
const ROOM_SIDE: f64 = 12.0;
const PILLAR_SIDES: u32 = 15;

/// The two kinds of command, in the order that each hero gives them.
const DEEDS: [&str; 2] = ["a move", "an attack"];

struct Game {
    id: &'static str,
    /// The flags that give someone a sheet and something to shoot with.
    sheet: &'static str,
    /// Those that make a shot hit, and play it to its end.
    shot: &'static str,
}

const GAMES: [Game; 3] = [
    Game {
        id: "golden-heroes",
        sheet: "--template thug --weapon pistol",
        shot: "--with pistol --respond take --dice 17",
    },
    Game {
        id: "forgotten-futures",
        sheet: "--body 4 --skill marksman:7 --weapon small-handgun",
        shot: "--with small-handgun --now --dice 2,2",
    },
    Game {
        id: "faserip",
        sheet: "--ranks gd,rm,gd,gd,ty,ty,ty --power ray:good:energy",
        shot: "--with ray --respond take --dice 90",
    },
];

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let server = Server::start(plan, &[])?;
    let mut stage = Stage {
        admin: server.admin().await?,
        url: &server.url,
        pairs: plan.size(PAIRS),
        rooms: plan.size(ROOMS),
        campaigns: 0,
    };
    let mut costs = Readings::default();
    for game in &GAMES {
        let row = |deed, has_map| {
            let setting = if has_map { "on the map" } else { "no map" };
            format!("{}, {deed}, {setting}", game.id)
        };
        let bouts = [
            stage.rehearse(game, false).await?,
            stage.rehearse(game, true).await?,
        ];
        for _ in 0..plan.rounds {
            for bout in &bouts {
                let means = stage.micros_a_command(plan, game, bout).await?;
                for (deed, mean) in DEEDS.into_iter().zip(means) {
                    costs.add(row(deed, bout.has_map), mean);
                }
            }
        }
        for deed in DEEDS {
            let target = format!("{}, {deed}: on the map ÷ no map", game.id);
            let ratio = costs.ratio(&row(deed, true), &row(deed, false));
            report.judge(&target, ratio, Bound::AtMost(3.0));
        }
    }
    costs.print("µs a command: 100 figures, among 2,000 wall segments or none");
    Ok(())
}

/// Every hero's move and attack, as typed commands.
struct Bout {
    has_map: bool,
    turns: Vec<[Command; DEEDS.len()]>,
}

/// Where bouts are played. Each has a new campaign, so that nobody starts it hurt or pushed about.
struct Stage<'a> {
    admin: Api,
    url: &'a str,
    pairs: usize,
    rooms: usize,
    campaigns: usize,
}

impl Stage<'_> {
    /// Starts a fight with each foe behind a room's low wall, and their hero in the next room.
    async fn set(&mut self, game: &Game, has_map: bool) -> Result<Api> {
        self.campaigns += 1;
        let name = format!("bout-{}", self.campaigns);
        let request = CreateCampaignRequest {
            name: name.clone(),
            game: game.id.to_owned(),
            ..CreateCampaignRequest::default()
        };
        self.admin.campaigns().create_campaign(request).await?;
        let token = self.admin.invite(&name, "gm", SeatRole::Referee).await?;
        let referee = Api::connect(self.url, &token).await?;
        for (group, side) in [("Hero", "heroes"), ("Foe", "villains")] {
            let (sheet, count) = (game.sheet, self.pairs);
            let line = format!("add {group} {sheet} --side {side} --count {count}");
            referee.line(&line).await?;
        }
        if has_map {
            let command = Command {
                action: Some(floor_plan(self.rooms).into()),
                ..Command::default()
            };
            referee.submit(request_for(command)).await?;
            for (room, number) in (0..self.pairs).zip(1..) {
                for (group, at) in [("Hero", (15.0, 3.0)), ("Foe", (3.0, 9.0))] {
                    let line = format!("place {group}{number} {}", typed(in_room(room, at)));
                    referee.line(&line).await?;
                }
            }
        }
        referee.line("fight start").await?;
        Ok(referee)
    }

    /// Plays a bout by its lines. `--force` lets each hero act whoever has the turn.
    async fn rehearse(&mut self, game: &Game, has_map: bool) -> Result<Bout> {
        let referee = self.set(game, has_map).await?;
        let mut turns = Vec::new();
        for (room, number) in (0..self.pairs).zip(1..) {
            let to = match has_map {
                true => format!("--to {}", typed(in_room(room, (3.0, 4.0)))),
                false => String::new(),
            };
            let going = format!("move Hero{number} {to} --force");
            let shot = format!("attack Hero{number} Foe{number} {} --force", game.shot);
            turns.push([
                referee.line(&going).await?.context("no move")?,
                referee.line(&shot).await?.context("no attack")?,
            ]);
        }
        Ok(Bout { has_map, turns })
    }

    /// The mean for each of the [`DEEDS`], over as many bouts as fit in a run.
    async fn micros_a_command(
        &mut self,
        plan: &Plan,
        game: &Game,
        bout: &Bout,
    ) -> Result<[f64; DEEDS.len()]> {
        let (start, mut totals, mut count) = (Instant::now(), [0.0; DEEDS.len()], 0);
        while count == 0 || start.elapsed() < plan.run {
            let referee = self.set(game, bout.has_map).await?;
            for turn in &bout.turns {
                for (command, total) in turn.iter().zip(&mut totals) {
                    let (request, sent) = (request_for(command.clone()), Instant::now());
                    referee.submit(request).await?;
                    *total += millis(sent.elapsed()) * 1000.0;
                }
                count += 1;
            }
        }
        Ok(totals.map(|total| total / f64::from(count)))
    }
}

fn request_for(command: Command) -> SubmitRequest {
    SubmitRequest {
        command: Some(command),
        ..SubmitRequest::default()
    }
}

fn floor_plan(rooms: usize) -> NewMap {
    // The heroes of each row's last room start beyond it.
    let corner = in_room(ROOMS - 1, (2.0 * ROOM_SIDE, ROOM_SIDE));
    NewMap {
        picture: None,
        width: corner.x.unsigned_abs(),
        depth: corner.y.unsigned_abs(),
        walls: (0..rooms).flat_map(room).collect(),
    }
}

/// A room's south and east walls, each with a doorway; a low wall; and a round pillar.
fn room(number: usize) -> Vec<Wall> {
    let wall = |from, to| Wall {
        from: Some(in_room(number, from)),
        to: Some(in_room(number, to)),
        ..Wall::default()
    };
    let mut walls = vec![Wall {
        height: Some(100),
        ..wall((1.0, 8.0), (5.0, 8.0))
    }];
    for (start, end) in [(0.0, 5.0), (7.0, ROOM_SIDE)] {
        walls.push(wall((start, ROOM_SIDE), (end, ROOM_SIDE)));
        walls.push(wall((ROOM_SIDE, start), (ROOM_SIDE, end)));
    }
    let on_pillar = |side: u32| {
        let (sin, cos) = (TAU * f64::from(side) / f64::from(PILLAR_SIDES)).sin_cos();
        (7.0 + cos, 4.5 + sin)
    };
    walls.extend((0..PILLAR_SIDES).map(|side| wall(on_pillar(side), on_pillar(side + 1))));
    walls
}

/// A point so many units from a room's top left.
fn in_room(number: usize, (x, y): (f64, f64)) -> Point {
    let hundredths =
        |rooms: usize, units: f64| ((rooms as f64 * ROOM_SIDE + units) * 100.0).round();
    Point {
        x: hundredths(number % ROOMS_IN_A_ROW, x) as i32,
        y: hundredths(number / ROOMS_IN_A_ROW, y) as i32,
        height: None,
    }
}

/// A point in whole units, as a line has it.
fn typed(point: Point) -> String {
    format!("{},{}", point.x / 100, point.y / 100)
}
