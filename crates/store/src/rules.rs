//! What a project's admins have laid down, and the hosts that the server may reach for it.

use anyhow::{Context, Result, ensure};
use signoff_project::{Schedule, checked_hosts, host_and_port, is_listed};
use signoff_protocol::{Id, Rules, Topic};

use crate::{Account, Store};

pub(crate) const RULES: &str = "rules";

impl Store {
    pub(crate) async fn has_several_users(&self) -> Result<bool> {
        Ok(self.rows::<Id>("SELECT id FROM users LIMIT 2".into()).await?.len() > 1)
    }
}

impl Account {
    pub async fn rules(&self) -> Result<Rules> {
        Ok(self.setting(None, RULES).await?.unwrap_or_default())
    }

    pub async fn save_rules(&self, rules: Rules) -> Result<()> {
        ensure!(rules.evidence_days <= 3650, "Evidence is kept for at most 3,650 days, or with 0 for good.");
        let (rules, writing) = (Rules { hosts: checked_hosts(&rules.hosts)?, ..rules }, self.store.write().await?);
        self.write_setting(&writing, None, RULES, Some(&rules)).await?;
        let lists = [("Always asks", &rules.always_ask), ("Forbidden", &rules.forbidden), ("Hosts", &rules.hosts)];
        let lists = lists.map(|(label, list)| {
            format!("{label}: {}. ", if list.is_empty() { "none".into() } else { list.join(", ") })
        });
        self.audit_edit(&writing, format!("{}Days of evidence: {}", lists.concat(), rules.evidence_days)).await?;
        writing.commit().await.map(|()| self.announce(Topic::Settings))
    }

    pub async fn require_host(&self, host: &str, port: u16) -> Result<()> {
        ensure!(
            !self.store.has_several_users().await? || is_listed(&self.rules().await?.hosts, host, port),
            "{host}:{port} is not among this project's allowed hosts, which an admin lists in Settings, under Team"
        );
        Ok(())
    }

    /// For every request that the server makes to an address that a user gave.
    pub async fn require_address(&self, address: &str) -> Result<()> {
        if !self.store.has_several_users().await? {
            return Ok(());
        }
        let (host, port) = host_and_port(address).context("That is no full address, such as https://example.com.")?;
        self.require_host(&host, port).await
    }

    /// The only user chose these, so they go on working when a second one comes.
    pub(crate) async fn list_the_hosts_in_use(&self) -> Result<()> {
        if self.store.has_several_users().await? {
            return Ok(());
        }
        for (project, _) in self.projects().await? {
            let own = self.store.account(self.user, project).await?;
            let mut addresses: Vec<String> = self
                .store
                .rows(format!("SELECT DISTINCT site FROM test_cases WHERE project_id = {project} AND trashed = FALSE"))
                .await?;
            for environment in own.environments().await? {
                addresses
                    .extend([environment.base_url, environment.inbox].into_iter().chain(environment.sign_in_origins));
            }
            for schedule in own.records().all::<Schedule>().await?.into_iter().map(|stored| stored.content) {
                let secret = schedule.webhook_secret().and_then(|name| Some(own.secrets().get(&name)?.value.clone()));
                addresses.push(secret.unwrap_or(schedule.webhook));
            }
            let mut rules = own.rules().await?;
            rules.hosts.extend(
                addresses
                    .iter()
                    .filter_map(|address| host_and_port(address))
                    .map(|(host, port)| format!("{host}:{port}")),
            );
            own.set_setting(None, RULES, &Rules { hosts: checked_hosts(&rules.hosts)?, ..rules }).await?;
        }
        Ok(())
    }
}
