//! A campaign's seats: who holds them, and what each may see.

use std::collections::BTreeMap;

use longbox_ledger::Hash;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Enrolment, Quota, Seat, SeatListing, SeatRole};
use longbox_rules::{CharacterId, Reason, Refusal, SceneId, Viewer, names};
use serde::{Deserialize, Serialize};

use crate::access::caller::{Caller, Speaker, bad_token};
use crate::state::State;
use crate::state::organisers::Organiser;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Seats {
    held: BTreeMap<u32, Seat>,
    tokens: BTreeMap<u32, Hash>,
    /// Every seat there has been. Ids are never reused, or an old audience would let in a stranger.
    names: BTreeMap<u32, String>,
    /// The bridges that are bots, and whether each has open enrolment.
    #[serde(default)]
    bots: BTreeMap<u32, bool>,
    /// By bridge and seat.
    #[serde(default)]
    outside_ids: BTreeMap<(u32, u32), String>,
}

/// Who a command is from.
pub(crate) struct Author {
    pub viewer: Viewer,
    /// The bridge that speaks for them; 0 for none.
    pub bridge: u32,
    pub read_only: bool,
}

impl Author {
    pub fn admin() -> Self {
        Self {
            viewer: Viewer::admin(),
            bridge: 0,
            read_only: false,
        }
    }
}

impl Seats {
    pub fn iter(&self) -> impl Iterator<Item = &Seat> {
        self.held.values()
    }

    pub fn get(&self, id: u32) -> Option<&Seat> {
        self.held.get(&id)
    }

    /// Whether a bot has open enrolment; `None` for any other seat.
    pub fn bot(&self, seat: u32) -> Option<bool> {
        self.bots.get(&seat).copied()
    }

    pub fn is_bridge(&self, seat: u32) -> bool {
        self.get(seat)
            .is_some_and(|it| it.role() == SeatRole::Bridge)
    }

    pub fn outside_id(&self, bridge: u32, seat: u32) -> Option<&str> {
        self.outside_ids.get(&(bridge, seat)).map(String::as_str)
    }

    /// The seat that a bridge knows by this id.
    pub fn enrolled(&self, bridge: u32, outside_id: &str) -> Option<&Seat> {
        let mut theirs = self.outside_ids.range((bridge, 0)..=(bridge, u32::MAX));
        let ((_, seat), _) = theirs.find(|(_, id)| *id == outside_id)?;
        self.get(*seat)
    }

    pub fn speaks_for(&self, bridge: &Seat, seat: u32) -> bool {
        bridge.speaks_for.contains(&seat) || self.outside_id(bridge.id, seat).is_some()
    }

    /// A seat's enrolments, as far as `viewer` may know them.
    fn enrolments(&self, seat: u32, viewer: &Viewer) -> Vec<Enrolment> {
        let is_shown = |bridge| viewer.is_head_referee() || [bridge, seat].contains(&viewer.seat);
        (self.outside_ids.iter())
            .filter(|&(&(bridge, theirs), _)| theirs == seat && is_shown(bridge))
            .map(|(&(bridge, _), id)| Enrolment {
                bridge,
                seat,
                outside_id: id.clone(),
            })
            .collect()
    }

    pub fn next_id(&self) -> u32 {
        self.names
            .last_key_value()
            .map_or(1, |(id, _)| id.saturating_add(1))
    }

    /// The seat in force with this name, or `@` and id.
    pub fn named(&self, name: &str) -> Result<&Seat, Refusal> {
        let found = self.iter().find(|seat| means(name, seat.id, &seat.name));
        found
            .ok_or_else(|| unknown_seat(name, self.iter().map(|seat| seat.name.as_str()).collect()))
    }

    /// Like [`named`](Self::named), but a part that fits only one name will do. Not for a bridge's
    /// speakers, whose names strangers choose.
    pub fn meant(&self, name: &str) -> Result<&Seat, Refusal> {
        let all = self.iter().map(|seat| (&seat.name, seat));
        self.named(name).or_else(|unknown| {
            // `revoke Eve`, given twice, must not go on to Eve2.
            if (self.names.iter()).any(|(id, theirs)| means(name, *id, theirs)) {
                return Err(unknown);
            }
            names::pick("seat", name, all).map_err(|refusal| match refusal.reason {
                Reason::AmbiguousName => refusal,
                _ => unknown,
            })
        })
    }

