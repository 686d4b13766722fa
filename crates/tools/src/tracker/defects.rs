//! `create_defect` and `link_defect`

use anyhow::{Context, Result, bail, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_gate::{ActionTool, Journal, Permit, WriteTool};
use signoff_project::Defect;
use signoff_protocol::{Field, Id, Kind, Link, Outcome, Preview, Record, Seq, Verdict};
use signoff_store::{Draft, Records};
use signoff_trackers::Section;

use super::{failed_write, tracker_of, writing_to};
use crate::project::{cases_field, titles_of};
use crate::{Workbench, declare};

const LONGEST_TITLE: usize = 250;

/// File a bug in Jira or Azure DevOps, with the steps and the screenshot of a failed result or of an entry in the Bug
/// Ledger, and link it back.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreateDefect {
    result: Option<Id>,
    bug: Option<Id>,
    /// By default, made from the failure.
    title: Option<String>,
    /// What the steps do not say.
    description: Option<String>,
}

declare!(CreateDefect, "create_defect", "Create defect", Write);

struct Filing {
    title: String,
    sections: Vec<Section>,
    screenshot: Option<String>,
    test_case: Option<Id>,
    earlier: Vec<Link>,
}

impl CreateDefect {
    async fn filing(&self, records: &Records<'_>) -> Result<Filing> {
        let (title, expected, found, evidence, test_case, mut earlier) = match (self.result, self.bug) {
            (Some(id), None) => {
                let result = records.result(id).await?;
                let step = result.evidence.failure().cloned().with_context(|| format!("Result {id} did not fail."))?;
                let title = format!("{} fails at: {}", result.summary.title, step.text);
                (
                    title,
                    step.text,
                    step.message.unwrap_or_default(),
                    result.evidence,
                    result.summary.test_case,
                    result.defects,
                )
            }
            (None, Some(id)) => {
                let entry = records.bug(id).await?;
                (
                    entry.bug.title,
                    entry.bug.expected,
                    format!("{}\n{}", entry.bug.found, entry.bug.url),
                    entry.bug.evidence,
                    entry.test_case,
                    entry.defects,
                )
            }
            _ => bail!("Give either a result or a bug."),
        };
        let mut site = String::new();
        if let Some(id) = test_case {
            earlier.extend(
                records
                    .links_of(id)
                    .await?
                    .into_iter()
                    .filter(|link| matches!(link.record, Record::Stored(Kind::Defect, _))),
            );
            site = records.test_case_anywhere(id).await?.0.content.base_url;
        }
        let played = evidence
            .steps
            .iter()
            .filter(|step| step.verdict != Verdict::Skipped)
            .zip(1..)
            .map(|(step, number)| format!("{number}. {}", step.text));
        let requests = evidence
            .requests
            .iter()
            .filter(|request| request.went_wrong())
            .map(|request| format!("{} {}: {}", request.method, request.url, request.answer()));
        let sections = [
            ("Description", self.description.clone().unwrap_or_default()),
            ("Environment", if evidence.environment.is_empty() { site } else { evidence.environment.clone() }),
            ("Steps to reproduce", played.collect::<Vec<_>>().join("\n")),
            (
                "Values",
                evidence
                    .values
                    .iter()
                    .filter(|(token, _)| !is_a_credential(token))
                    .map(|(token, value)| format!("{token}: {value}"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            ),
            ("Expected", expected),
            ("Found", found),
            ("Errors", evidence.page_errors.iter().cloned().chain(requests).take(20).collect::<Vec<_>>().join("\n")),
        ];
        let title = self
            .title
            .clone()
            .filter(|title| !title.trim().is_empty())
            .unwrap_or(title)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        Ok(Filing {
            title: title.chars().take(LONGEST_TITLE).collect(),
            sections: sections.map(|(heading, text)| (heading.into(), text)).into(),
            screenshot: evidence.failure().and_then(|step| step.screenshot.clone()).or(evidence
                .steps
                .iter()
                .rev()
                .find_map(|step| step.screenshot.clone())),
            test_case,
            earlier,
        })
    }
}

#[async_trait]
impl ActionTool<Workbench> for CreateDefect {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (tracker, filing) = (tracker_of(project.account()).await?, self.filing(&project.records()).await?);
        let sections = filing.sections.iter().map(|(heading, text)| {
            Field::new(if heading == "Description" { "description" } else { "" }, heading, text)
        });
        let screenshot = filing.screenshot.map(|_| Field::new("", "Screenshot", "The page at the failure is attached"));
        let mut preview = writing_to(
            &tracker,
            format!("\"{}\"", filing.title),
            [Field::new("title", "Title", filing.title)].into_iter().chain(sections).chain(screenshot).collect(),
        );
        preview.warnings.extend(filing.earlier.last().map(|link| format!("It has a defect already: {}.", link.label)));
        Ok(preview)
    }

    async fn act(self, bench: &Workbench, _: Seq, permit: Permit) -> Result<Outcome> {
        let (tracker, filing) = (tracker_of(&bench.account).await?, self.filing(&bench.account.records()).await?);
        let key = match tracker.create_bug(&filing.title, &filing.sections).await {
            Ok(key) => key,
            Err(error) => return failed_write(error),
        };
        // The ticket exists from here on, so whatever else fails must not hide that.
        let noted = async {
            let (mut project, defect) = (
                bench.log.begin().await?,
                Defect {
                    url: tracker.url_of(&key),
                    key: key.clone(),
                    title: filing.title,
                    result: self.result,
                    bug: self.bug,
                },
            );
            let id = project.create_record(Kind::Defect, json!(defect), true, &permit).await?;
            project.link(id, filing.test_case.as_slice(), &permit).await?;
            project.commit_for_good().await.map(|()| id)
        }
        .await;
        let attached = async {
            let Some(name) = &filing.screenshot else { return Ok(()) };
            tracker.attach(&key, "failure.jpg", &bench.account.store().read_file(name).await?).await
        }
        .await;
        let troubles = [
            ("It could not be linked back", noted.as_ref().err()),
            ("The screenshot could not be attached", attached.as_ref().err()),
        ];
        let troubles: String =
            troubles.into_iter().filter_map(|(what, error)| Some(format!(" {what}: {}", error?))).collect();
        Ok(noted.into_iter().fold(Outcome::done(format!("Created {key}.{troubles}")), |outcome, id| {
            outcome.with_link(&key, Record::Stored(Kind::Defect, id))
        }))
    }
}

/// Link a tracker's existing bug to the test cases that cover it. Nothing is written to the tracker.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkDefect {
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    key: String,
    test_cases: Vec<Id>,
    /// The bug's own.
    title: Option<String>,
}

