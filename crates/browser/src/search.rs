//! Finds targets across frames, and puts a found element back into words.

use futures::future::try_join_all;
use serde_json::json;
use signoff_protocol::Signals;
use signoff_steps::{Locator, Ordinal, Target, Value};

use crate::frames::ShownFrame;
use crate::query::Facts;
use crate::{Element, Error, Match, Purpose, Query, Result, Session};

impl Session {
    /// The equally best matches, in the order of the page. With an ordinal, that one of them.
    ///
    /// `counting` takes in every exact match, whichever of its names it was that matched.
    pub async fn search(&self, query: &Query, purpose: Purpose, counting: bool) -> Result<Vec<Match>> {
        let mut query = query.clone();
        let frames = match self.resolve_refs(&mut query)? {
            Some(Element { frame, world, .. }) => {
                let context = crate::frames::FrameContext { query: Some(query.clone()), ..Default::default() };
                vec![ShownFrame { id: frame, world, context }]
            }
            None => self.shown_frames(Some(&query)).await?,
        };
        let searches = frames.iter().map(|frame| async move {
            let arguments = json!([frame.context.query, purpose, counting, frame.context.names]);
            let found: Vec<Facts> = self.ask(&frame.world, "search", arguments).await?;
            let into_match = |mut facts: Facts| {
                facts.covered |= frame.context.covered;
                Match {
                    element: Element { frame: frame.id.clone(), world: frame.world.clone(), handle: facts.handle },
                    facts,
                }
            };
            Ok::<Vec<Match>, Error>(found.into_iter().map(into_match).collect())
        });
        let by_frame = try_join_all(searches).await?;
        let standing =
            |found: &[Match]| found.iter().map(|found| (found.facts.covered, (found.facts.rank * 2.0) as i64)).min();
        let best = by_frame.iter().filter_map(|found| standing(found)).min();
        let matches: Vec<Match> = by_frame.into_iter().filter(|found| standing(found) == best).flatten().collect();
        Ok(match query.ordinal {
            None => matches,
            Some(nth @ 1..) => matches.into_iter().skip(nth as usize - 1).take(1).collect(),
            Some(_) => matches.into_iter().next_back().into_iter().collect(),
        })
    }

    /// Swaps the numbers of refs for handles, and returns one of their elements, whose frame is the one to search.
    fn resolve_refs(&self, query: &mut Query) -> Result<Option<Element>> {
        let in_scope = query.within.as_mut().map(|scope| self.resolve_refs(scope)).transpose()?.flatten();
        let Some(number) = query.handle else { return Ok(in_scope) };
        let state = self.shared.lock();
        let is_current = |element: &&Element| {
            state.frame(&element.frame).is_some_and(|frame| frame.world.as_ref() == Some(&element.world))
        };
        let element = (number as usize).checked_sub(1).and_then(|index| state.refs.get(index)).filter(is_current);
        let element = element
            .ok_or_else(|| Error::Failed(format!("e{number} is not on the current page. Name the element instead")))?;
        query.handle = Some(element.handle);
        Ok(Some(element.clone()))
    }

    /// The most readable target that finds `element` and nothing else.
    pub async fn target_for(&self, element: &Element, purpose: Purpose) -> Result<Target> {
        let wordings: Vec<Query> = self.ask_about(element, "wordings", &[]).await?;
        let mut counted = None;
        for target in wordings.into_iter().map(Query::into_target) {
            // A place in a list says more than a selector does.
            if matches!(target.locator, Locator::Css(_)) && counted.is_some() {
                break;
            }
            let literally = &mut |value: &Value| Ok::<_, Error>(value.as_literal().unwrap_or_default().to_string());
            let query = Query::new(&target, literally)?;
            let found = self.search(&query, purpose, false).await?;
            let Some(own) = found.iter().find(|found| found.element == *element) else { continue };
            let is_twin = |other: &Match| {
                other.element == *element || own.facts.effect.is_some() && other.facts.effect == own.facts.effect
            };
            if found.iter().all(is_twin) {
                return Ok(target);
            }
            if counted.is_none() {
                let place =
                    self.search(&query, purpose, true).await?.iter().position(|found| found.element == *element);
                counted = place.map(|place| Target { ordinal: Some(Ordinal::Nth(place as u32 + 1)), ..target });
            }
        }
        counted.ok_or_else(|| Error::Failed("that element does not suit this step".into()))
    }

    pub async fn attribute_of(&self, element: &Element, name: &str) -> Result<String> {
        self.ask_about(element, "attributeOf", &[name.into()]).await
    }

    /// The element's own signals come first.
    pub async fn signals_of(&self, element: &Element, with_neighbours: bool) -> Result<Vec<Signals>> {
        self.ask_about(element, "signalsOf", &[with_neighbours.into()]).await
    }

    /// Every control in the query's scope that suits the purpose, whatever it is called.
    pub async fn suspects(&self, query: &Query, purpose: Purpose) -> Result<Vec<(Element, Signals)>> {
        let mut all = Vec::new();
        for ShownFrame { id, world, context } in self.shown_frames(Some(query)).await? {
            let scope = context.query.and_then(|query| query.within);
            let found: Vec<(u32, Signals)> = self.ask(&world, "suspects", json!([scope, purpose])).await?;
            let element = |handle| Element { frame: id.clone(), world: world.clone(), handle };
            all.extend(
                found.into_iter().filter(|_| !context.covered).map(|(handle, signals)| (element(handle), signals)),
            );
        }
        Ok(all)
    }

    /// The names on the page that are most like the one that was not found.
    pub async fn nearest_names(&self, query: &Query, purpose: Purpose) -> Result<Vec<String>> {
        let frames = self.shown_frames(None).await?;
        let asked = frames.iter().map(|frame| self.ask::<Vec<String>>(&frame.world, "namesOnOffer", json!([purpose])));
        let mut names: Vec<String> = try_join_all(asked).await?.concat();
        let wanted = query.name.as_deref().unwrap_or_default().to_lowercase();
        let likeness = |name: &String| strsim::sorensen_dice(&name.to_lowercase(), &wanted);
        names.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        let are_few = names.len() <= 5;
        Ok(names.into_iter().filter(|name| are_few || likeness(name) > 0.3).take(5).collect())
    }
}
