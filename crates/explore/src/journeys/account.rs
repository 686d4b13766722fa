//! Signing up, logging in and logging out.

use signoff_browser::{Action, Survey};
use signoff_protocol::Discovery;
use signoff_steps::{Step, Token, Value};

use crate::engine::Role;
use crate::forms::Sent;
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, is_login, passwords, takes_text};
use crate::rules::tampering::{self, Effect};
use crate::script::{Script, expect, template};
use crate::walk::{Stumble, Walk, Walked};
use crate::words;

/// The tokens of the sign-up test are numbered from here, clear of those of the tests that run it.
const SIGN_UP_TOKENS: usize = 80;

async fn send_login(walk: &mut Walk<'_>, action: &Action, user: Value, password: Value) -> Walked<Sent> {
    let start = walk.steps.0.len();
    let mut entries = Vec::new();
    for field in &action.fields {
        match field.r#type.as_str() {
            "password" => entries.push(walk.enter(field, password.clone()).await?),
            _ if takes_text(field) => entries.push(walk.enter(field, user.clone()).await?),
            _ => {}
        }
    }
    walk.send(action, entries, start).await
}

/// A text that shows only to somebody who is logged in, on every visit.
async fn sign_of_login(walk: &mut Walk<'_>, before: &Survey, names: &[Value]) -> Walked<Option<Value>> {
    let played = walk.steps.0.len();
    let again = walk.reopening().await?.unwrap_or_else(|| walk.open(walk.explorer.scope.start.as_str()));
    walk.go(again).await?;
    walk.steps.0.truncate(played);
    let controls = walk
        .page
        .links
        .iter()
        .filter(|link| link.is_shown)
        .map(|link| &link.name)
        .chain(walk.page.actions.iter().map(|action| &action.name));
    let way_out = controls.filter(|name| words::LOG_OUT.are_in(name)).map(Value::literal);
    let has_a_way_out =
        walk.page.links.iter().any(|link| words::LOG_OUT.are_in(&format!("{} {}", link.name, link.address)));
    let others = if has_a_way_out { walk.new_lines(before) } else { Vec::new() };
    for sign in way_out.chain(names.iter().cloned()).chain(others).collect::<Vec<_>>() {
        let text = walk.player.resolve(&sign)?;
        if walk.page.keeps(&text) && !before.shows(&text) && !walk.page.asks_to_log_in() {
            return Ok(Some(sign));
        }
    }
    Ok(None)
}

pub(super) async fn log_in(walk: &mut Walk<'_>, key: &str, account: usize) -> Walked<Option<Candidate>> {
    let given = &walk.explorer.scope.accounts[account];
    let (action, before, user) = (walk.action(key)?, walk.page.clone(), Value::literal(&given.user));
    // A second try with the same password could only lock the account.
    let sent = send_login(walk, &action, user.clone(), Token::Secret(given.secret.clone()).into()).await.map_err(
        |stumble| match stumble {
            Stumble::Refused(complaint) => Stumble::Because(format!("the site refused the login: \"{complaint}\"")),
            other => other,
        },
    )?;
    let sign =
        sign_of_login(walk, &before, &[user]).await?.ok_or("nothing on the page showed that it had logged in")?;
    walk.steps.0.push(expect(sign.clone(), true));
    let role = Some(Role { test: String::new(), account: Some(account), sign: sign.template(), credentials: None });
    Ok(walk.candidate(sent.key).map(|candidate| Candidate { role, ..candidate }))
}

