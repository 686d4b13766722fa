//! The HTTP API. Each request is a `POST` of JSON to `/api/NAME`, and an error is a status with a sentence.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::*;

/// How many entries [`ListAudit`] gives at a time.
pub const AUDIT_PAGE: usize = 100;

/// Of an archive or a report, in bytes.
pub const LARGEST_TRANSFER: usize = 100 << 20;
/// A program's token may ask for these, and for nothing else.
pub const FOR_TOKENS: [&str; 3] = [ExportProject::PATH, ImportProject::PATH, ReportRun::PATH];

pub trait Endpoint: Serialize + DeserializeOwned {
    const PATH: &str;
    type Response: Serialize + DeserializeOwned;
}

macro_rules! endpoints {
    ($($(#[$doc:meta])* $path:literal $name:ident { $($(#[$note:meta])* $field:ident: $type:ty),* } -> $response:ty;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $name { $($(#[$note])* pub $field: $type),* }

        impl Endpoint for $name {
            const PATH: &str = concat!("/api/", $path);
            type Response = $response;
        }
    )+};
}

endpoints! {
    /// Trades the printed link's key for a cookie and the token that must go with it.
    "sign-in" SignIn { key: String } -> String;
    "overview" GetOverview {} -> Overview;

    "conversations" ListConversations { query: String } -> Vec<ConversationSummary>;
    /// With `replacing`, that prompt and all after it are withdrawn first.
    "conversations/send" SendPrompt { conversation: Option<Id>, text: String, mode: Mode, browser: String, replacing: Option<Seq>, #[serde(default)] attachments: Vec<Attached> } -> Id;
    /// The records that can be attached to a prompt.
    "records" FindRecords { query: String } -> Vec<Link>;
    "conversations/continue" ContinueTurn { conversation: Id, browser: String } -> ();
    "conversations/stop" StopTurn { conversation: Id } -> ();
    "conversations/decide" Decide { conversation: Id, card: Seq, choices: Vec<Choice> } -> ();
    "conversations/reply" ReplyTo { conversation: Id, question: Seq, reply: Reply } -> ();
    /// Replays the test that a waiting call would save, with `steps` as they stand on its card.
    "conversations/verify" Verify { conversation: Id, call: Seq, steps: Vec<String> } -> ();
    /// Takes a recommended test off an exploration's list.
    "conversations/dismiss-draft" DismissDraft { conversation: Id, call: Seq, title: String } -> ();
    "conversations/undo" Undo { conversation: Id, calls: Vec<Seq> } -> ();
    "conversations/rename" RenameConversation { conversation: Id, title: String } -> ();
    "conversations/clear" ClearConversation { conversation: Id } -> ();
    "conversations/delete" DeleteConversation { conversation: Id } -> ();
    /// Stores a value as a secret for the conversation's sites, and erases it wherever it was written.
    "conversations/mark-secret" MarkSecret { conversation: Id, name: String, value: String } -> ();

    "shares/get" GetShare { conversation: Id } -> ShareDraft;
    /// Makes the link, or changes it. `up_to` is the last entry that it shows.
    "shares/save" SaveShare { conversation: Id, up_to: Seq, expires_at: Option<Timestamp>, signed_in_only: bool } -> Share;
    "shares/revoke" RevokeShare { conversation: Id } -> ();
    /// Needs no sign-in, unless the link does.
    "shares/read" ReadShare { token: String } -> SharedView;
    "shares/continue" ContinueShare { token: String } -> Id;

    "projects/save" SaveProject { id: Option<Id>, name: String } -> Id;
    /// Pages count from 0.
    "tests" ListTests { #[serde(flatten)] filter: CaseFilter, #[serde(default)] page: usize } -> Paged<TestCase>;
    "tests/get" GetTest { id: Id } -> TestPage;
    "records/names" ListNames { kind: Kind } -> Vec<(Id, String)>;
    "folders" ListFolders {} -> Vec<String>;
    /// What the editor can complete.
    "vocabulary" GetVocabulary {} -> Vocabulary;
    /// `within` is the name of a sprint or a release.
    "records/list" ListRecords { kind: Kind, #[serde(default)] query: String, #[serde(default)] within: String, #[serde(default)] trashed: bool, #[serde(default)] page: usize } -> Paged<Listed>;
    "records/get" GetRecord { id: Id } -> RecordPage;
    "objects" ListObjects { query: String, page: usize } -> Paged<TestObject>;
    /// The columns and the rows of an uploaded file.
    "tables/read" ReadTable { upload: String } -> (Vec<String>, Vec<Vec<String>>);
    "dashboard" GetDashboard { days: u32 } -> Dashboard;
    /// A zip of the project's folder, in base64.
    "project/export" ExportProject {} -> String;
    /// `onto` is a zip of a Katalon project. With no suite and no test case, all are exported.
    "project/export-to" ExportTests { format: ExportFormat, suite: String, test_case: Option<Id>, onto: Option<String> } -> Exported;
    /// A CSV or an XLSX, in base64.
    "project/read-sheet" ReadSheet { file: String } -> Vec<SheetColumn>;
    "project/import-sheet" ImportSheet { file: String, mapping: Vec<(String, ColumnRole)> } -> String;
    /// Takes such a zip, or one of a Katalon project, and gives the path of the conversation in which its card waits.
    "project/import" ImportProject { zip: String } -> String;
    /// Gives the path of the run.
    "runs/report" ReportRun { report: Report } -> String;
    "tracker" GetTracker {} -> Option<TrackerInfo>;
    /// It is tried first. With no `token`, the stored one is kept if the address is the same.
    "tracker/save" SaveTracker { tracker: Option<TrackerInfo>, token: Option<String> } -> ();
    /// A person's own edit. It passes the gate with no card.
    "act" Act { tool: String, input: Value } -> Outcome;
    "runs" ListRuns { #[serde(default)] page: usize } -> Paged<Run>;
    "runs/get" GetRun { id: Id, #[serde(default)] only_failed: bool, #[serde(default)] page: usize } -> (Run, Paged<ResultSummary>);
    "runs/stop" StopRun { id: Id } -> ();
    "results/get" GetResult { id: Id } -> TestResult;

    "bugs" ListBugs {} -> Vec<LedgerEntry>;
    "bugs/get" GetBug { id: Id } -> LedgerEntry;

    "audit" ListAudit { filter: AuditFilter } -> Vec<AuditEntry>;
    "audit/csv" ExportAudit { filter: AuditFilter } -> String;

    /// With no `key`, the stored one is kept if the address is the same.
    "settings/model" SaveModel { choice: Option<ModelChoice>, key: Option<String>, #[serde(default)] owner: ModelOwner } -> ();
    "settings/test-model" TestModel { choice: ModelChoice, key: Option<String>, #[serde(default)] owner: ModelOwner } -> String;
    "settings/tools" SaveToolSettings { settings: ToolSettings } -> ();
    /// Each with the text of its file.
    "environments" ListEnvironments {} -> Vec<(Environment, String)>;
    /// `replacing` is the name that it had.
    "environments/save" SaveEnvironment { environment: Environment, replacing: Option<String> } -> ();
    "environments/delete" DeleteEnvironment { name: String } -> ();
    /// The logins that were done by hand and kept: each role, and its site.
    "logins" ListLogins {} -> Vec<(String, String)>;
    "logins/delete" DeleteLogin { role: String } -> ();
    "secrets" ListSecrets {} -> Vec<SecretInfo>;
    /// With no `value`, only the origins change.
    "secrets/save" SaveSecret { name: String, value: Option<String>, origins: Vec<String> } -> ();
    "secrets/delete" DeleteSecret { name: String } -> ();

    "servers" ListServers {} -> Vec<OutsideServer>;
    "servers/add" AddServer { name: String, address: ServerAddress } -> ();
    "servers/change" ChangeServer { name: String, action: ServerAction } -> ();
    /// Says whether a tool, as it is defined now, runs without a card.
    "servers/trust" TrustAsRead { tool: String, definition_hash: String, is_read: bool } -> ();
    /// Gives the address to send the browser to.
    "servers/sign-in" SignInToServer { name: String } -> String;
    /// Takes the address that the browser was sent back to, and gives the server's name.
    "servers/signed-in" SignedInToServer { address: String } -> String;
    "tokens" ListTokens {} -> Vec<TokenInfo>;
    /// The only time that the token is shown.
    "tokens/create" CreateToken { name: String } -> String;
    "tokens/revoke" RevokeToken { name: String } -> ();

    /// Without their pages' texts.
    "docs" ListDocuments {} -> Vec<Document>;
    "docs/search" SearchDocuments { query: String } -> Vec<Passage>;
    "docs/page" GetPage { name: String } -> Page;
    /// Each of these two answers with a sentence on what was added.
    "docs/add-file" AddDocument { upload: String } -> String;
    "docs/add-site" AddSite { url: String } -> String;
    "docs/delete" DeleteDocument { id: String } -> ();

    "prompts" GetPromptLibrary {} -> PromptLibrary;
    /// With no `text`, the built-in one is used again.
    "prompts/override" OverrideInstruction { name: String, text: Option<String> } -> ();
    "prompts/save" SavePrompt { prompt: SavedPrompt, replacing: Option<String> } -> ();
    "prompts/delete" DeletePrompt { title: String } -> ();
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// Tells this user's lists from another's in the same browser.
    pub user_key: String,
    pub project: Id,
    /// All of this user's, by their names.
    pub projects: Vec<(Id, String)>,
    /// The first is the one that is used.
    pub models: Vec<ModelStatus>,
    /// Why no test browser can be started, if none can.
    pub browser_problem: Option<String>,
    pub demo_url: String,
    pub tools: Vec<ToolInfo>,
    pub tool_settings: ToolSettings,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelStatus {
    pub choice: ModelChoice,
    pub has_key: bool,
    pub owner: ModelOwner,
}

/// The decision on one action of a card.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub call: Seq,
    pub decision: Decision,
    /// The inputs that the person changed. A null removes one.
    pub edits: serde_json::Map<String, Value>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub keywords: Vec<(Id, String)>,
    pub targets: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TestPage {
    pub case: TestCase,
    pub is_trashed: bool,
    pub objects: Vec<TestObject>,
    pub results: Vec<ResultSummary>,
    /// Its requirements and defects.
    pub links: Vec<Link>,
    /// The newest first.
    pub versions: Vec<Version>,
    /// For a feature, each of its different steps with its keyword's id, or else why it cannot run.
    pub definitions: Vec<(String, Result<Option<Id>, String>)>,
    /// Its `.steps` or `.feature` file.
    pub file: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AuditFilter {
    pub text: String,
    pub tool: String,
    /// As [`Decision::word`] gives it.
    pub decision: String,
    /// For the next page: only entries older than this one.
    pub before: Option<Id>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AuditEntry {
    pub id: Id,
    pub at: Timestamp,
    pub conversation: Option<Id>,
    pub asked_by: String,
    /// The model, a slash command or a page.
    pub through: String,
    pub tool: String,
    pub title: String,
    pub input: Value,
    pub decided_by: String,
    pub how: String,
    pub status: String,
    pub result: String,
    pub undone: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub url: String,
    pub up_to: Seq,
    pub expires_at: Option<Timestamp>,
    pub signed_in_only: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShareDraft {
    /// What a link made now would show, and up to which entry.
    pub view: SharedView,
    pub up_to: Seq,
    pub existing: Option<Share>,
    /// Nobody on another machine could open a link.
    pub loopback_only: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SharedView {
    pub title: String,
    pub rows: Vec<Row>,
}
