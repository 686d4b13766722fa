use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{CreateToken, ListTokens, RevokeToken};
use signoff_protocol::{TokenInfo, Topic};

use crate::api::{self, Submission, own_address};
use crate::ui::{CodeBlock, Confirm, ErrorText, IconButton, date_time, icons, loaded, text_field};

#[component]
pub fn Tokens() -> impl IntoView {
    let (all, name, submission) =
        (api::follow(&[Topic::Settings], || ListTokens {}), RwSignal::new(String::new()), Submission::default());
    let (created, to_revoke) = (RwSignal::new(None::<String>), RwSignal::new(None::<String>));
    let create = move |event: SubmitEvent| {
        event.prevent_default();
        submission.send(CreateToken { name: name.get_untracked() }, move |token| {
            name.set(String::new());
            created.set(Some(token));
        });
    };
    let item = move |TokenInfo { name, created_at }: TokenInfo| {
        view! {
            <li>
                <span>{name.clone()}<span class="below quiet">{format!("Created {}", date_time(created_at))}</span></span>
                <IconButton icon=icons::LuTrash2 label=format!("Revoke {name}") on_press=move || to_revoke.set(Some(name.clone())) />
            </li>
        }
    };
    let set_up = |token: String| {
        let server = serde_json::json!({ "type": "http", "url": own_address("/mcp"), "headers": { "Authorization": format!("Bearer {token}") } });
        view! {
            <p class="success" role="status">"Give this to your client. The token is not shown again."</p>
            <CodeBlock code=format!("{:#}", serde_json::json!({ "mcpServers": { "signoff": server } })) language="json".into() />
        }
    };
    let confirmation = move |name: String| {
        view! {
            <Confirm title=format!("Revoke {name}?") text="The client that uses it is refused from its next request on." action="Revoke"
                on_confirm=move || api::send(RevokeToken { name: name.clone() }, move |()| created.set(None)) on_close=move || to_revoke.set(None) />
        }
    };
    view! {
        <form on:submit=create>
            <p class="quiet">"On this machine, a client can run "<code>"signoff mcp"</code>" and needs no token."</p>
            {loaded(all, move |all| view! { <ul class="approved">{all.into_iter().map(item).collect_view()}</ul> }.into_any())}
            {move || created.get().map(set_up)}
            {text_field("Token name", "The client that will use it", name)}
            <ErrorText error=submission.error />
            <div class="buttons"><button disabled=submission.is_busy>"Create token"</button></div>
        </form>
        {move || to_revoke.get().map(confirmation)}
    }
}
