//! `signoff run`: replays tests from files, with no server and no model.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use futures::StreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use signoff_browser::{Browser, Reach};
use signoff_project::{Folders, Repository, Secrets, Source, Test, find_environment, read_tests, runs_of};
use signoff_protocol::api::ReportRun;
use signoff_protocol::{Evidence, Mark, Report, Reported, Verdict};
use signoff_runner::{
    InlinePictures, Needs, Options, Outcome, html_report, junit_report, missing_secrets_in_words, run_all,
};
use tokio_util::sync::CancellationToken;
use url::Url;

use super::remote::Remote;
use super::terminal::{print_outcome, tally};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .steps or a .feature file, or a folder of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What relative addresses are relative to; overrides the environment's and a test's own
    #[arg(long, value_name = "URL", value_parser = web_address)]
    base_url: Option<Url>,
    /// An environment's file, or its name in an environments folder at or above the tests
    #[arg(long = "env", value_name = "NAME")]
    environment: Option<String>,
    /// How many tests run at once [default: the number of cores, at most 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    workers: Option<u8>,
    /// Write a JUnit report to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a report with a screenshot of each step to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Send the results to this Signoff server, with the token in SIGNOFF_TOKEN
    #[arg(long, value_name = "URL", value_parser = web_address)]
    report_to: Option<Url>,
    #[command(flatten)]
    selection: super::selection::Selection,
    /// The value of {{NAME}}; may be given several times
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    variables: Vec<(String, String)>,
    /// Try a failed test again, up to this often. One that then passes is reported as flaky
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=10))]
    retries: u8,
    /// How long a step waits for its target or its claim
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Repeat the made-up values of an earlier run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the elements that the tests find into the folder's object repository, healed ones too
    #[arg(long)]
    record: bool,
    /// Also fail for a healed test, a known bug or a quarantined test
    #[arg(long)]
    strict: bool,
    /// Show the browser's window, and run one test at a time unless --workers says otherwise
    #[arg(long)]
    headed: bool,
    /// List every step with its time
    #[arg(long, short)]
    verbose: bool,
}

pub fn web_address(text: &str) -> Result<Url> {
    match Url::parse(text) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => bail!("give a full address, such as http://localhost:3000"),
    }
}

fn variable(text: &str) -> Result<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.trim().into(), value.into())).context("write it as NAME=VALUE")
}

