use anyhow::Result;
use signoff_models::Model;
use signoff_protocol::api::*;
use signoff_protocol::{ModelChoice, ModelOwner, Role};

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(overview)
        // It lists every tool, and every page loads it. A layer covers only the routes above it.
        .layer(tower_http::compression::CompressionLayer::new())
        .endpoint(save_model)
        .endpoint(async |asked: Asked, GetTracker {}| signoff_tools::tracker_info(&asked.account).await)
        .endpoint(async |asked: Asked, SaveTracker { tracker, token }| {
            signoff_tools::save_tracker(&asked.account, tracker, token).await
        })
        .endpoint(async |asked: Asked, TestModel { choice, key, owner }| {
            Ok(usable_model(&asked, choice, key, owner).await?.0.test().await?)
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

async fn overview(asked: Asked, _: GetOverview) -> Result<Overview> {
    let outside = asked.hub().await?.tools();
    let Asked { server, account, .. } = asked;
    let status = |(owner, choice, key): (_, _, String)| ModelStatus { choice, has_key: !key.is_empty(), owner };
    let built_in = server.services.built_in.tools().map(|(info, _)| info);
    Ok(Overview {
        models: server.agent.models(&account).await?.into_iter().map(status).collect(),
        browser_problem: signoff_browser::browser_problem(),
        demo_url: server.services.setup.demo_url.clone(),
        tools: built_in.chain(outside.iter().map(|tool| &tool.definition.info)).cloned().collect(),
        tool_settings: account.tool_settings().await?,
        projects: account.projects().await?,
        person: account.person().await?,
        role: account.role.unwrap_or_default(),
        user_key: account.user_key,
        project: account.project,
    })
}

async fn save_model(asked: Asked, SaveModel { choice, key, owner }: SaveModel) -> Result<()> {
    require_the_right_to(&asked, owner).await?;
    let Some(choice) = choice else { return asked.account.set_model(owner, None).await };
    let (_, key) = usable_model(&asked, choice.clone(), key, owner).await?;
    asked.account.set_model(owner, Some((choice, key))).await
}

async fn require_the_right_to(asked: &Asked, owner: ModelOwner) -> Result<()> {
    anyhow::ensure!(owner != ModelOwner::Environment, "That model is set by SIGNOFF_MODEL.");
    asked.account.require(if owner == ModelOwner::Project { Role::Admin } else { Role::Viewer }).await
}

async fn usable_model(
    asked: &Asked,
    choice: ModelChoice,
    key: Option<String>,
    owner: ModelOwner,
) -> Result<(Model, String)> {
    require_the_right_to(asked, owner).await?;
    let key = key_for(asked, &choice, key, owner).await?;
    let model = Model::new(choice, key.clone())?;
    signoff_agent::allow_model(&asked.account, owner, &model).await.map(|()| (model, key))
}

/// A key that is known already goes only to the address that it was given for, a personal one stays personal,
/// and only an admin can put the project's to another use.
async fn key_for(asked: &Asked, choice: &ModelChoice, given: Option<String>, owner: ModelOwner) -> Result<String> {
    let mut known = asked.server.agent.models(&asked.account).await?;
    known.retain(|(whose, known, _)| {
        let may_be_used = if *whose == ModelOwner::Person {
            owner == ModelOwner::Person
        } else {
            asked.account.role == Some(Role::Admin)
        };
        known.is_at(choice.provider, &choice.base_url) && may_be_used
    });
    Ok(given.map(|key| key.trim().into()).or_else(|| known.into_iter().next().map(|(.., key)| key)).unwrap_or_default())
}
