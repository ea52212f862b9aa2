//! The names and sides of those whom a recap mentions.

use std::collections::BTreeMap;

/// The fewest numbered namesakes that are told as a range.
const RANGE: usize = 3;

#[derive(Default)]
pub struct Cast(BTreeMap<u32, (String, String)>);

impl Cast {
    pub fn meet(&mut self, who: u32, name: &str, side: &str) {
        self.0.insert(who, (name.to_owned(), side.to_owned()));
    }

    pub fn knows(&self, who: u32) -> bool {
        self.0.contains_key(&who)
    }

    pub fn name(&self, who: u32) -> &str {
        self.0.get(&who).map_or("someone", |(name, _)| name)
    }

    /// Empty for none.
    pub fn side(&self, who: u32) -> &str {
        self.0.get(&who).map_or("", |(_, side)| side)
    }

    /// `Ironclad and Thug1–4`, in the order that they joined the campaign.
    pub fn names(&self, all: impl IntoIterator<Item = u32>) -> String {
        let all = std::collections::BTreeSet::from_iter(all);
        let names = Vec::from_iter(all.into_iter().map(|who| self.name(who)));
        let follows = |a: &&str, b: &&str| match (numbered(a), numbered(b)) {
            (Some((stem, a)), Some((other, b))) => stem == other && a.checked_add(1) == Some(b),
            _ => false,
        };
        let told = names.chunk_by(follows).flat_map(|run| {
            match run.last().and_then(|last| numbered(last)) {
                Some((_, last)) if run.len() >= RANGE => vec![format!("{}–{last}", run[0])],
                _ => run.iter().map(|&name| name.to_owned()).collect(),
            }
        });
        list(&Vec::from_iter(told))
    }
}

fn numbered(name: &str) -> Option<(&str, u32)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}

/// `a, b and c`.
pub fn list(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
