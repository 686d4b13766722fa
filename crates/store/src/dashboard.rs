//! The figures of the dashboard.

use std::collections::HashMap;

use anyhow::Result;
use signoff_project::{Milestone, MilestoneKind};
use signoff_protocol::{Coverage, Dashboard, Id};

use crate::results::DAY_MS;
use crate::{Records, now};

const MOST_LISTED: usize = 10;
/// A test that broke and was mended has changed its verdict twice.
const FEWEST_FLIPS: usize = 3;

impl Records<'_> {
    pub async fn dashboard(&self, days: u32) -> Result<Dashboard> {
        let (project, own) = (self.project, format!("project_id = {} AND trashed = FALSE", self.project));
        let since = now() - i64::from(days) * DAY_MS;
        let (days, standings, flaky, slow, (coverage, by_milestone), mut milestones) = tokio::try_join!(
            self.rows::<(i64, i64, i64)>(format!("SELECT day, passed, failed FROM days WHERE project_id = {project} AND day > {since} ORDER BY day")),
            self.rows::<(String, i64)>(format!("SELECT standing, COUNT(*) FROM test_cases WHERE {own} GROUP BY standing")),
            self.rows(format!("SELECT id, title, history FROM test_cases WHERE {own} AND flips >= {FEWEST_FLIPS} ORDER BY flips DESC LIMIT {MOST_LISTED}")),
            self.rows::<(Id, String, i64)>(format!("SELECT id, title, milliseconds FROM test_cases WHERE {own} AND milliseconds > 0 AND sort <> 'manual' ORDER BY milliseconds DESC LIMIT {MOST_LISTED}")),
            self.coverage(&own),
            self.all::<Milestone>(),
        )?;
        milestones.reverse();
        let latest = |kind| milestones.iter().filter(move |milestone| milestone.content.kind == kind).take(MOST_LISTED);
        let milestones = latest(MilestoneKind::Release).chain(latest(MilestoneKind::Sprint)).map(|milestone| {
            (
                milestone.id,
                milestone.name.clone(),
                by_milestone.get(&milestone.name.to_lowercase()).copied().unwrap_or_default(),
            )
        });
        let mut dashboard = Dashboard {
            days: days.into_iter().map(|(day, passed, failed)| (day, passed as u64, failed as u64)).collect(),
            slow: slow.into_iter().map(|(id, title, milliseconds)| (id, title, milliseconds as u64)).collect(),
            milestones: milestones.collect(),
            flaky,
            coverage,
            ..Dashboard::default()
        };
        standings.into_iter().for_each(|(word, count)| dashboard.tests.add(&word, count as u64));
        Ok(dashboard)
    }

    /// Of all requirements, and by the name of each sprint and release, in lower case.
    async fn coverage(&self, own: &str) -> Result<(Coverage, HashMap<String, Coverage>)> {
        let requirements = format!("FROM records WHERE kind = 'requirement' AND {own}");
        let ids = format!("SELECT id {requirements}");
        let (standings, rows) = tokio::try_join!(
            self.standings_of(&ids),
            self.rows::<(Id, String)>(format!("SELECT id, milestones {requirements}"))
        )?;
        let (mut all, mut by_milestone) = (Coverage::default(), HashMap::<String, Coverage>::new());
        for (id, milestones) in rows {
            let tests = standings.get(&id).copied().unwrap_or_default();
            all.count(tests);
            milestones
                .lines()
                .filter(|name| !name.is_empty())
                .for_each(|name| by_milestone.entry(name.into()).or_default().count(tests));
        }
        Ok((all, by_milestone))
    }
}
