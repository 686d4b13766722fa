//! One connection to a server, and what that server may ask of us.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rmcp::model::*;
use rmcp::service::{
    ClientInitializeError, ClientLifecycleMode, ClientServiceExt, NotificationContext, RequestContext, RunningService,
};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::auth::AuthClient;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{ClientHandler, RoleClient, ServiceError};
use signoff_protocol::ServerAddress;
use tokio::sync::{Notify, mpsc, oneshot};

use crate::config::{Place, headers_of};
use crate::link::Link;
use crate::program::Running;

/// Time enough for a package runner to fetch the program.
const LONGEST_START: Duration = Duration::from_secs(60);

/// What a server says in the middle of a call.
pub(crate) enum Interjection {
    Progress,
    Question(Box<ElicitRequestParams>, oneshot::Sender<ElicitResult>),
}

#[derive(Clone, Default)]
pub(crate) struct Listener {
    /// The calls that are under way, the latest last.
    calls: Arc<Mutex<Vec<mpsc::Sender<Interjection>>>>,
    pub tools_changed: Arc<Notify>,
}

impl Listener {
    pub fn has_a_call(&self) -> bool {
        self.calls.lock().iter().any(|call| !call.is_closed())
    }

    pub fn join(&self) -> mpsc::Receiver<Interjection> {
        let (sender, receiver) = mpsc::channel(16);
        let mut calls = self.calls.lock();
        calls.retain(|call| !call.is_closed());
        calls.push(sender);
        receiver
    }
}

impl ClientHandler for Listener {
    fn get_info(&self) -> ClientConfig {
        let mut capabilities = ClientCapabilities::default();
        capabilities.elicitation = serde_json::from_value(serde_json::json!({ "form": {}, "url": {} })).ok();
        ClientConfig::new(capabilities, Implementation::new("signoff", env!("CARGO_PKG_VERSION")))
    }

    /// The older protocol does not say which call a question belongs to, so it goes to the latest.
    async fn create_elicitation(
        &self,
        request: ElicitRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let (answer, answered) = oneshot::channel();
        let latest = self.calls.lock().iter().rfind(|call| !call.is_closed()).cloned();
        let asked = async {
            latest?.send(Interjection::Question(Box::new(request), answer)).await.ok()?;
            answered.await.ok()
        };
        Ok(context
            .ct
            .run_until_cancelled(asked)
            .await
            .flatten()
            .unwrap_or_else(|| ElicitResult::new(ElicitationAction::Cancel)))
    }

    async fn on_progress(&self, _: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        // A call whose queue is full has heard enough.
        self.calls.lock().iter().for_each(|call| _ = call.try_send(Interjection::Progress));
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.tools_changed.notify_one();
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Trouble {
    /// With the server's challenge, if it gave one.
    NeedsSignIn(Option<String>),
    Other(String),
}

impl Trouble {
    pub fn of(error: &(dyn std::error::Error + 'static)) -> Self {
        let causes = || std::iter::successors(Some(error), |error| error.source());
        let starting = error
            .downcast_ref::<ClientInitializeError>()
            .filter(|error| error.is_authorization_required() || error.auth_challenge().is_some());
        let calling = error
            .downcast_ref::<ServiceError>()
            .filter(|error| error.is_authorization_required() || error.auth_challenge().is_some());
        if let Some(challenge) =
            starting.map(|error| error.auth_challenge()).or(calling.map(|error| error.auth_challenge()))
        {
            return Self::NeedsSignIn(challenge.map(String::from));
        }
        // The outer causes name the library's own types.
        let root = match crate::call::web_error(error) {
            Some(rmcp::transport::streamable_http_client::StreamableHttpError::Client(error)) => {
                std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source())
                    .last()
                    .map(ToString::to_string)
            }
            _ => causes().last().map(ToString::to_string),
        };
        let root = root.unwrap_or_default();
        let own_words = root.rsplit_once("] error: ").map_or(&*root, |(_, words)| words);
        Self::Other(own_words.chars().take(1000).collect())
    }
}

pub(crate) struct Session {
    pub service: RunningService<RoleClient, Listener>,
    pub program: Option<Running>,
}

pub(crate) async fn open(link: &Link) -> Result<Session, Trouble> {
    let newest_first = ProtocolVersion::KNOWN_VERSIONS.iter().rev().cloned().collect();
    let either = ClientLifecycleMode::Auto {
        preferred_versions: newest_first,
        legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
    };
    let opening = async {
        match attempt(link, either).await {
            // Some older servers end when their first request is one that they do not know.
            Err(Trouble::Other(_)) => attempt(link, ClientLifecycleMode::Initialize).await,
            other => other,
        }
    };
    let too_slow = |_| Trouble::Other(format!("It did not answer within {} s.", LONGEST_START.as_secs()));
    tokio::time::timeout(LONGEST_START, opening).await.map_err(too_slow)?
}

async fn attempt(link: &Link, lifecycle: ClientLifecycleMode) -> Result<Session, Trouble> {
    let (listener, failed) = (link.listener.clone(), |error: anyhow::Error| Trouble::Other(format!("{error:#}")));
    match &link.place {
        Place::Program(program) => {
            let (mut running, pipes) = crate::program::start(program).map_err(failed)?;
            match listener.serve_with_lifecycle(pipes, lifecycle).await {
                Ok(service) => Ok(Session { service, program: Some(running) }),
                Err(error) => Err(Trouble::Other(running.explain(&error.to_string()).await)),
            }
        }
        Place::Web(address) => {
            if !link.is_configured() {
                link.account.require_address(&address.url).await.map_err(failed)?;
            }
            let (client, config) = web_client(address).map_err(failed)?;
            let service = match crate::oauth::signed_in(link, address).await.map_err(failed)? {
                Some(manager) => {
                    listener
                        .serve_with_lifecycle(
                            StreamableHttpClientTransport::with_client(AuthClient::new(client, manager), config),
                            lifecycle,
                        )
                        .await
                }
                None => {
                    listener
                        .serve_with_lifecycle(StreamableHttpClientTransport::with_client(client, config), lifecycle)
                        .await
                }
            };
            let has_a_key = address.headers.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case("authorization"));
            service.map(|service| Session { service, program: None }).map_err(|error| match Trouble::of(&error) {
                Trouble::NeedsSignIn(_) if has_a_key => {
                    Trouble::Other("It refused the key in the Authorization header.".into())
                }
                trouble => trouble,
            })
        }
    }
}

fn web_client(address: &ServerAddress) -> anyhow::Result<(reqwest::Client, StreamableHttpClientTransportConfig)> {
    // The headers are for this server alone.
    let redirects = reqwest::redirect::Policy::custom(|attempt| match attempt.previous() {
        [first] if first.origin() == attempt.url().origin() => attempt.follow(),
        _ => attempt.stop(),
    });
    let client = reqwest::Client::builder()
        .redirect(redirects)
        .connect_timeout(Duration::from_secs(10))
        // A write is never sent twice, so it must not meet a kept connection that the other side is closing.
        .pool_max_idle_per_host(0)
        .build()?;
    // Starting a session anew would send the last request again, and that may have been a write.
    let config = StreamableHttpClientTransportConfig::with_uri(address.url.as_str()).reinit_on_expired_session(false);
    Ok((client, config.custom_headers(headers_of(address)?)))
}
