//! The Save Guard: only a test that does something new, passes, and can fail is saved.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use async_trait::async_trait;
use parking_lot::Mutex;
use signoff_browser::Session;
use signoff_project::{Repository, Source, Test};
use signoff_protocol::{Discovery, Mark, StepResult, TestContent, Verdict};
use signoff_runner::{Cause, Observer, Options, Outcome, run_test};
use signoff_steps::{Step, Target, Value};

use crate::Scope;
use crate::engine::{Explorer, Role};
use crate::script::Script;
use crate::segment::{Segment, Task, Who};
use crate::words::spaced;

/// A check that is going to fail is waited on for this long. The page has settled before it is judged.
pub(crate) const SHORT_TIMEOUT: Duration = Duration::from_millis(1500);

const AREA: &str = "Explore";
pub(crate) const BUG_AREA: &str = "Bug";

/// A test that a journey proposes.
pub(crate) struct Candidate {
    /// Without the login and the putting back.
    pub steps: Script,
    pub tidy: Script,
    /// The steps without which it must fail.
    pub key: Range<usize>,
    /// The role that it logs in as, for other tests to run.
    pub role: Option<Role>,
}

/// The tests that there are: the suite's, and those that have been saved since.
pub(crate) struct Suite(Mutex<Vec<(String, Test)>>);

impl Suite {
    pub fn new(existing: Vec<Test>) -> Self {
        let with_fingerprint = |test: Test| (fingerprint(test.document.steps().map(|(_, step)| step)), test);
        Self(Mutex::new(existing.into_iter().map(with_fingerprint).collect()))
    }

    /// The title of a test that does the same. A bug's test is red, so it covers nothing else.
    pub fn twin_of(&self, steps: &Script) -> Option<String> {
        let own = fingerprint(steps.0.iter());
        self.0
            .lock()
            .iter()
            .find(|(other, test)| *other == own && !test.content.areas.iter().any(|area| area == BUG_AREA))
            .map(|(_, test)| test.content.title.clone())
    }

    pub fn has_title(&self, title: &str) -> bool {
        self.0.lock().iter().any(|(_, test)| test.content.title.to_lowercase() == title.to_lowercase())
    }

    /// The title, unless a test that Explore did not make for this site has it.
    fn free_title(&self, title: &str, scope: &Scope) -> String {
        let tests = self.0.lock();
        let by_people = tests
            .iter()
            .map(|(_, test)| &test.content)
            .filter(|content| !content.areas.iter().any(|area| area == AREA));
        let is_taken = by_people
            .map(|content| &content.title)
            .chain(&scope.taken_titles)
            .any(|taken| taken.to_lowercase() == title.to_lowercase());
        if is_taken { format!("{title} ({})", scope.start.authority()) } else { title.into() }
    }

    /// A few of the tests, to show a model how this site's steps are worded.
    pub fn examples(&self) -> String {
        self.0
            .lock()
            .iter()
            .rev()
            .take(6)
            .map(|(_, test)| format!("# {}\n{}\n", test.content.title, test.content.steps.join("\n")))
            .collect()
    }

    pub fn add(&self, content: TestContent) {
        let test = Test::stored(content);
        self.0.lock().push((fingerprint(test.document.steps().map(|(_, step)| step)), test));
    }
}

#[async_trait]
impl Source for Suite {
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>> {
        Ok(self
            .0
            .lock()
            .iter()
            .map(|(_, test)| test)
            .filter(|test| test.content.title.to_lowercase() == title.to_lowercase())
            .cloned()
            .collect())
    }

    async fn repository_for(&self, _: &Test) -> Result<Arc<Repository>> {
        Ok(Arc::default())
    }

    async fn kept_login(&self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }
}

