//! Turning a command into the next commit. Nothing here touches the store.
//!
//! The commands about the campaign itself are decided here, and the rest go to the table.

mod bridging;
mod confinement;
mod deadlines;
mod fresh_dice;
mod mending;
mod organising;
mod rereading;
mod revealing;
mod seating;
mod undoing;
mod whispering;

use bytes::Bytes;
use longbox_ledger::{Hash, Sealed};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::reveal::Secret;
use longbox_proto::v1::{
    Bookmarked, CampaignCreated, CampaignRetired, Command, DiceCut, Given, Header, HistoryAdopted,
    Role,
};
use longbox_rules::{Dice, Readers, Reason, Refusal, Told, Viewer, names, story};
use prost_types::Timestamp;

use crate::state::entry::Entry;
use crate::state::seats::Author;
use crate::state::{Play, State, instant};
use crate::{Outside, faults};

/// The most bytes in a commit. Clients take 4 MiB, and a reply or a page holds more than one copy.
const MAX_COMMIT: usize = 1024 * 1024;

const MAX_CUT: usize = 200;

/// What deciding a command may need besides the state.
pub(crate) struct Supplies<'a> {
    pub outside: &'a dyn Outside,
    pub past: Past,
    pub route: Route,
    /// The bridge that speaks for the author; 0 for none.
    pub bridge: u32,
}

/// What deciding a command needs from the log.
#[derive(Default)]
pub(crate) struct Needs {
    /// The revisions of some commits, rising.
    pub commits: Vec<u64>,
    /// And the play without those.
    pub rewinds: bool,
}

/// What [`Needs`] asks for.
#[derive(Default)]
pub(crate) struct Past {
    pub commits: Vec<Sealed>,
    pub rewound: Option<Play>,
}

impl Past {
    fn entries(&self) -> Result<Vec<Entry>, Refusal> {
        let open = |sealed: &Sealed| {
            Entry::open(sealed).map_err(|fault| faults::stored(sealed.link().revision, &fault))
        };
        self.commits.iter().map(open).collect()
    }
}

/// How a command arrived. Some can come only by a call of their own.
#[derive(Clone, Copy)]
pub(crate) enum Route {
    /// `Submit` or `RunLine`.
    Table,
    /// A call that hands out the token with this hash.
    Invitation(Hash),
    /// A call that makes a campaign.
    Founding,
}

/// A commit that is not yet durable.
pub(crate) struct Draft {
    pub entry: Entry,
    pub record: Bytes,
}

/// For a command about the campaign itself.
fn refuse_end_turn(command: &Command) -> Result<(), Refusal> {
    if !command.end_turn {
        return Ok(());
    }
    let message = "This command is no part of a turn.";
    Err(Refusal::new(
        Reason::BadUsage,
        message,
        "Leave out --end-turn.",
    ))
}

impl State {
    /// What a command needs from the log: nothing, if it is to be refused.
    pub fn looks_back_at(&self, author: &Viewer, command: &Command) -> Needs {
        let commits = match &command.action {
            _ if !author.referees_anywhere() => None,
            Some(Action::Undo(undo)) => self.to_undo(author, undo, &command.scene).ok(),
            Some(Action::Redo(_)) => {
                (self.to_redo(author, &command.scene).ok()).map(|(_, revisions)| revisions)
            }
            Some(Action::Amend(amend)) => {
                (self.to_amend(author, amend, command).ok()).map(|(reach, _)| reach.revisions)
            }
            Some(Action::Reveal(reveal)) => match reveal.secret {
                Some(Secret::Revision(revision)) if (1..=self.revision()).contains(&revision) => {
                    Some(vec![revision])
                }
                _ => None,
            },
            _ => None,
        };
        Needs {
            rewinds: commits.is_some() && matches!(command.action, Some(Action::Amend(_))),
            commits: commits.unwrap_or_default(),
        }
    }

