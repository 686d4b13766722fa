//! Where a server is, and the operator's `--mcp-config` file, which alone can name a program.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::header::{HeaderName, HeaderValue};
use serde_json::{Value, json};
use signoff_protocol::ServerAddress;
use url::Url;

#[derive(Clone)]
pub struct Configured {
    pub(crate) name: String,
    pub(crate) place: Place,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Place {
    Web(ServerAddress),
    Program(Program),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Program {
    pub command: String,
    pub arguments: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub folder: Option<String>,
}

impl Place {
    /// Some services put the key into the address, and some programs take it as an argument.
    pub fn for_people(&self) -> String {
        match self {
            Self::Program(program) => program.command.rsplit('/').next().unwrap_or_default().into(),
            Self::Web(address) => Url::parse(&address.url).map_or_else(
                |_| String::new(),
                |url| {
                    format!(
                        "{}{}",
                        url.origin().ascii_serialization(),
                        if url.path().len() <= 20 { url.path() } else { "/…" }
                    )
                },
            ),
        }
    }

    /// Differs if it may be another server.
    pub fn fingerprint(&self) -> String {
        signoff_gate::hash_of(&match self {
            Self::Web(address) => json!(address.url),
            Self::Program(program) => json!([program.command, program.arguments]),
        })
    }

    /// Takes the keys that the server was given out of what it says.
    pub fn without_keys(&self, text: &str) -> String {
        let (text, named, bare) = match self {
            Self::Web(address) => {
                (text.replace(&address.url, &self.for_people()), &address.headers, std::slice::from_ref(&address.url))
            }
            Self::Program(program) => (text.into(), &program.environment, &program.arguments[..]),
        };
        crate::keys::keys_in(named, bare).iter().fold(text, |text, key| text.replace(key, "…"))
    }
}

pub(crate) fn headers_of(address: &ServerAddress) -> Result<HashMap<HeaderName, HeaderValue>> {
    let header = |(name, value): &(String, String)| {
        let mut value = HeaderValue::from_str(value.trim())
            .map_err(|_| anyhow!("the value of the header {name} has a character that a header cannot have"))?;
        value.set_sensitive(true);
        Ok((HeaderName::try_from(name.trim()).map_err(|_| anyhow!("\"{name}\" is not a header's name"))?, value))
    };
    address.headers.iter().map(header).collect()
}

pub(crate) fn checked(mut address: ServerAddress) -> Result<ServerAddress> {
    let url = Url::parse(address.url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    address.url = url.context("its address must be a full one, such as https://example.com/mcp. A program can be named only in the server's --mcp-config file")?.into();
    headers_of(&address).map(|_| address)
}

pub(crate) fn checked_name(name: &str) -> Result<&str> {
    ensure!((1..=100).contains(&name.trim().chars().count()), "its name must have from 1 to 100 characters");
    Ok(name.trim())
}

pub fn read_config(path: &Path) -> Result<Vec<Configured>> {
    let text = signoff_project::read_text(path, 1);
    text.and_then(|text| parse(&text, &|name| std::env::var(name).ok()))
        .with_context(|| format!("{} cannot be used", path.display()))
}

/// Keys are read in any letter case, and under the names that other clients give them.
fn field<'a>(object: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let is_it = |key: &str| names.iter().any(|name| name.eq_ignore_ascii_case(&key.replace(['_', '-'], "")));
    object.as_object()?.iter().find(|(key, value)| is_it(key) && !value.is_null()).map(|(_, value)| value)
}

type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

fn parse(text: &str, variables: Variables) -> Result<Vec<Configured>> {
    let file: Value = serde_json::from_str(text).context("it is not JSON")?;
    let servers = field(&file, &["mcpServers", "servers"])
        .and_then(Value::as_object)
        .context("it has no \"mcpServers\" object")?;
    let mut all: Vec<Configured> = Vec::new();
    let says = |entry, name, word: &str| {
        field(entry, &[name]).is_some_and(|flag| signoff_protocol::input_as_text(flag).eq_ignore_ascii_case(word))
    };
    for (name, entry) in
        servers.iter().filter(|(_, entry)| !says(entry, "disabled", "true") && !says(entry, "enabled", "false"))
    {
        let server = || {
            let name = checked_name(name)?.to_string();
            ensure!(all.iter().all(|other| other.name.to_lowercase() != name.to_lowercase()), "it is named twice");
            Ok(Configured { name, place: place_of(entry, variables)? })
        };
        all.push(server().with_context(|| format!("the server \"{name}\""))?);
    }
    Ok(all)
}

fn place_of(entry: &Value, variables: Variables) -> Result<Place> {
    let text = |value: &Value| match value {
        Value::String(text) => expanded(text, variables),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => bail!("it has a list or an object where a text belongs"),
    };
    let one = |names: &[&str]| field(entry, names).map(text).transpose();
    let pairs = |name: &str| -> Result<Vec<(String, String)>> {
        let pairs = field(entry, &[name])
            .map(|pairs| pairs.as_object().with_context(|| format!("its \"{name}\" must be an object")))
            .transpose()?;
        pairs.into_iter().flatten().map(|(name, value)| Ok((name.clone(), text(value)?))).collect()
    };
    match (one(&["command"])?, one(&["url", "serverUrl", "httpUrl"])?) {
        (Some(command), None) => {
            let arguments = field(entry, &["args"])
                .map(|list| list.as_array().context("its \"args\" must be a list"))
                .transpose()?;
            let arguments = arguments.into_iter().flatten().map(text).collect::<Result<_>>()?;
            Ok(Place::Program(Program { command, arguments, environment: pairs("env")?, folder: one(&["cwd"])? }))
        }
        (None, Some(url)) => {
            checked(ServerAddress { url, headers: pairs("headers")?, ..ServerAddress::default() }).map(Place::Web)
        }
        _ => bail!("it needs either a \"command\" or a \"url\""),
    }
}

/// `${NAME}`, `${env:NAME}` and `${NAME:-default}`.
fn expanded(text: &str, variables: Variables) -> Result<String> {
    let mut pieces = text.split("${");
    let mut whole = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (inner, rest) = piece.split_once('}').context("it has a ${ with no }")?;
        let (name, default) =
            inner.split_once(":-").map_or((inner, None), |(name, default)| (name, Some(default.into())));
        let value = variables(name.trim_start_matches("env:")).or(default);
        whole.extend([value.with_context(|| format!("it uses ${{{name}}}, which is not set"))?.as_str(), rest]);
    }
    Ok(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Place>, String> {
        let servers = parse(text, &|name| (name == "KEY").then(|| "k-12345678".into()));
        Ok(servers.map_err(|error| format!("{error:#}"))?.into_iter().map(|server| server.place).collect())
    }

    #[test]
    fn other_clients_spellings_give_the_same_server() {
        let usual =
            read(r#"{"mcpServers": {"a": {"command": "run", "args": ["80"], "env": {"TOKEN": "k-12345678"}}}}"#)
                .unwrap();
        let other = r#"{"Servers": {"a": {"type": "stdio", "Command": "run", "ARGS": [80], "env": {"TOKEN": "${env:KEY}"}}, "b": {"disabled": true}, "c": {"Enabled": false}}}"#;
        assert!(read(other).unwrap() == usual);
        assert_eq!(usual[0].without_keys("bad key k-12345678"), "bad key …");
    }

    #[test]
    fn a_mistake_is_named_with_its_server() {
        for (entry, saying) in [
            ("{}", "it needs either"),
            (r#"{"command": "a", "args": "b c"}"#, "its \"args\" must be a list"),
            (r#"{"command": "${NONE}"}"#, "it uses ${NONE}, which is not set"),
            (r#"{"url": "file:///bin/sh"}"#, "its address must be a full one"),
        ] {
            let error = read(&format!(r#"{{"mcpServers": {{"a": {entry}}}}}"#)).err().unwrap();
            assert!(error.starts_with(&format!("the server \"a\": {saying}")), "{error}");
        }
    }
}
