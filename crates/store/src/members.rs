//! Who belongs to a project, and in which role.

use anyhow::{Context, Result, anyhow, ensure};
use signoff_protocol::{Id, Member, Role, Team, Topic};

use crate::store::Writing;
use crate::{Account, Change};

pub(crate) async fn admit(writing: &Writing, user: Id, project: Id, role: Role) -> Result<()> {
    let new = format!(
        "INSERT INTO members (user_id, project_id, role) VALUES ({user}, {project}, '{}') ON CONFLICT DO NOTHING",
        role.word()
    );
    ensure!(
        writing.change(new).await? == 1,
        "You are a member of that project already. The link is still good for somebody else."
    );
    Ok(())
}

impl Account {
    /// Unlike [`Self::role`], it is read now.
    pub async fn current_role(&self) -> Result<Option<Role>> {
        let own = format!("SELECT role FROM members WHERE user_id = {} AND project_id = {}", self.user, self.project);
        Ok(self.store.rows::<String>(own).await?.first().and_then(|word| Role::named(word)))
    }

    pub async fn require(&self, role: Role) -> Result<()> {
        role.refusal(self.current_role().await?).map_or(Ok(()), |refusal| Err(anyhow!(refusal)))
    }

    pub(crate) async fn members(&self) -> Result<Vec<Member>> {
        let all = format!(
            "SELECT u.id, u.name, u.email, m.role FROM members m JOIN users u ON u.id = m.user_id WHERE m.project_id = {} ORDER BY LOWER(u.name)",
            self.project
        );
        let member = |(user, name, email, role): (Id, String, Option<String>, String)| {
            Some(Member { user, name, email: email.unwrap_or_default(), role: Role::named(&role)? })
        };
        Ok(self.store.rows(all).await?.into_iter().filter_map(member).collect())
    }

    pub async fn team(&self) -> Result<Team> {
        Ok(Team {
            members: self.members().await?,
            invitations: if self.role == Some(Role::Admin) { self.invitations().await? } else { Vec::new() },
            rules: self.rules().await?,
            has_several_users: self.store.has_several_users().await?,
        })
    }

    /// With no `role`, they leave the project. What they wrote stays.
    pub async fn set_role(&self, user: Id, role: Option<Role>) -> Result<()> {
        let writing = self.store.write().await?;
        self.require(Role::Admin).await?;
        let (members, theirs) = (self.members().await?, format!("user_id = {user} AND project_id = {}", self.project));
        let name =
            &members.iter().find(|member| member.user == user).context("They are not a member of this project.")?.name;
        ensure!(
            role == Some(Role::Admin) || user != self.store.owners_id().await?,
            "The installation's owner is an admin of every project."
        );
        let (change, words) = match role.map(Role::word) {
            Some(role) => {
                (format!("UPDATE members SET role = '{role}' WHERE {theirs}"), format!("Gave {name} the role {role}"))
            }
            None => (format!("DELETE FROM members WHERE {theirs}"), format!("Removed {name} from the project")),
        };
        writing.execute(change).await?;
        // A link that they made would give back what has been taken.
        if role != Some(Role::Admin) {
            writing.execute(format!("DELETE FROM invitations WHERE {theirs}")).await?;
        }
        if role < Some(Role::Tester) {
            let heir = if user == self.user { self.store.owners_id().await? } else { self.user };
            writing
                .execute(format!("UPDATE records SET user_id = {heir} WHERE kind = 'schedule' AND {theirs}"))
                .await?;
        }
        if role.is_none() {
            writing
                .execute(format!("DELETE FROM settings WHERE {theirs} AND name LIKE '{}%'", crate::tokens::TOKEN))
                .await?;
            writing
                .execute(format!(
                    "DELETE FROM shares WHERE conversation_id IN (SELECT id FROM conversations WHERE {theirs})"
                ))
                .await?;
        }
        self.audit_edit(&writing, words).await?;
        writing.commit().await?;
        self.store.announce(Change::Access { user });
        self.announce(Topic::Settings);
        Ok(())
    }
}
