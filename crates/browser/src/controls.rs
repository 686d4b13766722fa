//! Operates fields: typing, choosing, ticking and uploading.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use signoff_steps::literal;
use tokio::time::Instant;

use crate::error::unless_gone;
use crate::{Click, Element, Error, Patience, Result, Session};

/// Typing more than this key by key would take longer than any mask is worth.
const LONGEST_MASKED_TEXT: usize = 200;
/// How far past the time-out a long list may be scrolled in search of an option.
const SCROLLING_TIME: Duration = Duration::from_secs(25);

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Way {
    Keys,
    Editor,
    Locked,
    Done,
    List,
    Open,
    Closed,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    takes_several: bool,
    is_chosen: bool,
    handle: u32,
    exact: bool,
    name: String,
}

impl Session {
    /// Replaces the field's content. A list is chosen from instead, since people "set" both.
    pub async fn fill(&self, field: &Element, text: &str, is_secret: bool, deadline: Instant) -> Result<()> {
        let arguments = [json!((!is_secret).then_some(text)), is_secret.into()];
        match self.ask_about(field, "prepareToType", &arguments).await? {
            Way::Keys => self.write(text, false).await?,
            Way::Editor => {
                self.press_named(if cfg!(target_os = "macos") { "Meta+a" } else { "Control+a" }).await?;
                return self.write(text, false).await;
            }
            Way::Locked => {
                self.click(field, Click::Single).await?;
                return Err(Error::NotReady("is read-only".into()));
            }
            Way::List => return self.choose(field, text, deadline).await,
            _ => return Ok(()),
        }
        // A field that did not take the text whole has a mask, or moves on after each digit.
        let typed = unless_gone(self.ask_about::<Option<String>>(field, "typedValue", &[]).await)?.flatten();
        if typed.is_some_and(|typed| !literal::equals(&typed, text))
            && (3..LONGEST_MASKED_TEXT).contains(&text.chars().count())
        {
            // The field has had its input, so the step must not start over if it has gone or locked itself since.
            match self.ask_about::<Way>(field, "prepareToType", &arguments).await {
                Err(error) if error.is_temporary() => return Ok(()),
                prepared => prepared?,
            };
            self.write("", false).await?;
            self.write(text, true).await?;
        }
        Ok(())
    }

    pub async fn choose(&self, list: &Element, option: &str, deadline: Instant) -> Result<()> {
        let is_open = match self.ask_about(list, "chooseNative", &[option.into()]).await? {
            Way::Done => return Ok(()),
            way => way == Way::Open,
        };
        if !is_open && !self.ask_about::<bool>(list, "noteWhatIsShown", &[option.into()]).await? {
            self.click(list, Click::Single).await?;
        }
        // The list is open now, so starting over would close it: from here on, failure is final.
        let (mut has_searched, mut has_scrolled) = (is_open, false);
        loop {
            let clicked = self.click_option(list, option, is_open).await;
            let is_absent = matches!(clicked, Ok(false));
            let problem = match clicked {
                Ok(true) => return Ok(()),
                Ok(false) => format!("the list has no option \"{option}\""),
                Err(Error::NotReady(reason)) => format!("the option \"{option}\" {reason}"),
                Err(error) => return Err(error),
            };
            if !has_searched && let Some(handle) = self.ask(&list.world, "focusedSearchBox", json!([])).await? {
                has_searched = true;
                self.ask_about::<Way>(
                    &Element { handle, ..list.clone() },
                    "prepareToType",
                    &[json!(null), false.into()],
                )
                .await?;
                self.write(option, false).await?;
            }
            if is_absent
                && Instant::now() < deadline + SCROLLING_TIME
                && self.is_settled(Patience::Everything).await?
                && self.ask(&list.world, "scrollOptions", json!([!has_scrolled])).await?
            {
                has_scrolled = true;
                continue;
            }
            if Instant::now() >= deadline {
                return Err(Error::Failed(problem));
            }
            self.next_change().await;
        }
    }

    /// False if no such option is shown.
    async fn click_option(&self, list: &Element, option: &str, inside: bool) -> Result<bool> {
        let arguments = [option.into(), inside.into()];
        let choices: Vec<Choice> = self.ask_about(list, "optionsNamed", &arguments).await?;
        match choices.as_slice() {
            [] => Ok(false),
            [first, rest @ ..] if rest.iter().all(|other| first.exact && other.name == first.name) => {
                // The exact option may still be on its way.
                if !first.exact && !self.is_settled(Patience::Everything).await? {
                    return Ok(false);
                }
                let element = Element { handle: first.handle, ..list.clone() };
                // In a list that takes several, a second click would take the option out again.
                if !first.is_chosen {
                    self.click(&element, Click::Single).await?;
                }
                if first.takes_several && !inside {
                    self.settle(Patience::Everything, Instant::now() + Duration::from_secs(1)).await?;
                    if self.ask_about(&element, "isStillShown", &[]).await? {
                        self.press_named("Escape").await?;
                        self.settle(Patience::Everything, Instant::now() + Duration::from_secs(1)).await?;
                    }
                }
                Ok(true)
            }
            several => {
                let names: Vec<String> = several.iter().take(6).map(|choice| format!("\"{}\"", choice.name)).collect();
                Err(Error::NotReady(format!("could be any of {}", names.join(", "))))
            }
        }
    }

    pub async fn set_ticked(&self, control: &Element, ticked: bool, deadline: Instant) -> Result<()> {
        let state = async || {
            unless_gone(self.ask_about::<Option<bool>>(control, "tickedState", &[]).await).map(Option::flatten)
        };
        if state().await? == Some(ticked) {
            return Ok(());
        }
        self.click(control, Click::Single).await?;
        // A control that has gone took the click: a list may drop an item as it is ticked.
        while state().await? == Some(!ticked) {
            if Instant::now() >= deadline {
                return Err(Error::Failed(format!(
                    "it was clicked, but stayed {}",
                    if ticked { "unchecked" } else { "checked" }
                )));
            }
            self.next_change().await;
        }
        Ok(())
    }
}
