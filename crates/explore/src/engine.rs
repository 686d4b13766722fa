//! Works through the queue of segments until it is empty, the time is up or it is stopped.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use signoff_browser::Browser;
use signoff_project::Test;
use signoff_protocol::{Discovery, DraftTest, MappedPage, TestContent};
use signoff_runner::{Options, missing_secrets_in_words};
use signoff_steps::Step;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::guard::Suite;
use crate::script::{Script, run_test};
use crate::segment::{Segment, Task, Who};
use crate::walk::{Stumble, Walk, Walked};
use crate::{Host, Scope};

/// Much of a segment's time is spent waiting for a check to fail.
pub(crate) const WORKERS: usize = 3;
/// Between any two steps, of all workers together.
const STEP_INTERVAL: Duration = Duration::from_millis(40);
const LONGEST_SEGMENT: Duration = Duration::from_secs(75);
const MOST_ATTEMPTS: usize = 5;
const MOST_SEGMENTS: usize = 3000;

/// All that an exploration has learnt and has yet to do.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    /// A segment stays here while it runs, so one that is cut off is done again.
    pub(crate) queue: Vec<Segment>,
    pub(crate) known: BTreeSet<String>,
    pub(crate) roles: Vec<Role>,
    /// Each code that the site advertises, with the line that does.
    pub(crate) codes: BTreeMap<String, String>,
    /// The patterns of the pages that a guest is linked to, and the text of those.
    pub(crate) public_pages: BTreeSet<String>,
    pub(crate) public_text: String,
    pub(crate) map: Vec<MappedPage>,
    /// The paths that are one record of a list, though they have no id in them.
    pub(crate) slugs: BTreeSet<String>,
    /// The addresses of the pages that show what an account holds.
    pub(crate) balances: BTreeSet<String>,
    /// The steps to the login form.
    pub(crate) way_in: Option<Script>,
    /// The journeys that are not in focus. A model may still choose them.
    pub(crate) set_aside: Vec<Segment>,
    pub(crate) has_met_the_focus: bool,
    pub(crate) drafts: Vec<DraftTest>,
    pub(crate) is_advised: bool,
}

impl Progress {
    pub fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Role {
    /// The title of the test that logs in.
    pub test: String,
    /// Its place among the given accounts. None for a newcomer.
    pub account: Option<usize>,
    /// The template of a text that shows only while it is logged in.
    pub sign: String,
    /// For a newcomer, the templates of its name, its email address and its password.
    pub credentials: Option<[String; 3]>,
}

pub(crate) struct Explorer<'a> {
    pub scope: &'a Scope,
    pub host: &'a dyn Host,
    pub browser: &'a Browser,
    pub options: Options,
    pub suite: Arc<Suite>,
    /// The tests that it has saved and no other test runs, each with its place.
    pub saved: Mutex<Vec<(TestContent, String)>>,
    pub progress: Mutex<Progress>,
    pub stop: CancellationToken,
    /// Held while a model is asked which journeys come first, so that none is begun meanwhile.
    pub advice: tokio::sync::Mutex<()>,
    running: Mutex<Vec<String>>,
    /// Held by a segment that changes a given account, or that takes turns.
    given_account: tokio::sync::Mutex<()>,
    /// Also makes checkpoints follow one another.
    writing: tokio::sync::Mutex<()>,
    next_step: Mutex<Instant>,
}

