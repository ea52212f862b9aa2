//! The ways to each sum of one pool.
//!
//! Rerolls and limits change every die alike, so they act on one die's ways. Keeps and drops leave a
//! run of the sorted dice. Exploding leaves as many dice that did not explode as there were at first,
//! and some number that did.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Budget, MAX_TOTALS, NEGLIGIBLE, NoOdds, Tally};
use crate::tree::{Condition, End, Modifier, Pool};

const MAX_EXPLOSIONS: usize = 2000;

/// The ways to each value, by that value.
type Ways = Vec<BigUint>;

/// One die, split by whether it exploded. Both halves are out of the same number of ways.
struct Die {
    plain: Ways,
    exploded: Ways,
}

pub(super) fn tally(pool: &Pool, budget: &mut Budget) -> Result<Tally, NoOdds> {
    let (count, sides) = (pool.count as usize, pool.sides as usize);
    let raised = pool.modifiers.iter().map(|modifier| {
        if let Modifier::Min(least) = modifier {
            *least as usize
        } else {
            0
        }
    });
    if window(pool, count)
        .len()
        .max(1)
        .saturating_mul(raised.fold(sides, usize::max))
        > MAX_TOTALS
    {
        return Err(NoOdds::TooManyTotals);
    }
    let die = die(pool)?;
    let plain_ways: BigUint = die.plain.iter().sum();
    if die.exploded.iter().all(Zero::is_zero) {
        let ways = sum_of(&die.plain, count, window(pool, count), budget)?;
        return Ok(listed(ways, plain_ways.pow(pool.count), None));
    }
    exploding(pool, &die, budget)
}

fn listed(ways: Ways, out_of: BigUint, horizon: Option<usize>) -> Tally {
    let ways = (0..).map(|value: i128| value.into()).zip(ways);
    Tally::new(
        ways,
        out_of,
        horizon.map(|horizon| (horizon as i128).into()),
    )
}

/// The places that are kept among `count` dice, highest first.
fn window(pool: &Pool, count: usize) -> Range<usize> {
    pool.modifiers.iter().fold(0..count, |kept, modifier| {
        let (end, left) = match *modifier {
            Modifier::Keep(end, number) => (end, kept.len().min(number as usize)),
            Modifier::Drop(End::Lowest, number) => {
                (End::Highest, kept.len().saturating_sub(number as usize))
            }
            Modifier::Drop(End::Highest, number) => {
                (End::Lowest, kept.len().saturating_sub(number as usize))
            }
            _ => return kept,
        };
        match end {
            End::Highest => kept.start..kept.start + left,
            End::Lowest => kept.end - left..kept.end,
        }
    })
}

fn die(pool: &Pool) -> Result<Die, NoOdds> {
    let faces = |wanted: &dyn Fn(u32) -> bool| -> Ways {
        (0..=pool.sides)
            .map(|face| u32::from(face > 0 && wanted(face)).into())
            .collect()
    };
    let mut die = Die {
        plain: faces(&|_| true),
        exploded: Ways::new(),
    };
    let mut is_sorted = false;
    for (place, modifier) in pool.modifiers.iter().enumerate() {
        let change = |ways: &Ways| match *modifier {
            Modifier::Min(least) => moved(ways, |value| value.max(least as usize)),
            Modifier::Max(most) => moved(ways, |value| value.min(most as usize)),
            Modifier::RerollOnce(condition) => rerolled(ways, condition, &faces(&|_| true)),
            Modifier::Reroll(condition) => {
                rerolled(ways, condition, &faces(&|face| !condition.matches(face)))
            }
            _ => ways.clone(),
        };
        match *modifier {
            Modifier::Keep(..) | Modifier::Drop(..) => is_sorted = true,
            Modifier::Explode(condition) if place == 0 => {
                die = Die {
                    plain: faces(&|face| !condition.matches(face)),
                    exploded: faces(&|face| condition.matches(face)),
                };
            }
            // The first dice would be unlike those that they bring.
            Modifier::Explode(_) => return Err(NoOdds::NoFormula),
            Modifier::Reroll(_) | Modifier::RerollOnce(_) if is_sorted => {
                return Err(NoOdds::NoFormula);
            }
            _ => {
                die = Die {
                    plain: change(&die.plain),
                    exploded: change(&die.exploded),
                }
            }
        }
    }
    Ok(die)
}

