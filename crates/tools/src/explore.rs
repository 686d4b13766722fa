//! `explore_site`: the explorer, with a project as its host.

use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_explore::{Host, Progress, Scope, explore};
use signoff_gate::{ActionTool, Journal, Permit};
use signoff_project::{Test, origin_of};
use signoff_protocol::{
    Bug, Discovery, EXPLORE_TOOL, EXPLORED_SUITE, Environment, Event, Field, Outcome, Preview, Record, Seq,
    TestContent, TestObject,
};
use signoff_runner::{Options, missing_secrets_in_words};
use signoff_store::{Account, Draft};

use crate::catalogue::{put_into_suite, suite_label};
use crate::runs::environment_of;
use crate::{Workbench, counted, declare};

const USUAL_SECONDS: u64 = 300;

/// Map a site, walk its journeys, and save tests and bugs. It goes on from an unfinished exploration of the same scope.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExploreSite {
    /// Where to start.
    pub url: String,
    /// Only the journeys that these words are about. A word with - in front is left alone.
    pub focus: Option<String>,
    /// Each as USER:SECRET_NAME, where the secret holds its password.
    pub accounts: Option<Vec<String>>,
    /// The suite for the tests, which is created if it is new.
    pub suite: Option<String>,
    /// The time budget.
    pub seconds: Option<u64>,
    /// Allow test card numbers to be entered.
    pub test_shop: Option<bool>,
}
declare!(ExploreSite, EXPLORE_TOOL, "Explore", Write);

impl ExploreSite {
    async fn scope(&self, account: &Account) -> Result<(Scope, Environment)> {
        let written = self.url.trim();
        let start = if written.contains("://") { written.into() } else { signoff_runner::with_scheme(written) }
            .parse()
            .ok()
            .filter(|url: &url::Url| url.scheme().starts_with("http"));
        let start = start.with_context(|| format!("\"{}\" is not the address of a site.", self.url))?;
        let seconds = self.seconds.unwrap_or(USUAL_SECONDS);
        ensure!(Scope::BUDGETS.contains(&seconds), "The time budget is from 5 seconds to 4 hours.");
        let accounts =
            self.accounts.iter().flatten().map(|account| account.parse().map_err(Error::msg)).collect::<Result<_>>()?;
        let environment = environment_of(start.as_str(), &account.environments().await?);
        let scope = Scope {
            origins: [start.origin().ascii_serialization()]
                .into_iter()
                .chain(environment.sign_in_origins.clone())
                .collect(),
            start,
            accounts,
            budget: Duration::from_secs(seconds),
            focus: self.focus.clone().unwrap_or_default(),
            is_test_shop: self.test_shop == Some(true),
            taken_titles: Vec::new(),
        };
        Ok((scope, environment))
    }

    fn suite(&self) -> &str {
        self.suite.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(EXPLORED_SUITE)
    }
}

