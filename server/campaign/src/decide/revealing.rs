//! Making a secret public. An audience never changes, so the secret is stated again.

use longbox_ledger::Sealed;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::part::Content;
use longbox_proto::v1::reveal::Secret;
use longbox_proto::v1::{Event, Part, Remarked, Reveal, Revealed, Role};
use longbox_rules::{CharacterId, Readers, Reason, Refusal, SceneId, Told, Viewer, names};
use prost::Message;

use crate::faults;
use crate::state::State;

impl State {
    pub(super) fn reveal(
        &self,
        author: &Viewer,
        reveal: &Reveal,
        scene: &str,
        past: &[Sealed],
    ) -> Result<Vec<Told>, Refusal> {
        if !author.referees_anywhere() {
            return Err(author.outranked("reveal secrets"));
        }
        match &reveal.secret {
            Some(Secret::Character(name)) => self.reveal_named(author, name, scene),
            Some(Secret::Revision(revision)) => {
                self.reveal_commit(author, self.has_reached(*revision)?, past)
            }
            None => Err(Refusal::new(
                Reason::BadUsage,
                "No secret is named.",
                "Give a character or a revision.",
            )),
        }
    }

    fn reveal_named(&self, author: &Viewer, name: &str, scene: &str) -> Result<Vec<Told>, Refusal> {
        match self.table.reveal_things(author, name, scene)? {
            none if none.is_empty() => self.reveal_character(author, name),
            told => Ok(told),
        }
    }

    fn reveal_character(&self, author: &Viewer, name: &str) -> Result<Vec<Told>, Refusal> {
        let cast = self.table.cast();
        let named = cast.resolve_phrase(name, author)?;
        for found in named.iter().filter_map(|&who| cast.anywhere(who)) {
            author.referee_of(found.scene, "reveal someone outside your scenes")?;
        }
        // Some of a group may be in view already.
        let told = Vec::from_iter(named.iter().filter_map(|&who| cast.appearance(who)));
        let offstage =
            (named.iter()).find(|&&who| cast.anywhere(who).is_some_and(|it| it.offstage));
        let who = *offstage.or(named.first()).ok_or_else(faults::internal)?;
        let is_done = offstage.is_none() && !told.is_empty();
        is_done.then_some(told).ok_or_else(|| {
            if offstage.is_some() {
                return Refusal::new(
                    Reason::OtherScene,
                    format!(
                        "{} is in no scene that the players can see.",
                        cast.name(who)
                    ),
                    "`enter NAME` or `scene open SCENE` first.",
                );
            }
            let message = format!("{} is not hidden.", cast.name(who));
            Refusal::new(
                Reason::NothingToReveal,
                message,
                "To show everyone's figures, give `setting open-table on`.",
            )
        })
    }

    fn reveal_commit(
        &self,
        author: &Viewer,
        revision: u64,
        past: &[Sealed],
    ) -> Result<Vec<Told>, Refusal> {
        let text = format!("{} reveals #{revision}", author.name);
        let mut told = vec![Told::new(
            Readers::Everyone,
            Remarked {},
            Role::Headline,
            text,
        )];
        let mut still_hidden = Vec::new();
        for body in past.iter().flat_map(Sealed::restricted_bodies) {
            let Ok(Part {
                content: Some(Content::Event(event)),
                audience,
                ..
            }) = Part::decode(body)
            else {
                continue;
            };
            let is_theirs = author.referees(SceneId(event.scene_id))
                && author.may_see(&Readers::Only(audience.unwrap_or_default()));
            if !is_theirs || !can_be_revealed(&event) {
                continue;
            }
            let mut about = event.characters.iter().map(|&id| CharacterId(id));

            if let Some(hidden) = about.find(|&id| self.table.cast().is_hidden(id)) {
                still_hidden.push(self.table.cast().name(hidden));
                continue;
            }
            let role = if event.role() == Role::Bookkeeping {
                Role::Bookkeeping
            } else {
                Role::Detail
            };
            let mut restated = Told::new(
                Readers::Everyone,
                Revealed {
                    revision,
                    part: body.to_vec(),
                },
                role,
                event.text,
            );
            (restated.event.label, restated.event.characters) = (event.label, event.characters);
            told.push(restated);
        }
        if told.len() > 1 {
            return Ok(told);
        }
        still_hidden.dedup();
        Err(match still_hidden.as_slice() {
            [] => Refusal::new(
                Reason::NothingToReveal,
                format!("#{revision} holds no secret that can be revealed."),
                "`longbox log` shows the revision of each roll and note.",
            ),
            hidden => Refusal::new(
                Reason::NothingToReveal,
                format!(
                    "#{revision} is about someone still hidden: {}.",
                    names::list(hidden, "and")
                ),
                "`reveal NAME` first.",
            ),
        })
    }
}

fn can_be_revealed(event: &Event) -> bool {
    match &event.fact {
        // The screened secret would give away every other hidden roll; a seat's ties and a check
        // that was overruled may name someone hidden without being about them.
        None | Some(Fact::DiceRevealed(_) | Fact::SeatGranted(_)) => false,
        Some(Fact::Overridden(_)) => !event.characters.is_empty(),
        Some(Fact::Rolled(_)) => true,
        Some(_) => matches!(event.role(), Role::Headline | Role::Detail),
    }
}
