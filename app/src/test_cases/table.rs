use leptos::prelude::*;
use signoff_protocol::{Id, TestCase};

use crate::ui::{VerdictBadge, counted};

/// `actions` gives the buttons of the row with that index. With `selected`, each row has a checkbox.
#[component]
pub fn CaseTable(
    cases: Vec<TestCase>,
    #[prop(into)] actions: Callback<(usize, TestCase), AnyView>,
    #[prop(optional)] selected: Option<RwSignal<Vec<Id>>>,
) -> impl IntoView {
    let checkbox = move |label: String, ids: Vec<Id>| {
        selected.map(|selected| {
        let ids = StoredValue::new(ids);
        let flip = move |is_checked: bool| selected.update(|all| {
            all.retain(|id| !ids.read_value().contains(id));
            all.extend(ids.get_value().into_iter().filter(|_| is_checked));
        });
        view! { <input type="checkbox" aria-label=label prop:checked=move || ids.read_value().iter().all(|id| selected.read().contains(id)) on:change:target=move |event| flip(event.target().checked()) /> }
    })
    };
    let all = checkbox("Select all".into(), cases.iter().map(|case| case.id).collect());
    let row = move |(index, case): (usize, TestCase)| {
        let (id, content, suites, actions) =
            (case.id, case.content.clone(), case.suite_names().join(", "), actions.run((index, case.clone())));
        let result = case.last_result.map(|result| {
            view! { <a href=format!("/results/{}", result.id)><VerdictBadge verdict=result.verdict /></a> }.into_any()
        });
        let tags = content.marks.iter().map(|mark| mark.label()).chain((!content.data.is_empty()).then_some("Data"));
        view! {
            <tr>
                <td class="quiet narrow"><label class="inline">{checkbox(format!("Select {}", content.title), vec![id])}{id}</label></td>
                <td class="grow">
                    <a href=format!("/tests/{id}")>{content.title}</a>{tags.map(|tag| view! { " "<span class="tag">{tag}</span> }).collect_view()}
                    <span class="below quiet">{[content.path, suites].into_iter().filter(|place| !place.is_empty()).collect::<Vec<_>>().join(" · ")}</span>
                </td>
                <td class="quiet optional">{content.priority.label()}</td>
                <td class="quiet optional">{if content.gherkin.is_empty() { counted(content.steps.len(), "step") } else { "Feature".into() }}</td>
                <td>{result.unwrap_or_else(|| view! { <span class="badge">"Not run"</span> }.into_any())}</td>
                <td class="narrow">{actions}</td>
            </tr>
        }
    };
    view! {
        <table aria-label="Test cases">
            <thead><tr><th><label class="inline">{all}"Id"</label></th><th>"Title"</th><th class="optional">"Priority"</th><th class="optional">"Size"</th><th colspan="2">"Last result"</th></tr></thead>
            <tbody>{cases.into_iter().enumerate().map(row).collect_view()}</tbody>
        </table>
    }.into_any()
}
