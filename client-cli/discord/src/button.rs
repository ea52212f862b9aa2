//! What a button stands for. All of it is in the button's id, so buttons outlast a restart.

use crate::text::digest;

/// Something that the table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// The answer to the prompt with this id.
    Prompt(u32),
    /// The turn of the character with this id.
    Turn(u32),
    /// The referee, since nobody in view has a turn in this round.
    Round(u32),
}

/// A button's meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub wait: Wait,
    /// The digest of the option that it picks. With none, it shows the options to whoever pressed it.
    pub pick: Option<String>,
}

impl Press {
    pub fn id(&self, campaign: &str) -> String {
        let (kind, number) = match self.wait {
            Wait::Prompt(prompt) => ("prompt", prompt),
            Wait::Turn(character) => ("turn", character),
            Wait::Round(round) => ("round", round),
        };
        let pick = self.pick.as_deref().unwrap_or_default();
        format!("{}:{kind}:{number}:{pick}", digest(campaign))
    }

    /// `None` for a button from when the channel was another campaign's.
    pub fn read(id: &str, campaign: &str) -> Option<Self> {
        let [tag, kind, number, pick] = Vec::from_iter(id.split(':'))[..] else {
            return None;
        };
        let wait = match (kind, number.parse().ok()?) {
            ("prompt", prompt) => Wait::Prompt(prompt),
            ("turn", character) => Wait::Turn(character),
            ("round", round) => Wait::Round(round),
            _ => return None,
        };
        let pick = (!pick.is_empty()).then(|| pick.to_owned());
        (tag == digest(campaign)).then_some(Self { wait, pick })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_means_something_only_in_its_own_campaign() {
        let press = Press {
            wait: Wait::Prompt(7),
            pick: Some(digest("dodge")),
        };
        assert_eq!(Press::read(&press.id("one"), "one"), Some(press.clone()));
        assert_eq!(Press::read(&press.id("one"), "two"), None);
        assert_eq!(Press::read("prompt:7", "one"), None);
    }
}
