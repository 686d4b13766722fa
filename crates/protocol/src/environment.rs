//! Where tests run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An empty text is a setting that is not made. Variables, headers and logins may hold `{{secret.NAME}}`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Environment {
    pub name: String,
    pub base_url: String,
    pub variables: BTreeMap<String, String>,
    /// Such as `390x844`.
    pub viewport: String,
    /// Other sites on which this one's people log in.
    pub sign_in_origins: Vec<String>,
    pub headers: BTreeMap<String, String>,
    /// `USER:PASSWORD`, for HTTP basic authentication.
    pub basic_login: String,
    /// Mailpit's web address, or an `imap://` or `imaps://` one.
    pub inbox: String,
    /// `USER:PASSWORD`
    pub inbox_login: String,
    /// For the addresses that tests make up.
    pub mail_domain: String,
    pub allow_untrusted_certificates: bool,
    /// Its data does not matter, so a test may be replayed there unasked.
    pub disposable: bool,
}

impl Environment {
    /// The texts that may hold tokens.
    pub fn templates(&self) -> impl Iterator<Item = &String> {
        self.variables.values().chain(self.headers.values()).chain([&self.basic_login, &self.inbox_login])
    }
}
