//! `run_tests`, `rerun_tests` and `cancel_run`

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{ActionTool, Permit};
use signoff_project::{Test, runs_of};
use signoff_protocol::{
    Build, Caller, CaseFilter, Field, Id, Mark, Outcome, Preview, Record, Report, Reported, Seq, TestCase, Verdict,
};
use signoff_runner::{Needs, missing_secrets_in_words};
use signoff_store::{Account, Batch, Draft, Queued, Records};

use super::job::until;
use super::setting::{Setting, sites_of};
use crate::project::{Wanted, cases_field, titles_of, versions_of};
use crate::{Workbench, counted, declare};

/// After Stop, a turn waits so long for its tests' clean-up steps, which then go on without it.
const LONGEST_CLEAN_UP: std::time::Duration = std::time::Duration::from_secs(30);

/// Run saved test cases in clean browser sessions, and answer with their results. With no input, runs them all.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunTests {
    /// The ids of the test cases.
    ids: Option<Vec<Id>>,
    #[serde(flatten)]
    wanted: Wanted,
    /// The name of an environment. By default each test runs on its own site.
    environment: Option<String>,
    /// An app or a dynamic app whose newest build is the site, or APP@VERSION.
    app: Option<String>,
    /// What the list of runs calls it.
    #[schemars(skip)]
    name: Option<String>,
    /// From the Tests page, which runs what it lists.
    #[schemars(skip)]
    filter: Option<CaseFilter>,
}

declare!(RunTests, "run_tests", "Run tests", Write);

pub(crate) fn queued(title: &str) -> Reported {
    Reported {
        case: String::new(),
        file: String::new(),
        title: title.into(),
        verdict: Verdict::Queued,
        milliseconds: 0,
        evidence: Default::default(),
    }
}

impl RunTests {
    /// Those that the filter finds, and those that are named.
    async fn cases(&self, records: &Records<'_>) -> Result<Vec<TestCase>> {
        let filter = self.filter.clone().unwrap_or(self.wanted.filter(records).await?);
        let found = if self.ids.is_some() && filter == CaseFilter::default() {
            Vec::new()
        } else {
            records.test_case_ids(&filter).await?
        };
        let named = self.ids.clone().unwrap_or_default();
        let mut cases = records.test_cases(&[found, named.clone()].concat()).await?;
        cases.retain(|case| !case.content.marks.contains(&Mark::CalledOnly) || named.contains(&case.id));
        ensure!(!cases.is_empty(), "There is no test case to run.");
        ensure!(
            cases.iter().any(|case| !case.content.marks.contains(&Mark::Manual)),
            "A manual test is not run. Start a manual session for it."
        );
        Ok(cases)
    }

    async fn build(&self, account: &Account) -> Result<Option<Build>> {
        let Some(name) = self.app.as_deref().filter(|name| !name.trim().is_empty()) else { return Ok(None) };
        let build = account.build_named(name).await?;
        ensure!(
            build.origin.is_some(),
            "Version {} of {} is no zip with an index.html, so no test can run on it.",
            build.version,
            build.app
        );
        Ok(Some(build))
    }

    /// Each row and scenario, with the id of its test case.
    async fn tests(
        &self,
        cases: &[TestCase],
        records: &Records<'_>,
        account: &Account,
    ) -> Result<(Setting, Vec<(Id, Test)>)> {
        let keywords = Arc::new(records.keywords().await?);
        let mut tests = Vec::new();
        for case in cases {
            tests.extend(
                runs_of(Test::stored(case.content.clone()), account, &keywords)
                    .await
                    .into_iter()
                    .map(|test| (case.id, test)),
            );
        }
        let setting =
            Setting::new(account, self.environment.as_deref(), account.environments().await?, keywords).await?;
        Ok((setting.at(self.build(account).await?.and_then(|build| build.origin).as_deref())?, tests))
    }
}

