//! The browser process, and the routing of its events to sessions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::cdp::{BROWSER, Connection, Event, Listener};
use crate::launch::Process;
use crate::proxy::{Door, Proxy, Route, Router};
use crate::remote::{self, Remote};
use crate::state::Shared;
use crate::transport::Transport;
use crate::{Error, Profile, Reach, Result, Session, events};

const START_TIMEOUT: Duration = Duration::from_secs(30);

/// A handle to a running browser, which ends with the last handle and the last session.
#[derive(Clone)]
pub struct Browser {
    running: Arc<Running>,
    proxy: Arc<Proxy>,
    router: Option<Arc<dyn Router>>,
}

struct Running {
    connection: Connection,
    routes: Arc<Mutex<Routes>>,
    reach: Reach,
    place: Place,
}

enum Place {
    Here(Process),
    Elsewhere(Remote),
}

#[derive(Default)]
struct Routes {
    by_context: HashMap<String, Arc<Shared>>,
    by_cdp_session: HashMap<String, Arc<Shared>>,
}

impl Browser {
    /// The one at `SIGNOFF_BROWSER_URL`, or else one on this machine.
    pub async fn launch(reach: Reach) -> Result<Self> {
        let Some(address) = remote::configured_address() else { return Self::start(reach, false).await };
        let failed =
            |cause: String| Error::Launch(format!("The browser at SIGNOFF_BROWSER_URL cannot be used: {cause}."));
        let (remote, socket) = Remote::connect(&address).await.map_err(|error| failed(error.to_string()))?;
        Self::attach(socket, reach, Place::Elsewhere(remote)).await.map_err(failed)
    }

    pub async fn launch_with_window(reach: Reach) -> Result<Self> {
        Self::start(reach, true).await
    }

    async fn start(reach: Reach, has_window: bool) -> Result<Self> {
        let program = signoff_system::find_browser(has_window).map_err(|error| Error::Launch(error.to_string()))?;
        let failed = |cause: String| {
            Error::Launch(format!(
                "The browser {} did not start: {cause}. Check that it runs, or set SIGNOFF_BROWSER to another.",
                program.display()
            ))
        };
        let (process, pipe) = Process::start(&program, has_window).map_err(|error| failed(error.to_string()))?;
        Self::attach(pipe, reach, Place::Here(process)).await.map_err(failed)
    }

    async fn attach(transport: impl Transport, reach: Reach, place: Place) -> Result<Self, String> {
        let proxy = Proxy::start(reach, place.door(), None).await.map_err(|error| error.to_string())?;
        let routes = Arc::<Mutex<Routes>>::default();
        let connection = Connection::open(transport, routes.clone());
        let attached = connection.call(BROWSER, "Target.setAutoAttach", events::auto_attach());
        match (tokio::time::timeout(START_TIMEOUT, attached).await, &place) {
            (Ok(Ok(_)), _) => Ok(Self {
                running: Arc::new(Running { connection, routes, reach, place }),
                proxy: proxy.into(),
                router: None,
            }),
            (Ok(Err(_)), Place::Here(process)) if !process.last_words().is_empty() => Err(process.last_words()),
            (Ok(Err(_)), _) => Err("it ended at once".into()),
            (Err(_), _) => Err(format!("it gave no answer in {} s", START_TIMEOUT.as_secs())),
        }
    }

    /// The same browser, whose new sessions make every connection by `router`.
    pub async fn routed_by(&self, router: Arc<dyn Router>) -> Result<Self> {
        let proxy = Proxy::start(self.running.reach, self.running.place.door(), Some(router.clone())).await;
        let proxy = proxy.map_err(|error| Error::Launch(format!("The browser's proxy did not start: {error}.")))?;
        Ok(Self { running: self.running.clone(), proxy: proxy.into(), router: Some(router) })
    }

    /// For what a test reaches besides pages, such as its inbox.
    pub async fn may_reach_directly(&self, host: &str, port: u16) -> Result<(), String> {
        match if let Some(router) = &self.router { router.route(host, port).await? } else { Route::Direct } {
            Route::Direct => Ok(()),
            Route::Through(_) => Err(format!("{host} is behind a tunnel, which only pages go through")),
        }
    }

    /// Gives a WebDriver session back now, whoever still has a handle.
    pub fn hang_up(&self) {
        if let Place::Elsewhere(remote) = &self.running.place {
            remote.session.lock().take();
        }
    }

