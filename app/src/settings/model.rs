use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{SaveModel, TestModel};
use signoff_protocol::{ModelChoice, Provider};

use crate::api::Submission;
use crate::state::app;
use crate::ui::ErrorText;

#[component]
pub fn ModelForm() -> impl IntoView {
    let status = Memo::new(|_| app().overview(|overview| overview.model.clone()));
    let current = status.get_untracked().map(|status| status.choice).unwrap_or_default();
    let [provider, model, base_url, stall, key] = [
        current.provider.name().into(),
        current.model,
        current.base_url,
        current.stall_seconds.to_string(),
        String::new(),
    ]
    .map(RwSignal::new);
    let (submission, success) = (Submission::default(), RwSignal::new(None::<String>));
    let chosen_provider =
        move || Provider::ALL.into_iter().find(|known| known.name() == provider.get()).unwrap_or_default();
    let entered = move || {
        success.set(None);
        untrack(|| {
            let choice = ModelChoice {
                provider: chosen_provider(),
                model: model.get(),
                base_url: base_url.get(),
                stall_seconds: stall.get().trim().parse().unwrap_or(0),
            };
            (choice, Some(key.get()).filter(|key| !key.is_empty()))
        })
    };
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let (choice, typed_key) = entered();
        submission.send(SaveModel { choice: Some(choice), key: typed_key }, move |()| {
            key.set(String::new());
            success.set(Some("Saved.".into()));
        });
    };
    let test = move |_| {
        let (choice, key) = entered();
        submission.send(TestModel { choice, key }, move |answer| success.set(Some(answer)));
    };
    let remove =
        move |_| submission.send(SaveModel { choice: None, key: None }, move |()| success.set(Some("Removed.".into())));
    let has = move |wanted: fn(&signoff_protocol::api::ModelStatus) -> bool| status.read().as_ref().is_some_and(wanted);
    view! {
        <form on:submit=save aria-label="Model set-up">
            {move || has(|status| status.from_environment).then(|| view! { <p class="quiet">"This model comes from "<code>"SIGNOFF_MODEL"</code>". One that you save here takes its place."</p> })}
            <div class="pair">
                <label>"Provider"<select bind:value=provider>{Provider::ALL.map(|one| view! { <option value=one.name()>{one.label()}</option> })}</select></label>
                <label>"Model"<input required autocomplete="off" placeholder="Its name at the provider" bind:value=model /></label>
                <label>"Base URL"<input autocomplete="off" placeholder=move || chosen_provider().default_url() bind:value=base_url /></label>
                <label>"API key"<input type="password" autocomplete="new-password" placeholder=move || has(|status| status.has_key).then_some("Stored. Leave empty to keep it") bind:value=key /></label>
                <label>"Stall time-out, in seconds"<input type="number" min="1" max="3600" required bind:value=stall /></label>
            </div>
            <ErrorText error=submission.error />
            {move || success.get().map(|text| view! { <p class="success" role="status">{text}</p> })}
            <fieldset class="buttons" disabled=submission.is_busy>
                <button class="primary">"Save"</button>
                <button type="button" on:click=test>"Test connection"</button>
                {move || has(|status| !status.from_environment).then(|| view! { <button type="button" class="subtle" on:click=remove>"Remove model"</button> })}
                {move || submission.is_busy.get().then(|| view! { <span class="working">"Waiting…"</span> })}
            </fieldset>
        </form>
    }
}
