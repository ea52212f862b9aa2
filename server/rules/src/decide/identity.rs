//! Writing down a secret identity, and sharing it.

use longbox_proto::v1::{IdentityDetail, SecretIdentity, ShareIdentity, SheetNotesWritten};

use crate::table::identity::secrecy;
use crate::{CharacterId, Checking, Decided, Game, Refusal, Secrecy, Telling};

pub(super) const MAX_DETAILS: usize = 50;

impl<G: Game> Checking<'_, G> {
    /// Writes down a particular whose key [is that of an identity](crate::identity::is_label); no text rubs it out.
    pub fn write_identity(
        &mut self,
        who: CharacterId,
        key: &str,
        text: &str,
        telling: Telling,
    ) -> Decided {
        let identity = self.identity_with(who, key, text);
        Refusal::unless_within(
            "The number of an identity's details",
            identity.details.len(),
            0,
            MAX_DETAILS,
        )?;
        self.record_identity(who, identity, telling);
        Ok(())
    }

    /// Takes over such a particular from a sheet that older rules wrote it on.
    pub fn take_over_identity(&mut self, who: CharacterId, key: &str, text: &str) {
        let telling = Telling::bookkeeping([who], format!("their {key} is kept apart"));
        self.record_identity(who, self.identity_with(who, key, text), telling);
    }

    /// Decides `identity share` and `identity hide`.
    pub(crate) fn share_identity(&mut self, order: &ShareIdentity) -> Decided {
        let who = self.character(&order.character)?;
        let text = match order.shared {
            true => "is shown to all who see their sheet",
            false => "is kept to their player and the referee",
        };
        let identity = SecretIdentity {
            shared: order.shared,
            ..self.identity_of(who)
        };
        let text = format!("{}'s secret identity {text}", self.name(who));
        let telling = Telling::headline([who], &text).or_else(Secrecy::Sheet(who), text);
        self.record_identity(who, identity, telling);
        Ok(())
    }

    fn identity_of(&self, who: CharacterId) -> SecretIdentity {
        (self.cast.get(who))
            .map(|found| found.identity.clone())
            .unwrap_or_default()
    }

    fn identity_with(&self, who: CharacterId, key: &str, text: &str) -> SecretIdentity {
        let mut identity = self.identity_of(who);
        identity.details.retain(|earlier| earlier.key != key);
        identity
            .details
            .extend((!text.is_empty()).then(|| IdentityDetail {
                key: key.to_owned(),
                text: text.to_owned(),
            }));
        identity
    }

    fn record_identity(&mut self, who: CharacterId, identity: SecretIdentity, telling: Telling) {
        let telling = telling.seen_by(secrecy(who, &identity));
        let written = SheetNotesWritten {
            character: who.0,
            text: (self.cast.get(who))
                .map(|found| found.notes.clone())
                .unwrap_or_default(),
            identity: Some(identity),
        };
        self.record(written, |_| telling);
    }
}
