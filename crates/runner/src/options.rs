//! How tests are to be run.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use signoff_browser::Profile;
use signoff_project::{Keywords, Secrets, Source, Test, read_viewport};
use signoff_protocol::Environment;
use signoff_steps::Value;
use tokio::sync::watch;
use url::Url;

use crate::logins::Logins;
use crate::spares::Spares;
use crate::{Failure, Player};

#[derive(Clone)]
pub struct Options {
    pub environment: Environment,
    /// It comes before the environment's, and that before a test's own.
    pub base_url: Option<Url>,
    /// If there are any, pages are loaded from these alone.
    pub only_origins: Vec<String>,
    /// How long a step waits for its target, and a check for its claim to hold.
    pub timeout: Duration,
    pub secrets: Secrets,
    /// Repeats a run's made-up values. A new one is drawn if there is none.
    pub seed: Option<u64>,
    /// The values that `{{name}}` has from the start. They come before the environment's.
    pub variables: Vec<(String, String)>,
    /// How often [`crate::run_all`] tries a failed test again.
    pub retries: u8,
    /// Whether the elements that targets stand for are noted, for the object repository.
    pub records: bool,
    /// Whether those that the repository does not have yet get a picture.
    pub pictures_objects: bool,
    /// Where the files for `Upload` lie.
    pub uploads: Option<PathBuf>,
    pub source: Option<Arc<dyn Source>>,
    /// Receives the live view.
    pub screen: Option<watch::Sender<String>>,
    /// The clones of one value share it, so each run begins with a new one.
    pub commons: Commons,
}

/// What the tests of one run hand on to each other.
#[derive(Clone, Default)]
pub struct Commons {
    pub(crate) spares: Spares,
    pub(crate) logins: Logins,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            environment: Environment::default(),
            base_url: None,
            only_origins: Vec::new(),
            timeout: Duration::from_secs(5),
            secrets: Secrets::default(),
            seed: None,
            variables: Vec::new(),
            retries: 0,
            records: false,
            pictures_objects: false,
            uploads: None,
            source: None,
            screen: None,
            commons: Commons::default(),
        }
    }
}

impl Options {
    pub(crate) async fn keywords(&self) -> Result<Arc<Keywords>, Failure> {
        match &self.source {
            Some(source) => Ok(source.keywords().await.map_err(|error| format!("{error:#}"))?),
            None => Ok(Arc::default()),
        }
    }

    /// A row's cells come before the environment's variables, and may hold tokens as those do.
    pub(crate) fn for_row_of(&self, test: &Test) -> Self {
        let mut options = self.clone();
        options
            .environment
            .variables
            .retain(|name, _| test.row.iter().all(|(column, _)| !column.eq_ignore_ascii_case(name)));
        options.environment.variables.extend(test.row.iter().cloned());
        options
    }
}

impl Player {
    /// It applies to the sessions that are opened from now on.
    pub fn set_environment(&mut self, environment: Environment) {
        if let Ok(url) = environment.base_url.parse() {
            self.assume_base_url(url);
        }
        self.values.defaults = environment.variables.clone();
        self.values.mail_domain = environment.mail_domain.clone();
        self.options.environment = environment;
    }

    pub fn environment(&self) -> &Environment {
        &self.options.environment
    }

    pub(crate) fn profile(&mut self) -> Result<Profile, Failure> {
        let environment = self.options.environment.clone();
        let site = self.base_url().map(|url| url.origin().ascii_serialization());
        if site.is_none() && !(environment.headers.is_empty() && environment.basic_login.is_empty()) {
            return Err("headers and a basic login go only to the site under test, so give a base URL".into());
        }
        let mut for_the_site = |template: &str| self.outgoing(&Value::parse(template)?, site.as_deref());
        let headers = environment.headers.iter().map(|(name, value)| Ok((name.clone(), for_the_site(value)?)));
        let headers = headers.collect::<Result<_, Failure>>()?;
        let basic_login = match environment.basic_login.split_once(':') {
            Some((user, password)) => Some((for_the_site(user)?, for_the_site(password)?)),
            None => None,
        };
        Ok(Profile {
            viewport: read_viewport(&environment.viewport).unwrap_or(Profile::default().viewport),
            own_origins: site.into_iter().chain(environment.sign_in_origins).collect(),
            headers,
            only_origins: self.options.only_origins.clone(),
            basic_login,
            allows_untrusted_certificates: environment.allow_untrusted_certificates,
        })
    }
}
