//! `signoff worker`, and what it has in common with a server: taking batches of tests, and ending in good order.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use apalis::prelude::*;
use apalis_postgres::{Config, PgPool, PostgresStorage};
use futures::future::BoxFuture;
use signoff_store::{Batch, Location, QUEUE, Store, random_token};
use signoff_tools::Services;
use tokio_util::sync::CancellationToken;

use crate::web::Tabs;

/// A worker that misses five is taken to have ended, and its batches go to others.
const HEARTBEAT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Capacity {
    /// How many tests run at once. With PostgreSQL, a server with 0 leaves them to workers [default: the cores, at most 8]
    #[arg(long, value_name = "N")]
    workers: Option<usize>,
    /// How long turns and tests get to finish when the program is told to end
    #[arg(long, value_name = "SECONDS", env = "SIGNOFF_GRACE", default_value_t = 20)]
    grace: u64,
}

impl Capacity {
    pub(super) fn workers(&self) -> usize {
        self.workers.unwrap_or_else(signoff_runner::default_workers)
    }

    /// A second signal cuts the wait short.
    pub(super) async fn wind_down(&self, store: &Store, services: &Services) -> Result<()> {
        services.work.close();
        if !services.work.is_empty() && self.grace > 0 {
            eprintln!("Waiting up to {} s for what is under way. Press Ctrl+C to end now.", self.grace);
            tokio::select! {
                _ = tokio::time::timeout(Duration::from_secs(self.grace), services.work.wait()) => {}
                () = super::termination() => {}
            }
        }
        // Ending the browser under a test that goes on would store a failure that the site did not cause.
        if services.work.is_empty() {
            services.close_browser().await;
        }
        store.leave().await
    }
}

pub async fn run(arguments: Capacity) -> Result<ExitCode> {
    let location = Location::from_environment(Path::new(""));
    ensure!(
        location.database_url.is_some(),
        "a worker needs SIGNOFF_DATABASE_URL. With SQLite, the server runs the tests itself"
    );
    ensure!(arguments.workers() > 0, "a worker runs at least one test at a time");
    if let Some(problem) = signoff_browser::browser_problem() {
        anyhow::bail!("{problem}");
    }
    let store = Store::open(&location).await?;
    store.join("", arguments.workers()).await?;
    let setup = super::serve::setup_with_a_demo(&store.owner().await?, arguments.workers()).await?;
    let (services, ending) = (Arc::new(Services::new(setup, Arc::new(Tabs::default()))), CancellationToken::new());
    take_batches(&store, &services, &ending);
    println!("This worker runs {} tests at once.", arguments.workers());
    super::termination().await;
    ending.cancel();
    arguments.wind_down(&store, &services).await.map(|()| ExitCode::SUCCESS)
}

/// Until `ending`, and then it finishes those that it has.
pub(super) fn take_batches(store: &Store, services: &Arc<Services>, ending: &CancellationToken) {
    let Some(pool) = store.postgres().filter(|_| services.setup.workers > 0).cloned() else { return };
    let (store, own, ending) = (store.clone(), services.clone(), ending.clone());
    services.work.spawn(async move {
        while !ending.is_cancelled() {
            if let Err(error) = work(&pool, store.clone(), own.clone(), ending.clone()).await {
                tracing::error!("the queue cannot be read: {error:#}");
                tokio::time::sleep(HEARTBEAT).await;
            }
        }
    });
}

fn work(
    pool: &PgPool,
    store: Store,
    services: Arc<Services>,
    ending: CancellationToken,
) -> BoxFuture<'static, Result<(), WorkerError>> {
    let config = Config::default().queue(QUEUE).batch_size(1).heartbeat_interval(HEARTBEAT).missed_heartbeats(5);
    let backend = PostgresStorage::<Batch>::new(pool)
        .with_config(config)
        .with_pubsub()
        .poll_with_interval(Duration::from_secs(1));
    // A batch may be one test, so there is room for as many batches as tests.
    let room = services.setup.workers;
    let handle = move |batch: Batch| {
        let (store, services) = (store.clone(), services.clone());
        async move { tokio::spawn(async move { services.run_batch(&store, &batch).await }).await? }
    };
    let worker =
        WorkerBuilder::new(format!("signoff-{}", random_token())).backend(backend).concurrency(room).build(handle);
    let signal = async move {
        ending.cancelled().await;
        std::io::Result::Ok(())
    };
    Box::pin(worker.run_until(signal))
}
