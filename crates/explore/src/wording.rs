//! Names an element in words that will find it on the next run too.

use signoff_browser::{Element, Handle, Purpose, Query};
use signoff_steps::{Kind, Locator, Part, Target, Value, literal};

use crate::page::Reading;
use crate::walk::{Walk, Walked};

/// A stock count or a date in a name is another on the next run. The words before it still find the element.
fn before_any_number(name: &Value) -> Value {
    let Some(text) = name.as_literal().filter(|text| text.contains(char::is_numeric)) else { return name.clone() };
    let words: Vec<&str> =
        text.split(' ').take_while(|word| !word.contains(char::is_numeric) && !word.starts_with('(')).collect();
    if words.is_empty() { name.clone() } else { Value::literal(words.join(" ")) }
}

impl Walk<'_> {
    pub async fn target(&mut self, handle: Handle, purpose: Purpose) -> Walked<Target> {
        let session = self.session().await?;
        let element = session.surveyed(handle)?;
        let mut plain = session.target_for(&element, purpose).await?;
        for value in plain.values_mut() {
            *value = value.as_literal().map_or_else(|| value.clone(), |text| self.player.with_tokens(text));
        }
        let mut steady = plain.clone();
        if !matches!(plain.locator, Locator::Css(_)) {
            steady.values_mut().into_iter().for_each(|name| *name = before_any_number(name));
        }
        let has_a_number = |target: &Target| {
            target.name().is_some_and(|name| {
                name.parts().iter().any(|part| matches!(part, Part::Text(text) if text.contains(char::is_numeric)))
            })
        };
        let unnamed = Target::described(None, plain.kind());
        let in_its_row = self.own_row_around(handle).into_iter().flat_map(|mark| {
            let own = if has_a_number(&plain) && plain.kind().is_some() { &unnamed } else { &steady };
            [Kind::Row, Kind::Card, Kind::Item].map(|kind| Target {
                within: Some(Box::new(Target::described(Some(mark.clone()), Some(kind)))),
                ..own.clone()
            })
        });
        for wording in in_its_row.chain([steady.clone()]).filter(|wording| *wording != plain).collect::<Vec<_>>() {
            if self.finds(&wording, &element, purpose).await? {
                return Ok(wording);
            }
        }
        Ok(plain)
    }

    /// The mark of the walk's own record, if the control is in that record's row. Other rows may come and go.
    fn own_row_around(&mut self, handle: Handle) -> Option<Value> {
        let (mark, own) = (self.mark()?, self.own.as_ref()?);
        let holds_it = |action: &&signoff_browser::Action| {
            action.button == Some(handle) || action.fields.iter().any(|field| field.handle == handle)
        };
        let by_action = self.page.actions.iter().filter(holds_it).map(|action| action.record);
        let by_link = self
            .page
            .links
            .iter()
            .filter(|link| link.handle == handle && !literal::contains(&link.name, &mark))
            .map(|link| link.record);
        let is_its_own = by_action
            .chain(by_link)
            .filter_map(|record| self.page.record(record))
            .any(|record| literal::contains(&record.text, &mark));
        is_its_own.then(|| crate::script::template(&own.mark))
    }

    pub async fn finds(&mut self, wording: &Target, element: &Element, purpose: Purpose) -> Walked<bool> {
        let query = Query::new(wording, &mut |value| self.player.resolve(value))?;
        Ok(
            matches!(&self.session().await?.search(&query, purpose, false).await?[..], [only] if only.element == *element),
        )
    }
}