    /// Every seat that has had this name, the admin's and the server's too.
    pub fn ever_named(&self, name: &str) -> Result<Vec<u32>, Refusal> {
        let (admin, server) = (Viewer::admin(), Viewer::server());
        let all = || std::iter::once((&admin.seat, &admin.name)).chain(&self.names);
        // The server is found only by its whole name, so that it makes no part of a player's ambiguous.
        let found: Vec<u32> = (all().chain([(&server.seat, &server.name)]))
            .filter(|(id, theirs)| means(name, **id, theirs))
            .map(|(id, _)| *id)
            .collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let known = Vec::from_iter(all().map(|(_, name)| name.as_str()));
        match names::pick("seat", name, known.iter().map(|&it| (it, it))) {
            Ok(whole) => self.ever_named(whole),
            Err(refusal) if refusal.reason == Reason::AmbiguousName => Err(refusal),
            Err(_) => Err(unknown_seat(name, known)),
        }
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::SeatGranted(granted) => {
                if let Some(seat) = &granted.seat {
                    self.names.insert(seat.id, seat.name.clone());
                    self.held.insert(seat.id, seat.clone());
                }
            }
            Fact::CharacterAdded(added) => {
                if let Some(seat) = self.held.get_mut(&added.seat) {
                    seat.characters.push(added.character);
                }
            }
            Fact::SeatTokenKept(kept) => {
                self.tokens.extend(
                    kept.token_hash
                        .as_slice()
                        .try_into()
                        .map(|hash| (kept.seat, Hash(hash))),
                );
            }
            Fact::BotAdmitted(bot) => {
                self.bots.insert(bot.seat, bot.open_enrolment);
                self.tokens
                    .extend(bot.key.parse().map(|key| (bot.seat, key)));
            }
            Fact::SeatEnrolled(enrolled) => {
                let Enrolment {
                    bridge,
                    seat,
                    outside_id,
                } = enrolled.enrolment.clone().unwrap_or_default();
                match outside_id.is_empty() {
                    true => self.outside_ids.remove(&(bridge, seat)),
                    false => self.outside_ids.insert((bridge, seat), outside_id),
                };
            }
            Fact::SeatRevoked(revoked) => {
                self.bots.remove(&revoked.seat);
                (self.outside_ids)
                    .retain(|&(bridge, seat), _| ![bridge, seat].contains(&revoked.seat));
                self.held.remove(&revoked.seat);
                self.tokens.remove(&revoked.seat);
            }
            Fact::HistoryAdopted(_) => {
                self.held.clear();
                self.tokens.clear();
                self.bots.clear();
                self.outside_ids.clear();
            }
            _ => {}
        }
    }

    pub fn holding(&self, token_hash: Hash) -> Option<&Seat> {
        self.tokens
            .iter()
            .find(|(_, hash)| **hash == token_hash)
            .and_then(|(id, _)| self.get(*id))
    }

    fn spoken_for_by(&self, bridge: &Seat, speaker: &Speaker) -> Result<&Seat, Refusal> {
        let speaker = match speaker {
            Speaker::Named(name) => name,
            Speaker::Enrolled(id) => {
                return self
                    .enrolled(bridge.id, id)
                    .ok_or_else(|| not_enrolled(bridge, id));
            }
        };
        let found = self
            .named(speaker)
            .ok()
            .filter(|seat| self.speaks_for(bridge, seat.id));
        found.ok_or_else(|| {
            Refusal::new(
                Reason::NotAllowed,
                format!(
                    "{} does not speak for {}.",
                    bridge.name,
                    names::shown(speaker)
                ),
                "Only a bridge seat can, once a referee has given `seat BRIDGE --for NAME`.",
            )
        })
    }
}

fn not_enrolled(bridge: &Seat, id: &str) -> Refusal {
    let message = format!(
        "Nobody is enrolled with {} as {}.",
        bridge.name,
        names::shown(id)
    );
    Refusal::new(
        Reason::NotEnrolled,
        message,
        "Ask a referee to give `enrol NAME ID`.",
    )
}

fn means(typed: &str, id: u32, name: &str) -> bool {
    typed == format!("@{id}") || names::fold(typed) == names::fold(name)
}

fn unknown_seat(name: &str, known: Vec<&str>) -> Refusal {
    let message = format!("There is no seat {}.", names::shown(name));
    Refusal::new(Reason::UnknownSeat, message, names::suggest(name, &known))
        .about_word(name)
        .listing(&known)
}

impl State {
    /// The seat that a caller holds, or speaks for.
    pub fn author(&self, caller: &Caller) -> Result<Author, Refusal> {
        let Caller::Seat(pass) = caller else {
            return Ok(Author::admin());
        };
        let seats = &self.lasting.seats;
        let as_its_maker = || seats.get(self.lasting.organisers.seat_of(pass.home?)?);
        let holder = seats
            .holding(pass.token_hash)
            .or_else(as_its_maker)
            .ok_or_else(bad_token)?;
        let (seat, bridge) = match &pass.speaker {
            Some(speaker) => (seats.spoken_for_by(holder, speaker)?, holder.id),
            None => (holder, 0),
        };
        let read_only = !gives_commands(seat);
        Ok(Author {
            viewer: self.viewer_of(seat),
            bridge,
            read_only,
        })
    }

