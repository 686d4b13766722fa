//! Azure DevOps, whose texts are HTML.

use anyhow::Result;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use signoff_protocol::Priority;

use crate::{PAGE, Search, Section, Ticket, Tracker, Wanted, text_at};

const REPRO_STEPS: &str = "Microsoft.VSTS.TCM.ReproSteps";
const PRIORITY: &str = "Microsoft.VSTS.Common.Priority";

async fn call(
    tracker: &Tracker,
    method: Method,
    path: &[&str],
    complete: impl Fn(RequestBuilder) -> RequestBuilder,
) -> Result<Value> {
    let mut url = tracker.address(&[&[&*tracker.info.project, "_apis", "wit"], path].concat())?;
    url.query_pairs_mut()
        .append_pair("api-version", if path.ends_with(&["comments"]) { "7.0-preview.3" } else { "7.0" });
    tracker.send(method, url, complete).await
}

async fn patch(tracker: &Tracker, method: Method, item: &str, additions: &[(String, Value)]) -> Result<Value> {
    let body: Value =
        additions.iter().map(|(path, value)| json!({ "op": "add", "path": path, "value": value })).collect();
    call(tracker, method, &["workitems", item], |request| {
        request.header("Content-Type", "application/json-patch+json").body(body.to_string())
    })
    .await
}

fn plain(html: &Value) -> String {
    dom_query::Document::from(text_at(html)).formatted_text().trim().into()
}

fn as_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\n', "<br>")
}

fn ticket(tracker: &Tracker, item: &Value) -> Ticket {
    let (key, fields) = (text_at(&item["id"]), &item["fields"]);
    let texts = ["System.Description", REPRO_STEPS, "Microsoft.VSTS.Common.AcceptanceCriteria"]
        .map(|field| plain(&fields[field]));
    // The project comes first, and a release stands between that and its sprints.
    let iteration = text_at(&fields["System.IterationPath"]);
    let parts: Vec<&str> = iteration.split('\\').skip(1).collect();
    let from_the_end = |back: usize| parts.iter().nth_back(back).copied().unwrap_or_default().to_string();
    Ticket {
        title: text_at(&fields["System.Title"]),
        description: texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n"),
        status: text_at(&fields["System.State"]),
        priority: text_at(&fields[PRIORITY]),
        sprint: from_the_end(0),
        release: from_the_end(1),
        url: tracker.url_of(&key),
        key,
    }
}

fn wiql(project: &str, Search { wanted, words, sprint, release }: &Search, after: Option<u32>) -> String {
    let quoted = |text: &str| format!("'{}'", text.replace('\'', "''"));
    let iteration =
        [project, release, sprint].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\\");
    let mut conditions = vec!["[System.TeamProject] = @project".to_string()];
    conditions
        .extend(words.split_whitespace().take(10).map(|word| format!("[System.Title] CONTAINS {}", quoted(word))));
    conditions.extend((iteration != project).then(|| format!("[System.IterationPath] UNDER {}", quoted(&iteration))));
    conditions.extend(after.map(|id| format!("[System.Id] < {id}")));
    conditions.extend(match wanted {
        Wanted::Any => None,
        Wanted::OpenBugs => Some(
            "[System.WorkItemType] = 'Bug' AND [System.State] NOT IN ('Closed', 'Done', 'Resolved', 'Removed')".into(),
        ),
        Wanted::Requirements => Some(
            "[System.WorkItemType] IN GROUP 'Microsoft.RequirementCategory' AND [System.WorkItemType] <> 'Bug'".into(),
        ),
    });
    format!("SELECT [System.Id] FROM WorkItems WHERE {} ORDER BY [System.Id] DESC", conditions.join(" AND "))
}

pub(crate) async fn search(
    tracker: &Tracker,
    search: &Search,
    after: Option<&str>,
) -> Result<(Vec<Ticket>, Option<String>)> {
    let query = json!({ "query": wiql(&tracker.info.project, search, after.and_then(|id| id.parse().ok())) });
    let found =
        call(tracker, Method::POST, &["wiql"], |request| request.query(&[("$top", PAGE + 1)]).json(&query)).await?;
    let mut ids: Vec<&Value> = found["workItems"].as_array().into_iter().flatten().map(|item| &item["id"]).collect();
    let next = (ids.len() > PAGE).then(|| text_at(ids[PAGE - 1]));
    ids.truncate(PAGE);
    if ids.is_empty() {
        return Ok((Vec::new(), None));
    }
    let items =
        call(tracker, Method::POST, &["workitemsbatch"], |request| request.json(&json!({ "ids": ids }))).await?;
    Ok((items["value"].as_array().into_iter().flatten().map(|item| ticket(tracker, item)).collect(), next))
}

pub(crate) async fn read(tracker: &Tracker, key: &str) -> Result<(Ticket, Vec<String>)> {
    let item = call(tracker, Method::GET, &["workitems", key], |request| request).await?;
    let comments = call(tracker, Method::GET, &["workitems", key, "comments"], |request| request).await?;
    let comment =
        |comment: &Value| format!("{}: {}", text_at(&comment["createdBy"]["displayName"]), plain(&comment["text"]));
    Ok((ticket(tracker, &item), comments["comments"].as_array().into_iter().flatten().map(comment).collect()))
}

pub(crate) async fn create_bug(tracker: &Tracker, title: &str, sections: &[Section]) -> Result<String> {
    let sections = sections.iter().filter(|(_, text)| !text.is_empty());
    let steps: String =
        sections.map(|(heading, text)| format!("<h3>{}</h3><p>{}</p>", as_html(heading), as_html(text))).collect();
    let fields = [("/fields/System.Title".into(), title.into()), (format!("/fields/{REPRO_STEPS}"), steps.into())];
    Ok(text_at(&patch(tracker, Method::POST, "$Bug", &fields).await?["id"]))
}

pub(crate) async fn attach(tracker: &Tracker, key: &str, name: &str, bytes: &[u8]) -> Result<()> {
    let upload = |request: RequestBuilder| {
        request.query(&[("fileName", name)]).header("Content-Type", "application/octet-stream").body(bytes.to_vec())
    };
    let file = call(tracker, Method::POST, &["attachments"], upload).await?;
    patch(tracker, Method::PATCH, key, &[("/relations/-".into(), json!({ "rel": "AttachedFile", "url": file["url"] }))])
        .await
        .map(drop)
}

pub(crate) async fn comment(tracker: &Tracker, key: &str, text: &str) -> Result<()> {
    call(tracker, Method::POST, &["workitems", key, "comments"], |request| {
        request.json(&json!({ "text": as_html(text) }))
    })
    .await
    .map(drop)
}

pub(crate) async fn set_priority(tracker: &Tracker, key: &str, priority: Priority) -> Result<()> {
    patch(
        tracker,
        Method::PATCH,
        key,
        &[(format!("/fields/{PRIORITY}"), tracker.priority_name(priority).parse::<u8>()?.into())],
    )
    .await
    .map(drop)
}
