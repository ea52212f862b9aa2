//! Who may see what. [`Viewer::may_see`] is the one test that every way out passes through.

use std::borrow::Cow;

use longbox_proto::v1::{Audience, AudienceClass, Seat, SeatRole};

use crate::{Cast, Character, CharacterId, Reason, Refusal, Scene, SceneId};

/// A seat, as far as seeing and acting go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Viewer {
    /// The seat's number; 0 is the admin.
    pub seat: u32,
    /// The seat's name.
    pub name: String,
    /// Has a referee's powers. A scene's own referee has them only [`at`](Self::at) that scene.
    /// What it may see is for [`may_see`](Self::may_see) to say.
    pub referee: bool,
    /// The scenes that it referees, if it does not referee the whole campaign.
    pub scenes: Vec<SceneId>,
    /// The characters it plays.
    pub characters: Vec<CharacterId>,
    /// The sides it is on.
    pub sides: Vec<String>,
    /// No referee chose its holder, so only a referee can bring its characters into play.
    pub self_enrolled: bool,
}

impl Viewer {
    /// The server's admin, who is a referee in every campaign.
    pub fn admin() -> Self {
        Self {
            name: "admin".to_owned(),
            referee: true,
            ..Self::default()
        }
    }

    /// The seat number of the [`server`](Self::server).
    pub const SERVER_SEAT: u32 = u32::MAX - 1;

    /// The author of what is done when a deadline nears or falls. No token is its own.
    pub fn server() -> Self {
        Self {
            seat: Self::SERVER_SEAT,
            name: "server".to_owned(),
            ..Self::admin()
        }
    }

    /// Someone with no seat, who sees only what is public.
    pub fn spectator() -> Self {
        Self {
            seat: u32::MAX,
            name: "spectator".to_owned(),
            ..Self::default()
        }
    }

    /// A seat, with its characters' followers and sides as they are in `cast`.
    pub fn of_seat(seat: &Seat, cast: &Cast) -> Self {
        Self::of_seat_siding_with(seat, cast, |_| true)
    }

    /// The same, less the sides of those of its characters that do not `count`.
    pub(crate) fn of_seat_siding_with(
        seat: &Seat,
        cast: &Cast,
        count: impl Fn(CharacterId) -> bool,
    ) -> Self {
        let characters = Vec::from_iter(seat.characters.iter().copied().map(CharacterId));
        let counted = characters.iter().filter(|&&id| count(id));
        let played = counted.filter_map(|&id| cast.past_or_present(id));
        let sides = played.map(|character| &character.side).chain(&seat.sides);
        Self {
            seat: seat.id,
            name: seat.name.clone(),
            referee: seat.role() == SeatRole::Referee,
            scenes: seat.refereed_scenes.iter().copied().map(SceneId).collect(),
            sides: sides.filter(|side| !side.is_empty()).cloned().collect(),
            characters: cast.with_followers(characters),
            self_enrolled: seat.self_enrolled,
        }
    }

    /// A player's seat from which [`of_seat`](Self::of_seat) gives as much as this may see and do.
    pub(crate) fn to_seat(&self, cast: &Cast) -> Seat {
        let played = || (self.characters.iter()).filter_map(|&id| cast.past_or_present(id));
        let is_tie = |side: &&String| played().all(|character| character.side != **side);
        Seat {
            id: self.seat,
            name: self.name.clone(),
            role: SeatRole::Player.into(),
            characters: self.characters.iter().map(|who| who.0).collect(),
            sides: self.sides.iter().filter(is_tie).cloned().collect(),
            self_enrolled: self.self_enrolled,
            ..Seat::default()
        }
    }

    /// Whether it referees the whole campaign.
    pub fn is_head_referee(&self) -> bool {
        self.referee && self.scenes.is_empty()
    }

    /// Whether it referees the whole campaign, or this scene of it.
    pub fn referees(&self, scene: SceneId) -> bool {
        self.is_head_referee() || self.scenes.contains(&scene)
    }

    /// Whether it referees the whole campaign, or any scene of it.
    pub fn referees_anywhere(&self) -> bool {
        self.referee || !self.scenes.is_empty()
    }

