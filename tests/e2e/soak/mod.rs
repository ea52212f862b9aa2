//! Random legal play through the whole system: scenes, maps, players, claims, mending, deadlines, forks, restarts, retries and subscribers.
//!
//! `LONGBOX_SOAK_COMMANDS` sets how many commands each game gets, and `LONGBOX_SOAK_SEED` the first
//! seed. Each seed is one campaign, and is printed as it starts. `LONGBOX_SOAK_REPLAY_EVERY` spaces out the
//! dearest check, for a long run.

mod checks;
mod lines;
mod players;

use std::collections::{BTreeMap, BTreeSet};
use std::pin::Pin;
use std::time::Duration;

use longbox_campaign::{Caller, Campaign, Library};
use longbox_proto::line;
use longbox_proto::v1::*;
use longbox_rules::verbs::Request;
use longbox_rules::{Reason, Refusal, Ruleset, ScratchDice};
use tokio_stream::Stream;

use self::checks::Stages;
use self::lines::*;
use crate::harness::*;

const STEPS_A_CAMPAIGN: u64 = 150;
const SNAPSHOT_INTERVAL: u64 = 16;

/// How many of the lines on offer are tried at each step, besides the one that is played.
const TRIED: usize = 3;

/// More commands than a round of these casts can hold. With scenes, too few steps are turns for a limit to tell.
const LONGEST_ROUND: u64 = 140;

const ADMIN: &Caller = &Caller::Admin;

/// Each of these must be among the commits of a run with scenes, or it has shown too little.
const COVERED: [&str; 7] = [
    "claimed",
    "command_queued",
    "character_sent",
    "undone",
    "amended",
    "redone",
    "scene_rewound",
];

/// And these among the commits of any run.
const COVERED_ALWAYS: [&str; 2] = ["reminded", "deadline_fell"];

struct Subscriber {
    stream: Pin<Box<dyn Stream<Item = Result<longbox_campaign::Update, Refusal>> + Send>>,
    /// The last revision that it was sent.
    cursor: u64,
}

struct Soak<'a> {
    cast: &'a Cast,
    rules: Ruleset,
    shelf: &'a Shelf,
    dice: ScratchDice,
    library: Library,
    name: String,
    campaign: Campaign,
    subscribers: Vec<Subscriber>,
    /// Players, and referees of one scene.
    seats: Vec<Caller>,
    /// Each commit's hash, as its author was told it.
    hashes: Vec<String>,
    commands: u64,
    has_scenes: bool,
    clock: Duration,
    /// The kinds of event that there have been.
    kinds: BTreeSet<String>,
}