/// A test's behaviour: its actions, their targets and the pages that it begins on, but not its data or its wording.
pub(crate) fn fingerprint<'a>(steps: impl Iterator<Item = &'a Step>) -> String {
    let plain = |value: &Value| {
        spaced(
            &value
                .parts()
                .iter()
                .filter_map(|part| if let signoff_steps::Part::Text(text) = part { Some(text.as_str()) } else { None })
                .collect::<String>(),
        )
        .replace(' ', "")
    };
    let name = |target: &Target| target.name().map(plain).unwrap_or_default();
    let mut has_acted = false;
    let behaviour = steps.take_while(|step| **step != Step::Afterwards).filter_map(|step| {
        let text = match step {
            // A page that is opened after the actions is only where their outcome is looked at.
            Step::Open(address) if !has_acted => {
                let url = url::Url::parse("http://site").and_then(|site| site.join(&address.template())).ok()?;
                return Some(crate::map::pattern_of(&url).trim_end_matches('/').into());
            }
            Step::RunTest { .. } => return Some("logged in".into()),
            Step::Type { value, into } => format!(
                "type {} {}",
                name(into),
                value.tokens().filter(|token| matches!(token, signoff_steps::Token::Secret(_))).count()
            ),
            Step::Select { option, from } => format!("select {} {}", name(from), plain(option)),
            Step::Press { key, .. } => key.to_string(),
            Step::Send { method, url, .. } => format!("{method} {}", plain(url)),
            _ if step.is_action() => {
                format!("{} {}", step.to_string().split(' ').next()?, name(step.targets().first()?))
            }
            _ => return None,
        };
        has_acted = true;
        Some(text)
    });
    behaviour.collect::<Vec<_>>().join("; ")
}

/// Paces a replay's steps, and pictures the one that fails.
pub(crate) struct Watch<'a> {
    pub explorer: &'a Explorer<'a>,
    pub takes_a_picture: bool,
}

impl Observer for Watch<'_> {
    async fn step(&self, steps: &mut [StepResult], index: usize, session: Option<&Session>) {
        match session.filter(|session| self.takes_a_picture && session.can_be_pictured()) {
            _ if steps[index].verdict == Verdict::Running => self.explorer.pace().await,
            Some(session) if steps[index].verdict == Verdict::Failed => {
                let kept = async { self.explorer.host.keep_picture(session.screenshot().await?).await };
                steps[index].screenshot = kept.await.inspect_err(|error| tracing::debug!(%error, "no screenshot")).ok();
            }
            _ => {}
        }
    }
}

impl Explorer<'_> {
    pub fn content_for(&self, title: &str, steps: &Script) -> TestContent {
        let marks = steps.0.contains(&Step::Afterwards).then_some(Mark::ChangesAccount).into_iter().collect();
        let base_url = self.scope.start.origin().ascii_serialization();
        TestContent {
            title: title.chars().take(180).collect(),
            base_url,
            steps: steps.lines(),
            marks,
            areas: vec![AREA.into()],
            ..TestContent::default()
        }
    }

    /// `is_final` gives it the usual time-out, and keeps its objects and its picture.
    pub async fn replay(&self, steps: &Script, is_final: bool) -> Outcome {
        let options = Options {
            records: is_final,
            timeout: if is_final { self.options.timeout } else { SHORT_TIMEOUT },
            ..self.options.clone()
        };
        let watch = Watch { explorer: self, takes_a_picture: false };
        run_test(self.browser, &Test::stored(self.content_for("Replay", steps)), &options, &watch, &self.stop).await
    }

    pub async fn replay_for_evidence(&self, steps: &Script) -> Outcome {
        let options = Options { timeout: 2 * SHORT_TIMEOUT, ..self.options.clone() };
        let watch = Watch { explorer: self, takes_a_picture: true };
        run_test(self.browser, &Test::stored(self.content_for("Replay", steps)), &options, &watch, &self.stop).await
    }
}

