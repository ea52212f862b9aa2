//! The Size table: what it takes to shift a thing or to break it (GH-STRIKE-11 to GH-STRIKE-13).

use std::fmt;

use longbox_rules::{Decided, Refusal, names};

/// A line of the table.
struct Row {
    /// The most that a thing of this Size weighs.
    grams: u64,
    htk: i32,
    push: i32,
    lift: i32,
    throw: i32,
    examples: &'static [&'static str],
}

const KG: u64 = 1000;
const TONNE: u64 = 1000 * KG;

const fn row(grams: u64, figures: [i32; 4], examples: &'static [&'static str]) -> Row {
    let [htk, push, lift, throw] = figures;
    Row {
        grams,
        htk,
        push,
        lift,
        throw,
        examples,
    }
}

/// From Size 0: the weight; the HTK, and the Strength to push, lift and throw; things of that Size.
#[rustfmt::skip]
const ROWS: &[Row] = &[
    row(KG - 1,          [ 1,  1,  1,   2], &["stone", "paperweight"]),
    row(4 * KG,          [ 2,  1,  2,   4], &["brick", "rock", "chair"]),
    row(25 * KG,         [ 4,  2,  4,   6], &["bicycle", "table", "television", "typewriter"]),
    row(80 * KG,         [ 6,  4,  6,  11], &["person", "cooker", "fridge", "moped"]),
    row(195 * KG,        [ 8,  6, 11,  16], &["safe", "motorbike", "piano", "washing-machine"]),
    row(445 * KG,        [10, 11, 16,  21], &["caravan", "speedboat"]),
    row(1000 * KG,       [12, 16, 21,  26], &["sports-car", "small-helicopter", "satellite"]),
    row(2150 * KG,       [14, 21, 26,  31], &["car", "saloon", "light-aircraft"]),
    row(4650 * KG,       [16, 26, 31,  36], &["van", "limousine", "space-capsule"]),
    row(10 * TONNE,      [18, 31, 36,  41], &["truck", "elephant", "rescue-helicopter"]),
    row(21_500 * KG,     [20, 36, 41,  46], &["lorry", "bulldozer"]),
    row(46_500 * KG,     [22, 41, 46,  51], &["heavy-lorry", "passenger-jet", "railway-carriage"]),
    row(100 * TONNE,     [25, 46, 51,  56], &["tank", "diesel-locomotive", "bomber"]),
    row(215 * TONNE,     [28, 51, 56,  61], &["steam-engine", "heavy-bomber", "blue-whale"]),
    row(465 * TONNE,     [31, 56, 61,  66], &["jumbo-jet", "coaster"]),
    row(1000 * TONNE,    [34, 61, 66,  71], &["minesweeper"]),
    row(2150 * TONNE,    [37, 66, 71,  76], &["frigate", "submarine"]),
    row(4650 * TONNE,    [40, 71, 76,  81], &["destroyer"]),
    row(10_000 * TONNE,  [45, 76, 81,  86], &["cruiser", "cargo-ship"]),
    row(21_500 * TONNE,  [50, 81, 86,  91], &["heavy-cruiser", "cargo-liner"]),
    row(46_500 * TONNE,  [55, 86, 91,  96], &["battleship", "passenger-liner"]),
    row(100_000 * TONNE, [60, 91, 96, 101], &["carrier", "oil-rig", "spaceship"]),
    EACH_MORE,
];

/// What each Size past the last whole row adds to it. Its examples are of the first such Size.
const EACH_MORE: Row = row(100_000 * TONNE, [10, 5, 5, 5], &["supertanker", "starship"]);
const LAST_WHOLE_ROW: u8 = 21;

/// How big a thing is. Shown as `Size 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u8);

impl Size {
    pub const PERSON: Self = Self(3);
    /// The table has no end, but sums must.
    const LARGEST: Self = Self(200);

