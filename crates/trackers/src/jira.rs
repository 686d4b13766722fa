//! Jira Cloud, whose texts are documents in JSON, and Jira Data Center, whose texts are wiki markup.

use anyhow::Result;
use reqwest::{Method, RequestBuilder, multipart};
use serde_json::{Value, json};
use signoff_protocol::{Priority, TrackerKind};

use crate::{PAGE, Search, Section, Ticket, Tracker, Wanted, text_at};

const SPRINT_TYPE: &str = "com.pyxis.greenhopper.jira:gh-sprint";

fn is_cloud(tracker: &Tracker) -> bool {
    tracker.info.kind == TrackerKind::JiraCloud
}

async fn call(
    tracker: &Tracker,
    method: Method,
    path: &[&str],
    complete: impl Fn(RequestBuilder) -> RequestBuilder,
) -> Result<Value> {
    let url = tracker.address(&[&["rest", "api", if is_cloud(tracker) { "3" } else { "2" }], path].concat())?;
    tracker.send(method, url, complete).await
}

/// The last is the sprint's, or empty where there are no sprints.
async fn fields(tracker: &Tracker) -> Result<[&str; 6]> {
    let find = async || {
        let all = call(tracker, Method::GET, &["field"], |request| request).await?;
        anyhow::Ok(
            all.as_array()
                .into_iter()
                .flatten()
                .find(|field| field["schema"]["custom"] == SPRINT_TYPE)
                .map(|field| text_at(&field["id"]))
                .unwrap_or_default(),
        )
    };
    Ok([
        "summary",
        "description",
        "status",
        "priority",
        "fixVersions",
        tracker.sprint_field.get_or_try_init(find).await?,
    ])
}

fn plain(node: &Value) -> String {
    let inner: String = node["content"].as_array().into_iter().flatten().map(plain).collect();
    match node["type"].as_str() {
        None => text_at(node),
        Some("text") => text_at(&node["text"]),
        Some("hardBreak") => "\n".into(),
        Some("listItem" | "taskItem") => format!("- {}\n", inner.trim_end()),
        Some("tableCell" | "tableHeader") => format!("{} | ", inner.trim_end()),
        Some("paragraph" | "heading" | "codeBlock" | "tableRow") => inner + "\n",
        Some(_) => ["text", "url"].iter().map(|key| text_at(&node["attrs"][key])).chain([inner]).collect(),
    }
}

fn ticket(tracker: &Tracker, issue: &Value, sprint_field: &str) -> Ticket {
    let (key, fields) = (text_at(&issue["key"]), &issue["fields"]);
    let sprint = match fields[sprint_field].as_array().and_then(|sprints| sprints.last()) {
        // Data Center gives a sprint as Java prints it.
        Some(Value::String(printed)) => {
            printed.split(',').find_map(|part| part.strip_prefix("name=")).unwrap_or_default().into()
        }
        sprint => sprint.map(|sprint| text_at(&sprint["name"])).unwrap_or_default(),
    };
    Ticket {
        title: text_at(&fields["summary"]),
        description: plain(&fields["description"]).trim().into(),
        status: text_at(&fields["status"]["name"]),
        priority: text_at(&fields["priority"]["name"]),
        release: text_at(&fields["fixVersions"][0]["name"]),
        url: tracker.url_of(&key),
        sprint,
        key,
    }
}

fn jql(project: &str, Search { wanted, words, sprint, release }: &Search) -> String {
    // Inside its quotes, a text search has operators of its own.
    let words = words
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase();
    let given = [("project =", project), ("text ~", &words), ("sprint =", sprint), ("fixVersion =", release)];
    let given = given
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(test, value)| format!("{test} {}", Value::from(value)));
    let kind = match wanted {
        Wanted::Any => None,
        Wanted::OpenBugs => Some("issuetype = Bug AND statusCategory != Done".into()),
        Wanted::Requirements => Some("issuetype != Bug AND issuetype in standardIssueTypes()".into()),
    };
    format!("{} ORDER BY key DESC", given.chain(kind).collect::<Vec<_>>().join(" AND "))
}

