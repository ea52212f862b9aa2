//! Recomputing rolls, and seeing that none was skipped.

use std::collections::BTreeMap;

use longbox_dice::{Expression, Faces, FairDice, Secret};
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{
    AudienceClass, AuditReport, DiceRevealed, DiceSealed, DiceStream, Die, Draws, Rolled,
};

use crate::archive::Flaw;

const WRONG_TOTAL: &str = "a roll's faces do not give its total";

/// The secrets that a history discloses, by stream and generation.
#[derive(Debug, Default)]
pub(super) struct Secrets(BTreeMap<(DiceStream, u32), Secret>);

impl Secrets {
    pub fn learn(&mut self, revealed: &DiceRevealed) {
        if let Ok(secret) = revealed.secret.as_slice().try_into() {
            self.0
                .entry((revealed.stream(), revealed.generation))
                .or_insert(Secret(secret));
        }
    }
}

/// The secret that a stream is using.
#[derive(Debug, Default)]
struct InUse {
    generation: u32,
    commitment: Vec<u8>,
    /// Known only if the history goes on to reveal it.
    secret: Option<Secret>,
    counter: u64,
    unchecked_rolls: u64,
    /// It has been revealed or given up, and may roll no more.
    retired: bool,
}

#[derive(Debug, Default)]
pub(super) struct DiceAudit {
    secrets: Secrets,
    streams: BTreeMap<DiceStream, InUse>,
    cut: String,
    cuts: u64,
    verified: u64,
    unverifiable: u64,
}

impl DiceAudit {
    pub fn new(secrets: Secrets) -> Self {
        Self {
            secrets,
            ..Self::default()
        }
    }

