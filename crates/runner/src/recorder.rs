//! Passes a person's gestures on to the browser, and puts what they did into steps.

use signoff_browser::{Element, Match, Nature, Purpose, Session, Sort};
use signoff_protocol::{Gesture, Spot, TestObject};
use signoff_steps::{ElementState, Key, Step, Subject, Target, Value};

use crate::{Failure, Played, Player};

/// A press and a release further apart than this share of the window are a drag.
const SHORTEST_DRAG: f64 = 0.015;
const MOST_WORDS_IN_A_CHECK: usize = 14;

pub enum Noted {
    /// The person has done this. With `true`, it takes the place of the step before it.
    Done(Step, Played, bool),
    /// A check that they asked for, which has yet to be played.
    Check(Step),
    /// What the live view cannot show, such as a native list: the label of each choice, and its step.
    Offer(String, Vec<(String, Step)>),
    Remark(String),
}

#[derive(Default)]
pub struct Recorder {
    typing: Option<Touched>,
    press: Option<Press>,
    /// The last step only put the focus there, so typing into it takes that step's place.
    lead_in: Option<LeadIn>,
    last_click: Option<Touched>,
}

enum LeadIn {
    Click(Element),
    Tab,
}

#[derive(Clone)]
struct Touched {
    element: Element,
    target: Target,
    objects: Vec<TestObject>,
    nature: Nature,
}

struct Press {
    at: Spot,
    is_right: bool,
    count: u8,
    on: Option<Touched>,
}

fn done(step: Step, objects: Vec<TestObject>, amends: bool) -> Noted {
    Noted::Done(step, Played { objects, ..Played::default() }, amends)
}

/// An element is put into words before the gesture reaches it, since the gesture may take the page away.
async fn touch(
    player: &mut Player,
    session: &Session,
    element: Element,
    purpose: Option<Purpose>,
) -> Result<Touched, Failure> {
    let nature = session.nature_of(&element).await?;
    let purpose = purpose.unwrap_or(match nature.sort {
        Sort::Tick => Purpose::Check,
        Sort::List => Purpose::Select,
        Sort::Slider => Purpose::Type,
        _ => Purpose::Click,
    });
    let target = session.target_for(&element, purpose).await?;
    let found: Option<Match> = session.search(&player.query(&target)?, purpose, false).await?.into_iter().next();
    let mut objects = Vec::new();
    if let Some(found) = found {
        objects.push(player.object_for(session, &target, &found, String::new()).await?);
    }
    Ok(Touched { element, target, objects, nature })
}

impl Recorder {
    /// The gesture reaches the page even if it cannot be put into words; a remark then says so.
    pub async fn apply(&mut self, player: &mut Player, gesture: &Gesture) -> Result<Vec<Noted>, Failure> {
        let session = player.session().await?;
        let mut noted = Vec::new();
        let last_press = self.press.as_ref().map_or((false, 1), |press| (press.is_right, press.count));
        let is_held = self.press.is_some();
        let reaches_the_page = match self.read(player, &session, gesture, &mut noted).await {
            Ok(reaches_the_page) => reaches_the_page,
            Err(failure) => {
                noted.push(Noted::Remark(format!("That could not be put into a step: {}.", failure.message)));
                true
            }
        };
        if reaches_the_page {
            session.perform(gesture, is_held, last_press).await?;
        }
        if let (Some(field), Gesture::Text(_) | Gesture::Key(_) | Gesture::Up(_)) = (&mut self.typing, gesture) {
            match (session.nature_of(&field.element).await, gesture) {
                (Ok(nature), _) => field.nature.value = nature.value,
                // A field for a code may be gone as soon as its last digit is in.
                (Err(_), Gesture::Text(text)) => field.nature.value.get_or_insert_default().push_str(text),
                (Err(_), _) => {}
            }
        }
        Ok(noted)
    }

    /// Ends the typing that is under way, if any is.
    pub fn flush(&mut self) -> Option<Noted> {
        let Touched { element, target, objects, nature } = self.typing.take()?;
        let amends =
            self.lead_in.take().is_some_and(|lead_in| !matches!(lead_in, LeadIn::Click(clicked) if clicked != element));
        let step = match nature.value.filter(|text| !text.is_empty()) {
            Some(text) => Step::Type { value: Value::literal(text), into: target },
            None => Step::Clear(target),
        };
        Some(Noted::Done(step, Played { objects, typed_a_password: nature.password, ..Played::default() }, amends))
    }

    /// Returns whether the gesture is to reach the page.
    async fn read(
        &mut self,
        player: &mut Player,
        session: &Session,
        gesture: &Gesture,
        noted: &mut Vec<Noted>,
    ) -> Result<bool, Failure> {
        match *gesture {
            Gesture::Move(_) | Gesture::Wheel { .. } => Ok(true),
            Gesture::Down { at, is_right, count } => {
                noted.extend(self.flush());
                self.press = Some(Press { at, is_right, count, on: None });
                self.read_press(player, session, noted).await
            }
            Gesture::Up(at) => self.read_release(player, session, at, noted).await,
            Gesture::Text(_) | Gesture::Key(_) => self.read_keys(player, session, gesture, noted).await.map(|()| true),
            Gesture::Check(at) => {
                noted.extend(self.flush());
                let element = session.element_at(at, true).await?.ok_or("there is nothing there to check")?;
                noted.push(Noted::Check(check_of(session, &element).await?));
                Ok(false)
            }
        }
    }

