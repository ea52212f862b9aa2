//! The interactive shell.
//!
//! Every commit reaches the screen by the subscription, one's own included, so each shows once and
//! in order. The line editor blocks, and so has a thread of its own.

use longbox_proto::line;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{ErrorReason, GetTableRequest, RunLineResponse, SubscribeRequest, Table};

use super::completer::Completions;
use super::editor::{Editor, Typed};
use super::prompt::Prompt;
use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show::{self, Page, Text, style};
use crate::verbs::invocation::{Action, Invocation};
use crate::verbs::{self, Verb, table_line};
use longbox_client::{Client, Subscription, Update};

/// The words that only the shell knows.
pub const OWN_WORDS: [(&str, &str); 2] = [
    ("physical-dice", "Ask for each roll, or stop asking"),
    ("quit", "Leave the shell"),
];

/// One seat at one table.
pub struct Shell<'a> {
    options: &'a Options,
    session: &'a mut Session,
    client: Client,
    subscription: Subscription,
    editor: Editor,
    table: Table,
    /// The last commit on the screen.
    shown: u64,
    is_cut_off: bool,
    has_physical_dice: bool,
}

impl<'a> Shell<'a> {
    /// Shows the table, and follows it from there.
    pub async fn open(
        options: &'a Options,
        session: &'a mut Session,
        has_physical_dice: bool,
    ) -> Result<Self, Failure> {
        let client = session.client(options).await?;
        let table = client
            .table(GetTableRequest {
                campaign: session.campaign(options),
                viewpoint: None,
            })
            .await?;
        let campaign = table.campaign.clone();
        let request = SubscribeRequest {
            campaign: campaign.clone(),
            after_revision: Some(table.revision),
            after_hash: table.hash.clone(),
            ..SubscribeRequest::default()
        };
        session.settings.campaign.clone_from(&campaign);
        show::print_step(&table)?;
        show::notice("Tab completes, `help` lists the verbs, and Ctrl-D leaves.");
        Ok(Self {
            subscription: client.subscribe(request).await?,
            editor: Editor::start(
                Completions::new(client.clone(), campaign),
                session.settings.history_file(),
            ),
            shown: table.revision,
            is_cut_off: false,
            options,
            session,
            client,
            table,
            has_physical_dice,
        })
    }

    /// Reads and runs lines until the user leaves or the seat is lost.
    pub async fn run(mut self) -> Result<(), Failure> {
        loop {
            let text = match self.read(None).await? {
                Typed::Line(text) => text,
                Typed::Cancelled => continue,
                Typed::Ended => return Ok(()),
            };
            match text.trim() {
                "" => {}
                "quit" | "exit" => return Ok(()),
                "physical-dice" => {
                    self.has_physical_dice ^= true;
                    show::notice(if self.has_physical_dice {
                        "You roll the dice."
                    } else {
                        "The server rolls the dice."
                    });
                }
                text => match self.perform(text).await {
                    Ok(Some(revision)) => self.catch_up(revision).await?,
                    Ok(None) => {}
                    Err(failure) => drop(show::report(&failure)),
                },
            }
        }
    }

    /// Waits for a line, or for the answer to a question, showing commits above it meanwhile.
    async fn read(&mut self, question: Option<Prompt>) -> Result<Typed, Failure> {
        let prompt = |shell: &Self| match &question {
            Some(question) => question.clone(),
            None => Prompt::at(&shell.table, shell.is_cut_off),
        };
        self.editor.ask(prompt(self));
        loop {
            let update = tokio::select! {
                typed = self.editor.typed() => return typed,
                update = self.subscription.next() => update,
            };
            match update {
                Ok(update) => {
                    let page = self.take_in(update).await;
                    self.editor.show(page, prompt(self));
                }
                Err(error) => {
                    self.editor.interrupt().await;
                    return Err(error.into());
                }
            }
        }
    }

    async fn catch_up(&mut self, revision: u64) -> Result<(), Failure> {
        while self.shown < revision {
            let update = self.subscription.next().await?;
            show::print(&self.take_in(update).await)?;
        }
        Ok(())
    }

    /// What an update has to show.
    async fn take_in(&mut self, update: Update) -> Page {
        let mut page = show::page();
        match update {
            Update::Commit(commit) => {
                self.shown = commit.revision;
                if !commit.events.is_empty() {
                    page = show::commit_page(&commit);
                }
            }
            Update::CaughtUp(_) if std::mem::take(&mut self.is_cut_off) => {
                page.line(Text::new(style::FAINT, "Reconnected."))
            }
            Update::Interrupted(_) => self.is_cut_off = true,
            _ => {}
        }
        if self.table.revision < self.shown && !self.is_cut_off {
            let request = GetTableRequest {
                campaign: self.table.campaign.clone(),
                viewpoint: None,
            };
            // The subscription will fail in the same way, and then this is tried again.
            if let Ok(table) = self.client.table(request).await {
                self.table = table;
            }
        }
        page
    }

