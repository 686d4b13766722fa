use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use signoff_protocol::api::{ExportProject, ExportTests, ListNames};
use signoff_protocol::{ExportFormat, Exported, Id, Kind};

use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{ErrorText, FileButton, choice, download, loaded};

const MOST_LINES: usize = 5000;

fn save(name: &str, ending: &str, file: &str) {
    match BASE64_STANDARD.decode(file) {
        Ok(bytes) => download(name, ending, bytes),
        Err(_) => app().complain("The server's answer could not be read."),
    }
}

fn diff_view(diff: &str) -> AnyView {
    let line = |line: &str| view! { <div class:added=line.starts_with('+') class:removed=line.starts_with('-')>{line.to_string()}</div> };
    let more = diff
        .lines()
        .count()
        .checked_sub(MOST_LINES)
        .map(|more| view! { <div>{format!("… and {more} more lines")}</div> });
    view! { <pre class="patch" tabindex="0" aria-label="Changes">{diff.lines().take(MOST_LINES).map(line).collect_view()}{more}</pre> }.into_any()
}

#[component]
pub fn Export(test_case: Option<Id>) -> impl IntoView {
    let (submission, suite, result) =
        (Submission::default(), RwSignal::new(String::new()), RwSignal::new(None::<(Exported, bool)>));
    let export = move |format: ExportFormat, onto: Option<String>| {
        let (name, awaits_approval) = (format!("{format:?}").to_lowercase(), onto.is_some());
        submission.send(ExportTests { format, suite: suite.get_untracked(), test_case, onto }, move |exported| {
            match format {
                _ if awaits_approval => {}
                ExportFormat::Csv | ExportFormat::Xlsx => save("test cases", &name, &exported.file),
                _ => save(&format!("{name} project"), "zip", &exported.file),
            }
            result.set(Some((exported, awaits_approval)));
        })
    };
    let button = move |label: &'static str, format| view! { <button type="button" on:click=move |_| export(format, None)>{label}</button> };
    let outcome = move |(Exported { file, problems, notes, diff }, awaits_approval): (Exported, bool)| {
        let changes = match diff.is_empty() {
            true => view! { <p>"That project has all of this already."</p> }.into_any(),
            false => view! {
                {diff_view(&diff)}
                <footer><span class="quiet">"Unzip them over the project."</span><button type="button" class="primary" on:click=move |_| save("katalon changes", "zip", &file)>"Download the changed files"</button></footer>
            }.into_any(),
        };
        view! {
            {(!problems.is_empty()).then(|| view! { <ul class="error problems" role="alert">{problems.into_iter().take(100).map(|problem| view! { <li>{problem}</li> }).collect_view()}</ul> })}
            {notes.into_iter().map(|note| view! { <p class="quiet">{note}</p> }).collect_view()}
            {awaits_approval.then_some(changes)}
        }
    };
    let suites = api::follow(&[], || ListNames { kind: Kind::Suite });
    view! {
        <fieldset class="stack" disabled=submission.is_busy>
            {test_case.is_none().then(|| view! {
                <div class="buttons"><button type="button" on:click=move |_| submission.send(ExportProject {}, |zip| save("signoff project", "zip", &zip))>"Signoff project"</button><span class="quiet">"All of it, as the folder that "<code>"signoff run"</code>" reads, with no secrets."</span></div>
                <div class="buttons">"For another tool:"{loaded(suites, move |names| choice("All tests", names.into_iter().map(|(_, name)| (name.clone(), name)).collect(), suite))}</div>
            })}
            <div class="buttons">
                {button("Playwright project", ExportFormat::Playwright)}{button("New Katalon project", ExportFormat::Katalon)}
                <FileButton label="Into a Katalon project's zip…" on_files=move |files| super::read(files, submission, move |_, zip| export(ExportFormat::Katalon, Some(zip))) />
                {button("CSV", ExportFormat::Csv)}{button("XLSX", ExportFormat::Xlsx)}
                {move || submission.is_busy.get().then(|| view! { <span class="working">"Working…"</span> })}
            </div>
        </fieldset>
        <ErrorText error=submission.error />
        {move || result.get().map(outcome)}
    }
}