    pub(crate) fn is_elsewhere(&self) -> bool {
        matches!(self.running.place, Place::Elsewhere(_))
    }

    pub async fn version(&self) -> Result<String> {
        Ok(events::text(&self.running.connection.call(BROWSER, "Browser.getVersion", json!({})).await?["product"])
            .into())
    }

    pub fn is_running(&self) -> bool {
        !self.running.connection.is_closed()
    }

    /// A profile with no cookies, storage or cache, and one blank tab.
    pub async fn new_session(&self, profile: Profile) -> Result<Session> {
        let connection = &self.running.connection;
        let options = json!({
            "disposeOnDetach": true,
            "proxyServer": format!("socks5://{}", self.proxy.address),
            "proxyBypassList": if self.is_elsewhere() || self.router.is_some() { "<-loopback>" } else { self.running.reach.unguarded_hosts() },
        });
        let created = connection.call(BROWSER, "Target.createBrowserContext", options).await?;
        let context = created["browserContextId"].as_str().unwrap_or_default().to_string();
        let shared = Arc::new(Shared::new(self.downloads_of(&context), profile));
        self.running.routes.lock().by_context.insert(context.clone(), shared.clone());
        let downloads = json!({
            "behavior": "allowAndName", "browserContextId": context, "eventsEnabled": true,
            "downloadPath": self.downloads_of(&context),
        });
        connection.notify(BROWSER, "Browser.setDownloadBehavior", downloads);
        let session = Session::new(self.clone(), context, shared);
        session.open_blank_tab().await?;
        Ok(session)
    }

    fn downloads_of(&self, context: &str) -> PathBuf {
        match &self.running.place {
            Place::Here(process) => process.folder().join(context),
            Place::Elsewhere(_) => format!("/tmp/signoff-downloads/{context}").into(),
        }
    }

    pub(crate) fn connection(&self) -> &Connection {
        &self.running.connection
    }

    pub(crate) fn proxy(&self) -> &Proxy {
        &self.proxy
    }

    pub(crate) fn dispose(&self, context: &str) {
        self.running.routes.lock().by_context.remove(context);
        self.running.connection.notify(BROWSER, "Target.disposeBrowserContext", json!({ "browserContextId": context }));
        if !self.is_elsewhere()
            && let Err(error) = std::fs::remove_dir_all(self.downloads_of(context))
            && error.kind() != std::io::ErrorKind::NotFound
        {
            tracing::warn!(%error, "a session's downloads were not removed");
        }
    }
}

impl Place {
    fn door(&self) -> Door {
        if let Self::Elsewhere(remote) = self { remote.door.clone() } else { Door::default() }
    }
}

impl Listener for Arc<Mutex<Routes>> {
    fn event(&self, connection: &Connection, event: Event) {
        if !events::is_wanted(event.method) {
            return;
        }
        // A page's own text can hold half a surrogate pair, which JSON allows and Rust does not.
        let params: Value = match serde_json::from_str(event.params.get()) {
            Ok(params) => params,
            Err(error) => return tracing::debug!(%error, event.method, "an event could not be read"),
        };
        let mut routes = self.lock();
        let child = params["sessionId"].as_str().unwrap_or_default();
        let owners: Vec<Arc<Shared>> = match event.method {
            "Target.attachedToTarget" => {
                let context = params["targetInfo"]["browserContextId"].as_str().unwrap_or_default();

                let Some(owner) = routes.by_context.get(context).cloned() else {
                    return connection.notify(child, "Runtime.runIfWaitingForDebugger", json!({}));
                };
                routes.by_cdp_session.insert(child.into(), owner.clone());
                vec![owner]
            }
            "Target.detachedFromTarget" => {
                connection.abandon(child);
                routes.by_cdp_session.remove(child).into_iter().collect()
            }
            _ if event.session == BROWSER => routes.by_context.values().cloned().collect(),
            _ => routes.by_cdp_session.get(event.session).cloned().into_iter().collect(),
        };
        drop(routes);
        for owner in owners {
            owner.update(|state| events::apply(state, connection, event.session, event.method, &params));
        }
    }

    fn closed(&self) {
        for session in self.lock().by_context.values() {
            session.update(|state| state.browser_closed = true);
        }
    }
}
