//! The steps that read something off the page and keep it.

use signoff_browser::{Match, Purpose, Session};
use signoff_steps::{Fact, Target};

use crate::failure::excerpt;
use crate::retry::Retry;
use crate::{Failure, Player};

impl Player {
    async fn find_settled(&mut self, session: &Session, target: &Target, purpose: Purpose) -> Result<Match, Failure> {
        // Nothing retries a value that was read too early.
        self.await_reaction(session).await?;
        let mut retry = Retry::until(self.deadline());
        loop {
            let attempt = self.find(session, target, purpose, retry.is_last).await;
            if let Some(found) = retry.judge(session, attempt).await {
                return found;
            }
        }
    }

    fn keep(&mut self, name: &str, text: String, is_a_password: bool) {
        self.played.note = (!is_a_password).then(|| format!("{name} is {}", excerpt(&text)));
        self.values.remember(name, text);
    }

    pub(crate) async fn remember_text_of(&mut self, target: &Target, name: &str) -> Result<(), Failure> {
        let session = self.session().await?;
        let facts = self.find_settled(&session, target, Purpose::Read).await?.facts;
        self.keep(name, facts.text.unwrap_or_default(), facts.password);
        Ok(())
    }

    pub(crate) async fn remember_fact(&mut self, fact: &Fact, name: &str) -> Result<(), Failure> {
        let session = self.session().await?;
        session.require_a_page()?;
        self.await_reaction(&session).await?;
        let (text, is_a_password) = match fact {
            Fact::Title => (session.title().await?, false),
            Fact::Count(target) => {
                let mut all = self.meaning_of(target);
                all.ordinal = None;
                (session.search(&self.query(&all)?, Purpose::Exist, true).await?.len().to_string(), false)
            }
            Fact::Attribute(attribute, target) => {
                let purpose = if target.is_a_selector() { Purpose::Exist } else { Purpose::State };
                let Match { element, facts } = self.find_settled(&session, target, purpose).await?;
                (session.attribute_of(&element, &self.values.resolve(attribute)?).await?, facts.password)
            }
        };
        self.keep(name, text, is_a_password);
        Ok(())
    }
}
