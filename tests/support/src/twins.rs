//! Two tables that differ only in secrets, for testing that a player cannot tell them apart.
//!
//! A logged outcome may differ: that is how players find things out. Whatever they can get without
//! logging anything must not, since they can ask for it as often as they like.

use std::cell::Cell;

use longbox_proto::transcript;
use longbox_proto::v1::{Command, Event, Role};

use longbox_rules::odds::Subject;
use longbox_rules::verbs::{Language, Request};
use longbox_rules::{AnyTable, Game, Refusal, Ruleset, ScratchDice, Table, Viewer};

/// Physical dice to try with a line. 99 fits only a d100, and 999 no die at all.
const DICE: [&str; 14] = [
    "",
    "--ask-dice",
    "--dice 999",
    "--dice 3",
    "--dice 3,3",
    "--dice 3,3,999",
    "--dice 4,4 --ask-dice",
    "--dice 8,99",
    "--dice 11,99",
    "--dice 11 --ask-dice",
    "--dice 14,6,6,6,999",
    "--dice 60,40,999",
    "--dice 1,1,1,1,1,1,999",
    "--dice 3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3",
];

/// How many lines with dice are tried in each state after the first, where all are.
const TRIED: usize = 40;
const STEPS: usize = 20;
/// Odds that would tell a secret are refused within a few plays. Others could take seconds.
const MAX_PLAYS: u32 = 8;

/// What to play at both tables.
pub struct Plot<'a> {
    /// The referee's lines, in which `{this|that}` differs between the tables. The player must be
    /// sent the same events for each.
    pub script: &'a str,
    /// The player's character.
    pub player: &'a str,
    /// What the player tries in each state, besides the lines that they are offered.
    pub lines: &'a [&'a str],
    /// What the referee may do to move play on, besides the lines that they are offered.
    pub moves: &'a [&'a str],
}

/// Secrets that every game keeps in the same way. `SHEET` stands for the flags of an `add`.
const BACKSTAGE: &str = "
    add Hero --side heroes SHEET
    add Foe --side villains SHEET
    add Rival --side villains SHEET
    add Turncoat --side heroes SHEET
    scene new Park
    scene new {Lair|Crypt} --private
    {scene new Attic --private|}
    add {Dread|Doom} --side villains SHEET --scene {Lair|Crypt}
    {add Auntie --side heroes SHEET --benched|}
    {bench Rival|send Rival --to Crypt}
    {send Turncoat --to Lair|bench Turncoat}
    {set Rival name Nemesis|}
    {|fight start --scene Crypt}
    {add Minion --side heroes SHEET --scene Lair|}
    {send Auntie --to Park --hidden|}
    roll d{6|20} --scene {Lair|Crypt}";

/// A map on which the hidden are in the thick of things at one table, and far away at the other: in the
/// line from Hero to Foe, at the side of Foe and of Pal, and alone at 10,16.
const AMBUSH: &str = "
    add Hero --side heroes SHEET
    add Pal --side heroes SHEET
    add Foe --side villains SHEET
    add Shade --side villains --hidden SHEET
    add Ghost --side villains --hidden SHEET
    add Spook --side villains --hidden SHEET
    add Mole --side heroes --hidden SHEET
    map new 60x60
    wall 19,5 19,15 --height 1
    place Hero 10,10
    place Pal 4,10
    place Foe 20,10
    place Shade {14,10|55,55}
    place Ghost {50,50|10,16}
    place Spook {4,10.5|none}
    place Mole {20.5,10.5|55,5}";

impl Plot<'_> {
    /// Compares tables that differ in where hidden figures stand. `sheet` is the flags that give someone
    /// a sheet, `then` the referee's further lines, and `lines` what Hero's player tries.
    ///
    /// # Panics
    /// As [`gives_nothing_away`](Self::gives_nothing_away) does.
    pub fn keeps_hidden_places_dark<G: Game>(sheet: &str, then: &[&str], lines: &[&str]) {
        let plot = Plot {
            script: &format!("{}\n{}", AMBUSH.replace("SHEET", sheet), then.join("\n")),
            player: "Hero",
            lines,
            moves: &["next"],
        };
        plot.gives_nothing_away::<G>(2);
    }

    /// Compares tables that differ in what is offstage. `sheet` is the flags that give someone a sheet.
    ///
    /// # Panics
    /// As [`gives_nothing_away`](Self::gives_nothing_away) does.
    pub fn keeps_the_backstage_dark<G: Game>(sheet: &str) {
        let plot = Plot {
            script: &BACKSTAGE.replace("SHEET", sheet),
            player: "Hero",
            lines: &["attack Hero D", "attack Hero Riv", "auto Hero", "next"],
            moves: &["next", "fight start", "fight end --force"],
        };
        plot.gives_nothing_away::<G>(1);
    }

    /// Plays at random under each of some seeds, with `player-dice` on for the even ones, comparing
    /// the tables in every state.
    ///
    /// # Panics
    /// If the player can tell the tables apart, or play hardly moves.
    pub fn gives_nothing_away<G: Game>(&self, seeds: u64) {
        for seed in 0..seeds {
            println!("seed {seed}");
            let mut twins = Twins::<G>::set_up(self, seed);
            twins.compare(usize::MAX);
            let (start, mut moves) = (twins.tables.clone(), 0);
            for _ in 0..STEPS {
                if twins.move_on() {
                    twins.compare(TRIED);
                    moves += 1;
                } else {
                    // Whatever comes next has an outcome that tells the tables apart.
                    (twins.tables, twins.story) = (start.clone(), Vec::new());
                }
            }
            assert!(moves > STEPS / 2, "play made only {moves} moves");
        }
    }
}

