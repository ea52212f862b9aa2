//! Letting a bot in, and enrolling people with a bridge.

use longbox_ledger::Hash;
use longbox_proto::v1::{
    AdmitBot, BotAdmitted, Enrol, Enrolment, GrantSeat, Role, Seat, SeatEnrolled, SeatRole,
    SeatTies,
};
use longbox_rules::{Readers, Reason, Refusal, Told, Viewer, names};

use crate::state::State;

const MAX_OUTSIDE_ID: usize = 100;

impl State {
    pub(super) fn admit_bot(
        &self,
        author: &Viewer,
        through: u32,
        bot: &AdmitBot,
    ) -> Result<Vec<Told>, Refusal> {
        author.referee_only("let bots in")?;
        if through != 0 {
            let hint = "It would outlast the bridge; give this with the referee's own token.";
            return Err(Refusal::new(
                Reason::NotAllowed,
                "A bridge cannot let a bot in.",
                hint,
            ));
        }
        // The refusal does not quote it, since it may be the bot's token by mistake.
        let key: Hash = bot.key.to_ascii_lowercase().parse().map_err(|_| {
            let hint = "Ask whoever runs the bot for its key, and not for its token.";
            Refusal::bad_value("A bot's key is 64 hexadecimal digits.", hint)
        })?;
        let seats = &self.lasting.seats;
        let (seat, mut told) = match seats.holding(key) {
            Some(seat)
                if seats.bot(seat.id).is_some()
                    && names::fold(&seat.name) == names::fold(&bot.name) =>
            {
                (seat.clone(), Vec::new())
            }
            Some(seat) => {
                let message = format!("That key is already {}'s.", seat.name);
                return Err(Refusal::new(
                    Reason::NameTaken,
                    message,
                    "Give that name, or `revoke` it first.",
                ));
            }
            None => {
                let grant = GrantSeat {
                    name: bot.name.clone(),
                    role: SeatRole::Bridge.into(),
                    ties: None,
                };
                let seat = self.new_seat(author, &grant)?;
                (seat.clone(), self.announce(seat, "joins as"))
            }
        };
        let terms = match bot.open_enrolment {
            true => "may seat new players by itself",
            false => "needs a referee to enrol anyone",
        };
        let admitted = BotAdmitted {
            seat: seat.id,
            open_enrolment: bot.open_enrolment,
            key: key.to_string(),
        };
        let text = format!("{} is a bot, and {terms}", seat.name);
        let role = role_after(&told);
        told.push(Told::new(Readers::Everyone, admitted, role, text));
        Ok(told)
    }

