//! What a character can do, with a row for each deed rather than for each target.

use longbox_proto::line;
use longbox_proto::v1::{Choice, ListChoicesResponse};

use super::{Page, Text, style};

/// Stands for the word in which like choices differ.
const ANYONE: &str = "TARGET";

/// Choices that cost and do the same, and whose lines differ in one word.
struct Group<'a> {
    first: &'a Choice,
    words: Vec<String>,
    /// The place of that word, once there are two choices.
    varies: Option<usize>,
    names: Vec<String>,
}

impl Group<'_> {
    /// Takes in a choice, if it belongs.
    fn admit(&mut self, choice: &Choice, words: &[String]) -> bool {
        let alike = (&choice.cost, &choice.description, words.len())
            == (&self.first.cost, &self.first.description, self.words.len());
        let differing: Vec<usize> = (0..words.len())
            .filter(|&place| self.words.get(place) != words.get(place))
            .collect();
        // A target follows the verb and the actor, and is no flag's value.
        let is_target = |place: usize| place >= 2 && !words[place - 1].starts_with("--");
        let [place] = differing[..] else { return false };
        if !alike || !is_target(place) || self.varies.is_some_and(|varies| varies != place) {
            return false;
        }
        if self.varies.replace(place).is_none() {
            self.names.push(self.words[place].clone());
        }
        self.names.push(words[place].clone());
        true
    }

    fn line(&self) -> String {
        let words = self.words.iter().enumerate();
        line::join(words.map(|(place, word)| {
            if self.varies == Some(place) {
                ANYONE
            } else {
                word
            }
        }))
    }
}

/// One row for each thing to do, however many it could be done to.
fn grouped(choices: &[Choice]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for choice in choices {
        let words = line::split(&choice.line).unwrap_or_default();
        if !groups.iter_mut().any(|group| group.admit(choice, &words)) {
            groups.push(Group {
                first: choice,
                words,
                varies: None,
                names: Vec::new(),
            });
        }
    }
    groups
}

/// What a character can do now.
pub fn draw(page: &mut Page, list: &ListChoicesResponse) {
    let name = &list.character_name;
    if list.choices.is_empty() {
        return page.line(Text::from(format!("{name} can do nothing now.")));
    }
    page.heading(&format!("{name} can"));
    let groups = grouped(&list.choices);
    let rows = groups.iter().map(|group| {
        vec![
            Text::new(style::LABEL, group.line()),
            Text::new(style::NOTABLE, &group.first.cost),
            Text::from(&group.first.description),
        ]
    });
    page.grid(2, &Vec::from_iter(rows));
    let mut anyone: Vec<&str> = Vec::new();
    for name in groups
        .iter()
        .filter(|group| group.varies.is_some())
        .flat_map(|group| &group.names)
    {
        if !anyone.contains(&name.as_str()) {
            anyone.push(name);
        }
    }
    if !anyone.is_empty() {
        page.gap();
        page.line(
            Text::new(style::LABEL, ANYONE).plain(format!(" is one of {}.", anyone.join(", "))),
        );
    }
    if !list.next_page_token.is_empty() {
        page.line(Text::new(style::FAINT, "  …and more."));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_that_differ_only_in_their_target_share_a_row() {
        let lines = [
            "attack Mira Ogre --with fist",
            "attack Mira Ogre --with foot",
            "attack Mira \"Old Tom\" --with fist",
        ];
        let choices = lines.map(|line| Choice {
            line: line.to_owned(),
            ..Choice::default()
        });
        let groups = grouped(&choices);
        assert_eq!(
            Vec::from_iter(groups.iter().map(Group::line)),
            ["attack Mira TARGET --with fist", lines[1]]
        );
        assert_eq!(groups[0].names, ["Ogre", "Old Tom"]);
    }
}