fn seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if (0.1..=600.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!("give a number of seconds from 0.1 to 600"),
    }
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let started = Instant::now();
    let (started_at, remote) = (signoff_store::now(), arguments.report_to.map(Remote::at).transpose()?);
    let (cases, folders) = (read_tests(&arguments.paths)?, Arc::new(Folders::around(&arguments.paths)));
    let (keywords, mut tests, mut titles) = (folders.keywords().await?, Vec::new(), HashMap::new());
    for case in cases {
        let (path, title, runs) =
            (case.path.clone(), case.content.title.clone(), runs_of(case, &*folders, &keywords).await);
        titles.insert(path, (title, runs.len()));
        tests.extend(runs);
    }
    let tests = arguments.selection.apply(tests, &arguments.paths)?;
    for path in arguments.junit.iter().chain(&arguments.html) {
        // Found out now, and an earlier run's report cannot be mistaken for this one's.
        write_report(path, "")?;
    }
    let environment = find_environment(arguments.environment.as_deref(), &arguments.paths)?;
    let options = Options {
        environment,
        records: arguments.record,
        base_url: arguments.base_url,
        timeout: arguments.timeout,
        seed: arguments.seed,
        variables: arguments.variables,
        retries: arguments.retries,
        secrets: Secrets::from_environment(None),
        source: Some(folders.clone()),
        ..Options::default()
    };
    let mut missing = BTreeSet::new();
    for test in tests.iter().filter(|test| !test.is(Mark::Manual)) {
        missing.extend(Needs::of(test, &options).await.missing_secrets.into_keys());
    }
    if !missing.is_empty() {
        eprintln!("signoff: {}. The tests in need of that fail without being run.", missing_secrets_in_words(&missing));
    }
    let browser = if arguments.headed {
        Browser::launch_with_window(Reach::default()).await?
    } else {
        Browser::launch(Reach::default()).await?
    };
    let workers =
        arguments.workers.or(arguments.headed.then_some(1)).map_or_else(signoff_runner::default_workers, usize::from);
    let stop = CancellationToken::new();
    tokio::spawn(super::stop_on_signal(stop.clone()));

    let bar = ProgressBar::new(tests.len() as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} tests, {elapsed}")?);
    bar.enable_steady_tick(Duration::from_millis(500));
    let pictures = InlinePictures { wanted: arguments.html.is_some() };
    let mut outcomes: Vec<(usize, Outcome)> = run_all(&browser, &tests, &options, &pictures, workers, &stop)
        .inspect(|(index, outcome)| {
            bar.suspend(|| print_outcome(&tests[*index], outcome, arguments.verbose));
            bar.inc(1);
        })
        .collect()
        .await;
    bar.finish_and_clear();
    outcomes.sort_by_key(|(index, _)| *index);

    let results: Vec<_> = outcomes.into_iter().map(|(index, outcome)| (&tests[index], outcome)).collect();
    let summary = tally(results.iter().map(|(_, outcome)| outcome));
    println!("\n{summary} in {:.1} s", started.elapsed().as_secs_f64());
    if let Some(path) = &arguments.junit {
        write_report(path, &junit_report(&results, started.elapsed(), arguments.strict)?)?;
    }
    if let Some(path) = &arguments.html {
        write_report(path, &html_report(&results, &summary))?;
    }
    if arguments.record {
        record(&folders, &results).await?;
    }
    if let Some(remote) = remote {
        // Some of a test case's scenarios can fail it, but only all of them can pass it.
        for own in results.chunk_by(|(one, _), (next, _)| one.path == next.path) {
            let is_whole = titles.get(&own[0].0.path).is_some_and(|(_, parts)| *parts == own.len());
            if !is_whole && !own.iter().any(|(_, outcome)| outcome.verdict.is_failure()) {
                titles.remove(&own[0].0.path);
            }
        }
        let reported = |(test, outcome): &(&Test, Outcome)| Reported {
            case: titles.get(&test.path).map(|(title, _)| title.clone()).unwrap_or_default(),
            file: test
                .path
                .iter()
                .flat_map(std::path::absolute)
                .map(|path| path.to_string_lossy().into_owned())
                .collect(),
            title: test.content.title.clone(),
            verdict: outcome.verdict,
            milliseconds: outcome.duration.as_millis() as u64,
            evidence: without_pictures(outcome.evidence.clone()),
        };
        let name = format!(
            "From the command line: {}",
            arguments.paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ")
        );
        let report = Report {
            name,
            environment: options.environment.name.clone(),
            app: String::new(),
            started_at,
            results: results.iter().map(reported).collect(),
        };
        println!(
            "Reported as {}",
            remote.link(&remote.call(&ReportRun { report }).await.context("the results were not reported")?)
        );
    }
    if results.iter().all(|(_, outcome)| outcome.verdict == Verdict::Skipped) {
        bail!("every test is a manual one, so nothing was run");
    }
    Ok(if results.iter().all(|(_, outcome)| !outcome.fails_the_build(arguments.strict)) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn without_pictures(mut evidence: Evidence) -> Evidence {
    evidence.steps.iter_mut().for_each(|step| step.screenshot = None);
    evidence
}

fn write_report(path: &std::path::Path, report: &str) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, report))
        .with_context(|| format!("the report {} cannot be written", path.display()))
}

/// Only a test that passed vouches for its elements.
async fn record(folders: &Folders, results: &[(&Test, Outcome)]) -> Result<()> {
    let mut found: BTreeMap<PathBuf, (&Test, Repository)> = BTreeMap::new();
    for (test, outcome) in results.iter().filter(|(_, outcome)| outcome.verdict.is_pass()) {
        let (_, repository) = found.entry(folders.repository_file(test)?).or_insert((test, Repository::default()));
        outcome.objects.iter().for_each(|object| repository.note(object.clone()));
    }
    for (file, (test, fresh)) in found {
        let mut repository = Arc::unwrap_or_clone(folders.repository_for(test).await?);
        repository.extend(fresh.objects().cloned());
        repository.write(&file)?;
        println!("Recorded {} objects in {}", fresh.objects().count(), file.display());
    }
    Ok(())
}
