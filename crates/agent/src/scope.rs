//! Reads an exploration's scope from a prompt, with no model. The card shows what it has made of it.

use std::sync::LazyLock;

use regex::Regex;
use signoff_tools::{ExploreSite, origins_in};

use crate::plain_steps::ADDRESS;

/// `ada / {{secret.X}}`, `ada:{{secret.X}}` and `ada with the password {{secret.X}}`.
static ACCOUNT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let between = r"(?:[\s,;:/='\x22“”(]|\b(?:and|with|the|whose|using|password|pass|pw|pwd|is)\b)+";
    Regex::new(&format!(r"(?i)([^\s'\x22“”:/,;=(]+?){between}\{{\{{secret\.(\w+)\}}\}}")).ok()
});
static BUDGET: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)\b(\d{1,5})[ -]?(s|secs?|seconds?|mins?|minutes?|h|hours?)\b").ok());
static SUITE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?i)\bsuite:? ["“]([^"”]+)["”]|["“]([^"”]+)["”] suite\b"#).ok());
static TEST_SHOP: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)(\bnot (?:a )?|n.t a )?\btest shop\b").ok());

/// Takes each match out of `text`, and gives the groups that took part in it.
fn take(pattern: &Option<Regex>, text: &mut String) -> Vec<Vec<String>> {
    let Some(pattern) = pattern else { return Vec::new() };
    let groups = |found: regex::Captures| found.iter().skip(1).flatten().map(|group| group.as_str().into()).collect();
    let found = pattern.captures_iter(text).map(groups).collect();
    *text = pattern.replace_all(text, " ").into_owned();
    found
}

/// What the prompt leaves out is as in `earlier`, unless it names another site.
pub(crate) fn read(prompt: &str, earlier: Option<ExploreSite>, named_site: Option<String>) -> Option<ExploreSite> {
    let mut rest = prompt.to_string();
    let accounts: Vec<String> = take(&ACCOUNT, &mut rest).iter().map(|parts| parts.join(":")).collect();
    let full = ADDRESS.as_ref().and_then(|address| Some(address.find(&rest)?.as_str().to_string()));
    let written = full.or_else(|| {
        rest.split_whitespace()
            .find(|word| !origins_in(word).is_empty())
            .map(|word| word.trim_end_matches([',', '.', ';']).into())
    });
    let mut scope = match (written, earlier) {
        (Some(url), _) => {
            rest = rest.replace(&url, " ");
            ExploreSite { url, ..ExploreSite::default() }
        }
        (None, Some(earlier)) => earlier,
        (None, None) => ExploreSite { url: named_site?, ..ExploreSite::default() },
    };
    let seconds = |parts: Vec<String>| {
        let unit = match parts.get(1)?.chars().next()?.to_ascii_lowercase() {
            'h' => 3600,
            'm' => 60,
            _ => 1,
        };
        Some(parts.first()?.parse::<u64>().ok()? * unit)
    };
    scope.seconds = take(&BUDGET, &mut rest).pop().and_then(seconds).or(scope.seconds);
    scope.suite = take(&SUITE, &mut rest).concat().pop().or(scope.suite);
    scope.test_shop = take(&TEST_SHOP, &mut rest).pop().map(|denial| denial.is_empty()).or(scope.test_shop);
    scope.accounts = Some(accounts).filter(|accounts| !accounts.is_empty()).or(scope.accounts);
    scope.focus =
        Some(signoff_explore::words_of_a_focus(&rest).join(" ")).filter(|focus| !focus.is_empty()).or(scope.focus);
    Some(scope)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    fn read(prompt: &str) -> Value {
        let mut scope = json!(super::read(prompt, None, None));
        scope.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        scope
    }

    #[test]
    fn a_scope_is_read_from_ordinary_words() {
        assert_eq!(read("Please explore shop.test/en, and find bugs."), json!({ "url": "shop.test/en" }));
        assert_eq!(
            read(
                r#"Explore checkout on http://a.test for 2 minutes. Log in as ada@a.test with the password {{secret.P}}, or as bob / {{secret.Q}}. It is a test shop. Save to the "Smoke" suite"#
            ),
            json!({ "url": "http://a.test", "focus": "checkout", "seconds": 120, "accounts": ["ada@a.test:P", "bob:Q"], "test_shop": true, "suite": "Smoke" })
        );
        assert_eq!(read("http://a.test is not a test shop")["test_shop"], false);
        assert_eq!(
            read("http://a.test Use the account demo/{{secret.P}}"),
            json!({ "url": "http://a.test", "accounts": ["demo:P"] })
        );
        assert_eq!(read("Go on"), Value::Null);
    }
}
