//! An environment's rules, and its file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value as Yaml;
use signoff_protocol::Environment;
use signoff_steps::Value;

use crate::origin_of;
use crate::yaml::{self, Field};

/// The name of the environment that a run takes when it has no other.
pub const DEFAULT_ENVIRONMENT: &str = "default";
const FOLDER: &str = "environments";
const SETTINGS: &str = "base_url, variables, viewport, sign_in_origins, headers, basic_login, inbox, inbox_login, \
                        mail_domain, allow_untrusted_certificates and disposable";

/// The width and the height in `390x844`.
pub fn read_viewport(text: &str) -> Result<(u32, u32)> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (100..=10_000).contains(pixels));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.with_context(|| format!("\"{text}\" is not a viewport, such as 390x844"))
}

/// Tidies an environment, or says what is wrong with it.
pub fn checked_environment(mut environment: Environment) -> Result<Environment> {
    let Environment { name, base_url, viewport, inbox, mail_domain, .. } = &mut environment;
    for text in [name, base_url, viewport, inbox, mail_domain] {
        *text = text.trim().trim_start_matches('@').into();
    }
    ensure!((1..=60).contains(&environment.name.chars().count()), "An environment's name has from 1 to 60 characters");
    let site = |address: &str| {
        let origin = origin_of(address.trim()).filter(|origin| origin.starts_with("http"));
        origin.with_context(|| format!("\"{address}\" is not a site's address, such as https://shop.example.com"))
    };
    let holds_a_login = |address: &str| url::Url::parse(address).is_ok_and(|url| !url.username().is_empty());
    ensure!(
        !holds_a_login(&environment.base_url) && !holds_a_login(&environment.inbox),
        "A login does not go into an address. Give it as the basic login or the inbox login"
    );
    if !environment.base_url.is_empty() {
        site(&environment.base_url)?;
    }
    environment.sign_in_origins =
        environment.sign_in_origins.iter().map(|origin| site(origin)).collect::<Result<_>>()?;
    if !environment.viewport.is_empty() {
        read_viewport(&environment.viewport)?;
    }
    let is_an_inbox = |url: url::Url| url.has_host() && matches!(url.scheme(), "http" | "https" | "imap" | "imaps");
    ensure!(
        environment.inbox.is_empty() || url::Url::parse(&environment.inbox).is_ok_and(is_an_inbox),
        "The inbox is Mailpit's address, such as http://localhost:8025, or one such as imaps://mail.example.com"
    );
    let is_a_domain = environment.mail_domain.chars().all(|c| c.is_alphanumeric() || ".-".contains(c));
    ensure!(is_a_domain, "\"{}\" is not a mail domain, such as qa.example.com", environment.mail_domain);
    for login in [&environment.basic_login, &environment.inbox_login] {
        ensure!(login.is_empty() || login.contains(':'), "A login is written as USER:PASSWORD");
    }
    for (name, value) in &environment.headers {
        let is_a_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        ensure!(is_a_name && !value.contains(char::is_control), "\"{name}\" is not a header on one line");
    }
    for name in environment.variables.keys() {
        let token = Value::parse(&format!("{{{{{name}}}}}")).ok().and_then(|value| value.as_token().cloned());
        ensure!(matches!(token, Some(signoff_steps::Token::Variable(_))), "\"{name}\" cannot be a variable's name");
    }
    for template in environment.templates() {
        Value::parse(template).map_err(anyhow::Error::msg)?;
    }
    Ok(environment)
}

/// `name` is a file, or names one in the nearest `environments` folder at or above one of `paths`.
pub fn find_environment(given: Option<&str>, paths: &[PathBuf]) -> Result<Environment> {
    let name = given.unwrap_or(DEFAULT_ENVIRONMENT);
    let is_yaml = |path: &Path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
    };
    if given.is_some() && (is_yaml(Path::new(name)) || Path::new(name).is_file()) {
        return read_environment(Path::new(name));
    }
    let starts: Vec<PathBuf> = paths.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    let folders = starts.iter().flat_map(|start| start.ancestors()).map(|folder| folder.join(FOLDER));
    let mut others = Vec::new();
    for folder in folders.filter(|folder| folder.is_dir()) {
        for entry in folder.read_dir().with_context(|| format!("{} cannot be read", folder.display()))? {
            let path = entry?.path();
            match path.file_stem().and_then(|stem| stem.to_str()).filter(|_| is_yaml(&path)) {
                Some(stem) if stem.eq_ignore_ascii_case(name) => return read_environment(&path),
                stem => others.extend(stem.map(String::from)),
            }
        }
    }
    if given.is_none() {
        return Ok(Environment::default());
    }
    others.sort();
    let others = if others.is_empty() { String::new() } else { format!(" There is {}.", others.join(", ")) };
    bail!("there is no {FOLDER}/{name}.yaml beside the tests or above them.{others}")
}

