//! Holds a game to classing all that a player can type as a claim or not, and plays the claims.

use std::collections::BTreeSet;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{ClaimStatus, ParameterKind};
use longbox_rules::verbs::{Language, Request};
use longbox_rules::{AnyTable, Game, Issuer, Ruleset, Viewer};

use crate::{Played, TestTable};

/// One row of a game's list of what a player can type.
///
/// The first three hold the start of a line and ways to end it, parted by `|`. Each ending classes the
/// flag that it starts with, or the argument that it names, as in `number: 7`.
#[derive(Clone, Copy)]
pub enum Row {
    /// Claims that wait when the referee asks to be asked.
    Helps(&'static str, &'static str),
    /// Claims that are marked, and never wait.
    Hinders(&'static str, &'static str),
    /// Lines that must make no claim, such as one with a weapon that is on the sheet.
    Checked(&'static str, &'static str),
    /// Verbs, parted by `|`, and parameters of theirs that are no claims: free choices, words with no
    /// effect, and what the server checks or keeps for the referee.
    NoClaim(&'static str, &'static str),
    /// The referee's script, which the rows after it rest on.
    Given(&'static str),
}

/// All that one player can type, but for the names of characters.
pub struct Classing<'a> {
    /// Their character, whom a [`Row::Given`] adds.
    pub player: &'a str,
    /// In order.
    pub rows: &'a [Row],
}

impl Classing<'_> {
    /// Plays each line under both settings.
    ///
    /// # Panics
    /// If any is not what its row says, or a parameter that a player may give is in no row.
    pub fn is_whole_and_true<G: Game>(&self) {
        let language = Ruleset::of::<G>().language;
        let (mut table, mut unclassed) = (TestTable::<G>::seeded(0), open_to_players::<G>());
        for &row in self.rows {
            let (start, endings) = match row {
                Row::Given(script) => {
                    table.script(script);
                    continue;
                }
                Row::NoClaim(verbs, names) => {
                    for verb in verbs.split('|') {
                        for name in names.split_whitespace() {
                            unclassed.remove(&format!("{verb}: {name}"));
                        }
                    }
                    continue;
                }
                Row::Helps(start, endings)
                | Row::Hinders(start, endings)
                | Row::Checked(start, endings) => (start, endings),
            };
            for ending in endings.split('|').map(str::trim) {
                let flag = ending.trim_start_matches('-').split(' ').next();
                let (name, ending) =
                    (ending.split_once(": ")).unwrap_or((flag.unwrap_or_default(), ending));
                unclassed.remove(&format!("{}: {name}", verb_of(&language, start)));
                check(&table, self.player, &format!("{start} {ending}"), row);
            }
        }
        assert!(
            unclassed.is_empty(),
            "can the server check these? Give each a row, after declaring any claim: {unclassed:#?}"
        );
    }
}

/// Each as `verb: parameter`.
fn open_to_players<G: Game>() -> BTreeSet<String> {
    let (language, mut open) = (Ruleset::of::<G>().language, BTreeSet::new());
    for verb in G::VERBS {
        let Ok(Request::Command(example)) = language.read(verb.example) else {
            continue;
        };
        let command = example.action.as_ref().and_then(G::command);
        if command.is_none_or(|command| command.given_by() == Issuer::Referee) {
            continue;
        }
        let help = language.help(verb.name).unwrap_or_default().verbs;
        let own = help.iter().filter(|it| it.name == verb.name);
        for parameter in own.flat_map(|it| &it.parameters) {
            let is_a_name = [
                ParameterKind::Character,
                ParameterKind::Group,
                ParameterKind::Place,
            ]
            .contains(&parameter.kind())
                && !parameter.flag;
            if !parameter.shared && !is_a_name {
                open.insert(format!("{}: {}", verb.name, parameter.name));
            }
        }
    }
    open
}

fn verb_of(language: &Language, line: &str) -> &'static str {
    let names = language.verbs().map(|verb| verb.name);
    let begun = names.filter(|name| format!("{line} ").starts_with(&format!("{name} ")));
    begun.max_by_key(|name| name.len()).unwrap_or_default()
}

