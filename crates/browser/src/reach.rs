//! Where the test browser may connect.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use url::Url;

/// Amazon's metadata service has this address besides its link-local one.
const METADATA_V6: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254);

/// A page must not be able to use the test browser against Signoff itself, or against a cloud's metadata service.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    /// The port that Signoff's own server listens on, if one is running.
    pub own_port: Option<u16>,
}

impl Reach {
    /// Why `address` is off limits, if it is. `is_local` says whether an address belongs to this machine.
    pub(crate) fn refusal(self, address: SocketAddr, is_local: impl Fn(IpAddr) -> bool) -> Option<&'static str> {
        let ip = address.ip().to_canonical();
        let is_link_local = match ip {
            IpAddr::V4(ip) => ip.is_link_local(),
            IpAddr::V6(ip) => ip.is_unicast_link_local() || ip == METADATA_V6,
        };
        if is_link_local {
            return Some("it is a link-local address, which the test browser may not reach");
        }
        let is_signoff =
            self.own_port == Some(address.port()) && (ip.is_loopback() || ip.is_unspecified() || is_local(ip));
        is_signoff.then_some("that is Signoff itself, which the test browser may not reach")
    }

    /// Chromium's list of what skips the guarding proxy. With no server to protect, loopback needs no guard.
    pub(crate) fn unguarded_hosts(self) -> &'static str {
        if self.own_port.is_some() { "<-loopback>" } else { "<-loopback>;localhost;127.0.0.0/8;[::1]" }
    }
}

pub(crate) fn is_web_address(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") || url.as_str() == "about:blank"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refuses(address: &str) -> bool {
        let is_local = |ip: IpAddr| ip.to_string() == "192.0.2.7";
        Reach { own_port: Some(7300) }.refusal(address.parse().unwrap(), is_local).is_some()
    }

    #[test]
    fn signoff_is_refused_by_every_address_that_it_has() {
        for address in [
            "127.0.0.1:7300",
            "127.9.9.9:7300",
            "0.0.0.0:7300",
            "[::1]:7300",
            "[::ffff:127.0.0.1]:7300",
            "192.0.2.7:7300",
        ] {
            assert!(refuses(address), "{address}");
        }
    }

    #[test]
    fn link_local_addresses_are_refused() {
        for address in ["169.254.1.1:80", "[::ffff:169.254.1.1]:80", "[fe80::1]:80", "[fd00:ec2::254]:80"] {
            assert!(refuses(address), "{address}");
        }
    }

    #[test]
    fn other_ports_and_other_machines_are_allowed() {
        for address in ["127.0.0.1:7301", "192.0.2.8:7300", "192.0.2.7:443"] {
            assert!(!refuses(address), "{address}");
        }
    }

    #[test]
    fn only_the_web_can_be_opened() {
        for (url, allowed) in [
            ("https://a.test", true),
            ("file:///a", false),
            ("view-source:http://a.test", false),
            ("chrome://gpu", false),
        ] {
            assert_eq!(is_web_address(&url.parse().unwrap()), allowed, "{url}");
        }
    }
}