    /// Runs a line, and gives the revision that it made, if that is still to be shown.
    async fn perform(&mut self, text: &str) -> Result<Option<u64>, Failure> {
        let words = line::split(text)
            .map_err(|open| Failure::usage(open.to_string()).hint("Close it with `\"`."))?;
        let Invocation {
            mut options,
            action,
        } = Invocation::read(
            words
                .strip_prefix(&["longbox".to_owned()])
                .unwrap_or(&words),
        )?;
        options.inherit_format(self.options);
        let leaves = matches!(
            action,
            Action::Own(
                Verb::Campaign(_) | Verb::Join(_) | Verb::Leave | Verb::Play(_) | Verb::Watch(_)
            )
        );
        if leaves || options.server.is_some() || options.campaign.is_some() {
            return Err(Failure::usage(
                "The shell stays at this table, and is watching it already.",
            )
            .hint("`quit` first."));
        }
        let Action::Table(words) = action else {
            return verbs::perform(action, &options, self.session)
                .await
                .map(|()| None);
        };
        let sent = match words.first() {
            Some(verb) if verb.eq_ignore_ascii_case("undo") => {
                self.undo(&words, &mut options).await?
            }
            _ => self.send(&words, &options).await?,
        };
        let Some(response) = sent else {
            return Ok(None);
        };
        match &response.reply {
            Some(Reply::Commit(commit)) if options.format() == Format::Readable => {
                Ok(Some(commit.revision))
            }
            _ => show::print_reply(&response, options.format()).map(|()| None),
        }
    }

    /// Sends an undo, asking first if it is large. `None` if the user thinks better of it.
    async fn undo(
        &mut self,
        words: &[String],
        options: &mut Options,
    ) -> Result<Option<RunLineResponse>, Failure> {
        let asking = [&words[..1], &["--ask-if-large".to_owned()], &words[1..]].concat();
        let large = match table_line::send(&asking, options, self.session).await {
            Err(failure) if failure.reason == Some(ErrorReason::ConfirmationNeeded) => failure,
            sent => return sent.map(Some),
        };
        show::notice(large.message());
        let question = Prompt::asking("Take them back? y or n", "keeps them");
        let is_yes = |typed: &str| ["y", "yes"].contains(&typed.trim().to_lowercase().as_str());
        if !matches!(self.read(Some(question)).await?, Typed::Line(typed) if is_yes(&typed)) {
            return Ok(None);
        }
        // Anything logged meanwhile would change what goes.
        options.expect_revision = large
            .metadata
            .get("revision")
            .and_then(|it| it.parse().ok());
        let sure = [&words[..1], &["--yes".to_owned()], &words[1..]].concat();
        table_line::send(&sure, options, self.session)
            .await
            .map(Some)
    }

    /// Sends a line, again and again with more faces while the server asks for dice. `None` if the
    /// user gives it up, with nothing logged.
    async fn send(
        &mut self,
        words: &[String],
        options: &Options,
    ) -> Result<Option<RunLineResponse>, Failure> {
        let mut asks =
            self.has_physical_dice && !words.iter().any(|word| word.starts_with("--dice"));
        let mut rolls: Vec<String> = Vec::new();
        loop {
            let (before, after) = words.split_at(
                words
                    .iter()
                    .position(|word| word == "--")
                    .unwrap_or(words.len()),
            );
            let faces = (!rolls.is_empty()).then(|| format!("--dice={}", rolls.join(",")));
            let flags = Vec::from_iter(
                faces
                    .into_iter()
                    .chain(asks.then(|| "--ask-dice".to_owned())),
            );
            let failure =
                match table_line::send(&[before, &flags, after].concat(), options, self.session)
                    .await
                {
                    Ok(response) => return Ok(Some(response)),
                    Err(failure) => failure,
                };
            match failure.reason {
                Some(ErrorReason::DiceNeeded) if asks => {
                    let [count, sides, purpose] = ["count", "sides", "purpose"]
                        .map(|key| failure.metadata.get(key).cloned().unwrap_or_default());
                    let question = format!("{count}d{sides} for {purpose}?");
                    let question = Prompt::asking(&question, "has the server roll");
                    let Typed::Line(typed) = self.read(Some(question)).await? else {
                        return Ok(None);
                    };
                    match Vec::from_iter(typed.split([',', ' ']).filter(|face| !face.is_empty()))
                        .join(",")
                    {
                        faces if faces.is_empty() => asks = false,
                        faces => rolls.push(faces),
                    }
                }
                // A question takes no dice.
                Some(ErrorReason::UnknownFlag) if asks => asks = false,
                Some(
                    ErrorReason::ImpossibleFace | ErrorReason::LeftoverDice | ErrorReason::BadValue,
                ) if rolls.pop().is_some() => drop(show::report(&failure)),
                _ => return Err(failure),
            }
        }
    }
}
