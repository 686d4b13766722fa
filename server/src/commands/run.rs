//! `signoff run`: replays tests from files, with no server and no model.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use console::style;
use futures::StreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use signoff_browser::{Browser, Reach};
use signoff_project::{Secrets, Test, read_tests};
use signoff_protocol::Verdict;
use signoff_runner::{Options, Outcome, junit_report, run_all};
use tokio_util::sync::CancellationToken;
use url::Url;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .steps file, or a folder of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What relative addresses are relative to; overrides a test's own base_url
    #[arg(long, value_name = "URL", value_parser = web_address)]
    base_url: Option<Url>,
    /// How many tests run at once [default: the number of cores, at most 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    workers: Option<u8>,
    /// Write a JUnit report to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How long a step waits for its target or its claim
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Repeat the made-up values of an earlier run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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

fn seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if (0.1..=600.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!("give a number of seconds from 0.1 to 600"),
    }
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let started = Instant::now();
    let tests = read_tests(&arguments.paths)?;
    if let Some(path) = &arguments.junit {
        // Found out now, and an earlier run's report cannot be mistaken for this one's.
        write_report(path, "")?;
    }
    let browser = Browser::launch(Reach::default()).await?;
    let options = Options {
        base_url: arguments.base_url,
        timeout: arguments.timeout,
        seed: arguments.seed,
        secrets: Secrets::from_environment(None),
        ..Options::default()
    };
    let workers = arguments.workers.map_or_else(signoff_runner::default_workers, usize::from);
    let stop = CancellationToken::new();
    tokio::spawn(stop_on_signal(stop.clone()));

    let bar = ProgressBar::new(tests.len() as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} tests, {elapsed}")?);
    bar.enable_steady_tick(Duration::from_millis(500));
    let mut outcomes: Vec<(usize, Outcome)> = run_all(&browser, &tests, &options, workers, &stop)
        .inspect(|(index, outcome)| {
            bar.suspend(|| print_outcome(&tests[*index], outcome, arguments.verbose));
            bar.inc(1);
        })
        .collect()
        .await;
    bar.finish_and_clear();
    outcomes.sort_by_key(|(index, _)| *index);

    let count = |verdict| outcomes.iter().filter(|(_, outcome)| outcome.verdict == verdict).count();
    let (passed, failed, stopped) = (count(Verdict::Passed), count(Verdict::Failed), count(Verdict::Stopped));
    let stopped = if stopped > 0 { format!(", {stopped} stopped") } else { String::new() };
    println!("\n{passed} passed, {failed} failed{stopped} in {:.1} s", started.elapsed().as_secs_f64());
    if let Some(path) = &arguments.junit {
        let results: Vec<_> = outcomes.into_iter().map(|(index, outcome)| (&tests[index], outcome)).collect();
        write_report(path, &junit_report(&results, started.elapsed())?)?;
    }
    Ok(if passed == tests.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The first signal stops the tests and lets their clean-up steps run; the second ends the program.
async fn stop_on_signal(stop: CancellationToken) {
    super::termination().await;
    stop.cancel();
    super::termination().await;
    std::process::exit(130);
}

fn write_report(path: &std::path::Path, report: &str) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, report))
        .with_context(|| format!("the report {} cannot be written", path.display()))
}

fn print_outcome(test: &Test, outcome: &Outcome, verbose: bool) {
    let mark = |verdict| match verdict {
        Verdict::Passed => style("✓").green(),
        Verdict::Failed => style("✗").red(),
        _ => style("-").dim(),
    };
    println!(
        "{} {} {}",
        mark(outcome.verdict),
        test.content.title,
        style(format!("{:.1} s", outcome.duration.as_secs_f64())).dim()
    );
    for step in outcome.evidence.steps.iter().filter(|step| verbose || step.verdict == Verdict::Failed) {
        println!("  {} {} {}", mark(step.verdict), step.text, style(format!("{} ms", step.milliseconds)).dim());
        step.message
            .iter()
            .filter(|_| step.verdict == Verdict::Passed)
            .for_each(|note| println!("    {}", style(note).dim()));
    }
    if let Some(failure) = outcome.failure_in(test) {
        println!("    {}", style(failure).red());
        if outcome.evidence.values.iter().any(|(token, _)| token.starts_with("{{$")) {
            println!("    {}", style(format!("To repeat its made-up values: --seed {}", outcome.evidence.seed)).dim());
        }
    }
}
