use leptos::prelude::*;
use signoff_protocol::{Mode, Passage, Record, Seq, Usage};

use super::Chat;
use crate::docs::Passages;
use crate::ui::{Icon, IconButton, Markdown, copy, grouped, icons};

/// The steps in an answer's code blocks.
fn steps_in(answer: &str) -> Option<String> {
    let blocks = answer.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let is_steps = |(language, code): &(&str, &str)| {
        *language == "steps" || signoff_steps::Document::parse(code).unread().next().is_none()
    };
    Some(blocks.filter(is_steps).map(|(_, code)| code.trim()).collect::<Vec<_>>().join("\n"))
        .filter(|steps| !steps.is_empty())
}

#[component]
pub fn AnswerRow(text: Memo<String>, live: Option<(Chat, Seq)>) -> impl IntoView {
    let was_asked = live.filter(|(chat, seq)| chat.read(|transcript| transcript.mode_at(*seq)) == Some(Mode::Ask));
    let carry_over = was_asked.map(|(chat, seq)| move || {
        let is_latest = chat.status.with(|status| (!status.is_in_a_turn).then_some(status.last_answer == seq))?;
        let draft = text.with(|text| steps_in(text)).or(is_latest.then(|| "Do what you have suggested.".into()))?;
        let carry = move |_| {
            chat.set_mode(Mode::Agent);
            chat.add_to_draft(&draft);
        };
        Some(view! { <button type="button" class="carry" on:click=carry>"Continue in Agent mode"<Icon icon=icons::LuArrowRight /></button> })
    });
    view! {
        <div class="answer">
            <Markdown text read_only=live.is_none() />
            {carry_over}
            {live.map(|_| view! { <div class="row-actions"><IconButton icon=icons::LuCopy label="Copy answer" on_press=move || copy(&text.get_untracked()) /></div> })}
        </div>
    }
}

#[component]
pub fn ConsultedRow(mut passages: Vec<Passage>, is_the_answer: bool) -> impl IntoView {
    if is_the_answer {
        return view! { <div class="stack"><p class="quiet">"The docs say:"</p><Passages passages /></div> }.into_any();
    }
    passages.dedup_by(|one, other| one.title == other.title);
    let link = |Passage { page, title, .. }| view! { <a href=Record::Page(page).path()>{title}</a> };
    view! { <p class="consulted"><Icon icon=icons::LuBookOpen />"Consulted"{passages.into_iter().map(link).collect_view()}</p> }.into_any()
}

pub fn tokens(usage: Usage) -> impl IntoView {
    let [total, input, cached, output] = [usage.total(), usage.input, usage.cached, usage.output].map(grouped);
    let about = if usage.is_estimate { "About " } else { "" };
    view! { <span class="tokens" title=format!("{input} in, of which {cached} cached; {output} out")>{format!("{about}{total} tokens")}{(usage.cached > 0).then(|| format!(", {cached} cached"))}</span> }
}
