//! Rosters in the layouts that people have, and what their words come to.

mod importing;
mod other_tools;
mod wording;

const MOTH: &str = "Name: Copper Moth\nF: Gd\nA: Ex\nS: Ty\nE: Rm\nR: Ty\nI: Gd\nP: Gd\n";
const RANKS: &str = "Good | Excellent | Typical | Remarkable | Typical | Good | Good";
const HEADER: &str = "Name,F,A,S,E,R,I,P";
