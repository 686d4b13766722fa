//! Lists of the hosts that may be reached.

use anyhow::{Context, Result, ensure};
use url::Url;

const MOST_HOSTS: usize = 1000;

pub fn host_and_port(address: &str) -> Option<(String, u16)> {
    let url = Url::parse(address.trim()).ok()?;
    let usual = [("imap", 143), ("imaps", 993)].into_iter().find(|(scheme, _)| *scheme == url.scheme());
    Some((url.host_str()?.into(), url.port_or_known_default().or(usual.map(|(_, port)| port))?))
}

fn split(entry: &str) -> (&str, Option<&str>) {
    entry
        .rsplit_once(':')
        .filter(|(_, port)| !port.contains(']'))
        .map_or((entry, None), |(name, port)| (name, Some(port)))
}

fn checked(entry: &str) -> Option<String> {
    let entry = entry.split_once("://").map_or(entry, |(_, rest)| rest).split(['/', '?', '#']).next()?;
    let (name, port) = split(entry);
    let port =
        port.map(|port| port.parse::<u16>().map(|port| format!(":{port}"))).transpose().ok()?.unwrap_or_default();
    let (star, name) = name.strip_prefix("*.").map_or(("", name), |rest| ("*.", rest));
    let name = match name {
        "*" if star.is_empty() => name.into(),
        _ => url::Host::parse(name.trim_end_matches('.')).ok().filter(|_| !name.contains('*'))?.to_string(),
    };
    Some(format!("{star}{name}{port}"))
}

/// Each is `name`, `*.name` or `*`, with or without `:port`. A whole address stands for its host.
pub fn checked_hosts(entries: &[String]) -> Result<Vec<String>> {
    let entries = entries
        .iter()
        .flat_map(|entry| entry.split([',', ';', ' ', '\t', '\r', '\n']))
        .filter(|entry| !entry.is_empty());
    let problem =
        |entry: &str| format!("\"{entry:.100}\" is no host. Write shop.example.com, *.example.com or 10.0.0.7:8080.");
    let mut hosts: Vec<String> =
        entries.map(|entry| checked(entry).with_context(|| problem(entry))).collect::<Result<_>>()?;
    hosts.sort();
    hosts.dedup();
    ensure!(hosts.len() <= MOST_HOSTS, "A list has at most {MOST_HOSTS} hosts.");
    Ok(hosts)
}

/// `hosts` have been checked.
pub fn is_listed(hosts: &[String], host: &str, port: u16) -> bool {
    let host = host.trim_matches(['[', ']']).trim_end_matches('.').to_lowercase();
    hosts.iter().map(|entry| split(entry)).any(|(name, own_port)| {
        let fits =
            name.strip_prefix('*').map_or(name.trim_matches(['[', ']']) == host, |ending| host.ends_with(ending));
        fits && own_port.is_none_or(|own| own == port.to_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_listed_passes() {
        let hosts =
            checked_hosts(&["https://Shop.Test/cart, *.inner.test\n192.0.2.7:8080 [2001:db8::1]".into()]).unwrap();
        for (host, port, passes) in [
            ("shop.test", 443, true),
            ("SHOP.test.", 80, true),
            ("myshop.test", 80, false),
            ("shop.test.other.test", 80, false),
            ("a.b.inner.test", 80, true),
            ("inner.test", 80, false),
            ("winner.test", 80, false),
            ("192.0.2.7", 8080, true),
            ("192.0.2.7", 80, false),
            ("2001:db8::1", 80, true),
        ] {
            assert_eq!(is_listed(&hosts, host, port), passes, "{host}:{port}");
        }
        assert!(is_listed(&checked_hosts(&["*".into()]).unwrap(), "any.test", 1));
    }

    #[test]
    fn what_is_no_host_is_named() {
        for entry in ["shop*.test", "a.test:port", "a.test:99999", "*.", "ada@a.test"] {
            assert!(checked_hosts(&[entry.into()]).unwrap_err().to_string().contains(entry), "{entry}");
        }
    }
}
