//! Splits text into tokens.
//!
//! Letters are read a whole word at a time, which is what keeps the `k` of `1d20 kick` from
//! being a modifier.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, peek, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, rest, take, take_till, take_while};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind<'a>,
    /// The token as typed.
    pub text: &'a str,
    /// Whether white space comes before it.
    pub spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind<'a> {
    /// Saturated, since anything near `u32::MAX` is over a limit anyway.
    Number(u32),
    Keyword(Keyword),
    /// Letters that are not notation.
    Word,
    /// The inside of `[label]`, or what follows `#`.
    Comment(&'a str),
    /// Any other character, with typographic operators made plain.
    Symbol(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    D,
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
    Explode,
    RerollOnce,
    Reroll,
    Min,
    Max,
    Floor,
    Ceil,
    /// Known only so that it can be refused with advice.
    R,
    /// Known only so that it can be refused with advice.
    X,
}

/// A spelling comes before any other that it starts with.
const SPELLINGS: [(&str, Keyword); 17] = [
    ("floor", Keyword::Floor),
    ("ceil", Keyword::Ceil),
    ("min", Keyword::Min),
    ("max", Keyword::Max),
    ("mi", Keyword::Min),
    ("ma", Keyword::Max),
    ("kh", Keyword::KeepHighest),
    ("kl", Keyword::KeepLowest),
    ("dh", Keyword::DropHighest),
    ("dl", Keyword::DropLowest),
    ("ro", Keyword::RerollOnce),
    ("rr", Keyword::Reroll),
    ("k", Keyword::KeepHighest),
    ("d", Keyword::D),
    ("e", Keyword::Explode),
    ("r", Keyword::R),
    ("x", Keyword::X),
];

impl Keyword {
    /// Whether its number may be left out, so that another modifier can follow with no gap.
    fn stands_alone(self) -> bool {
        matches!(
            self,
            Self::KeepHighest | Self::KeepLowest | Self::DropHighest | Self::DropLowest
        )
    }
}

/// Every character is part of some token, so this cannot fail: the parser does the refusing.
pub(crate) fn tokenize(mut text: &str) -> Vec<Token<'_>> {
    std::iter::from_fn(|| token(&mut text).ok()).collect()
}

fn token<'a>(input: &mut &'a str) -> Result<Token<'a>, EmptyError> {
    let space = take_while(0.., char::is_whitespace).parse_next(input)?;
    let (kind, text) = alt((
        digit1.map(|digits: &str| Kind::Number(digits.parse().unwrap_or(u32::MAX))),
        word,
        delimited('[', take_till(0.., ']'), ']').map(Kind::Comment),
        preceded('#', rest).map(Kind::Comment),
        any.map(|symbol| Kind::Symbol(plain(symbol))),
    ))
    .with_taken()
    .parse_next(input)?;
    Ok(Token {
        kind,
        text,
        spaced: !space.is_empty(),
    })
}

fn word<'a>(input: &mut &'a str) -> Result<Kind<'a>, EmptyError> {
    let letters = peek(take_while(1.., char::is_alphabetic)).parse_next(input)?;
    let (kind, text) = match first_keyword(&letters.to_ascii_lowercase()) {
        Some((spelling, keyword)) => (Kind::Keyword(keyword), spelling),
        None => (Kind::Word, letters),
    };
    take(text.chars().count()).value(kind).parse_next(input)
}

/// The keyword that `letters` start with, if they are all notation: `kh`, or the `khro` of
/// `2d20khro1`.
fn first_keyword(letters: &str) -> Option<(&'static str, Keyword)> {
    let (spelling, keyword) = SPELLINGS
        .into_iter()
        .find(|(spelling, _)| letters.starts_with(spelling))?;
    let after = &letters[spelling.len()..];
    let all_notation = after.is_empty() || keyword.stands_alone() && first_keyword(after).is_some();
    all_notation.then_some((spelling, keyword))
}

/// Rolls are pasted from rule books, which use proper signs.
fn plain(symbol: char) -> char {
    match symbol {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        other => other,
    }
}
