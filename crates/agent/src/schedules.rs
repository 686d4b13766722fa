//! Starts the runs that are due, and tells their webhooks how they went.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use signoff_gate::Declared;
use signoff_project::Schedule;
use signoff_protocol::{Caller, Id, Mode, Record, Timestamp, Topic, Verdict};
use signoff_store::{Account, Change, Store, now};
use signoff_tools::RunTests;
use tokio::task::JoinHandle;

use crate::Agent;

/// The machine may have slept, or its clock been set.
const LONGEST_SLEEP_MS: i64 = 30_000;

impl Agent {
    /// It never returns. `origin` is where people reach this server.
    pub async fn keep_schedules(self: Arc<Self>, store: Store, origin: String) {
        let (mut changes, mut under_way) = (store.changes(), HashMap::new());
        loop {
            let next = self
                .fire_what_is_due(&store, &origin, &mut under_way)
                .await
                .inspect_err(|error| tracing::error!("the schedules cannot be read: {error:#}"));
            let sleep = next.ok().flatten().map_or(LONGEST_SLEEP_MS, |next| (next - now()).clamp(1, LONGEST_SLEEP_MS));
            let an_edit = async {
                while changes
                    .recv()
                    .await
                    .is_ok_and(|change| !matches!(change, Change::Topic { topic: Topic::Project, .. }))
                {
                }
            };
            tokio::select! {
                () = an_edit => {}
                () = tokio::time::sleep(Duration::from_millis(sleep as u64)) => {}
            }
        }
    }

    /// Returns when to look again. Times that were missed, or that come while its last run goes on, make one run.
    async fn fire_what_is_due(
        self: &Arc<Self>,
        store: &Store,
        origin: &str,
        under_way: &mut HashMap<Id, JoinHandle<()>>,
    ) -> Result<Option<Timestamp>> {
        under_way.retain(|_, run| !run.is_finished());
        // Only the server that began a run knows that it is still going on.
        if !store.is_the_eldest().await? {
            return Ok(Some(now() + 5000));
        }
        let mut next = Vec::new();
        for (account, schedule, since) in store.schedules().await? {
            let due = schedule
                .content
                .due_after(since)
                .inspect_err(|error| tracing::error!("the schedule {} cannot be kept: {error:#}", schedule.id));
            let Ok(Some(due)) = due else { continue };
            next.push(if due > now() { due } else { now() + 500 });
            if due <= now() && !under_way.contains_key(&schedule.id) && store.claim_firing(schedule.id, due).await? {
                let (agent, origin) = (self.clone(), origin.to_string());
                under_way.insert(
                    schedule.id,
                    tokio::spawn(async move {
                        if let Err(error) = agent.fire(&account, &schedule.content, &origin).await {
                            tracing::warn!("the schedule \"{}\": {error:#}", schedule.name);
                        }
                    }),
                );
            }
        }
        Ok(next.into_iter().min())
    }

    async fn fire(&self, account: &Account, schedule: &Schedule, origin: &str) -> Result<()> {
        let Schedule { name, suite, folder, query, environment, app, .. } = schedule;
        let input = json!({ "name": name, "suite": suite, "folder": folder, "query": query, "environment": environment, "app": app });
        let outcome = self.call_at_once(account, RunTests::NAME, input, Caller::Unattended, Mode::Agent).await?;
        let mut message = json!({ "text": format!("{name}: {}", outcome.summary), "schedule": name, "project": account.project_name, "verdict": Verdict::Failed });
        if let Some(record @ Record::Run(id)) = outcome.links.first().map(|link| &link.record) {
            let (run, failed) =
                (account.records().run(*id).await?, account.records().results_in(*id, &[Verdict::Failed], 0).await?);
            (message["run"], message["verdict"], message["counts"]) =
                (json!(id), json!(run.verdict()), json!(run.counts));
            message["failed"] = failed.items.into_iter().map(|result| Value::from(result.title)).collect();
            message["url"] = format!("{origin}{}", account.path_to(&record.path())).into();
        } else {
            tracing::warn!("the schedule \"{name}\" could not run: {}", outcome.summary);
        }
        let address = match schedule.webhook_secret() {
            Some(secret) => {
                account.secrets().get(&secret).with_context(|| format!("the secret {secret} is not set"))?.value.clone()
            }
            None if schedule.webhook.is_empty() => return Ok(()),
            None => schedule.webhook.clone(),
        };
        account.require_address(&address).await.context("its webhook was not told")?;
        signoff_trackers::post_webhook(&address, &message).await.context("its webhook was not told")
    }
}
