//! One owner per loaded campaign: commands, snapshots and subscriptions.
