//! One session's way through the site, as the steps that would repeat it.

use std::sync::Arc;

use signoff_browser::{Action, Handle, Patience, Purpose, Session, Survey};
use signoff_protocol::Discovery;
use signoff_runner::{Cause, Failure, Next, Player};
use signoff_steps::{Step, Value};
use url::Url;

use crate::engine::Explorer;
use crate::ledger::Suspicion;
use crate::page::{Reading, key_of};
use crate::script::{Script, expect_success, template};
use crate::segment::{Own, Segment, Task, Who};

/// Why a segment has ended early.
#[derive(Debug)]
pub(crate) enum Stumble {
    Because(String),
    NeedsLogin,
    /// What was taken for a way to look would have changed something.
    WouldWrite,
    /// A form was refused, and the walk must begin again with what that taught.
    Refused(String),
    /// The host could not store something, which ends the exploration.
    Fatal(anyhow::Error),
}

pub(crate) type Walked<T = ()> = Result<T, Stumble>;

impl From<&str> for Stumble {
    fn from(reason: &str) -> Self {
        Self::Because(reason.into())
    }
}

impl From<Failure> for Stumble {
    fn from(failure: Failure) -> Self {
        Self::Because(failure.message)
    }
}

impl From<signoff_browser::Error> for Stumble {
    fn from(error: signoff_browser::Error) -> Self {
        Self::Because(error.to_string())
    }
}

impl From<anyhow::Error> for Stumble {
    fn from(error: anyhow::Error) -> Self {
        Self::Fatal(error)
    }
}

pub(crate) struct Walk<'a> {
    pub explorer: &'a Explorer<'a>,
    pub segment: &'a Segment,
    pub player: Player,
    /// Without the login.
    pub steps: Script,
    pub page: Survey,
    pub lessons: &'a mut crate::forms::Lessons,
    /// Its account is one that was given, so what it changes there must be put back.
    pub is_on_a_given_account: bool,
    /// To be played when it ends, however it ends.
    pub tidy: Script,
    /// The segment's own record, or the one that the walk has made.
    pub own: Option<Own>,
    errors_seen: usize,
    /// The count of writes from which they have been held back.
    held_from: Option<usize>,
}

impl<'a> Walk<'a> {
    pub fn new(explorer: &'a Explorer<'a>, segment: &'a Segment, lessons: &'a mut crate::forms::Lessons) -> Self {
        let is_on_a_given_account = explorer.role_for(segment.who).is_some_and(|role| role.account.is_some());
        let tidy = segment.own.iter().flat_map(|own| own.tidy.steps()).collect();
        let player = Player::new(explorer.browser.clone(), explorer.options.clone());
        Self {
            explorer,
            segment,
            player,
            steps: Script::default(),
            page: Survey::default(),
            lessons,
            is_on_a_given_account,
            tidy: Script(tidy),
            own: segment.own.clone(),
            errors_seen: 0,
            held_from: None,
        }
    }

    /// Logs in, and goes to the segment's page.
    pub async fn begin(&mut self) -> Walked {
        if !self.explorer.options.environment.inbox.is_empty() {
            self.player.watch_inbox().await?;
        }
        if let Some(login) = self.explorer.login_for(self.segment.who) {
            self.explorer.pace().await;
            self.player.play(&login, Next::Step(&Step::Reload)).await?;
        }
        self.play_all(&self.segment.lead.0).await?;
        if self.steps.0.is_empty() { Ok(()) } else { self.look().await }
    }

    pub async fn end(mut self) -> Walked {
        self.held_from = None;
        let put_back = self.play_all(&self.tidy.steps()).await;
        self.player.finish();
        match put_back {
            Err(Stumble::Because(reason)) => {
                let what = format!(
                    "A change to the given account that could not be put back, in \"{}\": {reason}",
                    self.segment.title
                );
                self.explorer.tell(Discovery::Created(what)).await?;
                Err("what it changed could not be put back".into())
            }
            other => other,
        }
    }

