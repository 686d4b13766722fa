use anyhow::Result;
use signoff_models::Model;
use signoff_protocol::ModelChoice;
use signoff_protocol::api::*;

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(overview)
        .endpoint(save_model)
        .endpoint(async |asked: Asked, TestModel { choice, key }| {
            Ok(Model::new(choice.clone(), key_for(&asked, &choice, key).await?)?.test().await?)
        })
        .endpoint(async |asked: Asked, SaveToolSettings { settings }| asked.account.set_tool_settings(settings).await)
        .endpoint(async |asked: Asked, ListEnvironments {}| {
            let with_file =
                |environment| signoff_project::environment_file(&environment).map(|file| (environment, file));
            asked.account.environments().await?.into_iter().map(with_file).collect()
        })
        .endpoint(async |asked: Asked, SaveEnvironment { environment, replacing }| {
            asked.account.save_environment(environment, replacing.as_deref()).await
        })
        .endpoint(async |asked: Asked, DeleteEnvironment { name }| asked.account.delete_environment(&name).await)
        .endpoint(async |asked: Asked, ListLogins {}| asked.account.kept_logins().await)
        .endpoint(async |asked: Asked, DeleteLogin { role }| asked.account.delete_login(&role).await)
        .endpoint(async |asked: Asked, ListSecrets {}| Ok(asked.account.secret_list()))
        .endpoint(async |asked: Asked, SaveSecret { name, value, origins }| match value {
            Some(value) => asked.account.declare_secret(name.trim(), &value, &origins).await,
            None => asked.account.save_secret(name.trim(), None, &origins).await,
        })
        .endpoint(async |asked: Asked, DeleteSecret { name }| asked.account.delete_secret(&name).await)
}

async fn overview(Asked { server, account, .. }: Asked, _: GetOverview) -> Result<Overview> {
    let saved = account.model().await?;
    let from_environment = saved.is_none();
    let model = saved.or_else(|| server.agent.default_model().cloned());
    Ok(Overview {
        model: model.map(|(choice, key)| ModelStatus { choice, has_key: !key.is_empty(), from_environment }),
        browser_problem: signoff_browser::find_program().err().map(|problem| problem.to_string()),
        demo_url: server.services.demo_url.clone(),
        tools: server.agent.tools(),
        tool_settings: account.tool_settings().await?,
        user_key: account.user_key,
        project: account.project_name,
    })
}

async fn save_model(asked: Asked, SaveModel { choice, key }: SaveModel) -> Result<()> {
    let Some(choice) = choice else { return asked.account.set_model(None).await };
    let key = key_for(&asked, &choice, key).await?;
    Model::new(choice.clone(), key.clone())?;
    asked.account.set_model(Some((choice, key))).await
}

/// A key that is known already goes only to the address that it was given for.
async fn key_for(asked: &Asked, choice: &ModelChoice, given: Option<String>) -> Result<String> {
    let known = asked.account.model().await?.into_iter().chain(asked.server.agent.default_model().cloned());
    let mut for_this_address =
        known.filter(|(known, _)| (known.provider, &known.base_url) == (choice.provider, &choice.base_url));
    Ok(given.map(|key| key.trim().into()).or_else(|| for_this_address.next().map(|(_, key)| key)).unwrap_or_default())
}