    async fn read_press(
        &mut self,
        player: &mut Player,
        session: &Session,
        noted: &mut Vec<Noted>,
    ) -> Result<bool, Failure> {
        let Some(press) = &mut self.press else { return Ok(true) };
        let Some(element) = session.element_at(press.at, false).await? else { return Ok(true) };
        if let Some(first) = self.last_click.take().filter(|first| press.count > 1 && first.element == element) {
            press.on = Some(first);
            return Ok(true);
        }
        press.count = 1;
        let touched = touch(player, session, element, None).await?;
        let Touched { target, nature, .. } = &touched;
        match nature.sort {
            Sort::List => {
                let choice = |label: &String| {
                    (label.clone(), Step::Select { option: Value::literal(label), from: target.clone() })
                };
                noted.push(Noted::Offer(format!("Choose from {target}."), nature.options.iter().map(choice).collect()));
            }
            Sort::File => noted.push(Noted::Remark(
                "A file cannot be uploaded here. Add an Upload step to the downloaded test.".into(),
            )),
            _ => {
                if let Some(trigger) = session.hover_trigger_of(&touched.element).await? {
                    noted.push(done(
                        Step::Hover(session.target_for(&trigger, Purpose::Point).await?),
                        Vec::new(),
                        false,
                    ));
                }
                press.on = Some(touched);
                return player.begin_action(session, true).await.map(|()| true);
            }
        }
        self.press = None;
        Ok(false)
    }

    async fn read_release(
        &mut self,
        player: &mut Player,
        session: &Session,
        at: Spot,
        noted: &mut Vec<Noted>,
    ) -> Result<bool, Failure> {
        let Some(press) = self.press.take() else { return Ok(false) };
        let Some(touched) = press.on else { return Ok(true) };
        // Where it was let go matters only for the value that it ends on.
        if touched.nature.sort == Sort::Slider {
            (self.typing, self.lead_in) = (Some(touched), None);
            return Ok(true);
        }
        let Touched { target, mut objects, nature, element } = touched.clone();
        let has_moved = (at.across - press.at.across).hypot(at.down - press.at.down) > SHORTEST_DRAG;
        let elsewhere =
            if has_moved { session.element_at(at, false).await?.filter(|end| *end != element) } else { None };
        let is_in_text = nature.sort == Sort::Text;
        // Dragging and double-clicking in a field select its text, which the typing after them accounts for.
        if is_in_text && press.count > 1 {
            return Ok(true);
        }
        let step = match (elsewhere.filter(|_| !is_in_text), nature.ticked.filter(|_| nature.sort == Sort::Tick)) {
            (Some(end), _) => {
                let end = touch(player, session, end, Some(Purpose::Point)).await?;
                objects.extend(end.objects);
                Step::Drag { from: target, to: end.target }
            }
            _ if press.is_right => Step::RightClick(target),
            (_, Some(true)) if !nature.is_radio => Step::Uncheck(target),
            (_, Some(_)) => Step::Check(target),
            _ if press.count == 2 => Step::DoubleClick(target),
            _ => Step::Click(target),
        };
        let amends = matches!(step, Step::DoubleClick(_));
        self.lead_in = is_in_text.then_some(LeadIn::Click(element));
        self.last_click = matches!(step, Step::Click(_)).then_some(touched);
        noted.push(done(step, objects, amends));
        Ok(true)
    }

    async fn read_keys(
        &mut self,
        player: &mut Player,
        session: &Session,
        gesture: &Gesture,
        noted: &mut Vec<Noted>,
    ) -> Result<(), Failure> {
        self.last_click = None;
        let focused = session.focused_field().await?;
        if self.typing.as_ref().map(|field| &field.element) != focused.as_ref() {
            noted.extend(self.flush());
        }
        let key = match gesture {
            Gesture::Key(name) => Key::parse(name),
            Gesture::Text(text) if focused.is_none() => Key::parse(if text == " " { "Space" } else { text }),
            _ => None,
        };
        if let Some(element) = focused {
            let takes_lines = session.nature_of(&element).await?.takes_lines;
            let leaves_the_text = |key: &Key| match key.name.as_str() {
                "Enter" => !takes_lines || key.modifiers.control || key.modifiers.meta,
                "ArrowDown" | "ArrowUp" => !takes_lines,
                name => matches!(name, "Tab" | "Escape"),
            };
            if !key.as_ref().is_some_and(leaves_the_text) {
                if self.typing.is_none() {
                    self.typing = Some(touch(player, session, element, Some(Purpose::Type)).await?);
                    player.begin_action(session, true).await?;
                }
                return Ok(());
            }
        }
        let Some(key) = key else { return Ok(()) };
        noted.extend(self.flush());
        self.lead_in = (key.name == "Tab").then_some(LeadIn::Tab);
        noted.push(done(Step::Press { key, within: None }, Vec::new(), false));
        player.begin_action(session, true).await
    }
}

/// What a person who points at an element most likely wants to be sure of.
async fn check_of(session: &Session, element: &Element) -> Result<Step, Failure> {
    let nature = session.nature_of(element).await?;
    let in_state =
        async |purpose, state| Ok(Step::ExpectState { target: session.target_for(element, purpose).await?, state });
    match (&nature.value, nature.lines.first()) {
        _ if nature.disabled => in_state(Purpose::State, ElementState::Disabled).await,
        _ if nature.sort == Sort::Tick => {
            in_state(
                Purpose::Check,
                if nature.ticked == Some(true) { ElementState::Checked } else { ElementState::Unchecked },
            )
            .await
        }
        (Some(value), _) if !nature.password => Ok(Step::ExpectValue {
            target: session.target_for(element, Purpose::Value).await?,
            value: Value::literal(value),
        }),
        (None, Some(line)) => {
            let text = Value::literal(line.split(' ').take(MOST_WORDS_IN_A_CHECK).collect::<Vec<_>>().join(" "));
            Ok(Step::ExpectText { subject: Subject::Page, text, present: true })
        }
        _ => in_state(Purpose::State, ElementState::Visible).await,
    }
}
