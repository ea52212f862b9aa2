"""Totals a roll from its notation and its dice, as docs/dice-notation.md says, for verify.py."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
COMPARISONS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
KEYWORDS = r"(?:k[hl]?|d[hl]?|min?|max?|r[or]?|e|x)+(?![a-z])"
MODIFIER = (
    rf"(?={KEYWORDS})(?:(k[hl]?|d[hl])(?: *(\d+))?|(min?|max?) *(\d+)"
    r"|(e|ro|rr)( *[<>]? *=?) *(\d+))|!(?! *!)"
)
COMMENT = rf"| +(?! |(?!m\w+ +\S){KEYWORDS}|floor\b|ceil\b)[^-+*/()!<>=%[\]0-9]*"


class Span(NamedTuple):
    """A value, the least and the most that it could be, and the most for its denominator."""

    value: Fraction
    low: Fraction
    high: Fraction
    denominator: Fraction = Fraction(1)

    def numerator(self) -> Fraction:
        return math.ceil(max(-self.low, self.high)) * self.denominator


@dataclass(eq=False)
class Die:
    value: int
    exploded: bool = False


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def total(notation: str, draw: Callable[[int], int]) -> int:
    """Rolls the notation, calling `draw(sides)` for each face. Raises ValueError to refuse it."""
    if re.fullmatch("[1-9][0-9]*d[1-9][0-9]*|0d0", notation):
        count, sides = map(int, notation.split("d"))
        return sum(draw(sides) for _ in range(count))
    require(len(notation) <= 500, "the notation is too long")
    roll = Roll(notation, draw)
    value = roll.expression(0).value
    words = re.sub(r"\[[^]]*]", "", roll.rest).partition("#")[0]
    require(re.fullmatch(COMMENT, words), f"{words!r} is not notation")
    return math.floor(value)


class Roll:
    """Rolls while it reads."""

    def __init__(self, notation: str, draw: Callable[[int], int]) -> None:
        signs = str.maketrans("\u2212\u2013\u00d7\u00f7", "--*/")
        self.rest = re.sub(r"\s", " ", notation.lower().translate(signs))
        self.draw, self.dice, self.extra = draw, 0, 10_000

    def take(self, pattern: str) -> tuple[str, ...]:
        """The text that matches next and then its groups, or nothing."""
        if not (found := re.match(f" *({pattern})", self.rest, re.ASCII)):
            return ()
        self.rest = self.rest[found.end() :]
        return found.groups("")

    def expression(self, depth: int, signs: str = "[-+]") -> Span:
        def operand() -> Span:
            return self.expression(depth, "[*/]") if signs == "[-+]" else self.term(depth)

        left = operand()
        while sign := self.take(signs):
            apply, right = ARITHMETIC[sign[0]], operand()
            require(sign[0] != "/" or right.low * right.high > 0, "a divisor could be zero")
            ends = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
            below = left.denominator * (right.numerator() if sign[0] == "/" else right.denominator)
            left = Span(apply(left.value, right.value), min(ends), max(ends), below)
            require(max(left.numerator(), below) <= 10**15, "the arithmetic could grow too large")
        return left

    def term(self, depth: int) -> Span:
        require(depth <= 32, "the notation is nested too deeply")
        if sign := self.take("[-+]"):
            value, low, high, below = span = self.term(depth + 1)
            return span if sign[0] == "+" else Span(-value, -high, -low, below)
        if opening := self.take(r"(floor|ceil|) *\("):
            span = self.expression(depth + 1)
            if rounded := {"floor": math.floor, "ceil": math.ceil}.get(opening[1]):
                span = Span(*(Fraction(rounded(end)) for end in span[:3]))
            require(self.take(r"\)"), "a parenthesis is not closed")
        elif dice := self.take(r"(\d*) *d *(\d+|%)"):
            pool = self.pool(int(dice[1] or 1), int(dice[2].replace("%", "100")))
            span = Span(*map(Fraction, pool))
        else:
            require(digits := self.take(r"\d+"), "the notation is unfinished")
            span = Span(*[Fraction(number(digits[0]))] * 3)
        while self.take(r"\[[^]]*]"):
            pass
        return span

    def pool(self, count: int, sides: int) -> tuple[int, int, int]:
        self.dice += count
        require(self.dice <= 1000 and 1 <= sides <= 10**6, "too many dice or sides")
        kept = [Die(self.draw(sides)) for _ in range(count)]
        fewest, most, low, high = count, count, 1, sides
        while modifier := self.take(MODIFIER):
            _, pick, how_many, clamp, bound, again, comparison, target = modifier
            n = number(how_many or bound or target or str(1 if pick else sides))
            if pick:
                keep = pick[0] == "k"
                picked = sorted(kept, key=lambda die: die.value, reverse=pick[-1] != "l")[:n]
                kept = [die for die in kept if (die in picked) == keep]
                fewest, most = (min(end, n) if keep else max(end - n, 0) for end in (fewest, most))
            elif clamp:
                limit = max if clamp[1] == "i" else min
                low, high = limit(low, n), limit(high, n)
                for die in kept:
                    die.value = limit(die.value, n)
            else:
                meets = COMPARISONS.get(comparison.replace(" ", ""), operator.eq)
                require(again == "ro" or not (meets(1, n) and meets(sides, n)), "it never ends")
                low, high = 1, max(high, sides)
                most += 10_000 if again in ("", "e") else 0
                for die in kept:  # Those that explosions add are reached in their turn.
                    while self.extra and meets(die.value, n):
                        if again in ("ro", "rr"):
                            self.extra, die.value = self.extra - 1, self.draw(sides)
                        elif not die.exploded:
                            self.extra, die.exploded = self.extra - 1, True
                            kept.append(Die(self.draw(sides)))
                        if again != "rr":
                            break
        return sum(die.value for die in kept), fewest * low, most * high


def number(digits: str) -> int:
    require(int(digits) <= 10**9, f"{digits} is too large")
    return int(digits)