#[async_trait]
impl ActionTool<Workbench> for RunTests {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let cases = self.cases(&project.records()).await?;
        let (setting, tests) = self.tests(&cases, &project.records(), project.account()).await?;
        let (mut sites, mut missing) = (BTreeSet::new(), BTreeSet::new());
        for (_, test) in tests.iter().filter(|(_, test)| !test.is(Mark::Manual)) {
            let options = setting.options_for(&test.content);
            sites.extend(sites_of(&test.content, &options));
            missing.extend(Needs::of(test, &options).await.missing_secrets.into_keys());
        }
        let manual = cases.iter().filter(|case| case.content.marks.contains(&Mark::Manual)).count();
        let warnings = [
            (!missing.is_empty())
                .then(|| format!("A test will fail at once, because {}.", missing_secrets_in_words(&missing))),
            (manual > 0).then(|| format!("{} will be skipped.", counted(manual, "manual test"))),
        ];
        let environment = self
            .environment
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| Field::new("environment", "Environment", name));
        Ok(Preview {
            summary: titles_of(&cases),
            fields: [cases_field(&cases), Field::new("", "Sites", Vec::from_iter(sites).join("\n"))]
                .into_iter()
                .chain(environment)
                .chain(
                    self.build(project.account())
                        .await?
                        .map(|build| Field::new("", "Build", format!("{} {}", build.app, build.version))),
                )
                .collect(),
            warnings: warnings.into_iter().flatten().collect(),
            versions: versions_of(&cases),
            ..Preview::default()
        })
    }

    async fn act(self, bench: &Workbench, call: Seq, permit: Permit) -> Result<Outcome> {
        let (account, records) = (&bench.account, bench.account.records());
        let cases = self.cases(&records).await?;
        let (setting, tests) = self.tests(&cases, &records, account).await?;
        let (build, services) = (self.build(account).await?, bench.services.clone());
        if !account.store().is_shared() {
            services.browser(account).await?;
        }
        let report = Report {
            name: self.name.or(self.wanted.suite).unwrap_or_else(|| titles_of(&cases).trim_matches('"').into()),
            environment: self.environment.clone().unwrap_or_default(),
            started_at: signoff_store::now(),
            results: tests.iter().map(|(_, test)| queued(&test.content.title)).collect(),
            app: build.as_ref().map(|build| format!("{}@{}", build.app, build.version)).unwrap_or_default(),
        };
        let (run, results) =
            account.create_run(&report, &Vec::from_iter(tests.iter().map(|(id, _)| Some(*id))), &permit).await?;
        let (versions, mut ids) =
            (HashMap::<Id, i64>::from_iter(versions_of(&cases)), results.iter().map(|result| result.id));
        let mut all = Vec::new();
        for rows in tests.chunk_by(|(one, _), (other, _)| one == other) {
            let numbered = rows.iter().enumerate().zip(&mut ids);
            all.extend(numbered.map(|((row, (case, _)), result)| Queued {
                result,
                case: *case,
                version: versions[case],
                place: (row, rows.len()),
            }));
        }
        let (user, project, base_url) = (account.user, account.project, build.and_then(|build| build.origin));
        let batch = |tests| Batch {
            user,
            project,
            run,
            environment: self.environment.clone(),
            base_url: base_url.clone(),
            tests,
        };
        if account.store().is_shared() {
            let batches = Vec::from_iter(
                shared_out(all, &tests, &setting, account.store().queue().await?.browsers).await.into_iter().map(batch),
            );
            account.enqueue(run, &batches, &permit).await?;
        } else {
            let (account, batch) = (account.clone(), batch(all));
            bench.services.work.spawn(async move {
                if let Err(error) = services.run_batch(account.store(), &batch).await {
                    tracing::error!("run {run} could not go on: {error:#}");
                }
            });
        }
        let record = match &results[..] {
            [only] if bench.caller_of(call) != Some(Caller::Unattended) => Record::Result(only.id),
            _ => Record::Run(run),
        };
        // A page follows the run by itself; a model needs the results in its answer.
        if bench.caller_of(call) == Some(Caller::Page) {
            return Ok(Outcome::done(format!("Started run {run}.")).with_link("Open result", record));
        }
        let has_ended = || until(account, || async { Ok(records.run(run).await?.verdict().is_final()) });
        match bench.stop_signal().run_until_cancelled(has_ended()).await {
            Some(ended) => ended?,
            None => {
                account.stop_run(run).await?;
                tokio::time::timeout(LONGEST_CLEAN_UP, has_ended()).await.unwrap_or(Ok(()))?;
            }
        }
        let detail = super::described(&records, run, 0).await?;
        Ok(Outcome::done(detail.lines().next().unwrap_or_default())
            .with_detail(&detail)
            .with_link("Open result", record))
    }
}