    /// The Size that an event stores.
    pub fn of(number: u32) -> Self {
        u8::try_from(number).map_or(Self::LARGEST, |number| Self(number).min(Self::LARGEST))
    }

    /// A Size as it is typed: a number, an example such as `safe`, or a weight such as `1.5t`.
    pub fn read(text: &str) -> Decided<Self> {
        let word = names::fold(text).replace([' ', ','], "");
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            return match word.parse::<u32>() {
                Ok(number) => Refusal::unless_within("The Size", number, 0, Self::LARGEST.number())
                    .map(Self::of),
                Err(_) => grams(&word).and_then(Self::weighing).ok_or_else(|| {
                    let message = format!("{} is no Size.", names::shown(text));
                    let hint =
                        "Give a number, a thing such as `car`, or a weight such as `75kg` or `2t`.";
                    Refusal::bad_value(message, hint)
                }),
            };
        }
        let examples = (ROWS.iter().zip(0..))
            .flat_map(|(row, size)| row.examples.iter().map(move |name| (name, Self(size))));
        names::choose("Size for", text, examples)
    }

    /// The things that can be typed for a Size.
    pub fn examples() -> Vec<&'static str> {
        ROWS.iter().flat_map(|row| row.examples).copied().collect()
    }

    /// The Size of something that weighs this much, if the table reaches it.
    fn weighing(grams: u64) -> Option<Self> {
        Self::all().find(|size| grams <= size.most_grams())
    }

    /// Every Size, from the smallest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..=Self::LARGEST.0).map(Self)
    }

    pub fn number(self) -> u32 {
        self.0.into()
    }

    /// The most that a thing of this Size weighs.
    pub fn most_grams(self) -> u64 {
        let (row, more) = self.place();
        row.grams + EACH_MORE.grams * u64::from(more)
    }

    /// `up to 195 kg`.
    pub fn weight(self) -> String {
        match self.most_grams() {
            ..KG => "under 1 kg".to_owned(),
            grams if grams % TONNE == 0 => format!("up to {} t", grams / TONNE),
            grams => format!("up to {} kg", grams / KG),
        }
    }

    /// The HTK that destroys it, after dividers.
    pub fn htk(self) -> i32 {
        self.figure(|row| row.htk)
    }

    /// The Strength that pushes it.
    pub fn to_push(self) -> i32 {
        self.figure(|row| row.push)
    }

    /// The Strength that lifts it.
    pub fn to_lift(self) -> i32 {
        self.figure(|row| row.lift)
    }

    /// The Strength that throws it.
    pub fn to_throw(self) -> i32 {
        self.figure(|row| row.throw)
    }

    /// How far it is thrown at no penalty, in metres: 10, and 2 more for each full 5 points of
    /// Strength over 15 or, from Size 4, over what throws it (GH-WPN-06).
    pub fn range(self, strength: i32) -> i32 {
        10 + (strength - self.to_throw().max(15)).max(0) / 5 * 2
    }

    fn figure(self, column: fn(&Row) -> i32) -> i32 {
        let (row, more) = self.place();
        column(row) + column(&EACH_MORE) * i32::from(more)
    }

    /// Its row, and how many Sizes it lies beyond that.
    fn place(self) -> (&'static Row, u8) {
        let row = self.0.min(LAST_WHOLE_ROW);
        (&ROWS[usize::from(row)], self.0 - row)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Size {}", self.0)
    }
}

/// Reads `500g`, `75kg` or `1.5t`. Any part of a gram counts as one.
fn grams(word: &str) -> Option<u64> {
    let (amount, unit) = word.split_at(word.find(char::is_alphabetic)?);
    let unit = match unit {
        "g" => 1,
        "kg" => KG,
        "t" | "ton" | "tons" | "tonne" | "tonnes" => TONNE,
        _ => return None,
    };
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
    let scale = 10_u64.checked_pow(fraction.len().try_into().ok()?)?;
    Some(digits.checked_mul(unit)?.div_ceil(scale))
}
