//! What an audit's report comes to.

use longbox_proto::v1::{AuditReport, AuditResponse, Claimant, Finding, Luck};

/// One of the things that an audit counts.
pub struct Count {
    /// What is counted.
    pub label: &'static str,
    /// How many there are.
    pub count: u64,
    /// What that means, as a clause; may be empty.
    pub meaning: &'static str,
    /// The kind of event that finds them in the history; empty for none.
    pub kind: &'static str,
    /// It is part of the count before it.
    pub is_part: bool,
}

/// The counts that are worth showing, in order.
pub fn counts(report: &AuditReport) -> Vec<Count> {
    let count = |label, count, meaning| Count {
        label,
        count,
        meaning,
        kind: "",
        is_part: false,
    };
    let events = |label, number, kind| Count {
        kind,
        ..count(label, number, "")
    };
    let part = |label, number, meaning| Count {
        is_part: true,
        ..count(label, number, meaning)
    };
    let if_any = |count: Count| (count.count > 0).then_some(count);
    let all = [
        (report.commands_redecided).map(|number| count("Commands decided again", number, "")),
        if_any(part(
            "in other words",
            report.commands_reworded,
            "older rules gave the same results",
        )),
        Some(count("Rolls recomputed", report.rolls_verified, "")),
        Some(count(
            "Rolls awaiting reveal",
            report.rolls_awaiting_reveal,
            "they can be checked once the referee reveals the dice",
        )),
        Some(count(
            "Rolls beyond checking",
            report.rolls_unverifiable,
            "hidden, or made before a fork or import",
        )),
        Some(events("Cuts of the dice", report.cuts, "dice_cut")),
        Some(count("Dice entered by hand", report.dice_entered, "")),
        Some(events("Players' claims", report.claims, "claimed")),
        Some(events("Overrides", report.overrides, "overridden")),
        Some(events("Undos", report.undos, "undone")),
        if_any(events("Amendments", report.amendments, "amended")),
        if_any(events("Redos", report.redos, "redone")),
        if_any(count(
            "Dice kept",
            report.dice_kept,
            "each names the roll that it came from",
        )),
        if_any(part(
            "beyond checking",
            report.dice_kept_unverifiable,
            "their first rolls are hidden",
        )),
        Some(count(
            "Parts withheld",
            report.withheld_parts,
            "secrets, which are checked by their digests",
        )),
    ];
    all.into_iter().flatten().collect()
}

/// How often fair dice fall so far from their average.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rarity {
    /// Within two standard deviations.
    Ordinary,
    /// Within three.
    Unusual,
    /// Beyond that.
    Rare,
}

impl Rarity {
    /// Of one person's dice.
    pub fn of(luck: &Luck) -> Self {
        match luck.deviation.abs() {
            ..2.0 => Self::Ordinary,
            2.0..3.0 => Self::Unusual,
            _ => Self::Rare,
        }
    }

    /// As a clause.
    pub fn words(self) -> &'static str {
        match self {
            Self::Ordinary => "ordinary",
            Self::Unusual => "unusual: under 1 in 20 are this far out",
            Self::Rare => "rare: under 1 in 300 are this far out",
        }
    }
}

/// What [`claims`] counts.
pub const CLAIM_HEADINGS: [&str; 5] = [
    "made",
    "trusted",
    "accepted",
    "denied",
    "dropped or waiting",
];

/// What became of a player's claims.
pub fn claims(player: &Claimant) -> [u64; 5] {
    let settled = player.trusted + player.accepted + player.denied;
    [
        player.claims,
        player.trusted,
        player.accepted,
        player.denied,
        player.claims.saturating_sub(settled),
    ]
}

/// A sentence for each distinct note, in order of first use, with the revisions that have it.
pub fn differences(notes: &[Finding]) -> Vec<String> {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for note in notes {
        let revision = format!("#{}", note.revision);
        match groups.iter_mut().find(|group| group.0 == note.message) {
            Some((_, revisions)) => revisions.push(revision),
            None => groups.push((&note.message, vec![revision])),
        }
    }
    (groups.into_iter())
        .map(|(message, revisions)| format!("{message}: {}.", revisions.join(", ")))
        .collect()
}

/// Completes an export's report with the server's, which decided the same commands again.
#[derive(Default)]
pub struct Redecided(AuditResponse);

impl Redecided {
    /// Takes the server's next response.
    pub fn read(&mut self, mut next: AuditResponse) {
        let mut so_far = std::mem::take(&mut self.0.decided_differently);
        so_far.append(&mut next.decided_differently);
        self.0 = AuditResponse {
            decided_differently: so_far,
            ..next
        };
    }

    /// Adds all that was read to the report of an export that passed.
    pub fn complete(self, report: &mut AuditReport) {
        let Self(result) = self;
        let other_history = (result.hash != report.hash).then(|| Finding {
            revision: report.revision,
            line: 0,
            message: "the server audited another history than it exported".to_owned(),
        });
        report.failure = result.failure.or(other_history);
        report.notes.extend(result.notes);
        report.decided_differently = result.decided_differently;
        (report.revision, report.hash) = (result.revision, result.hash);
        report.commands_redecided = Some(result.commands_redecided);
        report.commands_reworded = result.commands_reworded;
    }
}
