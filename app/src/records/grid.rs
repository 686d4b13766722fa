//! A table of test data, to read and to edit.

use leptos::ev::{ClipboardEvent, SubmitEvent};
use leptos::prelude::*;
use serde_json::{Value, json};
use signoff_protocol::api::{Act, ReadTable};
use signoff_protocol::{Attached, PAGE_SIZE, Paged, Stored};

use crate::api::{self, Submission};
use crate::ui::{ErrorText, FileButton, IconButton, Modal, Pager, icons, text_field};

/// The first row is the header.
type Cells = Vec<Vec<String>>;

fn cells_of(content: &Value) -> Cells {
    let rows = [&content["columns"]].into_iter().chain(content["rows"].as_array().into_iter().flatten());
    rows.map(|row| serde_json::from_value(row.clone()).unwrap_or_default()).collect()
}

pub fn grid_view(content: &Value) -> AnyView {
    let (cells, page) = (cells_of(content), RwSignal::new(0));
    (move || {
        let Paged { items, has_more } = Paged::among(cells.iter().enumerate().skip(1).collect(), page.get());
        let row = |(number, row): (usize, &Vec<String>)| view! { <tr><td class="quiet narrow">{number}</td>{row.iter().map(|cell| view! { <td>{cell.clone()}</td> }).collect_view()}</tr> };
        view! {
            <section class="panel scrolls" tabindex="0">
                <table aria-label="Rows">
                    <thead><tr><th>"Row"</th>{cells[0].iter().map(|name| view! { <th>{name.clone()}</th> }).collect_view()}</tr></thead>
                    <tbody>{items.into_iter().map(row).collect_view()}</tbody>
                </table>
            </section>
            <Pager page has_more />
        }
    }).into_any()
}

/// Cells that were copied from a spreadsheet fill the grid from this one on, and it grows to hold them.
fn paste(cells: &mut Cells, (top, left): (usize, usize), text: &str) {
    for (down, line) in text.lines().enumerate() {
        cells.resize(cells.len().max(top + down + 1), Vec::new());
        let (row, pasted) = (&mut cells[top + down], Vec::from_iter(line.split('\t').map(String::from)));
        row.resize(row.len().max(left + pasted.len()), String::new());
        row.splice(left..left + pasted.len(), pasted);
    }
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    cells.iter_mut().for_each(|row| row.resize(width, String::new()));
}

#[component]
pub fn GridEditor(stored: Option<Stored>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (name, known) = (
        RwSignal::new(stored.iter().map(|stored| &*stored.name).collect::<String>()),
        stored.as_ref().map(|stored| (stored.id, stored.version)),
    );
    let cells = RwSignal::new(stored.map_or(vec![vec![String::new(); 2]; 3], |stored| cells_of(&stored.content)));
    let (submission, page) = (Submission::default(), RwSignal::new(0));
    let read = move |files: Vec<web_sys::File>| {
        leptos::task::spawn_local(async move {
            let Some(file) = files.first() else { return };
            match api::upload(file).await.map(|pending| pending.source) {
                Ok(Attached::Upload(upload)) => {
                    name.try_update(|name| {
                        if name.is_empty() {
                            *name = file.name().split('.').next().unwrap_or_default().into()
                        }
                    });
                    submission
                        .send(ReadTable { upload }, move |(columns, rows)| cells.set([vec![columns], rows].concat()));
                }
                other => drop(submission.error.try_set(other.err().map(|problem| problem.message))),
            }
        })
    };
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let mut rows = cells.get_untracked();
        let columns = rows.remove(0);
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let mut input = json!({ "name": name.get_untracked(), "columns": columns, "rows": rows });
        known.into_iter().for_each(|(id, version)| (input["id"], input["version"]) = (id.into(), version.into()));
        submission.send(
            Act { tool: if known.is_some() { "update_test_data" } else { "create_test_data" }.into(), input },
            move |_| on_close.run(()),
        );
    };
    // Typing redraws nothing, so that the focus stays where it is.
    let cell = move |row: usize, column: usize| {
        let on_paste = move |event: ClipboardEvent| {
            if let Some(text) = event
                .clipboard_data()
                .and_then(|data| data.get_data("text").ok())
                .filter(|text| text.trim_end().contains(['\t', '\n']))
            {
                event.prevent_default();
                cells.update(|cells| paste(cells, (row, column), &text));
            }
        };
        let label = if row == 0 {
            format!("Name of column {}", column + 1)
        } else {
            format!("Row {row}, column {}", column + 1)
        };
        view! {
            <textarea rows="1" aria-label=label placeholder=(row == 0).then_some("Column") prop:value=cells.read_untracked()[row][column].clone() on:paste=on_paste
                on:input:target=move |event| cells.write_untracked()[row][column] = event.target().value()></textarea>
        }
    };
    let grid = move || {
        let (height, width) = cells.with(|cells| (cells.len(), cells[0].len()));
        let Paged { items, has_more } = Paged::among((1..height).collect(), page.get());
        let heading = |column: usize| {
            view! {
                <th><span>{cell(0, column)}<IconButton icon=icons::LuX label=format!("Remove column {}", column + 1) disabled=width == 1 on_press=move || cells.write().iter_mut().for_each(|row| drop(row.remove(column))) /></span></th>
            }
        };
        let row = |row: usize| {
            view! {
                <tr>{(0..width).map(|column| view! { <td>{cell(row, column)}</td> }).collect_view()}<td><IconButton icon=icons::LuX label=format!("Remove row {row}") on_press=move || drop(cells.write().remove(row)) /></td></tr>
            }
        };
        view! { <div class="grid"><table><thead><tr>{(0..width).map(heading).collect_view()}</tr></thead><tbody>{items.into_iter().map(row).collect_view()}</tbody></table></div><Pager page has_more /> }
    };
    let add_row = move |_| {
        cells.update(|cells| cells.push(vec![String::new(); cells[0].len()]));
        page.set((cells.read_untracked().len() - 2) / PAGE_SIZE);
    };
    view! {
        <Modal title="Test data" on_close wide=true>
            <form on:submit=save>
                {text_field("Name", "Logins", name)}
                {grid}
                <div class="buttons">
                    <button type="button" on:click=add_row>"Add row"</button>
                    <button type="button" on:click=move |_| cells.write().iter_mut().for_each(|row| row.push(String::new()))>"Add column"</button>
                    <FileButton label="Read CSV or XLSX" on_files=read />
                </div>
                <p class="quiet">"Cells are stored and exported as they stand. Write a real password as "<code>"{{secret.NAME}}"</code>"."</p>
                <ErrorText error=submission.error />
                <footer><button class="primary" disabled=submission.is_busy>"Save"</button></footer>
            </form>
        </Modal>
    }
}
