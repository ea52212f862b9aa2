//! Gathers choices into deeds, the same way for every client.

use crate::line;
use crate::v1::Choice;

/// Stands for the word in which like choices differ.
pub const ANYONE: &str = "TARGET";

/// Choices that cost and do the same, and whose lines differ in one word.
#[derive(Debug)]
pub struct Group<'a> {
    /// The first of them.
    pub first: &'a Choice,
    words: Vec<String>,
    /// The place of that word, once there are two choices.
    varies: Option<usize>,
    /// That word in each choice, with the choice's line; empty for a choice that stands alone.
    pub targets: Vec<(String, &'a str)>,
}

impl<'a> Group<'a> {
    /// Takes in a choice, if it belongs.
    fn admit(&mut self, choice: &'a Choice, words: &[String]) -> bool {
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
            self.targets
                .push((self.words[place].clone(), &self.first.line));
        }
        self.targets.push((words[place].clone(), &choice.line));
        true
    }

    /// What the varying word is, as in `POWER`, if it is not a target.
    pub fn placeholder(&self) -> Option<String> {
        let word = self.words.get(self.varies?)?;
        let mut arguments = self.first.form.as_ref()?.arguments.iter();
        let argument = arguments.rfind(|argument| argument.values.contains(word))?;
        Some(argument.name.to_uppercase()).filter(|name| !name.starts_with(ANYONE))
    }

    /// The line, with [`ANYONE`] for the target.
    pub fn line(&self) -> String {
        self.line_with(ANYONE)
    }

    /// The line, with `placeholder` for the word that varies.
    pub fn line_with(&self, placeholder: &str) -> String {
        let words = self.words.iter().enumerate();
        line::join(words.map(|(place, word)| {
            if self.varies == Some(place) {
                placeholder
            } else {
                word
            }
        }))
    }
}

/// One row for each thing to do, however many it could be done to.
pub fn grouped(choices: &[Choice]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for choice in choices {
        let words = line::split(&choice.line).unwrap_or_default();
        if !groups.iter_mut().any(|group| group.admit(choice, &words)) {
            groups.push(Group {
                first: choice,
                words,
                varies: None,
                targets: Vec::new(),
            });
        }
    }
    groups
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
        assert_eq!(
            groups[0].targets,
            [
                ("Ogre".to_owned(), lines[0]),
                ("Old Tom".to_owned(), lines[2])
            ]
        );
    }
}
