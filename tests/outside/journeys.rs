//! Each game from an empty server through setting up, play and downtime, by a referee and two players who
//! type no line. Every screen on the way is inspected.

use crate::browser::Browser;
use crate::engines::Engine;
use crate::harness::*;

const CHARACTERS: [&str; 2] = ["Professor Hieronymus Featherstonehaugh", "Moth"];

#[derive(Clone, Copy)]
enum Game {
    GoldenHeroes,
    ForgottenFutures,
    Faserip,
}

struct Group {
    game: Game,
    referee: Browser,
    players: [Browser; 2],
}

async fn journey(game: Game, laptop: Engine, phone: Engine) {
    let server = Server::start();
    let group = Group {
        game,
        referee: Browser::start_in(laptop).await,
        players: [
            Browser::start_in(phone).await,
            Browser::start_in(phone).await,
        ],
    };
    group
        .referee
        .page
        .goto(&format!("{}/#{ADMIN}", server.url))
        .await
        .unwrap();
    group.found_the_campaign().await;
    for (player, character) in group.players.iter().zip(CHARACTERS) {
        group.make(player, character).await;
    }
    group.bring_in_foes().await;
    group.fight().await;
    group.rest().await;
    group.look_back().await;
}

#[tokio::test]
async fn golden_heroes() {
    journey(Game::GoldenHeroes, Engine::Chromium, Engine::Phone).await;
}

#[tokio::test]
async fn forgotten_futures() {
    journey(Game::ForgottenFutures, Engine::Chromium, Engine::Phone).await;
}

#[tokio::test]
async fn faserip() {
    journey(Game::Faserip, Engine::Chromium, Engine::Phone).await;
}

#[tokio::test]
async fn golden_heroes_in_firefox() {
    journey(Game::GoldenHeroes, Engine::Firefox, Engine::Firefox).await;
}

#[tokio::test]
async fn golden_heroes_in_webkit() {
    journey(Game::GoldenHeroes, Engine::WebKit, Engine::WebKit).await;
}

impl Group {
    fn everyone(&self) -> impl Iterator<Item = &Browser> {
        self.players.iter().chain([&self.referee])
    }

    async fn found_the_campaign(&self) {
        let referee = &self.referee;
        referee.fill("#make", "Campaign", "Thursdays").await;
        let title = match self.game {
            Game::GoldenHeroes => "Golden Heroes",
            Game::ForgottenFutures => "Forgotten Futures",
            Game::Faserip => "FASERIP",
        };
        referee.tap_in("#make", title).await;
        referee.inspect().await;
        referee.click("#make button").await;
        for (player, name) in self.players.iter().zip(["Ann", "Bob"]) {
            referee.fill("#invite", "", name).await;
            referee.click("#invite button.primary").await;
            let link = format!("[data-invited='{name}'] textarea");
            referee.shows(&link, "/#").await;
            let link = referee
                .run(&format!("return document.querySelector({link:?}).value"))
                .await;
            player.page.goto(&link).await.unwrap();
            player.shows(".seat", name).await;
            player.inspect().await;
        }
        referee.inspect().await;
    }

    async fn make(&self, player: &Browser, name: &str) {
        player.tap_in("main", "Make a character").await;
        player.fill(".parts", "Name", name).await;
        player.inspect().await;
        player.tap_in(".parts", "Begin").await;
        player.shows("h1", name).await;
        player.inspect().await;
        match self.game {
            // The one path that no die decides.
            Game::GoldenHeroes => {
                for _ in 0..8 {
                    player.does("Trade a roll").await;
                }
                player.fill(".parts", "Item", "padded costume").await;
                player.does("Take an item").await;
            }
            Game::ForgottenFutures => {
                for purchase in ["BODY: 4", "MIND: 4", "SOUL: 3", "Brawling: 5"] {
                    player.does(purchase).await;
                }
                player.unfolds("Finish", &[]).await;
            }
            Game::Faserip => {
                player
                    .logs(player.fill(".parts", "Endurance", "Remarkable"))
                    .await;
                // FA-RANK-06: 6 + 6 + 6 + 30.
                player.shows(".parts", "48").await;
            }
        }
        player.inspect().await;
        if !matches!(self.game, Game::ForgottenFutures) {
            self.referee.visit("Make a character").await;
            self.referee.tap_in(".parts", name).await;
            self.referee.shows("h1", name).await;
            self.referee.inspect().await;
            self.referee.does("Approve").await;
        }
        player.tap_in("main", "See the sheet").await;
        player.shows("[data-print]", "").await;
        player.inspect().await;
    }

