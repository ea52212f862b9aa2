//! Builds the syntax tree by recursive descent, with no backtracking.
//!
//! ```text
//! sum       = product (("+" | "-") product)*
//! product   = factor (("*" | "/") factor)*
//! factor    = ("+" | "-") factor | ("floor" | "ceil")? "(" sum ")" | pool | number
//! pool      = number? "d" (number | "%") modifier*
//! modifier  = ("kh" | "kl" | "dh" | "dl") number? | "!" | ("e" | "ro" | "rr") condition
//!           | ("min" | "max") number
//! condition = ("=" | "<" | "<=" | ">" | ">=")? number
//! ```

use crate::limits::{MAX_CONSTANT, MAX_DICE, MAX_LENGTH, MAX_NESTING, MAX_SIDES};
use crate::token::{Keyword, Kind, Token, tokenize};
use crate::tree::{Condition, End, Modifier, Node, Operator, Pool, Rounding};
use crate::{NotationError, dialects};

type Parsed<T> = Result<T, NotationError>;
type Comparison = fn(u32) -> Condition;

/// Symbols that make trailing words look like notation, ours or another roller's.
const OPERATORS: &str = "+-*/()[]{}<>=!%^≤≥±";

const BARE_R: NotationError = NotationError::Ambiguous {
    spelling: "r",
    advice: "Use `ro` to reroll once or `rr` to reroll until done: `2d6ro1`, `2d6rr1`.",
};
const BARE_D: NotationError = NotationError::Ambiguous {
    spelling: "d",
    advice: "Use `dl` to drop the lowest (`4d6dl1`), `dh` the highest, or `+` to add dice.",
};
const BARE_X: NotationError = NotationError::Ambiguous {
    spelling: "x",
    advice: "Use `*` to multiply or `e` to explode: `2d6*10`, `2d10e10`.",
};
const DOUBLE_BANG: NotationError = NotationError::Ambiguous {
    spelling: "!!",
    advice: "Use one `!`: each explosion adds a separate die.",
};
const BANG_CONDITION: NotationError = NotationError::Ambiguous {
    spelling: "!N",
    advice: "Use `e` to choose the faces that explode: `1d6e5`, `1d6e>4`, `1d6e>=5`.",
};

/// The tree and the comment of `text`.
pub(crate) fn parse(text: &str) -> Parsed<(Node, Option<String>)> {
    if text.chars().nth(MAX_LENGTH).is_some() {
        return Err(NotationError::TooLong);
    }
    if let Some(control) = text.chars().find(|c| c.is_control() && !c.is_whitespace()) {
        return Err(NotationError::ControlCharacter(control));
    }
    let tokens = tokenize(text);
    let mut parser = Parser {
        rest: &tokens,
        comments: Vec::new(),
        nesting: 0,
        dice: 0,
    };
    let parsed = (parser.sum()).and_then(|root| parser.trailing_words().map(|()| root));
    let root =
        parsed.map_err(|error| dialects::unsupported(&tokens, parser.rest).unwrap_or(error))?;
    let comment = (!parser.comments.is_empty()).then(|| parser.comments.join(", "));
    Ok((root, comment))
}