pub(crate) async fn consider(explorer: &Explorer<'_>, segment: &Segment, candidate: Candidate) -> Result<()> {
    let Candidate { steps, tidy, key, role } = candidate;
    let segment = &Segment { title: explorer.suite.free_title(&segment.title, explorer.scope), ..segment.clone() };
    let whole = explorer.whole(segment.who, &steps, &tidy);
    // Two accounts log in by the same steps, and each needs its test.
    let twin = explorer
        .suite
        .twin_of(&whole)
        .filter(|_| role.is_none())
        .or(explorer.suite.has_title(&segment.title).then(|| segment.title.clone()));
    let title = match twin {
        Some(twin) => explorer
            .skip(
                &segment.title,
                if twin == segment.title {
                    "The suite has it already".into()
                } else {
                    format!("\"{twin}\" covers it already")
                },
            )
            .await
            .map(|()| twin)?,
        None => match objection(explorer, segment.who, &steps, &tidy, key).await {
            _ if explorer.stop.is_cancelled() => return Ok(()),
            // A site may let each account make only one, as of a review.
            Err(_)
                if segment.who == Who::Member
                    && matches!(segment.task, Task::Create(..))
                    && segment.own.is_none()
                    && explorer.role_for(Who::Newcomer).is_some_and(|role| role.account.is_none())
                    && !segment.page.contains("admin") =>
            {
                explorer.enqueue(Segment {
                    key: format!("{}, as a newcomer", segment.key),
                    who: Who::Newcomer,
                    ..segment.clone()
                });
                return Ok(());
            }
            Err(reason) => return explorer.skip(&segment.title, reason).await,
            Ok(_)
                if explorer.suite.has_title(&segment.title)
                    || role.is_none() && explorer.suite.twin_of(&whole).is_some() =>
            {
                return explorer.skip(&segment.title, "Another journey has covered it meanwhile").await;
            }
            Ok(replay) => {
                let mut content = explorer.content_for(&segment.title, &whole);
                content.marks.extend(role.iter().filter(|role| role.account.is_some()).map(|_| Mark::AuthTest));
                content.marks.extend((segment.takes_turns && content.marks.is_empty()).then_some(Mark::ChangesAccount));
                explorer.suite.add(content.clone());
                let mut objects = Repository::default();
                replay.objects.into_iter().for_each(|object| objects.note(object));
                let title = content.title.clone();
                let place = explorer.host.save(content.clone(), objects.objects().cloned().collect(), None).await?;
                explorer.saved.lock().extend(role.is_none().then(|| (content, place.clone())));
                explorer
                    .tell(Discovery::Saved { title: title.clone(), page: segment.page.clone(), place })
                    .await
                    .map(|()| title)?
            }
        },
    };
    if let Some(role) = role {
        explorer.progress.lock().roles.push(Role { test: title, ..role });
        explorer.enqueue(crate::crawl::segment_for(Who::Member));
    }
    Ok(())
}

/// The passing replay, or why the test is not worth saving.
async fn objection(
    explorer: &Explorer<'_>,
    who: Who,
    steps: &Script,
    tidy: &Script,
    key: Range<usize>,
) -> Result<Outcome, String> {
    if key.is_empty() || !steps.0.iter().skip(key.end).any(Step::is_check) {
        return Err("Nothing that lasts shows its outcome, so it would check only a message".into());
    }
    let replay = explorer.replay(&explorer.whole(who, steps, tidy), true).await;
    if let Some(step) = replay.evidence.failure() {
        return Err(format!(
            "It failed on a clean replay, at {}: {}",
            step.text,
            step.message.as_deref().unwrap_or_default()
        ));
    }
    let mut without = steps.clone();
    without.0.drain(key.clone());
    let outcome = explorer.replay(&explorer.whole(who, &without, tidy), false).await;
    let first_after = key.start + usize::from(explorer.login_for(who).is_some());
    match outcome.evidence.steps.iter().position(|step| step.verdict == Verdict::Failed) {
        Some(index) if index >= first_after && outcome.cause == Some(Cause::Untrue) => Ok(replay),
        Some(_) => Err("Without its key action it stops before a check, so that it can fail is not shown".into()),
        None => Err("It passes without its key action too".into()),
    }
}

#[cfg(test)]
mod tests {
    fn of(steps: &str) -> String {
        super::fingerprint(signoff_steps::Document::parse(&steps.replace("; ", "\n")).steps().map(|(_, step)| step))
    }

    #[test]
    fn data_rows_and_wording_do_not_make_another_behaviour() {
        let own = of(
            r#"Open /p/7; Type "{{$uuid}}" into the "Full name" field; Click the "Add" button in the "Lamp" card; Open /cart; Expect "Lamp""#,
        );
        assert_eq!(
            own,
            of(
                r#"Go to https://a.test/p/9/; Fill in "full name" with Ada; Click Add in the Kettle card; I should see "Kettle""#
            )
        );
        assert_ne!(own, of(r#"Open /q/7; Type a into "Full name"; Click Add"#));
        assert_ne!(own, of(r#"Open /p/7; Type a into "Full name"; Click Remove"#));
    }
}
