//! Puts a summary in the place of a long conversation's earlier part.

use signoff_models::{Message, Model};
use signoff_protocol::{Event, Seq};

const INSTRUCTIONS: &str = include_str!("../prompts/summary.md");
const LONGEST_SUMMARY: usize = 4000;

/// Where to cut, so that what is left is about `tokens`. A call is never parted from its result, and the last stays.
pub(crate) fn cut_in(history: &[(Seq, Message)], tokens: u64, prompt: Seq) -> Option<usize> {
    let (mut size, mut cut) = (0, None);
    for (index, (_, message)) in history.iter().enumerate().rev() {
        size += message.tokens();
        if size > tokens && cut.is_some() {
            break;
        }
        cut = if matches!(message, Message::Results(_)) { cut } else { Some(index) };
    }
    // An earlier summary and the prompt at hand would only come back as they are.
    cut.filter(|cut| history[..*cut].iter().any(|(seq, _)| ![0, prompt].contains(seq)))
}

/// The start and the end of `text`, in about `longest` bytes.
fn abridged(text: &str, longest: usize) -> String {
    if text.len() <= longest {
        return text.into();
    }
    format!(
        "{} […] {}",
        &text[..text.floor_char_boundary(longest / 3)],
        &text[text.ceil_char_boundary(text.len() - longest * 2 / 3)..]
    )
}

fn as_text(history: &[(Seq, Message)], longest_message: usize) -> String {
    let brief = |text: &str| abridged(text, longest_message);
    let line = |(seq, message): &(Seq, Message)| match message {
        Message::User { text, .. } if *seq == 0 => format!("{text}\n"),
        Message::User { text, .. } => format!("Tester: {}\n", abridged(text, longest_message * 2)),
        Message::Assistant(reply) => {
            let calls: String = reply
                .calls
                .iter()
                .map(|call| format!(" [{} {}]", call.name, brief(&call.arguments.to_string())))
                .collect();
            format!("Assistant: {}{calls}\n", brief(&reply.text))
        }
        Message::Results(results) => {
            results.iter().map(|result| format!("Result: {}\n", brief(&result.text))).collect()
        }
    };
    history.iter().map(line).collect()
}

/// `window` is in tokens. If the model gives no summary, the start and the end of each message stand in for one.
pub(crate) async fn summarised(model: &Model, earlier: &[(Seq, Message)], up_to: Seq, window: u64) -> Vec<Event> {
    let longest = LONGEST_SUMMARY.min(window as usize / 3);
    let (summary, spent) =
        match model.answer_once(INSTRUCTIONS, &abridged(&as_text(earlier, 2000), window as usize * 2)).await {
            Ok(reply) if !reply.text.trim().is_empty() => (reply.text, Some(Event::Spent(reply.usage))),
            failed => {
                tracing::warn!(error = ?failed.err(), "the model gave no summary");
                (as_text(earlier, 200), None)
            }
        };
    spent.into_iter().chain([Event::Compacted { up_to, summary: abridged(&summary, longest) }]).collect()
}
