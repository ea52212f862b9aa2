//! Taking a whole character off the table, and putting one on it: what a copy and a character file share.

use longbox_proto::v1::whole_character::Record;
use longbox_proto::v1::{
    CharacterFile, SecretIdentity, SheetNotesWritten, StandingOrdersGiven, WholeCharacter,
};

use crate::import::character_file;
use crate::{
    Character, CharacterId, Checking, Decided, Decision, Enrolment, Game, Reason, Refusal, Secrecy,
    Table, Telling, Viewer, names,
};

/// How a game's characters are copied, and carried between campaigns.
pub struct Packing<G> {
    /// All that the game keeps about someone in this scene, with no id of the campaign in it.
    /// Unless `with_secrets`, it lacks what their own player may not see.
    pub pack: fn(&Table<G>, CharacterId, with_secrets: bool) -> Decided<Record>,
    /// A record from a file as it is stored, if play could have led to it. It may record definitions
    /// that the sheet needs.
    pub check: fn(&mut Checking<G>, Arrival, Record) -> Decided<Record>,
    /// Replaces all that the game keeps about someone. It fails only over physical dice.
    pub unpack: fn(&mut Decision<G>, CharacterId, Record) -> Decided,
    /// Whether a follower is a part of their master, and so goes into the master's copy or file.
    pub is_part: fn(&Table<G>, CharacterId) -> bool,
}

impl<G: Game> Packing<G> {
    /// For a game whose characters cannot be copied.
    pub const NONE: Self = Self {
        pack: |_, _, _| Err(Self::foreign_record()),
        check: |_, _, _| Err(Self::foreign_record()),
        unpack: |_, _, _| Err(Self::foreign_record()),
        is_part: |_, _| false,
    };

    /// The refusal of a record that is missing, or is another game's.
    pub fn foreign_record() -> Refusal {
        Refusal::new(
            Reason::WrongGame,
            format!("That character has no record for {}.", G::TITLE),
            "Use `add` to make them.",
        )
    }
}

/// Whom a file's record is for.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// Just enrolled, or about to be replaced.
    pub who: CharacterId,
    /// The file lists them among its character's parts.
    pub is_part: bool,
    /// The record lacks the referee's secrets, so any that are already kept about them should stay.
    pub is_abridged: bool,
}

impl Arrival {
    /// Refuses damage each round that has no end, which would have time pass a round at a time for ever.
    pub fn must_end(cause: &str, ends_at: Option<u64>) -> Decided {
        ends_at.map(drop).ok_or_else(|| {
            let message = format!("The damage from {} never ends.", names::shown(cause));
            Refusal::bad_value(message, "Give it an `endsAt`.")
        })
    }
}

impl<G: Game> Table<G> {
    /// The text of a character's file, for a referee or their own player.
    pub(crate) fn export_character(&self, viewer: &Viewer, name: &str) -> Decided<String> {
        let who = self.cast.resolve(name, viewer)?;
        let there = self.around(who);
        let viewer = viewer.at(there.scene());
        if !viewer.acts_for(who) {
            return Err(Refusal::new(
                Reason::NotAllowed,
                format!(
                    "Only {}'s player or a referee can export them whole.",
                    self.name(who)
                ),
                "`roster export` writes the sheets that you may see.",
            ));
        }
        character_file::write(&there.as_shown_to(&viewer).packed(who, viewer.referee)?)
    }

    /// Someone in this scene, with their parts.
    pub(super) fn packed(&self, who: CharacterId, with_secrets: bool) -> Decided<CharacterFile> {
        self.stands_alone(who)?;
        let whole = |found: &Character| {
            Ok(WholeCharacter {
                name: found.name.clone(),
                side: found.side.clone(),
                hidden: found.hidden,
                notes: found.notes.clone(),
                identity: Some(found.identity.clone())
                    .filter(|it| *it != SecretIdentity::default()),
                standing_orders: self.prompts.orders(found.id).to_vec(),
                record: Some((G::PACKING.pack)(self, found.id, with_secrets)?),
            })
        };
        Ok(CharacterFile {
            longbox_character: character_file::VERSION,
            game: G::ID.to_owned(),
            abridged: !with_secrets,
            character: self.cast.get(who).map(whole).transpose()?,
            parts: self.parts_of(who).map(whole).collect::<Decided<_>>()?,
        })
    }

    pub(super) fn parts_of(&self, who: CharacterId) -> impl Iterator<Item = &Character> {
        let followers = self.cast.iter().filter(move |it| it.master == Some(who));
        followers.filter(|it| (G::PACKING.is_part)(self, it.id))
    }

    /// Refuses someone who is a part of another.
    pub(super) fn stands_alone(&self, who: CharacterId) -> Decided {
        match self.cast.get(who).and_then(|found| found.master) {
            Some(master) if (G::PACKING.is_part)(self, who) => Err(Refusal::bad_value(
                format!("{} is a part of {}.", self.name(who), self.name(master)),
                "Name the whole, and its parts go with it.",
            )),
            _ => Ok(()),
        }
    }
}

/// A part's name once its whole is renamed: `Sentry-arm` becomes `Guard-arm`.
pub(super) fn part_renamed(part: &str, old: &str, new: &str) -> String {
    match part.strip_prefix(old) {
        Some(rest) => format!("{new}{rest}"),
        None => format!("{new}-{part}"),
    }
}

impl<G: Game> Checking<'_, G> {
    /// Enrols the parts in a file under `who`, and pairs everyone with what they are to become.
    pub(super) fn with_parts(
        &mut self,
        who: CharacterId,
        file: &CharacterFile,
    ) -> Decided<Vec<(CharacterId, WholeCharacter)>> {
        let whole = file.character.clone().unwrap_or_default();
        let mut all = vec![(who, whole.clone())];
        for part in &file.parts {
            let name = part_renamed(&part.name, &whole.name, self.name(who));
            let enrolled = self.enrol_under(who, &name, 0)?;
            all.extend(enrolled.into_iter().map(|id| (id, part.clone())));
        }
        Ok(all)
    }
}

impl<G: Game> Decision<'_, G> {
    /// Gives someone in this scene all that a whole character has but the name and the side.
    pub(super) fn unpack(&mut self, who: CharacterId, whole: WholeCharacter) -> Decided {
        let record = whole.record.ok_or_else(Packing::<G>::foreign_record)?;
        (G::PACKING.unpack)(self, who, record)?;
        let (text, identity) = (whole.notes, whole.identity.unwrap_or_default());
        if (self.cast.get(who)).is_some_and(|it| it.notes != text || it.identity != identity) {
            let written = SheetNotesWritten {
                character: who.0,
                text,
                identity: Some(identity),
            };
            self.record(written, |_| {
                Telling::bookkeeping([who], "their notes").seen_by(Secrecy::Player(who))
            });
        }
        if self.prompts.orders(who) != whole.standing_orders {
            let given = StandingOrdersGiven {
                character: who.0,
                options: whole.standing_orders,
            };
            self.record(given, |_| {
                Telling::bookkeeping([who], "their standing orders").seen_by(Secrecy::Sheet(who))
            });
        }
        Ok(())
    }
}

impl<'a> Enrolment<'a> {
    /// One character who is to become `whole`. Someone who was hidden stays so.
    pub(super) fn of(whole: &'a WholeCharacter, name: &'a str, hidden: bool) -> Self {
        Self {
            name,
            side: &whole.side,
            hidden: hidden || whole.hidden,
            count: 0,
        }
    }
}
