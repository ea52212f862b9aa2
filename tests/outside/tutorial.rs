//! The README's first blow and `docs/tutorial.md`, followed step by step. `tests/screenshots` has these tests take the
//! manual's pictures, by naming a folder for them in `LONGBOX_SCREENSHOTS`.

use std::cell::RefCell;
use std::path::Path;

use fantoccini::key::Key;

use crate::browser::Browser;
use crate::engines::Engine;
use crate::harness::*;

const README: &str = include_str!("../../README.md");
const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const PLAYERS_GUIDE: &str = include_str!("../../docs/player-guide.md");

const PROMPT: &str = ".prompt.mine";
const LAST_ANSWER: &str = ".prompt.mine .deeds > button:last-of-type";

/// Saves what `selector` picks, as a file in the manual's folder.
async fn photograph(browser: &Browser, selector: &str, file: &str) {
    let Some(folder) = std::env::var_os("LONGBOX_SCREENSHOTS") else {
        return;
    };
    browser.run("document.activeElement.blur()").await;
    browser.lacks(".settling, .pressed").await;
    let png = match selector {
        "html" => browser.page.screenshot().await,
        _ => {
            let part = browser.page.find(fantoccini::Locator::Css(selector)).await;
            part.unwrap().screenshot().await
        }
    };
    std::fs::write(Path::new(&folder).join(file), png.unwrap()).unwrap();
}

async fn sign_in(server: &Server) -> Browser {
    let browser = Browser::start().await;
    browser.page.set_window_size(1280, 900).await.unwrap();
    let link = format!("{}/#{ADMIN}", server.url);
    browser.page.goto(&link).await.unwrap();
    browser.shows("#make", "").await;
    browser
}

#[tokio::test]
async fn the_readme_leads_to_a_first_blow() {
    let server = Server::start_with(&["--demo"]);
    let referee = sign_in(&server).await;
    referee.tap_in("[data-campaign=demo]", "demo").await;
    referee.shows(".actor", "Kestrel").await;
    photograph(&referee, "html", "web-table.png").await;
    let attack = "Attack Docker2 with fist";
    assert_has(README, &[attack]);
    let blow = referee.logs(referee.tap(attack)).await;
    referee
        .shows(&format!("#r{blow}"), "Kestrel punches Docker2")
        .await;
}

#[tokio::test]
async fn the_tutorial_can_be_followed() {
    let server = Server::start();
    let evening = Evening {
        referee: sign_in(&server).await,
        ann: Browser::start_in(Engine::Phone).await,
        seen: RefCell::default(),
    };
    evening.make_the_campaign().await;
    evening.add_the_cast().await;
    evening.invite_ann().await;
    evening.start_the_fight().await;
    evening.take_turns().await;
    evening.take_back_a_blow().await;
    evening.end_the_evening().await;
    evening.write_the_recap().await;
    evening.read_the_help().await;

    let seen = evening.seen.take().to_lowercase();
    let bold = [TUTORIAL, PLAYERS_GUIDE].map(|page| page.split("**").skip(1).step_by(2));
    let unseen = (bold.into_iter().flatten()).filter(|words| !seen.contains(&words.to_lowercase()));
    assert_eq!(Vec::from_iter(unseen), [""; 0]);
}

struct Evening {
    referee: Browser,
    ann: Browser,
    /// The words of every screen that has been looked at.
    seen: RefCell<String>,
}

impl Evening {
    async fn look(&self, browser: &Browser) {
        let words = browser.run("return document.body.innerText").await;
        self.seen.borrow_mut().push_str(&words);
    }

    async fn picture(&self, browser: &Browser, selector: &str, name: &str) {
        let file = format!("screenshots/{name}.png");
        assert_has(TUTORIAL, &[&file]);
        self.look(browser).await;
        photograph(browser, selector, &file).await;
    }

    async fn make_the_campaign(&self) {
        let referee = &self.referee;
        referee
            .fill("#make", "Campaign’s name", "Night Watch")
            .await;
        referee.tap_in("#make", "Golden Heroes").await;
        self.picture(referee, ".panel:has(#make)", "campaign").await;
        referee.tap("Make the campaign").await;
        referee.shows("#invite", "").await;
    }

    async fn add_the_cast(&self) {
        let (referee, form) = (&self.referee, "#roster-text");
        referee.visit("Cast and scenes").await;
        self.look(referee).await;
        referee.tap("From a roster or a file").await;
        let roster = TUTORIAL
            .split("```")
            .find_map(|it| it.strip_prefix("csv\n"));
        referee
            .fill(form, "Cells or stat blocks", roster.unwrap())
            .await;
        referee.tap_in(form, "Preview").await;
        referee.shows(form, "Add 2 characters").await;
        self.picture(referee, "#roster-text [data-answer]", "roster")
            .await;
        referee.logs(referee.tap_in(form, "Add 2 characters")).await;

        referee.visit("Cast and scenes").await;
        for (field, text) in [("Name", "Robber"), ("Template", "thug"), ("Count", "5")] {
            referee.fill("#adding", field, text).await;
        }
        referee.does("Add from the template").await;
        referee.shows(".cast", "Robber5").await;
    }

