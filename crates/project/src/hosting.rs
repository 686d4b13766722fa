//! The records by which a test browser reaches what is on no public site: uploaded builds, and tunnels.

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_protocol::Kind;
use wildmatch::WildMatch;

use crate::records::tidy_name;
use crate::{Content, checked_hosts};

/// An application under test, whose builds are uploaded.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct App {
    pub name: String,
    #[serde(default)]
    pub description: String,
}

fn app_name(name: &str) -> Result<String> {
    ensure!(!name.contains('@'), "An app's name has no @, which comes before a version.");
    tidy_name(name, "An app's name")
}

impl Content for App {
    const KIND: Kind = Kind::App;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        self.description.clone()
    }

    fn checked(self) -> Result<Self> {
        Ok(Self { name: app_name(&self.name)?, ..self })
    }
}

/// A name that follows the newest build of an app whose version fits a rule.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DynamicApp {
    pub name: String,
    /// The app's name.
    pub app: String,
    /// Such as 2.* or *-rc*. By default any.
    #[serde(default)]
    pub versions: String,
}

impl DynamicApp {
    pub fn follows(&self, version: &str) -> bool {
        WildMatch::new_case_insensitive(&self.versions).matches(version)
    }
}

impl Content for DynamicApp {
    const KIND: Kind = Kind::DynamicApp;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        format!("The newest build of {} whose version is {}", self.app, self.versions)
    }

    fn checked(self) -> Result<Self> {
        let versions = if self.versions.trim().is_empty() { "*".into() } else { tidy_name(&self.versions, "A rule")? };
        Ok(Self { name: app_name(&self.name)?, app: app_name(&self.app)?, versions })
    }
}

/// A way from this project's test browsers into a private network, where `signoff tunnel` runs.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tunnel {
    pub name: String,
    /// Such as shop.internal, *.corp.test or 10.0.0.7:8080.
    pub hosts: Vec<String>,
}

impl Content for Tunnel {
    const KIND: Kind = Kind::Tunnel;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        self.hosts.join(", ")
    }

    fn checked(self) -> Result<Self> {
        let (name, hosts) = (self.name.trim(), checked_hosts(&self.hosts)?);
        ensure!(
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)),
            "A tunnel's name goes into a command, so it has only letters, digits, -, _ and full stops."
        );
        ensure!(!hosts.is_empty(), "A tunnel needs the hosts that it leads to.");
        Ok(Self { name: tidy_name(name, "A tunnel's name")?, hosts })
    }
}
