//! What is written about a character in people's own words.

use super::{Input, Row, Step, Worksheet};
use crate::verbs::{Arg, Verb};
use crate::{CharacterId, GameViews, Table, Viewer, identity, names};

/// A game's verb for writing down a particular.
pub struct Describing {
    /// It takes the three arguments below, in their order.
    pub verb: Verb,
    /// Who is described.
    pub character: Arg,
    /// Which particular.
    pub key: Arg,
    /// What to write.
    pub text: Arg,
    /// The keys that everyone is asked for.
    pub usual: &'static [&'static str],
}

impl<G: GameViews> Table<G> {
    /// Adds a part with the particulars that are `written` on a sheet, as keys and texts, and with
    /// the secret identity if the viewer may know it.
    pub fn write_particulars<'a>(
        &'a self,
        viewer: &Viewer,
        who: CharacterId,
        written: impl IntoIterator<Item = (&'a str, &'a str)>,
        describing: Option<&Describing>,
        page: &mut Worksheet,
    ) {
        let identity = self.cast.get(who).map(|found| &found.identity.details);
        let details = identity.into_iter().flatten();
        let mut all = Vec::from_iter(written);
        all.extend(details.map(|detail| (detail.key.as_str(), detail.text.as_str())));
        if !self.shows_identity(viewer, who) {
            all.retain(|(key, _)| !identity::is_label(key));
        }
        // The usual ones keep their places, so that filling one in moves nothing.
        let usual = describing.map_or(&[][..], |it| it.usual);
        let text_of = |key| all.iter().find(|it| it.0 == key).map_or("", |it| it.1);
        let others = all.iter().filter(|(key, _)| !usual.contains(key)).copied();
        let in_order = usual.iter().map(|&key| (key, text_of(key))).chain(others);

        let step =
            |it: &Describing, label| Step::of(&it.verb, label).with(&it.character, self.name(who));
        let part = page.part("Description");
        for (key, text) in in_order {
            let label = names::sentence(key);
            let input = Input::text(&label).holding(text).optional();
            let edit =
                describing.map(|it| step(it, "Save").with(&it.key, key).asking(&it.text, input));
            part.row(Row::new(label, text).edited_by(edit));
        }
        part.steps(describing.map(|it| {
            step(it, "Write down something else")
                .asking(&it.key, Input::text("Heading"))
                .asking(&it.text, Input::text("What to write"))
        }));
    }
}
