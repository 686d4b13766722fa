//! `signoff doctor`: tries the browser, the database and the model, and says what to do about each that fails.

use std::process::ExitCode;

use anyhow::Result;
use console::style;
use signoff_browser::Browser;
use signoff_models::Model;
use signoff_store::{Location, Store};

use super::backup::Data;

pub async fn run(Data { data }: Data) -> Result<ExitCode> {
    let location = Location::from_environment(&super::serve::data_folder(data)?);
    let store = Store::inspect(&location).await;
    let is_well = [
        report("Browser", browser().await),
        report("Model", model(store.as_ref().ok().and_then(Option::as_ref)).await),
        report("Database", database(&location, store).await),
    ];
    Ok(if is_well.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn report(what: &str, outcome: Result<String>) -> bool {
    match &outcome {
        Ok(finding) => println!("{} {what}: {finding}", style("✓").green()),
        Err(error) => println!("{} {what}: {error:#}", style("✗").red()),
    }
    outcome.is_ok()
}

async fn browser() -> Result<String> {
    let browser = Browser::launch(Default::default()).await?;
    browser.new_session(Default::default()).await?;
    Ok(format!("{} starts.", browser.version().await?))
}

/// The one that the owner's first project uses.
async fn model(store: Option<&Store>) -> Result<String> {
    let stored = match store {
        Some(store) => store.owner().await?.models().await?.into_iter().next().map(|(_, choice, key)| (choice, key)),
        None => None,
    };
    match stored.or(signoff_models::from_environment()?) {
        Some((choice, key)) => Ok(Model::new(choice, key)?.test().await?),
        None => Ok("none is set up. Plain steps, Explore and replays need none.".into()),
    }
}

async fn database(location: &Location, store: Result<Option<Store>>) -> Result<String> {
    let Some(store) = store? else { return Ok("there is none yet. signoff serve makes it.".into()) };
    store.check_health().await?;
    let place =
        if store.is_shared() { "PostgreSQL".into() } else { format!("SQLite in {}", location.folder.display()) };
    Ok(format!("{place} is sound, the key fits, and files can be stored."))
}
