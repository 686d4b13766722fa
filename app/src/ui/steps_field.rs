//! A field for steps, which marks what is not one and completes verbs, keywords and objects.

use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use signoff_protocol::api::{GetVocabulary, Vocabulary};
use signoff_steps::{Document, FORMS, Phrase};

use crate::api;

const MOST_OFFERED: usize = 8;

/// Each with what to show, and the line that it makes.
fn completions(line: &str, vocabulary: &Vocabulary) -> Vec<(String, String)> {
    let typed = line.trim_start().to_lowercase();
    let forms = FORMS.iter().copied().chain(vocabulary.keywords.iter().map(|(_, phrase)| &**phrase));
    let lead_of = |form: &str| {
        form[..["{", "\"", "TARGET", "URL", "KEY"]
            .iter()
            .filter_map(|blank| form.find(blank))
            .min()
            .unwrap_or(form.len())]
            .to_string()
    };
    let verbs = forms
        .map(|form| (form.to_string(), lead_of(form)))
        .filter(|(_, lead)| lead.to_lowercase().starts_with(&typed) && lead.len() > typed.len());
    // A target follows a verb, or the word that comes before one in some step.
    let leads_in = |before: &str| {
        FORMS.iter().any(|form| {
            form.to_lowercase()
                .contains(&format!("{} target", before.rsplit(' ').next().unwrap_or_default().to_lowercase()))
        })
    };
    let start = line.rmatch_indices(' ').map(|(at, _)| at).find(|at| {
        *at > 0
            && !line[..*at].ends_with(' ')
            && leads_in(&line[..*at])
            && line[..*at].matches('"').count().is_multiple_of(2)
    });
    let targets = start.into_iter().flat_map(|at| {
        let begun = line[at + 1..].to_lowercase();
        let fits = move |target: &&String| target.to_lowercase().contains(&begun) && target.len() > begun.len();
        vocabulary.targets.iter().filter(fits).map(move |target| (target.clone(), format!("{} {target}", &line[..at])))
    });
    verbs.chain(targets).filter(|_| !typed.is_empty()).take(MOST_OFFERED).collect()
}

#[component]
pub fn StepsField(text: RwSignal<String>) -> impl IntoView {
    let (field, answer) = (NodeRef::<html::Textarea>::new(), api::follow(&[], || GetVocabulary {}));
    let vocabulary = Memo::new(move |_| answer.get().and_then(Result::ok).unwrap_or_default());
    let faults = Memo::new(move |_| {
        let phrases: Vec<Phrase> =
            vocabulary.read().keywords.iter().filter_map(|(_, phrase)| Phrase::parse(phrase).ok()).collect();
        Document::parse(&text.read())
            .with_keywords(&phrases)
            .unread()
            .map(|(line, error)| (line.number, error.to_string()))
            .collect::<Vec<_>>()
    });
    // The index of the line that is being typed, and what it could become.
    let (offered, highlighted) = (RwSignal::new((0, Vec::<(String, String)>::new())), RwSignal::new(0));
    let on_input = move |_| {
        let Some(field) = field.get_untracked() else { return };
        let (all, caret) = (field.value(), field.selection_start().ok().flatten().unwrap_or(0));
        let before = String::from_utf16_lossy(&Vec::from_iter(all.encode_utf16().take(caret as usize)));
        let index = before.matches('\n').count();
        let line = all.split('\n').nth(index).filter(|line| before.ends_with(line)).unwrap_or_default();
        offered.set((index, completions(line, &vocabulary.read_untracked())));
        highlighted.set(0);
        text.set(all);
    };
    let accept = move |choice: usize| {
        let (Some(field), (index, choices)) = (field.get_untracked(), offered.get_untracked()) else { return };
        let mut lines: Vec<String> = field.value().split('\n').map(String::from).collect();
        lines
            .get_mut(index)
            .into_iter()
            .zip(choices.get(choice))
            .for_each(|(line, (_, completed))| line.clone_from(completed));
        let caret = lines.iter().take(index + 1).map(|line| line.encode_utf16().count() as u32 + 1).sum::<u32>() - 1;
        field.set_value(&lines.join("\n"));
        field.set_selection_range(caret, caret).and_then(|()| field.focus()).unwrap_or_default();
        on_input(());
    };
    let on_key = move |event: KeyboardEvent| {
        let count = offered.read_untracked().1.len();
        match &*event.key() {
            _ if count == 0 || event.is_composing() => return,
            "ArrowDown" => highlighted.update(|index| *index = (*index + 1) % count),
            "ArrowUp" => highlighted.update(|index| *index = (*index + count - 1) % count),
            "Tab" if !event.shift_key() => accept(highlighted.get_untracked()),
            "Escape" => offered.write().1.clear(),
            _ => return,
        }
        event.prevent_default();
    };
    let marked = move || {
        let line = |(line, number): (&str, usize)| view! { <span class:bad=faults.read().iter().any(|(own, _)| *own == number)>{line.to_string()}"\n"</span> };
        text.read().split('\n').zip(1..).map(line).collect_view()
    };
    let option = move |(index, (label, _)): (usize, (String, String))| {
        view! {
            <li role="option" aria-selected=move || (highlighted.get() == index).to_string() on:mousedown=move |event| { event.prevent_default(); accept(index); }><code>{label}</code></li>
        }
    };
    view! {
        <div class="steps-field">
            <label for="steps">"Steps"</label>
            <div class="layers mono">
                <div aria-hidden="true">{marked}</div>
                <textarea id="steps" node_ref=field spellcheck="false" aria-invalid=move || (!faults.read().is_empty()).to_string() prop:value=text
                    on:input=move |_| on_input(()) on:keydown=on_key on:blur=move |_| offered.write().1.clear()></textarea>
                {move || Some(offered.get().1).filter(|all| !all.is_empty()).map(|all| view! {
                    <ul class="commands" role="listbox" aria-label="Completions">{all.into_iter().enumerate().map(option).collect_view()}</ul>
                })}
            </div>
            <span class="below quiet">"Tab completes. Write a manual step as ACTION => EXPECTED RESULT."</span>
            {move || faults.get().into_iter().take(5).map(|(line, error)| view! { <p class="warning">{format!("Line {line}: {error}")}</p> }).collect_view()}
        </div>
    }.into_any()
}