fn add(ways: &mut Ways, value: usize, more: BigUint) {
    if ways.len() <= value {
        ways.resize(value + 1, BigUint::ZERO);
    }
    ways[value] += more;
}

/// The values that can come up, rising, with their ways.
fn possible(ways: &Ways) -> impl DoubleEndedIterator<Item = (usize, &BigUint)> + Clone {
    ways.iter().enumerate().filter(|(_, ways)| !ways.is_zero())
}

fn moved(ways: &Ways, to: impl Fn(usize) -> usize) -> Ways {
    let mut moved = Ways::new();
    possible(ways).for_each(|(value, ways)| add(&mut moved, to(value), ways.clone()));
    moved
}

fn rerolled(ways: &Ways, condition: Condition, fresh: &Ways) -> Ways {
    let (scale, mut again, mut after) = (fresh.iter().sum::<BigUint>(), BigUint::ZERO, Ways::new());
    for (value, ways) in possible(ways) {
        if condition.matches(value as u32) {
            again += ways;
        } else {
            add(&mut after, value, ways * &scale);
        }
    }
    possible(fresh).for_each(|(value, ways)| add(&mut after, value, ways * &again));
    after
}

fn convolved(left: &Ways, right: &Ways) -> Ways {
    let mut sums = Ways::new();
    for (a, x) in possible(left) {
        possible(right).for_each(|(b, y)| add(&mut sums, a + b, x * y));
    }
    sums
}

/// The sum of the dice in `kept`, out of `count` like dice sorted highest first.
fn sum_of(
    die: &Ways,
    count: usize,
    kept: Range<usize>,
    budget: &mut Budget,
) -> Result<Ways, NoOdds> {
    let (values, die_bits) = (
        possible(die).count() as u64,
        die.iter().sum::<BigUint>().bits(),
    );
    let (sums, bits) = (
        (kept.len() * die.len()) as u64 / 2 + 1,
        die_bits * count as u64,
    );
    if kept.len() == count {
        budget.spend(count as u64 * sums * values, [bits / 2, die_bits])?;
        return Ok((0..count).fold(vec![BigUint::one()], |sum, _| convolved(&sum, die)));
    }
    budget.spend(
        values * (kept.end as u64 + 1) * count as u64 * sums / 2,
        [bits / 2; 2],
    )?;
    // From the highest value down, some of the dice that are left show it. `placed[n]` has the sums
    // with n dice settled. Past the last kept place, the rest may show anything lower.
    let (mut placed, mut done) = (vec![Ways::new(); kept.end.max(1)], Ways::new());
    placed[0] = vec![BigUint::one()];
    let mut lower: BigUint = die.iter().sum();
    for (value, ways) in possible(die).rev() {
        lower -= ways;
        let mut next = vec![Ways::new(); placed.len()];
        for (before, sums) in placed.iter().enumerate() {
            let mut choices = BigUint::one();
            for after in before..=count {
                let added = value * (after.min(kept.end).saturating_sub(before.max(kept.start)));
                let (into, factor) = match next.get_mut(after) {
                    Some(into) if after < count => (into, choices.clone()),
                    _ => (&mut done, &choices * lower.pow((count - after) as u32)),
                };
                possible(sums).for_each(|(sum, ways)| add(into, sum + added, ways * &factor));
                choices = choices * ways * (count - after) / (after - before + 1);
            }
        }
        placed = next;
    }
    Ok(done)
}

/// The number of explosions among `count` dice that is exceeded too seldom to matter.
fn most_explosions(count: usize, chance: f64) -> Result<usize, NoOdds> {
    let (mut log_chance, mut so_far) = (count as f64 * (1.0 - chance).ln(), 0.0);
    let enough = (0..MAX_EXPLOSIONS).find(|&explosions| {
        so_far += log_chance.exp();
        log_chance += (chance * (count + explosions) as f64 / (explosions + 1) as f64).ln();
        (1.0 - so_far) * f64::from(NEGLIGIBLE) < 0.5
    });
    enough.ok_or(NoOdds::TooManySteps)
}

