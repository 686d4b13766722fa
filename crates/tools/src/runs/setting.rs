//! The environment and the secrets with which a stored test runs.

use std::sync::Arc;

use anyhow::Result;
use signoff_project::{Keywords, Repository, Source, Test};
use signoff_protocol::{Environment, TestContent};
use signoff_runner::Options;
use signoff_store::Account;

use crate::origins_in;

/// The environment whose base URL is on `site`. It gives a test its settings, but the test keeps its own base URL.
pub(crate) fn environment_of(site: &str, all: &[Environment]) -> Environment {
    let origin = signoff_project::origin_of(site);
    let found =
        all.iter().find(|environment| origin.is_some() && signoff_project::origin_of(&environment.base_url) == origin);
    let usual =
        || all.iter().find(|environment| environment.name.eq_ignore_ascii_case(signoff_project::DEFAULT_ENVIRONMENT));
    found.or_else(usual).cloned().unwrap_or_default()
}

/// The sites that a test opens when it runs with `options`.
pub(super) fn sites_of(content: &TestContent, options: &Options) -> Vec<String> {
    let base = options.base_url.as_ref().map_or(&*options.environment.base_url, url::Url::as_str);
    let opened = content.steps.iter().filter(|step| step.starts_with("Open ")).map(String::as_str);
    [base].into_iter().chain(opened).flat_map(origins_in).collect()
}

/// What all the tests of a run share.
pub(super) struct Setting {
    /// With none, each test runs on its own site.
    chosen: Option<Environment>,
    all: Vec<Environment>,
    build: Option<url::Url>,
    source: Arc<Project>,
}

impl Setting {
    pub async fn new(
        account: &Account,
        environment: Option<&str>,
        all: Vec<Environment>,
        keywords: Arc<Keywords>,
    ) -> Result<Self> {
        let chosen = match environment.filter(|name| !name.is_empty()) {
            Some(name) => Some(account.environment(name).await?),
            None => None,
        };
        Ok(Self { chosen, all, build: None, source: Arc::new(Project { account: account.clone(), keywords }) })
    }

    /// Every test then runs on that build, whatever its own site.
    pub fn at(self, build: Option<&str>) -> Result<Self> {
        Ok(Self { build: build.map(str::parse).transpose()?, ..self })
    }

    /// Why a test that was on `origins` says nothing of the build, if it does not.
    pub fn missed_the_build(&self, content: &TestContent, origins: &[String]) -> Option<String> {
        let build = self.build.as_ref()?.origin().ascii_serialization();
        let own = signoff_project::origin_of(&content.base_url).filter(|own| *own != build && origins.contains(own));
        let place = own
            .or_else(|| (!origins.contains(&build)).then(|| origins.first().map_or("no page".into(), String::clone)))?;
        Some(format!("it ran on {place}, and not on the build. Write its addresses with no site, as in Open /cart"))
    }

    pub fn options_for(&self, content: &TestContent) -> Options {
        let mut options = Options {
            environment: self.chosen.clone().unwrap_or_else(|| environment_of(&content.base_url, &self.all)),
            base_url: self.build.clone().or(content.base_url.parse().ok().filter(|_| self.chosen.is_none())),
            source: Some(self.source.clone()),
            ..Options::default()
        };
        options.secrets = self.source.account.secrets_for(&sites_of(content, &options));
        options
    }
}

/// The keywords stay as they were when the run began.
struct Project {
    account: Account,
    keywords: Arc<Keywords>,
}

#[async_trait::async_trait]
impl Source for Project {
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>> {
        self.account.tests_titled(title).await
    }

    async fn repository_for(&self, test: &Test) -> Result<Arc<Repository>> {
        self.account.repository_for(test).await
    }

    async fn kept_login(&self, role: &str) -> Result<Option<String>> {
        self.account.kept_login(role).await
    }

    async fn stored_file(&self, name: &str) -> Result<Option<signoff_project::TestFile>> {
        self.account.stored_file(name).await
    }

    async fn keywords(&self) -> Result<Arc<Keywords>> {
        Ok(self.keywords.clone())
    }
}
