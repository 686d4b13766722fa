//! `import_requirements`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_gate::{Permit, WriteTool};
use signoff_project::{Content, Requirement};
use signoff_protocol::{Field, Outcome, Preview, Record, Stored};
use signoff_store::Draft;
use signoff_trackers::{Search, Ticket, Wanted};

use super::tracker_of;
use crate::catalogue::{Create, Managed, changes};
use crate::{Workbench, counted, declare, some_of};

const MOST_AT_ONCE: usize = 1000;

/// Keep stories from Jira or Azure DevOps as requirements, with their sprints and releases, so that test cases can be
/// linked to them. Those that are here already are updated. With no input, it takes them all.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImportRequirements {
    /// Such as SHOP-12.
    keys: Option<Vec<String>>,
    query: Option<String>,
    sprint: Option<String>,
    release: Option<String>,
    /// Always fetched, never taken from the caller.
    #[schemars(skip)]
    #[serde(default)]
    fetched: Vec<Requirement>,
}

declare!(ImportRequirements, "import_requirements", "Import requirements", Write);

impl ImportRequirements {
    /// Those that are new or differ, each with the one that it replaces.
    async fn news(&self, project: &Draft) -> Result<Vec<(Requirement, Option<Stored<Requirement>>)>> {
        let mut news = Vec::new();
        for new in &self.fetched {
            let old = project.records().named::<Requirement>(&new.key).await?;
            let mut new = new.clone();
            if let Some(Requirement { description, sprint, release, .. }) = old.as_ref().map(|old| &old.content) {
                let pairs =
                    [(&mut new.description, description), (&mut new.sprint, sprint), (&mut new.release, release)];
                pairs
                    .into_iter()
                    .filter(|(fetched, _)| fetched.is_empty())
                    .for_each(|(fetched, kept)| fetched.clone_from(kept));
            }
            news.extend(old.as_ref().is_none_or(|old| json!(old.content) != json!(new)).then_some((new, old)));
        }
        ensure!(
            !news.is_empty(),
            "The project has {} as the tracker does, so nothing would change.",
            counted(self.fetched.len(), "such requirement")
        );
        Ok(news)
    }
}

#[async_trait]
impl WriteTool<Workbench> for ImportRequirements {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        let (tracker, mut tickets) = (tracker_of(&bench.account).await?, Vec::new());
        for key in self.keys.iter().flatten().take(MOST_AT_ONCE) {
            tickets.push(tracker.read(key).await?.0);
        }
        if tickets.is_empty() {
            let [words, sprint, release] =
                [&self.query, &self.sprint, &self.release].map(|text| text.clone().unwrap_or_default());
            tickets =
                tracker.all(&Search { wanted: Wanted::Requirements, words, sprint, release }, MOST_AT_ONCE).await?;
        }
        ensure!(!tickets.is_empty(), "The tracker has no such requirement.");
        let requirement = |Ticket { key, title, description, sprint, release, url, .. }| {
            Requirement { title: format!("{title:.200}"), key, description, sprint, release, url }.checked()
        };
        self.fetched = tickets.into_iter().map(requirement).collect::<Result<_>>()?;
        Ok(())
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let news = self.news(project).await?;
        let list = |label, are_new: bool| {
            let own = news.iter().filter(|(_, old)| old.is_none() == are_new);
            Field::new("", label, some_of(own.map(|(new, _)| format!("{} {}", new.key, new.about())), 200).join("\n"))
        };
        let mut differences = Vec::new();
        for (new, old) in news.iter().filter_map(|(new, old)| Some((new, old.as_ref()?))).take(50) {
            let named = |field: Field| Field {
                key: String::new(),
                label: format!("{}: {}", new.key, field.label.to_lowercase()),
                ..field
            };
            differences.extend(changes(new.fields()?, old.content.fields()?).into_iter().map(named));
        }
        Ok(Preview {
            summary: counted(news.len(), "requirement"),
            fields: [list("New", true), list("Changed", false)]
                .into_iter()
                .filter(|field| !field.value.is_empty())
                .chain(differences)
                .collect(),
            versions: news.iter().filter_map(|(_, old)| old.as_ref().map(|old| (old.id, old.version))).collect(),
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let news = self.news(project).await?;
        let mut outcome = Outcome::done(format!("Imported {}.", counted(news.len(), "requirement")));
        for (new, old) in news {
            let (id, _) = Create::of(&new)?.save(old.as_ref(), project, permit).await?;
            outcome = if outcome.links.len() < 10 {
                outcome.with_link(&new.key, Record::Stored(Requirement::KIND, id))
            } else {
                outcome
            };
        }
        Ok(outcome)
    }
}
