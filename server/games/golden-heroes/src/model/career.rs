//! What is stored about a hero's career.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::effect_key::EffectKey;
use crate::model::ratings;
use crate::proto::event::Fact;
use crate::proto::{DupsAllocated, Outcome, ProjectTerms, Rating, RatingChanged, ScenarioEnded};

/// How many scenarios count towards Success Rate (GH-CAMP-11).
pub const RECENT: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Career {
    /// Those that have ever changed.
    pub(super) ratings: BTreeMap<Rating, f64>,
    /// Practice among each population other than their own.
    pub practice_abroad: BTreeMap<String, f64>,
    /// The ratings that the rules no longer move.
    pub pinned: BTreeSet<Rating>,
    /// How they fared in the last few scenarios that they played, oldest first.
    pub recent: Vec<Outcome>,
    /// Their Power Use when they first played, which it never falls below.
    pub first_power_use: Option<f64>,

    pub dups: i32,
    /// What they lost while Jinxed, less what the referee has allocated of it.
    pub forfeited: i32,
    /// What the scenarios of an unfinished chain have earned so far.
    pub unpaid: Unpaid,
    /// DUPs by activity or project, since the last review.
    pub spent: BTreeMap<String, i32>,
    /// The same, as the last review found it.
    pub reviewed: BTreeMap<String, i32>,
    /// The reviews in a row that found nothing spent on contacts.
    pub neglect: i32,
    pub projects: Vec<Project>,

    pub hero_points: i32,
    pub bounty_hunter: bool,
    /// The areas of their means that patrols have raised, and the week that this holds for.
    pub raised: (u64, BTreeSet<String>),
}

/// Game nights that are yet to be paid for (GH-CAMP-01).
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Unpaid {
    pub nights: i32,
    pub nights_absent: i32,
    pub dups_used: i32,
    /// What the others used on the nights that this hero missed.
    pub dups_missed: i32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Project {
    pub name: String,
    pub aim: String,
    pub terms: ProjectTerms,
    /// The DUPs that have gone into it.
    pub progress: i32,
    /// Those of them that the hero knows of, and so could get back.
    pub own_dups: i32,
}

impl Career {
    /// A rating; for Practice, at home.
    pub fn rating(&self, rating: Rating) -> f64 {
        let changed = self.ratings.get(&rating).copied();
        changed.unwrap_or_else(|| ratings::scale(rating).start)
    }

    /// A rating, less any half.
    pub fn level(&self, rating: Rating) -> i32 {
        self.rating(rating) as i32
    }

    /// Practice among a population; the empty keyword is home. Strangers start afresh.
    pub fn practice(&self, population: &str) -> f64 {
        match population {
            "" => self.rating(Rating::Practice),
            abroad => (self.practice_abroad.get(abroad).copied())
                .unwrap_or_else(|| ratings::scale(Rating::Practice).start),
        }
    }

    pub fn has_played(&self) -> bool {
        !self.recent.is_empty()
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::RatingChanged(changed) => self.rerate(changed),
            Fact::HeroPointsChanged(changed) => self.hero_points = changed.after,
            Fact::BountyHuntingChanged(changed) => {
                self.bounty_hunter = changed.hunting;
                self.raised.1.clear();
            }
            Fact::DupsAwarded(awarded) => self.dups = awarded.after,
            Fact::DupsLost(lost) => {
                self.dups = lost.after;
                if lost.forfeited {
                    self.forfeited = self.forfeited.saturating_add(lost.amount);
                }
            }
            Fact::DupsAllocated(allocated) => self.allocate(allocated),
            Fact::RatingsReviewed(_) => {
                let kept_up = self.spent.contains_key(CONTACTS) || !self.has_played();
                self.neglect = if kept_up {
                    0
                } else {
                    self.neglect.saturating_add(1)
                };
                self.reviewed = std::mem::take(&mut self.spent);
            }
            Fact::ProjectProposed(proposed) => self.projects.push(Project {
                name: proposed.name.clone(),
                aim: proposed.aim.clone(),
                ..Project::default()
            }),
            Fact::ProjectSet(set) => {
                if let Some(project) = self.project_mut(&set.name) {
                    project.terms = set.terms.clone().unwrap_or_default();
                }
            }
            Fact::ProjectClosed(closed) => self.projects.retain(|found| found.name != closed.name),
            _ => {}
        }
    }

    /// Takes in the end of a scenario. `follows_on` says that it continues an unpaid chain.
    pub fn conclude(&mut self, outcome: Outcome, ended: &ScenarioEnded, follows_on: bool) {
        if !follows_on {
            self.unpaid = Unpaid::default();
        }
        let unpaid = &mut self.unpaid;
        if outcome == Outcome::Absent {
            unpaid.nights_absent = unpaid.nights_absent.saturating_add(ended.nights);
            unpaid.dups_missed = unpaid.dups_missed.saturating_add(ended.dups_used);
            return;
        }
        unpaid.nights = unpaid.nights.saturating_add(ended.nights);
        unpaid.dups_used = unpaid.dups_used.saturating_add(ended.dups_used);
        self.first_power_use = self.first_power_use.or(Some(self.rating(Rating::PowerUse)));
        self.recent.push(outcome);
        if self.recent.len() > RECENT {
            self.recent.remove(0);
        }
    }

    fn rerate(&mut self, changed: &RatingChanged) {
        if !changed.population.is_empty() {
            self.practice_abroad
                .insert(changed.population.clone(), changed.after);
            return;
        }
        self.ratings.insert(changed.rating(), changed.after);
        if changed.pinned {
            self.pinned.insert(changed.rating());
        } else {
            self.pinned.remove(&changed.rating());
        }
    }

    fn allocate(&mut self, allocated: &DupsAllocated) {
        let add = |total: &mut i32| *total = total.saturating_add(allocated.amount);
        if allocated.forfeited {
            self.forfeited = allocated.after;
        } else {
            self.dups = allocated.after;
        }
        add(self.spent.entry(allocated.to.clone()).or_default());
        if let Some(project) = self
            .project_mut(&allocated.to)
            .filter(|_| allocated.to_project)
        {
            add(&mut project.progress);
            if !allocated.forfeited {
                add(&mut project.own_dups);
            }
        }
        if self.raised.0 != allocated.week {
            self.raised = (allocated.week, BTreeSet::new());
        }
        self.raised.1.extend(allocated.raised.iter().cloned());
    }

    fn project_mut(&mut self, name: &str) -> Option<&mut Project> {
        self.projects.iter_mut().find(|found| found.name == name)
    }
}

/// The hero whose career a fact changes.
pub fn subject_of(fact: &Fact) -> Option<u32> {
    Some(match fact {
        Fact::RatingChanged(it) => it.character,
        Fact::HeroPointsChanged(it) => it.character,
        Fact::BountyHuntingChanged(it) => it.character,
        Fact::DupsAwarded(it) => it.character,
        Fact::DupsLost(it) => it.character,
        Fact::DupsAllocated(it) => it.character,
        Fact::RatingsReviewed(it) => it.character,
        Fact::ProjectProposed(it) => it.character,
        Fact::ProjectSet(it) => it.character,
        Fact::ProjectClosed(it) => it.character,
        _ => return None,
    })
}

pub const PATROLLING: &str = "patrolling";
pub const CONTACTS: &str = "contacts";

/// On a thug who runs from a hero's reputation (GH-CAMP-15).
pub const FLEEING: EffectKey = EffectKey::new("fleeing");
