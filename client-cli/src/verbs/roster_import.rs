//! `longbox roster import`.
//!
//! A roster that fits in one command is sent as it is, so that a retry gets the first answer. A larger one
//! is read by the server first, which gives the commands for those who were picked.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use longbox_documents::roster_file::{self, Unreadable};
use longbox_proto::roster::MAX_TEXT_IN_A_COMMAND;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    Command, ImportCharacter, ImportRoster, ReadRosterRequest, RosterOptions, RosterReading,
    RosterSynonym, SubmitRequest,
};

use crate::failure::Failure;
use crate::input_file;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show::{self, Detail};

const MAX_LABELS_NAMED: usize = 20;

/// What to import, and how.
#[derive(Debug, clap::Args)]
pub struct Import {
    /// A spreadsheet, stat blocks, BBCode, Markdown, YAML, JSON or a whole character; - for standard input
    file: PathBuf,
    /// Show what would be added, and add nothing
    #[arg(long)]
    preview: bool,
    /// Take only this character; `Iron*` takes all who start so. May be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Take those who have no fault, and leave out the rest
    #[arg(long)]
    skip_faulty: bool,
    /// The same, and write those who are left out to a new CSV file, to be mended
    #[arg(long, value_name = "FILE")]
    faulty_to: Option<PathBuf>,
    /// Say what a column means, as in "Hero ID=name" or "Portrait=ignore". May be repeated
    #[arg(long, value_name = "LABEL=COLUMN", value_parser = synonym)]
    column: Vec<RosterSynonym>,
    /// Say what an unknown rank or other word means, as in Fantastic=Amazing. May be repeated
    #[arg(long, value_name = "WORD=MEANING", value_parser = synonym)]
    word: Vec<RosterSynonym>,
    /// Update those who are already here; a whole character takes their namesake's place
    #[arg(long)]
    replace: bool,
    /// Give the one character another name
    #[arg(long, value_name = "NEW")]
    name: Option<String>,
    /// The side of those for whom the file gives none
    #[arg(long)]
    side: Option<String>,
    /// Keep them from the players
    #[arg(long)]
    hidden: bool,
    /// The scene that they join, or `bench` [default: your current scene]
    #[arg(long)]
    scene: Option<String>,
    /// Put them on the bench
    #[arg(long, conflicts_with = "scene")]
    benched: bool,
    /// Which sheet of a workbook, if several have anything on them
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Which form of a character who has several, in a Foundry or Charman file
    #[arg(long, value_name = "NAME")]
    form: Option<String>,
    /// Use several commits, if they are too many for one
    #[arg(long)]
    in_parts: bool,
    /// Pass over the rules' objections; logged as an override
    #[arg(long)]
    force: bool,
}

fn synonym(text: &str) -> Result<RosterSynonym, &'static str> {
    let (written, meaning) = text.rsplit_once('=').ok_or("it has no `=`")?;
    Ok(RosterSynonym {
        written: written.trim().to_owned(),
        meaning: meaning.trim().to_owned(),
    })
}

impl Import {
    pub async fn perform(&self, options: &Options, session: &mut Session) -> Result<(), Failure> {
        let (text, choices, id) = (self.text()?, self.choices(), super::request_id(options));
        if roster_file::is_character_file(&text) {
            return self
                .submit(self.whole(text, choices)?, id, options, session)
                .await;
        }
        let is_large = self.in_parts || text.len() > MAX_TEXT_IN_A_COMMAND;
        let order = ImportRoster {
            text,
            options: Some(choices),
        };
        if is_large {
            let reading = self.read(order, options, session).await?;
            return self.import_parts(reading, &id, options, session).await;
        }
        if self.faulty_to.is_some() {
            self.write_faulty(&self.read(order.clone(), options, session).await?)?;
        }
        match self
            .submit(order.clone().into(), id, options, session)
            .await
        {
            // A refusal has room for only a few of them.
            Err(failure) if failure.metadata.contains_key("faults") => {
                let reading = self.read(order, options, session).await;
                Err(reading.map_or(failure, |it| self.faults(&it)))
            }
            done => done,
        }
    }

    fn text(&self) -> Result<String, Failure> {
        let failure = |why: String| {
            Failure::failed(format!("Cannot read {}: {why}.", self.file.display()))
                .hint("`longbox help roster import` says what a roster may be.")
        };
        let file = input_file::read(&self.file, roster_file::MAX_FILE_MIB)
            .map_err(|error| failure(error.to_string()))?;
        roster_file::read(&file, self.sheet.as_deref()).map_err(|why| match why {
            Unreadable::WhichSheet(names) => failure(format!(
                "say which sheet with --sheet: {}",
                names.join(", ")
            )),
            Unreadable::Because(why) => failure(why),
        })
    }

    fn choices(&self) -> RosterOptions {
        RosterOptions {
            only: self.only.clone(),
            columns: self.column.clone(),
            words: self.word.clone(),
            skip_faulty: self.skips_faulty(),
            replace: self.replace,
            name: self.name.clone().unwrap_or_default(),
            side: self.side.clone().unwrap_or_default(),
            hidden: self.hidden,
            form: self.form.clone().unwrap_or_default(),
        }
    }

    fn skips_faulty(&self) -> bool {
        self.skip_faulty || self.faulty_to.is_some()
    }

    fn scene(&self) -> String {
        let bench = self.benched.then(|| "bench".to_owned());
        self.scene.clone().or(bench).unwrap_or_default()
    }