/// `existing` are the tests that it must not repeat. Returns what is left to do.
pub async fn explore(
    scope: &Scope,
    browser: &Browser,
    options: Options,
    existing: Vec<Test>,
    earlier: Option<Progress>,
    host: &dyn Host,
    stop: &CancellationToken,
) -> Result<Progress> {
    let missing: BTreeSet<&String> = scope
        .accounts
        .iter()
        .map(|account| &account.secret)
        .filter(|name| options.secrets.get(name).is_none())
        .collect();
    ensure!(missing.is_empty(), missing_secrets_in_words(missing));
    let suite = Arc::new(Suite::new(existing));
    let options = Options {
        base_url: scope.start.join("/").ok(),
        only_origins: scope.origins.clone(),
        source: Some(suite.clone()),
        ..options
    };
    // Its logins may have been undone or deleted since.
    let earlier =
        earlier.filter(|earlier| earlier.roles.iter().all(|role| suite.has_title(&role.test))).unwrap_or_default();
    for page in &earlier.map {
        host.tell(Discovery::Page(page.clone())).await?;
    }
    let (progress, next_step) = (Mutex::new(earlier), Mutex::new(Instant::now()));
    let (running, given_account, writing, advice, saved) = Default::default();
    let explorer = Explorer {
        scope,
        host,
        browser,
        options,
        suite,
        saved,
        progress,
        stop: stop.child_token(),
        advice,
        running,
        given_account,
        writing,
        next_step,
    };
    explorer.enqueue(crate::crawl::segment_for(Who::Guest));
    let mut work = std::pin::pin!(try_join_all((0..WORKERS).map(|_| explorer.work())));
    let end = Instant::now() + scope.budget;
    let time_is_short = async {
        while Instant::now() + crate::wear::time_needed(&explorer) < end {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::select! {
        done = &mut work => drop(done?),
        () = time_is_short => {
            explorer.stop.cancel();
            work.await?;
        }
    }
    if !stop.is_cancelled() {
        let in_time = stop.child_token();
        let mut checking = std::pin::pin!(crate::wear::withdraw_worn_tests(&explorer, &in_time));
        match tokio::time::timeout_at(end, &mut checking).await {
            Ok(checked) => checked?,
            Err(_) => {
                in_time.cancel();
                checking.await?
            }
        }
        crate::deduction::conclude(&explorer).await?;
    }
    let progress = explorer.progress.lock().clone();
    if !progress.is_finished() {
        host.tell(Discovery::Unfinished).await?;
    }
    host.checkpoint(&progress).await.map(|()| progress)
}

impl Explorer<'_> {
    pub fn enqueue(&self, mut segment: Segment) {
        let mut progress = self.progress.lock();
        if progress.queue.len() + progress.set_aside.len() < MOST_SEGMENTS && progress.known.insert(segment.key.clone())
        {
            if crate::focus::rules_out(&format!("{} {}", segment.title, segment.page), &self.scope.focus)
                && !matches!(segment.task, Task::Crawl)
            {
                return;
            }
            if !crate::focus::is_in_focus(&segment, &self.scope.focus) {
                return progress.set_aside.push(segment);
            }
            progress.has_met_the_focus |= !segment.task.opens_doors() && segment.own.is_none();
            // The tenth form of a kind is worth less than the first of another.
            let alike =
                progress.queue.iter().filter(|other| discriminant(&other.task) == discriminant(&segment.task)).count();
            segment.rank += if segment.task.opens_doors() { 0 } else { alike as u32 / 2 };
            // By then it shows whether a list is one that grows by being tested.
            segment.rank += 6 * u32::from(
                segment.who != Who::Guest && matches!(segment.task, Task::Narrow(..) | Task::Follow(_) | Task::Detail),
            );
            progress.queue.push(segment);
        }
    }

    /// Whether this is the first time that `key` comes up.
    pub fn is_new(&self, key: String) -> bool {
        self.progress.lock().known.insert(key)
    }

    pub fn role_for(&self, who: Who) -> Option<Role> {
        role_among(&self.progress.lock().roles, who).cloned()
    }

    pub fn login_for(&self, who: Who) -> Option<Step> {
        self.role_for(who).map(|role| run_test(&role.test))
    }

    /// A whole test: the login, the steps, and the putting back.
    pub fn whole(&self, who: Who, steps: &Script, tidy: &Script) -> Script {
        let afterwards = (!tidy.0.is_empty()).then_some(Step::Afterwards).into_iter().chain(tidy.steps());
        Script(self.login_for(who).into_iter().chain(steps.steps()).chain(afterwards).collect())
    }

    pub fn pattern_of(&self, url: &url::Url) -> String {
        crate::map::without_slugs(&crate::map::pattern_of(url), &self.progress.lock().slugs)
    }

    pub fn is_in_scope(&self, address: &str) -> bool {
        signoff_project::origin_of(address).is_some_and(|origin| self.scope.origins.contains(&origin))
    }

    pub async fn pace(&self) {
        let turn = {
            let mut next = self.next_step.lock();
            *next = (*next + STEP_INTERVAL).max(Instant::now());
            *next
        };
        tokio::time::sleep_until(turn).await;
    }

    pub async fn tell(&self, mut discovery: Discovery) -> Result<()> {
        discovery.edit_texts(&|text| self.options.secrets.distinctive().redact_in_place(text));
        if let Discovery::Page(page) = &discovery {
            let map = &mut self.progress.lock().map;
            map.retain(|known| known.pattern != page.pattern || known.obstacle.is_none());
            map.extend(map.iter().all(|known| known.pattern != page.pattern).then(|| page.clone()));
        }
        self.host.tell(discovery).await
    }

    pub async fn skip(&self, title: &str, reason: impl Into<String>) -> Result<()> {
        self.tell(Discovery::Skipped { title: title.into(), reason: reason.into() }).await
    }

    /// The best segment that can be begun, and how many others wait.
    fn take(&self) -> Option<(Segment, usize)> {
        let (progress, mut running) = (self.progress.lock(), self.running.lock());
        // Who a segment runs as must not change under it, so it waits until the accounts are known.
        let may_find_an_account =
            progress.queue.iter().any(|segment| segment.task.opens_doors() && segment.who == Who::Guest);
        let is_ready = |segment: &&Segment| {
            segment.who == Who::Guest || !may_find_an_account && role_among(&progress.roles, segment.who).is_some()
        };
        let waiting = progress.queue.iter().filter(|segment| !running.contains(&segment.key));
        let awaits_advice = self.host.has_a_model() && progress.queue.iter().any(|segment| segment.task.opens_doors());
        let best = waiting
            .clone()
            .filter(is_ready)
            .filter(|segment| segment.task.opens_doors() || !awaits_advice)
            .min_by_key(|segment| segment.rank)?
            .clone();
        let others = waiting.count() - 1;
        running.push(best.key.clone());
        Some((best, others))
    }

    async fn work(&self) -> Result<()> {
        while !self.stop.is_cancelled() {
            ensure!(self.browser.is_running(), "the test browser has closed");
            drop(self.advice.lock().await);
            let Some((segment, waiting)) = self.take() else {
                if self.running.lock().is_empty() {
                    break;
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            self.tell(Discovery::Begun { journey: segment.title.clone(), waiting }).await?;
            let is_done = self.run(&segment).await?;
            self.tell(Discovery::Ended { journey: segment.title.clone() }).await?;
            if is_done {
                self.progress.lock().queue.retain(|other| other.key != segment.key);
            }
            if segment.task.opens_doors() && is_done {
                crate::advice::consult(self).await?;
            }
            self.running.lock().retain(|key| *key != segment.key);
            let _turn = self.writing.lock().await;
            let progress = self.progress.lock().clone();
            self.host.checkpoint(&progress).await?;
        }
        Ok(())
    }

    /// Returns false if it was cut off, and is to be done again.
    async fn run(&self, segment: &Segment) -> Result<bool> {
        let is_personal = matches!(segment.task, Task::Collect(_) | Task::Edit(_)) && segment.own.is_none()
            || segment.own.iter().any(|own| !own.tidy.0.is_empty());
        let is_given = self.role_for(segment.who).is_some_and(|role| role.account.is_some());
        let _turn =
            if is_personal && is_given || segment.takes_turns { Some(self.given_account.lock().await) } else { None };
        let mut lessons = crate::forms::Lessons::default();
        for attempt in 1.. {
            let reason = match self.attempt(segment, &mut lessons, is_personal && is_given).await {
                Err(Stumble::Fatal(error)) => return Err(error),
                _ if self.stop.is_cancelled() => return Ok(false),
                Ok(()) => break,
                Err(Stumble::Refused(_)) if attempt < MOST_ATTEMPTS => continue,
                Err(Stumble::Refused(complaint)) => format!("The site kept refusing its form: \"{complaint}\""),
                Err(Stumble::NeedsLogin) if segment.who == Who::Guest => {
                    self.enqueue(Segment {
                        key: format!("{}, logged in", segment.key),
                        who: Who::Newcomer,
                        ..segment.clone()
                    });
                    break;
                }
                Err(Stumble::WouldWrite) => break,
                // Another journey may have taken what its lead needed, such as a free slot.
                Err(Stumble::Because(_)) if attempt == 1 && segment.own.is_some() => continue,
                Err(Stumble::NeedsLogin) => "It asked for a login again".into(),
                Err(Stumble::Because(reason)) => {
                    ensure!(!matches!(segment.task, Task::Crawl) || segment.who != Who::Guest, reason);
                    let mut letters = reason.chars();
                    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
                }
            };
            self.skip(&segment.title, reason).await?;
            break;
        }
        Ok(true)
    }

    async fn attempt(&self, segment: &Segment, lessons: &mut crate::forms::Lessons, must_put_back: bool) -> Walked {
        match &segment.task {
            Task::Try(suspicion) => return Ok(crate::ledger::examine(self, segment, suspicion).await?),
            Task::Proposed(steps) => return Ok(crate::advice::verify(self, segment, steps).await?),
            _ => {}
        }
        let mut walk = Walk::new(self, segment, lessons);
        let longest =
            if matches!(segment.task, Task::Crawl | Task::Sweep(_)) { self.scope.budget } else { LONGEST_SEGMENT };
        // A walk learns how to put a change back only after it has made it.
        let stop = if must_put_back { CancellationToken::new() } else { self.stop.clone() };
        let walked = stop.run_until_cancelled(tokio::time::timeout(longest, crate::journeys::walk(&mut walk))).await;
        if let Some(Ok(Err(Stumble::WouldWrite))) = &walked {
            self.ask_consent(&walk, "It would change something that Explore did not make", Vec::new()).await?;
        }
        walk.end().await?;
        // The replays come after the walk has put things back, and a save is never cut off half-way.
        match walked.ok_or("it was stopped")?.map_err(|_| "it took too long")?? {
            Some(candidate) => Ok(crate::guard::consider(self, segment, candidate).await?),
            None => Ok(()),
        }
    }
}

fn role_among(roles: &[Role], who: Who) -> Option<&Role> {
    let mut given: Vec<&Role> = roles.iter().filter(|role| role.account.is_some()).collect();
    given.sort_by_key(|role| role.account);
    let (member, newcomer) = (given.first().copied(), roles.iter().find(|role| role.account.is_none()));
    match who {
        Who::Guest => None,
        Who::Member => member.or(newcomer),
        Who::Newcomer => newcomer.or(member),
        Who::Other => newcomer.or(given.get(1).copied()),
    }
}