    async fn invite_ann(&self) {
        let (referee, link) = (&self.referee, "[data-invited=Ann] textarea");
        referee.visit("Players and invitations").await;
        referee.fill("#invite", "Their name", "Ann").await;
        referee.tap_in("#invite", "Stalker").await;
        referee.logs(referee.tap_in("#invite", "Invite")).await;
        referee.shows(link, "/#").await;
        self.picture(referee, ".invitation", "invitation").await;
        let link = referee
            .run(&format!("return document.querySelector({link:?}).value"))
            .await;
        self.ann.page.goto(&link).await.unwrap();
        self.ann.shows(".own", "Stalker").await;
        self.ann.tap("Menu").await;
        self.look(&self.ann).await;
        self.ann.press("#menu a", &Key::Escape).await;
    }

    async fn start_the_fight(&self) {
        let referee = &self.referee;
        referee.visit("Between fights").await;
        referee.fill(".parts", "Title", "The bank job").await;
        self.look(referee).await;
        referee.does("Start a scenario").await;
        referee.visit("Table").await;
        self.look(referee).await;
        referee.does("Start a fight").await;
    }

    /// Until Ann has attacked, and has been hit. Meanwhile the heroes pass, so that the robbers last.
    async fn take_turns(&self) {
        let (referee, ann) = (&self.referee, &self.ann);
        let (mut has_attacked, mut has_dodged) = (false, false);
        for step in 0.. {
            assert!(step < 200, "the fight goes nowhere");
            self.look(referee).await;
            let before = referee.drawn().await;
            ann.reaches(before).await;
            if !has_dodged && ann.has(".prompt.mine [data-line^=dodge]").await {
                self.picture(ann, "html", "prompt").await;
                referee.logs(ann.tap_in(PROMPT, "Dodge")).await;
                has_dodged = true;
            } else if referee.has(PROMPT).await {
                referee.logs(referee.click(LAST_ANSWER)).await;
            } else if has_attacked && has_dodged {
                break;
            } else if !has_attacked && ann.has(".actor [data-key$='--with fist']").await {
                self.picture(ann, "html", "turn").await;
                ann.tap("Attack with fist…").await;
                referee.logs(ann.tap_in(".actor [open]", "Robber1")).await;
                self.picture(referee, "html", "fight").await;
                has_attacked = true;
            } else if self.is_the_turn_of("Robber").await {
                self.play_unasked().await;
            } else {
                referee.does("Next").await;
            }
        }
    }

    async fn is_the_turn_of(&self, name: &str) -> bool {
        let title = self
            .referee
            .run("return document.querySelector('#actor-title')?.textContent");
        title.await.starts_with(name)
    }

    async fn play_unasked(&self) {
        let has_company = self.referee.has("[data-line^='auto --side']").await;
        let button = if has_company {
            "Play all the"
        } else {
            "Play this turn for me"
        };
        self.referee.does(button).await;
    }

    async fn take_back_a_blow(&self) {
        let referee = &self.referee;
        let everyone = "return document.querySelector('.order').innerText";
        let before = referee.run(everyone).await;
        let undo = async {
            referee.tap_in(".running", "Undo").await;
            // If the dice have made it a long action, the page asks first.
            let confirmation = "#reply [data-line$='--yes']";
            referee
                .shows(&format!(".entry.undone, {confirmation}"), "")
                .await;
            if referee.has(confirmation).await {
                referee.click(confirmation).await;
            }
        };
        // The board comes after the entry. Unless it is waited for, it may pass for the redo's.
        referee.logs(undo).await;
        referee.shows(".entry.undone", "").await;
        referee.does("Redo").await;
        assert_eq!(referee.run(everyone).await, before);

        referee.press("#moment", &Key::Home).await;
        referee.shows("#panes[data-revision='1']", "").await;
        self.look(referee).await;
        referee.tap("Back to now").await;
        referee.shows(".round h2", "Round").await;
    }

    async fn end_the_evening(&self) {
        let referee = &self.referee;
        for step in 0.. {
            assert!(step < 200, "the fight goes nowhere");
            self.look(referee).await;
            if referee.has(PROMPT).await {
                referee.logs(referee.click(LAST_ANSWER)).await;
            } else if referee.has(".running [data-line='fight end']").await {
                break;
            } else if referee.has("[data-line^=auto]").await {
                self.play_unasked().await;
            } else {
                referee.does("Next").await;
            }
        }
        referee.does("End the fight").await;
        referee.visit("Between fights").await;
        let form = ".steps > details[open] form";
        referee.tap_in("main", "End the scenario").await;
        referee
            .fill(
                form,
                "What it is worth",
                "2: known for stopping petty crime",
            )
            .await;
        self.look(referee).await;
        referee.logs(referee.tap_in(form, "End the scenario")).await;
        // GH-CAMP-01: a week pays 7, less the day that the scenario took.
        referee.shows("main", "6 DUPs to spend").await;
    }

    async fn write_the_recap(&self) {
        let referee = &self.referee;
        referee.visit("Search and recap").await;
        referee.tap("The latest scenario or adventure").await;
        self.look(referee).await;
        referee.tap("Write the recap").await;
        for words in ["The bank job", "Robber", "Earned"] {
            referee.shows("#recap", words).await;
        }
        self.picture(referee, "html", "recap").await;
    }

    /// On a phone, where a wide table or picture would show.
    async fn read_the_help(&self) {
        let ann = &self.ann;
        let help = ann
            .run("return document.querySelector('.top > .help').href")
            .await;
        ann.page.goto(&help).await.unwrap();
        ann.shows("h1", "The player's guide").await;
        let are_drawn =
            ann.run("return [...document.images].map((it) => it.naturalWidth > 0).join()");
        assert_eq!(are_drawn.await, "true,true");
        ann.inspect().await;
    }
}
