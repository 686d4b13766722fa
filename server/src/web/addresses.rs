//! The names by which this server may be called.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use url::{Host, Url};

pub struct Addresses {
    pub listening: SocketAddr,
    pub public: Option<Url>,
}

impl Addresses {
    fn public_origin(&self) -> Option<String> {
        self.public.as_ref().map(|url| url.origin().ascii_serialization())
    }

    /// The origin of the links that this server makes.
    pub fn own_origin(&self) -> String {
        let ip =
            if self.listening.ip().is_unspecified() { IpAddr::from(Ipv4Addr::LOCALHOST) } else { self.listening.ip() };
        self.public_origin().unwrap_or_else(|| format!("http://{}", SocketAddr::new(ip, self.listening.port())))
    }

    /// The origin at which a browser has the interface open, and so its sign-in. `host` is the request's.
    pub fn origin_in_use(&self, host: &str) -> String {
        self.public_origin()
            .filter(|public| public.ends_with(&format!("//{host}")))
            .unwrap_or_else(|| format!("http://{host}"))
    }

    /// The origin for a link that others will open, and whether only this machine can. `host` is the request's.
    pub fn origin_for_others(&self, host: &str) -> (String, bool) {
        let origin = if self.public.is_none() && self.listening.ip().is_unspecified() {
            format!("http://{host}")
        } else {
            self.own_origin()
        };
        let is_loopback = Url::parse(&origin).is_ok_and(|url| match url.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            _ => url.host_str() == Some("localhost"),
        });
        (origin, is_loopback && self.public.is_none())
    }

    /// A name that somebody else controls could be pointed at this machine, so only our own names and bare addresses pass.
    pub fn accepts_host(&self, host: &str) -> bool {
        let Ok(url) = Url::parse(&format!("http://{host}")) else { return false };
        let is_ours = |name: &str| name == "localhost" || self.public.as_ref().and_then(Url::host_str) == Some(name);
        url.username().is_empty() && url.domain().is_none_or(is_ours)
    }

    /// Another port of the same host is another site: it may well be the one under test.
    pub fn accepts_origin(&self, origin: &str, host: &str) -> bool {
        origin == format!("http://{host}") || self.public_origin().as_deref() == Some(origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn addresses(listening: &str, public: Option<&str>) -> Addresses {
        Addresses { listening: listening.parse().unwrap(), public: public.map(|url| url.parse().unwrap()) }
    }

    #[test]
    fn only_our_own_names_and_origins_pass() {
        let server = addresses("127.0.0.1:7357", Some("https://qa.example.com"));
        for (host, passes) in [
            ("localhost:7357", true),
            ("[::1]:7357", true),
            ("qa.example.com", true),
            ("other.test:7357", false),
            ("localhost.other.test", false),
        ] {
            assert_eq!(server.accepts_host(host), passes, "{host}");
        }
        for (origin, passes) in [
            ("http://localhost:7357", true),
            ("https://qa.example.com", true),
            ("http://localhost:3000", false),
            ("null", false),
        ] {
            assert_eq!(server.accepts_origin(origin, "localhost:7357"), passes, "{origin}");
        }
    }

    #[test]
    fn a_link_for_others_says_when_they_cannot_open_it() {
        assert_eq!(
            addresses("127.0.0.1:7357", None).origin_for_others("localhost:7357"),
            ("http://127.0.0.1:7357".into(), true)
        );
        assert_eq!(
            addresses("0.0.0.0:7357", None).origin_for_others("192.0.2.7:7357"),
            ("http://192.0.2.7:7357".into(), false)
        );
        assert_eq!(
            addresses("0.0.0.0:7357", Some("https://qa.test")).origin_for_others("localhost"),
            ("https://qa.test".into(), false)
        );
    }
}
