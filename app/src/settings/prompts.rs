use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{DeletePrompt, GetPromptLibrary, OverrideInstruction, SavePrompt};
use signoff_protocol::{Instruction, PromptLibrary, SavedPrompt, Topic};

use super::{section, settings_page};
use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{Confirm, ErrorText, IconButton, Modal, icons, text_field};

#[component]
pub fn PromptsScreen() -> impl IntoView {
    let loading = api::follow(&[Topic::Settings], || GetPromptLibrary {});
    let library = Memo::new(move |_| loading.get().and_then(Result::ok));
    let editors = move |is_context: bool| {
        let all = move || {
            library
                .get()
                .into_iter()
                .flat_map(|library| library.instructions)
                .filter(move |one| (one.name == "context") == is_context)
        };
        view! { <For each=all key=|one| (one.name.clone(), one.text.clone(), one.is_overridden) children=editor /> }
            .into_any()
    };
    settings_page(vec![
        section(
            "Project context",
            "Goes with every turn: what the product is, its words, and your team's rules.",
            editors(true),
        ),
        section(
            "Built-in prompts",
            "How the model goes about each kind of work. The step language and the rules of safety are not here, and cannot be changed.",
            editors(false),
        ),
        section(
            "Saved prompts",
            "Inserted from the message box. Words in <angle brackets> are asked for first.",
            view! { <Saved library /> }.into_any(),
        ),
    ])
}

fn editor(Instruction { name, text, is_overridden }: Instruction) -> AnyView {
    let (label, rows) = (signoff_protocol::label_for(&name), (text.len() / 80 + 3).min(12));
    let (name, saved, text, submission) =
        (StoredValue::new(name), text.clone(), RwSignal::new(text), Submission::default());
    let store =
        move |text| submission.send(OverrideInstruction { name: name.get_value(), text }, |()| app().confirm("Saved"));
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        store(Some(text.get_untracked()));
    };
    view! {
        <form on:submit=save aria-label=format!("{label} prompt")>
            <label>{label.clone()}<textarea rows=rows bind:value=text></textarea></label>
            <ErrorText error=submission.error />
            <div class="buttons">
                <button disabled=move || *text.read() == saved>"Save"</button>
                {is_overridden.then(|| view! { <button type="button" class="subtle" on:click=move |_| store(None)>"Reset"</button> })}
            </div>
        </form>
    }.into_any()
}

#[component]
fn Saved(library: Memo<Option<PromptLibrary>>) -> impl IntoView {
    let (editing, to_delete) = (RwSignal::new(None::<SavedPrompt>), RwSignal::new(None::<String>));
    let item = move |prompt: SavedPrompt| {
        let own = StoredValue::new(prompt.clone());
        view! {
            <li>
                <span>{prompt.title.clone()}" "{prompt.is_built_in.then(|| view! { <span class="tag">"Built in"</span> })}<span class="below quiet brief">{prompt.text}</span></span>
                <IconButton icon=icons::LuPencil label=format!("Change {}", prompt.title) on_press=move || editing.set(Some(own.get_value())) />
                <IconButton icon=icons::LuTrash2 label=format!("Delete {}", prompt.title) disabled=prompt.is_built_in on_press=move || to_delete.set(Some(own.get_value().title)) />
            </li>
        }
    };
    let form = move |prompt: SavedPrompt| {
        let (replacing, [title, text], submission) = (
            StoredValue::new(prompt.title.clone()),
            [prompt.title, prompt.text].map(RwSignal::new),
            Submission::default(),
        );
        let save = move |event: SubmitEvent| {
            event.prevent_default();
            let prompt = SavedPrompt { title: title.get_untracked(), text: text.get_untracked(), is_built_in: false };
            submission.send(SavePrompt { prompt, replacing: Some(replacing.get_value()) }, move |()| editing.set(None));
        };
        view! {
            <Modal title="Saved prompt" wide=true on_close=move || editing.set(None)>
                <form on:submit=save>
                    {text_field("Title", "", title)}
                    <label>"Text"<textarea rows="6" required placeholder="Check that <page> works on a phone." bind:value=text></textarea></label>
                    <ErrorText error=submission.error />
                    <footer><button class="primary">"Save"</button></footer>
                </form>
            </Modal>
        }
    };
    let confirmation = move |title: String| {
        view! {
            <Confirm title=format!("Delete {title}?") text="If it took the place of a built-in prompt, that one comes back." action="Delete"
                on_confirm=move || api::send(DeletePrompt { title: title.clone() }, drop) on_close=move || to_delete.set(None) />
        }
    };
    let blank = || SavedPrompt { title: String::new(), text: String::new(), is_built_in: false };
    view! {
        <div class="stack">
            <ul class="approved">{move || library.get().into_iter().flat_map(|library| library.saved).map(item).collect_view()}</ul>
            <div class="buttons"><button type="button" on:click=move |_| editing.set(Some(blank()))>"Add prompt"</button></div>
        </div>
        {move || editing.get().map(form)}
        {move || to_delete.get().map(confirmation)}
    }
}
