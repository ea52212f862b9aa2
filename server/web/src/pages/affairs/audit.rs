//! An audit of what a seat may see, in words for a player.

use axum::extract::Query;
use longbox_documents::audit::{self, Rarity};
use longbox_ledger::audit::Earlier;
use longbox_proto::v1::{AuditReport, Finding};
use longbox_rules::{Refusal, names};
use maud::{Markup, html};
use serde::Deserialize;

use super::parts;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::address::Address;
use crate::words::plain;

#[derive(Deserialize)]
pub struct Asked {
    /// An earlier audit's hash, which the page calls a fingerprint.
    #[serde(default)]
    against: String,
}

pub async fn page(seated: Seated, Query(asked): Query<Asked>) -> Result<Markup, Problem> {
    let against = asked.against.trim();
    let report = run(&seated, against).await;
    let report = report.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))?;
    let content = html! {
        @match &report.failure {
            Some(failure) => (failed(failure)),
            None => (passed(&report, !against.is_empty(), &seated.address)),
        }
        p { a href=(seated.address.link("/records")) { "Back to export and audit" } }
    };
    Ok(parts::still(
        &seated,
        "Audit",
        "audit#what-an-audit-checks",
        content,
    ))
}

async fn run(seated: &Seated, against: &str) -> Result<AuditReport, Refusal> {
    let earlier = match against {
        "" => None,
        hash => Some(Earlier::Hash(hash.parse().map_err(|_| {
            let hint = "Paste all 64 letters and digits, or leave it empty.";
            Refusal::bad_value("That is not a fingerprint.", hint)
        })?)),
    };
    seated.campaign.audit_report(&seated.caller, earlier).await
}

/// Asks for one.
pub fn form(seated: &Seated) -> Markup {
    let fields = html! {
        p { "Checks that nothing in the history has been changed, that the rules were followed, and how everyone’s dice have fallen. A long campaign takes a while." }
        label.field {
            span { "A fingerprint from an earlier audit, if you kept one" }
            input name="against" pattern=r"\s*[0-9a-fA-F]{64}\s*" title="64 letters and digits" autocomplete="off" data-key="against";
        }
        .buttons { button.primary { "Run the audit" } }
    };
    parts::asking(&seated.address, "/records/audit", "audit", fields)
}

fn failed(failure: &Finding) -> Markup {
    // The ledger's words, in the ones that these pages use.
    let cause = plain(
        &failure
            .message
            .replace("commit", "entry")
            .replace("hash", "fingerprint"),
    );
    html! {
        section.panel #verdict {
            h2 { "The record does not pass" }
            p.refusal {
                strong { @if failure.revision > 0 { "At entry #" (failure.revision) ", " } @else { "In this history, " } (cause) "." }
                " Tell your referee, and compare it with an archive or a fingerprint that someone else kept."
            }
        }
    }
}

fn passed(report: &AuditReport, has_earlier: bool, address: &Address) -> Markup {
    html! {
        .panels {
            .stack {
                section.panel #verdict { h2 { "The record passes" } (verdict(report, has_earlier)) }
                section.panel {
                    h2 { "For next time" }
                    p { "Keep this somewhere of your own. Give it to a later audit, and that will show whether anything up to now has been rewritten." }
                    (parts::copyable("fingerprint", "Fingerprint", &report.hash, 2))
                }
            }
            .stack {
                @if !report.luck.is_empty() { section.panel { h2 { "Luck" } (luck(report)) } }
                @if !report.claimants.is_empty() { section.panel { h2 { "Players’ claims" } (claims(report)) } }
                section.panel { h2 { "What was counted" } (counts(report, address)) }
            }
        }
    }
}

fn verdict(report: &AuditReport, has_earlier: bool) -> Markup {
    let rolls = |count| names::counted(count, "roll");
    let differences = report.decided_differently.len();
    html! {
        ul.findings {
            li { "Every entry up to #" (report.revision) " follows from the one before. None is missing or out of place." }
            @if has_earlier { li { "Nothing has been rewritten since your fingerprint was taken." } }
            @if differences == 0 { li { "Played again with the same dice, every action comes out the same." } }
            @else {
                li {
                    "Older rules made " (differences) " of the entries, which today’s would decide differently. Their outcomes stand."
                    @for difference in audit::differences(&report.notes) { p.faint { (plain(&difference)) } }
                }
            }
            @if report.rolls_verified > 0 { li { "The server’s dice fell as they were sealed, in " (rolls(report.rolls_verified)) "." } }
            @if report.rolls_awaiting_reveal > 0 { li { (rolls(report.rolls_awaiting_reveal)) " cannot be checked until the referee reveals the dice." } }
            @if report.rolls_unverifiable > 0 { li { (rolls(report.rolls_unverifiable)) " cannot be checked from this seat, being hidden from it or older than a fork or an import." } }
        }
        p.faint { "This is the server checking itself. To take nothing on trust, download the archive and audit it on a computer of your own." }
    }
}

fn luck(report: &AuditReport) -> Markup {
    html! {
        ul.listing {
            @for luck in &report.luck {
                @let rarity = Rarity::of(luck);
                li {
                    p { b { bdi { (luck.roller) } } @if luck.entered { ", with real dice" } ": "
                        @if rarity != Rarity::Ordinary { @if luck.deviation > 0.0 { "high, and " } @else { "low, and " } }
                        (rarity.words())
                    }
                    small { (luck.dice) @if luck.dice == 1 { " die" } @else { " dice" } " came to " (luck.total) ", where fair dice average " (format!("{:.1}", luck.expected)) "." }
                }
            }
        }
    }
}

fn claims(report: &AuditReport) -> Markup {
    html! {
        p.faint { "A claim is something that a player stated and the server could not check." }
        ul.listing {
            @for player in &report.claimants {
                @let counts = audit::claims(player).into_iter().zip(audit::CLAIM_HEADINGS).filter(|(count, _)| *count > 0);
                li { b { bdi { (player.name) } } ": " (Vec::from_iter(counts.map(|(count, what)| format!("{count} {what}"))).join(", ")) }
            }
        }
    }
}

fn counts(report: &AuditReport, address: &Address) -> Markup {
    html! {
        ul.rows #counts {
            @for count in audit::counts(report).into_iter().filter(|it| it.count > 0) {
                li {
                    span {
                        @if count.is_part { "Of those, " }
                        @if count.kind.is_empty() { (count.label) }
                        @else { a href={ (address.link("/history")) "&kind=" (count.kind) } { (count.label) } }
                        @if !count.meaning.is_empty() { br; small { (count.meaning) } }
                    }
                    b { (count.count) }
                }
            }
        }
    }
}