    pub async fn session(&mut self) -> Walked<Arc<Session>> {
        Ok(self.player.session().await?)
    }

    pub async fn play_all(&mut self, steps: &[Step]) -> Walked {
        for (index, step) in steps.iter().enumerate() {
            self.play_before(step, steps.get(index + 1).map_or(Next::Undecided, Next::Step)).await?;
        }
        Ok(())
    }

    /// For a step whose effect need not be waited for in full, such as typing.
    pub async fn play(&mut self, step: Step) -> Walked {
        self.play_before(&step, Next::Step(&Step::Reload)).await
    }

    async fn play_before(&mut self, step: &Step, next: Next<'_>) -> Walked {
        self.explorer.pace().await;
        let played = self.player.play(step, next).await;
        tracing::debug!(segment = self.segment.title, %step, failure = played.as_ref().err().map(|failure| &failure.message));
        self.steps.0.push(step.clone());
        if self.has_tried_to_write() {
            return Err(Stumble::WouldWrite);
        }
        if let Err(Failure { cause: Cause::ServerError(url), .. }) = &played {
            let page = self.explorer.pattern_of(url).split('?').next().unwrap_or_default().to_string();
            let checks = if matches!(step, Step::Open(_)) { vec![expect_success()] } else { Vec::new() };
            self.suspect(Suspicion::seen(
                "server-error",
                &page,
                format!("{page} answers with a server error"),
                "An answer that is not a 5xx",
                checks,
            ));
        }
        Ok(played.map(drop)?)
    }

    /// Plays an action, accepts what it asks, and reads the page that it leads to.
    pub async fn go(&mut self, step: Step) -> Walked {
        self.play_before(&step, Next::Undecided).await?;
        if self.session().await?.open_dialog().is_some() {
            self.play_before(&Step::AcceptDialog(None), Next::Undecided).await?;
        }
        self.look().await
    }

    pub async fn go_through(&mut self, steps: &Script) -> Walked {
        self.play_all(&steps.0).await?;
        self.look().await
    }

    pub async fn look(&mut self) -> Walked {
        if self.has_tried_to_write() {
            return Err(Stumble::WouldWrite);
        }
        let (session, earlier) = (self.session().await?, self.pattern());
        self.page = match session.survey().await {
            Err(error) if error.is_temporary() => {
                session
                    .settle(Patience::Everything, tokio::time::Instant::now() + self.explorer.options.timeout)
                    .await?;
                session.survey().await?
            }
            survey => survey?,
        };
        let errors = session.uncaught_errors();
        let new_error = errors.get(std::mem::replace(&mut self.errors_seen, errors.len())).cloned();
        // What a click throws belongs to the page that it was on, wherever it has led.
        let was_clicked = matches!(self.steps.0.last(), Some(Step::Click(_))) && !earlier.is_empty();
        let page = if was_clicked { earlier } else { self.pattern() };
        crate::rules::inspect(self, new_error.map(|error| (error, page))).await
    }

    /// The step that opens an address of the site.
    pub fn open(&self, address: &str) -> Step {
        let origin = self.explorer.scope.start.origin().ascii_serialization();
        let relative = address
            .strip_prefix(&origin)
            .filter(|path| path.starts_with('/') && !path.starts_with("//"))
            .unwrap_or(address);
        Step::Open(self.player.with_tokens(relative))
    }

    /// The step that shows the page afresh, if there is one.
    pub async fn reopening(&mut self) -> Walked<Option<Step>> {
        Ok((!self.session().await?.page_came_by_post()).then_some(Step::Reload))
    }

    pub fn pattern(&self) -> String {
        Url::parse(&self.page.url).map(|url| self.explorer.pattern_of(&url)).unwrap_or_default()
    }

    pub fn resolve(&mut self, text: &str) -> String {
        self.player.resolve(&template(text)).unwrap_or_default()
    }

