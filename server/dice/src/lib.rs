//! Dice notation, and dice that anyone can check.
