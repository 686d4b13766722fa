//! Finds passwords and keys in a prompt, before it is stored, titled or sent anywhere.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use signoff_protocol::{Event, NoticeKind};
use signoff_steps::{Document, Step};
use signoff_store::Account;
use signoff_tools::origins_in;

static WORD: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#""([^"\n]*)"|“([^”\n]*)”|\B'([^\n]*?)'\B|‘([^\n]*?)’\B|`([^`\n]*)`|\S+"#).ok());
/// `https://user:PASSWORD@host`, `password=VALUE`, `"token": "VALUE"`.
static INLINE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?i)://[^\s/:@]+:([^\s/@]+)@|\b(?:password|passwd|pwd|token|api_?key|secret)(?:[=:]([^\s&"'“‘]+)|"\s*:\s*"([^"]+)")"#).ok()
});

/// What may follow "password" or "the password is" in a sentence that gives none.
const ORDINARY_WORDS: &str = "a an the and or then to in into is are was be of for from with on at as that this it not too also \
    field fields box input text form page link button reset confirmation policy rules strength manager change changes hint error \
    message wrong incorrect invalid valid correct empty blank short long weak strong visible hidden shown missing same again \
    should must can does has have will when if but below above mandatory optional sent set left";

/// Moves the prompt's credentials into the vault, after which redaction turns them into references everywhere.
pub(crate) async fn keep(account: &Account, prompt: &str, earlier_origins: Vec<String>) -> Result<Option<Event>> {
    let origins = Some(origins_in(prompt)).filter(|named| !named.is_empty()).unwrap_or(earlier_origins);
    let mut references = Vec::new();
    for (name, value) in find(prompt) {
        let reference = format!("{{{{secret.{}}}}}", account.keep_secret(name, &value, &origins).await?);
        if !references.contains(&reference) {
            references.push(reference);
        }
    }
    // A secret that was given before any site was named is for the first site that is.
    for secret in account.secret_list().iter().filter(|secret| secret.origins.is_empty() && !origins.is_empty()) {
        if account.secrets().redact(prompt).contains(&format!("secret.{}}}", secret.name)) {
            account.save_secret(&secret.name, None, &origins).await?;
        }
    }
    let notice = format!("Kept out of the conversation and stored encrypted: {}.", references.join(", "));
    Ok((!references.is_empty()).then(|| Event::notice(NoticeKind::Secret, notice)))
}

struct Word<'a> {
    text: &'a str,
    is_quoted: bool,
    /// In lower case, without the punctuation around it.
    plain: String,
}

impl Word<'_> {
    fn is(&self, words: &str) -> bool {
        !self.is_quoted && words.split(' ').any(|word| word == self.plain || word == self.text)
    }

    /// The value, less the punctuation of the sentence around it.
    fn value(&self) -> String {
        if self.is_quoted { self.text } else { self.text.trim_end_matches([',', '.', ';', ')']) }.into()
    }

    fn is_ordinary(&self) -> bool {
        let is_inflected = self.text.chars().all(|c| c.is_ascii_lowercase() || ",.".contains(c))
            && ["ed", "ing", "ly"].iter().any(|end| self.plain.ends_with(end));
        !self.is_quoted
            && (self.is(ORDINARY_WORDS)
                || is_inflected
                || self.plain.is_empty()
                || self.text.contains("://")
                || self.text.starts_with('/'))
    }

    fn looks_made_up(&self) -> bool {
        let value = self.value();
        self.is_quoted
            || !self.is_ordinary()
                && value.len() > 3
                && value.chars().skip(1).any(|c| !c.is_lowercase() && c != '-' && c != ':')
    }
}

/// The name for a secret that `label` labels.
fn name_for(label: &str) -> Option<&'static str> {
    label.to_lowercase().split(|c: char| !c.is_alphanumeric()).find_map(|word| match word {
        "password" | "passwd" | "pwd" | "pw" | "passphrase" | "passcode" | "passwort" | "contraseña" => {
            Some("PASSWORD")
        }
        "pin" => Some("PIN"),
        "token" => Some("TOKEN"),
        "apikey" => Some("API_KEY"),
        "secret" => Some("SECRET"),
        "cvv" | "cvc" => Some("CARD_CODE"),
        _ => label.to_lowercase().replace(['_', '-'], " ").contains("api key").then_some("API_KEY"),
    })
}

fn find(prompt: &str) -> Vec<(&'static str, String)> {
    let document = Document::parse(prompt);
    let typed = document.steps().filter_map(|(_, step)| match step {
        Step::Type { value, into } => Some((name_for(into.name()?.as_literal()?)?, value.as_literal()?.to_string())),
        _ => None,
    });
    let inline = INLINE.iter().flat_map(|pattern| pattern.captures_iter(prompt)).filter_map(|found| {
        let value = found.iter().skip(1).flatten().next()?;
        Some((
            name_for(&found[0][..value.start() - found.get(0)?.start()]).unwrap_or("PASSWORD"),
            value.as_str().trim_end_matches([',', '.', ';']).to_string(),
        ))
    });
    let prose = document.title.iter().map(String::as_str).chain(document.unread().map(|(line, _)| line.text.as_str()));
    let mut found: Vec<_> = typed
        .chain(inline)
        .chain(prose.chain(prompt.lines().filter(|line| line.trim_start().starts_with("//"))).flat_map(in_prose))
        .collect();
    found.retain(|(_, value)| !value.trim().is_empty() && !value.contains("{{"));
    found.dedup();
    found
}

