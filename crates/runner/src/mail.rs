//! The mail steps.

use std::collections::HashMap;
use std::time::Duration;

use signoff_mail::{Inbox, Letter, Place};
use signoff_steps::Value;
use tokio::time::Instant;
use url::Url;

use crate::{Failure, Player};

/// Mail often goes through a queue, so it gets this many time-outs to arrive.
const PATIENCE: u32 = 6;
const POLL_INTERVAL: Duration = Duration::from_millis(150);

pub(crate) struct Mailbox {
    inbox: Inbox,
    /// The last letter that was used, by its recipient and by what was taken from it. The next such step wants a later one.
    used: HashMap<(String, &'static str), Place>,
}

impl Player {
    /// Must come before the step that sends the mail, since only what arrives from now on counts.
    pub async fn watch_inbox(&mut self) -> Result<(), Failure> {
        let environment = self.options.environment.clone();
        let address = environment.inbox.parse().map_err(|_| "mail steps need an environment with an inbox")?;
        if let Some((host, port)) = signoff_project::host_and_port(&environment.inbox) {
            self.browser.may_reach_directly(&host, port).await?;
        }
        let mut resolve = |template: &str| self.values.resolve(&Value::parse(template)?);
        let login = match environment.inbox_login.split_once(':') {
            Some((user, password)) => Some((resolve(user)?, resolve(password)?)),
            None => None,
        };
        let inbox =
            Inbox::open(address, login).await.map_err(|error| self.values.secrets.redact(&format!("{error:#}")))?;
        self.mailbox = Some(Mailbox { inbox, used: HashMap::new() });
        Ok(())
    }

    async fn next_letter(&mut self, to: &Value, wanted: &'static str) -> Result<Letter, Failure> {
        let recipient = self.values.resolve(to)?.trim().to_lowercase();
        let patience = self.options.timeout * PATIENCE;
        let deadline = Instant::now() + patience;
        if self.mailbox.is_none() {
            self.watch_inbox().await?;
        }
        while let Some(Mailbox { inbox, used }) = self.mailbox.as_mut().filter(|_| Instant::now() < deadline) {
            let last = used.entry((recipient.clone(), wanted)).or_default();
            if let Some((place, letter)) =
                inbox.latest_to(&recipient, *last).await.map_err(|error| format!("{error:#}"))?
            {
                *last = place;
                self.played.note = Some(format!("The email is \"{}\".", letter.subject));
                return Ok(letter);
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        Err(Failure::untrue(format!("no new email to {recipient} came within {:.0} s", patience.as_secs_f64())))
    }

    pub(crate) async fn link_in_email(&mut self, to: &Value) -> Result<Url, Failure> {
        let letter = self.next_letter(to, "link").await?;
        Ok(letter.link(self.base_url()).map_err(|error| error.to_string())?)
    }

    pub(crate) async fn remember_email_code(&mut self, to: &Value, name: &str) -> Result<(), Failure> {
        let code = self.next_letter(to, "code").await?.code().map_err(|error| error.to_string())?;
        self.values.remember(name, code);
        Ok(())
    }
}
