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

/// The token that must go with the cookie, and the project to open.
pub type Session = (String, Id);

pub trait Endpoint: Serialize + DeserializeOwned {
    const PATH: &str;
    /// The least that it takes. With none, it needs no session and has a proof of its own.
    const ROLE: Option<Role>;
    type Response: Serialize + DeserializeOwned;
}

macro_rules! endpoints {
    (@Anyone) => { None };
    (@$role:ident) => { Some(Role::$role) };
    ($($(#[$doc:meta])* $role:ident $path:literal $name:ident { $($(#[$note:meta])* $field:ident: $type:ty),* } -> $response:ty;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $name { $($(#[$note])* pub $field: $type),* }

        impl Endpoint for $name {
            const PATH: &str = concat!("/api/", $path);
            const ROLE: Option<Role> = endpoints!(@$role);
            type Response = $response;
        }
    )+};
}

endpoints! {
    /// Trades the printed link's key for a session.
    Anyone "sign-in" SignIn { key: String } -> Session;
    Anyone "sign-in/password" SignInWithPassword { email: String, password: String } -> Session;
    /// Whether there is single sign-on.
    Anyone "sign-in/ways" GetWaysIn {} -> bool;
    /// Gives the provider's address, and what the tab must bring back from there.
    Anyone "sign-in/begin" BeginSingleSignOn { invitation: Option<String>, connects: bool } -> (String, String);
    /// `address` is where the provider sent the browser.
    Anyone "sign-in/finish" FinishSingleSignOn { address: String, kept: String } -> Session;
    Anyone "invitations/read" ReadInvitation { token: String } -> Offered;
    /// Makes an account, or gives one its new password.
    Anyone "invitations/join" Join { token: String, name: String, email: String, password: String } -> Session;
    /// For somebody who has an account. Gives the project.
    Viewer "invitations/accept" AcceptInvitation { token: String } -> Id;
    /// With an empty `password`, that stays. A new one ends every other session.
    Viewer "account/save" SaveAccount { name: String, email: String, password: String, current_password: String } -> ();
    Viewer "account/sign-out" SignOut { everywhere: bool } -> ();
    Viewer "team" GetTeam {} -> Team;
    /// Gives the link.
    Admin "team/invite" Invite { role: Role } -> String;
    Admin "team/revoke" RevokeInvitation { id: Id } -> ();
    /// With no `role`, they leave the project.
    Admin "team/role" SetRole { user: Id, role: Option<Role> } -> ();
    /// Gives a link by which they choose a new password. It is for the owner alone.
    Admin "team/reset" ResetPassword { user: Id } -> String;
    Admin "team/rules" SaveRules { rules: Rules } -> ();
    Viewer "overview" GetOverview {} -> Overview;

    Viewer "conversations" ListConversations { query: String } -> Vec<ConversationSummary>;
    /// With `replacing`, that prompt and all after it are withdrawn first.
    Viewer "conversations/send" SendPrompt { conversation: Option<Id>, text: String, mode: Mode, browser: String, replacing: Option<Seq>, #[serde(default)] attachments: Vec<Attached> } -> Id;
    /// The records that can be attached to a prompt.
    Viewer "records" FindRecords { query: String } -> Vec<Link>;
    Viewer "conversations/continue" ContinueTurn { conversation: Id, browser: String } -> ();
    Viewer "conversations/stop" StopTurn { conversation: Id } -> ();
    Viewer "conversations/decide" Decide { conversation: Id, card: Seq, choices: Vec<Choice> } -> ();
    Viewer "conversations/reply" ReplyTo { conversation: Id, question: Seq, reply: Reply } -> ();
    /// Replays the test that a waiting call would save, with `steps` as they stand on its card.
    Tester "conversations/verify" Verify { conversation: Id, call: Seq, steps: Vec<String> } -> ();
    /// Takes a recommended test off an exploration's list.
    Viewer "conversations/dismiss-draft" DismissDraft { conversation: Id, call: Seq, title: String } -> ();
    Tester "conversations/undo" Undo { conversation: Id, calls: Vec<Seq> } -> ();
    Viewer "conversations/rename" RenameConversation { conversation: Id, title: String } -> ();
    Viewer "conversations/clear" ClearConversation { conversation: Id } -> ();
    Viewer "conversations/delete" DeleteConversation { conversation: Id } -> ();
    /// Stores a value as a secret for the conversation's sites, and erases it wherever it was written.
    Tester "conversations/mark-secret" MarkSecret { conversation: Id, name: String, value: String } -> ();

    Viewer "shares/get" GetShare { conversation: Id } -> ShareDraft;
    /// Makes the link, or changes it. `up_to` is the last entry that it shows.
    Viewer "shares/save" SaveShare { conversation: Id, up_to: Seq, expires_at: Option<Timestamp>, signed_in_only: bool } -> Share;
    Viewer "shares/revoke" RevokeShare { conversation: Id } -> ();
    /// Needs no sign-in, unless the link does.
    Anyone "shares/read" ReadShare { token: String } -> SharedView;
    Viewer "shares/continue" ContinueShare { token: String } -> Id;

    Admin "projects/save" SaveProject { id: Option<Id>, name: String } -> Id;
    /// Pages count from 0.
    Viewer "tests" ListTests { #[serde(flatten)] filter: CaseFilter, #[serde(default)] page: usize } -> Paged<TestCase>;
    Viewer "tests/get" GetTest { id: Id } -> TestPage;
    Viewer "records/names" ListNames { kind: Kind } -> Vec<(Id, String)>;
    Viewer "folders" ListFolders {} -> Vec<String>;
    /// What the editor can complete.
    Viewer "vocabulary" GetVocabulary {} -> Vocabulary;
    /// `within` is the name of a sprint or a release.
    Viewer "records/list" ListRecords { kind: Kind, #[serde(default)] query: String, #[serde(default)] within: String, #[serde(default)] trashed: bool, #[serde(default)] page: usize } -> Paged<Listed>;
    Viewer "records/get" GetRecord { id: Id } -> RecordPage;
    Viewer "objects" ListObjects { query: String, page: usize } -> Paged<TestObject>;
    /// The columns and the rows of an uploaded file.
    Tester "tables/read" ReadTable { upload: String } -> (Vec<String>, Vec<Vec<String>>);
    Viewer "dashboard" GetDashboard { days: u32 } -> Dashboard;
    /// A zip of the project's folder, in base64.
    Viewer "project/export" ExportProject {} -> String;
    /// `onto` is a zip of a Katalon project. With no suite and no test case, all are exported.
    Viewer "project/export-to" ExportTests { format: ExportFormat, suite: String, test_case: Option<Id>, onto: Option<String> } -> Exported;
    /// A CSV or an XLSX, in base64.
    Tester "project/read-sheet" ReadSheet { file: String } -> Vec<SheetColumn>;
    Tester "project/import-sheet" ImportSheet { file: String, mapping: Vec<(String, ColumnRole)> } -> String;
    /// Takes such a zip, or one of a Katalon project, and gives the path of the conversation in which its card waits.
    Tester "project/import" ImportProject { zip: String } -> String;
    /// Gives the path of the run.
    Tester "runs/report" ReportRun { report: Report } -> String;
    Viewer "tracker" GetTracker {} -> Option<TrackerInfo>;
    /// It is tried first. With no `token`, the stored one is kept if the address is the same.
    Viewer "tracker/save" SaveTracker { tracker: Option<TrackerInfo>, token: Option<String> } -> ();
    /// A person's own edit. It passes the gate with no card.
    Tester "act" Act { tool: String, input: Value } -> Outcome;
    Viewer "runs" ListRuns { #[serde(default)] page: usize } -> Paged<Run>;
    Viewer "runs/queue" GetQueue {} -> Queue;
    /// Of an app, a dynamic app or a tunnel.
    Viewer "hosting" GetHosting { id: Id } -> Hosting;
    Viewer "runs/get" GetRun { id: Id, #[serde(default)] only_failed: bool, #[serde(default)] page: usize } -> (Run, Paged<ResultSummary>);
    Tester "runs/stop" StopRun { id: Id } -> ();
    Viewer "results/get" GetResult { id: Id } -> TestResult;

    Viewer "bugs" ListBugs {} -> Vec<LedgerEntry>;
    Viewer "bugs/get" GetBug { id: Id } -> LedgerEntry;

    Viewer "audit" ListAudit { filter: AuditFilter } -> Vec<AuditEntry>;
    Viewer "audit/csv" ExportAudit { filter: AuditFilter } -> String;

    /// With no `key`, the stored one is kept if the address is the same.
    Viewer "settings/model" SaveModel { choice: Option<ModelChoice>, key: Option<String>, #[serde(default)] owner: ModelOwner } -> ();
    Viewer "settings/test-model" TestModel { choice: ModelChoice, key: Option<String>, #[serde(default)] owner: ModelOwner } -> String;
    Viewer "settings/tools" SaveToolSettings { settings: ToolSettings } -> ();
    /// Each with the text of its file.
    Viewer "environments" ListEnvironments {} -> Vec<(Environment, String)>;
    /// `replacing` is the name that it had.
    Tester "environments/save" SaveEnvironment { environment: Environment, replacing: Option<String> } -> ();
    Tester "environments/delete" DeleteEnvironment { name: String } -> ();
    /// The logins that were done by hand and kept: each role, and its site.
    Viewer "logins" ListLogins {} -> Vec<(String, String)>;
    Tester "logins/delete" DeleteLogin { role: String } -> ();
    Viewer "secrets" ListSecrets {} -> Vec<SecretInfo>;
    /// With no `value`, only the origins change.
    Tester "secrets/save" SaveSecret { name: String, value: Option<String>, origins: Vec<String> } -> ();
    Tester "secrets/delete" DeleteSecret { name: String } -> ();

    Viewer "servers" ListServers {} -> Vec<OutsideServer>;
    Viewer "servers/add" AddServer { name: String, address: ServerAddress } -> ();
    Viewer "servers/change" ChangeServer { name: String, action: ServerAction } -> ();
    /// Says whether a tool, as it is defined now, runs without a card.
    Viewer "servers/trust" TrustAsRead { tool: String, definition_hash: String, is_read: bool } -> ();
    /// Gives the address to send the browser to.
    Viewer "servers/sign-in" SignInToServer { name: String } -> String;
    /// Takes the address that the browser was sent back to, and gives the server's name.
    Viewer "servers/signed-in" SignedInToServer { address: String } -> String;
    Viewer "tokens" ListTokens {} -> Vec<TokenInfo>;
    /// The only time that the token is shown.
    Viewer "tokens/create" CreateToken { name: String } -> String;
    Viewer "tokens/revoke" RevokeToken { name: String } -> ();

    /// Without their pages' texts.
    Viewer "docs" ListDocuments {} -> Vec<Document>;
    Viewer "docs/search" SearchDocuments { query: String } -> Vec<Passage>;
    Viewer "docs/page" GetPage { name: String } -> Page;
    /// Each of these two answers with a sentence on what was added.
    Tester "docs/add-file" AddDocument { upload: String } -> String;
    Tester "docs/add-site" AddSite { url: String } -> String;
    Tester "docs/delete" DeleteDocument { id: String } -> ();

    Viewer "prompts" GetPromptLibrary {} -> PromptLibrary;
    /// With no `text`, the built-in one is used again.
    Admin "prompts/override" OverrideInstruction { name: String, text: Option<String> } -> ();
    Tester "prompts/save" SavePrompt { prompt: SavedPrompt, replacing: Option<String> } -> ();
    Tester "prompts/delete" DeletePrompt { title: String } -> ();
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// Tells this user's lists from another's in the same browser.
    pub user_key: String,
    pub person: Person,
    pub role: Role,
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
