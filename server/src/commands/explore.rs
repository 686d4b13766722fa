//! `signoff explore`: makes a folder of tests and a list of bugs from an address, with no server.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use async_trait::async_trait;
use console::style;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use signoff_browser::{Browser, Reach};
use signoff_explore::{Account, Host, Progress, Scope, explore};
use signoff_models::Model;
use signoff_project::{Repository, Secrets, find_environment, read_tests, to_file};
use signoff_protocol::{Bug, Discovery, Exploration, TestContent, TestObject};
use signoff_runner::Options;
use tokio_util::sync::CancellationToken;
use url::Url;

const CHECKPOINT: &str = ".explore-progress.json";

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to start. Forms on its site are submitted with made-up and with invalid data
    #[arg(value_name = "URL", value_parser = super::run::web_address)]
    url: Url,
    /// The folder for the tests and for bugs.json. Tests that it has already are not made again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How long to explore. What is left is taken up by the next run into the same folder
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u64).range(Scope::BUDGETS))]
    budget: u64,
    /// An account to log in with, whose password is in SIGNOFF_SECRET_NAME; may be given several times
    #[arg(long = "account", value_name = "USER:SECRET_NAME")]
    accounts: Vec<Account>,
    /// Only the journeys that these words are about
    #[arg(long, value_name = "WORDS", default_value = "")]
    focus: String,
    /// Allow test card numbers to be entered
    #[arg(long)]
    test_shop: bool,
    /// An environment, for its inbox, headers and sign-in origins
    #[arg(long = "env", value_name = "NAME")]
    environment: Option<String>,
}

/// An entry of `bugs.json`.
#[derive(Serialize, Deserialize)]
struct Filed {
    title: String,
    rule: String,
    url: String,
    test: String,
    #[serde(flatten)]
    details: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    /// What the progress holds for: the address, the accounts and the focus.
    scope: String,
    progress: Progress,
    report: Exploration,
}

struct Folder {
    path: PathBuf,
    scope: String,
    model: Option<Model>,
    report: Mutex<Exploration>,
    bugs: Mutex<Vec<Filed>>,
    repository: Mutex<Repository>,
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let read = || Ok::<T, anyhow::Error>(serde_json::from_slice(&std::fs::read(path)?)?);
    path.exists().then(read).transpose().with_context(|| format!("{} cannot be read", path.display()))
}

impl Folder {
    /// Whole or not at all.
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let (path, fresh) = (self.path.join(name), self.path.join(format!("{name}.new")));
        let written = path
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(&fresh, content))
            .and_then(|()| std::fs::rename(fresh, &path));
        written.with_context(|| format!("{} cannot be written", path.display()))
    }

    fn free_name(&self, folder: &str, title: &str, ending: &str) -> String {
        let words: Vec<&str> =
            title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(12).collect();
        let stem = if words.is_empty() { "test".into() } else { words.join("-").to_lowercase() };
        let names = (1..).map(|number| {
            if number == 1 { format!("{folder}{stem}.{ending}") } else { format!("{folder}{stem}-{number}.{ending}") }
        });
        names.into_iter().find(|name| !self.path.join(name).exists()).unwrap_or_default()
    }
}

#[async_trait]
impl Host for Folder {
    async fn tell(&self, discovery: Discovery) -> Result<()> {
        match &discovery {
            Discovery::Saved { title, .. } => println!("{} {title}", style("✓").green()),
            Discovery::Filed { title, .. } => println!("{} {title}", style("✗").red()),
            Discovery::Skipped { title, reason } => println!("{}", style(format!("- {title}. {reason}.")).dim()),
            Discovery::Drafted(draft) if draft.needs_consent => {
                println!("{}", style(format!("- {}. {}.", draft.title, draft.reason)).dim())
            }
            _ => {}
        }
        self.report.lock().apply(discovery);
        Ok(())
    }

