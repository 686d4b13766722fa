//! Real mouse input.

use std::time::Duration;

use futures::future::try_join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::error::unless_gone;
use crate::{Element, Error, Patience, Result, Session};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Click {
    Single,
    Double,
    Right,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
struct Aim {
    #[serde(flatten)]
    point: Point,
    transparent: bool,
}

/// Libraries that implement dragging want to see the mouse on its way.
const POINTS_ON_A_DRAG: u8 = 8;

pub(crate) fn mouse(kind: &str, Point { x, y }: Point, button: &str, held: bool, click_count: u8) -> Value {
    let buttons = if !held {
        0
    } else if button == "right" {
        2
    } else {
        1
    };
    json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": click_count })
}

fn hovering(point: Point) -> Value {
    mouse("mouseMoved", point, "none", false, 0)
}

impl Session {
    /// The point in the tab's window at which the mouse reaches `element`.
    async fn aim(&self, element: &Element, to_click: bool) -> Result<Aim> {
        let mut aim: Aim = self.ask_about(element, "aim", &[to_click.into()]).await?;
        let mut id = element.frame.clone();
        loop {
            let frame = self.shared.lock().frame(&id).cloned().ok_or(Error::PageChanged)?;
            let Some(parent) = frame.parent.clone() else { return Ok(aim) };
            aim.point = self.ask_owner(&frame, "throughFrame", json!(aim.point)).await?;
            id = parent;
        }
    }

    /// Input that opens a dialog or closes its tab is never acknowledged, though it was delivered.
    pub(crate) async fn input(&self, method: &'static str, events: impl IntoIterator<Item = Value>) -> Result<()> {
        let sent: Vec<_> = events.into_iter().map(|event| self.tab_command(method, event)).collect();
        unless_gone(try_join_all(sent).await).map(drop)
    }

    async fn mouse_input(&self, events: impl IntoIterator<Item = Value>) -> Result<()> {
        self.input("Input.dispatchMouseEvent", events).await
    }

    pub async fn hover(&self, element: &Element) -> Result<()> {
        self.mouse_input([hovering(self.aim(element, false).await?.point)]).await
    }

    pub async fn scroll_to(&self, element: &Element) -> Result<()> {
        self.aim(element, false).await.map(drop)
    }

    /// Scrolls the page and every list on it by so many of its own heights. False if none moved.
    pub async fn scroll_by(&self, screens: f64) -> Result<bool> {
        let frames = self.shown_frames(None).await?;
        let moved = frames.iter().map(|frame| self.ask::<bool>(&frame.world, "scrollScreens", json!([screens])));
        Ok(try_join_all(moved).await?.contains(&true))
    }

    pub async fn click(&self, element: &Element, click: Click) -> Result<()> {
        let Aim { point, transparent } = self.aim(element, true).await?;
        if transparent {
            self.mouse_input([hovering(point)]).await?;
            return Err(Error::NotReady("is transparent".into()));
        }
        let button = if click == Click::Right { "right" } else { "left" };
        let presses = (1..=if click == Click::Double { 2 } else { 1 }).flat_map(|count| {
            [mouse("mousePressed", point, button, true, count), mouse("mouseReleased", point, button, false, count)]
        });
        self.shared.lock().since_action.click_landed = None;
        self.mouse_input([hovering(point)].into_iter().chain(presses)).await?;

        let report_due = Instant::now() + Duration::from_millis(100);
        let reported = self.shared.until(report_due, |state| state.since_action.click_landed).await;
        if reported == Some(true)
            || unless_gone(self.ask(&element.world, "releaseAim", json!([])).await)?.unwrap_or(reported.is_none())
        {
            return Ok(());
        }
        Err(Error::NotReady("moved or was covered as it was clicked".into()))
    }

    /// Works for pages that follow the mouse themselves, and for native drag and drop.
    pub async fn drag(&self, from: &Element, to: &Element) -> Result<()> {
        self.aim(to, false).await?;
        let start = self.aim(from, false).await?.point;
        self.tab_command("Input.setInterceptDrags", json!({ "enabled": true })).await?;
        self.mouse_input([hovering(start), mouse("mousePressed", start, "left", true, 1)]).await?;
        let end = match self.aim(to, false).await {
            Ok(aim) => aim.point,
            Err(error) => {
                return self.mouse_input([mouse("mouseReleased", start, "left", false, 1)]).await.and(Err(error));
            }
        };
        let mut has_entered = false;
        let native = |kind: &str, Point { x, y }: Point| {
            let data = self.shared.lock().since_action.drag.clone()?;
            Some(json!({ "type": kind, "x": x, "y": y, "data": data }))
        };
        for (index, step) in (1..=POINTS_ON_A_DRAG).chain([POINTS_ON_A_DRAG; 2]).enumerate() {
            // A sortable list ignores the mouse while it slides its items, so the drag lingers at its end.
            if index >= POINTS_ON_A_DRAG.into() {
                self.settle(Patience::Everything, Instant::now() + Duration::from_millis(600)).await?;
            }
            let share = f64::from(step) / f64::from(POINTS_ON_A_DRAG);
            let point = Point { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
            match native(if has_entered { "dragOver" } else { "dragEnter" }, point) {
                Some(event) => {
                    has_entered = true;
                    self.input("Input.dispatchDragEvent", [event]).await?;
                }
                None => self.mouse_input([mouse("mouseMoved", point, "left", true, 0)]).await?,
            }
        }
        let drop_events =
            ["dragEnter", "dragOver", "drop"].into_iter().skip(has_entered.into()).filter_map(|kind| native(kind, end));
        self.input("Input.dispatchDragEvent", drop_events.collect::<Vec<_>>()).await?;
        self.mouse_input([mouse("mouseReleased", end, "left", false, 1)]).await?;
        self.input("Input.setInterceptDrags", [json!({ "enabled": false })]).await
    }
}
