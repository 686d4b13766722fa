//! What an operator needs of a running server: health, metrics, a log of requests, and housekeeping.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use signoff_protocol::Role;

use super::Server;
use super::endpoint::Refusal;

const MINUTE: Duration = Duration::from_secs(60);

pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Histogram>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self { requests: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.002, 4.0, 7))) }
    }
}

pub fn routes() -> Router<Arc<Server>> {
    Router::new().route("/health", get(health)).route("/metrics", get(metrics))
}

async fn health(State(server): State<Arc<Server>>) -> (StatusCode, &'static str) {
    match tokio::time::timeout(Duration::from_secs(3), server.store.ping()).await {
        _ if server.ending.is_cancelled() => (StatusCode::SERVICE_UNAVAILABLE, "ending"),
        Ok(Ok(())) => (StatusCode::OK, "ok"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer"),
    }
}

async fn metrics(State(server): State<Arc<Server>>, headers: HeaderMap) -> Result<impl IntoResponse, Refusal> {
    server.holder(&headers, Role::Admin).await?;
    let (queue, mut registry, mut text) =
        (server.store.queue().await?, Registry::with_prefix("signoff"), String::new());
    registry.register("request_seconds", "How long requests took", server.metrics.requests.clone());
    for (name, help, value) in [
        ("tabs", "The tabs that are connected to this server", server.tabs.count() as u64),
        ("work", "The turns and the runs that are under way on this server", server.services.work.len() as u64),
        ("tests_waiting", "The tests in the queue, over all servers", queue.waiting),
        ("tests_running", "The tests that are running, over all servers", queue.running),
        ("browsers", "How many tests can run at once, over all servers", queue.browsers),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    prometheus_client::encoding::text::encode(&mut text, &registry).map_err(anyhow::Error::from)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}

/// A path may be a key, as a shared link's is, so only the route that it matched is noted.
pub async fn observe(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_string();
    let (started, response) = (Instant::now(), next.run(request).await);
    let (status, seconds) = (response.status().as_u16(), started.elapsed().as_secs_f64());
    tracing::info!(route, status, seconds, "request");
    server.metrics.requests.get_or_create(&[("route", route), ("status", status.to_string())]).observe(seconds);
    response
}

impl Server {
    /// It never returns.
    pub async fn keep_house(self: Arc<Self>) {
        for minute in 0_u64.. {
            if let Err(error) = self.tidy(minute % 60 == 0).await {
                tracing::warn!("housekeeping failed: {error:#}");
            }
            tokio::time::sleep(MINUTE).await;
        }
    }

    async fn tidy(&self, is_thorough: bool) -> Result<()> {
        self.agent.close_idle();
        self.release_idle_users().await?;
        if is_thorough && self.store.is_the_eldest().await? { self.store.apply_retention().await } else { Ok(()) }
    }
}