impl Soak<'_> {
    fn pick<'i, T>(&mut self, items: &'i [T]) -> &'i T {
        &items[self.dice.below(items.len())]
    }

    fn point(&mut self) -> String {
        format!("{},{}", self.dice.below(24), self.dice.below(24))
    }

    async fn table(&self) -> Table {
        self.campaign.table(ADMIN, None).await.unwrap()
    }

    /// For the message of a failure.
    async fn latest_lines(&self) -> Vec<String> {
        let request = ListCommitsRequest {
            newest_first: true,
            page_size: 5,
            ..Default::default()
        };
        let commits = self.campaign.commits(ADMIN, request).await.unwrap().commits;
        commits
            .into_iter()
            .rev()
            .flat_map(|commit| {
                [commit.line]
                    .into_iter()
                    .chain(commit.events.into_iter().map(|event| event.text))
            })
            .collect()
    }

    async fn give(&mut self, line: &str) -> Result<(), Refusal> {
        self.give_as(ADMIN, line).await
    }

    /// Sometimes twice, as a retry, and sometimes with a restart between the two.
    async fn give_as(&mut self, author: &Caller, line: &str) -> Result<(), Refusal> {
        let request = RunLineRequest {
            line: line.to_owned(),
            request_id: format!("r{}", self.hashes.len()),
            ..Default::default()
        };
        let before = match self.has_scenes && line.starts_with("undo") {
            true => self.stages().await,
            false => Stages::new(),
        };
        let first = self.campaign.run_line(author, request.clone()).await;
        assert!(
            !first
                .as_ref()
                .is_err_and(|refusal| refusal.reason == Reason::Internal),
            "`{line}` panicked"
        );
        let Some(run_line_response::Reply::Commit(commit)) = first?.reply else {
            panic!("`{line}` is no command")
        };
        self.commands += 1;
        self.hashes.push(commit.hash.clone());
        assert_eq!(commit.revision, self.hashes.len() as u64);
        (self.kinds).extend(commit.events.iter().map(|event| event.kind.clone()));
        self.left_other_scenes_alone(&commit, before).await;
        if self.dice.below(40) == 0 {
            self.restart().await;
        }
        if self.dice.below(10) == 0 {
            let again = self.campaign.run_line(author, request).await.unwrap();
            assert!(
                again.repeated && again.reply == Some(run_line_response::Reply::Commit(commit)),
                "`{line}` counted twice"
            );
        }
        Ok(())
    }

    /// The label of each line of the report `scenes` or `characters`, by its `@` and id.
    async fn listed(&self, report: &str) -> BTreeMap<String, String> {
        let request = GetReportRequest {
            name: report.to_owned(),
            ..Default::default()
        };
        let sections = self.campaign.report(ADMIN, request).await.unwrap().sections;
        let fields = sections.into_iter().flat_map(|section| section.fields);
        fields.map(|field| (field.key, field.label)).collect()
    }

    async fn recruit(&mut self, line: &str) -> Result<(), Refusal> {
        self.give(&line.replacen('N', &self.hashes.len().to_string(), 1))
            .await
    }

    /// Subscribers come back where they left off.
    async fn restart(&mut self) {
        self.library = self.shelf.library(SNAPSHOT_INTERVAL);
        self.campaign = self.library.open(ADMIN, &self.name).await.unwrap();
        for Subscriber { cursor, .. } in std::mem::take(&mut self.subscribers) {
            self.subscribe(cursor).await;
        }
    }

    async fn subscribe(&mut self, cursor: u64) {
        let after_hash = self.hashes[..cursor as usize]
            .last()
            .cloned()
            .unwrap_or_default();
        let request = SubscribeRequest {
            after_revision: Some(cursor),
            after_hash,
            ..Default::default()
        };
        self.subscribers.push(Subscriber {
            stream: Box::pin(self.campaign.subscribe(ADMIN, request).await.unwrap()),
            cursor,
        });
    }

    async fn fork(&mut self) {
        self.audit().await;
        let at = self.hashes.len() - self.dice.below(self.hashes.len().min(5));
        let viewpoint = Some(Viewpoint {
            moment: Some(viewpoint::Moment::Revision(at as u64)),
            ..Default::default()
        });
        let name = format!("{}-{}", self.name.split('-').next().unwrap(), self.commands);
        let request = ForkCampaignRequest {
            campaign: std::mem::replace(&mut self.name, name.clone()),
            name,
            viewpoint,
            ..Default::default()
        };
        self.campaign = self.library.fork(ADMIN, request).await.unwrap();
        self.commands += 1;
        self.hashes.truncate(at);
        self.hashes.push(self.table().await.hash);
        self.subscribers.clear();
        self.seats.clear();
    }

    /// Every line on offer to whoever is awaited, and to one other.
    async fn offered(&mut self, table: &Table) -> Vec<String> {
        let mut lines = Vec::from_iter(table.prompts.iter().flat_map(|prompt| {
            prompt
                .options
                .iter()
                .map(|option| format!("{} --prompt {}", option.name, prompt.id))
        }));
        let acting = Vec::from_iter(
            table
                .figures
                .iter()
                .filter(|figure| figure.acting && table.prompts.is_empty()),
        );
        let awaited = (!acting.is_empty()).then(|| *self.pick(&acting));
        let bystander = (self.dice.below(4) == 0).then(|| self.pick(&table.figures));
        for figure in awaited.into_iter().chain(bystander) {
            let request = ListChoicesRequest {
                character: format!("@{}", figure.id),
                page_size: 1000,
                ..Default::default()
            };
            let choices = self
                .campaign
                .choices(ADMIN, &request)
                .await
                .unwrap()
                .choices;
            assert!(
                Some(figure) != awaited || !choices.is_empty(),
                "no options for {figure:?}, after {:#?}",
                self.latest_lines().await
            );
            lines.extend(choices.into_iter().map(|choice| choice.line));
        }
        if awaited.is_none() && table.prompts.is_empty() {
            lines.push(
                if table.round == 0 {
                    "fight start"
                } else {
                    "next"
                }
                .to_owned(),
            );
        }
        lines
    }

    async fn step(&mut self) {
        let table = self.table().await;
        match self.dice.below(100) {
            _ if table.figures.len() < 3 => self.reinforce().await,
            0..3 => self.reinforce().await,
            3 => self.fork().await,
            4..8 => {
                let cursor = self.hashes.len() - self.dice.below(self.hashes.len().min(20) + 1);
                self.subscribe(cursor as u64).await;
            }
            8..11 => drop(self.subscribers.pop()),
            11..25 => self.interrupt(ADMIN, INTERRUPTIONS, &table).await,
            25..28 if self.has_scenes => {
                self.interrupt(ADMIN, &["undo --scene HERE"], &table).await;
                let _ = self.give("redo").await;
            }
            28..45 if self.has_scenes => self.interrupt(ADMIN, STAGING, &table).await,
            45..57 if self.has_scenes => self.interrupt(ADMIN, TRIMMINGS, &table).await,
            57..72 if self.has_scenes => self.let_a_seat_act(&table).await,
            92.. if self.has_scenes => self.leave_the_table().await,
            88.. if !self.has_scenes => self.leave_the_table().await,
            _ => self.play(&table).await,
        }
    }

    /// Nobody plays for one stretch or several, and the server does whatever comes due.
    async fn leave_the_table(&mut self) {
        for _ in 0..=self.dice.below(5) {
            let hours = *self.pick(&[1, 10, 19, 19, 30]);
            self.clock += Duration::from_hours(hours);
            self.shelf.set_clock(self.clock);
            let next = self.library.ring_alarms().await.unwrap();
            // A campaign that the server fails at is tried again within a minute.
            assert!(
                next.is_none_or(|next| next >= Duration::from_hours(1)),
                "{next:?}"
            );
            let request = ListCommitsRequest {
                after_revision: self.hashes.len() as u64,
                ..Default::default()
            };
            for commit in self.campaign.commits(ADMIN, request).await.unwrap().commits {
                assert_eq!(commit.author, "server");
                self.hashes.push(commit.hash);
                (self.kinds).extend(commit.events.into_iter().map(|event| event.kind));
            }
            let inbox = self
                .campaign
                .inbox(ADMIN, Default::default())
                .await
                .unwrap();
            for falls in inbox.items.iter().filter_map(|item| item.due_time) {
                assert!(
                    falls.seconds as u64 > self.clock.as_secs(),
                    "overdue: {inbox:#?}"
                );
            }
        }
    }

    async fn interrupt(&mut self, author: &Caller, lines: &[&str], table: &Table) {
        let name = line::quote(&self.pick(&table.figures).name);
        let recent = self.hashes.len() - self.dice.below(self.hashes.len().min(8));
        let everyone = Vec::from_iter(self.listed("characters").await.into_values());
        let here = if table.scene.is_empty() {
            "main"
        } else {
            &table.scene
        };
        let (anyone, scene) = (self.pick(&everyone), *self.pick(&SCENES));
        let [point, other] = [(); 2].map(|()| self.point());
        let line = (self.pick(lines).replace("NAME", &name))
            .replace("RECENT", &recent.to_string())
            .replace("ANYONE", &line::quote(anyone))
            .replace("POINT", &point)
            .replace("OTHER", &other)
            .replace("SCENE", scene)
            .replace("HERE", here);
        let _ = self.give_as(author, &line).await;
    }

    async fn reinforce(&mut self) {
        let line = *self.pick(self.cast.recruits);
        let _ = self.recruit(line).await;
    }

    async fn play(&mut self, table: &Table) {
        let lines = self.offered(table).await;
        // These two are not offered, and fail when nobody is left to fight.
        let is_offered = |line: &str| !["fight start", "next"].contains(&line);
        for _ in 0..TRIED {
            let line = self.pick(&lines);
            let Ok(Request::Command(command)) = self.rules.language.read(line) else {
                panic!("`{line}` is no command")
            };
            let request = SubmitRequest {
                command: Some(*command),
                validate_only: true,
                ..Default::default()
            };
            if let Err(refusal) = self.campaign.submit(ADMIN, request).await
                && !may_be_stale(line)
            {
                let before = self.latest_lines().await;
                assert!(
                    !is_offered(line),
                    "`{line}` was offered: {refusal}, after {before:#?}"
                );
            }
        }
        let line = self.pick(&lines);
        if let Err(refusal) = self.give(line).await
            && !may_be_stale(line)
        {
            assert!(!is_offered(line), "`{line}` was offered: {refusal}");
            // Then the referee can always end it, and bring in more.
            if table.round > 0 {
                self.give("fight end")
                    .await
                    .unwrap_or_else(|stuck| panic!("{refusal} {stuck}"));
            }
            self.reinforce().await;
        }
    }
}

