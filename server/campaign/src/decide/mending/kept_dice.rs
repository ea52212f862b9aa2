//! Dice that fall as they did for an earlier command, and are drawn only if that did not roll them.

use std::collections::{BTreeMap, VecDeque};

use longbox_proto::v1::{DiceStream, Die, Draws, SpareFace};
use longbox_rules::{CharacterId, Dice};

/// Who rolled, for what, and the sides of the die.
type Slot = (u32, String, u32);

pub(super) struct KeptDice<'a> {
    /// In the order they fell.
    faces: BTreeMap<Slot, VecDeque<SpareFace>>,
    /// Those whose faces go to anyone who rolls the same, and has none of their own.
    passed_on: Vec<Slot>,
    fresh: &'a mut dyn Dice,
    /// A face that was entered gives way to one that is entered now.
    corrects: bool,
    pub has_drawn: bool,
}

impl<'a> KeptDice<'a> {
    pub fn new(
        earlier: impl Iterator<Item = SpareFace>,
        corrects: bool,
        fresh: &'a mut dyn Dice,
    ) -> Self {
        let mut faces = BTreeMap::<Slot, VecDeque<_>>::new();
        // An imported log may hold anything.
        for face in earlier.filter(|it| (1..=it.sides).contains(&it.face) && it.origin.is_some()) {
            let slot = (face.character, face.purpose.clone(), face.sides);
            faces.entry(slot).or_default().push_back(face);
        }
        Self {
            faces,
            passed_on: Vec::new(),
            fresh,
            corrects,
            has_drawn: false,
        }
    }

    /// Lets others have the faces that these rollers have no use for.
    pub fn pass_on(&mut self, unused: impl Iterator<Item = SpareFace>) {
        (self.passed_on).extend(unused.map(|face| (face.character, face.purpose, face.sides)));
    }

    fn take(&mut self, slot: Slot) -> Option<SpareFace> {
        let alike =
            (self.passed_on.iter()).filter(|other| (&other.1, other.2) == (&slot.1, slot.2));
        let mut slots = [&slot].into_iter().chain(alike);
        slots.find_map(|slot| self.faces.get_mut(slot)?.pop_front())
    }

    /// The faces that no die has taken.
    pub fn into_spare(self) -> Vec<SpareFace> {
        self.faces.into_values().flatten().collect()
    }
}

impl Dice for KeptDice<'_> {
    fn kept(
        &mut self,
        by: Option<CharacterId>,
        purpose: &str,
        sides: u32,
        entered: Option<u32>,
    ) -> Option<Die> {
        let slot = (by.map_or(0, |who| who.0), purpose.to_owned(), sides);
        let SpareFace { face, origin, .. } = self.take(slot)?;
        let is_corrected = self.corrects && !origin?.drawn && entered.is_some_and(|it| it != face);
        (!is_corrected).then_some(Die {
            sides,
            face,
            // So it is, to a verifier that knows nothing of kept faces.
            entered: true,
            kept: origin,
        })
    }

    fn face(&mut self, stream: DiceStream, sides: u32) -> u32 {
        self.has_drawn = true;
        self.fresh.face(stream, sides)
    }

    fn end_roll(&mut self, stream: DiceStream) -> Option<Draws> {
        self.fresh.end_roll(stream)
    }
}
