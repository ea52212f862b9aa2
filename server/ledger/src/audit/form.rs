//! What every commit that a server makes has: its command, salt on its secrets, and a time in order.

use longbox_proto::v1::AudienceClass;

use crate::archive::Flaw;
use crate::{Holds, OpenPart, Opened, SALT_BYTES};

#[derive(Debug, Default)]
pub(super) struct Form {
    /// The last commit's time, as seconds and nanoseconds since 1970.
    time: (i64, i32),
}

impl Form {
    pub fn check(&mut self, commit: &Opened<'_>) -> Result<(), Flaw> {
        check_command(&commit.parts)?;
        check_salt(&commit.parts)?;
        // Nanoseconds out of range would show as another second than they sort by.
        let time = (commit.sealed.header().time)
            .filter(|time| time.seconds >= 0 && (0..1_000_000_000).contains(&time.nanos))
            .ok_or("its time is missing, or is not one that a clock gives")?;
        // A server holds its clock, so not even one that is set back does this.
        if (time.seconds, time.nanos) < self.time {
            return Err("its time is earlier than that of the commit before it".into());
        }
        self.time = (time.seconds, time.nanos);
        Ok(())
    }
}

/// A command is for its author and the referees, so in another seat's archive it is withheld.
fn check_command(parts: &[OpenPart<'_>]) -> Result<(), Flaw> {
    let is_a_command = |part: &OpenPart<'_>| match &part.holds {
        _ if part.class != AudienceClass::Restricted => false,
        Holds::Command(given) => given.command.is_some(),
        _ => part.is_withheld(),
    };
    let is_an_event = |part: &OpenPart<'_>| matches!(part.holds, Holds::Digest | Holds::Event);
    match parts.split_first() {
        Some((first, rest)) if is_a_command(first) => match rest.iter().all(is_an_event) {
            true => Ok(()),
            false => Err("a part after its command is not an event".into()),
        },
        _ => Err("it does not start with its command".into()),
    }
}

fn check_salt(parts: &[OpenPart<'_>]) -> Result<(), Flaw> {
    let mut secrets = (parts.iter()).filter(|it| it.class != AudienceClass::Public);
    match secrets.all(|part| part.is_withheld() || part.salt_bytes == SALT_BYTES) {
        true => Ok(()),
        false => {
            Err(format!("a part that is not public lacks its {SALT_BYTES} bytes of salt").into())
        }
    }
}