fn read_environment(path: &Path) -> Result<Environment> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let read = || environment_in(&crate::folder::read_text(path, 1)?, &name);
    read().with_context(|| format!("the environment {} cannot be used", path.display()))
}

pub(crate) fn environment_in(source: &str, name: &str) -> Result<Environment> {
    checked_environment(parse(source, name)?)
}

/// A key that is not known is an error: a misspelt `base_url` would send the tests to another site.
fn parse(source: &str, name: &str) -> Result<Environment> {
    let mut environment = Environment { name: name.into(), ..Environment::default() };
    for field in yaml::fields(source).map_err(anyhow::Error::msg)? {
        match field.plain_key.as_str() {
            "name" => {}
            "baseurl" => environment.base_url = field.text()?,
            "variables" => environment.variables = pairs(&field)?,
            "viewport" => environment.viewport = field.text()?,
            "signinorigins" => environment.sign_in_origins = field.list()?,
            "headers" => environment.headers = pairs(&field)?,
            "basiclogin" => environment.basic_login = field.text()?,
            "inbox" => environment.inbox = field.text()?,
            "inboxlogin" => environment.inbox_login = field.text()?,
            "maildomain" => environment.mail_domain = field.text()?,
            "allowuntrustedcertificates" => environment.allow_untrusted_certificates = field.flag()?,
            "disposable" => environment.disposable = field.flag()?,
            _ => bail!("\"{}\" is not a setting. The settings are {SETTINGS}", field.key),
        }
    }
    Ok(environment)
}

fn pairs(field: &Field) -> Result<BTreeMap<String, String>> {
    field.entries()?.iter().map(|entry| Ok((entry.key.clone(), entry.text()?))).collect()
}

/// The text of an environment's file, whose name is the environment's.
pub fn environment_file(environment: &Environment) -> Result<String> {
    let mut settings: serde_json::Map<String, Yaml> = serde_json::from_value(serde_json::to_value(environment)?)?;
    let unset = serde_json::to_value(Environment::default())?;
    settings.retain(|key, value| key != "name" && unset[key] != *value);
    Ok(serde_saphyr::to_string(&settings)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> Result<Environment, String> {
        parse(source, "qa").and_then(checked_environment).map_err(|error| error.to_string())
    }

    #[test]
    fn values_stay_as_they_are_written_and_read_back_the_same() {
        let source = "Base URL: https://qa.test\nvariables:\n  zip: 01234\n  price: 1.50\n  country: NO\n  key: '{{secret.KEY}}'\n\
                      sign-in origins: https://id.test/login, https://b.test\nDisposable: Yes\nviewport: 390 x 844";
        let environment = read(source).unwrap();
        assert_eq!(Vec::from_iter(environment.variables.values()), ["NO", "{{secret.KEY}}", "1.50", "01234"]);
        assert_eq!(environment.sign_in_origins, ["https://id.test", "https://b.test"]);
        assert!(environment.disposable);
        assert_eq!(read(&environment_file(&environment).unwrap()), Ok(environment));
    }

    #[test]
    fn a_mistake_is_named() {
        for (source, message) in [
            ("base_ulr: https://qa.test", "\"base_ulr\" is not a setting"),
            ("base_url: qa.test", "not a site's address"),
            ("base_url: https://a:b@qa.test", "does not go into an address"),
            ("viewport: large", "not a viewport"),
            ("disposable: perhaps", "takes true or false"),
            ("headers:\n  X-Key: {{secret.KEY}}", "in quotes"),
            ("headers:\n  X-Key: \"a\\nb: c\"", "not a header on one line"),
            ("variables: [a]", "takes NAME: VALUE"),
        ] {
            assert!(read(source).is_err_and(|error| error.contains(message)), "{source}: {:?}", read(source));
        }
    }
}
