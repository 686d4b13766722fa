use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::ReplyTo;
use signoff_protocol::{Question, Reply};

use super::Chat;
use super::prompt::with_secret_marks;
use crate::api::Submission;
use crate::ui::{ErrorText, Icon, icons};

/// More choices than this are a list to choose from, and not a button each.
const MOST_BUTTONS: usize = 12;

impl Chat {
    pub(super) fn reply(self, submission: Submission, reply: Reply, on_success: impl FnOnce() + 'static) {
        if let Some((conversation, question)) = self.id.zip(self.question.with_untracked(|open| Some(open.as_ref()?.0)))
        {
            submission.send(ReplyTo { conversation, question, reply }, |()| on_success());
        }
    }
}

/// The card for whatever a running call wants of the person.
#[component]
pub fn OpenQuestion(chat: Chat) -> impl IntoView {
    let asked = Memo::new(move |_| chat.question.get().filter(|(_, question)| !question.is_in_hand));
    view! {
        {move || asked.get().map(|(_, mut question)| match question.form.take() {
            Some(form) => view! { <super::server_question::ServerQuestion chat text=question.text form /> }.into_any(),
            None if question.wants_a_verdict => view! { <ManualStep chat question /> }.into_any(),
            None => view! { <QuestionCard chat question /> }.into_any(),
        })}
        <Show when=move || chat.is_in_hand.get()><HandsCard chat /></Show>
    }
}

#[component]
fn QuestionCard(chat: Chat, question: Question) -> impl IntoView {
    let (submission, value, is_secret) =
        (Submission::default(), RwSignal::new(String::new()), RwSignal::new(question.is_secret));
    let send = move |event: SubmitEvent| {
        event.prevent_default();
        chat.reply(
            submission,
            Reply::Value { text: value.get_untracked(), is_secret: is_secret.get_untracked() },
            || {},
        );
    };
    let must_be_secret = question.is_secret;
    let field = question.value_name.is_some().then(|| view! {
        <form on:submit=send class="answer-form">
            <input aria-label="Your answer" placeholder="Your answer" required autocomplete="off" type=move || if is_secret.get() { "password" } else { "text" } bind:value=value />
            <button class="primary" disabled=submission.is_busy>"Answer"</button>
            <label class="inline"><input type="checkbox" disabled=must_be_secret bind:checked=is_secret />"It is a secret: store it encrypted"</label>
        </form>
    });
    view! {
        <section class="card" aria-label="Question">
            <header><Icon icon=icons::LuMessageCircleQuestion /><h2>"Question"</h2></header>
            <p class="summary" role="status">{with_secret_marks(&question.text)}</p>
            <Choices chat submission />
            {field}
            <ErrorText error=submission.error />
            <fieldset class="choices" disabled=submission.is_busy>
                <div>
                    {question.has_page.then(|| view! {
                        <button type="button" on:click=move |_| chat.reply(submission, Reply::TakeOver, || {})><Icon icon=icons::LuHand />"Take over"</button>
                    })}
                    <button type="button" class="subtle" on:click=move |_| chat.reply(submission, Reply::Skip, || {})>"Skip"</button>
                </div>
            </fieldset>
        </section>
    }
}

#[component]
fn ManualStep(chat: Chat, question: Question) -> impl IntoView {
    let (submission, note) = (Submission::default(), RwSignal::new(String::new()));
    let judge = move |has_passed| {
        move |_| chat.reply(submission, Reply::Verdict { has_passed, note: note.get_untracked() }, || {})
    };
    view! {
        <section class="card" aria-label="Manual step">
            <header><Icon icon=icons::LuClipboardCheck /><h2>"Manual step"</h2></header>
            <p class="value" role="status">{with_secret_marks(&question.text)}</p>
            <label>"Note"<textarea rows="2" placeholder="What you saw" bind:value=note></textarea></label>
            <ErrorText error=submission.error />
            <fieldset class="choices" disabled=submission.is_busy>
                <div>
                    <button type="button" class="primary" on:click=judge(true)>"Pass"</button>
                    <button type="button" on:click=judge(false)>"Fail"</button>
                    {question.has_page.then(|| view! { <button type="button" on:click=move |_| chat.reply(submission, Reply::TakeOver, || {})><Icon icon=icons::LuHand />"Take over"</button> })}
                    <button type="button" class="subtle" on:click=move |_| chat.reply(submission, Reply::Skip, || {})>"End session"</button>
                </div>
            </fieldset>
        </section>
    }
}

