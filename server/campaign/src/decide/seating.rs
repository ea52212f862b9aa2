//! Deciding who has a seat.

use longbox_ledger::Hash;
use longbox_proto::v1::{
    ChangeSeat, GrantSeat, Remarked, RenewSeat, RevokeSeat, Role, Seat, SeatGranted, SeatRevoked,
    SeatRole, SeatTies, SeatTokenKept,
};
use longbox_rules::{Readers, Reason, Refusal, Told, Viewer, names};

use crate::state::State;
use crate::state::seats::role_name;

const MAX_SEATS: usize = 1000;
/// The most characters that a seat plays, or seats that it speaks for.
const MAX_TIES: usize = 100;
const MAX_SIDES: usize = 10;

impl State {
    pub(super) fn grant_seat(
        &self,
        author: &Viewer,
        grant: &GrantSeat,
        token: Hash,
    ) -> Result<Vec<Told>, Refusal> {
        author.referee_only("invite people")?;
        let seat = self.new_seat(author, grant)?;
        let kept = keep_token(&seat, token);
        Ok([self.announce(seat, "joins as"), vec![kept]].concat())
    }

    pub(super) fn new_seat(&self, author: &Viewer, grant: &GrantSeat) -> Result<Seat, Refusal> {
        let seats = &self.lasting.seats;
        let name = names::checked_name("seat", &grant.name)?;
        if seats.named(&name).is_ok()
            || [Viewer::admin().name, Viewer::spectator().name].contains(&names::fold(&name))
        {
            let message = format!("There is already a seat called {}.", names::shown(&name));
            let hint = "Choose another name. If the token was lost, `longbox invite NAME --renew` gives a new one.";
            return Err(Refusal::new(Reason::NameTaken, message, hint));
        }
        if seats.iter().count() >= MAX_SEATS {
            let message = format!("A campaign has at most {MAX_SEATS} seats.");
            return Err(Refusal::new(
                Reason::LimitExceeded,
                message,
                "`revoke` those that are not in use.",
            ));
        }
        if grant.role() == SeatRole::Unspecified {
            let hint = "Give it one: referee, player, spectator or bridge.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "The seat has no role.",
                hint,
            ));
        }
        let untied = Seat {
            id: seats.next_id(),
            name,
            role: grant.role,
            ..Seat::default()
        };
        self.tied(untied, grant.ties.clone().unwrap_or_default(), author)
    }

    pub(super) fn renew_seat(
        &self,
        author: &Viewer,
        renew: &RenewSeat,
        token: Hash,
    ) -> Result<Vec<Told>, Refusal> {
        author.referee_only("give out tokens")?;
        let seat = self.lasting.seats.meant(&renew.seat)?;
        if self.lasting.seats.bot(seat.id).is_some() {
            let message = format!("{} is a bot, which makes its own token.", seat.name);
            let hint = "`revoke` it, and let it in again with its new key.";
            return Err(Refusal::new(Reason::BadUsage, message, hint));
        }
        // The new token is handed to the author, and would open the organiser's own campaigns.
        if self.lasting.organisers.get(seat.id).is_some()
            && ![Viewer::admin().seat, seat.id].contains(&author.seat)
        {
            let message = format!(
                "{} is an organiser, whose token only the server's admin can renew.",
                seat.name
            );
            return Err(Refusal::new(
                Reason::NotAllowed,
                message,
                "Ask whoever runs the server.",
            ));
        }
        let text = format!("{} is given a new token", seat.name);
        Ok(vec![
            Told::new(Readers::Everyone, Remarked {}, Role::Headline, text),
            keep_token(seat, token),
        ])
    }

    pub(super) fn change_seat(
        &self,
        author: &Viewer,
        change: &ChangeSeat,
    ) -> Result<Vec<Told>, Refusal> {
        author.referee_only("change seats")?;
        let seat = self.lasting.seats.meant(&change.seat)?.clone();
        Ok(self.announce(
            self.tied(seat, change.ties.clone().unwrap_or_default(), author)?,
            "is now",
        ))
    }

    pub(super) fn revoke_seat(
        &self,
        author: &Viewer,
        revoke: &RevokeSeat,
    ) -> Result<Vec<Told>, Refusal> {
        author.referee_only("revoke seats")?;
        let seat = self.lasting.seats.meant(&revoke.seat)?;
        if self.lasting.organisers.is_owner(seat.id) && author.seat != Viewer::admin().seat {
            return Err(Refusal::new(
                Reason::NotAllowed,
                format!(
                    "{} made this campaign, so only the server's admin can revoke that seat.",
                    seat.name
                ),
                "To be done with the campaign, retire it and delete it.",
            ));
        }
        let text = format!("{}'s seat is revoked", seat.name);
        Ok(vec![Told::new(
            Readers::Everyone,
            SeatRevoked { seat: seat.id },
            Role::Headline,
            text,
        )])
    }

    /// `seat` with these ties and no others.
    fn tied(&self, seat: Seat, ties: SeatTies, author: &Viewer) -> Result<Seat, Refusal> {
        let role = seat.role();
        let misfits = [
            (
                !ties.characters.is_empty() && role != SeatRole::Player,
                "play characters",
                "Leave out --plays.",
            ),
            (
                !ties.refereed_scenes.is_empty() && role != SeatRole::Player,
                "referee single scenes",
                "Make it a player's seat. A referee's sees every secret in the campaign.",
            ),
            (
                !ties.speaks_for.is_empty() && role != SeatRole::Bridge,
                "speak for others",
                "Leave out --for.",
            ),
            (
                !ties.sides.is_empty() && role == SeatRole::Referee,
                "need a side",
                "Leave out --side.",
            ),
        ];
        if let Some((_, what, hint)) = misfits.into_iter().find(|(misfit, ..)| *misfit) {
            let message = format!("A {} does not {what}.", role_name(role));
            return Err(Refusal::new(Reason::BadUsage, message, hint));
        }
        Refusal::unless_within("The number of sides", ties.sides.len(), 0, MAX_SIDES)?;
        let cast = self.table.cast();
        Ok(Seat {
            characters: distinct(&ties.characters, |name| Ok(cast.resolve(name, author)?.0))?,
            sides: distinct(&ties.sides, |side| {
                Ok(names::fold(&names::checked_name("side", side)?))
            })?,
            speaks_for: distinct(&ties.speaks_for, |name| {
                Ok(self.lasting.seats.named(name)?.id)
            })?,
            refereed_scenes: distinct(&ties.refereed_scenes, |name| {
                self.scene_to_referee(name, author)
            })?,
            ..seat
        })
    }

    fn scene_to_referee(&self, name: &str, author: &Viewer) -> Result<u32, Refusal> {
        let scenes = self.table.scenes();
        match scenes.resolve(name, author)? {
            scene if scene.can_have_own_referee() => Ok(scene.0),
            scene => Err(Refusal::bad_value(
                format!("`{}` cannot have a referee of its own.", scenes.name(scene)),
                "Make a scene with `scene new NAME`, or invite a referee of the whole campaign.",
            )),
        }
    }

    /// Tells everyone of a seat, and of its hidden characters and private scenes only those who know of them.
    pub(super) fn announce(&self, seat: Seat, verb: &str) -> Vec<Told> {
        let told_to = |viewer: &Viewer| {
            format!(
                "{} {verb} {}",
                seat.name,
                self.listing(&seat, viewer).description
            )
        };
        let (in_full, in_public) = (told_to(&Viewer::admin()), told_to(&Viewer::spectator()));
        let is_open = in_full == in_public;
        let readers = if is_open {
            Readers::Everyone
        } else {
            Readers::seat(seat.id)
        };
        let full = Told::new(
            readers,
            SeatGranted { seat: Some(seat) },
            Role::Headline,
            in_full,
        );
        let glimpse = (!is_open).then(|| full.glimpse(Readers::Everyone, in_public));
        std::iter::once(full).chain(glimpse).collect()
    }
}

fn keep_token(seat: &Seat, token: Hash) -> Told {
    let kept = SeatTokenKept {
        seat: seat.id,
        token_hash: token.0.to_vec(),
    };
    Told::new(Readers::Server, kept, Role::Bookkeeping, "")
}

fn distinct<T: Ord>(
    names: &[String],
    resolve: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    Refusal::unless_within("The number of a seat's ties", names.len(), 0, MAX_TIES)?;
    let resolved: std::collections::BTreeSet<T> = names
        .iter()
        .map(|name| resolve(name))
        .collect::<Result<_, _>>()?;
    Ok(resolved.into_iter().collect())
}
