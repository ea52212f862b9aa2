//! What expressions mean, how they read, and which are refused.
#![cfg(test)]

use std::convert::Infallible;

use longbox_dice::{
    Entered, Expression, Faces, ImpossibleFace, MAX_EXTRA_FACES, MAX_LENGTH, MAX_NESTING,
    NotationError, Roll,
};

/// Entered faces with no dice behind them.
struct Scripted(Entered);

impl Faces for Scripted {
    type Error = ImpossibleFace;

    fn face(&mut self, sides: u32) -> Result<u32, ImpossibleFace> {
        self.0.take_face(sides).expect("too few faces")
    }
}

/// Loaded dice, which count their rolls.
struct Always {
    face: u32,
    drawn: u32,
}

impl Faces for Always {
    type Error = Infallible;

    fn face(&mut self, _sides: u32) -> Result<u32, Infallible> {
        self.drawn += 1;
        Ok(self.face)
    }
}

fn parsed(text: &str) -> Expression {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> NotationError {
    text.parse::<Expression>().expect_err(text)
}

fn try_roll(expression: &Expression, faces: &[u32]) -> Result<Roll, ImpossibleFace> {
    let mut faces = Scripted(Entered::new(faces.to_vec()));
    let roll = expression.roll(&mut faces)?;
    assert_eq!(faces.0.leftover(), [0; 0], "left over by {expression}");
    Ok(roll)
}

#[track_caller]
fn assert_rolls(text: &str, faces: &[u32], working: &str, total: i64) {
    let roll = try_roll(&parsed(text), faces).unwrap();
    assert_eq!((&*roll.working, roll.total), (working, total));
    assert!(!roll.cut_short);
}

/// An outcome in the words of `data/rolls.tsv`.
fn outcome(text: &str, faces: &[u32]) -> String {
    use NotationError::*;
    let error = match text.parse().map(|parsed| try_roll(&parsed, faces)) {
        Ok(Ok(roll)) => return roll.total.to_string(),
        Ok(Err(ImpossibleFace { .. })) => "face out of range",
        Err(Unfinished { .. } | Unexpected { .. } | Unparsed(_)) => "syntax",
        Err(ZeroSides) => "zero sides",
        Err(DivisionByZero(_)) => "division by zero",
        Err(TooManyDice) => "too many dice",
        Err(NeverEnds(_)) => "never ends",
        Err(other) => panic!("{text}: {other}"),
    };
    format!("error: {error}")
}

#[test]
fn every_case_in_the_table_is_right() {
    for row in include_str!("data/rolls.tsv").lines().skip(1) {
        let [text, faces, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row: {row}");
        };
        let faces = faces.split_terminator(',').map(|f| f.parse().unwrap());
        assert_eq!(outcome(text, &faces.collect::<Vec<_>>()), expected, "{row}");
    }
}

#[test]
fn the_working_marks_what_happened_to_each_die() {
    assert_rolls("3d6+2", &[1, 4, 6], "3d6 [1 4 6] + 2", 13);
    assert_rolls("4d6k3", &[2, 5, 1, 6], "4d6kh3 [2 5 (1) 6]", 13);
    assert_rolls("2d6!", &[6, 3, 6, 1], "2d6! [6! 3 6! 1]", 16);
    assert_rolls("2d6ro1", &[1, 4, 1], "2d6ro1 [1→1 4]", 5);
    assert_rolls("2d6mi3", &[1, 3], "2d6min3 [1→3 3]", 6);
    assert_rolls("(d6+2)*-d4", &[4, 2], "(1d6 [4] + 2) × -1d4 [2]", -12);
    assert_rolls("0d6", &[], "0d6 []", 0);
}

#[test]
fn the_working_abbreviates_what_nobody_would_read() {
    let working = format!("100d6 [{}… 60 more]", "2 ".repeat(40));
    assert_rolls("100d6", &[2; 100], &working, 200);
    assert_rolls("d6rr<5", &[1, 2, 3, 4, 6], "1d6rr<5 [1→2→3→…→6]", 6);
}

#[test]
fn modifiers_apply_from_left_to_right() {
    assert_rolls("2d6!kh1", &[6, 2, 5], "2d6!kh1 [6! (2) (5)]", 6);
    assert_rolls("2d6kh1!", &[6, 2, 5], "2d6kh1! [6! (2) 5]", 11);
    assert_rolls("2d6kl1!", &[6, 2], "2d6kl1! [(6) 2]", 2);
    assert_rolls("2d6khro1", &[1, 1, 4], "2d6kh1ro1 [1→4 (1)]", 4);
    assert_rolls("3d6dhdl", &[4, 6, 1], "3d6dh1dl1 [4 (6) (1)]", 4);
    assert_rolls("d6min2ro1", &[1], "1d6min2ro1 [1→2]", 2);
}

#[test]
fn a_die_explodes_at_most_once() {
    assert_rolls("d6!e>4", &[6, 5, 1], "1d6!e>4 [6! 5! 1]", 12);
}

#[test]
fn a_term_takes_its_extra_faces_before_the_next_term_rolls() {
    assert_rolls("2d6!-d4", &[6, 1, 5, 2], "2d6! [6! 1 5] - 1d4 [2]", 10);
}

#[test]
fn comparisons_are_strict_unless_they_say_otherwise() {
    assert_rolls("d6ro<3", &[3], "1d6ro<3 [3]", 3);
    assert_rolls("d6ro<=3", &[3, 5], "1d6ro<=3 [3→5]", 5);
    assert_rolls("d6e>5", &[5], "1d6e>5 [5]", 5);
    assert_rolls("d6e>=5", &[5, 1], "1d6e>=5 [5! 1]", 6);
}

#[test]
fn division_is_exact_and_the_total_is_rounded_down_once() {
    assert_rolls("d6/2+d6/2", &[3, 5], "1d6 [3] / 2 + 1d6 [5] / 2", 4);
    assert_rolls("1/49*49", &[], "1 / 49 × 49", 1);
    assert_rolls("-7/2", &[], "-7 / 2", -4);
    assert_rolls("ceil(-7/2)", &[], "ceil(-7 / 2)", -3);
    assert_rolls("8/4/2-1-1", &[], "8 / 4 / 2 - 1 - 1", -1);
}

#[test]
fn running_out_of_extra_faces_is_an_outcome() {
    for (text, face, total) in [
        ("1d6!+1d6!", 6, 6 * (i64::from(MAX_EXTRA_FACES) + 2)),
        ("2d6rr1", 1, 2),
    ] {
        let mut dice = Always { face, drawn: 0 };
        let Ok(roll) = parsed(text).roll(&mut dice);
        assert_eq!((roll.total, roll.cut_short), (total, true));
        assert_eq!(dice.drawn, MAX_EXTRA_FACES + 2);
    }
}

#[test]
fn each_meaning_has_one_canonical_spelling() {
    for (text, canonical) in [
        (" 4 D 6 K 3 − 1 ", "4d6kh3-1"),
        ("d% × 2 ÷ 3", "1d100*2/3"),
        ("+2d10e10ma9", "2d10!max9"),
        ("d6e6e6", "1d6!e6"),
        ("d6RO=1", "1d6ro1"),
        ("((1+2))+(3*4)", "1+2+3*4"),
        ("1-(2-3)", "1-(2-3)"),
        ("-(1+2)[why] # not", "-(1+2)"),
    ] {
        assert_eq!(parsed(text).to_string(), canonical);
    }
}

#[test]
fn comments_are_kept_apart_from_the_notation() {
    for (text, comment) in [
        ("1d20", None),
        ("1d20 [ ] #", None),
        ("1d20 # punch 2\nthugs [+1]", Some("punch 2 thugs [+1]")),
        ("1d20[#1]", Some("#1")),
        ("1d20 Kick the  ogre's door", Some("Kick the ogre's door")),
        ("1d20 dodge", Some("dodge")),
        ("1d20 max damage", Some("max damage")),
        ("1d20 हमला", Some("हमला")),
        ("1d20[HTC] to hit # 2nd", Some("HTC, to hit, 2nd")),
    ] {
        let expression = parsed(text);
        assert_eq!(expression.to_string(), "1d20");
        assert_eq!(expression.comment(), comment, "{text}");
    }
}

#[test]
fn nothing_unparsed_is_taken_for_a_comment() {
    for (text, unparsed) in [
        ("1d20 5", "5"),
        ("1d20 plus 5", "plus 5"),
        ("1d20 plus ５", "plus ５"),
        ("1d20 attack + bonus", "attack + bonus"),
        ("1d20 attack − bonus", "attack − bonus"),
        ("2d6fire", "fire"),
        ("1d6!p", "p"),
        ("2d20+5 kh for advantage", "kh for advantage"),
        ("2d6[fire]kh1", "kh1"),
        ("2d6 [fire", "[fire"),
        ("1d6*1.5", ".5"),
        ("1d6)", ")"),
    ] {
        assert_eq!(refusal(text), NotationError::Unparsed(unparsed.into()));
    }
}

#[test]
fn a_syntax_error_says_what_was_expected() {
    for (text, message) in [
        ("", "the roll ends where dice or a number should be"),
        ("3d6 max", "the roll ends where a number should be"),
        ("2d-6", "expected the number of sides, found `-`"),
        ("floor 3", "expected `(`, found `3`"),
        ("(1d6 fire)", "expected `)`, found `fire`"),
        ("1 #\0", r"the roll contains the control character '\0'"),
    ] {
        let error = refusal(text);
        assert_eq!(error.to_string(), message);
        assert!(!error.is_limit());
    }
}

#[test]
fn what_dialects_disagree_on_is_refused_with_the_spellings_to_use() {
    for (text, spellings) in [
        ("2d6r1", &["`ro`", "`rr`"][..]),
        ("(2d6 r<3)", &["`ro`", "`rr`"]),
        ("2d6x10", &["`*`", "`e`"]),
        ("(2d6+1) X 10", &["`*`", "`e`"]),
        ("4d6d1", &["`dl`", "`dh`"]),
        ("1d6!!", &["`!`"]),
        ("1d6!>4", &["`e`"]),
    ] {
        let hint = refusal(text).hint();
        assert!(spellings.iter().all(|s| hint.contains(s)), "{text}: {hint}");
    }
}

#[test]
fn a_divisor_that_could_be_zero_is_refused() {
    for divisor in ["1d6-1", "1d6-1d6", "floor(1d6/2)", "2d6dl2", "1d6!-100"] {
        let error = refusal(&format!("6/({divisor})"));
        assert_eq!(error, NotationError::DivisionByZero(divisor.into()));
    }
    assert_rolls("6/(d6-7)", &[4], "6 / (1d6 [4] - 7)", -2);
    assert_rolls("6/(d6min2-1)", &[1], "6 / (1d6min2 [1→2] - 1)", 6);
    assert_rolls("6/(d6/4)", &[1], "6 / (1d6 [1] / 4)", 24);
}

#[test]
fn a_roll_that_never_ends_is_refused() {
    for text in ["1d1rr1", "1d6rr<7", "1d6e>0", "2d6kh1e<=6"] {
        assert_eq!(refusal(text), NotationError::NeverEnds(text.into()));
    }
    assert_rolls("d1ro1", &[1, 1], "1d1ro1 [1→1]", 1);
}

#[test]
fn each_limit_can_be_reached_but_not_passed() {
    use NotationError::*;
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let long = |length| format!("1#{}", "é".repeat(length - 2));
    for (at, over, limit) in [
        ("500d6+500d4", "500d6+501d4", TooManyDice),
        ("1000d6", "99999999999999999999999d6", TooManyDice),
        ("d1000000", "d1000001", TooManySides),
        ("1000000000", "1000000001", NumberTooLarge),
        ("1000000000*d1000000", "1000000000*d1000000+1", Overflow),
        ("1/1000000000/1000000", "1/1000000000/1000001", Overflow),
        (&nested(MAX_NESTING), &nested(MAX_NESTING + 1), TooDeep),
        ("--1", &"-".repeat(MAX_LENGTH), TooDeep),
        (&long(MAX_LENGTH), &long(MAX_LENGTH + 1), TooLong),
    ] {
        assert!(at.parse::<Expression>().is_ok(), "{at}");
        assert_eq!(refusal(over), limit);
        assert!(limit.is_limit());
    }
}

#[test]
fn the_longest_chain_of_terms_rolls() {
    let roll = try_roll(&parsed(&["1"; MAX_LENGTH / 2].join("+")), &[]).unwrap();
    assert_eq!(roll.total, 250);
}

#[test]
fn a_habit_from_another_roller_keeps_its_reading_and_gets_a_notice() {
    for (typed, read_as, advice) in [
        ("3 d20+2", "3d20+2", "3 separate rolls"),
        ("2d6 ! burning oil", "2d6!", "write `#`"),
        ("+d20", "1d20", "`2d20kh1`"),
        ("-d20", "-1d20", "`2d20kl1`"),
        ("1d20 adv", "1d20", "`2d20kh1`"),
        ("3d6 ie", "3d6", "`3d6!`"),
    ] {
        let expression: Expression = typed.parse().unwrap();
        assert_eq!(expression.to_string(), read_as);
        let [notice] = expression.notices() else {
            panic!("`{typed}` has {:?}", expression.notices());
        };
        assert!(
            notice.starts_with(&format!("Read as `{read_as}`")),
            "{notice}"
        );
        assert!(notice.contains(advice), "{notice}");
    }
    for plain in [
        "3d20 + 2",
        "2d6! burning oil",
        "1d20 # adv",
        "2d6 + d4",
        "1d20 to hit",
    ] {
        assert!(
            plain.parse::<Expression>().unwrap().notices().is_empty(),
            "{plain}"
        );
    }
}

#[test]
fn what_only_other_rollers_do_is_refused_by_name() {
    for (typed, what, advice) in [
        ("(2+1)d6", "number of dice", "`3d6`"),
        ("5d10>7", "counts successes", "`5d10`"),
        ("4dF", "Fudge dice", "`4d3-8`"),
        ("1d20; 1d8", "several at once", "a line of its own"),
    ] {
        let error = typed.parse::<Expression>().unwrap_err();
        assert!(error.to_string().contains(what), "{typed}: {error}");
        assert!(
            error.hint().contains(advice) && !error.hint().contains('#'),
            "{typed}"
        );
    }
}