struct Twins<'a, G> {
    plot: &'a Plot<'a>,
    tables: [Table<G>; 2],
    language: Language,
    player: Viewer,
    luck: ScratchDice,
    /// The lines played, for a failure to show.
    story: Vec<String>,
}

impl<'a, G: Game> Twins<'a, G> {
    fn set_up(plot: &'a Plot, seed: u64) -> Self {
        let mut twins = Self {
            plot,
            tables: Default::default(),
            language: Ruleset::of::<G>().language,
            player: Viewer::spectator(),
            luck: ScratchDice::new(seed, 0),
            story: Vec::new(),
        };
        let dice = if seed.is_multiple_of(2) { "on" } else { "off" };
        let script = format!("setting player-dice {dice}\n{}", plot.script);
        for line in script.lines() {
            let mut tables = twins.tables.clone();
            let [first, second] = [0, 1].map(|twin| match version(line, twin).trim() {
                "" => Vec::new(),
                line => (twins.play(&mut tables[twin], &Viewer::admin(), line))
                    .unwrap_or_else(|refusal| panic!("`{line}` was refused: {refusal}")),
            });
            assert_eq!(first, second, "the player is told of `{line}`");
            twins.tables = tables;
            if let Some(own) = twins.tables[0].cast.named(plot.player) {
                twins.player.characters = vec![own.id];
                twins.player.sides = vec![own.side.clone()];
            }
        }
        twins
    }

    /// Plays a command with the same dice at either table, and gives what the player is sent.
    fn play(
        &self,
        table: &mut Table<G>,
        author: &Viewer,
        line: &str,
    ) -> Result<Vec<Event>, Refusal> {
        let Request::Command(command) = self.language.read(line)? else {
            panic!("`{line}` is no command")
        };
        let told = table.decide(author, &command, &mut self.luck.clone())?;
        told.iter().for_each(|told| table.evolve(&told.event));
        table.show(table.current_scene(&self.player));
        Ok(self.player.sift(&told))
    }

    /// Plays one line that looks the same to the player at both tables, if there is any.
    fn move_on(&mut self) -> bool {
        let referee = Viewer::admin();
        let names = self.tables[0].view(&self.player).figures.into_iter();
        let mut lines = Vec::from_iter(self.plot.moves.iter().map(|&line| line.to_owned()));
        lines.extend(names.flat_map(|figure| offered(&self.tables[0], &referee, &figure.name)));
        while !lines.is_empty() {
            let line = lines.swap_remove(self.luck.below(lines.len()));
            let mut tables = self.tables.clone();
            let [first, second] = tables.each_mut().map(|table| {
                let mut events = self.play(table, &referee, &line).ok()?;
                if only_the_hidden_act(table) {
                    events.extend(self.play(table, &referee, "next").ok()?);
                }
                events.retain(|event| event.role() != Role::Bookkeeping);
                let texts = Vec::from_iter(events.into_iter().map(|event| event.text));
                // Gaps in ids are among the things that are not hidden.
                Some((texts, table.prompts.next_id()))
            });
            if first.is_some() && first == second {
                self.tables = tables;
                self.story.push(line);
                return true;
            }
        }
        false
    }

