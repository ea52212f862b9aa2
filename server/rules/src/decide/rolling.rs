//! Rolling dice during a decision. Every roll becomes its own event.

use std::fmt;

use longbox_dice::{Expression, Faces};
use longbox_proto::v1::{DiceStream, Die, Draws, Roll, RollPrivacy, Rolled};

use super::physical_dice::Wanted;
use crate::{
    CharacterId, Decided, Decision, Game, Readers, Reason, Refusal, Secrecy, Telling, names,
};

/// The server's dice.
pub trait Dice {
    /// The next face from a stream, from 1 to `sides`.
    fn face(&mut self, stream: DiceStream, sides: u32) -> u32;

    /// Ends a roll, and says which draws it took since the last; `None` if it took none.
    fn end_roll(&mut self, stream: DiceStream) -> Option<Draws>;

    /// For dice that go through every outcome in turn: the total that a throw is to have, in place of
    /// its faces. Totals with the same `verdict` need only one turn between them.
    fn total(&mut self, _count: u32, _sides: u32, _verdict: &dyn Fn(i32) -> i32) -> Option<u32> {
        None
    }

    /// For dice that decide a command again: the die that this one was before, if it is to be kept.
    /// `entered` is the face that it would otherwise be given.
    fn kept(
        &mut self,
        _by: Option<CharacterId>,
        _purpose: &str,
        _sides: u32,
        _entered: Option<u32>,
    ) -> Option<Die> {
        None
    }

    /// Told when a command is refused after its [check](crate::GameCommand::check) has passed, which is
    /// a fault in the game. The tests' dice panic.
    fn refused_late(&mut self, _refusal: &Refusal) {}
}

/// Like dice, as they fell. Shown as `2d6 [6 5]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    /// The sides of each die.
    pub sides: u32,
    /// The faces.
    pub faces: Vec<u32>,
}

impl Throw {
    /// The sum of the faces.
    pub fn total(&self) -> i32 {
        let sum = self
            .faces
            .iter()
            .fold(0, |sum: u32, &face| sum.saturating_add(face));
        i32::try_from(sum).unwrap_or(i32::MAX)
    }

    /// The faces alone: `[6 5]`.
    pub fn shown(&self) -> String {
        let faces: Vec<String> = self.faces.iter().map(u32::to_string).collect();
        format!("[{}]", faces.join(" "))
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{} {}", self.faces.len(), self.sides, self.shown())
    }
}

/// One roll in progress: kept faces first, then entered ones, then the server's.
struct Cup<'c, 'a, G> {
    cx: &'c mut Decision<'a, G>,
    by: Option<CharacterId>,
    purpose: &'c str,
    stream: DiceStream,
    takes_entered: bool,
    /// How many dice it takes, if that is known.
    count: u32,
    fallen: Vec<Die>,
}

impl<G> Faces for Cup<'_, '_, G> {
    type Error = Refusal;

    fn face(&mut self, sides: u32) -> Decided<u32> {
        if let Some(die) = self.kept(sides) {
            self.fallen.push(die);
            return Ok(die.face);
        }
        let wanted = Wanted {
            purpose: self.purpose,
            sides,
            count: (self.count as usize)
                .saturating_sub(self.fallen.len())
                .max(1),
        };
        let given = if self.takes_entered {
            self.cx.physical.take(wanted)?
        } else {
            None
        };
        let (face, entered) = match given {
            Some(face) => (face, true),
            None => (self.cx.dice.face(self.stream, sides), false),
        };
        self.fallen.push(Die {
            sides,
            face,
            entered,
            kept: None,
        });
        Ok(face)
    }
}

impl<G> Cup<'_, '_, G> {
    fn kept(&mut self, sides: u32) -> Option<Die> {
        let entered = self.cx.physical.next(sides).filter(|_| self.takes_entered);
        let die = self.cx.dice.kept(self.by, self.purpose, sides, entered)?;
        if entered.is_some() && die.kept.is_some_and(|origin| !origin.drawn) {
            self.cx.physical.pass_over_repeat(die);
        }
        Some(die)
    }

    fn into_event(self, notation: String, total: i64) -> Rolled {
        Rolled {
            purpose: self.purpose.to_owned(),
            notation,
            dice: self.fallen,
            total,
            draws: self.cx.dice.end_roll(self.stream),
            character: self.by.map_or(0, |id| id.0),
        }
    }
}

impl<'a, G: Game> Decision<'a, G> {
    /// Rolls `count` dice in the open, for a character or for nobody. `purpose` is a word or two,
    /// such as `strike`, and names no character.
    ///
    /// The roll's own event is bookkeeping: show the faces in the working that uses them.
    pub fn roll(
        &mut self,
        by: impl Into<Option<CharacterId>>,
        purpose: &str,
        count: u32,
        sides: u32,
    ) -> Decided<Throw> {
        self.roll_seen_by(Secrecy::Open, by, purpose, count, sides)
    }

    /// Rolls a place in a list of `count`, from 0. A list of one needs no roll.
    pub fn pick(
        &mut self,
        secrecy: Secrecy,
        by: impl Into<Option<CharacterId>>,
        purpose: &str,
        count: usize,
    ) -> Decided<usize> {
        match u32::try_from(count) {
            Ok(sides @ 2..) => Ok(self
                .roll_seen_by(secrecy, by, purpose, 1, sides)?
                .total()
                .unsigned_abs() as usize
                - 1),
            _ => Ok(0),
        }
    }

    /// Like [`roll`](Self::roll), for dice whose faces or number would give away a secret.
    pub fn roll_seen_by(
        &mut self,
        secrecy: Secrecy,
        by: impl Into<Option<CharacterId>>,
        purpose: &str,
        count: u32,
        sides: u32,
    ) -> Decided<Throw> {
        self.throw(secrecy, by.into(), purpose, (count, sides), &|total| total)
    }

