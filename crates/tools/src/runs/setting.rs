//! The environment and the secrets with which a stored test runs.

use std::sync::Arc;

use signoff_protocol::{Environment, TestContent};
use signoff_runner::Options;
use signoff_store::Account;

use crate::origins_in;

/// The environment whose base URL is on `site`. It gives a test its settings, but the test keeps its own base URL.
pub(crate) fn environment_of(site: &str, all: &[Environment]) -> Environment {
    let origin = signoff_project::origin_of(site);
    let found =
        all.iter().find(|environment| origin.is_some() && signoff_project::origin_of(&environment.base_url) == origin);
    found.cloned().unwrap_or_default()
}

/// The sites that a test opens when it runs with `options`.
pub(super) fn sites_of(content: &TestContent, options: &Options) -> Vec<String> {
    let base = options.base_url.as_ref().map_or(&*options.environment.base_url, url::Url::as_str);
    let opened = content.steps.iter().filter(|step| step.starts_with("Open ")).map(String::as_str);
    [base].into_iter().chain(opened).flat_map(origins_in).collect()
}

/// With no `chosen` environment, the test runs on its own site.
pub(super) fn options_for(
    content: &TestContent,
    chosen: Option<&Environment>,
    all: &[Environment],
    account: &Account,
) -> Options {
    let mut options = Options {
        environment: chosen.cloned().unwrap_or_else(|| environment_of(&content.base_url, all)),
        base_url: content.base_url.parse().ok().filter(|_| chosen.is_none()),
        source: Some(Arc::new(account.clone())),
        ..Options::default()
    };
    options.secrets = account.secrets_for(&sites_of(content, &options));
    options
}
