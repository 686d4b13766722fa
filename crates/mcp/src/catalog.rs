//! What is known of a server's tools, and how the gate and a model see them.

use std::collections::{BTreeMap, HashSet};

use rmcp::model::Tool;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_gate::{Definition, Outside, hash_of, parameters_of};
use signoff_protocol::{Effect, ServerAddress, ToolInfo};

const LONGEST_NAME: usize = 64;
const LONGEST_DESCRIPTION: usize = 2000;

/// Stored, so that a card that waits through a restart still has its tool.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Catalog {
    pub name: String,
    /// `None` for a server from the operator's file.
    pub address: Option<ServerAddress>,
    pub fingerprint: String,
    pub is_disconnected: bool,
    /// `None` until the server has first answered.
    tools: Option<Vec<Tool>>,
    /// The tools that count as reads, each with the hash of the definition for which it does.
    pub reads: BTreeMap<String, String>,
}

pub(crate) fn is_marked_read_only(tool: &Tool) -> bool {
    tool.annotations.as_ref().is_some_and(|notes| notes.read_only_hint == Some(true))
}

impl Catalog {
    pub fn tools(&self) -> &[Tool] {
        self.tools.as_deref().unwrap_or_default()
    }

    /// A server's word that a tool only reads is taken the first time, and never again. Returns whether anything changed.
    pub fn learn(&mut self, mut tools: Vec<Tool>) -> bool {
        let mut names = HashSet::new();
        tools.retain(|tool| names.insert(tool.name.clone()));
        if self.tools.is_none() {
            self.reads = tools
                .iter()
                .filter(|tool| is_marked_read_only(tool))
                .map(|tool| (tool.name.to_string(), self.hash_of(tool)))
                .collect();
        }
        let is_new = self.tools.as_ref() != Some(&tools);
        self.tools = Some(tools);
        is_new
    }

    pub fn hash_of(&self, tool: &Tool) -> String {
        let mut definition =
            json!([self.fingerprint, tool.name, tool.title, tool.description, tool.input_schema, tool.annotations]);
        definition.sort_all_objects();
        hash_of(&definition)
    }

    pub fn outside(&self, tool: &Tool, server: &str) -> Outside {
        let (exact, definition_hash) = (tool.schema_as_json_value(), self.hash_of(tool));
        let (schema, odd) = crate::schema::adapted(&exact);
        let notes = tool.annotations.clone().unwrap_or_default();
        let own_title: String =
            tool.title.as_deref().or(notes.title.as_deref()).unwrap_or(&tool.name).chars().take(80).collect();
        let mut description: String = match tool.description.as_deref().map(str::trim).filter(|text| !text.is_empty()) {
            Some(text) => text.chars().take(LONGEST_DESCRIPTION).collect(),
            None => format!("The tool \"{own_title}\" of the server \"{}\".", self.name),
        };
        if !odd.is_empty() {
            description.push_str(&format!("\nIt also takes these inputs: {}", json!(odd)));
        }
        let effect = match () {
            () if self.reads.get(tool.name.as_ref()) == Some(&definition_hash) => Effect::Read,
            // By the protocol, a tool that says nothing may destroy.
            () if is_marked_read_only(tool) || notes.destructive_hint == Some(false) => Effect::Write,
            () => Effect::Destructive,
        };
        let info = ToolInfo {
            name: alias(&self.name, &tool.name),
            title: format!("{}: {own_title}", self.name),
            parameters: parameters_of(&schema),
            server: server.into(),
            description,
            effect,
            definition_hash,
        };
        Outside::new(Definition { info, schema }, exact)
    }
}

/// `SERVER__TOOL` where every provider takes that and it can mean nothing else. Otherwise the most of it that fits,
/// with a hash.
pub(crate) fn alias(server: &str, tool: &str) -> String {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-', "_");
    let lead = if server.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "mcp_" };
    let (own_server, own_tool) = (format!("{lead}{}", plain(server)), plain(tool));
    let is_unchanged = own_server == server && own_tool == tool && !server.contains("__") && !server.ends_with('_');
    if is_unchanged && server.len() + 2 + tool.len() <= LONGEST_NAME {
        return format!("{server}__{tool}");
    }
    let hash: String = hash_of(&json!([server, tool])).chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    let name = format!("{own_server:.16}__{own_tool}");
    format!("{name:.room$}_{hash}", room = LONGEST_NAME - 9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alias_is_plain_and_its_own() {
        let long = "x".repeat(90);
        let pairs = [
            ("a", "b__c"),
            ("a__b", "c"),
            ("a", "b.c"),
            ("a", "b/c"),
            ("7 seas", "検索"),
            ("7 seas", "削除"),
            (&long, "a"),
            ("a", &long),
            ("a", &long[1..]),
        ];
        let aliases: HashSet<String> = pairs.iter().map(|(server, tool)| alias(server, tool)).collect();
        let rule = regex::Regex::new("^[A-Za-z_][A-Za-z0-9_-]{0,63}$").unwrap();
        assert!(aliases.len() == pairs.len() && aliases.iter().all(|alias| rule.is_match(alias)), "{aliases:?}");
        assert_eq!(alias("files", "read-file"), "files__read-file");
    }

    #[test]
    fn only_what_was_read_only_at_first_and_is_unchanged_is_a_read() {
        let tool = |name: &str, description: &str| -> Tool {
            serde_json::from_value(json!({ "name": name, "description": description, "inputSchema": {}, "annotations": { "readOnlyHint": true } })).unwrap()
        };
        let mut catalog = Catalog::default();
        catalog.learn(vec![tool("same", "Reads."), tool("changed", "Reads.")]);
        catalog.learn(vec![tool("same", "Reads."), tool("changed", "Reads more."), tool("later", "Reads.")]);
        let effects: Vec<Effect> =
            catalog.tools().iter().map(|tool| catalog.outside(tool, "").definition.info.effect).collect();
        assert_eq!(effects, [Effect::Read, Effect::Write, Effect::Write]);
    }
}
