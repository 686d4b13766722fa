//! A server's result as an outcome, for people and for a model.

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde_json::Value;
use signoff_protocol::{CallStatus, Outcome};

use crate::link::Link;

const LONGEST_KEPT: usize = 1 << 20;
const LONGEST_SHOWN: usize = 20_000;
const MOST_PICTURES: usize = 10;

fn cut(text: &str, longest: usize) -> String {
    match text.len() > longest {
        true => format!("{}\n[Cut here: it has {} bytes.]", &text[..text.floor_char_boundary(longest)], text.len()),
        false => text.into(),
    }
}

pub(crate) async fn outcome_of(link: &Link, result: CallToolResult) -> Result<Outcome> {
    let (mut texts, mut images) = (Vec::new(), Vec::new());
    for block in result.content {
        let picture = match block {
            ContentBlock::Image(image) => Ok(image.data),
            ContentBlock::Text(text) => Err(text.text),
            ContentBlock::ResourceLink(link) => Err(format!("[A link to {}: {}]", link.name, link.uri)),
            ContentBlock::Resource(embedded) => match embedded.resource {
                ResourceContents::TextResourceContents { text, .. } => Err(text),
                ResourceContents::BlobResourceContents { blob, mime_type: Some(kind), .. }
                    if kind.starts_with("image/") =>
                {
                    Ok(blob)
                }
                _ => Err("[A file, which cannot be shown.]".into()),
            },
            _ => Err("[A sound, which cannot be played.]".into()),
        };
        match picture {
            Err(text) => texts.push(text),
            Ok(_) if images.len() == MOST_PICTURES => {
                texts.push(format!("[A picture, left out: the limit is {MOST_PICTURES}.]"))
            }
            Ok(data) => {
                match tokio::task::spawn_blocking(move || signoff_formats::fitted(&BASE64_STANDARD.decode(data)?))
                    .await?
                {
                    Ok(picture) => images.push(link.account.store().save_picture(&picture.fitted).await?),
                    Err(error) => texts.push(format!("[A picture, left out: {error}.]")),
                }
            }
        }
    }
    let mut shown = texts.clone();
    if let Some(structured) = result.structured_content {
        // Servers are told to repeat it as text, for older clients.
        let repeats_it = |text: &String| serde_json::from_str::<Value>(text).is_ok_and(|value| value == structured);
        let wraps = |text: &String| {
            structured.as_object().is_some_and(|fields| fields.len() == 1 && fields.values().all(|value| value == text))
        };
        if !texts.iter().any(wraps) {
            shown.retain(|text| !repeats_it(text));
            shown.push(format!("{structured:#}"));
            texts.extend((!texts.iter().any(repeats_it)).then(|| structured.to_string()));
        }
    }
    let [text, shown] = [texts, shown].map(|texts| link.place.without_keys(&texts.join("\n")));
    let outcome = match result.is_error == Some(true) {
        true if text.trim().is_empty() => Outcome::new(CallStatus::Failed, "The tool failed, and gave no reason."),
        true => Outcome::new(CallStatus::Failed, cut(&text, 600)),
        false => {
            Outcome { shown: (!shown.is_empty()).then(|| cut(&shown, LONGEST_SHOWN)), ..Outcome::done("Answered.") }
        }
    };
    Ok(Outcome { images, detail: (!text.trim().is_empty()).then(|| cut(&text, LONGEST_KEPT)), ..outcome })
}
