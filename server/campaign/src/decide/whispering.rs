//! `whisper`. It is decided here because a table knows no seats.

use longbox_proto::v1::{Audience, Role, Whisper, Whispered};
use longbox_rules::{Readers, Refusal, SceneId, Told, Viewer, names, story};

use crate::state::State;

/// What anyone may call the referees, unless a seat has that name.
pub(super) const REFEREES: [&str; 3] = ["referee", "gm", "admin"];

impl State {
    pub(super) fn whisper(
        &self,
        author: &Viewer,
        whisper: &Whisper,
        scene: &str,
    ) -> Result<Vec<Told>, Refusal> {
        let (seat, name) = self.addressee(&whisper.seat)?;
        let text = story::checked("whisper", &whisper.text)?;
        let scene = self.table.scene_meant(scene, author)?;
        let line = format!("{} whispers to {name}: {text}", author.name);
        let both = Readers::Only(Audience {
            seats: vec![author.seat, seat],
            ..Audience::default()
        });
        let mut told = Told::new(both, Whispered { text, seat }, Role::Headline, &line);
        told.event.scene_id = scene.0;
        if self.table.scenes().get(scene).is_some_and(|it| !it.private) {
            told.readers = told.readers.and_referees_of(scene);
            return Ok(vec![told]);
        }
        // The addressee must not learn of the scene that it came from.
        let mut glimpse = told.glimpse(told.readers.clone(), line);
        glimpse.event.scene_id = SceneId::MAIN.0;
        told.readers = Readers::seat(author.seat).and_referees_of(scene);
        Ok(vec![told, glimpse])
    }

    /// A seat's id and name. By its id it may be a revoked one, so that a whisper can always be decided again.
    fn addressee(&self, name: &str) -> Result<(u32, String), Refusal> {
        let referees = (Viewer::admin().seat, "the referee".to_owned());
        let by_id = name.strip_prefix('@').and_then(|id| id.parse().ok());
        let past = by_id.and_then(|id| self.lasting.past_seats.seat(id, self.revision()));
        match (past, self.lasting.seats.named(name)) {
            (Some(seat), _) if seat.id == referees.0 => Ok(referees),
            (Some(seat), _) => Ok((seat.id, seat.name)),
            (None, Ok(seat)) => Ok((seat.id, seat.name.clone())),
            (None, Err(_)) if REFEREES.contains(&names::fold(name).as_str()) => Ok(referees),
            (None, Err(unknown)) => Err(Refusal {
                hint: format!("{} `whisper referee TEXT` always works.", unknown.hint),
                ..unknown
            }),
        }
    }
}
