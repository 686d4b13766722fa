//! Holds a recorded target to its element, and finds that element again when its words no longer do.

mod identity;
mod meaning;

use signoff_browser::{Match, Purpose, Session};
use signoff_protocol::{Healing, Signals, TestObject};
use signoff_steps::{Kind, Target, Value};

use crate::{Failure, Player};

pub(crate) fn page_shown(session: &Session) -> String {
    let address = session.url().and_then(|address| url::Url::parse(&address).ok());
    // A site that routes in the browser has the rest of its path after the `#`.
    let with_route = |address: url::Url| {
        let route =
            address.fragment().filter(|route| route.starts_with(['/', '!'])).and_then(|route| route.split('?').next());
        route.map_or(address.path().into(), |route| format!("{}#{route}", address.path()))
    };
    address.map(|address| signoff_project::page_of(&with_route(address))).unwrap_or_default()
}

fn in_words(signals: &Signals) -> String {
    let kind = if signals.kind.is_empty() { format!("<{}>", signals.tag) } else { signals.kind.clone() };
    let place = signals.within.iter().map(|(kind, name)| format!(" in the \"{name}\" {kind}")).collect::<String>();
    if signals.name.is_empty() {
        format!("the {kind}{place}")
    } else {
        format!("the \"{}\" {kind}{place}", signals.name)
    }
}

fn needs_a_field(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Type | Purpose::Value)
}

fn is_pressed(signals: &Signals) -> bool {
    matches!(Kind::named(&signals.kind), Some(Kind::Button | Kind::Link))
}

pub(crate) fn has_tokens(target: &Target) -> bool {
    target.name().is_some_and(|name| name.as_literal().is_none())
}

impl Player {
    /// What a control was when the target was recorded. A row or a value is known by its words alone.
    pub(crate) fn recorded(&self, session: &Session, target: &Target, purpose: Purpose) -> Option<TestObject> {
        // A conversation's own steps are being recorded afresh; only the saved tests that it runs are held to the past.
        let repository =
            Some(&self.repository).filter(|repository| !repository.is_empty() && !self.running.is_empty())?;
        repository
            .get(&page_shown(session), &target.to_string())
            .filter(|object| object.signals.is_control && !has_tokens(target) && self.meaning_of(target) == *target)
            .filter(|object| !(needs_a_field(purpose) && is_pressed(&object.signals)))
            .cloned()
    }

    /// A field and a button may both be called "Login". The bare word then stands for the button.
    pub(crate) async fn wording_to_record(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        found: &Match,
    ) -> Result<Target, Failure> {
        let Some(field) = target.as_a_field().filter(|_| self.options.records && needs_a_field(purpose)) else {
            return Ok(target.clone());
        };
        let clicked = session.search(&self.query(target)?, Purpose::Click, false).await?;
        let is_shared = clicked.iter().any(|other| other.facts.exact && other.element != found.element);
        Ok(if is_shared { field } else { target.clone() })
    }

    pub(crate) async fn note_object(
        &mut self,
        session: &Session,
        target: &Target,
        found: &Match,
        now_called: String,
    ) -> Result<(), Failure> {
        if self.options.records {
            let object = self.object_for(session, target, found, now_called).await?;
            self.played.objects.retain(|earlier| (&earlier.page, &earlier.target) != (&object.page, &object.target));
            self.played.objects.push(object);
        }
        Ok(())
    }

    pub(crate) async fn object_for(
        &self,
        session: &Session,
        target: &Target,
        found: &Match,
        now_called: String,
    ) -> Result<TestObject, Failure> {
        let mut around = session.signals_of(&found.element, true).await?;
        around.iter_mut().for_each(|signals| self.generalise(signals));
        let signals = identity::with_neighbours(around);

        let mut object = TestObject {
            page: page_shown(session),
            target: target.to_string(),
            now_called,
            signals,
            ..TestObject::default()
        };
        object.edit_texts(&|text| self.redactor.redact_in_place(text));
        if self.options.pictures_objects && self.repository.get(&object.page, &object.target).is_none() {
            object.picture = crate::objects::picture_of(session, &found.element).await.unwrap_or_default();
        }
        Ok(object)
    }

    /// Puts tokens in place of secrets, and of the made-up values that will be others on the next run.
    fn generalise(&self, signals: &mut Signals) {
        signals.edit_texts(&|text| {
            self.redactor.redact_in_place(text);
            let general = self.with_tokens(text);
            if general.as_literal().is_none() {
                *text = general.template();
            }
        });
    }

