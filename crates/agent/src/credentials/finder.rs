//! Finds the values that a text labels as credentials.

use std::sync::LazyLock;

use regex::Regex;
use signoff_steps::{Document, Step};

static WORD: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#""([^"\n]*)"|“([^”\n]*)”|\B'([^\n]*?)'\B|‘([^\n]*?)’\B|`([^`\n]*)`|\S+"#).ok());
/// `https://user:PASSWORD@host`, `password=VALUE`, `"token": "VALUE"`.
static INLINE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?i)://[^\s/:@]+:([^\s/@]+)@|\b(?:password|passwd|pwd|token|api_?key|secret)(?:[=:]([^\s&"'“‘]+)|"\s*:\s*"([^"]+)")"#).ok()
});

static LABEL_ALONE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?im)^(\s*(?:password|passphrase|pin|token|api key):)\s*\n\s*").ok());

/// What may follow "password" or "the password is" in a sentence that gives none.
const ORDINARY_WORDS: &str = "a an the and or then to in into is are was be of for from with on at as that this it not too also \
    field fields box input text form page link button reset confirmation policy rules strength manager change changes hint error \
    message wrong incorrect invalid valid correct empty blank short long weak strong visible hidden shown missing same again \
    should must can does has have will when if but below above mandatory optional sent set left";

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

/// Each value with a name for it.
pub(super) fn find(prompt: &str) -> Vec<(&'static str, String)> {
    // A label at the end of a line has its value on the next.
    let joined = LABEL_ALONE.as_ref().map_or(prompt.into(), |label| label.replace_all(prompt, "$1 "));
    let document = Document::parse(&joined);
    let typed = document.steps().filter_map(|(_, step)| match step {
        Step::Type { value, into } | Step::Append { value, to: into } => {
            Some((name_for(into.name()?.as_literal()?)?, value.as_literal()?.to_string()))
        }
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
    found.retain(|(_, value)| {
        let is_a_placeholder = value.contains("{{") || value.starts_with('<') && value.contains('>');
        !value.trim().is_empty() && !is_a_placeholder
    });
    found
}

/// A file may be long, so only its lines that have a label are read, each with the next.
pub(super) fn find_in_a_file(text: &str) -> Vec<(&'static str, String)> {
    const LONGEST_LINE: usize = 2000;
    let lines: Vec<&str> =
        text.lines().map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).chain([""]).collect();
    let labelled = lines.windows(2).filter(|pair| name_for(pair[0]).is_some() || pair[0].contains("://"));
    // In a document, several words after a label are a rule, such as "Password: at least 8 characters".
    labelled.flat_map(|pair| find(&pair.join("\n"))).filter(|(_, value)| !value.contains(' ')).collect()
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
    let rest = &after[connectors..];
    if label.text.ends_with([':', '=']) || connectors > 0 && after[connectors - 1].is(": =") {
        // On a line of its own, as in "Password: correct horse battery", the value is all the rest.
        let is_a_phrase = before.len() <= 1
            && rest.len() <= 6
            && rest.iter().all(|word| !word.is_quoted && !word.text.ends_with([',', ';']) && !word.is("and then"));
        return Some(if is_a_phrase && rest.len() > 1 {
            rest.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
        } else {
            value.value()
        });
    }
    // "the PIN is 4 digits" and "the password is never logged" go on, where a value ends its clause.
    let ends_its_clause =
        value.text.ends_with([',', '.', ';']) || rest.get(1).is_none_or(|next| next.is("and then to on at for"));
    let is_stated = connectors > 0 && after[connectors - 1].is("is") && !value.text.contains('-');
    let is_one_of_a_pair = connectors == 0
        && !label.is("pass secret token")
        && before
            .iter()
            .rfind(|word| !word.is("the"))
            .is_some_and(|word| word.is("with and using") || word.text.ends_with(','));
    (value.looks_made_up()
        || (is_stated || is_one_of_a_pair) && ends_its_clause && !value.is_ordinary() && !value.text.ends_with('?'))
    .then(|| value.value())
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
            |(index, word)| {
                let value = word.value();
                let (user, password) = value.split_once(['/', ':'])?;
                let is_a_choice = near[index.saturating_sub(1)].is("with") && value.starts_with(char::is_uppercase)
                    || value.ends_with('?');
                (!is_a_choice
                    && !user.is_empty()
                    && !password.is_empty()
                    && user != "localhost"
                    && !password.eq_ignore_ascii_case("password"))
                .then(|| password.to_string())
            },
        );
    // "as ada with Hunter2!"
    let after_the_user = near.windows(4).find(|words| {
        words[0].is("as")
            && words[2].is("with using")
            && words[3].looks_made_up()
            && words[3].value().contains(|c: char| !c.is_alphabetic())
    });
    apart.or(together).or_else(|| after_the_user.map(|words| words[3].value()))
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
            "Password:\n  hunter2",
            "log in as ada with hunter2 and look around",
            "Try the shop. Use the API key “hunter2” for it",
            "go there, type hunter2 into the password box, and buy something",
            "Open https://ada:hunter2@a.test/",
            "Open /login?user=ada&password=hunter2",
            "The body is {\"password\": \"hunter2\"}",
        ] {
            assert_eq!(values(prompt), ["hunter2"], "{prompt}");
        }
        assert_eq!(values("username ada and password letmein"), ["letmein"]);
        assert_eq!(values("Log in as demo with the password hunter."), ["hunter"]);
        assert_eq!(values("user: ada\npassword: testing"), ["testing"]);
        assert_eq!(values("Password: correct horse battery"), ["correct horse battery"]);
    }

    #[test]
    fn talk_about_passwords_is_left_alone() {
        for prompt in [
            "Expect \"Wrong password\" and click \"OK\"",
            "Click Forgot password",
            "Start with the password reset, and the password field.",
            "How do I test that the PIN is 4 digits?",
            "Can people log in with Google/GitHub?",
            "the password is case-sensitive, and the password is never logged",
            "Test that the password is required, and that a wrong password shows an error",
            "Check the password reset flow at http://a.test/reset",
            "Enter a registered email and an incorrect password. Expected: an \"Invalid email or password\" message",
            "Type {{secret.PASSWORD}} into Password",
            "The tests should pass on Monday",
            "Log in with username/password",
            "Log in as <user> with password <password>",
            "When I Type \"<password>\" into Password",
        ] {
            assert_eq!(values(prompt), [""; 0], "{prompt}");
        }
        assert_eq!(super::find_in_a_file("Password: minimum 8 characters\nToken: expires after 15 minutes"), []);
    }
}
