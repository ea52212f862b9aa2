//! Where faces come from.

/// A source of faces.
pub trait Faces {
    /// Why no face could be given.
    type Error;

    /// The next face of a die. It must lie in `1..=sides`: the checks that make an
    /// [`Expression`](crate::Expression) safe to roll rely on that.
    fn face(&mut self, sides: u32) -> Result<u32, Self::Error>;
}

/// An entered face that the die it was called for does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a d{sides} cannot show {face}")]
pub struct ImpossibleFace {
    /// What was entered.
    pub face: u32,
    /// The die that was called for.
    pub sides: u32,
}

/// Faces read off physical dice, handed out in the order they were entered.
#[derive(Clone, Debug, Default)]
pub struct Entered {
    faces: Vec<u32>,
    taken: usize,
}

impl Entered {
    /// Holds `faces`, one per die. Each is checked when its die is known.
    pub fn new(faces: Vec<u32>) -> Self {
        Self { faces, taken: 0 }
    }

    /// The next face, as a die of `sides` means it: a d10 shows 10 as 0, and a d100 does the same.
    pub fn next_face(&self, sides: u32) -> Option<u32> {
        Some(match (*self.leftover().first()?, sides) {
            (0, 10 | 100) => sides,
            (face, _) => face,
        })
    }

    /// Takes the next face for a die of `sides`, or `None` once all are taken.
    pub fn take_face(&mut self, sides: u32) -> Option<Result<u32, ImpossibleFace>> {
        let face = self.next_face(sides)?;
        self.taken += 1;
        Some(if (1..=sides).contains(&face) {
            Ok(face)
        } else {
            Err(ImpossibleFace { face, sides })
        })
    }

    /// The faces that no die has called for.
    pub fn leftover(&self) -> &[u32] {
        &self.faces[self.taken..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_come_in_order_until_they_run_out() {
        let mut entered = Entered::new(vec![20, 1]);
        assert_eq!(entered.take_face(20), Some(Ok(20)));
        assert_eq!(entered.leftover(), [1]);
        assert_eq!(entered.take_face(6), Some(Ok(1)));
        assert_eq!(entered.take_face(6), None);
        assert!(entered.leftover().is_empty());
    }

    #[test]
    fn a_face_the_die_lacks_is_impossible() {
        for face in [0, 7] {
            let taken = Entered::new(vec![face]).take_face(6);
            assert_eq!(taken, Some(Err(ImpossibleFace { face, sides: 6 })));
        }
    }
}