    async fn save(&self, test: TestContent, objects: Vec<TestObject>, bug: Option<Bug>) -> Result<String> {
        let name =
            self.free_name(if bug.is_some() { "bugs/" } else { "" }, test.title.trim_start_matches("Bug: "), "steps");
        self.write(&name, to_file(&test, &[])?)?;
        let mut repository = self.repository.lock();
        objects.into_iter().for_each(|object| repository.note(object));
        repository.write(&Repository::file_in(&self.path))?;
        if let Some(Bug { title, rule, url, expected, found, evidence }) = bug {
            let screenshot = evidence.failure().and_then(|step| step.screenshot.clone());
            let details = serde_json::from_value(
                serde_json::json!({ "expected": expected, "found": found, "screenshot": screenshot, "requests": evidence.requests }),
            )?;
            let mut bugs = self.bugs.lock();
            bugs.push(Filed { title, rule, url, test: name.clone(), details });
            self.write("bugs.json", serde_json::to_string_pretty(&*bugs)?)?;
        }
        Ok(name)
    }

    async fn withdraw(&self, place: &str) -> Result<()> {
        std::fs::remove_file(self.path.join(place)).with_context(|| format!("{place} cannot be removed"))
    }

    async fn keep_picture(&self, jpeg: Vec<u8>) -> Result<String> {
        let name = self.free_name("bugs/screenshots/", "failure", "jpg");
        self.write(&name, jpeg).map(|()| name)
    }

    async fn checkpoint(&self, progress: &Progress) -> Result<()> {
        let checkpoint =
            Checkpoint { scope: self.scope.clone(), progress: progress.clone(), report: self.report.lock().clone() };
        self.write(CHECKPOINT, serde_json::to_string(&checkpoint)?)
    }

    fn has_a_model(&self) -> bool {
        self.model.is_some()
    }

    async fn consult(&self, instructions: &str, question: &str) -> Result<String> {
        Ok(self.model.as_ref().context("there is no model")?.answer_once(instructions, question).await?.text)
    }
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { url, out, budget, accounts, focus, test_shop, environment } = arguments;
    let environment = environment
        .map(|name| find_environment(Some(&name), std::slice::from_ref(&out)))
        .transpose()?
        .unwrap_or_default();
    let origins = [url.origin().ascii_serialization()].into_iter().chain(environment.sign_in_origins.clone()).collect();
    let scope = Scope {
        start: url,
        origins,
        accounts,
        budget: Duration::from_secs(budget),
        focus,
        is_test_shop: test_shop,
        taken_titles: Vec::new(),
    };
    let named = scope.key();
    let earlier = read_json::<Checkpoint>(&out.join(CHECKPOINT))?.filter(|earlier| earlier.scope == named);
    let (progress, report) = earlier.map(|earlier| (earlier.progress, earlier.report)).unzip();
    let repository =
        Some(Repository::file_in(&out)).filter(|file| file.exists()).map(|file| Repository::read(&file)).transpose()?;
    let folder = Folder {
        scope: named,
        model: signoff_models::from_environment()?.map(|(choice, key)| Model::new(choice, key)).transpose()?,
        report: Mutex::new(Exploration { under_way: Vec::new(), is_unfinished: false, ..report.unwrap_or_default() }),
        bugs: Mutex::new(read_json(&out.join("bugs.json"))?.unwrap_or_default()),
        repository: Mutex::new(repository.unwrap_or_default()),
        path: out,
    };
    folder.write("bugs.json", serde_json::to_string_pretty(&*folder.bugs.lock())?)?;
    let existing = if signoff_project::holds_tests(&folder.path) {
        read_tests(std::slice::from_ref(&folder.path))?
    } else {
        Vec::new()
    };
    let options =
        Options { environment, secrets: Secrets::from_environment(Some(&scope.origins)), ..Options::default() };
    let stop = CancellationToken::new();
    tokio::spawn(super::stop_on_signal(stop.clone()));
    println!(
        "{} {} for up to {budget} s.",
        if progress.is_some() { "Going on with" } else { "Exploring" },
        scope.start
    );
    let left =
        explore(&scope, &Browser::launch(Reach::default()).await?, options, existing, progress, &folder, &stop).await?;

    let report = folder.report.lock().clone();
    folder.write("explore.json", serde_json::to_string_pretty(&report)?)?;
    report.created.iter().for_each(|what| println!("Created: {what}"));
    let pages = report.pages.iter().filter(|page| page.obstacle.is_none()).count();
    println!(
        "\n{pages} kinds of page, {} tests, {} bugs. explore.json has the map, the skips and the recommended tests.",
        report.tests.len(),
        report.bugs.len()
    );
    if left.is_finished() {
        std::fs::remove_file(folder.path.join(CHECKPOINT))?;
    } else {
        println!("There is more to do. The same command goes on from here.");
    }
    Ok(ExitCode::SUCCESS)
}
