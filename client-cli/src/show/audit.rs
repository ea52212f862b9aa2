//! An audit's report.

use longbox_documents::audit::{self, Count, Rarity};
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
    let rows = audit::counts(report).into_iter().map(count_row);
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
        let headings = std::iter::once("").chain(audit::CLAIM_HEADINGS);
        let headings = Vec::from_iter(headings.map(|heading| Text::new(style::FAINT, heading)));
        let rows = std::iter::once(headings).chain(report.claimants.iter().map(claimant_row));
        page.grid(2, &Vec::from_iter(rows));
    }
    if !report.notes.is_empty() {
        page.heading("Differences");
        for difference in audit::differences(&report.notes) {
            page.line(Text::from(format!("  {difference}")));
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

fn count_row(count: Count) -> Vec<Text> {
    let indent = if count.is_part { "  " } else { "" };
    let note = match count.kind {
        _ if count.count == 0 => String::new(),
        "" => count.meaning.to_owned(),
        "dice_cut" => "`log --kind dice_cut` shows who made them".to_owned(),
        kind => format!("`log --kind {kind}` lists them"),
    };
    vec![
        Text::from(format!("{indent}{}", count.label)),
        Text::new(style::STRONG, count.count.to_string()),
        Text::new(style::FAINT, note),
    ]
}

fn claimant_row(player: &Claimant) -> Vec<Text> {
    let counts = audit::claims(player).map(|count| Text::from(count.to_string()));
    [Text::from(&player.name)]
        .into_iter()
        .chain(counts)
        .collect()
}

fn luck_row(luck: &Luck) -> Vec<Text> {
    let rarity = Rarity::of(luck);
    let style = match rarity {
        Rarity::Ordinary => style::PLAIN,
        Rarity::Unusual => style::NOTABLE,
        Rarity::Rare => style::BAD,
    };
    // Adding 0 turns -0 into 0.
    let rounded = (luck.deviation * 10.0).round() / 10.0 + 0.0;
    vec![
        Text::from(&luck.roller).and(style::FAINT, if luck.entered { " (entered)" } else { "" }),
        Text::from(luck.dice.to_string()),
        Text::from(luck.total.to_string()),
        Text::from(format!("{:.1}", luck.expected)),
        Text::new(style, format!("{rounded:+.1} σ, {}", rarity.words())),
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
