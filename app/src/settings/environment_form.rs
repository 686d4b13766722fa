use std::collections::BTreeMap;

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::Environment;
use signoff_protocol::api::SaveEnvironment;

use crate::api::Submission;
use crate::ui::{ErrorText, Modal, text_field};

fn as_lines(pairs: &BTreeMap<String, String>, separator: &str) -> String {
    pairs.iter().map(|(name, value)| format!("{name}{separator}{value}\n")).collect()
}

pub(super) fn as_pairs(text: &str) -> Result<BTreeMap<String, String>, String> {
    let mut pairs = BTreeMap::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (name, value) = line
            .split_once(['=', ':'])
            .ok_or_else(|| format!("\"{line}\" needs a name, then = or :, then a value."))?;
        if pairs.insert(name.trim().to_string(), value.trim().to_string()).is_some() {
            return Err(format!("{} is given twice.", name.trim()));
        }
    }
    Ok(pairs)
}

#[component]
pub fn EnvironmentForm(environment: Environment, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let replacing = StoredValue::new(Some(environment.name.clone()).filter(|name| !name.is_empty()));
    let [variables, headers, sign_in_origins] = [
        as_lines(&environment.variables, " = "),
        as_lines(&environment.headers, ": "),
        environment.sign_in_origins.join(", "),
    ]
    .map(RwSignal::new);
    let [allows_untrusted, disposable] =
        [environment.allow_untrusted_certificates, environment.disposable].map(RwSignal::new);
    let Environment { name, base_url, viewport, basic_login, inbox, inbox_login, mail_domain, .. } = environment;
    let [name, base_url, viewport, basic_login, inbox, inbox_login, mail_domain] =
        [name, base_url, viewport, basic_login, inbox, inbox_login, mail_domain].map(RwSignal::new);
    let entered = move || {
        Ok(Environment {
            name: name.get(),
            base_url: base_url.get(),
            variables: as_pairs(&variables.get())?,
            viewport: viewport.get(),
            sign_in_origins: sign_in_origins
                .get()
                .split([',', ' '])
                .filter(|origin| !origin.is_empty())
                .map(String::from)
                .collect(),
            headers: as_pairs(&headers.get())?,
            basic_login: basic_login.get(),
            inbox: inbox.get(),
            inbox_login: inbox_login.get(),
            mail_domain: mail_domain.get(),
            allow_untrusted_certificates: allows_untrusted.get(),
            disposable: disposable.get(),
        })
    };
    let submission = Submission::default();
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        match untrack(entered) {
            Ok(environment) => submission
                .send(SaveEnvironment { environment, replacing: replacing.get_value() }, move |()| on_close.run(())),
            Err(problem) => submission.error.set(Some(problem)),
        }
    };
    view! {
        <Modal title="Environment" on_close wide=true>
            <form on:submit=save>
                <div class="pair">
                    {text_field("Name", "Staging", name)}
                    {text_field("Base URL", "https://staging.example.com", base_url)}
                    <label>"Variables"<textarea rows="3" spellcheck="false" placeholder="user = ada" bind:value=variables></textarea></label>
                    <label>"Extra headers"<textarea rows="3" spellcheck="false" placeholder="X-Api-Key: {{secret.KEY}}" bind:value=headers></textarea></label>
                    {text_field("Sign-in origins", "https://login.example.com", sign_in_origins)}
                    {text_field("Basic login", "USER:PASSWORD", basic_login)}
                    {text_field("Inbox", "http://localhost:8025, or imaps://mail.example.com", inbox)}
                    {text_field("Inbox login", "USER:PASSWORD", inbox_login)}
                    {text_field("Mail domain", "example.com", mail_domain)}
                    {text_field("Viewport", "1280x720", viewport)}
                </div>
                <label class="inline"><input type="checkbox" bind:checked=disposable />"Disposable: verify new tests here unasked"</label>
                <label class="inline"><input type="checkbox" bind:checked=allows_untrusted />"Allow untrusted certificates"</label>
                <p class="quiet">"Headers and the basic login go only to the base URL's site and the sign-in origins. A password or a key that you write out is moved to Secrets."</p>
                <ErrorText error=submission.error />
                <footer><button class="primary" disabled=submission.is_busy>"Save"</button></footer>
            </form>
        </Modal>
    }
}
