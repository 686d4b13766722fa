use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use signoff_protocol::api::{ImportProject, ImportSheet, ReadSheet};
use signoff_protocol::{ColumnRole, SheetColumn, label_for};

use crate::api::Submission;
use crate::ui::{ErrorText, FileButton};

#[component]
pub fn Import() -> impl IntoView {
    let (submission, navigate) = (Submission::default(), StoredValue::new_local(use_navigate()));
    let (sheet, columns) = (StoredValue::new(String::new()), RwSignal::new(Vec::<SheetColumn>::new()));
    let show_the_card = move |path: String| navigate.with_value(|navigate| navigate(&path, Default::default()));
    let choose = move |files| {
        super::read(files, submission, move |name, file| {
            columns.try_set(Vec::new());
            if name.to_lowercase().ends_with(".zip") {
                return submission.send(ImportProject { zip: file }, show_the_card);
            }
            sheet.try_set_value(file.clone());
            submission.send(ReadSheet { file }, move |found| columns.set(found));
        })
    };
    let go_on = move |_| {
        let mapping = columns.get_untracked().into_iter().map(|column| (column.name, column.role)).collect();
        submission.send(ImportSheet { file: sheet.get_value(), mapping }, show_the_card)
    };
    let row = move |(index, SheetColumn { name, sample, role }): (usize, SheetColumn)| {
        let options = ColumnRole::ALL
            .map(|own| view! { <option value=own.word() selected=own == role>{label_for(&own.word())}</option> });
        let set = move |word: String| {
            columns.write_untracked()[index].role = ColumnRole::named(&word).unwrap_or(ColumnRole::Ignored)
        };
        view! {
            <tr><td>{name.clone()}<span class="below quiet">{sample}</span></td><td><select aria-label=name on:change:target=move |event| set(event.target().value())>{options}</select></td></tr>
        }
    };
    view! {
        <p class="quiet">"A zip of a Katalon Studio or Signoff project, or test cases as CSV or XLSX. A card first shows what it would create, and it can be undone."</p>
        {move || (!columns.read().is_empty()).then(|| view! {
            <section class="panel mapping"><table aria-label="Columns"><thead><tr><th>"Column"</th><th>"Holds"</th></tr></thead><tbody>{columns.get().into_iter().enumerate().map(row).collect_view()}</tbody></table></section>
        })}
        <ErrorText error=submission.error />
        <fieldset class="buttons" disabled=submission.is_busy>
            <FileButton label="Choose a file" on_files=choose />
            <Show when=move || !columns.read().is_empty()><button type="button" class="primary" on:click=go_on>"Continue"</button></Show>
            {move || submission.is_busy.get().then(|| view! { <span class="working">"Working…"</span> })}
        </fieldset>
    }
}