#[component]
fn Choices(chat: Chat, submission: Submission) -> impl IntoView {
    let choices = Memo::new(move |_| chat.question.get().map(|(_, question)| question.choices).unwrap_or_default());
    let pick = move |index| chat.reply(submission, Reply::Pick(index), || {});
    move || {
        let labels = choices.get().into_iter().map(|choice| choice.label).enumerate();
        if labels.len() > MOST_BUTTONS {
            return view! {
                <select aria-label="Choices" on:change:target=move |event| event.target().value().parse().into_iter().for_each(pick)>
                    <option value="">"Choose…"</option>
                    {labels.map(|(index, label)| view! { <option value=index>{label}</option> }).collect_view()}
                </select>
            }
            .into_any();
        }
        let button = |(index, label): (usize, String)| {
            view! {
                <li>
                    <button type="button" on:click=move |_| pick(index) on:mouseenter=move |_| chat.pointed_at.set(Some(index)) on:focus=move |_| chat.pointed_at.set(Some(index))>
                        <span class="number" aria-hidden="true">{index + 1}</span>{label}
                    </button>
                </li>
            }
        };
        view! { <ol class="candidates" aria-label="Choices">{labels.map(button).collect_view()}</ol> }.into_any()
    }
}

#[component]
fn HandsCard(chat: Chat) -> impl IntoView {
    let (submission, step, role, keeps_login) =
        (Submission::default(), RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new(false));
    let prompt = move || chat.question.get().map(|(_, question)| question.text).filter(|text| !text.is_empty());
    let captures = chat.question.with_untracked(|open| open.as_ref().is_some_and(|(_, question)| question.can_capture));
    let add_step = move |event: SubmitEvent| {
        event.prevent_default();
        chat.reply(submission, Reply::Step(step.get_untracked()), move || step.set(String::new()));
    };
    let hand_back = move |event: SubmitEvent| {
        event.prevent_default();
        chat.reply(
            submission,
            Reply::HandBack { keep_login_as: keeps_login.get_untracked().then(|| role.get_untracked()) },
            || {},
        );
    };
    view! {
        <section class="card" aria-label="You have the browser">
            <header><Icon icon=icons::LuCircleDot /><h2>"You have the browser"</h2></header>
            <p class="quiet">{if captures { "Use the live view to get to a page. Press Capture, and then click an element." } else { "Click and type in the live view, and each action becomes a step." }}" Shift+Escape takes the keyboard out of it."</p>
            {move || prompt().map(|text| view! { <p class="summary" role="status">{text}</p> })}
            <Choices chat submission />
            <form on:submit=add_step class="answer-form">
                <input aria-label="Step to add" placeholder="A step, such as Go back" required autocomplete="off" bind:value=step />
                <button disabled=submission.is_busy>"Add step"</button>
                <button type="button" title=if captures { "Then click the element" } else { "Then click what should be there" } aria-pressed=move || chat.adds_check.get().to_string() on:click=move |_| chat.adds_check.update(|on| *on = !*on)>
                    <Icon icon=icons::LuCrosshair />{if captures { "Capture" } else { "Add check" }}
                </button>
            </form>
            <ErrorText error=submission.error />
            <form class="choices" on:submit=hand_back>
                <div>
                    <button class="primary" disabled=submission.is_busy>"Hand back"</button>
                    <label class="inline"><input type="checkbox" bind:checked=keeps_login />"Keep this login as a session"</label>
                    <Show when=move || keeps_login.get()><input aria-label="Role" placeholder="Role, such as admin" required bind:value=role /></Show>
                </div>
            </form>
        </section>
    }
}