    /// Refuses a command from a seat that can only watch. A bridge by itself may ask to enrol someone.
    pub fn check_gives(&self, author: &Author, action: Option<&Action>) -> Result<(), Refusal> {
        if !author.read_only || self.is_enrolling(author.viewer.seat, action) {
            return Ok(());
        }
        let hint = "Ask the referee for a player's seat. A bridge names who it speaks for.";
        Err(Refusal::new(
            Reason::NotAllowed,
            "This seat can only watch.",
            hint,
        ))
    }

    pub fn is_enrolling(&self, seat: u32, action: Option<&Action>) -> bool {
        matches!(action, Some(Action::Enrol(_))) && self.lasting.seats.is_bridge(seat)
    }

    pub fn viewer(&self, caller: &Caller) -> Result<Viewer, Refusal> {
        Ok(self.author(caller)?.viewer)
    }

    pub fn viewer_of(&self, seat: &Seat) -> Viewer {
        self.table.viewer_of(seat)
    }

    /// The viewer's own seat.
    pub fn own_listing(&self, viewer: &Viewer) -> SeatListing {
        let admin = Seat {
            name: viewer.name.clone(),
            role: SeatRole::Referee.into(),
            ..Seat::default()
        };
        self.listing(
            self.lasting.seats.get(viewer.seat).unwrap_or(&admin),
            viewer,
        )
    }

    /// A seat, less the characters and scenes that `viewer` does not know of.
    pub fn listing(&self, seat: &Seat, viewer: &Viewer) -> SeatListing {
        let cast = self.table.cast();
        let mut seat = seat.clone();
        seat.characters.retain(|&id| {
            cast.anywhere(CharacterId(id))
                .is_some_and(|found| viewer.has_heard_of(found))
        });
        let scenes = self.table.scenes();
        seat.refereed_scenes
            .retain(|&id| (scenes.get(SceneId(id))).is_some_and(|it| viewer.knows_of_scene(it)));
        seat.speaks_for
            .retain(|&id| self.lasting.seats.get(id).is_some());

        let heard_of: Vec<_> = seat
            .characters
            .iter()
            .filter_map(|&id| cast.anywhere(CharacterId(id))?.as_heard_of(viewer))
            .collect();
        let played: Vec<&str> = heard_of.iter().map(|found| found.name.as_str()).collect();
        let spoken_for = seat
            .speaks_for
            .iter()
            .filter_map(|&id| self.lasting.seats.get(id));
        let spoken_for: Vec<&str> = spoken_for.map(|other| other.name.as_str()).collect();
        let mut description = role_name(seat.role()).to_owned();
        let sides: Vec<&str> = seat.sides.iter().map(String::as_str).collect();
        let refereed = Vec::from_iter(
            seat.refereed_scenes
                .iter()
                .map(|&id| scenes.name(SceneId(id))),
        );
        let mut referees = "; referee of";
        if played.is_empty() && !refereed.is_empty() {
            (description, referees) = (role_name(SeatRole::Referee).to_owned(), " of");
        }
        let ties = [
            (" of", played),
            (referees, refereed),
            (" for", spoken_for),
            (", with the", sides),
        ];
        for (link, tied_to) in ties {
            if !tied_to.is_empty() {
                description = format!("{description}{link} {}", names::list(&tied_to, "and"));
            }
        }
        let quota = self.lasting.organisers.get(seat.id).map(Organiser::quota);
        if let Some(Quota {
            campaigns: campaigns @ 1..,
            storage_mib,
        }) = quota
        {
            description += &format!(
                "; may make {} of {storage_mib} MiB",
                names::counted(campaigns, "campaign")
            );
        }
        SeatListing {
            quota,
            enrolments: self.lasting.seats.enrolments(seat.id, viewer),
            yours: seat.id == viewer.seat,
            seat: Some(seat),
            description,
        }
    }
}

pub(crate) fn gives_commands(seat: &Seat) -> bool {
    matches!(seat.role(), SeatRole::Referee | SeatRole::Player)
}

pub(crate) fn role_name(role: SeatRole) -> &'static str {
    match role {
        SeatRole::Referee => "referee",
        SeatRole::Player => "player",
        SeatRole::Bridge => "bridge",
        SeatRole::Spectator | SeatRole::Unspecified => "spectator",
    }
}
