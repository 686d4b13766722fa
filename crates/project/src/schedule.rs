//! When a run is due.

use anyhow::{Context, Result, anyhow, ensure};
use croner::Cron;
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_protocol::{Kind, Timestamp};
use signoff_steps::{Token, Value};

use crate::Content;

/// Runs tests at set times, with no card. With no suite, folder or query, it runs them all.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    pub name: String,
    /// Minute, hour, day, month and weekday, as in: 0 2 * * MON-FRI
    pub cron: String,
    /// Such as Europe/Berlin. By default UTC.
    #[serde(default)]
    pub time_zone: String,
    #[serde(default)]
    pub suite: String,
    #[serde(default)]
    pub folder: String,
    /// Words that a test case must hold.
    #[serde(default)]
    pub query: String,
    #[serde(default)]
    pub environment: String,
    /// An app or a dynamic app, on whose newest build it runs.
    #[serde(default)]
    pub app: String,
    /// An address that is sent each result, or a {{secret.NAME}} that holds one.
    #[serde(default)]
    pub webhook: String,
    #[serde(default)]
    pub paused: bool,
}

impl Schedule {
    fn clock(&self, at: Timestamp) -> Result<(Cron, ZonedDateTime)> {
        let cron = self
            .cron
            .parse()
            .map_err(|error| anyhow!("\"{}\" is not a cron expression, such as 0 2 * * MON-FRI: {error}", self.cron))?;
        let zone = TimeZone::get(&self.time_zone)
            .ok()
            .with_context(|| format!("\"{}\" is not a time zone, such as Europe/Berlin.", self.time_zone))?;
        Ok((cron, jiff::Timestamp::from_second(at.div_euclid(1000))?.to_zoned_datetime(zone)))
    }

    pub fn next_times(&self, after: Timestamp, count: usize) -> Result<Vec<String>> {
        let (cron, now) = self.clock(after)?;
        Ok(cron.iter_after(now).take(count).map(|time| time.strftime("%a %Y-%m-%d %H:%M %Z").to_string()).collect())
    }

    /// The first time at which it is due after `last`.
    pub fn due_after(&self, last: Timestamp) -> Result<Option<Timestamp>> {
        let (cron, last) = self.clock(last)?;
        Ok(cron.iter_after(last).next().filter(|_| !self.paused).map(|due| due.timestamp().as_millisecond()))
    }

    /// The name of the secret that holds its webhook, if one does.
    pub fn webhook_secret(&self) -> Option<String> {
        if let Token::Secret(name) = Value::parse(&self.webhook).ok()?.as_token()? { Some(name.clone()) } else { None }
    }
}

impl Content for Schedule {
    const KIND: Kind = Kind::Schedule;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        let words = self.clock(0).map(|(cron, _)| cron.describe()).unwrap_or_default();
        format!("{}{} ({})", if self.paused { "Paused. " } else { "" }, words.trim_end_matches('.'), self.time_zone)
    }

    fn checked(mut self) -> Result<Self> {
        self.name = crate::records::tidy_name(&self.name, "A schedule's name")?;
        self.folder = crate::tidy_path(&self.folder)?;
        [&mut self.cron, &mut self.time_zone, &mut self.suite, &mut self.environment, &mut self.webhook]
            .into_iter()
            .for_each(|text| *text = text.trim().into());
        self.time_zone = Some(self.time_zone).filter(|zone| !zone.is_empty()).unwrap_or("UTC".into());
        ensure!(!self.next_times(0, 1)?.is_empty(), "\"{}\" never comes.", self.cron);
        let is_an_address = crate::origin_of(&self.webhook).is_some_and(|origin| origin.starts_with("http"));
        ensure!(
            self.webhook.is_empty() || is_an_address || self.webhook_secret().is_some(),
            "The webhook must be a full address, or one secret."
        );
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nightly_run_comes_once_on_the_nights_that_the_clocks_change() {
        let schedule = Schedule {
            name: "n".into(),
            cron: "30 2 * * *".into(),
            time_zone: "Europe/Berlin".into(),
            ..Schedule::default()
        };
        for (from, days) in [("2027-03-27T12:00Z", ["03-28", "03-29"]), ("2027-10-30T12:00Z", ["10-31", "11-01"])] {
            let first = schedule.due_after(from.parse::<jiff::Timestamp>().unwrap().as_millisecond()).unwrap().unwrap();
            // A server that was down may fire it late, within the hour that is repeated.
            let times = [first, schedule.due_after(first + 40 * 60_000).unwrap().unwrap()];
            assert_eq!(
                times.map(|time| jiff::Timestamp::from_millisecond(time).unwrap().to_string()[5..10].to_string()),
                days
            );
        }
    }
}