    /// Compares every view, and up to `most` of the player's lines with dice.
    fn compare(&mut self, most: usize) {
        let (table, player) = (&self.tables[0], &self.player);
        let mut own = offered(table, player, self.plot.player);
        own.extend(self.plot.lines.iter().map(|&line| line.to_owned()));
        let with_dice = own
            .iter()
            .flat_map(|line| DICE.map(|dice| format!("{line} {dice}")));
        let mut commands = Vec::from_iter(with_dice);
        while commands.len() > most {
            commands.swap_remove(self.luck.below(commands.len()));
        }
        let wagered = &own[self.luck.below(own.len())];

        let mut questions = Vec::from_iter(
            [
                "status",
                "options",
                "settings",
                "help",
                "get turn",
                "get order",
                "odds",
                "scenes",
                "characters",
            ]
            .map(str::to_owned),
        );
        questions.push(format!("odds {wagered}"));
        questions.extend(G::REPORTS.iter().map(|report| report.name.to_owned()));
        let mut begun = vec![String::new(), format!("attack {} ", self.plot.player)];
        begun.push("status --scene ".to_owned());
        for scene in self.tables.iter().flat_map(|table| table.scenes.iter()) {
            for name in [&scene.name, &format!("@{}", scene.id.0)] {
                let lines = ["status --scene", "roll d6 --scene", "scene use"];
                questions.extend(lines.map(|line| format!("{line} {name}")));
            }
        }
        for found in self.tables.iter().flat_map(|table| table.cast.everyone()) {
            let (id, name) = (found.id, &found.name);
            questions.extend([
                format!("get {name} scene"),
                format!("attack {} {name}", self.plot.player),
                format!("sheet {name}"),
                format!("sheet {id}"),
                format!("options {name}"),
                format!("get {name} no-such-field"),
            ]);
            begun.extend([
                format!("get {name} "),
                format!("attack {name} {name} --with "),
            ]);
        }

        // Most are at both tables.
        for lines in [&mut questions, &mut begun] {
            lines.sort();
            lines.dedup();
        }
        for line in questions.iter().chain(&commands) {
            self.same(line, |table| self.reply(table, line));
        }
        for line in self.plot.lines {
            self.same(line, |table| format!("{:?}", self.if_it_waits(table, line)));
        }
        for line in &begun {
            self.same(line, |table| {
                format!("{:?}", table.complete(player, &self.language, line))
            });
        }
        self.same("roster export", |table| {
            format!("{:?}", table.export_roster(player, None, &|| Ok(())))
        });
    }

    fn same(&self, what: &str, got: impl Fn(&Table<G>) -> String) {
        let [first, second] = self.tables.each_ref().map(got);
        let mut pieces = first.split(['{', '}']).zip(second.split(['{', '}']));
        let difference = pieces.find(|(first, second)| first != second);
        assert!(
            first == second,
            "`{what}` differs after {:?}: {difference:?}",
            self.story
        );
    }

    /// What the player reads of a line whose claim waits. They could withdraw it and lose nothing.
    fn if_it_waits(&self, table: &Table<G>, line: &str) -> Option<Vec<transcript::Line>> {
        let mut asking = table.clone();
        (self.play(&mut asking, &Viewer::admin(), "setting player-claims ask")).ok()?;
        let events = self.play(&mut asking, &self.player, line).ok()?;
        (transcript::outcome(&events) == "waiting").then(|| transcript::lines(&events))
    }

    /// What the player gets for a line, short of any outcome that it logs.
    fn reply(&self, table: &Table<G>, line: &str) -> String {
        let decide =
            |command: &Command| table.decide(&self.player, command, &mut self.luck.clone());
        match self.language.read(line) {
            Ok(Request::Command(command)) => format!("{:?}", decide(&command).map(|_| "logged")),
            Ok(Request::Question(question, viewpoint)) => {
                let scene = table.scene_meant(&viewpoint.scene, &self.player);
                let answer = |scene| table.in_scene(scene).answer(&self.player, 0, &question);
                format!("{:?}", scene.and_then(answer))
            }
            Ok(Request::Odds(_)) => {
                let subject = match self.language.read(line.trim_start_matches("odds")) {
                    Ok(Request::Command(command)) => Subject::Command(command),
                    _ => Subject::Prompt(0),
                };
                let plays = Cell::new(0);
                let give_up = || {
                    Refusal::unless_within(
                        "The plays",
                        plays.replace(plays.get() + 1),
                        0,
                        MAX_PLAYS,
                    )
                    .map(drop)
                };
                format!("{:?}", table.odds(&self.player, &subject, &give_up))
            }
            other => format!("{other:?}"),
        }
    }
}

/// A line of the script as it is played at one of the tables.
fn version(line: &str, twin: usize) -> String {
    let pieces = line.split(['{', '}']).enumerate();
    let chosen = pieces.map(|(place, piece)| match place % 2 {
        0 => piece,
        _ => piece.split('|').nth(twin).unwrap_or_default(),
    });
    chosen.collect()
}

fn offered<G: Game>(table: &Table<G>, viewer: &Viewer, name: &str) -> Vec<String> {
    let choices = table.choices(viewer, name).unwrap_or_default().choices;
    choices.into_iter().map(|choice| choice.line).collect()
}

/// Nothing hides that the table is waiting for nobody in view, so play does not stop there.
fn only_the_hidden_act<G: Game>(table: &Table<G>) -> bool {
    let mut acting = table.acting().peekable();
    acting.peek().is_some() && acting.all(|who| table.cast.is_hidden(who))
}
