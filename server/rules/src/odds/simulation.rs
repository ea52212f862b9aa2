//! Playing a fight to its end, and adding many endings up.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::v1::{Casualty, Command, NamedEstimate, SceneOpened, Simulation, StartFight};

use super::estimate;
use super::stalemate::Stalemate;
use crate::decide::some_of;
use crate::{
    Cast, Character, CharacterId, Checkpoint, Decided, Decision, Dice, Fate, Game, Refusal, Table,
    Viewer, names,
};

/// A fight that has not ended by then is a draw.
const MAX_ROUNDS: u32 = 30;

/// A table that has made this many moves in a row in one round is stuck, and that is a draw too.
const MAX_MOVES_A_ROUND: usize = 10_000;

/// How one fight ended.
#[derive(Clone, Debug)]
pub struct Ending {
    winner: Option<String>,
    rounds: u32,
    is_on_a_map: bool,
    /// It was given up early, with nobody moving and no foe in sight.
    is_stalemate: bool,
    /// Those who began with no place on the scene's map.
    unplaced: Vec<String>,
    /// Each fighter's name, side and worst fate.
    fighters: Vec<(String, String, Fate)>,
}

/// Someone with no side fights for themselves.
fn team(character: &Character) -> &str {
    if character.side.is_empty() {
        &character.name
    } else {
        &character.side
    }
}

impl<G: Game> Table<G> {
    /// Plays a command as the referee, and turns back to this scene.
    pub(crate) fn make_change(&mut self, change: &Command, dice: &mut dyn Dice) -> Decided {
        let scene = self.scene();
        for told in crate::decide::decide_from(scene, self, &Viewer::admin(), change, dice)? {
            self.apply(&told.event);
        }
        self.go_to(scene);
        Ok(())
    }

    fn has_rivals_standing(&self) -> bool {
        who_stands(self, &mut Fighter::all_of(&self.cast, self)) == Standing::Several
    }

    pub(crate) fn fight_out(
        &self,
        changes: &[Command],
        dice: &mut dyn Dice,
        checkpoint: Checkpoint,
    ) -> Decided<Ending> {
        let (referee, plain) = (Viewer::admin(), Command::default());
        let (mut table, mut had_rivals) = (self.clone(), false);
        for change in changes {
            checkpoint()?;
            had_rivals = had_rivals || table.has_rivals_standing();
            table.make_change(change, dice)?;
        }
        if table.scenes.get(self.scene()).is_some_and(|it| it.private) {
            // Until it opens, nobody who is hidden there could come into view and be attacked.
            let (scene, name) = (self.scene().0, String::new());
            table.apply_fact(&SceneOpened { scene, name }.into());
        }
        let mut cx = Decision::new(table, &referee, &plain, dice);
        cx.is_silent = true;
        if cx.game.round() == 0 {
            cx.play(&StartFight {}.into())?;
        }
        let cast = cx.cast.clone();
        let mut fighters = Fighter::all_of(&cast, &cx);
        // A change whose dice fell the last of a side has won this fight, and may not win the next.
        let is_won = had_rivals && fighters.iter().any(|it| it.team != 0);
        if who_stands(&cx, &mut fighters) != Standing::Several && !is_won {
            return Err(Refusal::bad_value(
                "There is no fight to play: fewer than two sides are standing.",
                "Each side needs someone who is ready to play. Add them, or name them under --with.",
            ));
        }
        if fighters.iter().all(|it| it.character.hidden) {
            return Err(Refusal::bad_value(
                "There is no fight to play: everyone is hidden, so nobody has a foe in view.",
                "Bring someone into view, as with --try \"reveal NAME\".",
            ));
        }
        let unplaced = cast.iter().filter(|found| cx.lacks_a_place(found.id));
        let unplaced = Vec::from_iter(unplaced.map(|found| found.name.clone()));
        let placed: Vec<CharacterId> = G::order(&cx)
            .places
            .iter()
            .map(|place| place.character)
            .collect();
        for latecomer in fighters
            .iter()
            .map(|it| it.character.id)
            .filter(|who| !placed.contains(who))
        {
            cx.move_unasked(latecomer, false);
        }

        let (first, mut last, mut moves) = (cx.game.round(), cx.game.round(), 0);
        let (mut stalemate, mut is_stalemate) = (Stalemate::watch(&cx), false);
        let standing = loop {
            checkpoint()?;
            let standing = who_stands(&cx, &mut fighters);
            // A blow that is in the air still lands.
            let is_over = standing != Standing::Several && cx.prompts.iter().next().is_none();
            if is_over || cx.game.round() >= first + MAX_ROUNDS || moves == MAX_MOVES_A_ROUND {
                break standing;
            }
            if cx.game.round() != last && stalemate.has_come(&cx) {
                is_stalemate = true;
                break standing;
            }
            moves = if cx.game.round() == last {
                moves + 1
            } else {
                0
            };
            last = cx.game.round();
            if !cx.move_on() {
                break standing;
            }
        };
        Ok(Ending {
            winner: match standing {
                Standing::Team(first) => Some(team(fighters[first].character).to_owned()),
                Standing::Nobody | Standing::Several => None,
            },
            is_on_a_map: cx.board.characters().next().is_some(),
            is_stalemate,
            unplaced,
            rounds: last.saturating_sub(first) + 1,
            fighters: fighters
                .into_iter()
                .map(|it| {
                    (
                        it.character.name.clone(),
                        team(it.character).to_owned(),
                        it.worst,
                    )
                })
                .collect(),
        })
    }
}