    /// Decides a command and seals its commit.
    pub fn draft(
        &self,
        author: &Author,
        given: Given,
        request_id: String,
        supplies: &Supplies,
    ) -> Result<Draft, Refusal> {
        let empty = Command::default();
        let command = given.command.as_ref().unwrap_or(&empty);
        let told = self.decide(
            &author.viewer,
            command,
            supplies,
            &mut self.lasting.dice.dice(),
        )?;
        let time = self.next_time(supplies.outside);
        self.seal(author, given, request_id, told, time, supplies.outside)
    }

    fn seal(
        &self,
        author: &Author,
        given: Given,
        request_id: String,
        told: Vec<Told>,
        time: Timestamp,
        outside: &dyn Outside,
    ) -> Result<Draft, Refusal> {
        let undoes = told.iter().find_map(|told| match &told.event.fact {
            Some(Fact::Undone(undone)) => Some(undone.revisions.clone()),
            _ => None,
        });
        let header = Header {
            rules_revision: self.rules.rules_revision,
            time: Some(time),
            seat: author.viewer.seat,
            author: author.viewer.name.clone(),
            request_id,
            bridge: author.bridge,
            undoes: undoes.unwrap_or_default(),
            ..Header::default()
        };
        let (entry, record) = Entry::seal(self.lasting.head, header, given, told, outside);
        if record.len() > MAX_COMMIT {
            let message = format!("That would make a commit of more than {MAX_COMMIT} bytes.");
            return Err(Refusal::new(
                Reason::LimitExceeded,
                message,
                "Do it in smaller steps.",
            ));
        }
        Ok(Draft { entry, record })
    }

    /// Times never run backwards, so that the log can be searched by them.
    fn next_time(&self, outside: &dyn Outside) -> Timestamp {
        std::cmp::max_by_key(outside.now().into(), self.time(), instant)
    }