fn in_prose(line: &str) -> Vec<(&'static str, String)> {
    let word = |found: regex::Captures<'_>| {
        let quoted = found.iter().skip(1).flatten().next();
        let text = &line[quoted.or(found.get(0)).map_or(0..0, |found| found.range())];
        Word {
            text,
            is_quoted: quoted.is_some(),
            plain: text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase(),
        }
    };
    let words: Vec<Word> = WORD.iter().flat_map(|pattern| pattern.captures_iter(line)).map(word).collect();
    let mut found = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let (before, after) = (&words[..index], &words[index + 1..]);
        let is_api_key = word.is("key") && before.last().is_some_and(|last| last.is("api access secret"));
        let is_label = if word.is_quoted {
            word.text.split(' ').count() <= 2
        } else {
            word.plain.chars().all(char::is_alphabetic)
        };
        let name = if is_api_key {
            Some("API_KEY")
        } else if word.is("pass") {
            Some("PASSWORD")
        } else {
            name_for(&word.plain)
        };
        if let Some(name) = name.filter(|_| is_label) {
            found.extend(labelled_value(word, before, after).map(|value| (name, value)));
        }
        let logs_in = word.is("login credentials creds signin account")
            || word.is("in") && before.last().is_some_and(|last| last.is("log sign logs signs logged signed"));
        if logs_in {
            found.extend(second_of_a_pair(after).map(|value| ("PASSWORD", value)));
        }
    }
    found
}

fn labelled_value(label: &Word, before: &[Word], after: &[Word]) -> Option<String> {
    // "type hunter2 into the new password field"
    let preposition =
        before.iter().rev().take(4).position(|word| word.is("into in as for")).map(|back| before.len() - back - 1);
    if let Some([.., verb, value]) = preposition.map(|at| &before[..at])
        && (value.is_quoted || verb.is("type enter input use put") && !value.is_ordinary())
        && verb.is("type enter input use put and then with write fill in")
    {
        return Some(value.value());
    }
    let connectors = after.iter().take(3).take_while(|word| word.is("field is : = to with as of -")).count();
    let value = after.get(connectors).filter(|_| label.is_quoted || !label.text.ends_with([',', '.', ';']))?;
    let is_stated = label.text.ends_with([':', '=']) || connectors > 0 && after[connectors - 1].is("is : =");
    let is_one_of_a_pair = connectors == 0
        && !label.is("pass secret token")
        && before.last().is_some_and(|word| word.is("with and using") || word.text.ends_with(','));
    (value.looks_made_up() || (is_stated || is_one_of_a_pair) && !value.is_ordinary()).then(|| value.value())
}

/// "log in as ada / hunter2", "credentials ada:hunter2".
fn second_of_a_pair(after: &[Word]) -> Option<String> {
    let near = &after[..after.len().min(8)];
    let apart = near
        .windows(3)
        .find(|words| words[1].text == "/" && !words[2].is("password pass"))
        .map(|words| words[2].value());
    let follows_a_lead = |index: usize| index == 0 || near[index - 1].is("as with using are is");
    let together =
        near.iter().enumerate().filter(|(index, word)| follows_a_lead(*index) && !word.is_ordinary()).find_map(
            |(_, word)| {
                let value = word.value();
                let (user, password) = value.split_once(['/', ':'])?;
                (!user.is_empty()
                    && !password.is_empty()
                    && user != "localhost"
                    && !password.eq_ignore_ascii_case("password"))
                .then(|| password.to_string())
            },
        );
    apart.or(together)
}

#[cfg(test)]
mod tests {
    fn values(prompt: &str) -> Vec<String> {
        let mut values: Vec<String> = super::find(prompt).into_iter().map(|(_, value)| value).collect();
        values.dedup();
        values
    }

    #[test]
    fn a_labelled_value_is_found() {
        for prompt in [
            "Fill in the password 'hunter2'",
            "3. Type \"hunter2\" into \"Confirm password\" and click \"Save\"",
            "Enter hunter2 in the PIN field",
            "Log in as ada with password hunter2, then buy a kettle",
            "log in at http://a.test/login as ada@a.test / hunter2 and look around",
            "sign in with ada/hunter2.",
            "user: ada, pass: hunter2",
            "My password is hunter2.",
            "Try the shop. Use the API key “hunter2” for it",
            "go there, type hunter2 into the password box, and buy something",
            "Open https://ada:hunter2@a.test/",
            "Open /login?user=ada&password=hunter2",
            "The body is {\"password\": \"hunter2\"}",
        ] {
            assert_eq!(values(prompt), ["hunter2"], "{prompt}");
        }
        assert_eq!(values("username ada and password letmein"), ["letmein"]);
    }

    #[test]
    fn talk_about_passwords_is_left_alone() {
        for prompt in [
            "Expect \"Wrong password\" and click \"OK\"",
            "Click Forgot password",
            "Test that the password is required, and that a wrong password shows an error",
            "Check the password reset flow at http://a.test/reset",
            "Enter a registered email and an incorrect password. Expected: an \"Invalid email or password\" message",
            "Type {{secret.PASSWORD}} into Password",
            "The tests should pass on Monday",
            "Log in with username/password",
        ] {
            assert_eq!(values(prompt), [""; 0], "{prompt}");
        }
    }
}