/// The user is made up too, so that no real account comes nearer to being locked.
pub(super) async fn wrong_password(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, before) = (walk.action(key)?, walk.page.clone());
    let key = walk.steps.0.len() + 2;
    match send_login(walk, &action, template("{{$randomEmail}}"), template("{{$uuid}}")).await {
        Ok(_) | Err(Stumble::Refused(_)) => {}
        Err(Stumble::Because(_)) if walk.steps.0.len() > key => {}
        Err(other) => return Err(other),
    }
    let complaint = walk
        .page
        .lines
        .iter()
        .filter(|line| !before.lines.contains(line))
        .find_map(|line| walk.player.steady_part(line, &[]));
    walk.confirm(expect(complaint.ok_or("the site gave no sign of refusing it")?, true)).await;
    let field = walk
        .page
        .actions
        .iter()
        .filter(|action| is_login(action))
        .flat_map(|action| &action.fields)
        .find(|field| field.r#type == "password");
    let target = walk.target(field.ok_or("the login form was gone")?.handle, signoff_browser::Purpose::State).await?;
    walk.confirm(Step::ExpectState { target, state: signoff_steps::ElementState::Visible }).await;
    Ok(walk.candidate(key..key + 1))
}

pub(super) async fn sign_up(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, before, start) = (walk.action(key)?, walk.page.clone(), walk.steps.0.len());
    let entries = walk.fill(&action, SIGN_UP_TOKENS).await?;
    let entered = |wanted: &dyn Fn(&signoff_browser::Field) -> bool| {
        entries.iter().find(|entry| wanted(&entry.field)).map(|entry| entry.value.clone())
    };
    let email = entered(&|field| field.r#type == "email" || about(field).to_lowercase().contains("mail"));
    let user = entered(&|field| takes_text(field) && words::CREDENTIAL.are_in(&about(field)))
        .ok_or("it asks for no name or address")?;
    let password = entered(&|field| field.r#type == "password").ok_or("it asks for no password")?;
    let credentials = Some([&user, email.as_ref().unwrap_or(&user), &password].map(Value::template));
    let sent = walk.send(&action, entries, start).await?;
    if walk.page.lines.iter().any(|line| !before.lines.contains(line) && words::CHECK_MAIL.are_in(line))
        && let Some(to) = email.clone()
    {
        if walk.explorer.options.environment.inbox.is_empty() {
            return Err("the account must be confirmed by email, and the environment has no inbox".into());
        }
        walk.go(Step::OpenEmailLink { to }).await?;
    }
    let names: Vec<Value> = [user.clone()].into_iter().chain(email.clone()).collect();
    let mut sign = sign_of_login(walk, &before, &names).await?;
    if sign.is_none() {
        let way_in =
            walk.page.links.iter().find(|link| words::LOG_IN.are_in(&link.name)).map(|link| walk.open(&link.address));
        let opening = if walk.page.asks_to_log_in() {
            walk.open(&walk.page.url)
        } else {
            way_in.ok_or("it did not log in, and there was no way to")?
        };
        walk.go(opening).await?;
        let (form, before) = (
            walk.page.actions.iter().find(|action| is_login(action)).cloned().ok_or("there was no login form")?,
            walk.page.clone(),
        );
        let by_email = form.fields.iter().any(|field| field.r#type == "email");
        send_login(walk, &form, email.filter(|_| by_email).unwrap_or(user.clone()), password).await?;
        sign = sign_of_login(walk, &before, &names).await?;
    }
    let sign = sign.ok_or("nothing showed that the account could be used")?;
    let created = walk.player.resolve(&user)?;
    walk.explorer
        .tell(Discovery::Created(format!("The account {created}, and one more for each test that signs up")))
        .await?;
    let needs_mail = walk.steps.0[sent.key.end..].iter().any(|step| matches!(step, Step::OpenEmailLink { .. }));
    // A sign-up that is rightly refused sends no mail, so a test of the refusal could never pass.
    if !needs_mail {
        suspect_bad_sign_ups(walk, &sent, &sign);
    }
    walk.steps.0.push(expect(sign.clone(), true));
    crate::deduction::draft_boundaries(walk, &sent, &walk.steps.0[sent.key.end..]);
    let role = Some(Role { test: String::new(), account: None, sign: sign.template(), credentials });
    // With a login after it, all that depends on the new account is left out too.
    let key = if needs_mail { sent.key.start..sent.key.end + 1 } else { sent.key };
    Ok(walk.candidate(key).map(|candidate| Candidate { role, ..candidate }))
}

fn suspect_bad_sign_ups(walk: &Walk<'_>, sent: &Sent, sign: &Value) {
    let home = walk.open(walk.explorer.scope.start.as_str());
    let look = Script(walk.steps.0[sent.key.end..].to_vec());
    let effect = Effect {
        look: if look.0.is_empty() { Script(vec![home]) } else { look },
        unchanged: vec![expect(sign.clone(), false)],
    };
    tampering::break_each_limit(walk, sent, &effect, "the sign-up");
    // The same name and address with another password: a site that simply logs a known person in does no harm.
    let other_password = |step: &Step| match step.clone() {
        Step::Type { value, into }
            if sent.entries.iter().any(|entry| entry.field.r#type == "password" && entry.value == value) =>
        {
            Step::Type { value: template(&format!("{}2", value.template())), into }
        }
        other => other,
    };
    let twice = [Step::CloseBrowser]
        .into_iter()
        .chain(walk.steps.0.iter().map(other_password))
        .chain([expect(sign.clone(), false)])
        .collect();
    walk.suspect(
        Suspicion::seen(
            "works-twice",
            "sign-up",
            "Two accounts can be made with the same name or address".into(),
            "The second sign-up is refused",
            twice,
        )
        .untried()
        .with_its_lead(),
    );
}

pub(super) async fn log_out(walk: &mut Walk<'_>) -> Walked<Option<Candidate>> {
    let sign = template(&walk.explorer.role_for(walk.segment.who).ok_or("nobody is logged in")?.sign);
    let link =
        walk.page.links.iter().find(|link| link.is_shown && words::LOG_OUT.are_in(&link.name)).map(|link| link.handle);
    let button =
        walk.page.actions.iter().find(|action| words::LOG_OUT.are_in(&action.name)).and_then(|action| action.button);
    let (key, page) = (walk.steps.0.len(), walk.open(&walk.page.url));
    walk.click(link.or(button).ok_or("there was no way to log out")?).await?;
    if let Some(confirm) = walk
        .page
        .actions
        .iter()
        .find(|action| !action.is_chrome && action.is_submit && words::LOG_OUT.are_in(&action.name))
        .and_then(|action| action.button)
    {
        walk.click(confirm).await?;
    }
    let key = key..walk.steps.0.len();
    walk.go(page).await?;
    if !walk.confirm(expect(sign.clone(), false)).await && words::LOG_OUT.are_in(&sign.template()) {
        walk.suspect(
            Suspicion::seen(
                "not-saved",
                "log out",
                "Logging out leaves the session logged in".into(),
                "The session ends",
                vec![expect(sign, false)],
            )
            .with_its_lead(),
        );
        return Ok(None);
    }
    Ok(walk.candidate(key))
}

/// Only a new account's, whose password nobody else depends on.
pub(super) async fn change_password(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let role = walk.explorer.role_for(walk.segment.who).ok_or("nobody is logged in")?;
    let [name, email, old] = role.credentials.ok_or("a given account's password is never changed")?;
    let (action, start, new) =
        (walk.action(key)?, walk.steps.0.len(), template("Nw-{{$randomWord:79}}-{{$randomInt:79}}!8"));
    let mut entries = Vec::new();
    for (index, field) in action.fields.iter().filter(|field| field.r#type == "password").enumerate() {
        let is_the_old = words::CURRENT.are_in(&about(field)) || index == 0 && passwords(&action) == 3;
        entries.push(walk.enter(field, if is_the_old { template(&old) } else { new.clone() }).await?);
    }
    let sent = walk.send(&action, entries, start).await?;
    let way_in = walk.explorer.progress.lock().way_in.clone().ok_or("there was no login form")?;
    walk.go_through(&Script(vec![Step::CloseBrowser]).then(way_in.0)).await?;
    let form = walk.page.actions.iter().find(|action| is_login(action)).cloned().ok_or("there was no login form")?;
    let by_email = form.fields.iter().any(|field| field.r#type == "email");
    let logged_in = send_login(walk, &form, template(if by_email { &email } else { &name }), new).await;
    logged_in.map_err(|_| "the new password did not log in")?;
    walk.confirm(expect(template(&role.sign), true)).await;
    Ok(walk.candidate(sent.key))
}