    /// Like [`roll`](Self::roll), for one die whose face matters to nothing but `verdict`. Exact odds
    /// then need to play only one face of each verdict.
    pub fn roll_for_verdict(
        &mut self,
        by: CharacterId,
        purpose: &str,
        sides: u32,
        verdict: impl Fn(u32) -> i32,
    ) -> Decided<u32> {
        let throw = self.throw(Secrecy::Open, Some(by), purpose, (1, sides), &|face| {
            verdict(face.unsigned_abs())
        })?;
        Ok(throw.total().unsigned_abs())
    }

    fn throw(
        &mut self,
        secrecy: Secrecy,
        by: Option<CharacterId>,
        purpose: &str,
        (count, sides): (u32, u32),
        verdict: &dyn Fn(i32) -> i32,
    ) -> Decided<Throw> {
        let sides = sides.max(1);
        let is_free = count > 0 && self.physical.unused() == 0;
        let total = is_free
            .then(|| self.dice.total(count, sides, verdict))
            .flatten();
        if self.is_silent && total.is_none() && is_free && !self.physical.asks {
            let faces = (0..count)
                .map(|_| self.dice.face(DiceStream::Open, sides))
                .collect();
            return Ok(Throw { sides, faces });
        }
        let readers = self.witnesses(secrecy, by.as_slice());
        let takes_entered = self.gives_faces_to(by, &readers);
        let mut cup = self.cup(&readers, purpose, takes_entered);
        (cup.by, cup.count) = (by, count);
        let faces = match total {
            Some(total) => (0..count).map(|place| (total + place) / count).collect(),
            None => (0..count)
                .map(|_| cup.face(sides))
                .collect::<Decided<_>>()?,
        };
        let throw = Throw { sides, faces };
        if count > 0 && !cup.cx.is_silent {
            let rolled = cup.into_event(format!("{count}d{sides}"), throw.total().into());
            let text = format!("{purpose}: {throw} = {}", throw.total());
            self.record(rolled, |_| Telling::bookkeeping(by, text).seen_by(secrecy));
        }
        Ok(throw)
    }

    /// Decides `roll`.
    pub(crate) fn roll_freely(&mut self, roll: &Roll) -> Decided {
        let expression: Expression = roll.expression.parse().map_err(bad_notation)?;
        // The log holds it spelled out, which can be longer, and an audit must be able to read that.
        expression
            .to_string()
            .parse::<Expression>()
            .map_err(bad_notation)?;
        let purpose = match expression.comment() {
            Some(comment) => names::checked_text("comment", comment, 200)?,
            None => "roll".to_owned(),
        };
        let (secrecy, how) = match RollPrivacy::try_from(roll.privacy) {
            Ok(RollPrivacy::Unspecified) => (Secrecy::Open, ""),
            Ok(RollPrivacy::Secret) => (Secrecy::Seat(self.author.seat), " in secret"),
            Ok(RollPrivacy::Blind) => (Secrecy::Referee, " blind"),
            Err(_) => return Err(super::notes::unknown_privacy()),
        };
        let readers = self.witnesses(secrecy, &[]);
        // An author who keeps a roll from themselves may still say how it fell, but is not asked.
        self.physical.asks &= self.author.may_see(&readers);
        let mut cup = self.cup(&readers, &purpose, true);
        let result = expression.roll(&mut cup)?;
        let rolled = cup.into_event(expression.to_string(), result.total);

        let author = self.author.name.as_str();
        let mut text = format!("{author} rolls{how}: {} = {}", result.working, result.total);
        if expression.comment().is_some() {
            text = format!("{text} ({purpose})");
        }
        if result.cut_short {
            text.push_str("; cut short at the limit of dice in one roll");
        }
        self.record(rolled, |_| {
            Telling::headline([], text)
                .seen_by(secrecy)
                .outcome(result.total)
        });
        for notice in expression.notices() {
            // Whoever typed it needs this, and nobody else.
            let roller = Secrecy::Seat(self.author.seat);
            self.remark(|_| Telling::footer([], notice).seen_by(roller));
        }
        if secrecy == Secrecy::Referee && !self.author.referee {
            let text = format!("{author} rolls {expression} blind, for the referee's eyes");
            self.glimpse_of_roll(Secrecy::Seat(self.author.seat), text);
        }
        Ok(())
    }

    /// Tells more readers of the roll just recorded, without its total. Whoever saw the roll is not sent this.
    fn glimpse_of_roll(&mut self, secrecy: Secrecy, text: String) {
        let readers = self.witnesses(secrecy, &[]);
        if let Some(mut glimpse) = self.told.last().map(|roll| roll.glimpse(readers, text)) {
            glimpse.event.outcome.clear();
            self.told.push(glimpse);
        }
    }

    fn cup<'c>(
        &'c mut self,
        readers: &Readers,
        purpose: &'c str,
        takes_entered: bool,
    ) -> Cup<'c, 'a, G> {
        // A hidden roll on the open stream would be exposed when the open secret is revealed.
        let stream = match readers {
            Readers::Everyone => DiceStream::Open,
            _ => DiceStream::Screened,
        };
        Cup {
            cx: self,
            by: None,
            purpose,
            stream,
            takes_entered,
            count: 0,
            fallen: Vec::new(),
        }
    }
}

pub(crate) fn bad_notation(error: longbox_dice::NotationError) -> Refusal {
    let reason = if error.is_limit() {
        Reason::LimitExceeded
    } else {
        Reason::BadNotation
    };
    Refusal::new(reason, error.to_string(), error.hint())
}