    async fn bring_in_foes(&self) {
        let referee = &self.referee;
        if matches!(self.game, Game::GoldenHeroes) {
            referee.visit("Between fights").await;
            referee.fill(".parts", "Title", "The bank job").await;
            referee.does("Start a scenario").await;
        }
        referee.visit("Cast and scenes").await;
        let (form, figure, value, button) = match self.game {
            Game::GoldenHeroes => ("#adding", "template", "thug", "Add from"),
            Game::ForgottenFutures => ("dialog", "body", "9", "Do it"),
            Game::Faserip => ("dialog", "endurance", "Amazing", "Do it"),
        };
        for name in ["Brute", "Bruiser"] {
            if form == "dialog" {
                referee.tap("From a finished sheet").await;
                referee.shows("dialog[open] form", "").await;
            }
            for (field, text) in [("name", name), (figure, value), ("side", "villains")] {
                referee.fill(form, field, text).await;
            }
            referee.inspect().await;
            referee.logs(referee.tap_in(form, button)).await;
        }
        referee.shows(".cast", "Bruiser").await;
    }

    /// Until each player has attacked and a round has gone by. Every prompt gets its last plain answer.
    async fn fight(&self) {
        const ANSWER: &str = ".prompt.mine .deeds > button:last-of-type";
        const ATTACK: &str = ".actor .deeds > [data-key^='attack']";
        for seat in self.everyone() {
            seat.visit("Table").await;
        }
        let referee = &self.referee;
        let mut revision = referee.logs(referee.tap_in("main", "Start a fight")).await;
        let mut to_attack = Vec::from_iter(&self.players);
        'turns: for turn in 0.. {
            assert!(turn < 60, "the fight goes nowhere");
            for seat in self.everyone() {
                seat.reaches(revision).await;
            }
            for seat in self.everyone() {
                if seat.has(ANSWER).await {
                    seat.inspect().await;
                    revision = seat.logs(seat.click(ANSWER)).await;
                    continue 'turns;
                }
            }
            for (place, player) in to_attack.clone().into_iter().enumerate() {
                if player.has(ATTACK).await {
                    player.tap_in(".actor", "attack").await;
                    player.inspect().await;
                    revision = player.logs(player.tap_in(".actor [open]", "Bru")).await;
                    to_attack.remove(place);
                    continue 'turns;
                }
            }
            if to_attack.is_empty() && !referee.has("#board[data-turn^='1 ']").await {
                break;
            }
            revision = referee.logs(referee.tap_in(".running", "Next")).await;
        }
        for (seat, attacker) in self.players.iter().zip(CHARACTERS.into_iter().rev()) {
            seat.shows("#entries .said", attacker).await;
        }
        referee.inspect().await;
        referee.does("End the fight").await;
    }

    async fn rest(&self) {
        let (referee, ann) = (&self.referee, &self.players[0]);
        referee.visit("Between fights").await;
        ann.visit("Between fights").await;
        match self.game {
            // GH-CAMP-01: a week pays 7 DUPs, less the 2 that the scenario took. 80 were traded for.
            Game::GoldenHeroes => {
                referee
                    .unfolds(
                        "End the scenario",
                        &[("What it is worth", "5"), ("Days", "2")],
                    )
                    .await;
                ann.shows("main", "85").await;
                ann.fill(".parts", "How many", "6").await;
                ann.does("Spend DUPs").await;
                ann.shows("main", "79").await;
            }
            // FF-IMP-01
            Game::ForgottenFutures => {
                referee.tap_in(".ticks", CHARACTERS[0]).await;
                referee.does("Award bonus points").await;
                ann.does("Brawling: Try for 6").await;
                ann.shows("body", "tries to raise Brawling").await;
                referee.does("End the adventure").await;
            }
            Game::Faserip => {
                referee.does("Let time go by").await;
                ann.shows("body", "1 day").await;
            }
        }
        referee.inspect().await;
        ann.inspect().await;
    }

    async fn look_back(&self) {
        for seat in [&self.referee, &self.players[0]] {
            for screen in [
                "Cast",
                "Notes",
                "Settings",
                "Search and recap",
                "Export and audit",
            ] {
                seat.visit(screen).await;
                seat.inspect().await;
            }
        }
        let ann = &self.players[0];
        ann.click("form[action*='/records/audit'] button").await;
        ann.shows("h1", "Audit").await;
        ann.inspect().await;
        ann.page
            .goto(
                ann.page
                    .current_url()
                    .await
                    .unwrap()
                    .join("/")
                    .unwrap()
                    .as_str(),
            )
            .await
            .unwrap();
        ann.shows("main a[href^='/t/Thursdays']", "").await;
        ann.inspect().await;
    }
}