    /// The same seat, with the powers that it has in a scene.
    pub fn at(&self, scene: SceneId) -> Cow<'_, Self> {
        let (mut there, referee) = (Cow::Borrowed(self), self.referees(scene));
        if referee != self.referee {
            there.to_mut().referee = referee;
        }
        there
    }

    /// Whether a part or a view with these readers may be shown.
    pub fn may_see(&self, readers: &Readers) -> bool {
        match readers {
            Readers::Everyone => true,
            Readers::Server => false,
            Readers::Only(audience) => {
                self.is_head_referee()
                    || (self.scenes.iter()).any(|own| audience.scenes.contains(&own.0))
                    || audience.seats.contains(&self.seat)
                    || (self.characters.iter()).any(|own| audience.characters.contains(&own.0))
                    || self.sides.iter().any(|own| audience.sides.contains(own))
            }
        }
    }

    /// Refuses unless it is a referee. `what` follows "Only a referee can".
    pub fn referee_only(&self, what: &str) -> Result<(), Refusal> {
        match self.referee {
            true => Ok(()),
            false => Err(self.outranked(what)),
        }
    }

    /// Refuses unless it referees the whole campaign, or this scene of it.
    pub fn referee_of(&self, scene: SceneId, what: &str) -> Result<(), Refusal> {
        self.at(scene).referee_only(what)
    }

    /// The refusal of something that takes more of a referee than it is.
    pub fn outranked(&self, what: &str) -> Refusal {
        if self.scenes.is_empty() {
            return Refusal::referee_only(what);
        }
        Refusal::new(
            Reason::NotAllowed,
            format!("Only a referee of the whole campaign can {what}."),
            "Ask one of them. `seats` shows which scenes are yours, and --scene runs a line in one.",
        )
    }

    /// Whether it may give a character's commands and answer their prompts.
    pub fn acts_for(&self, character: CharacterId) -> bool {
        self.referee || self.characters.contains(&character)
    }

    /// Whether it may know where a character is, and see what they do.
    pub fn knows_of(&self, character: &Character) -> bool {
        !character.is_unseen()
            || self.referees(character.scene)
            || self.may_see(&Readers::player_of(character.id))
    }

    /// Whether it may know that a character exists, even if they are out of sight now.
    pub fn has_heard_of(&self, character: &Character) -> bool {
        character.met || self.knows_of(character)
    }

    /// Whether it may know that a scene exists.
    pub fn knows_of_scene(&self, scene: &Scene) -> bool {
        !scene.private || self.referees(scene.id)
    }
}

/// The readers of a part, fixed when it is logged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Readers {
    /// Every seat.
    Everyone,
    /// The referees of the whole campaign, and those named.
    Only(Audience),
    /// No seat at all.
    Server,
}

impl Readers {
    /// The referees alone.
    pub fn referees() -> Self {
        Self::Only(Audience::default())
    }

    /// The referees and one seat.
    pub fn seat(seat: u32) -> Self {
        Self::Only(Audience {
            seats: vec![seat],
            ..Audience::default()
        })
    }

    /// These, and whoever referees a scene, now or later.
    pub fn and_referees_of(mut self, scene: SceneId) -> Self {
        if let (Self::Only(audience), true) = (&mut self, scene.can_have_own_referee()) {
            audience.scenes.push(scene.0);
        }
        self
    }

    fn player_of(character: CharacterId) -> Self {
        Self::Only(Audience {
            characters: vec![character.0],
            ..Audience::default()
        })
    }

    /// The readers of a stored part. A class that this build does not know is shown to nobody.
    pub fn from_stored(class: AudienceClass, audience: Option<Audience>) -> Self {
        match class {
            AudienceClass::Public => Self::Everyone,
            AudienceClass::Restricted => Self::Only(audience.unwrap_or_default()),
            AudienceClass::ServerOnly | AudienceClass::Unspecified => Self::Server,
        }
    }

    /// How they are stored.
    pub fn to_stored(&self) -> (AudienceClass, Option<Audience>) {
        match self {
            Self::Everyone => (AudienceClass::Public, None),
            Self::Only(audience) => (AudienceClass::Restricted, Some(audience.clone())),
            Self::Server => (AudienceClass::ServerOnly, None),
        }
    }
}

/// How secret a fact is, in a game's terms. The campaign's referees see every one of these, and a
/// scene's own see all but the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secrecy {
    /// Anyone at the table could see it happen.
    #[default]
    Open,
    /// It gives away figures from a sheet: for that character's side.
    Sheet(CharacterId),
    /// It gives away figures from two sheets: for their side, if they share one.
    BothSheets(CharacterId, CharacterId),
    /// For that character's player.
    Player(CharacterId),
    /// For one seat.
    Seat(u32),
    /// For nobody else.
    Referee,
    /// It tells of somewhere else, so it is not even for the scene's own referee.
    HeadReferee,
}

impl Secrecy {
    /// The readers of a fact about some characters. Nothing about a hidden character goes further
    /// than their own player, so a game needs no code to keep one hidden. The same goes for
    /// anyone offstage.
    pub(crate) fn readers(self, about: &[CharacterId], cast: &Cast, open_table: bool) -> Readers {
        let mut hidden = about.iter().copied().filter(|&id| cast.is_hidden(id));
        if let Some(first) = hidden.next() {
            let theirs = [Self::Open, Self::Sheet(first), Self::Player(first)].contains(&self);
            return if theirs && hidden.all(|other| other == first) {
                Readers::player_of(first)
            } else {
                Readers::referees()
            };
        }
        let side = |id| {
            cast.past_or_present(id)
                .map_or("", |found| found.side.as_str())
        };
        match self {
            Self::Open => Readers::Everyone,
            Self::Sheet(_) | Self::BothSheets(..) if open_table => Readers::Everyone,
            Self::Sheet(id) if side(id).is_empty() => Readers::player_of(id),
            Self::Sheet(id) => Readers::Only(Audience {
                characters: vec![id.0],
                sides: vec![side(id).to_owned()],
                ..Audience::default()
            }),
            Self::BothSheets(a, b) if a == b || (side(a) == side(b) && !side(a).is_empty()) => {
                Self::Sheet(a).readers(about, cast, open_table)
            }
            Self::Player(id) => Readers::player_of(id),
            Self::Seat(seat) => Readers::seat(seat),
            Self::BothSheets(..) | Self::Referee | Self::HeadReferee => Readers::referees(),
        }
    }
}
