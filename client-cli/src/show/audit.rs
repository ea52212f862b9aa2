//! An audit's report.

use longbox_proto::v1::{AuditReport, Claimant, Finding, Luck};

use super::{Page, Text, style};

/// Lays out an audit that passed.
pub fn audit_report(page: &mut Page, report: &AuditReport, against_earlier: bool) {
    let agreeing = match report.rolls_verified {
        0 => "the chain and the text agree, and no roll could be recomputed",
        _ => "the chain, the text and the dice agree",
    };
    let passed = format!(" through revision {}: {agreeing}.", report.revision);
    page.line(Text::new(style::GOOD.bold(), format!("{} passes", report.campaign)).plain(passed));
    if against_earlier {
        page.line(Text::from("The earlier history is a prefix of this one."));
    }
    let differences = report.decided_differently.len();
    if differences > 0 {
        let warning = format!(
            "Older rules made {differences} of its commits that today's would decide differently."
        );
        page.line(Text::new(style::NOTABLE, warning).plain(" Their outcomes stand."));
    }
    page.gap();
    let counts = [
        ("Commands decided again", report.commands_redecided, ""),
        (
            "  in other words",
            Some(report.commands_reworded).filter(|&count| count > 0),
            "older rules gave the same results",
        ),
        ("Rolls recomputed", Some(report.rolls_verified), ""),
        (
            "Rolls awaiting reveal",
            Some(report.rolls_awaiting_reveal),
            "the referee's `dice reveal` lets these be checked",
        ),
        (
            "Rolls beyond checking",
            Some(report.rolls_unverifiable),
            "hidden, or made before a fork or import",
        ),
        (
            "Cuts of the dice",
            Some(report.cuts),
            "`log --kind dice_cut` shows who made them",
        ),
        ("Dice entered by hand", Some(report.dice_entered), ""),
        (
            "Players' claims",
            Some(report.claims),
            "`log --kind claimed` lists them",
        ),
        (
            "Overrides",
            Some(report.overrides),
            "`log --kind overridden` lists them",
        ),
        (
            "Undos",
            Some(report.undos),
            "`log --kind undone` lists them",
        ),
        (
            "Amendments",
            Some(report.amendments).filter(|&count| count > 0),
            "`log --kind amended` lists them",
        ),
        (
            "Redos",
            Some(report.redos).filter(|&count| count > 0),
            "`log --kind redone` lists them",
        ),
        (
            "Dice kept",
            Some(report.dice_kept).filter(|&count| count > 0),
            "each names the roll that it came from",
        ),
        (
            "  beyond checking",
            Some(report.dice_kept_unverifiable).filter(|&count| count > 0),
            "their first rolls are hidden",
        ),
        (
            "Parts withheld",
            Some(report.withheld_parts),
            "secrets, which are checked by their digests",
        ),
    ];
    let rows = counts.into_iter().filter_map(|(label, count, note)| {
        let note = if count? == 0 { "" } else { note };
        Some(vec![
            Text::from(label),
            Text::new(style::STRONG, count?.to_string()),
            Text::new(style::FAINT, note),
        ])
    });
    page.grid(2, &Vec::from_iter(rows));

    if !report.luck.is_empty() {
        page.heading("Luck");
        let headings =
            ["", "dice", "total", "expected", ""].map(|heading| Text::new(style::FAINT, heading));
        let rows = std::iter::once(headings.to_vec()).chain(report.luck.iter().map(luck_row));
        page.grid(2, &Vec::from_iter(rows));
        let weighing =
            "  σ weighs every die alike. Large dice sway a total, so the two can disagree.";
        page.line(Text::new(style::FAINT, weighing));
    }
    if !report.claimants.is_empty() {
        page.heading("Claims (a line can make several)");
        let headings = [
            "",
            "made",
            "trusted",
            "accepted",
            "denied",
            "dropped or waiting",
        ]
        .map(|heading| Text::new(style::FAINT, heading));
        let rows =
            std::iter::once(headings.to_vec()).chain(report.claimants.iter().map(claimant_row));
        page.grid(2, &Vec::from_iter(rows));
    }
    if !report.notes.is_empty() {
        page.heading("Differences");
        for (message, revisions) in by_message(&report.notes) {
            page.line(Text::from(format!(
                "  {message}: {}.",
                revisions.join(", ")
            )));
        }
        if differences > report.notes.len() {
            page.line(Text::from(
                "  There are more: `audit --json` lists every revision.",
            ));
        }
    }
    page.gap();
    page.line(Text::from(
        "Keep this hash. `audit --against HASH` will show that nothing so far was rewritten.",
    ));
    page.value(&report.hash);
}

/// Each distinct message, in order of first use, with the revisions that have it.
fn by_message(notes: &[Finding]) -> Vec<(&str, Vec<String>)> {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for note in notes {
        let revision = format!("#{}", note.revision);
        match groups.iter_mut().find(|group| group.0 == note.message) {
            Some((_, revisions)) => revisions.push(revision),
            None => groups.push((&note.message, vec![revision])),
        }
    }
    groups
}

fn claimant_row(player: &Claimant) -> Vec<Text> {
    let settled = player.trusted + player.accepted + player.denied;
    let counts = [
        player.claims,
        player.trusted,
        player.accepted,
        player.denied,
        player.claims.saturating_sub(settled),
    ];
    let counts = counts.map(|count| Text::from(count.to_string()));
    [Text::from(&player.name)]
        .into_iter()
        .chain(counts)
        .collect()
}

fn luck_row(luck: &Luck) -> Vec<Text> {
    let (style, verdict) = match luck.deviation.abs() {
        ..2.0 => (style::PLAIN, "ordinary"),
        2.0..3.0 => (style::NOTABLE, "unusual: under 1 in 20 are this far out"),
        _ => (style::BAD, "rare: under 1 in 300 are this far out"),
    };
    // Adding 0 turns -0 into 0.
    let rounded = (luck.deviation * 10.0).round() / 10.0 + 0.0;
    vec![
        Text::from(&luck.roller).and(style::FAINT, if luck.entered { " (entered)" } else { "" }),
        Text::from(luck.dice.to_string()),
        Text::from(luck.total.to_string()),
        Text::from(format!("{:.1}", luck.expected)),
        Text::new(style, format!("{:+.1} σ, {verdict}", rounded)),
    ]
}

/// Where and what, to follow a verb: ` at revision 6 (line 7): …`.
pub fn finding(finding: &Finding) -> String {
    let place = match (finding.revision, finding.line) {
        (0, 0) => String::new(),
        (0, line) => format!(" at line {line}"),
        (revision, 0) => format!(" at revision {revision}"),
        (revision, line) => format!(" at revision {revision} (line {line})"),
    };
    format!("{place}: {}", finding.message)
}
