//! `note`, and the notes on a sheet.

use longbox_proto::v1::{NotePrivacy, Noted, SheetNotesWritten, WriteNote};

use crate::{CharacterId, Checking, Decided, Game, Refusal, Secrecy, Telling, identity, names};

pub(super) const MAX_NOTE: usize = 10_000;

pub(crate) fn unknown_privacy() -> Refusal {
    let hint = "Use one that this server's protos list.";
    Refusal::bad_value("That privacy is unknown.", hint)
}

impl<G: Game> Checking<'_, G> {
    pub(super) fn write_note(&mut self, note: &WriteNote) -> Decided {
        let text = names::checked_text("note", &note.text, MAX_NOTE)?;
        let secret = match NotePrivacy::try_from(note.privacy).map_err(|_| unknown_privacy())? {
            NotePrivacy::Unspecified => self.author.referees_anywhere(),
            NotePrivacy::Public => false,
            NotePrivacy::Secret => true,
        };
        let author = &self.author.name;
        let telling = if secret {
            Telling::headline([], format!("{author} notes in secret: {text}"))
                .seen_by(Secrecy::Seat(self.author.seat))
        } else {
            Telling::headline([], format!("{author} notes: {text}"))
        };
        self.record(Noted { text }, |_| telling);
        Ok(())
    }

    /// Replaces the notes on a sheet; `none` clears them.
    pub(crate) fn write_notes(&mut self, who: CharacterId, text: &str) -> Decided {
        let text = match text {
            "none" => String::new(),
            text => names::checked_text("note", text, MAX_NOTE)?,
        };
        let shown = |text: &str| if text.is_empty() { "none" } else { text }.to_owned();
        let for_their_side = identity::left_out_of(&text);
        let secrecy = if for_their_side == text {
            Secrecy::Sheet(who)
        } else {
            self.identity_secrecy(who)
        };
        let telling = Telling::detail([who], "notes", shown(&text))
            .seen_by(secrecy)
            .or_else(Secrecy::Sheet(who), shown(&for_their_side));
        self.record(
            SheetNotesWritten {
                character: who.0,
                text,
                identity: None,
            },
            |_| telling,
        );
        Ok(())
    }
}
