//! Finds the link or the code that a letter was sent for.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use mail_parser::decoders::html::html_to_text;
use mail_parser::{MessageParser, PartType};
use regex::Regex;
use url::Url;

static ANCHOR: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?is)<a\s[^>]*?\bhref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))[^>]*>(.*?)</a"#).ok());
static ADDRESS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r#"https?://[^\s<>"]*[^\s<>".,;:!?)\]']"#).ok());
static FOOTER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)unsubscribe|opt.?out|preferences|privacy|terms|view (?:it |this \w+ )?(?:online|in)|was(?:n.t| not) (?:me|you)").ok()
});
/// A link that asks for this is what the letter is about, whatever else it mentions.
static CALL_TO_ACT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:<[^>]*>|\s)*(?:accept|confirm|verify|activate|reset|join|sign in|log in)\b").ok()
});
static BLOCK_END: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?i)</(?:t[dh]|div|h\d|li)>").ok());
/// A copyright year, or a number that is said to be some other kind of code.
static OTHER_NUMBER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:zip|post|postal|area|country|sort|promo|discount)[ -]?code\W{0,3}[\w-]*|©\s*\d{4}").ok()
});
/// Digits, perhaps in two groups, or capitals and digits.
static CODE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"(?:^|[\s:(*\[])(\d{3,4}[ -]\d{3,4}|\d{4,10}|[A-Z0-9]{3,10}(?:-[A-Z0-9]{3,6}){0,3})(?:[.,!]?(?:\s|$)|[)*\]])",
    )
    .ok()
});
static CODE_WORD: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)\b\w*(?:code|kod|código|codice|otp|pin|passcode|token)\b|コード|验证码|код").ok()
});
/// How many bytes from a word such as "code" the code itself may stand.
const NEAR: usize = 80;

pub struct Letter {
    pub subject: String,
    recipients: Vec<String>,
    text: String,
    /// Each address, with the words that it is shown as.
    links: Vec<(Url, String)>,
}

impl Letter {
    pub(crate) fn parse(raw: &[u8]) -> Result<Self> {
        let message = MessageParser::default().parse(raw).context("a letter in it is not a mail message")?;
        let named = [message.to(), message.cc(), message.bcc()].into_iter().flatten().flat_map(|list| list.iter());
        let delivered = ["Delivered-To", "X-Original-To"].into_iter().filter_map(|name| message.header_raw(name));
        let recipients =
            named.filter_map(|named| named.address()).chain(delivered).map(|to| to.trim().into()).collect();
        // The parser's own rendering runs a table's cells together.
        let text = match message.text_bodies().next().map(|part| &part.body) {
            Some(PartType::Html(html)) => {
                BLOCK_END.iter().map(|end| html_to_text(&end.replace_all(html, "<br>$0"))).collect()
            }
            _ => message.body_text(0).unwrap_or_default().into_owned(),
        };
        let html = message
            .html_bodies()
            .filter_map(|part| if let PartType::Html(html) = &part.body { Some(html) } else { None });
        let anchors =
            html.flat_map(|html| ANCHOR.iter().flat_map(|anchor| anchor.captures_iter(html))).filter_map(|found| {
                let address = (1..=3).find_map(|group| found.get(group))?.as_str();
                Some((html_escape::decode_html_entities(address).into_owned(), found[4].to_string()))
            });
        let written = ADDRESS
            .iter()
            .flat_map(|address| address.find_iter(&text))
            .map(|found| (found.as_str().into(), String::new()));
        let mut links: Vec<(Url, String)> = Vec::new();
        for (address, words) in anchors.chain(written) {
            let url = Url::parse(address.trim()).ok().filter(|url| url.scheme().starts_with("http"));
            links.extend(url.filter(|url| links.iter().all(|(known, _)| known != url)).map(|url| (url, words)));
        }
        Ok(Self { subject: message.subject().unwrap_or_default().into(), recipients, text, links })
    }

    pub(crate) fn is_to(&self, recipient: &str) -> bool {
        self.recipients.iter().any(|named| named.eq_ignore_ascii_case(recipient))
    }

    /// The one link that is left when the footer's are set aside, and then those with no token or to other sites.
    pub fn link(&self, site: Option<&Url>) -> Result<Url> {
        let is_in_footer = |(url, words): &&(Url, String)| {
            FOOTER.iter().any(|footer| footer.is_match(words) || footer.is_match(url.path()))
                && !CALL_TO_ACT.iter().any(|call| call.is_match(words) && !words.to_lowercase().contains("unsubscribe"))
        };
        let mut links: Vec<&Url> = self.links.iter().filter(|link| !is_in_footer(link)).map(|(url, _)| url).collect();
        let preferences: [&dyn Fn(&Url) -> bool; 3] =
            [&|url| url.path() != "/" || url.query().or(url.fragment()).is_some(), &has_a_token, &|url| {
                site.is_some_and(|site| site.host() == url.host())
            }];
        for is_preferred in preferences {
            if links.iter().any(|url| is_preferred(url)) {
                links.retain(|url| is_preferred(url));
            }
        }
        match links[..] {
            [only] => Ok(only.clone()),
            [] => bail!("the email \"{}\" has no link", self.subject),
            _ => {
                let places: Vec<&str> = links.iter().take(4).map(|url| &url[..url::Position::AfterPath]).collect();
                bail!(
                    "the email \"{}\" has {} links that could be meant: {}",
                    self.subject,
                    links.len(),
                    places.join(", ")
                )
            }
        }
    }