fn check<G: Game>(table: &TestTable<G>, player: &str, line: &str, row: Row) {
    let player = table.player(player);
    let play = |table: &mut TestTable<G>| {
        (table.try_as(&player, line)).unwrap_or_else(|no| panic!("`{line}` was refused: {no}"))
    };
    let (mut trusting, mut asking) = (table.fork(), table.fork());
    let trusted = play(&mut trusting);
    asking.run("setting player-claims ask");
    let asked = play(&mut asking);
    let expected = match row {
        Row::Helps(..) => [Some(ClaimStatus::Trusted), Some(ClaimStatus::Waiting)],
        Row::Hinders(..) => [Some(ClaimStatus::Trusted); 2],
        _ => [None; 2],
    };
    assert_eq!([trusted.claim(), asked.claim()], expected, "{line}");
    let mark = format!("claim: by {}: ", player.name);
    assert_eq!(
        trusted.text().contains(&mark),
        expected[0].is_some(),
        "{line}"
    );
    assert_eq!(table.fork().run(line).claim(), None, "{line}");

    if asked.claim() == Some(ClaimStatus::Waiting) {
        assert_changes_nothing(&asked, line);
        let accepted = asking.run("accept");
        let as_trusted = accepted.text().replace(", accepted: ", ": ");
        assert_eq!(as_trusted, trusted.text(), "{line}");
        assert_eq!(accepted.outcome, trusted.outcome, "{line}");
    }
}

fn assert_changes_nothing(waiting: &Played, line: &str) {
    use Fact::{Claimed, PromptClosed, PromptOffered, PromptOpened, Remarked};
    for fact in waiting.told.iter().filter_map(|it| it.event.fact.as_ref()) {
        assert!(
            matches!(
                fact,
                Claimed(_) | Remarked(_) | PromptOpened(_) | PromptOffered(_) | PromptClosed(_)
            ),
            "`{line}` waits, and yet logs {fact:?}"
        );
    }
}

/// Seeded play in which each character has a player, who adds claims to what they are offered.
pub struct Claimants<'a> {
    /// The referee's lines.
    pub script: &'a str,
    /// What a player may add to a line. Most will not suit it.
    pub flags: &'a [&'a str],
    /// What the referee may do besides settling claims.
    pub moves: &'a [&'a str],
}

impl Claimants<'_> {
    /// Plays some steps under each of some seeds, with `player-claims ask`.
    ///
    /// # Panics
    /// If a claim does anything before it is accepted, piles up or cannot be cleared.
    pub fn never_stick<G: Game>(&self, seeds: u64, steps: usize) {
        let mut seen = BTreeSet::new();
        for seed in 0..seeds {
            println!("seed {seed}");
            let mut table = TestTable::<G>::seeded(seed);
            table.script("setting player-claims ask\nsetting player-dice on");
            table.script(self.script);
            for _ in 0..steps {
                let played = match table.pick(5) {
                    0 | 1 => settle_one(&mut table),
                    2 => {
                        let line = self.moves[table.pick(self.moves.len())];
                        table.try_as(&Viewer::admin(), line).ok()
                    }
                    _ => self.play_one(&mut table),
                };
                seen.extend(played.and_then(|played| played.claim()));
                let view = table.state.view(&Viewer::admin());
                let waiting = view.prompts.iter().filter(|it| !it.claimant.is_empty());
                assert!(waiting.count() <= view.figures.len());
            }
        }
        assert_eq!(seen.len(), 5, "claims were only {seen:?}");
    }

    fn play_one<G: Game>(&self, table: &mut TestTable<G>) -> Option<Played> {
        let view = table.state.view(&Viewer::admin());
        let is_asked = |id| view.prompts.iter().any(|prompt| prompt.character == id);
        let awaited = Vec::from_iter(
            view.figures
                .iter()
                .filter(|it| it.acting || is_asked(it.id)),
        );
        let name = &awaited.get(table.pick(awaited.len()))?.name;
        let player = table.player(name);
        let offered = table.state.choices(&player, name).ok()?.choices;
        let line = &offered.get(table.pick(offered.len()))?.line;
        let claiming = format!("{line} {}", self.flags[table.pick(self.flags.len())]);
        let played = (table.try_as(&player, &claiming))
            .or_else(|_| table.try_as(&player, line))
            .unwrap_or_else(|no| panic!("`{line}` was offered, and refused: {no}"));
        if played.claim() == Some(ClaimStatus::Waiting) {
            assert_changes_nothing(&played, &claiming);
        }
        Some(played)
    }
}

/// Gives one of the referee's own prompts one of its answers, and denies a claim that cannot be played.
fn settle_one<G: Game>(table: &mut TestTable<G>) -> Option<Played> {
    let mut prompts = table.state.view(&Viewer::admin()).prompts;
    prompts.retain(|prompt| prompt.character == 0);
    let prompt = prompts.get(table.pick(prompts.len()))?;
    let option = &prompt.options[table.pick(prompt.options.len())].name;
    let answer = |option: &str| format!("{option} --prompt {}", prompt.id);
    Some(match table.try_as(&Viewer::admin(), &answer(option)) {
        Ok(played) => played,
        Err(refusal) => {
            let has_a_way_on = option == "accept" && refusal.hint.contains("`deny`");
            assert!(has_a_way_on, "{refusal}");
            table.run(&answer("deny"))
        }
    })
}