/// Small batches spread a run over the workers. Tests take turns at an account only within a batch, so if any changes
/// one, all that use one stay together.
async fn shared_out(all: Vec<Queued>, tests: &[(Id, Test)], setting: &Setting, browsers: u64) -> Vec<Vec<Queued>> {
    // A batch's tests share their logins, so it is as large as leaves no browser idle.
    let usual = (all.len() / (4 * browsers.max(1) as usize)).clamp(1, 8);
    let (mut together, mut free, mut changes_one) = (Vec::new(), Vec::new(), false);
    for (queued, (_, test)) in all.into_iter().zip(tests) {
        let needs = Needs::of(test, &setting.options_for(&test.content)).await;
        changes_one |= needs.changes_account;
        if needs.uses_an_account() { together.push(queued) } else { free.push(queued) }
    }
    let size = if changes_one { together.len() } else { usual };
    together.chunks(size).chain(free.chunks(usual)).map(<[Queued]>::to_vec).collect()
}

/// Run the test cases of an earlier run again, as they are now, and answer with their results.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RerunTests {
    run: Id,
    only_failed: Option<bool>,
    /// By default, that run's.
    environment: Option<String>,
}

declare!(RerunTests, "rerun_tests", "Re-run tests", Write);

impl RerunTests {
    async fn as_a_run(&self, records: &Records<'_>) -> Result<RunTests> {
        let (run, only_failed) = (records.run(self.run).await?, self.only_failed == Some(true));
        let results = records
            .all_results_in(run.id, if only_failed { &[Verdict::Failed, Verdict::Excused] } else { &[] })
            .await?;
        let trashed: BTreeSet<Id> =
            records.test_case_ids(&CaseFilter { trashed: true, ..CaseFilter::default() }).await?.into_iter().collect();
        let ids = results.iter().filter_map(|result| result.test_case).filter(|id| !trashed.contains(id)).collect();
        let name = if only_failed { format!("What failed in run {}", run.id) } else { run.name };
        Ok(RunTests {
            ids: Some(ids),
            environment: self.environment.clone().or(Some(run.environment)),
            name: Some(name),
            app: Some(run.app),
            ..RunTests::default()
        })
    }
}

#[async_trait]
impl ActionTool<Workbench> for RerunTests {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let preview = self.as_a_run(&project.records()).await?.preview(project).await?;
        Ok(Preview { summary: format!("{} of run {}", preview.summary, self.run), ..preview })
    }

    async fn act(self, bench: &Workbench, call: Seq, permit: Permit) -> Result<Outcome> {
        self.as_a_run(&bench.account.records()).await?.act(bench, call, permit).await
    }
}

/// Stop a run that is under way. Its clean-up steps still run.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CancelRun {
    run: Id,
}

declare!(CancelRun, "cancel_run", "Cancel run", Write);

#[async_trait]
impl ActionTool<Workbench> for CancelRun {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let run = project.records().run(self.run).await?;
        ensure!(!run.verdict().is_final(), "Run {} has ended.", run.id);
        Ok(Preview { summary: format!("Run {}: {}", run.id, run.name), ..Preview::default() })
    }

    async fn act(self, bench: &Workbench, _: Seq, _: Permit) -> Result<Outcome> {
        bench.account.stop_run(self.run).await?;
        Ok(Outcome::done(format!("Stopped run {}.", self.run)).with_link("Open run", Record::Run(self.run)))
    }
}
