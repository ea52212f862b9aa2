//! Each player's claims, and what became of them.

use std::collections::BTreeMap;

use longbox_proto::v1::{AuditReport, ClaimStatus, Claimant, Claimed};

/// By name.
#[derive(Debug, Default)]
pub(super) struct Claimants(BTreeMap<String, Claimant>);

impl Claimants {
    pub fn read(&mut self, claimed: &Claimed) {
        let player = self.0.entry(claimed.claimant.clone()).or_default();
        let count = u64::from(claimed.count);
        match claimed.status() {
            ClaimStatus::Trusted => {
                player.claims += count;
                player.trusted += count;
            }
            ClaimStatus::Waiting => player.claims += count,
            ClaimStatus::Accepted => player.accepted += count,
            ClaimStatus::Denied => player.denied += count,
            ClaimStatus::Dropped | ClaimStatus::Unspecified => {}
        }
    }

    pub fn count_into(self, report: &mut AuditReport) {
        for (name, counts) in self.0 {
            report.claims += counts.claims;
            report.claimants.push(Claimant { name, ..counts });
        }
    }
}
