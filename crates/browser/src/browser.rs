//! The browser process, and the routing of its events to sessions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::cdp::{BROWSER, Connection, Event, Listener};
use crate::launch::{Process, find};
use crate::proxy::Proxy;
use crate::state::Shared;
use crate::{Error, Profile, Reach, Result, Session, events};

const START_TIMEOUT: Duration = Duration::from_secs(30);

/// A handle to a running browser, which ends with the last handle and the last session.
#[derive(Clone)]
pub struct Browser(Arc<Running>);

struct Running {
    connection: Connection,
    router: Arc<Mutex<Routes>>,
    proxy: Proxy,
    reach: Reach,
    process: Process,
}

#[derive(Default)]
struct Routes {
    by_context: HashMap<String, Arc<Shared>>,
    by_cdp_session: HashMap<String, Arc<Shared>>,
}

impl Browser {
    pub async fn launch(reach: Reach) -> Result<Self> {
        Self::start(reach, false).await
    }

    pub async fn launch_with_window(reach: Reach) -> Result<Self> {
        Self::start(reach, true).await
    }

    async fn start(reach: Reach, has_window: bool) -> Result<Self> {
        let program = find(has_window)?;
        let failed = |cause: String| {
            Error::Launch(format!(
                "The browser {} did not start: {cause}. Check that it runs, or set SIGNOFF_BROWSER to another.",
                program.display()
            ))
        };
        let (process, pipe) = Process::start(&program, has_window).map_err(|error| failed(error.to_string()))?;
        let proxy = Proxy::start(reach).await.map_err(|error| failed(error.to_string()))?;
        let router = Arc::<Mutex<Routes>>::default();
        let connection = Connection::open(pipe, router.clone());
        let attached = connection.call(BROWSER, "Target.setAutoAttach", events::auto_attach());
        match tokio::time::timeout(START_TIMEOUT, attached).await {
            Ok(Ok(_)) => Ok(Self(Arc::new(Running { connection, router, proxy, reach, process }))),
            Ok(Err(_)) if process.last_words().is_empty() => Err(failed("it ended at once".into())),
            Ok(Err(_)) => Err(failed(process.last_words())),
            Err(_) => Err(failed(format!("it gave no answer in {} s", START_TIMEOUT.as_secs()))),
        }
    }

    pub fn is_running(&self) -> bool {
        !self.0.connection.is_closed()
    }

    /// A profile with no cookies, storage or cache, and one blank tab.
    pub async fn new_session(&self, profile: Profile) -> Result<Session> {
        let connection = &self.0.connection;
        let options = json!({
            "disposeOnDetach": true,
            "proxyServer": format!("socks5://{}", self.0.proxy.address),
            "proxyBypassList": self.0.reach.unguarded_hosts(),
        });
        let created = connection.call(BROWSER, "Target.createBrowserContext", options).await?;
        let context = created["browserContextId"].as_str().unwrap_or_default().to_string();
        let shared = Arc::new(Shared::new(self.downloads_of(&context), profile));
        self.0.router.lock().by_context.insert(context.clone(), shared.clone());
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
        self.0.process.folder().join(context)
    }

    pub(crate) fn connection(&self) -> &Connection {
        &self.0.connection
    }

    pub(crate) fn proxy(&self) -> &Proxy {
        &self.0.proxy
    }

    pub(crate) fn dispose(&self, context: &str) {
        self.0.router.lock().by_context.remove(context);
        self.0.connection.notify(BROWSER, "Target.disposeBrowserContext", json!({ "browserContextId": context }));
        if let Err(error) = std::fs::remove_dir_all(self.downloads_of(context))
            && error.kind() != std::io::ErrorKind::NotFound
        {
            tracing::warn!(%error, "a session's downloads were not removed");
        }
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