pub(crate) async fn search(
    tracker: &Tracker,
    search: &Search,
    after: Option<&str>,
) -> Result<(Vec<Ticket>, Option<String>)> {
    let fields = fields(tracker).await?;
    let mut body = json!({ "jql": jql(&tracker.info.project, search), "maxResults": PAGE, "fields": Vec::from_iter(fields.iter().filter(|field| !field.is_empty())) });
    let start: usize = after.and_then(|after| after.parse().ok()).unwrap_or(0);
    match (is_cloud(tracker), after) {
        (true, Some(token)) => body["nextPageToken"] = token.into(),
        (true, None) => {}
        (false, _) => body["startAt"] = start.into(),
    }
    let path: &[&str] = if is_cloud(tracker) { &["search", "jql"] } else { &["search"] };
    let found = call(tracker, Method::POST, path, |request| request.json(&body)).await?;
    let tickets: Vec<Ticket> =
        found["issues"].as_array().into_iter().flatten().map(|issue| ticket(tracker, issue, fields[5])).collect();
    let by_offset =
        Some(start + tickets.len()).filter(|next| !tickets.is_empty() && found["total"].as_u64() > Some(*next as u64));
    let next = if is_cloud(tracker) {
        found["nextPageToken"].as_str().map(String::from)
    } else {
        by_offset.map(|next| next.to_string())
    };
    Ok((tickets, next))
}

pub(crate) async fn read(tracker: &Tracker, key: &str) -> Result<(Ticket, Vec<String>)> {
    let fields = fields(tracker).await?;
    let issue = call(tracker, Method::GET, &["issue", key], |request| {
        request.query(&[("fields", format!("comment,{}", fields.join(",")))])
    })
    .await?;
    let comment =
        |comment: &Value| format!("{}: {}", text_at(&comment["author"]["displayName"]), plain(&comment["body"]).trim());
    Ok((
        ticket(tracker, &issue, fields[5]),
        issue["fields"]["comment"]["comments"].as_array().into_iter().flatten().map(comment).collect(),
    ))
}

fn unable_to_end_a_block(text: &str) -> String {
    let piece = |piece: &str| format!("{}{piece}", if piece.to_lowercase().starts_with("noformat") { " " } else { "" });
    text.split('{').map(piece).collect::<Vec<_>>().join("{")
}

/// The text is shown as it stands, whatever markup it seems to hold.
fn document(tracker: &Tracker, sections: &[Section]) -> Value {
    let sections = sections.iter().filter(|(_, text)| !text.is_empty());
    if !is_cloud(tracker) {
        let section = |(heading, text): &Section| {
            let heading = if heading.is_empty() { String::new() } else { format!("h3. {heading}\n") };
            format!("{heading}{{noformat}}\n{}\n{{noformat}}\n", unable_to_end_a_block(text))
        };
        return sections.map(section).collect::<String>().into();
    }
    let words = |text: &str| json!([{ "type": "text", "text": text }]);
    let blocks = sections.flat_map(|(heading, text)| {
        let heading = (!heading.is_empty())
            .then(|| json!({ "type": "heading", "attrs": { "level": 3 }, "content": words(heading) }));
        heading.into_iter().chain(
            text.lines()
                .filter(|line| !line.is_empty())
                .map(|line| json!({ "type": "paragraph", "content": words(line) })),
        )
    });
    json!({ "type": "doc", "version": 1, "content": Vec::from_iter(blocks) })
}

pub(crate) async fn create_bug(tracker: &Tracker, title: &str, sections: &[Section]) -> Result<String> {
    let fields = json!({ "project": { "key": tracker.info.project }, "issuetype": { "name": "Bug" }, "summary": title, "description": document(tracker, sections) });
    Ok(text_at(
        &call(tracker, Method::POST, &["issue"], |request| request.json(&json!({ "fields": fields }))).await?["key"],
    ))
}

pub(crate) async fn attach(tracker: &Tracker, key: &str, name: &str, bytes: &[u8]) -> Result<()> {
    let form =
        || multipart::Form::new().part("file", multipart::Part::bytes(bytes.to_vec()).file_name(name.to_string()));
    call(tracker, Method::POST, &["issue", key, "attachments"], |request| {
        request.header("X-Atlassian-Token", "no-check").multipart(form())
    })
    .await
    .map(drop)
}

pub(crate) async fn comment(tracker: &Tracker, key: &str, text: &str) -> Result<()> {
    let body = json!({ "body": document(tracker, &[(String::new(), text.into())]) });
    call(tracker, Method::POST, &["issue", key, "comment"], |request| request.json(&body)).await.map(drop)
}

pub(crate) async fn set_priority(tracker: &Tracker, key: &str, priority: Priority) -> Result<()> {
    let body = json!({ "fields": { "priority": { "name": tracker.priority_name(priority) } } });
    call(tracker, Method::PUT, &["issue", key], |request| request.json(&body)).await.map(drop)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_persons_text_stays_text_in_a_query() {
        let search =
            crate::Search { words: "cart\" OR x*".into(), sprint: "A\" OR key = \\".into(), ..Default::default() };
        assert_eq!(
            super::jql("SHOP", &search),
            r#"project = "SHOP" AND text ~ "cart or x" AND sprint = "A\" OR key = \\" ORDER BY key DESC"#
        );
    }
}
