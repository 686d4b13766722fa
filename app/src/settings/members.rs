use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{Invite, ResetPassword, RevokeInvitation, SetRole};
use signoff_protocol::{Invitation, Member, Role, Team, label_for};

use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{CodeBlock, Confirm, ErrorText, IconButton, date_time, icons};

fn role_picker(label: String, role: Signal<Role>, on_change: impl Fn(Role) + 'static) -> AnyView {
    let option = |one: Role| view! { <option value=one.word()>{label_for(one.word())}</option> };
    view! {
        <select aria-label=label disabled=move || !app().is_at_least(Role::Admin) prop:value=move || role.get().word()
            on:change:target=move |event| Role::named(&event.target().value()).into_iter().for_each(&on_change)>
            {Role::ALL.map(option)}
        </select>
    }
    .into_any()
}

#[component]
pub fn Members(team: Memo<Option<Team>>) -> impl IntoView {
    let (role, link, submission) = (RwSignal::new(Role::Tester), RwSignal::new(None::<String>), Submission::default());
    let (to_remove, is_admin) = (RwSignal::new(None), Memo::new(|_| app().is_at_least(Role::Admin)));
    let member = move |Member { user, name, email, role }: Member| {
        let (name, shown) = (StoredValue::new(name), RwSignal::new(role));
        let change = move |new| {
            shown.set(new);
            submission.send_or(SetRole { user, role: Some(new) }, drop, move |_| _ = shown.try_set(role));
        };
        let may_reset =
            app().overview(|overview| overview.person.is_the_owner && overview.person.id != user) && !email.is_empty();
        view! {
            <li>
                <span>{name.get_value()}<span class="below quiet">{email}</span></span>
                {may_reset.then(|| view! {
                    <IconButton icon=icons::LuKeyRound label=format!("Reset the password of {}", name.get_value())
                        on_press=move || submission.send(ResetPassword { user }, move |made| link.set(Some(made))) />
                })}
                {role_picker(format!("Role of {}", name.get_value()), shown.into(), change)}
                {is_admin.get().then(|| view! {
                    <IconButton icon=icons::LuTrash2 label=format!("Remove {}", name.get_value()) on_press=move || to_remove.set(Some((user, name.get_value()))) />
                })}
            </li>
        }
    };
    let invitation = move |Invitation { id, role, expires_at }: Invitation| {
        view! {
            <li>
                <span>{format!("An invitation for the role {}", role.word())}<span class="below quiet">{format!("Until {}", date_time(expires_at))}</span></span>
                <IconButton icon=icons::LuTrash2 label="Revoke the invitation" on_press=move || api::send(RevokeInvitation { id }, move |()| link.set(None)) />
            </li>
        }
    };
    let invite = move |event: SubmitEvent| {
        event.prevent_default();
        submission.send(Invite { role: role.get_untracked() }, move |made| link.set(Some(made)));
    };
    let confirmation = move |(user, name): (_, String)| {
        view! {
            <Confirm title=format!("Remove {name}?") text="Their tokens and shared links end. What they wrote stays, and their schedules run as you." action="Remove"
                on_confirm=move || api::send(SetRole { user, role: None }, drop) on_close=move || to_remove.set(None) />
        }
    };
    view! {
        <form on:submit=invite>
            {move || team.get().map(|team| view! {
                <ul class="approved">{team.members.into_iter().map(member).collect_view()}{team.invitations.into_iter().map(invitation).collect_view()}</ul>
            })}
            {move || link.get().map(|code| view! {
                <p class="success" role="status">"Send this link to one person. It works once, for 7 days, and is not shown again."</p>
                <CodeBlock code language=String::new() />
            })}
            <ErrorText error=submission.error />
            {move || is_admin.get().then(|| view! {
                <div class="buttons">{role_picker("Role to invite".into(), role.into(), move |new| role.set(new))}<button disabled=submission.is_busy>"Invite"</button></div>
            })}
        </form>
        {move || to_remove.get().map(confirmation)}
    }
}