struct Parser<'a> {
    rest: &'a [Token<'a>],
    comments: Vec<String>,
    nesting: usize,
    dice: u32,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Parsed<Node> {
        let operators = [('+', Operator::Add), ('-', Operator::Subtract)];
        self.chain(operators, Self::product)
    }

    fn product(&mut self) -> Parsed<Node> {
        let operators = [('*', Operator::Multiply), ('/', Operator::Divide)];
        self.chain(operators, Self::factor)
    }

    /// Operands joined from the left by any of `operators`.
    fn chain(
        &mut self,
        operators: [(char, Operator); 2],
        operand: fn(&mut Self) -> Parsed<Node>,
    ) -> Parsed<Node> {
        let mut node = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.symbol(*sign)) {
            node = Node::Binary(Box::new(node), operator, Box::new(operand(self)?));
        }
        Ok(node)
    }

    fn factor(&mut self) -> Parsed<Node> {
        let node = if self.symbol('+') {
            self.nested(Self::factor)?
        } else if self.symbol('-') {
            Node::Negate(Box::new(self.nested(Self::factor)?))
        } else if self.keyword(Keyword::Floor) {
            Node::Round(Rounding::Floor, Box::new(self.group()?))
        } else if self.keyword(Keyword::Ceil) {
            Node::Round(Rounding::Ceil, Box::new(self.group()?))
        } else if self.peek() == Some(Kind::Symbol('(')) {
            self.group()?
        } else {
            let number = self.digits();
            if self.keyword(Keyword::D) {
                Node::Pool(self.pool(number.unwrap_or(1))?)
            } else {
                let number = number.ok_or_else(|| self.expected("dice or a number"))?;
                Node::Constant(within_limit(number)?)
            }
        };
        self.labels();
        Ok(node)
    }

    fn group(&mut self) -> Parsed<Node> {
        if !self.symbol('(') {
            return Err(self.expected("`(`"));
        }
        let node = self.nested(Self::sum)?;
        if !self.symbol(')') {
            return Err(self.ambiguity().unwrap_or_else(|| self.expected("`)`")));
        }
        Ok(node)
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        if self.nesting == MAX_NESTING {
            return Err(NotationError::TooDeep);
        }
        self.nesting += 1;
        let node = inner(self);
        self.nesting -= 1;
        node
    }

    /// What follows the `d`.
    fn pool(&mut self, count: u32) -> Parsed<Pool> {
        let sides = match self.digits() {
            Some(0) => return Err(NotationError::ZeroSides),
            Some(sides) if sides > MAX_SIDES => return Err(NotationError::TooManySides),
            Some(sides) => sides,
            None if self.symbol('%') => 100,
            None => return Err(self.expected("the number of sides")),
        };
        self.dice = self.dice.saturating_add(count);
        if self.dice > MAX_DICE {
            return Err(NotationError::TooManyDice);
        }
        let mut modifiers = Vec::new();
        while let Some(modifier) = self.modifier(sides)? {
            modifiers.push(modifier);
        }
        Ok(Pool {
            count,
            sides,
            modifiers,
        })
    }

    fn modifier(&mut self, sides: u32) -> Parsed<Option<Modifier>> {
        let modifier = if self.at_prose() {
            return Ok(None);
        } else if self.keyword(Keyword::KeepHighest) {
            Modifier::Keep(End::Highest, self.count()?)
        } else if self.keyword(Keyword::KeepLowest) {
            Modifier::Keep(End::Lowest, self.count()?)
        } else if self.keyword(Keyword::DropHighest) {
            Modifier::Drop(End::Highest, self.count()?)
        } else if self.keyword(Keyword::DropLowest) {
            Modifier::Drop(End::Lowest, self.count()?)
        } else if self.keyword(Keyword::Explode) {
            Modifier::Explode(self.condition()?)
        } else if self.keyword(Keyword::RerollOnce) {
            Modifier::RerollOnce(self.condition()?)
        } else if self.keyword(Keyword::Reroll) {
            Modifier::Reroll(self.condition()?)
        } else if self.keyword(Keyword::Min) {
            Modifier::Min(self.number()?)
        } else if self.keyword(Keyword::Max) {
            Modifier::Max(self.number()?)
        } else if self.symbol('!') {
            match self.peek() {
                Some(Kind::Symbol('!')) => return Err(DOUBLE_BANG),
                Some(Kind::Number(_) | Kind::Symbol('<' | '=' | '>')) => {
                    return Err(BANG_CONDITION);
                }
                _ => Modifier::Explode(Condition::Equal(sides)),
            }
        } else {
            return Ok(None);
        };
        Ok(Some(modifier))
    }

    fn condition(&mut self) -> Parsed<Condition> {
        let (strict, inclusive): (Comparison, Comparison) = if self.symbol('<') {
            (Condition::Below, Condition::AtMost)
        } else if self.symbol('>') {
            (Condition::Above, Condition::AtLeast)
        } else {
            (Condition::Equal, Condition::Equal)
        };
        let condition = if self.symbol('=') { inclusive } else { strict };
        self.number().map(condition)
    }

    /// Takes what is left as a comment, unless any of it could have been meant as notation.
    fn trailing_words(&mut self) -> Parsed<()> {
        if self.rest.is_empty() {
            return Ok(());
        }
        let is_prose = self.at_prose()
            && self.rest.iter().all(|token| match token.kind {
                Kind::Comment(_) => true,
                Kind::Symbol(symbol) if OPERATORS.contains(symbol) => false,
                _ => !token.text.contains(char::is_numeric),
            });
        if !is_prose {
            let unparsed = || NotationError::Unparsed(as_typed(self.rest));
            return Err(self.ambiguity().unwrap_or_else(unparsed));
        }
        let is_comment = |token: &Token| matches!(token.kind, Kind::Comment(_));
        while !self.rest.is_empty() {
            let end = self.rest.iter().position(is_comment);
            let (words, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.comments.push(as_typed(words));
            self.rest = rest;
            self.labels();
        }
        Ok(())
    }

    /// Whether a comment could start here: `kick` or `max damage`, but not a lone `max`.
    fn at_prose(&self) -> bool {
        match self.rest {
            [first, ..] if !first.spaced => false,
            [first, ..] if first.kind == Kind::Word => true,
            [first, second, ..] => {
                use Keyword::{Ceil, Floor, Max, Min};
                matches!(first.kind, Kind::Keyword(Min | Max | Floor | Ceil))
                    && second.kind == Kind::Word
            }
            _ => false,
        }
    }

    fn labels(&mut self) {
        while let Some(Kind::Comment(text)) = self.peek() {
            self.advance();
            let words: Vec<_> = text.split_whitespace().collect();
            if !words.is_empty() {
                self.comments.push(words.join(" "));
            }
        }
    }

    /// The refusal for a spelling that dialects disagree on, if one comes next.
    fn ambiguity(&self) -> Option<NotationError> {
        match self.peek()? {
            Kind::Keyword(Keyword::R) => Some(BARE_R),
            Kind::Keyword(Keyword::D) => Some(BARE_D),
            Kind::Keyword(Keyword::X) => Some(BARE_X),
            _ => None,
        }
    }

    fn expected(&self, expected: &'static str) -> NotationError {
        match self.rest.first() {
            None => NotationError::Unfinished { expected },
            Some(&token) => NotationError::Unexpected {
                expected,
                found: as_typed(&[token]),
            },
        }
    }

    /// How many dice to keep or drop.
    fn count(&mut self) -> Parsed<u32> {
        within_limit(self.digits().unwrap_or(1))
    }

    fn number(&mut self) -> Parsed<u32> {
        within_limit(self.digits().ok_or_else(|| self.expected("a number"))?)
    }

    fn digits(&mut self) -> Option<u32> {
        let Kind::Number(number) = self.peek()? else {
            return None;
        };
        self.advance();
        Some(number)
    }

    fn symbol(&mut self, symbol: char) -> bool {
        self.take(Kind::Symbol(symbol))
    }

    fn keyword(&mut self, keyword: Keyword) -> bool {
        self.take(Kind::Keyword(keyword))
    }

    /// Moves past the next token if it is `kind`, and says whether it was.
    fn take(&mut self, kind: Kind) -> bool {
        let found = self.peek() == Some(kind);
        if found {
            self.advance();
        }
        found
    }

    fn peek(&self) -> Option<Kind<'a>> {
        self.rest.first().map(|token| token.kind)
    }

    fn advance(&mut self) {
        self.rest.split_off_first();
    }
}

fn within_limit(number: u32) -> Parsed<u32> {
    if number > MAX_CONSTANT {
        return Err(NotationError::NumberTooLarge);
    }
    Ok(number)
}

/// The text of `tokens` on one line, with single spaces.
fn as_typed(tokens: &[Token]) -> String {
    let text: String = tokens
        .iter()
        .flat_map(|token| [if token.spaced { " " } else { "" }, token.text])
        .collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