/// The one offer that may be refused: a claim's command can become illegal while it waits.
fn may_be_stale(line: &str) -> bool {
    line.starts_with("accept")
}

async fn soak(cast: &Cast, has_scenes: bool) {
    let setting =
        |name, usual| std::env::var(name).map_or(usual, |text: String| text.parse().unwrap());
    let (wanted, mut commands) = (setting("LONGBOX_SOAK_COMMANDS", 250), 0);
    let replay_every = setting("LONGBOX_SOAK_REPLAY_EVERY", 1);
    let mut kinds = BTreeSet::new();
    for seed in setting("LONGBOX_SOAK_SEED", 0).. {
        println!("{}: seed {seed}, after {commands} commands", cast.game);
        let shelf = Shelf::new(seed);
        shelf.set_clock(Duration::ZERO);
        let library = shelf.library(SNAPSHOT_INTERVAL);
        let campaign = create_of(&library, "soak", cast.game).await;
        let mut soak = Soak {
            cast,
            rules: longbox_server::games()
                .into_iter()
                .find(|rules| rules.id == cast.game)
                .unwrap(),
            shelf: &shelf,
            dice: ScratchDice::new(seed, 0),
            library,
            name: "soak".to_owned(),
            hashes: vec![campaign.summary(ADMIN).unwrap().hash],
            campaign,
            subscribers: Vec::new(),
            seats: Vec::new(),
            commands: 0,
            has_scenes,
            clock: Duration::ZERO,
            kinds: BTreeSet::new(),
        };
        soak.give("setting deadline 24h").await.unwrap();
        if has_scenes {
            soak.give("setting player-claims ask").await.unwrap();
            soak.give("scene new Docks").await.unwrap();
            soak.give("scene new Lair --private").await.unwrap();
            for (line, scene) in cast
                .recruits
                .iter()
                .zip(["Docks", "bench", "Docks", "Lair"])
            {
                let line = format!("{line} --scene {scene}");
                soak.recruit(&line).await.unwrap();
            }
        }
        for line in cast.recruits {
            soak.recruit(line).await.unwrap();
        }
        if has_scenes {
            soak.give("map new 24x24").await.unwrap();
            for figure in soak.table().await.figures {
                let line = format!("place @{} {}", figure.id, soak.point());
                soak.give(&line).await.unwrap();
            }
        }
        let (mut round, mut began) = (0, 0);
        for step in 0..STEPS_A_CAMPAIGN {
            soak.step().await;
            let now = soak.check(step % replay_every == 0).await.round;
            if now != round {
                (round, began) = (now, step);
            }
            assert!(
                has_scenes || round == 0 || step - began < LONGEST_ROUND,
                "round {round} does not end"
            );
        }
        soak.audit().await;
        commands += soak.commands;
        kinds.append(&mut soak.kinds);
        if commands >= wanted {
            let is_missed = |kind: &&str| has_scenes && !kinds.contains(*kind);
            assert_eq!(COVERED.into_iter().find(is_missed), None);
            assert_eq!(
                COVERED_ALWAYS.into_iter().find(|it| !kinds.contains(*it)),
                None
            );
            return println!("{}: {commands} commands", cast.game);
        }
    }
}

#[tokio::test]
async fn golden_heroes() {
    soak(&GOLDEN_HEROES, false).await;
}

#[tokio::test]
async fn golden_heroes_in_scenes() {
    soak(&GOLDEN_HEROES, true).await;
}

#[tokio::test]
async fn forgotten_futures() {
    soak(&FORGOTTEN_FUTURES, false).await;
}

#[tokio::test]
async fn forgotten_futures_in_scenes() {
    soak(&FORGOTTEN_FUTURES, true).await;
}

#[tokio::test]
async fn faserip() {
    soak(&FASERIP, false).await;
}

#[tokio::test]
async fn faserip_in_scenes() {
    soak(&FASERIP, true).await;
}