    /// The code nearest to a word such as "code", or else the only one.
    pub fn code(&self) -> Result<String> {
        // A word at the end of the subject does not introduce the first number in the text.
        let whole = format!("{}{:NEAR$}\n{}", self.subject, "", self.text);
        let text = ADDRESS.as_ref().map_or(whole.as_str().into(), |address| address.replace_all(&whole, " "));
        let text = OTHER_NUMBER.as_ref().map_or(text.clone(), |other| other.replace_all(&text, " "));
        // Each code needs a space of its own on either side.
        let text = text.replace('\n', " \n ");
        let words: Vec<_> = CODE_WORD.iter().flat_map(|word| word.find_iter(&text)).collect();
        let found = CODE.iter().flat_map(|code| code.captures_iter(&text)).filter_map(|found| found.get(1));
        let mut codes: Vec<(usize, String)> = found
            .filter(|code| code.len() >= 4 && code.as_str().contains(|c: char| c.is_ascii_digit()))
            .map(|code| {
                let gaps = words.iter().map(|word| {
                    code.start().checked_sub(word.end()).unwrap_or_else(|| 2 * word.start().saturating_sub(code.end()))
                });
                let is_grouped = code.as_str().chars().all(|c| !c.is_ascii_alphabetic());
                (
                    gaps.min().unwrap_or(NEAR).min(NEAR),
                    code.as_str().replace(|c: char| is_grouped && !c.is_ascii_digit(), ""),
                )
            })
            .collect();
        let is_a_year = |code: &str| code.parse().is_ok_and(|number: u32| (1990..2100).contains(&number));
        if codes.iter().any(|(_, code)| !is_a_year(code)) {
            codes.retain(|(gap, code)| !is_a_year(code) || *gap <= " is: ".len());
        }
        codes.sort();
        match codes.as_slice() {
            [] => bail!("the email \"{}\" has no code", self.subject),
            [(nearest, code), rest @ ..] if rest.iter().all(|(gap, other)| other == code || gap > nearest) => {
                Ok(code.clone())
            }
            several => bail!("the email \"{}\" has {} numbers that could be the code", self.subject, several.len()),
        }
    }
}

fn has_a_token(url: &Url) -> bool {
    let tail = &url[url::Position::BeforePath..];
    let is_random =
        |part: &str| part.len() >= 16 && part.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    url.query_pairs().any(|(name, _)| ["token", "code", "key"].iter().any(|word| name.to_lowercase().contains(word)))
        || tail
            .split(['?', '&', '#'])
            .filter(|part| !part.starts_with("utm_"))
            .flat_map(|part| part.split(['/', '=']))
            .any(is_random)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letter(kind: &str, body: &str) -> Letter {
        Letter::parse(
            format!("To: a@b.test\r\nSubject: Hello\r\nContent-Type: text/{kind}; charset=utf-8\r\n\r\n{body}")
                .as_bytes(),
        )
        .unwrap()
    }

    #[test]
    fn the_link_is_the_one_that_the_letter_was_sent_for() {
        let link = |kind, body| letter(kind, body).link(None).map(String::from).map_err(|error| error.to_string());
        let html = r#"<a href="https://s.test/">Shop</a> <a class=b href='https://s.test/v?u=1&amp;token=ab'><b>Confirm</b></a>
            <a href="https://s.test/help">Help</a> <a href="https://m.test/u/0123456789abcdef0">Unsubscribe</a> <a href="mailto:a@s.test">Mail</a>"#;
        assert_eq!(link("html", html).unwrap(), "https://s.test/v?u=1&token=ab");
        assert_eq!(
            link("plain", "Go to <https://s.test/reset/7>. Thanks, https://s.test").unwrap(),
            "https://s.test/reset/7"
        );
        assert!(
            link("plain", "https://s.test/yes?token=1 or https://s.test/no?token=1").unwrap_err().contains("2 links")
        );
        let invitation = r#"<a href="https://s.test/?utm_campaign=Welcome2027Onboarding">Shop</a> <a href="https://s.test/help">Help centre</a>
            <a href="https://s.test/i?token=ab">Accept invitation and terms</a>"#;
        assert_eq!(link("html", invitation).unwrap(), "https://s.test/i?token=ab");
        assert!(link("plain", "Welcome").unwrap_err().contains("no link"));
    }

    #[test]
    fn the_code_is_the_one_beside_its_word() {
        for (kind, body, code) in [
            ("plain", "Order 55512 of 2027.\nYour code is 048213. It lasts 10 minutes.\n© 2027", Some("048213")),
            ("plain", "481 516 is your verification code", Some("481516")),
            ("html", "<style>p { color: #123456 }</style><p>Enter this:</p><h1>7QX-4K2</h1>", Some("7QX-4K2")),
            ("plain", "Use 9921 at https://s.test/12345", Some("9921")),
            (
                "html",
                "<p>Your code is</p><table><tr><td>482913</td></tr><tr><td>Expires soon</td></tr></table>",
                Some("482913"),
            ),
            ("plain", "Enter 482913 to go on.\nMountain View, Zip code 94043", Some("482913")),
            ("plain", "Your code\nfor the 2027 Winter Summit: enter 482913", Some("482913")),
            ("plain", "Your code is 2031. Ticket 48291", Some("2031")),
            ("plain", "Either 1234 or 5678", None),
            ("plain", "It costs $1299.00", None),
        ] {
            assert_eq!(letter(kind, body).code().ok().as_deref(), code, "{body}");
        }
    }
}
