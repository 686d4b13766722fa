//! A browser on another machine: a CDP endpoint, or a session of Selenium Grid or ChromeDriver.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use ipnet::IpNet;
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use crate::proxy::Door;
use crate::websocket::{self, Socket};

/// Grid ends a session that has had no WebDriver command for five minutes.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
/// Grid holds a request for so long while all its nodes are busy.
const LONGEST_WAIT: Duration = Duration::from_secs(310);

type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub(crate) fn configured_address() -> Option<String> {
    std::env::var("SIGNOFF_BROWSER_URL").ok().filter(|url| !url.trim().is_empty())
}

/// Why no test browser can be started, if that is plain without trying.
pub fn browser_problem() -> Option<String> {
    signoff_system::find_browser(false)
        .err()
        .filter(|_| configured_address().is_none())
        .map(|problem| problem.to_string())
}

pub(crate) struct Remote {
    pub door: Door,
    pub session: parking_lot::Mutex<Option<WebDriverSession>>,
}

pub(crate) struct WebDriverSession {
    address: String,
    _keeping_alive: AbortOnDropHandle<()>,
}

async fn json_of(request: RequestBuilder) -> Outcome<Value> {
    Ok(request
        .timeout(LONGEST_WAIT)
        .send()
        .await
        .map_err(reqwest::Error::without_url)?
        .json()
        .await
        .map_err(reqwest::Error::without_url)?)
}

/// A browser names itself as it sees itself, which is often as localhost.
fn seen_from_here(address: &str, given: &Url) -> Outcome<Url> {
    let mut url = Url::parse(address)?;
    if matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "0.0.0.0" | "[::1]")) {
        url.set_host(given.host_str())?;
    }
    Ok(url)
}

/// Chromium refuses a request that calls it by a name.
async fn endpoint_of_chromium(client: &Client, origin: &Url) -> Outcome<Url> {
    let version = json_of(client.get(origin.join("/json/version")?).header("Host", "localhost")).await?;
    let named = Url::parse(version["webSocketDebuggerUrl"].as_str().ok_or("it speaks neither WebDriver nor CDP")?)?;
    Ok(origin.join(named.path())?)
}

impl Remote {
    pub async fn connect(address: &str) -> Outcome<(Self, Socket)> {
        let (client, is_a_socket) = (websocket::client().build()?, address.starts_with("ws"));
        let given = Url::parse(&address.trim().replacen("ws", "http", usize::from(is_a_socket)))?;
        let door = door_for(&given).await?;
        let base = given.as_str().trim_end_matches('/');
        let is_a_driver = !is_a_socket
            && json_of(client.get(format!("{base}/status")))
                .await
                .is_ok_and(|status| status["value"]["ready"].is_boolean());
        let (session, endpoint) = match () {
            () if is_a_socket => (None, given.clone()),
            () if is_a_driver => WebDriverSession::open(&client, base, &given)
                .await
                .map(|(session, endpoint)| (Some(session), endpoint))?,
            () => (None, endpoint_of_chromium(&client, &given).await?),
        };
        let is_chromiums_own = endpoint.path().starts_with("/devtools/") && endpoint.scheme() == "http";
        let request = client.get(endpoint);
        let socket =
            websocket::open(if is_chromiums_own { request.header("Host", "localhost") } else { request }).await?;
        Ok((Self { door, session: session.into() }, socket))
    }
}

impl WebDriverSession {
    async fn open(client: &Client, base: &str, given: &Url) -> Outcome<(Self, Url)> {
        let flags = [crate::launch::FLAGS, &["--headless"]].concat();
        let wanted = json!({ "capabilities": { "alwaysMatch": { "browserName": "chrome", "unhandledPromptBehavior": "ignore", "goog:chromeOptions": { "args": flags } } } });
        let answer = json_of(client.post(format!("{base}/session")).json(&wanted)).await?["value"].take();
        let refusal = || format!("it made no session: {:.300}", answer["message"].as_str().unwrap_or_default());
        let address = format!("{base}/session/{}", answer["sessionId"].as_str().ok_or_else(refusal)?);
        let (pinged, pinger) = (format!("{address}/timeouts"), client.clone());
        let keeping_alive = tokio::spawn(async move {
            loop {
                tokio::time::sleep(KEEP_ALIVE).await;
                if let Err(error) = json_of(pinger.get(&pinged)).await {
                    tracing::debug!(%error, "the WebDriver session did not answer");
                }
            }
        });
        let (session, capabilities) =
            (Self { address, _keeping_alive: AbortOnDropHandle::new(keeping_alive) }, &answer["capabilities"]);
        let endpoint =
            match (capabilities["se:cdp"].as_str(), capabilities["goog:chromeOptions"]["debuggerAddress"].as_str()) {
                // The node's address may be one that only the Grid reaches, and the Grid passes this on to it.
                (Some(_), _) => Url::parse(&format!("{}/se/cdp", session.address))?,
                (None, Some(debugger)) => {
                    endpoint_of_chromium(client, &seen_from_here(&format!("http://{debugger}"), given)?).await?
                }
                (None, None) => return Err("its session has no CDP address".into()),
            };
        Ok((session, endpoint))
    }
}

/// It would hold a node until it timed out. The program may be ending, so this has a runtime of its own.
impl Drop for WebDriverSession {
    fn drop(&mut self) {
        let end = || -> Outcome<()> {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            let ending = async { Client::new().delete(&self.address).timeout(Duration::from_secs(3)).send().await };
            Ok(runtime.block_on(ending).map(drop).map_err(reqwest::Error::without_url)?)
        };
        if let Ok(Err(error)) = std::thread::scope(|scope| scope.spawn(end).join()) {
            tracing::warn!(%error, "a WebDriver session was not ended");
        }
    }
}

/// The proxy listens on the address that faces the browser. SOCKS has no password in Chromium, so only its machines may come in.
async fn door_for(browser: &Url) -> Outcome<Door> {
    let host = browser.host_str().ok_or("it has no host")?.trim_matches(['[', ']']);
    let addresses: Vec<SocketAddr> =
        tokio::net::lookup_host((host, browser.port_or_known_default().unwrap_or(80))).await?.collect();
    let first =
        addresses.iter().find(|address| address.is_ipv4()).or(addresses.first()).ok_or("its name was not found")?;
    let probe = UdpSocket::bind((
        if first.is_ipv4() { IpAddr::from(Ipv4Addr::UNSPECIFIED) } else { Ipv6Addr::UNSPECIFIED.into() },
        0,
    ))?;
    probe.connect(first)?;
    let mut guests = Vec::from_iter(addresses.iter().map(|address| IpNet::from(address.ip())));
    for net in
        std::env::var("SIGNOFF_BROWSER_NETWORKS").unwrap_or_default().split([',', ' ']).filter(|net| !net.is_empty())
    {
        let parsed = net.parse().or_else(|_| net.parse::<IpAddr>().map(IpNet::from));
        guests.push(parsed.map_err(|_| format!("{net} in SIGNOFF_BROWSER_NETWORKS is not like 10.0.4.0/24"))?);
    }
    Ok(Door { address: probe.local_addr()?.ip(), guests })
}