    pub(super) fn enrol(
        &self,
        author: &Viewer,
        through: u32,
        enrol: &Enrol,
    ) -> Result<Vec<Told>, Refusal> {
        let seats = &self.lasting.seats;
        let (existing, id) = (seats.named(&enrol.seat), enrol.outside_id.as_str());
        let has_new_ties = enrol.referee || !enrol.characters.is_empty();
        let self_enrolled = seats.bot(author.seat) == Some(true);
        let bridge = if self_enrolled {
            let bridge = self.bridge_meant(&enrol.bridge, author.seat)?;
            if bridge.id != author.seat || existing.is_ok() || has_new_ties || enrol.end {
                return Err(Refusal::new(
                    Reason::NotAllowed,
                    "By itself, a bot can enrol only a new player, with no characters.",
                    "Choose a name that no seat has, or ask a referee to give `enrol`.",
                ));
            }
            if passes_for_authority(&enrol.seat) {
                let message = format!(
                    "{} could be taken for the referee or the server.",
                    names::shown(&enrol.seat)
                );
                return Err(Refusal::new(
                    Reason::NameTaken,
                    message,
                    "Choose another name.",
                ));
            }
            bridge
        } else {
            author.referee_only("enrol people")?;
            self.bridge_meant(&enrol.bridge, through)?
        };
        let holder = match enrol.end {
            true => None,
            false => check_outside_id(id).map(|()| seats.enrolled(bridge.id, id))?,
        };
        if let Some(other) = holder.filter(|it| existing.as_ref().ok() != Some(it)) {
            let message = format!("{} already knows {} by that id.", bridge.name, other.name);
            let hint = "A referee can end that with `enrol NAME none`.";
            return Err(Refusal::new(Reason::NameTaken, message, hint));
        }
        let (seat, mut told) = match existing {
            Ok(seat) if has_new_ties || seat.role() == SeatRole::Bridge => {
                return Err(misfit(seat));
            }
            Ok(seat) => (seat.clone(), Vec::new()),
            Err(unknown) if enrol.end => return Err(unknown),
            Err(_) => {
                let seat = Seat {
                    self_enrolled,
                    ..self.new_seat(author, &grant(enrol))?
                };
                (seat.clone(), self.announce(seat, "joins as"))
            }
        };
        let (outside_id, text) = match enrol.end {
            true => (
                "",
                format!("{} is not enrolled with {}", seat.name, bridge.name),
            ),
            false => (
                id,
                format!("{} is enrolled with {}", seat.name, bridge.name),
            ),
        };
        let enrolment = Some(Enrolment {
            bridge: bridge.id,
            seat: seat.id,
            outside_id: outside_id.to_owned(),
        });
        let full = Told::new(
            Readers::seat(seat.id),
            SeatEnrolled { enrolment },
            role_after(&told),
            text.clone(),
        );
        let glimpse = full.glimpse(Readers::Everyone, text);
        told.extend([full, glimpse]);
        Ok(told)
    }

    /// The bridge of this name; with none, the one that the command came by, or else the only one.
    fn bridge_meant(&self, name: &str, through: u32) -> Result<&Seat, Refusal> {
        let seats = &self.lasting.seats;
        let mut found = match seats.get(through) {
            _ if !name.is_empty() => vec![seats.meant(name)?],
            Some(own) => vec![own],
            None => seats.iter().collect(),
        };
        found.retain(|seat| seat.role() == SeatRole::Bridge);
        let (message, hint) = match found[..] {
            [only] => return Ok(only),
            [] => (
                "There is no such bridge.",
                "`seats` lists the seats, and `bot NAME KEY` lets a bot in.",
            ),
            _ => (
                "This campaign has several bridges.",
                "Say which, with --bridge.",
            ),
        };
        Err(Refusal::new(Reason::BadUsage, message, hint))
    }
}

fn role_after(told: &[Told]) -> Role {
    if told.is_empty() {
        Role::Headline
    } else {
        Role::Detail
    }
}

fn grant(enrol: &Enrol) -> GrantSeat {
    let role = if enrol.referee {
        SeatRole::Referee
    } else {
        SeatRole::Player
    };
    GrantSeat {
        name: enrol.seat.clone(),
        role: role.into(),
        ties: Some(SeatTies {
            characters: enrol.characters.clone(),
            ..SeatTies::default()
        }),
    }
}

fn misfit(seat: &Seat) -> Refusal {
    let (problem, hint) = match seat.role() {
        SeatRole::Bridge => (
            "is a bridge, and nobody speaks for one",
            "Name a person's seat.",
        ),
        _ => (
            "has a seat already",
            "Leave out --plays and --referee; `seat` changes whom they play.",
        ),
    };
    Refusal::new(Reason::BadUsage, format!("{} {problem}.", seat.name), hint)
}

/// It must be able to travel in a header.
fn check_outside_id(id: &str) -> Result<(), Refusal> {
    if (1..=MAX_OUTSIDE_ID).contains(&id.len()) && id.bytes().all(|it| it.is_ascii_graphic()) {
        return Ok(());
    }
    Err(Refusal::bad_value(
        format!(
            "An outside id is 1 to {MAX_OUTSIDE_ID} printable ASCII characters, with no spaces."
        ),
        "Give the id that the bot shows, such as discord:1234.",
    ))
}

fn passes_for_authority(name: &str) -> bool {
    let key = names::key(name);
    key == "server" || super::whispering::REFEREES.contains(&key.as_str())
}
