//! Telling people that the table waits for them.

use std::collections::BTreeSet;

use longbox_client::proto::v1::event::Fact;
use longbox_client::proto::v1::{Event, Seat, Table};
use longbox_client::{Client, Error};

use crate::button::{Press, Wait};
use crate::discord::{Button, Post, UserId};
use crate::text::{clip, escape};

/// More would not fit in a message.
const MOST_MENTIONS: usize = 20;

/// A prompt or a turn, as the public sees it.
pub struct Call {
    /// The same for as long as it is the same wait.
    name: String,
    wait: Wait,
    /// Whose players are called; 0 calls the referees.
    pub character: u32,
    text: String,
    /// When it falls, in seconds since 1970.
    pub falls: Option<i64>,
}

/// What a table waits for. A turn counts on while a prompt interrupts it.
pub fn at(table: &Table) -> Vec<Call> {
    let prompts = table.prompts.iter().map(|prompt| Call {
        name: format!("prompt {}", prompt.id),
        wait: Wait::Prompt(prompt.id),
        character: if prompt.claimant.is_empty() {
            prompt.character
        } else {
            0
        },
        text: escape(&clip(&prompt.question, 500)),
        falls: prompt.due_time.map(|time| time.seconds),
    });
    let acting = table.figures.iter().filter(|figure| figure.acting);
    let turns = acting.map(|figure| Call {
        name: format!("turn {} {}", table.round, figure.id),
        wait: Wait::Turn(figure.id),
        character: figure.id,
        text: format!(
            "It is **{}**'s turn in round {}.",
            escape(&figure.name),
            table.round
        ),
        falls: figure.due_time.map(|time| time.seconds),
    });
    let is_stalled = table.round > 0 && !table.figures.iter().any(|figure| figure.acting);
    let round = is_stalled.then(|| Call {
        name: format!("round {}", table.round),
        wait: Wait::Round(table.round),
        character: 0,
        text: format!("The fight waits for the referee in round {}.", table.round),
        falls: None,
    });
    prompts.chain(turns).chain(round).collect()
}

/// A time that each reader's Discord keeps counting down to.
pub fn deadline(seconds: i64) -> String {
    format!("Deadline: <t:{seconds}:R>.")
}

impl Call {
    /// What is saved once it has been made.
    pub fn key(&self) -> String {
        match self.falls {
            Some(time) => format!("{} until {time}", self.name),
            None => self.name.clone(),
        }
    }

    /// Whether a key is of this wait, whatever its deadline was then.
    pub fn has_key(&self, key: &str) -> bool {
        key.split(" until ").next() == Some(&self.name)
    }

    /// A clock that starts afresh is worth another call, and one that stops is not.
    pub fn is_among(&self, called: &BTreeSet<String>) -> bool {
        match self.falls {
            Some(_) => called.contains(&self.key()),
            None => called.iter().any(|key| self.has_key(key)),
        }
    }

    pub fn is_reminded_by(&self, event: &Event) -> bool {
        let Some(Fact::Reminded(reminded)) = &event.fact else {
            return false;
        };
        let named = reminded.wait.unwrap_or_default();
        match self.wait {
            Wait::Prompt(id) => named.prompt == id,
            Wait::Turn(_) | Wait::Round(_) => {
                named.prompt == 0 && named.character == self.character
            }
        }
    }

    /// Nobody can take a turn while a prompt is open, unless that is only a claim.
    pub fn is_due(&self, table: &Table) -> bool {
        matches!(self.wait, Wait::Prompt(_))
            || table
                .prompts
                .iter()
                .all(|prompt| !prompt.claimant.is_empty())
    }

    /// The options may be secret, so the channel gets one button, which shows them in private.
    pub fn post(&self, campaign: &str, mut people: Vec<UserId>) -> Post {
        people.truncate(MOST_MENTIONS);
        let mentions = String::from_iter(people.iter().map(|user| format!("<@{user}> ")));
        let label = match self.wait {
            Wait::Prompt(_) => "Answer",
            Wait::Turn(_) | Wait::Round(_) => "Choose an action",
        };
        let press = Press {
            wait: self.wait,
            pick: None,
        };
        Post {
            content: match self.falls {
                Some(time) => format!("{mentions}{} {}", self.text, deadline(time)),
                None => format!("{mentions}{}", self.text),
            },
            buttons: vec![Button {
                label: label.to_owned(),
                id: press.id(campaign),
            }],
            mentions: people,
        }
    }
}

/// The seats that Discord's users are enrolled in.
pub async fn enrolled(longbox: &Client, campaign: &str) -> Result<Vec<(UserId, Seat)>, Error> {
    let seats = longbox.seats(campaign).await?.into_iter();
    let enrolled = seats.filter_map(|listing| {
        let user = listing.enrolments.first()?.outside_id.parse().ok()?;
        Some((user, listing.seat?))
    });
    Ok(enrolled.collect())
}
