//! What refers to a record by its name, each in a few words.

use anyhow::{Error, Result};
use signoff_project::{Keyword, Keywords, Schedule, Test, runs_in};
use signoff_protocol::{CaseFilter, Kind, TestCase};
use signoff_steps::{Phrase, Step};

use crate::Records;

fn quoted_titles(cases: Vec<TestCase>) -> impl Iterator<Item = String> {
    cases.into_iter().map(|case| format!("\"{}\"", case.content.title))
}

impl Records<'_> {
    pub async fn users_of_keyword(&self, keyword: &Keyword) -> Result<Vec<String>> {
        let own = Keywords::from_iter([keyword.clone()]);
        let uses_it =
            |test: Test| own.resolved(test).document.steps().any(|(_, step)| matches!(step, Step::Keyword { .. }));
        let query =
            Phrase::parse(&keyword.phrase).map_err(Error::msg)?.shape().replace("{}", " ").replace(['"', '\''], " ");
        let mut cases = self.all_test_cases(&CaseFilter { query, ..CaseFilter::default() }).await?;
        cases.retain(|case| runs_in(Test::stored(case.content.clone())).into_iter().flatten().any(uses_it));
        let others = self.all::<Keyword>().await?.into_iter().filter(|other| uses_it(other.content.as_test()));
        Ok(quoted_titles(cases).chain(others.map(|other| format!("the keyword \"{}\"", other.name))).collect())
    }

    pub async fn users_of_suite(&self, name: &str) -> Result<Vec<String>> {
        let all = self.all::<Schedule>().await?.into_iter();
        let schedules = all.filter(|schedule| schedule.content.suite.to_lowercase() == name.to_lowercase());
        Ok(schedules.map(|schedule| format!("the schedule \"{}\"", schedule.name)).collect())
    }

    pub async fn users_of_table(&self, name: &str) -> Result<Vec<String>> {
        Ok(quoted_titles(self.all_test_cases(&CaseFilter { data: name.into(), ..CaseFilter::default() }).await?)
            .collect())
    }

    pub(crate) async fn users_of(&self, kind: &str, name: &str) -> Result<Vec<String>> {
        match Kind::ALL.into_iter().find(|known| known.name() == kind) {
            Some(Kind::Keyword) => self.users_of_keyword(&Keyword { phrase: name.into(), ..Keyword::default() }).await,
            Some(Kind::Suite) => self.users_of_suite(name).await,
            Some(Kind::TestData) => self.users_of_table(name).await,
            _ => Ok(Vec::new()),
        }
    }
}
