//! Replays the saved tests once more at the end, when all of them have left their data on the site.
//!
//! A test that passed alone may have used up a quota, or had its record pushed off a list by what the others created.

use std::time::Duration;

use anyhow::Result;
use futures::{StreamExt, TryStreamExt};
use signoff_project::Test;
use signoff_protocol::{Discovery, TestContent};
use signoff_runner::run_test;
use tokio_util::sync::CancellationToken;

use crate::engine::{Explorer, WORKERS};
use crate::guard::Watch;

const TIME_FOR_A_TEST: Duration = Duration::from_millis(800);

/// How much of the budget is kept back for this.
pub(crate) fn time_needed(explorer: &Explorer<'_>) -> Duration {
    (TIME_FOR_A_TEST * explorer.saved.lock().len() as u32).min(explorer.scope.budget / 5)
}

pub(crate) async fn withdraw_worn_tests(explorer: &Explorer<'_>, stop: &CancellationToken) -> Result<()> {
    let saved = std::mem::take(&mut *explorer.saved.lock());
    let check = async |(content, place): (TestContent, String)| {
        let (title, test) = (content.title.clone(), Test::stored(content));
        let watch = Watch { explorer, takes_a_picture: false };
        let replay = || run_test(explorer.browser, &test, &explorer.options, &watch, stop);
        // One failure may be the doing of a test that ran beside it.
        if replay().await.evidence.failure().is_some()
            && let Some(step) = replay().await.evidence.failure()
            && !stop.is_cancelled()
        {
            explorer.host.withdraw(&place).await?;
            explorer.tell(Discovery::Withdrawn(title.clone())).await?;
            let cause = step.message.as_deref().unwrap_or_default();
            explorer
                .skip(&title, format!("It stopped passing once the other tests had run, at {}: {cause}", step.text))
                .await?;
        }
        Ok(())
    };
    futures::stream::iter(saved).map(Ok).try_for_each_concurrent(WORKERS, check).await
}
