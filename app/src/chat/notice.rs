use leptos::prelude::*;
use signoff_protocol::{Mode, Notice, NoticeKind, Seq};

use super::Chat;
use super::prompt::with_secret_marks;
use crate::settings::ModelForm;
use crate::state::app;
use crate::ui::{Icon, icons};

#[component]
pub fn NoticeRow(notice: Notice, live: Option<(Chat, Seq)>) -> impl IntoView {
    let Notice { kind, text, lines } = notice;
    let icon = match kind {
        NoticeKind::Secret => icons::LuKeyRound,
        NoticeKind::Error => icons::LuCircleAlert,
        NoticeKind::Bug(_) => icons::LuBug,
        _ => icons::LuInfo,
    };
    let line = |(line, remark): (String, String)| view! { <li><q>{line}</q>{(!remark.is_empty()).then(|| view! { <span class="remark">{remark}</span> })}</li> };
    let entry = match kind {
        NoticeKind::Bug(id) if live.is_some() => {
            Some(view! { <a href=signoff_protocol::Record::Bug(id).path()>"Open bug"</a> })
        }
        _ => None,
    };
    // What to do about it is offered only while it is the latest word.
    let next_step = live.map(|(chat, seq)| {
        let is_latest = Memo::new(move |_| {
            chat.status.with(|status| status.prompt < seq && status.prompt > 0 && !status.is_in_a_turn)
        });
        let has_model = Memo::new(move |_| app().overview(|overview| !overview.models.is_empty()));
        let run_as_agent = move |_| {
            chat.set_mode(Mode::Agent);
            chat.retry();
        };
        move || match kind {
            _ if !is_latest.get() => ().into_any(),
            NoticeKind::NeedsAgent => {
                view! { <button type="button" class="primary" on:click=run_as_agent>"Run in Agent mode"</button> }
                    .into_any()
            }
            NoticeKind::NeedsModel if !has_model.get() => view! { <ModelForm /> }.into_any(),
            NoticeKind::NeedsModel | NoticeKind::Error => {
                view! { <button type="button" on:click=move |_| chat.retry()>"Try again"</button> }.into_any()
            }
            _ => ().into_any(),
        }
    });
    view! {
        <div class="notice" class:failed=kind == NoticeKind::Error class:slight=matches!(kind, NoticeKind::Secret | NoticeKind::Info | NoticeKind::Bug(_))>
            <p role=(kind == NoticeKind::Error).then_some("alert")><Icon icon /><span>{with_secret_marks(&text)}</span>{entry}</p>
            {(!lines.is_empty()).then(|| view! { <ul aria-label="Lines that are not steps">{lines.into_iter().map(line).collect_view()}</ul> })}
            {next_step}
        </div>
    }
}
