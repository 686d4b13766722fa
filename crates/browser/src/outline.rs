//! The page as text for a model, with a ref such as `e12` for each control.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use crate::{Element, Result, Session};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outline {
    pub url: String,
    pub title: String,
    pub lines: Vec<String>,
}

/// The lines by which a page announces an outcome.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Prominent {
    pub alerts: Vec<String>,
    pub headings: Vec<String>,
}

impl Session {
    pub async fn outline(&self) -> Result<Outline> {
        let mut lines = Vec::new();
        for (index, frame) in
            self.shown_frames(None).await?.into_iter().filter(|frame| !frame.context.covered).enumerate()
        {
            let marked: Vec<String> = self.ask(&frame.world, "outline", json!([frame.context.names])).await?;
            if index > 0 && !marked.is_empty() {
                lines.push(format!("(frame) {}", frame.context.names.first().map_or("", String::as_str)));
            }
            let mut state = self.shared.lock();
            let in_this_frame = state.refs.iter().zip(1..).filter(|(element, _)| element.world == frame.world);
            let known: HashMap<u32, usize> = in_this_frame.map(|(element, number)| (element.handle, number)).collect();
            let mut number_of = |handle: u32| {
                known.get(&handle).copied().unwrap_or_else(|| {
                    state.refs.push(Element { frame: frame.id.clone(), world: frame.world.clone(), handle });
                    state.refs.len()
                })
            };
            lines.extend(marked.iter().map(|line| {
                let pieces = line.split('\u{1}').map(|piece| {
                    match piece.split_once('\u{2}').map(|(handle, rest)| (handle.parse(), rest)) {
                        Some((Ok(handle), rest)) => format!("e{}{rest}", number_of(handle)),
                        _ => piece.into(),
                    }
                });
                pieces.collect::<String>()
            }));
        }
        Ok(Outline { url: self.url().unwrap_or_default(), title: self.title().await?, lines })
    }

    /// Lets a ref of an earlier page stand for the element that has taken its place on this one.
    pub fn carry_ref_over(&self, earlier: usize, current: usize) {
        let refs = &mut self.shared.lock().refs;
        if let (Some(element), true) = (refs.get(current.wrapping_sub(1)).cloned(), (1..=refs.len()).contains(&earlier))
        {
            refs[earlier - 1] = element;
        }
    }

    pub async fn prominent_lines(&self) -> Result<Prominent> {
        self.ask(&self.main_world()?, "prominentLines", json!([])).await
    }
}