    fn whole(&self, text: String, choices: RosterOptions) -> Result<Action, Failure> {
        let order = ImportCharacter::of(text, choices).ok_or_else(|| {
            Failure::usage(format!("{} is one whole character, and no roster.", self.file.display()))
                .hint("It takes only --replace, --name, --hidden, --scene, --benched, --preview and --force.")
        })?;
        Ok(order.into())
    }

    async fn read(
        &self,
        order: ImportRoster,
        options: &Options,
        session: &mut Session,
    ) -> Result<RosterReading, Failure> {
        let request = ReadRosterRequest {
            campaign: session.campaign(options),
            scene: self.scene(),
            force: self.force,
            options: order.options,
            data: order.text.into(),
            size: 0,
        };
        Ok(session.client(options).await?.read_roster(request).await?)
    }

    async fn import_parts(
        &self,
        reading: RosterReading,
        id: &str,
        options: &Options,
        session: &mut Session,
    ) -> Result<(), Failure> {
        let (all, faulty, parts) = (
            reading.characters.len(),
            reading.faulty().count(),
            reading.parts.len(),
        );
        let is_too_many = parts > 1 || !reading.no_room.is_empty();
        if self.preview && is_too_many {
            match options.format() {
                Format::Json => show::print_json("RosterCandidate", &reading.characters)?,
                _ => show::print(&show::roster::listing(&reading))?,
            }
            show::notice(format!(
                "{} of {all} can be imported. Pick some with --only to see their sheets. Nobody was added.",
                all - faulty
            ));
            return self.write_faulty(&reading);
        }
        if faulty > 0 && (!self.skips_faulty() || faulty == all) {
            return Err(self.faults(&reading));
        }
        if !reading.no_room.is_empty() {
            let message = format!("Nobody was added. {}", reading.no_room);
            return Err(Failure::failed(message).hint("Pick fewer with --only, or give --benched."));
        }
        if parts > 1 && !self.in_parts {
            let message = format!(
                "Nobody was added. These {} characters are too many for one commit.",
                all - faulty
            );
            let hint = format!(
                "Pick some with --only, or give --in-parts to add them in {parts} commits."
            );
            return Err(Failure::failed(message).hint(hint));
        }
        self.write_faulty(&reading)?;
        for (done, part) in reading.parts.iter().cloned().enumerate() {
            let submitted = self.submit(
                ImportRoster::from(part).into(),
                format!("{id}.{done}"),
                options,
                session,
            );
            submitted.await.map_err(|failure| match done {
                0 => failure,
                _ => failure.hint(format!("{done} of {parts} commits were made. --skip-faulty adds only those who are missing.")),
            })?;
        }
        show::roster::tell_faults(&reading);
        if parts > 1 {
            show::notice(format!(
                "That took {parts} commits, and `undo {parts}` takes them all back."
            ));
        }
        Ok(())
    }

    fn faults(&self, reading: &RosterReading) -> Failure {
        show::roster::tell_faults(reading);
        let (all, faulty) = (reading.characters.len(), reading.faulty().count());
        let failure = match faulty < all {
            true => Failure::failed(format!(
                "Nobody was added, since {faulty} of the {all} cannot be."
            ))
            .hint("--skip-faulty takes the others, and --faulty-to FILE also saves these to be mended."),
            false => Failure::failed("Nobody was added."),
        };
        let lacks_a_value = reading
            .faulty()
            .flat_map(|it| &it.faults)
            .any(|it| reading.meanings.contains(&it.column));
        match reading.unknown_columns.first().filter(|_| lacks_a_value) {
            Some(label) => failure.hint(format!(
                "These labels are not known: {}. Say what one means with --column \"{label}=…\".",
                reading.unknown_columns[..reading.unknown_columns.len().min(MAX_LABELS_NAMED)]
                    .join(", ")
            )),
            None => failure,
        }
    }

    /// Before anyone is added, so that a file which cannot be written stops the import.
    fn write_faulty(&self, reading: &RosterReading) -> Result<(), Failure> {
        let Some(path) = self
            .faulty_to
            .as_ref()
            .filter(|_| !reading.faulty_csv.is_empty())
        else {
            return Ok(());
        };
        let written = fs::File::create_new(path)
            .and_then(|mut it| it.write_all(reading.faulty_file().as_bytes()));
        written.map_err(|error| {
            Failure::failed(format!("Cannot write {}: {error}.", path.display()))
                .hint("Nobody was added. Give --faulty-to the name of a new file.")
        })?;
        show::notice(format!("Those who have faults are in {}.", path.display()));
        Ok(())
    }

    async fn submit(
        &self,
        action: Action,
        request_id: String,
        options: &Options,
        session: &mut Session,
    ) -> Result<(), Failure> {
        let request = SubmitRequest {
            campaign: session.campaign(options),
            command: Some(Command {
                action: Some(action),
                scene: self.scene(),
                force: self.force,
                ..Command::default()
            }),
            request_id: request_id.clone(),
            validate_only: self.preview,
            ..SubmitRequest::default()
        };
        let response = session.client(options).await?.submit(request).await;
        let response = response.map_err(|error| match self.preview {
            true => error.into(),
            false => super::unanswered(error, &request_id),
        })?;
        show::print_commits(response.commit.as_slice(), options.format(), Detail::Story)?;
        if self.preview {
            show::notice("This is a preview: nobody was added. Any dice will fall differently.");
        }
        Ok(())
    }
}