    pub fn check(&mut self, class: AudienceClass, fact: &Fact) -> Result<(), Flaw> {
        match fact {
            Fact::DiceSealed(sealed) => self.seal(sealed)?,
            Fact::DiceCut(cut) => (self.cut, self.cuts) = (cut.text.clone(), self.cuts + 1),
            Fact::DiceRevealed(revealed) => self.reveal(revealed)?,
            Fact::HistoryAdopted(_) => self
                .streams
                .values_mut()
                .for_each(|stream| stream.retired = true),
            Fact::Rolled(rolled) => {
                check_total(rolled)?;
                self.check_faces(class, rolled)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn count_into(&self, report: &mut AuditReport) {
        report.cuts = self.cuts;
        report.rolls_verified = self.verified;
        report.rolls_unverifiable = self.unverifiable;
        report.rolls_awaiting_reveal = self
            .streams
            .values()
            .map(|stream| stream.unchecked_rolls)
            .sum();
    }

    fn seal(&mut self, sealed: &DiceSealed) -> Result<(), Flaw> {
        let stream = sealed.stream();
        let before = self.streams.remove(&stream).unwrap_or(InUse {
            retired: true,
            ..InUse::default()
        });
        if Some(sealed.generation) != before.generation.checked_add(1) {
            return Err("a dice secret is out of sequence".into());
        }
        // Only a referee sees the screened secret revealed, so nobody else can insist on it.
        if stream == DiceStream::Open && !before.retired {
            return Err("the open dice secret is replaced without being revealed".into());
        }
        self.unverifiable += before.unchecked_rolls;
        let secret = self.secrets.0.remove(&(stream, sealed.generation));
        let in_use = InUse {
            generation: sealed.generation,
            commitment: sealed.commitment.clone(),
            // A false secret is the fault of the commit that reveals it, not of the rolls.
            secret: secret.filter(|secret| sealed.commitment == secret.commitment()),
            ..InUse::default()
        };
        self.streams.insert(stream, in_use);
        Ok(())
    }

    fn reveal(&mut self, revealed: &DiceRevealed) -> Result<(), Flaw> {
        let in_use = in_use(&mut self.streams, revealed.stream(), revealed.generation)?;
        if in_use.secret.is_none() || in_use.commitment != crate::Hash::of(&revealed.secret).0 {
            return Err("the revealed dice secret is not the one that was sealed".into());
        }
        if revealed.final_counter != in_use.counter {
            let (made, logged) = (revealed.final_counter, in_use.counter);
            return Err(format!(
                "the dice secret made {made} draws, and the rolls account for {logged}"
            )
            .into());
        }
        in_use.retired = true;
        Ok(())
    }

    fn check_faces(&mut self, class: AudienceClass, rolled: &Rolled) -> Result<(), Flaw> {
        let mut from_server = rolled.dice.iter().filter(|die| !die.entered).peekable();
        let draws: &Draws = match (&rolled.draws, from_server.peek()) {
            (None, None) => return Ok(()),
            (Some(draws), Some(_)) => draws,
            _ => return Err("a roll's draws do not go with its dice".into()),
        };
        let open = draws.stream() == DiceStream::Open;
        if open != (class == AudienceClass::Public) {
            return Err("a roll uses the wrong dice stream for its audience".into());
        }
        let in_use = in_use(&mut self.streams, draws.stream(), draws.generation)?;
        // Whoever lacks the screened secret may lack some screened rolls too.
        let may_have_gaps = !open && in_use.secret.is_none();
        let follows = draws.first_counter == in_use.counter
            || (may_have_gaps && draws.first_counter > in_use.counter);
        if !follows || draws.next_counter <= draws.first_counter {
            let (next, found) = (in_use.counter, draws.first_counter);
            return Err(format!("a roll was skipped or repeated: draw {next} is next, and this one starts at {found}").into());
        }
        in_use.counter = draws.next_counter;

        let Some(secret) = &in_use.secret else {
            in_use.unchecked_rolls += 1;
            return Ok(());
        };
        let mut dice = FairDice::new(secret, &self.cut, draws.first_counter);
        for die in from_server {
            let truth = dice.face(die.sides);
            if die.face != truth {
                return Err(format!(
                    "a d{} shows {}, and the dice secret gives {truth}",
                    die.sides, die.face
                )
                .into());
            }
        }
        if crate::counter_after_roll(draws.stream(), dice.counter()) != draws.next_counter {
            return Err("a roll claims more draws than its dice took".into());
        }
        self.verified += 1;
        Ok(())
    }
}

fn in_use(
    streams: &mut BTreeMap<DiceStream, InUse>,
    stream: DiceStream,
    generation: u32,
) -> Result<&mut InUse, Flaw> {
    let found = streams
        .get_mut(&stream)
        .filter(|found| found.generation == generation && !found.retired);
    found.ok_or_else(|| "it uses a dice secret that is not the one sealed and in use".into())
}

/// Checks that a roll's dice are possible, are those of its notation, and give its total.
fn check_total(rolled: &Rolled) -> Result<(), Flaw> {
    struct Logged<'a>(std::slice::Iter<'a, Die>);

    impl Faces for Logged<'_> {
        type Error = ();

        fn face(&mut self, sides: u32) -> Result<u32, ()> {
            let die = self
                .0
                .next()
                .filter(|die| die.sides == sides && (1..=sides).contains(&die.face));
            die.map(|die| die.face).ok_or(())
        }
    }

    let mut logged = Logged(rolled.dice.iter());
    // A game may throw more like dice than `roll` allows.
    let sides = rolled.dice.first().map_or(0, |die| die.sides);
    if rolled.notation == format!("{}d{sides}", rolled.dice.len()) {
        let total: Result<i64, ()> = rolled
            .dice
            .iter()
            .map(|_| logged.face(sides).map(i64::from))
            .sum();
        return if total == Ok(rolled.total) {
            Ok(())
        } else {
            Err(WRONG_TOTAL.into())
        };
    }
    let again = rolled
        .notation
        .parse::<Expression>()
        .ok()
        .and_then(|dice| dice.roll(&mut logged).ok());
    if again.is_some_and(|roll| roll.total == rolled.total) && logged.0.len() == 0 {
        return Ok(());
    }
    Err(WRONG_TOTAL.into())
}
