use signoff_protocol::api::*;

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

impl Asked {
    /// The token is after the `#`, which no log or proxy sees.
    fn link_to_join(&self, token: String) -> String {
        format!("{}/join#{token}", self.server.addresses.origin_for_others(&self.host).0)
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(async |asked: Asked, AcceptInvitation { token }| asked.account.accept_invitation(&token).await)
        .endpoint(async |asked: Asked, SaveAccount { name, email, password, current_password }| {
            asked.account.save_person(&name, &email, &password, &current_password).await?;
            if password.is_empty() { Ok(()) } else { asked.account.end_sessions_but(&asked.cookie).await }
        })
        .endpoint(async |asked: Asked, SignOut { everywhere }| match everywhere {
            true => asked.account.end_sessions_but("").await,
            false => asked.account.end_session(&asked.cookie).await,
        })
        .endpoint(async |asked: Asked, GetTeam {}| asked.account.team().await)
        .endpoint(async |asked: Asked, Invite { role }| Ok(asked.link_to_join(asked.account.invite(role).await?)))
        .endpoint(async |asked: Asked, RevokeInvitation { id }| asked.account.revoke_invitation(id).await)
        .endpoint(async |asked: Asked, SetRole { user, role }| asked.account.set_role(user, role).await)
        .endpoint(async |asked: Asked, ResetPassword { user }| {
            Ok(asked.link_to_join(asked.account.password_link_for(user).await?))
        })
        .endpoint(async |asked: Asked, SaveRules { rules }| asked.account.save_rules(rules).await)
}