#[async_trait]
impl ActionTool<Workbench> for ExploreSite {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (scope, _) = self.scope(project.account()).await?;
        let secrets = project.account().secrets();
        let missing: Vec<&String> =
            scope.accounts.iter().map(|account| &account.secret).filter(|name| secrets.get(name).is_none()).collect();
        ensure!(missing.is_empty(), "It cannot log in, because {}.", missing_secrets_in_words(missing));
        let or = |text: String, otherwise: &str| if text.is_empty() { otherwise.into() } else { text };
        let users: Vec<&str> = scope.accounts.iter().map(|account| account.user.as_str()).collect();
        let seconds = scope.budget.as_secs() as usize;
        let (ruled_out, wanted): (Vec<String>, Vec<String>) =
            scope.focus_words().into_iter().partition(|word| word.starts_with('-'));
        let exceptions: String = ruled_out.iter().map(|word| word.replacen('-', ", not ", 1)).collect();
        let fields = vec![
            Field::new("", "Origins", scope.origins.join("\n")),
            Field::new("focus", "Focus", format!("{}{exceptions}", or(wanted.join(", "), "The whole site"))),
            Field::new("accounts", "Accounts", or(users.join("\n"), "None. It signs up, if the site lets it")),
            Field::new("suite", "Suite", suite_label(project, self.suite()).await?),
            Field::new(
                "seconds",
                "Time budget",
                if seconds.is_multiple_of(60) { counted(seconds / 60, "minute") } else { counted(seconds, "second") },
            ),
            Field::new(
                "test_shop",
                "Payment details",
                if scope.is_test_shop { "Test card numbers are entered" } else { "Never entered" },
            ),
        ];
        let verb = if project.account().checkpoint::<Progress>(&scope.key()).await?.is_some() {
            "Go on exploring"
        } else {
            "Explore"
        };
        let warning = "Forms will be submitted with made-up and invalid data, and each test is replayed. Allowing this covers those replays and the saves into the suite, which can be undone together. What is created on the site stays there.";
        Ok(Preview {
            summary: format!("{verb} {}", scope.start),
            fields,
            warnings: vec![warning.into()],
            is_always_asked: true,
            ..Preview::default()
        })
    }

    async fn act(self, bench: &Workbench, call: Seq, permit: Permit) -> Result<Outcome> {
        let (mut scope, environment) = self.scope(&bench.account).await?;
        let all = bench
            .account
            .records()
            .all_test_cases(&Default::default())
            .await?
            .into_iter()
            .map(|case| Test::stored(case.content));
        let (own, others): (Vec<Test>, Vec<Test>) =
            all.partition(|test| origin_of(&test.content.base_url).is_none_or(|site| scope.origins.contains(&site)));
        scope.taken_titles = others.into_iter().map(|test| test.content.title).collect();
        let options = Options { environment, secrets: bench.account.secrets_for(&scope.origins), ..Options::default() };
        let host = Project {
            bench,
            call,
            permit,
            suite: self.suite(),
            scope: scope.key(),
            has_a_model: bench.adviser.has_a_model(&bench.account).await?,
        };
        let earlier = bench.account.checkpoint(&host.scope).await?;
        let left = explore(
            &scope,
            &bench.services.browser(&bench.account).await?,
            options,
            own,
            earlier,
            &host,
            &bench.stop_signal(),
        )
        .await?;
        let report = bench.log.read(|transcript| transcript.explorations.get(&call).cloned()).unwrap_or_default();
        let summary = format!(
            "Saved {} to {}, and filed {}.{}",
            counted(report.tests.len(), "test"),
            self.suite(),
            counted(report.bugs.len(), "bug"),
            if left.is_finished() { "" } else { " There is more to do." }
        );
        let titles = report
            .tests
            .iter()
            .chain(&report.bugs)
            .fold(summary.clone(), |text, (title, _, place)| format!("{text}\n{title} ({place})"));
        Ok(Outcome::done(summary).with_detail(titles))
    }
}

struct Project<'a> {
    bench: &'a Workbench,
    call: Seq,
    permit: Permit,
    suite: &'a str,
    scope: String,
    has_a_model: bool,
}

#[async_trait]
impl Host for Project<'_> {
    async fn tell(&self, discovery: Discovery) -> Result<()> {
        self.bench.log.append(vec![Event::Discovered { call: self.call, discovery }]).await
    }

    async fn save(&self, test: TestContent, objects: Vec<TestObject>, bug: Option<Bug>) -> Result<String> {
        let (mut draft, permit, title) = (self.bench.log.begin().await?, &self.permit, test.title.clone());
        draft.put_objects(&objects, permit).await?;
        let id = draft.create_test_case(test, permit).await?;
        let (_, suite) = put_into_suite(&mut draft, self.suite, &[id], permit).await?;
        let record = match bug {
            Some(bug) => Record::Bug(draft.file_bug(bug, id, permit).await?),
            None => Record::TestCase(id),
        };
        self.bench
            .log
            .commit_part(draft, self.call, format!("Saved \"{title}\" to {suite} as test case {id}."))
            .await?;
        Ok(record.path())
    }

    async fn withdraw(&self, place: &str) -> Result<()> {
        let id = place.rsplit('/').next().unwrap_or_default().parse()?;
        let mut draft = self.bench.log.begin().await?;
        draft.set_trashed(id, true, &self.permit).await?;
        self.bench.log.commit_part(draft, self.call, format!("Moved test case {id} to the trash.")).await
    }

    async fn keep_picture(&self, jpeg: Vec<u8>) -> Result<String> {
        self.bench.account.store().save_picture(&jpeg).await
    }

    async fn checkpoint(&self, progress: &Progress) -> Result<()> {
        self.bench.account.set_checkpoint(&self.scope, Some(progress).filter(|progress| !progress.is_finished())).await
    }

    fn has_a_model(&self) -> bool {
        self.has_a_model
    }

    async fn consult(&self, instructions: &str, question: &str) -> Result<String> {
        self.bench.adviser.advise(&self.bench.account, instructions, question).await
    }
}
