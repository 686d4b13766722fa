//! Reads an address as a person types it.

use url::{ParseError, Url};

fn host_of(address: &str) -> &str {
    address.split(['/', '?', '#']).next().unwrap_or_default()
}

fn is_local(host: &str) -> bool {
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    has_port || host == "localhost" || host.parse::<std::net::Ipv4Addr>().is_ok()
}

/// For an address with no scheme: `localhost:3000` is plain HTTP, and `example.com` is not.
pub fn with_scheme(address: &str) -> String {
    format!("{}://{address}", if is_local(host_of(address)) { "http" } else { "https" })
}

pub(crate) fn in_full(address: &str, base: Option<&Url>) -> Result<Url, String> {
    let host = host_of(address);
    // Where there is a base URL, "index.html" is a page on that site rather than a site.
    let is_a_file = [".html", ".htm", ".php", ".asp", ".aspx", ".jsp", ".json", ".xml", ".txt", ".pdf"]
        .iter()
        .any(|ending| host.ends_with(ending));
    let is_a_page = is_a_file && base.is_some() || host.starts_with('.');
    let is_a_site = is_local(host) || host.contains('.') && !host.contains(':') && !is_a_page;
    match Url::parse(address) {
        _ if is_a_site => Url::parse(&with_scheme(address)),
        Err(ParseError::RelativeUrlWithoutBase) => {
            let missing =
                || format!("{address} is relative, and there is no base URL. Give the full address, or use --base-url");
            below(base.ok_or_else(missing)?, address)
        }
        absolute => absolute,
    }
    .map_err(|error| format!("{address} is not an address: {error}"))
}

/// `/cart` below `https://host/shop` is `/shop/cart`, unless it names that folder itself.
fn below(base: &Url, relative: &str) -> Result<Url, url::ParseError> {
    let folder = base.path().trim_end_matches('/');
    let is_a_file = folder.rsplit('/').next().is_some_and(|last| last.contains('.')) && !base.path().ends_with('/');
    let names_the_folder =
        relative.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']));
    if is_a_file || names_the_folder || relative.starts_with("//") || relative.starts_with(['?', '#']) {
        return base.join(relative);
    }
    base.join(&format!("{folder}/{}", relative.trim_start_matches('/')))
}

#[cfg(test)]
mod tests {
    use super::in_full;

    #[test]
    fn relative_addresses_stay_below_the_base() {
        for (base, relative, full) in [
            ("http://a.test", "/cart?x=1", "http://a.test/cart?x=1"),
            ("http://a.test/shop", "/cart", "http://a.test/shop/cart"),
            ("http://a.test/shop/", "cart", "http://a.test/shop/cart"),
            ("http://a.test/shop/", "/shop/cart", "http://a.test/shop/cart"),
            ("http://a.test/shop/", "/shopping", "http://a.test/shop/shopping"),
            ("http://a.test/app/index.html", "#/done", "http://a.test/app/index.html#/done"),
            ("http://a.test", "index.html", "http://a.test/index.html"),
            ("http://a.test", "localhost:3000/a", "http://localhost:3000/a"),
            ("http://a.test", "b.test/a", "https://b.test/a"),
        ] {
            assert_eq!(in_full(relative, Some(&base.parse().unwrap())).unwrap().as_str(), full);
        }
    }
}
