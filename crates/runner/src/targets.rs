//! Settles on one element for a target, or says why there is none.

use signoff_browser::{Error, Match, Patience, Purpose, Query, Session};
use signoff_protocol::Area;
use signoff_steps::Target;

use crate::{Cause, Failure, Player};

const MOST_LISTED: usize = 4;
/// For a person to pick from.
const MOST_OFFERED: usize = 12;

/// In a failure's message, this leads the heading of what looks like an error page.
pub const ERROR_PAGE: &str = "The page is headed";

impl Player {
    pub(crate) fn query(&mut self, target: &Target) -> Result<Query, Failure> {
        let meaning = self.meaning_of(target);
        if let Some(unknown) = meaning.chain().find(|part| matches!(part.locator, signoff_steps::Locator::Object(_))) {
            return Err(format!("the object repository does not say what {unknown} stands for").into());
        }
        Ok(Query::new(&meaning, &mut |value| self.values.resolve(value))?)
    }

    /// One attempt. `explain` makes a failure worth reading, which costs more than a retry should.
    pub(crate) async fn find(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        explain: bool,
    ) -> Result<Match, Failure> {
        let found = self.find_by_words(session, target, purpose, explain).await?;
        self.accept(session, target, purpose, found).await
    }

    /// Holds a match to the element that was recorded, and records it.
    pub(crate) async fn accept(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        mut found: Match,
    ) -> Result<Match, Failure> {
        if let Some(recorded) = self.recorded(session, target, purpose) {
            found = self.vet(session, target, purpose, &recorded.signals, found).await?;
        }
        let wording = self.wording_to_record(session, target, purpose, &found).await?;
        self.note_object(session, &wording, &found, String::new()).await.map(|()| found)
    }

    /// As [`Self::find`], but it may heal. A check never does, since what it names is part of what it claims.
    pub(crate) async fn find_to_act_on(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        is_last: bool,
    ) -> Result<Match, Failure> {
        match (self.find(session, target, purpose, is_last).await, self.recorded(session, target, purpose)) {
            (Err(failure), Some(recorded)) => {
                self.find_again(session, target, purpose, recorded, failure, is_last).await
            }
            (found, _) => found,
        }
    }

    pub(crate) async fn find_by_words(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        explain: bool,
    ) -> Result<Match, Failure> {
        let query = self.query(target)?;
        session.require_a_page()?;
        let mut matches = session.search(&query, purpose, false).await?;
        let is_clear = |matches: &[Match]| match matches {
            [] => false,
            [first, rest @ ..] => {
                rest.iter().all(|other| first.facts.effect.is_some() && other.facts.effect == first.facts.effect)
            }
        };
        // The exact match may be about to appear, or one of two about to go.
        let is_doubtful = matches.first().is_some_and(|first| !first.facts.exact || !is_clear(&matches));
        if is_doubtful && !explain {
            if !session.is_settled(Patience::Everything).await? {
                return Err(Failure::for_now("the page has not settled"));
            }
            matches = session.search(&query, purpose, false).await?;
        }
        if matches.is_empty() {
            return Err(Failure::for_now(if explain {
                self.not_found(session, target, purpose).await?
            } else {
                String::new()
            }));
        }
        if !is_clear(&matches) {
            return Err(ambiguous(session, target, purpose, &matches, self.recording).await?);
        }
        let found = matches.swap_remove(0);
        if let Some(name) = found
            .facts
            .name
            .as_ref()
            .filter(|name| !name.is_empty() && !matches!(purpose, Purpose::Read | Purpose::Value))
        {
            self.played.note = Some(format!("Matched \"{name}\"."));
        }
        Ok(found)
    }

    /// The outermost of the target's scopes that is not on the page.
    pub(crate) async fn missing_scope(
        &mut self,
        session: &Session,
        target: &Target,
    ) -> Result<Option<Target>, Failure> {
        for scope in target.chain().skip(1).collect::<Vec<_>>().into_iter().rev() {
            if session.search(&self.query(scope)?, Purpose::Read, true).await?.is_empty() {
                return Ok(Some(scope.clone()));
            }
        }
        Ok(None)
    }

