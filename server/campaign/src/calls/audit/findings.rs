//! What the verdicts come to, taken in the order of the log.

use longbox_proto::v1::{AuditResponse, Finding};
use longbox_rules::Viewer;

use super::likeness::{Difference, Likeness};
use super::stretch::Judged;
use super::verdict::Verdict;

const MAX_NOTES: usize = 100;

pub struct Findings {
    progress: AuditResponse,
    auditor: Viewer,
    /// The revision of today's rules.
    rules_now: u32,
    newest_rules: u32,
}

impl Findings {
    pub fn new(auditor: Viewer, rules_now: u32, last_revision: u64) -> Self {
        let progress = AuditResponse {
            last_revision,
            ..AuditResponse::default()
        };
        Self {
            progress,
            auditor,
            rules_now,
            newest_rules: 0,
        }
    }

    /// Takes the next commits, as far as the first that fails.
    pub fn read(&mut self, commits: Vec<Judged>) {
        let mut sound = None;
        for Judged {
            link,
            rules_revision,
            verdict,
        } in commits
        {
            self.newest_rules = rules_revision.max(self.newest_rules);
            let revisions = Revisions {
                then: rules_revision,
                newest_so_far: self.newest_rules,
                now: self.rules_now,
            };
            report(
                verdict,
                revisions,
                link.revision,
                &self.auditor,
                &mut self.progress,
            );
            if self.has_failed() {
                break;
            }
            sound = Some(link);
        }
        if let Some(link) = sound {
            (self.progress.revision, self.progress.hash) = (link.revision, link.hash.to_string());
        }
    }

    pub fn has_failed(&self) -> bool {
        self.progress.failure.is_some()
    }

    /// The next response, which lists only the differences that are new since the last.
    pub fn respond(&mut self) -> AuditResponse {
        AuditResponse {
            decided_differently: std::mem::take(&mut self.progress.decided_differently),
            ..self.progress.clone()
        }
    }
}

/// The revisions of the rules that bear on one commit.
#[derive(Clone, Copy)]
struct Revisions {
    then: u32,
    newest_so_far: u32,
    now: u32,
}

impl Revisions {
    /// Older rules are no excuse once the log has reached newer ones.
    fn excuse_a_difference(self) -> bool {
        self.then < self.now && self.then == self.newest_so_far
    }
}

fn report(
    verdict: Verdict,
    revisions: Revisions,
    revision: u64,
    auditor: &Viewer,
    progress: &mut AuditResponse,
) {
    let finding = |message: String| Finding {
        revision,
        line: 0,
        message,
    };
    let Revisions { then, now, .. } = revisions;
    match verdict {
        Verdict::OnlyOfDice => {}
        Verdict::Compared(Likeness::Same) => progress.commands_redecided += 1,
        _ if then > now => {
            progress.failure = Some(finding(format!(
                "it claims rules revision {then}, which only a newer longbox can check"
            )));
        }
        Verdict::Compared(Likeness::Reworded) if revisions.excuse_a_difference() => {
            progress.commands_redecided += 1;
            progress.commands_reworded += 1;
        }
        Verdict::Compared(Likeness::Different(how)) if revisions.excuse_a_difference() => {
            progress.decided_differently.push(revision);
            if progress.notes.len() < MAX_NOTES {
                // How it differs is content, which another seat may not be allowed to see.
                let how = if auditor.referee {
                    how
                } else {
                    Difference::Untold
                };
                progress
                    .notes
                    .push(finding(format!("Today's rules would {how}")));
            }
        }
        Verdict::NotDue if revisions.excuse_a_difference() => {
            progress.decided_differently.push(revision);
            if progress.notes.len() < MAX_NOTES {
                let note = "Today's rules would not have found it due";
                progress.notes.push(finding(note.to_owned()));
            }
        }
        Verdict::NotDue => {
            let message = "the server acted on a deadline that was not due";
            progress.failure = Some(finding(message.to_owned()));
        }
        Verdict::Compared(_) | Verdict::Unauthorised => {
            progress.failure = Some(finding(
                "the rules do not give these events for its command and dice".to_owned(),
            ));
        }
    }
}