fn exploding(pool: &Pool, die: &Die, budget: &mut Budget) -> Result<Tally, NoOdds> {
    let count = pool.count as usize;
    let [plain, exploded] = [&die.plain, &die.exploded].map(|ways| ways.iter().sum::<BigUint>());
    let all = &plain + &exploded;
    let ends = |ways: &Ways| {
        [possible(ways).next(), possible(ways).next_back()]
            .map(|end| end.map_or(0, |(value, _)| value))
    };
    let ([low, high], [low_exploded, high_exploded]) = (ends(&die.plain), ends(&die.exploded));
    let is_whole = pool
        .modifiers
        .iter()
        .all(|modifier| !matches!(modifier, Modifier::Keep(..) | Modifier::Drop(..)));
    // To be sorted, the exploded dice must all come first and be alike.
    if low_exploded == 0 || !is_whole && (low_exploded != high_exploded || low_exploded < high) {
        return Err(NoOdds::NoFormula);
    }
    let chance = num_traits::ToPrimitive::to_f64(&BigRational::new(
        exploded.clone().into(),
        all.clone().into(),
    ))
    .unwrap_or(1.0);
    // How many exploded dice are kept, and which of the others.
    let split = |explosions: usize| {
        let kept = window(pool, count + explosions);
        let others = kept.start.saturating_sub(explosions)..kept.end.saturating_sub(explosions);
        (kept.len() - others.len(), others)
    };
    // From some number on, a keep makes more explosions change nothing.
    let settled = (0..MAX_EXPLOSIONS).find(|&explosions| {
        split(explosions) == split(usize::MAX / 2) && split(explosions + 1) == split(explosions)
    });
    let likely = match settled {
        Some(settled) => settled,
        None => most_explosions(count, chance)?,
    };
    let most_likely =
        budget.reach * (split(likely).0 * high_exploded + split(likely).1.len() * high);
    let least_with =
        |explosions: usize| split(explosions).0 * low_exploded + split(explosions).1.len() * low;
    let last = match settled {
        Some(settled) => settled,
        None => (likely..MAX_EXPLOSIONS)
            .find(|&explosions| least_with(explosions + 1) > most_likely)
            .ok_or(NoOdds::TooManySteps)?,
    };
    if most_likely > MAX_TOTALS {
        return Err(NoOdds::TooManyTotals);
    }

    let (bits, faces) = (
        all.bits() * (count + last) as u64,
        possible(&die.exploded).count() as u64,
    );
    // The ways that are left at the end must divide evenly among the last sums.
    let scale = if settled.is_some() {
        plain.pow(pool.count)
    } else {
        BigUint::one()
    };
    let out_of = all.pow((count + last) as u32) * &scale;
    let (mut ways, mut orders, mut unplaced) = (Ways::new(), BigUint::one(), out_of.clone());
    let mut sums = sum_of(&die.plain, count, split(0).1, budget)?;
    for explosions in 0..=last {
        budget.spend(sums.len() as u64 * (faces + 1), [bits / 2; 2])?;
        let weight = match settled {
            Some(settled) if settled == explosions => &unplaced / &scale,
            _ => &orders * all.pow((last - explosions) as u32) * &scale,
        };
        let shift = if is_whole {
            0
        } else {
            split(explosions).0 * low_exploded
        };
        possible(&sums).for_each(|(sum, more)| add(&mut ways, sum + shift, more * &weight));
        unplaced -= sums.iter().sum::<BigUint>() * weight;
        orders = orders * (count + explosions) / (explosions + 1);
        if is_whole {
            sums = convolved(&sums, &die.exploded);
        } else {
            orders *= &exploded;
            sums = sum_of(&die.plain, count, split(explosions + 1).1, budget)?;
        }
    }
    let mut tally = listed(
        ways,
        out_of,
        settled.is_none().then(|| least_with(last + 1)),
    );
    // Each die that does not explode comes with exploded ÷ plain of those that do.
    let spots: BigUint = possible(&die.plain)
        .chain(possible(&die.exploded))
        .map(|(value, ways)| ways * value)
        .sum();
    tally.mean = is_whole.then(|| BigRational::new(BigInt::from(spots * count), plain.into()));
    Ok(tally)
}
