//! Spellings from other dice rollers: those that mean something else here, and those that mean nothing.

use crate::NotationError;
use crate::token::{Keyword, Kind, Token, tokenize};
use crate::tree::Node;

const SUCCESSES: NotationError = NotationError::Unsupported {
    what: "a comparison or a target after the dice counts successes",
    advice: "Roll the dice alone, as in `5d10`: every face is shown, so they can be counted.",
};
const FUDGE: NotationError = NotationError::Unsupported {
    what: "`dF` means Fudge dice",
    advice: "Roll a d3 less 2 for each: `4d3-8` gives the same totals as `4dF`.",
};
const SEVERAL: NotationError = NotationError::Unsupported {
    what: "`;` or `,` between rolls asks for several at once",
    advice: "Give each roll a line of its own, or add them up with `+`.",
};
const COMPUTED_COUNT: NotationError = NotationError::Unsupported {
    what: "brackets before a `d` work out the number of dice",
    advice: "Write the number itself: `3d6` for `(2+1)d6`. If it is rolled, roll it first.",
};

/// What another roller would make of tokens that could be read only as far as `rest`.
pub(crate) fn unsupported(tokens: &[Token], rest: &[Token]) -> Option<NotationError> {
    let last_read = tokens[..tokens.len() - rest.len()].last()?.kind;
    let (next, after) = rest.split_first()?;
    let is_d = |token: &Token| token.kind == Kind::Keyword(Keyword::D);
    let is_number = |token: &Token| matches!(token.kind, Kind::Number(_));
    let is_word = |word: &str| next.text.eq_ignore_ascii_case(word);
    match (last_read, next.kind) {
        (Kind::Symbol(')'), Kind::Keyword(Keyword::D)) => Some(COMPUTED_COUNT),
        (Kind::Number(_), Kind::Symbol('<' | '>' | '=' | '≤' | '≥')) => Some(SUCCESSES),
        (Kind::Number(_), _) if is_word("t") && after.first().is_some_and(is_number) => {
            Some(SUCCESSES)
        }
        (_, Kind::Symbol(';' | ',')) if after.iter().any(is_d) => Some(SEVERAL),
        _ => is_word("df").then_some(FUDGE),
    }
}

/// How `text` was read as `root`, wherever another roller would read it otherwise.
pub(crate) fn notices(text: &str, root: &Node) -> Vec<String> {
    let tokens = tokenize(text);
    let readings = [repeat, leading_sign, spaced_bang, trailing_word].into_iter();
    let readings = readings.filter_map(|read| read(&tokens));
    readings.map(|it| format!("Read as `{root}`{it}")).collect()
}

/// `3 d20+2`.
fn repeat(tokens: &[Token]) -> Option<String> {
    let [count, d, ..] = tokens else { return None };
    let is_it = matches!(count.kind, Kind::Number(2..)) && d.kind == Kind::Keyword(Keyword::D);
    (is_it && d.spaced).then(|| {
        let count = count.text;
        format!(", which is one roll. For {count} separate rolls, give a line for each.")
    })
}

/// `+d20`.
fn leading_sign(tokens: &[Token]) -> Option<String> {
    let [sign, d, sides, ..] = tokens else {
        return None;
    };
    let (meaning, keep) = match (sign.kind, d.kind) {
        (Kind::Symbol('+'), Kind::Keyword(Keyword::D)) => ("advantage", "kh1"),
        (Kind::Symbol('-'), Kind::Keyword(Keyword::D)) => ("disadvantage", "kl1"),
        _ => return None,
    };
    let (sign, sides) = (sign.text, sides.text);
    Some(format!(
        ": `{sign}` is only a sign. For {meaning}, write `2d{sides}{keep}`."
    ))
}

/// `2d6 ! burning oil`.
fn spaced_bang(tokens: &[Token]) -> Option<String> {
    let starts_a_comment = |pair: &[Token]| {
        pair[0].spaced && pair[0].kind == Kind::Symbol('!') && pair[1].kind == Kind::Word
    };
    let advice = ": `!` explodes the dice. For a comment alone, write `#` in its place.";
    tokens
        .windows(2)
        .any(starts_a_comment)
        .then(|| advice.to_owned())
}

/// `1d20 adv` and `3d6 ie`.
fn trailing_word(tokens: &[Token]) -> Option<String> {
    let word = tokens.iter().find(|token| token.kind == Kind::Word)?.text;
    let advice = match word.to_ascii_lowercase().as_str() {
        "adv" | "advantage" => "For advantage, keep the higher of two, as in `2d20kh1`",
        "dis" | "disadv" | "disadvantage" => {
            "For disadvantage, keep the lower of two, as in `2d20kl1`"
        }
        "ie" => "To explode the dice, put `!` after them, as in `3d6!`",
        _ => return None,
    };
    Some(format!(": `{word}` is only a comment. {advice}."))
}
