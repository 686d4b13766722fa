//! A person's own mouse and keys, and what they are aimed at.

use serde::Deserialize;
use serde_json::json;
use signoff_protocol::{Area, Gesture, Spot};
use signoff_steps::Key;

use crate::error::unless_gone;
use crate::mouse::{Point, mouse};
use crate::{Element, Error, Result, Session};

/// What sort of control an element is, and what it shows.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Nature {
    pub sort: Sort,
    pub value: Option<String>,
    /// The first two lines of its text.
    pub lines: Vec<String>,
    pub options: Vec<String>,
    pub ticked: Option<bool>,
    pub is_radio: bool,
    pub disabled: bool,
    pub password: bool,
    pub takes_lines: bool,
    trigger: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Text,
    Tick,
    /// A native dropdown, whose open list the live view cannot show.
    List,
    File,
    Slider,
    Other,
}

impl Session {
    fn point_of(&self, Spot { across, down }: Spot) -> Point {
        let (width, height) = self.shared.lock().viewport;
        Point { x: across.clamp(0.0, 1.0) * f64::from(width), y: down.clamp(0.0, 1.0) * f64::from(height) }
    }

    /// Passes a gesture on as it is. `is_held` says that the left button is down.
    pub async fn perform(&self, gesture: &Gesture, is_held: bool, last_press: (bool, u8)) -> Result<()> {
        let button = |is_right| if is_right { "right" } else { "left" };
        let event = match *gesture {
            Gesture::Move(at) => {
                mouse("mouseMoved", self.point_of(at), if is_held { "left" } else { "none" }, is_held, 0)
            }
            Gesture::Down { at, is_right, count } => {
                mouse("mousePressed", self.point_of(at), button(is_right), true, count)
            }
            Gesture::Up(at) => mouse("mouseReleased", self.point_of(at), button(last_press.0), false, last_press.1),
            Gesture::Wheel { at, right, down } => {
                let Point { x, y } = self.point_of(at);
                json!({ "type": "mouseWheel", "x": x, "y": y, "deltaX": right, "deltaY": down })
            }
            Gesture::Key(ref name) => {
                return if let Some(key) = Key::parse(name) { self.press(&key, None).await } else { Ok(()) };
            }
            Gesture::Text(ref text) if !text.is_empty() => return self.write(text, false).await,
            Gesture::Text(_) | Gesture::Check(_) => return Ok(()),
        };
        self.input("Input.dispatchMouseEvent", [event]).await
    }

    /// The control at a spot of the window. For a check, it may also be plain text.
    pub async fn element_at(&self, spot: Spot, for_check: bool) -> Result<Option<Element>> {
        let mut frame = self.shared.lock().main_frame()?.clone();
        let mut point = self.point_of(spot);
        'inward: loop {
            let children: Vec<_> = self
                .shared
                .lock()
                .frames
                .iter()
                .filter(|child| child.parent.as_ref() == Some(&frame.id))
                .cloned()
                .collect();
            for child in children {
                if let Some(inner) = unless_gone(self.ask_owner(&child, "intoFrame", json!(point)).await)?.flatten() {
                    (frame, point) = (child, inner);
                    continue 'inward;
                }
            }
            let world = frame.world.ok_or(Error::PageChanged)?;
            let handle: Option<u32> = self.ask(&world, "pointedAt", json!([point, for_check])).await?;
            return Ok(handle.map(|handle| Element { frame: frame.id, world, handle }));
        }
    }

    /// The field that keys would go into.
    pub async fn focused_field(&self) -> Result<Option<Element>> {
        for frame in self.shown_frames(None).await? {
            if let Some(handle) = self.ask(&frame.world, "focusedHandle", json!([])).await? {
                return Ok(Some(Element { frame: frame.id, world: frame.world, handle }));
            }
        }
        Ok(None)
    }

    pub async fn nature_of(&self, element: &Element) -> Result<Nature> {
        self.ask_about(element, "natureOf", &[false.into()]).await
    }

    /// What the mouse must rest on for the element to show, where a style sheet says so.
    pub async fn hover_trigger_of(&self, element: &Element) -> Result<Option<Element>> {
        let nature: Nature = self.ask_about(element, "natureOf", &[true.into()]).await?;
        Ok(nature.trigger.map(|handle| Element { handle, ..element.clone() }))
    }

    /// `None` if it lies outside the window.
    pub async fn area_of(&self, element: &Element) -> Result<Option<Area>> {
        let [mut x, mut y, width, height]: [f64; 4] = self.ask_about(element, "boxOf", &[]).await?;
        let mut id = element.frame.clone();
        loop {
            let frame = self.shared.lock().frame(&id).cloned().ok_or(Error::PageChanged)?;
            let Some(parent) = frame.parent.clone() else { break };
            let corner: Point = self.ask_owner(&frame, "cornerOf", json!(null)).await?;
            (x, y, id) = (x + corner.x, y + corner.y, parent);
        }
        let Point { x: across, y: down } = self.point_of(Spot { across: 1.0, down: 1.0 });
        let area = Area { left: x / across, top: y / down, width: width / across, height: height / down };
        Ok(Some(area).filter(|_| x + width > 0.0 && x < across && y + height > 0.0 && y < down))
    }

    pub async fn shows_captcha(&self) -> Result<bool> {
        self.ask(&self.main_world()?, "showsCaptcha", json!([])).await
    }
}