    /// Passes on what the target's words found, unless that is plainly not the recorded element.
    pub(crate) async fn vet(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        recorded: &Signals,
        found: Match,
    ) -> Result<Match, Failure> {
        let mut now = session.signals_of(&found.element, false).await?.pop().unwrap_or_default();
        self.generalise(&mut now);
        // `the first Order link` was never the whole name of anything: it means whichever order is first.
        let is_told_by_its_place = target.ordinal.is_some()
            && now.kind == recorded.kind
            && target.name().is_some_and(|name| meaning::plain(&name.template()) != meaning::plain(&recorded.name));
        let is_called_as_it_was = || meaning::is_same_but_for_data(&recorded.name, &now.name);
        let is_another = match () {
            () if is_pressed(recorded) && Kind::named(&now.kind) == Some(Kind::Field) => true,
            () if recorded.other_names.contains(&now.name) => false,
            () if !now.is_control => true,
            () if is_told_by_its_place && !found.facts.exact => meaning::turns(&recorded.name, &now.name),
            () if !found.facts.exact && !is_called_as_it_was() => true,
            () if !found.facts.exact && identity::bears_a_neighbours(&["called"], recorded, &now) => true,
            () if identity::bears_a_neighbours(&["twin"], recorded, &now) => {
                now.kind != recorded.kind || self.has_lost_its_row(session, target, purpose, recorded).await?
            }
            () => {
                target.chain().all(|part| part.ordinal.is_none() && !has_tokens(part))
                    && target.within.is_none()
                    && identity::bears_a_neighbours(&["test id", "id", "name"], recorded, &now)
            }
        };
        if is_another {
            let (then, now) = (in_words(recorded), in_words(&now));
            return Err(Failure::for_now(format!(
                "{target} stands for {then}, which is not there. It now matches only {now}"
            )));
        }
        Ok(found)
    }

    /// For a match in a neighbouring row. That is right if the target names that row, or counts rows that have changed.
    async fn has_lost_its_row(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        recorded: &Signals,
    ) -> Result<bool, Failure> {
        if let Some(scope) = target.within.as_deref().filter(|scope| scope.name().is_some() && !has_tokens(scope)) {
            return Ok(session
                .search(&self.query(scope)?, Purpose::Read, false)
                .await?
                .iter()
                .any(|found| !found.facts.exact));
        }
        let Some((kind, name)) = recorded.within.as_ref().filter(|_| target.ordinal.is_some()) else {
            return Ok(false);
        };
        let row = Target::described(Some(Value::literal(name)), Kind::named(kind));
        let has_the_row = !session.search(&self.query(&row)?, Purpose::Read, false).await?.is_empty();
        let in_it = Target { ordinal: None, within: Some(Box::new(row)), ..target.clone() };
        Ok(has_the_row && session.search(&self.query(&in_it)?, purpose, false).await?.is_empty())
    }

    /// For an action whose target's words have failed with `failure`.
    pub(crate) async fn find_again(
        &mut self,
        session: &Session,
        target: &Target,
        purpose: Purpose,
        old: TestObject,
        failure: Failure,
        is_last: bool,
    ) -> Result<Match, Failure> {
        if let Some(approved) = &Target::parse(&old.now_called)
            && let Ok(found) = self.find_by_words(session, approved, purpose, is_last).await
            && let Ok(found) = self.vet(session, approved, purpose, &old.signals, found).await
        {
            self.played.note = Some(format!("It is now called {approved}."));
            return self.note_object(session, target, &found, old.now_called).await.map(|()| found);
        }
        // The element itself may yet come, and must be given the whole time-out to.
        if failure.temporary && !is_last {
            return Err(failure);
        }
        // A section may have been given another heading. A row or a card with another name is another record.
        let is_renamed = |scope: Target| {
            matches!(scope.kind(), Some(Kind::Section | Kind::Form)) && target.within.as_deref() == Some(&scope)
        };
        let anywhere = Target { within: None, ..target.clone() };
        let searched =
            if self.missing_scope(session, target).await?.is_some_and(is_renamed) { &anywhere } else { target };
        let mut suspects = session.suspects(&self.query(searched)?, purpose).await?;
        suspects.iter_mut().for_each(|(_, signals)| self.generalise(signals));
        let Some((element, evidence)) = identity::the_same(&old.signals, &suspects) else { return Err(failure) };
        // The words of `the first …` still fit the recorded element when another has come before it, and then mean that one.
        if target.ordinal.is_some() {
            let all = session.search(&self.query(&Target { ordinal: None, ..target.clone() })?, purpose, false).await?;
            let meant = session.search(&self.query(target)?, purpose, false).await?;
            if all.iter().any(|found| found.element == *element) && meant.iter().all(|found| found.element != *element)
            {
                return Err(failure);
            }
        }
        let name = suspects.iter().find(|(suspect, _)| suspect == element).map(|(_, signals)| signals);
        // The new name goes into the old wording where it can, since a scope may hold a token.
        let renamed = name.filter(|signals| !signals.name.is_empty()).map(|signals| Target {
            locator: Target::described(Some(Value::literal(&signals.name)), Kind::named(&signals.kind)).locator,
            ..target.clone()
        });
        for wording in renamed.into_iter().chain(session.target_for(element, purpose).await.ok()) {
            let found = self.find_by_words(session, &wording, purpose, true).await;
            let Some(found) = found.ok().filter(|found| found.element == *element) else { continue };
            let new = self.object_for(session, target, &found, wording.to_string()).await?;
            self.played.note =
                Some(format!("Healed: {target} is now {wording}, by these signs: {}.", evidence.join(", ")));
            self.played.objects.extend(self.options.records.then(|| new.clone()));
            self.played.healings.retain(|earlier| earlier.old != old);
            self.played.healings.push(Healing { old, new, evidence });
            return Ok(found);
        }
        Err(failure)
    }
}
