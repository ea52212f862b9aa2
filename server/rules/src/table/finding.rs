//! Finding the characters that a name means.

use std::borrow::Cow;

use crate::{Cast, Character, CharacterId, Decided, Reason, Refusal, Viewer, names};

impl Cast {
    /// The character in any scene whose whole name is `name`, hidden or not.
    pub fn named(&self, name: &str) -> Option<&Character> {
        let folded = names::fold(name);
        self.everyone().find(|found| found.folded_name() == folded)
    }

    /// The character in any scene that `viewer` means: by `@` and id, by whole name, or by a part that
    /// [fits](names::Fit) nobody else as well. A part means someone in this scene, if it can.
    pub fn resolve(&self, name: &str, viewer: &Viewer) -> Decided<CharacterId> {
        if let Some(found) = self.whole(name).filter(|found| viewer.knows_of(found)) {
            return Ok(found.id);
        }
        if let Some(found) = self.heard_of(name, viewer) {
            return Err(out_of_sight(&found).about_word(name));
        }
        let mut near = self.fitting(name, viewer);
        if near.is_empty() {
            near.extend(self.everyone().filter(|found| viewer.knows_of(found)));
        }
        Ok(matching(name, near)?[0])
    }

    fn whole(&self, name: &str) -> Option<&Character> {
        let id = id_in(name).or_else(|| id_in(&names::fold(name)));
        id.map_or_else(|| self.named(name), |id| self.anywhere(id))
    }

    /// Those whom `viewer` knows of, and whose names `name` fits best.
    pub(super) fn fitting(&self, name: &str, viewer: &Viewer) -> Vec<&Character> {
        match self.whole(name) {
            Some(found) if viewer.knows_of(found) => return vec![found],
            _ if self.heard_of(name, viewer).is_some() => return Vec::new(),
            _ => {}
        }
        let folded = names::fold(name);
        let known = self.everyone().filter(|found| viewer.knows_of(found));
        names::best(known, |found| {
            let fit = names::fit(&folded, found.folded_name())?;
            Some((fit > names::Fit::Start, found.scene != self.scene(), fit))
        })
    }

    /// The character that `viewer` has heard of by this whole name or id, in sight or not.
    pub(crate) fn heard_of(&self, name: &str, viewer: &Viewer) -> Option<Cow<'_, Character>> {
        let folded = names::fold(name);
        let id = id_in(&folded);
        let all = self
            .everyone()
            .filter_map(|found| found.as_heard_of(viewer));
        let meant = all.filter(|found| Some(found.id) == id || found.folded_name() == folded);
        // Someone in sight may have taken the name by which another was last seen.
        meant.min_by_key(|found| !viewer.knows_of(found))
    }

    /// Like [`resolve`](Self::resolve), but everyone who has borne the name, for searching history.
    pub fn resolve_ever(&self, name: &str, viewer: &Viewer) -> Decided<Vec<CharacterId>> {
        let ever = self.everyone().chain(self.departed());
        let heard_of = Vec::from_iter(ever.filter_map(|found| found.as_heard_of(viewer)));
        matching(name, heard_of.iter().map(AsRef::as_ref).collect())
    }

    /// The characters in any scene that `viewer` means by one name. `Thug` or `Thugs` is every Thug1,
    /// Thug2… that they know of, unless someone has that very name. A group that has members in this
    /// scene means those alone.
    pub fn resolve_group(&self, name: &str, viewer: &Viewer) -> Decided<Vec<CharacterId>> {
        let group = self.group(name, viewer);
        match group.first() {
            None => Ok(vec![self.resolve(name, viewer)?]),
            Some(first) if group.iter().all(|other| other.scene == first.scene) => {
                Ok(group.iter().map(|found| found.id).collect())
            }
            Some(_) => Err(Refusal::new(
                Reason::AmbiguousName,
                format!(
                    "The group {} is spread over several scenes.",
                    names::shown(name)
                ),
                "Name its members; `characters` shows where each is.",
            )
            .about_word(name)),
        }
    }

    /// The members of the numbered group that `name` is the stem of, if it is one.
    pub(super) fn group(&self, name: &str, viewer: &Viewer) -> Vec<&Character> {
        let stem = names::fold(name);
        let is_member = |found: &&Character| {
            let name = found.folded_name();
            let own_stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            own_stem != name
                && [stem.as_str(), stem.trim_end_matches('s')].contains(&own_stem.trim_end())
                && viewer.knows_of(found)
        };
        let mut group = Vec::new();
        if !self.named(name).is_some_and(|found| viewer.knows_of(found)) {
            group.extend(self.iter().filter(is_member));
            if group.is_empty() {
                group.extend(self.everyone().filter(is_member));
            }
        }
        group
    }
}

/// The same for someone who is hidden, benched or in a private scene, so it tells none from another.
fn out_of_sight(character: &Character) -> Refusal {
    Refusal::new(
        Reason::OtherScene,
        format!("{} is out of sight for now.", character.name),
        "`characters` shows who is in play.",
    )
}

/// Reads `@3`.
fn id_in(name: &str) -> Option<CharacterId> {
    name.strip_prefix('@')?.parse().ok().map(CharacterId)
}

/// Those of `known` that `name` means: at least one, and all with the same name.
fn matching(name: &str, known: Vec<&Character>) -> Decided<Vec<CharacterId>> {
    let folded = names::fold(name);
    if folded.is_empty() {
        let hint = "Name one; `status` lists them.";
        return Err(Refusal::new(
            Reason::BadUsage,
            "No character is named.",
            hint,
        ));
    }
    let id = id_in(&folded);
    let found = names::best(known.iter().copied(), |found| match Some(found.id) == id {
        true => Some(names::Fit::Whole),
        false => names::fit(&folded, found.folded_name()),
    });
    match found.first() {
        Some(first)
            if found
                .iter()
                .all(|other| other.folded_name() == first.folded_name()) =>
        {
            Ok(found.iter().map(|character| character.id).collect())
        }
        Some(_) => Err(Refusal::new(
            Reason::AmbiguousName,
            format!("{} could be more than one character.", names::shown(name)),
            names::suggest("", &distinct_names(&found)),
        )
        .about_word(name)
        .listing(&distinct_names(&found))),
        None => Err(Refusal::new(
            Reason::UnknownCharacter,
            format!("There is no character {}.", names::shown(name)),
            if known.is_empty() {
                "Nobody is at the table yet; `help add` shows how to add someone.".to_owned()
            } else {
                names::suggest(name, &distinct_names(&known))
            },
        )
        .about_word(name)
        .listing(&distinct_names(&known))),
    }
}

fn distinct_names<'a>(characters: &[&'a Character]) -> Vec<&'a str> {
    let mut names: Vec<&str> = characters.iter().map(|found| found.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names
}
