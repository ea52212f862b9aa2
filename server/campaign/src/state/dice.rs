//! A campaign's two streams of fair dice.

use longbox_dice::{FairDice, Secret};
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{DiceRevealed, DiceSealed, DiceSecretKept, DiceStream, Draws, Role};
use longbox_rules::{Dice, Readers, Told, names};
use serde::{Deserialize, Serialize};

use crate::Outside;

const STREAMS: [DiceStream; 2] = [DiceStream::Open, DiceStream::Screened];

/// Where the streams stand. Folded from the log, and never rewound.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Streams {
    generation: u32,
    cut: String,
    /// In the order of [`STREAMS`].
    streams: [Stream; 2],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Stream {
    secret: [u8; 32],
    counter: u64,
}

fn index(stream: DiceStream) -> usize {
    usize::from(stream != DiceStream::Open)
}

fn name(stream: DiceStream) -> &'static str {
    ["open", "screened"][index(stream)]
}

impl Streams {
    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::DiceSealed(sealed) => {
                self.generation = sealed.generation;
                self.streams[index(sealed.stream())] = Stream::default();
            }
            Fact::DiceSecretKept(kept) => {
                let secret = kept.secret.as_slice().try_into().unwrap_or_default();
                self.streams[index(kept.stream())].secret = secret;
            }
            Fact::DiceCut(cut) => self.cut.clone_from(&cut.text),
            Fact::Rolled(rolled) => {
                if let Some(draws) = &rolled.draws {
                    self.streams[index(draws.stream())].counter = draws.next_counter;
                }
            }
            _ => {}
        }
    }

    /// The events that start a fresh secret on each stream.
    pub fn start_fresh(&self, outside: &dyn Outside) -> Vec<Told> {
        let generation = self.generation + 1;
        let events = STREAMS.into_iter().flat_map(|stream| {
            let secret = Secret(outside.random());
            let commitment = secret.commitment();
            let text = format!(
                "{} dice secret {generation} is sealed: SHA-256 {}",
                name(stream),
                longbox_ledger::Hash(commitment)
            );
            let stream = stream.into();
            let sealed = DiceSealed {
                stream,
                generation,
                commitment: commitment.to_vec(),
            };
            let kept = DiceSecretKept {
                stream,
                generation,
                secret: secret.0.to_vec(),
            };
            [
                Told::new(Readers::Everyone, sealed, Role::Bookkeeping, text),
                Told::new(Readers::Server, kept, Role::Bookkeeping, ""),
            ]
        });
        events.collect()
    }

    /// The events that disclose the present secrets.
    pub fn reveal(&self) -> Vec<Told> {
        let events = STREAMS.into_iter().map(|stream| {
            let Stream { secret, counter } = self.streams[index(stream)];
            let (readers, to_whom, use_made) = match stream {
                DiceStream::Open => (Readers::Everyone, "", names::counted(counter, "draw")),
                _ => (Readers::referees(), " to the referee", names::counted(counter / longbox_ledger::SCREENED_BLOCK, "roll")),
            };
            let text = format!("The {} dice secret is revealed{to_whom} after {use_made}; a fresh one takes its place", name(stream));
            let revealed = DiceRevealed {
                stream: stream.into(),
                generation: self.generation,
                secret: secret.to_vec(),
                final_counter: counter,
            };
            Told::new(readers, revealed, Role::Headline, text)
        });
        events.collect()
    }

    /// Dice for one command. The streams move on only if its events are logged.
    pub fn dice(&self) -> ServerDice<'_> {
        ServerDice {
            streams: self,
            rolling: [None, None],
            counters: self.streams.map(|stream| stream.counter),
        }
    }
}

/// See [`Streams::dice`].
pub(crate) struct ServerDice<'a> {
    streams: &'a Streams,
    /// The roll in progress on each stream.
    rolling: [Option<FairDice>; 2],
    /// Where that roll began, or the next will.
    counters: [u64; 2],
}

impl Dice for ServerDice<'_> {
    fn face(&mut self, stream: DiceStream, sides: u32) -> u32 {
        let (secret, counter) = (
            self.streams.streams[index(stream)].secret,
            self.counters[index(stream)],
        );
        let fresh = || FairDice::new(&Secret(secret), &self.streams.cut, counter);
        self.rolling[index(stream)]
            .get_or_insert_with(fresh)
            .face(sides)
    }

    fn end_roll(&mut self, stream: DiceStream) -> Option<Draws> {
        let next_counter = longbox_ledger::counter_after_roll(
            stream,
            self.rolling[index(stream)].take()?.counter(),
        );
        Some(Draws {
            stream: stream.into(),
            generation: self.streams.generation,
            first_counter: std::mem::replace(&mut self.counters[index(stream)], next_counter),
            next_counter,
        })
    }
}