    async fn not_found(&mut self, session: &Session, target: &Target, purpose: Purpose) -> Result<String, Failure> {
        // Many sites send their error pages with the status 200.
        let is_an_error = |heading: &String| {
            let signs = ["error", "exception", "traceback", "something went wrong", "not found"];
            heading.len() < 200 && signs.iter().any(|sign| signoff_steps::literal::contains(heading, sign))
        };
        let heading = session.survey().await.map(|page| page.heading).ok().filter(is_an_error);
        let remark = heading.map(|heading| format!(". {ERROR_PAGE} \"{heading}\"")).unwrap_or_default();
        Ok(self.what_is_missing(session, target, purpose).await? + &remark)
    }

    async fn what_is_missing(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
    ) -> Result<String, Failure> {
        if let Some(scope) = self.missing_scope(session, target).await? {
            return Ok(format!("{scope} is not on the page"));
        }
        if let Some(scope) = &target.within
            && target.ordinal.is_none()
        {
            let anywhere = Target { within: None, ..target.clone() };
            if !session.search(&self.query(&anywhere)?, purpose, true).await?.is_empty() {
                return Ok(format!("{anywhere} is on the page, but not in {scope}"));
            }
        }
        if target.ordinal.is_some() {
            let count =
                session.search(&self.query(&Target { ordinal: None, ..target.clone() })?, purpose, true).await?.len();
            return Ok(format!("{target} is not on the page, which has {count} of them"));
        }
        let suited = match purpose {
            Purpose::Type => " as something to type into",
            Purpose::Select => " as a list to choose from",
            Purpose::Check => " as something to tick",
            _ => "",
        };
        let nearest = session.nearest_names(&self.query(target)?, purpose).await?;
        let nearest: Vec<String> = nearest.iter().map(|name| format!("\"{name}\"")).collect();
        let offer = if nearest.is_empty() || target.name().is_none() {
            String::new()
        } else {
            format!(". The nearest names are {}", nearest.join(", "))
        };
        Ok(format!("{target} is not on the page{suited}{offer}"))
    }
}

/// With `is_for_a_person`, there are more choices, each with its place in the window.
pub(crate) async fn choices(
    session: &Session,
    target: &Target,
    purpose: Purpose,
    matches: &[Match],
    is_for_a_person: bool,
) -> Result<Vec<(Target, Option<Area>)>, Failure> {
    let mut choices = Vec::new();
    for (found, place) in matches.iter().zip(1..).take(if is_for_a_person { MOST_OFFERED } else { MOST_LISTED }) {
        let counted = || Target { ordinal: Some(signoff_steps::Ordinal::Nth(place)), ..target.clone() };
        let wording = match session.target_for(&found.element, purpose).await {
            Ok(wording) if wording.name().is_some() && target.kind() != Some(signoff_steps::Kind::Value) => wording,
            Ok(_) | Err(Error::Failed(_)) => counted(),
            Err(error) => return Err(error.into()),
        };
        choices.push((wording, if is_for_a_person { session.area_of(&found.element).await? } else { None }));
    }
    Ok(choices)
}

async fn ambiguous(
    session: &Session,
    target: &Target,
    purpose: Purpose,
    matches: &[Match],
    is_for_a_person: bool,
) -> Result<Failure, Failure> {
    let choices = choices(session, target, purpose, matches, is_for_a_person).await?;
    let listed: Vec<String> = choices.iter().take(MOST_LISTED).map(|(wording, _)| wording.to_string()).collect();
    let more = if matches.len() > MOST_LISTED { "; …" } else { "" };
    let message = format!("{target} could be any of {} things. Say which: {}{more}", matches.len(), listed.join("; "));
    Ok(Failure { cause: Cause::Ambiguous(Box::new(target.clone()), choices), ..message.into() })
}

/// Puts the target's own words into a reason such as "is disabled".
pub(crate) fn about(target: &Target) -> impl Fn(Error) -> Failure {
    move |error| match error {
        Error::NotReady(reason) => Failure::for_now(format!("{target} {reason}")),
        Error::Failed(reason) => format!("{target}: {reason}").into(),
        other => other.into(),
    }
}