    /// For a control whose job is only a guess. What it would change is not sent, and the walk stumbles.
    pub async fn hold_writes(&mut self) -> Walked {
        let session = self.session().await?;
        session.hold_writes();
        self.held_from = Some(session.write_count());
        Ok(())
    }

    fn has_tried_to_write(&self) -> bool {
        let Some((session, before)) = self.player.open_session().zip(self.held_from) else { return false };
        session
            .writes()
            .iter()
            .rev()
            .take(session.write_count() - before)
            .any(|write| self.explorer.is_in_scope(&write.url))
    }

    /// What the walk's own record is known by on this run.
    pub fn mark(&mut self) -> Option<String> {
        self.own.clone().map(|own| self.resolve(&own.mark))
    }

    pub async fn click(&mut self, handle: Handle) -> Walked {
        let target = self.target(handle, Purpose::Click).await?;
        self.go(Step::Click(target)).await
    }

    /// Of several alike, that of the walk's own record, or else the first that is not sold out or made up.
    pub fn action(&mut self, key: &str) -> Walked<Action> {
        let mark = self.mark();
        let alike: Vec<&Action> = self.page.actions.iter().filter(|action| key_of(action) == key).collect();
        let text_of = |action: &Action| self.page.record(action.record).map(|record| record.text.as_str());
        let chosen = match &mark {
            Some(mark) => alike
                .iter()
                .find(|action| text_of(action).is_some_and(|text| signoff_steps::literal::contains(text, mark)))
                .or(alike.first().filter(|_| alike.len() == 1 || alike.iter().all(|action| action.record.is_none()))),
            None => alike
                .iter()
                .find(|action| text_of(action).is_none_or(|text| !crate::page::looks_made_up(text)))
                .or(alike.first()),
        };
        Ok((*chosen.ok_or("its form was no longer on the page")?).clone())
    }

    /// Whether a check holds now. It joins the steps if it does.
    pub async fn confirm(&mut self, check: Step) -> bool {
        let holds = self.player.holds_now(&check).await.unwrap_or(false);
        self.steps.0.extend(holds.then_some(check));
        holds
    }

    /// Queues a test of the steps so far and the suspicion's own.
    pub fn suspect(&self, suspicion: Suspicion) {
        self.suspect_after(self.steps.clone(), suspicion);
    }

    pub fn suspect_after(&self, lead: Script, suspicion: Suspicion) {
        let own = Some(Own { tidy: self.tidy.clone(), ..Own::default() });
        let (key, title) = (suspicion.key.clone(), suspicion.title.clone());
        let task = Task::Try(Suspicion {
            url: if suspicion.url.is_empty() { self.page.url.clone() } else { suspicion.url.clone() },
            ..suspicion
        });
        self.explorer.enqueue(Segment {
            key,
            title,
            page: self.pattern(),
            rank: task.rank(),
            who: self.segment.who,
            lead,
            task,
            own,
            takes_turns: self.segment.takes_turns,
        });
    }

    /// Queues a task that goes on from the steps so far.
    pub fn follow_up(&self, key: String, title: String, task: Task, own: Option<Own>) {
        self.follow_up_as(self.segment.who, key, title, task, own);
    }

    pub fn follow_up_as(&self, who: Who, key: String, title: String, task: Task, own: Option<Own>) {
        let books = |action: &Action| {
            matches!(&task, Task::Create(key, _) if *key == key_of(action))
                && action.fields.iter().any(|field| field.r#type.starts_with("date") && !field.value.is_empty())
        };
        let takes_turns = self.segment.takes_turns || self.page.actions.iter().any(books);
        let lead = Script(self.steps.0.iter().filter(|step| !step.is_check()).cloned().collect());
        self.explorer.enqueue(Segment {
            key,
            title,
            page: self.pattern(),
            rank: task.rank(),
            who,
            lead,
            task,
            own,
            takes_turns,
        });
    }

    pub fn value(&self, text: &str) -> Value {
        self.player.with_tokens(text)
    }
}
