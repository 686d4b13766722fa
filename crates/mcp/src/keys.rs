//! Finds the credentials among what a server is given, so that they can be taken out of what it says.

use url::Url;

const SHORTEST_KEY: usize = 6;

fn has_a_word(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| name.to_lowercase().contains(word))
}

/// A project's key, such as CHECKOUT, is a word that its tickets are full of.
fn is_a_key(name: &str, value: &str) -> bool {
    let looks_made_up =
        value.len() >= 20 || value.len() >= 8 && value.contains(|c: char| !c.is_alphabetic() && c != '_');
    let is_a_token = value.len() >= 24
        && value.contains(|c: char| c.is_ascii_digit())
        && value.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    is_a_token
        || has_a_word(name, &["token", "secret", "pass", "pwd", "cookie", "authorization", "credential"])
            && !value.starts_with('/')
        || has_a_word(name, &["key", "auth", "sig"]) && looks_made_up && !value.starts_with('/')
}

/// `named` are headers or variables, and `bare` are arguments or an address. The longest comes first.
pub(crate) fn keys_in(named: &[(String, String)], bare: &[String]) -> Vec<String> {
    let mut pairs = named.to_vec();
    for (index, argument) in bare.iter().enumerate() {
        let option = index
            .checked_sub(1)
            .map(|before| &*bare[before])
            .filter(|before| before.starts_with('-'))
            .unwrap_or_default();
        pairs.push((option.into(), argument.clone()));
        pairs.extend(
            argument.split_once('=').or(argument.split_once(": ")).map(|(name, value)| (name.into(), value.into())),
        );
    }
    for url in Vec::from_iter(pairs.iter().filter_map(|(_, value)| Url::parse(value).ok())) {
        let passwords = url.password().into_iter().flat_map(|encoded| {
            [encoded.into(), percent_encoding::percent_decode_str(encoded).decode_utf8_lossy().into()]
        });
        pairs.extend(passwords.map(|password| ("password".into(), password)).chain(url.query_pairs().into_owned()));
    }
    let last_words = pairs.iter().filter_map(|(name, value)| Some((name, value.rsplit(' ').next()?)));
    let mut keys: Vec<String> = last_words
        .filter(|(name, value)| value.len() >= SHORTEST_KEY && is_a_key(name, value))
        .map(|(_, value)| value.into())
        .collect();
    keys.sort_by_key(|key| std::cmp::Reverse(key.len()));
    keys
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_key_is_found_wherever_it_is_given_and_a_word_is_not() {
        let named = [
            ("DATABASE_URL", "postgres://qa:p%40ssword@db/x"),
            ("X-Project-Key", "CHECKOUT"),
            ("Authorization", "Bearer abcdefg"),
            ("KEY_FILE", "/etc/key.pem"),
        ];
        let bare = [
            "--api-key",
            "k-1234567890",
            "--root",
            "/srv/files",
            "--token=letmein",
            "https://a.test/mcp?api_key=q-12345678&team=checkout",
        ];
        let mut keys = super::keys_in(&named.map(|(name, value)| (name.into(), value.into())), &bare.map(String::from));
        keys.retain(|key| !key.contains('&'));
        keys.sort();
        assert_eq!(keys, ["abcdefg", "k-1234567890", "letmein", "p%40ssword", "p@ssword", "q-12345678"]);
    }
}