    /// The events that a command brings about.
    pub fn decide(
        &self,
        author: &Viewer,
        command: &Command,
        supplies: &Supplies,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Told>, Refusal> {
        story::check_narration(command)?;
        let narrated = |mut told| {
            story::narrate(&mut told, author, command, None);
            told
        };
        match &command.action {
            Some(Action::Amend(amend)) => {
                return self.amend(author, amend, command, supplies, dice);
            }
            Some(Action::Redo(_)) => {
                return self.redo(author, command, supplies, dice).map(narrated);
            }
            _ => {}
        }
        let own = command.action.as_ref().and_then(|action| {
            self.decide_own(author, action, &command.scene, supplies)
                .transpose()
        });
        let Some(told) = own else {
            return faults::contained(|| self.table.decide(author, command, dice));
        };
        if told.is_ok()
            && (!command.dice.is_empty() || command.force || !command.respond.is_empty())
        {
            let message =
                "This command rolls no dice, opens no prompt and has no check to pass over.";
            return Err(Refusal::new(
                Reason::BadUsage,
                message,
                "Leave out --dice, --respond and --force.",
            ));
        }
        let told = told?;
        refuse_end_turn(command)?;
        Ok(narrated(told))
    }

    /// Decides a command about the campaign itself; `None` for any other.
    fn decide_own(
        &self,
        author: &Viewer,
        action: &Action,
        scene: &str,
        supplies: &Supplies,
    ) -> Result<Option<Vec<Told>>, Refusal> {
        let announce = |fact: Fact, text: String| {
            vec![Told::new(Readers::Everyone, fact, Role::Headline, text)]
        };
        let fresh_dice = || self.lasting.dice.start_fresh(supplies.outside);
        Ok(Some(match (action, supplies.route) {
            (Action::CreateCampaign(create), Route::Founding) => {
                let created = CampaignCreated {
                    name: create.name.clone(),
                    game: create.game.clone(),
                    founder: create.founder.clone(),
                };
                let text = format!("{} begins: a campaign of {}", create.name, self.rules.title);
                let seated = self.seat_founder(create.founder.as_ref());
                [announce(created.into(), text), seated, fresh_dice()].concat()
            }
            (Action::AdoptHistory(adopt), Route::Founding) => {
                let how = if adopt.imported {
                    "is imported"
                } else {
                    "is forked"
                };
                let text = format!(
                    "{} {how} from {}, with no seats and fresh dice",
                    adopt.name, self.lasting.name
                );
                let adopted = HistoryAdopted {
                    name: adopt.name.clone(),
                    founder: adopt.founder.clone(),
                };
                let seated = self.seat_founder(adopt.founder.as_ref());
                [announce(adopted.into(), text), seated, fresh_dice()].concat()
            }
            (Action::GrantSeat(grant), Route::Invitation(token)) => {
                self.grant_seat(author, grant, token)?
            }
            (Action::RenewSeat(renew), Route::Invitation(token)) => {
                self.renew_seat(author, renew, token)?
            }
            (Action::CountCampaign(order), Route::Founding | Route::Invitation(_)) => {
                self.count_campaign(author, order)
            }
            (
                Action::CreateCampaign(_)
                | Action::AdoptHistory(_)
                | Action::CountCampaign(_)
                | Action::GrantSeat(_)
                | Action::RenewSeat(_),
                _,
            ) => {
                let hint =
                    "Use its own call in CampaignService, such as CreateSeat or CreateCampaign.";
                return Err(Refusal::new(
                    Reason::BadUsage,
                    "That command cannot be submitted.",
                    hint,
                ));
            }
            (Action::ChangeSeat(change), _) => self.change_seat(author, change)?,
            (Action::RevokeSeat(revoke), _) => self.revoke_seat(author, revoke)?,
            (Action::AdmitBot(bot), _) => self.admit_bot(author, supplies.bridge, bot)?,
            (Action::Enrol(enrol), _) => self.enrol(author, supplies.bridge, enrol)?,
            (Action::AppointOrganiser(order), _) => self.appoint_organiser(author, order)?,
            (Action::Undo(undo), _) => self.undo(author, undo, scene, &supplies.past)?,
            (Action::Reveal(reveal), _) => {
                self.reveal(author, reveal, scene, &supplies.past.commits)?
            }
            (Action::Whisper(whisper), _) => self.whisper(author, whisper, scene)?,
            (Action::AddBookmark(bookmark), _) => {
                author.referee_only("set bookmarks")?;
                let name = checked_bookmark(&bookmark.name)?;
                announce(
                    Bookmarked { name: name.clone() }.into(),
                    format!("Bookmark: {name}"),
                )
            }
            (Action::RetireCampaign(order), _) => {
                if !self.lasting.organisers.is_owner(author.seat) {
                    return Err(Refusal::new(
                        Reason::NotAllowed,
                        "Only the server's admin, or the organiser who made it, can retire or reopen a campaign.",
                        "Ask whoever runs the server.",
                    ));
                }
                let text = if order.reopen {
                    "The campaign is open again"
                } else {
                    "The campaign is retired"
                };
                announce(
                    CampaignRetired {
                        reopened: order.reopen,
                    }
                    .into(),
                    text.to_owned(),
                )
            }
            (Action::CutDice(cut), _) => {
                let text = names::checked_text("cut", &cut.text, MAX_CUT)?;
                announce(
                    DiceCut { text: text.clone() }.into(),
                    format!("{} cuts the dice: {text}", author.name),
                )
            }
            (Action::RevealDice(_), _) => {
                author.referee_only("reveal the dice")?;
                [self.lasting.dice.reveal(), fresh_dice()].concat()
            }
            _ => return Ok(None),
        }))
    }
}

fn checked_bookmark(name: &str) -> Result<String, Refusal> {
    let name = names::checked_name("bookmark", name)?;
    if name.starts_with(|c: char| c.is_ascii_digit() || c == '#') {
        let hint = "--at would take it for a revision or a time; start it with a letter.";
        return Err(Refusal::bad_value(
            "A bookmark's name cannot start with a digit or `#`.",
            hint,
        ));
    }
    Ok(name)
}