declare!(LinkDefect, "link_defect", "Link defect", Write);

#[async_trait]
impl WriteTool<Workbench> for LinkDefect {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (key, cases) = (
            tracker_of(project.account()).await?.key_in(&self.key)?,
            project.records().test_cases(&self.test_cases).await?,
        );
        ensure!(!cases.is_empty(), "Give the test cases.");
        let defect = Field::new("", "Defect", format!("{key} {}", self.title.as_deref().unwrap_or_default()));
        Ok(Preview {
            summary: format!("{key} to {}", titles_of(&cases)),
            fields: vec![defect, cases_field(&cases)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let tracker = tracker_of(project.account()).await?;
        let key = tracker.key_in(&self.key)?;
        let id = match project.records().named::<Defect>(&key).await? {
            Some(known) => known.id,
            None => {
                project
                    .create_record(
                        Kind::Defect,
                        json!({ "key": key, "title": self.title.unwrap_or_default(), "url": tracker.url_of(&key) }),
                        false,
                        permit,
                    )
                    .await?
            }
        };
        project.link(id, &self.test_cases, permit).await?;
        Ok(Outcome::done(format!("Linked {key}.")).with_link(key, Record::Stored(Kind::Defect, id)))
    }
}

/// A table may hold a password as it stands, which a tracker's readers must not get.
fn is_a_credential(token: &str) -> bool {
    ["pass", "pwd", "secret", "token", "key"].iter().any(|word| token.to_lowercase().contains(word))
}
