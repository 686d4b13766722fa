//! An app's builds, and a tunnel's state.

use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::{Act, GetHosting};
use signoff_protocol::{Build, Hosting, Kind, Stored, Topic, input_as_text};

use crate::api::{self, own_address};
use crate::test_cases::use_runner;
use crate::ui::{CodeBlock, Edit, IconButton, ToolForm, grouped, icons, loaded, moment, panel};

pub(super) fn state_of(record: &Stored) -> AnyView {
    let (id, kind, name) = (record.id, record.kind, StoredValue::new(record.name.clone()));
    let hosting = api::follow(&[Topic::Project, Topic::Runs], move || GetHosting { id });
    if kind == Kind::Tunnel {
        let allowed: String =
            input_as_text(&record.content["hosts"]).lines().map(|host| format!(" --allow '{host}'")).collect();
        let code = format!("signoff tunnel {}{allowed} --server {}", record.name, own_address(""));
        let badge = |Hosting { is_connected, .. }| {
            view! { <p><span class="badge" class:passed=is_connected>{if is_connected { "Connected" } else { "Not connected" }}</span></p> }.into_any()
        };
        return panel(
            "Connection",
            view! {
                <div class="stack">
                    {loaded(hosting, badge)}
                    <p>"Run this in the private network, with "<code>"SIGNOFF_TOKEN"</code>" set to a "<a href="/settings/mcp">"token"</a>"."</p>
                    <CodeBlock code language=String::new() />
                </div>
            },
        );
    }
    let (run, edit, command) = (use_runner(), RwSignal::new(None), RwSignal::new(None));
    let row = move |Build { app, version, file_name, bytes, uploaded_at, origin, download, .. }: Build| {
        let (build, input) = (format!("{app}@{version}"), json!({ "app": app, "version": version }));
        view! {
            <tr>
                <td class="grow">{version.clone()}<span class="below quiet"><a href=download rel="external">{file_name}</a>{format!(", {} KB", grouped(bytes.div_ceil(1000)))}</span></td>
                <td class="optional">{moment(uploaded_at)}</td>
                <td><span class="controls">
                    <IconButton icon=icons::LuPlay label=format!("Run all tests on {version}") disabled=origin.is_none() on_press=move || run.run(json!({ "app": build })) />
                    <IconButton icon=icons::LuTrash2 label=format!("Delete {version}") on_press=move || edit.set(Some(Edit::new("delete_build", input.clone(), ""))) />
                </span></td>
            </tr>
        }
    };
    let builds = move |Hosting { origin, builds, .. }| {
        match builds.is_empty() {
        true => view! { <p class="quiet">"It has no build yet."</p> }.into_any(),
        false => view! {
            <p class="quiet">"The test browser finds the newest at "<code>{origin}</code></p>
            <section class="panel"><table aria-label="Builds"><tbody>{builds.into_iter().map(row).collect_view()}</tbody></table></section>
        }
        .into_any(),
    }
    };
    let ask = move |_| {
        api::send(
            Act { tool: "get_app_upload_url".into(), input: json!({ "app": name.get_value() }) },
            move |outcome| command.set(Some(outcome.summary)),
        )
    };
    let shown = |summary: String| {
        summary.split_once('\n').map(|(about, code)| view! { <p role="status">{about.to_string()}</p><CodeBlock code=code.into() language=String::new() /> })
    };
    view! {
        {(kind == Kind::App).then(|| view! { <div class="buttons"><button type="button" on:click=ask>"Get an upload URL"</button></div> })}
        {move || command.get().and_then(shown)}
        {loaded(hosting, builds)}
        <ToolForm edit on_done=|_| () />
    }
    .into_any()
}
