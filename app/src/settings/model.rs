use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{ModelStatus, SaveModel, TestModel};
use signoff_protocol::{ModelChoice, ModelOwner, Provider};

use crate::api::Submission;
use crate::state::app;
use crate::ui::{ErrorText, text_field};

#[component]
pub fn ModelForm() -> impl IntoView {
    let models = Memo::new(|_| app().overview(|overview| overview.models.clone()));
    let is_personal = RwSignal::new(
        models.read_untracked().first().is_some_and(|first| first.owner == ModelOwner::Person)
            || !untrack(|| app().is_at_least(signoff_protocol::Role::Admin)),
    );
    let owner = Memo::new(move |_| if is_personal.get() { ModelOwner::Person } else { ModelOwner::Project });
    let status =
        Memo::new(move |_| models.get().into_iter().find(|one| is_personal.get() || one.owner != ModelOwner::Person));
    let remark = move || match (models.read().first().map(|first| first.owner), owner.get()) {
        (Some(ModelOwner::Environment), _) => {
            Some("This model comes from SIGNOFF_MODEL. One that you save here takes its place.")
        }
        (Some(ModelOwner::Person), ModelOwner::Project) => {
            Some("You have a personal model, which is used in place of this one.")
        }
        _ => None,
    };
    let choose = move |personal: bool, label: &'static str| {
        view! {
            <label class="inline"><input type="radio" name="model-owner" prop:checked=move || is_personal.get() == personal on:change=move |_| is_personal.set(personal) />{label}</label>
        }
    };
    view! {
        <div class="stack">
            <div class="buttons" role="radiogroup" aria-label="Whose key">{choose(false, "The project's")}{choose(true, "Personal")}</div>
            {move || remark().map(|remark| view! { <p class="quiet">{remark}</p> })}
            {move || view! { <Fields owner=owner.get() status /> }}
        </div>
    }
}

#[component]
fn Fields(owner: ModelOwner, status: Memo<Option<ModelStatus>>) -> impl IntoView {
    let current = status.get_untracked().map(|status| status.choice).unwrap_or_default();
    let context =
        Some(current.context_tokens).filter(|tokens| *tokens > 0).map(|tokens| tokens.to_string()).unwrap_or_default();
    let way_in = if current.profile.is_empty() { "API key" } else { "Profile" };
    let [provider, model, base_url, stall, context, api_version, region, profile, way_in] = [
        current.provider.name().into(),
        current.model,
        current.base_url,
        current.stall_seconds.to_string(),
        context,
        current.api_version,
        current.region,
        current.profile,
        way_in.into(),
    ]
    .map(RwSignal::new);
    let [key, key_id, session] = std::array::from_fn(|_| RwSignal::new(String::new()));
    let (submission, success) = (Submission::default(), RwSignal::new(None::<String>));
    let chosen =
        Memo::new(move |_| Provider::ALL.into_iter().find(|known| known.name() == provider.get()).unwrap_or_default());
    let signs_in_by = move |way: &str| chosen.get() == Provider::Bedrock && way_in.get() == way;
    let entered = move || {
        success.set(None);
        untrack(|| {
            let choice = ModelChoice {
                provider: chosen.get(),
                model: model.get(),
                base_url: base_url.get(),
                stall_seconds: stall.get().trim().parse().unwrap_or(0),
                context_tokens: context.get().trim().parse().unwrap_or(0),
                api_version: api_version.get(),
                region: region.get(),
                profile: if signs_in_by("Profile") { profile.get() } else { String::new() },
            };
            let whole_key = if signs_in_by("Access keys") {
                [key_id, key, session].map(|part| part.get().trim().to_string()).join(":")
            } else {
                key.get()
            };
            (choice, (!key.get().is_empty()).then_some(whole_key))
        })
    };
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let (choice, typed_key) = entered();
        submission.send(SaveModel { choice: Some(choice), key: typed_key, owner }, move |()| {
            [key, key_id, session].iter().for_each(|part| part.set(String::new()));
            success.set(Some("Saved.".into()));
        });
    };
    let test = move |_| {
        let (choice, key) = entered();
        submission.send(TestModel { choice, key, owner }, move |answer| success.set(Some(answer)));
    };
    let remove = move |_| {
        submission.send(SaveModel { choice: None, key: None, owner }, move |()| success.set(Some("Removed.".into())))
    };
    let has_a_key = move || {
        status
            .read()
            .as_ref()
            .is_some_and(|status| status.has_key && status.choice.is_at(chosen.get(), &base_url.read()))
    };
    let secret = move |label: &'static str, value: RwSignal<String>| {
        view! { <label>{label}<input type="password" autocomplete="new-password" placeholder=move || has_a_key().then_some("Stored. Leave empty to keep it") bind:value=value /></label> }.into_any()
    };
    let own_fields = move || {
        match chosen.get() {
        Provider::Azure => vec![text_field("API version", "2024-10-21", api_version)],
        Provider::Bedrock => vec![
            text_field("Region", "us-east-1", region),
            view! { <label>"Sign in with"<select bind:value=way_in>{["API key", "Access keys", "Profile"].map(|way| view! { <option>{way}</option> })}</select></label> }.into_any(),
        ],
        _ => Vec::new(),
    }
    };
    let credentials = move || match () {
        () if signs_in_by("Profile") => vec![text_field("Profile name", "As in the server's ~/.aws/config", profile)],
        () if signs_in_by("Access keys") => vec![
            secret("Access key ID", key_id),
            secret("Secret access key", key),
            secret("Session token, if any", session),
        ],
        () => vec![secret("API key", key)],
    };
    view! {
        <form on:submit=save aria-label="Model set-up">
            <div class="pair">
                // One provider's address is never right for another, and would be sent that one's key.
                <label>"Provider"<select bind:value=provider on:change=move |_| base_url.set(String::new())>{Provider::ALL.map(|one| view! { <option value=one.name()>{one.label()}</option> })}</select></label>
                <label>"Model"<input required autocomplete="off" placeholder=move || if chosen.get() == Provider::Azure { "The deployment's name" } else { "Its name at the provider" } bind:value=model /></label>
                <label>"Base URL"<input autocomplete="off" placeholder=move || chosen.get().usual_url() bind:value=base_url /></label>
                {own_fields}
                {credentials}
                <label>"Stall time-out, in seconds"<input type="number" min="1" max="3600" required bind:value=stall /></label>
                <label>"Context size, in tokens"<input type="number" min="2048" placeholder="Looked up by its name" bind:value=context /></label>
            </div>
            <ErrorText error=submission.error />
            {move || success.get().map(|text| view! { <p class="success" role="status">{text}</p> })}
            <fieldset class="buttons" disabled=submission.is_busy>
                <button class="primary">"Save"</button>
                <button type="button" on:click=test>"Test connection"</button>
                {move || status.read().as_ref().is_some_and(|status| status.owner == owner).then(|| view! { <button type="button" class="subtle" on:click=remove>"Remove model"</button> })}
                {move || submission.is_busy.get().then(|| view! { <span class="working">"Waiting…"</span> })}
            </fieldset>
        </form>
    }
}
