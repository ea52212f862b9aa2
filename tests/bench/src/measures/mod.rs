//! What is measured. Each measure starts its own servers, prints its figures and judges its targets.

mod cast;
mod changes;
mod cli;
mod commands;
mod deadlines;
mod fan_out;
mod heavy_reads;
mod history;
mod map;
mod memory;
mod page;
mod simulation;
mod stalled;

use anyhow::Result;
use clap::ValueEnum;

use crate::Plan;
use crate::report::Report;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Measure {
    Commands,
    Cast,
    Map,
    Page,
    History,
    Changes,
    HeavyReads,
    FanOut,
    Stalled,
    Memory,
    Deadlines,
    Cli,
    Simulation,
}

impl Measure {
    /// Those chosen, or with none all.
    pub fn among(chosen: &[Self]) -> impl Iterator<Item = Self> {
        let all = Self::value_variants().iter().copied();
        all.filter(|measure| chosen.is_empty() || chosen.contains(measure))
    }

    pub async fn take(self, plan: &Plan, report: &mut Report) -> Result<()> {
        match self {
            Self::Commands => commands::measure(plan, report).await,
            Self::Cast => cast::measure(plan, report).await,
            Self::Map => map::measure(plan, report).await,
            Self::Page => page::measure(plan, report).await,
            Self::History => history::measure(plan, report).await,
            Self::Changes => changes::measure(plan, report).await,
            Self::HeavyReads => heavy_reads::measure(plan, report).await,
            Self::FanOut => fan_out::measure(plan, report).await,
            Self::Stalled => stalled::measure(plan, report).await,
            Self::Memory => memory::measure(plan, report).await,
            Self::Deadlines => deadlines::measure(plan, report).await,
            Self::Cli => cli::measure(plan, report).await,
            Self::Simulation => simulation::measure(plan, report).await,
        }
    }
}
