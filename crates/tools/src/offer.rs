//! Which tools a model is told of, and `find_tools`, by which it gets the rest.

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use signoff_gate::{Declared, Gate, Journal, ReadTool};
use signoff_protocol::{ASSISTANT_SERVER, Effect, Mode, Outcome, Seq, ToolInfo, Transcript};

use crate::browser::{CaptureObjects, StartManualSession};
use crate::tracker::TriageBugs;
use crate::{
    AskPerson, ExploreSite, ProposePlan, RecordSteps, RunWorkflow, Workbench, bugs, counted, declare, project, runs,
};

/// Past either of these, outside tools are found and not listed.
const MOST_LISTED: usize = 64;
const MOST_BYTES: usize = 32_000;
const MOST_LOADED: usize = 40;
const FOUND_AT_A_TIME: usize = 8;
/// Starts the line of an answer that names the tools that it has loaded.
const LOADED: &str = "You can now call: ";

/// The built-in tools that most prompts need. The others are found.
const CORE: &[&str] = &[
    "browser_steps",
    "browser_look",
    "ask_person",
    "propose_plan",
    "find_test_cases",
    "read_test_case",
    "create_test_case",
    "update_test_case",
    "delete_test_case",
    "find_objects",
    "find_records",
    "read_record",
    "run_tests",
    "read_result",
    "search_docs",
    "read_docs",
    "find_tools",
    "read_on",
];
/// These need the chat, or what only it has.
const FOR_THE_CHAT: &[&str] = &[
    RecordSteps::NAME,
    CaptureObjects::NAME,
    project::SaveObjects::NAME,
    crate::ImportProject::NAME,
    crate::RecordRun::NAME,
];

/// The rest are for people, or would be refused in this mode.
fn is_for_a_model(tool: &ToolInfo, mode: Mode) -> bool {
    match tool.name.as_str() {
        name if FOR_THE_CHAT.contains(&name) => false,
        ExploreSite::NAME | bugs::SaveBugAsTest::NAME | bugs::MarkBugKnown::NAME | bugs::DismissBug::NAME => false,
        RunWorkflow::NAME | TriageBugs::NAME => mode != Mode::Ask,
        _ if mode == Mode::Ask => tool.effect == Effect::Read,
        ProposePlan::NAME => mode == Mode::Plan,
        runs::RunTests::NAME | runs::RerunTests::NAME | StartManualSession::NAME => mode != Mode::Plan,
        _ => true,
    }
}

/// Whether Signoff's own MCP server has the tool. The rest need the chat.
pub fn is_for_a_client(tool: &ToolInfo) -> bool {
    !tool.is_outside()
        && tool.server != ASSISTANT_SERVER
        && !FOR_THE_CHAT.contains(&tool.name.as_str())
        && ![AskPerson::NAME, ProposePlan::NAME, StartManualSession::NAME, RunWorkflow::NAME, TriageBugs::NAME]
            .contains(&tool.name.as_str())
}

pub struct Offer<'a> {
    pub listed: Vec<(&'a ToolInfo, &'a Value)>,
    /// Those that `find_tools` can load, or has.
    pub on_demand: Vec<(&'a ToolInfo, &'a Value)>,
}

impl<'a> Offer<'a> {
    /// `room` is how many bytes of outside definitions the model has room for.
    pub fn of(gate: &'a Gate<Workbench>, mode: Mode, transcript: &Transcript, room: usize) -> Self {
        let size =
            |(info, schema): &(&ToolInfo, &Value)| info.name.len() + info.description.len() + schema.to_string().len();
        let usable = || gate.tools().filter(move |(info, _)| is_for_a_model(info, mode));
        let outside = || usable().filter(|(info, _)| info.is_outside());
        let are_few = outside().count() <= MOST_LISTED
            && outside().map(|tool| size(&tool)).sum::<usize>() <= MOST_BYTES.min(room);
        let (on_demand, mut listed): (Vec<_>, Vec<_>) = usable()
            .partition(|(info, _)| if info.is_outside() { !are_few } else { !CORE.contains(&info.name.as_str()) });
        listed.retain(|(info, _)| info.name != FindTools::NAME || !on_demand.is_empty());

        let wanted = transcript.calls().rev().flat_map(|call| {
            let found = call.outcome.as_ref().filter(|_| call.request.tool == FindTools::NAME);
            let found = found.and_then(|outcome| outcome.text().lines().next()?.strip_prefix(LOADED));
            found.into_iter().flat_map(|names| names.split(", ")).chain([call.request.tool.as_str()])
        });
        let (mut loaded, mut room) = (Vec::new(), room);
        for index in wanted.filter_map(|name| on_demand.iter().position(|(info, _)| info.name == name)) {
            if loaded.len() < MOST_LOADED && room > 0 && !loaded.contains(&index) {
                room = room.saturating_sub(size(&on_demand[index]));
                loaded.push(index);
            }
        }
        // In a steady order, for the provider's cache.
        loaded.sort_unstable();
        listed.extend(loaded.into_iter().map(|index| on_demand[index]));
        Self { listed, on_demand }
    }
}

/// Find tools that are not listed, by their names or by what they do. Those that are found can be called from then on.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindTools {
    query: String,
}

declare!(FindTools, "find_tools", "Find tools", Read);

#[async_trait]
impl ReadTool<Workbench> for FindTools {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let gate = bench.gate().await?;
        let mode = bench.log.read(|transcript| transcript.turn.as_ref().map(|turn| turn.mode)).unwrap_or_default();
        let tools: Vec<&ToolInfo> = gate
            .tools()
            .map(|(info, _)| info)
            .filter(|info| is_for_a_model(info, mode) && info.server != ASSISTANT_SERVER)
            .collect();
        let texts = tools.iter().map(|tool| format!("{0} {0} {1} {2}", tool.name, tool.title, tool.description));
        let ranked = signoff_docs::ranked(texts, &self.query, FOUND_AT_A_TIME);
        let is_named = |tool: &ToolInfo| self.query.split([' ', ',']).any(|word| word == tool.name);
        let named: Vec<usize> = (0..tools.len()).filter(|index| is_named(tools[*index])).collect();
        let found: Vec<&ToolInfo> =
            if named.is_empty() { ranked } else { named }.into_iter().map(|index| tools[index]).collect();
        let outcome = Outcome::done(format!("Found {} for \"{:.80}\".", counted(found.len(), "tool"), self.query));
        if found.is_empty() {
            return Ok(outcome);
        }
        let names: Vec<&str> = found.iter().map(|tool| tool.name.as_str()).collect();
        Ok(outcome.with_detail(format!("{LOADED}{}", names.join(", "))))
    }
}