struct Fighter<'a> {
    character: &'a Character,
    /// The place among the fighters of the first in their team.
    team: usize,
    worst: Fate,
}

/// The teams that have someone standing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Nobody,
    Team(usize),
    Several,
}

impl<'a> Fighter<'a> {
    fn all_of<G: Game>(cast: &'a Cast, table: &Table<G>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for character in cast.iter() {
            if let Some(worst) = (G::TACTICS.fate)(table, character.id) {
                let ally = all
                    .iter()
                    .position(|it| team(it.character) == team(character));
                let team = ally.unwrap_or(all.len());
                all.push(Self {
                    character,
                    team,
                    worst,
                });
            }
        }
        all
    }
}

/// On the way it notes each fighter's worst fate.
fn who_stands<G: Game>(table: &Table<G>, fighters: &mut [Fighter]) -> Standing {
    let mut standing = Standing::Nobody;
    for fighter in fighters {
        let Some(fate) = (G::TACTICS.fate)(table, fighter.character.id) else {
            continue;
        };
        fighter.worst = fate.max(fighter.worst);
        if fate < Fate::KnockedOut && standing != Standing::Team(fighter.team) {
            standing = match standing {
                Standing::Nobody => Standing::Team(fighter.team),
                _ => Standing::Several,
            };
        }
    }
    standing
}

/// Endings, added up. The order in which they come makes no difference.
#[derive(Debug, Default)]
pub struct Endings {
    fights: u32,
    are_on_a_map: bool,
    stalemates: u32,
    unplaced: BTreeSet<String>,
    wins: BTreeMap<String, u32>,
    rounds: Vec<u32>,
    /// By place at the table and name: the side, and how often they were at least knocked out,
    /// hospitalised and killed.
    fighters: BTreeMap<(usize, String), (String, [u32; 3])>,
}

impl Endings {
    /// How many there are.
    pub fn fights(&self) -> u32 {
        self.fights
    }

    /// Counts one more.
    pub fn add(&mut self, ending: Ending) {
        self.fights += 1;
        self.are_on_a_map |= ending.is_on_a_map;
        self.stalemates += u32::from(ending.is_stalemate);
        self.unplaced.extend(ending.unplaced);
        let rounds = ending.rounds as usize;
        self.rounds.resize(self.rounds.len().max(rounds), 0);
        self.rounds[rounds - 1] += 1;
        for (place, (name, side, fate)) in ending.fighters.into_iter().enumerate() {
            self.wins.entry(side.clone()).or_default();
            let (_, times) = self.fighters.entry((place, name)).or_insert((side, [0; 3]));
            for (times, least) in
                times
                    .iter_mut()
                    .zip([Fate::KnockedOut, Fate::Hospitalised, Fate::Killed])
            {
                *times += u32::from(fate >= least);
            }
        }
        if let Some(winner) = ending.winner {
            *self.wins.entry(winner).or_default() += 1;
        }
    }

    /// The figures. `tactics` is the game's summary of its own.
    pub fn report(&self, seed: u64, tactics: &str) -> Simulation {
        let share = |times: u32| Some(estimate::share(times.into(), self.fights));
        let casualties = self.fighters.iter().map(
            |((_, name), (side, [out, hospitalised, killed]))| Casualty {
                character_name: name.clone(),
                side: side.clone(),
                knocked_out: share(*out),
                hospitalised: share(*hospitalised),
                killed: share(*killed),
            },
        );
        Simulation {
            seed,
            fights: self.fights,
            wins: self
                .wins
                .iter()
                .map(|(side, times)| NamedEstimate {
                    name: side.clone(),
                    estimate: share(*times),
                })
                .collect(),
            draws: share(self.fights - self.wins.values().sum::<u32>()),
            rounds: self.rounds.clone(),
            mean_rounds: Some(estimate::mean(
                self.rounds
                    .iter()
                    .zip(1..)
                    .map(|(times, rounds): (_, u32)| (rounds.into(), f64::from(*times))),
            )),
            casualties: casualties.collect(),
            fair_fight: None,
            tactics: format!("{}{} {tactics}", self.warnings(), self.manner()),
        }
    }

    /// What may make the figures mislead, with a space after it.
    fn warnings(&self) -> String {
        let (mut text, unplaced) = (
            String::new(),
            Vec::from_iter(self.unplaced.iter().map(String::as_str)),
        );
        if let Some(first) = unplaced.first() {
            text += &format!(
                "{} not on the map, and fought as if there were none: give each a place, as with --try \"place {first} 4,4\". ",
                some_of(&unplaced)
            );
        }
        if self.stalemates > 0 {
            text += &format!(
                "{} of {} ended in a stalemate: the sides may have no way to reach each other, since nobody opens a locked or secret door. ",
                self.stalemates,
                names::counted(self.fights, "fight")
            );
        }
        text
    }

    fn manner(&self) -> String {
        if !self.are_on_a_map {
            return "Everyone is within reach, and fights to the end. Each attacks a foe who is plainly hurt, or else the one opposite them.".to_owned();
        }
        let others = if self.unplaced.is_empty() {
            ""
        } else {
            " else"
        };
        format!(
            "Everyone{others} starts from their place on the map, closes until a foe is in reach, and fights to the end. A blast is used only where it spares friends and the fallen. Otherwise it is as with no map."
        )
    }
}
