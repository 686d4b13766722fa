//! Tells when a model is going round in circles.

use serde_json::Value;
use signoff_protocol::{Call, CallStatus, Caller};

const ROUNDS: usize = 3;
const LONGEST_ROUND: usize = 4;
/// Each may be worded differently, and still nothing is being learnt.
const MOST_FAILURES_IN_A_ROW: usize = 8;

/// The tool, its input, and its result without the numbers that count steps and refs up.
fn signature(call: &Call) -> (&str, &Value, String) {
    let result = call.outcome.as_ref().map_or("", |outcome| outcome.text());
    let steady = result.lines().filter(|line| !line.starts_with(signoff_tools::RECORDED)).flat_map(|line| {
        line.split('[')
            .map(|piece| piece.strip_prefix('e').unwrap_or(piece).trim_start_matches(|c: char| c.is_ascii_digit()))
    });
    (&call.request.tool, &call.request.input, steady.collect())
}

/// What the model keeps doing, if it does. The same call with another result, as in paging through a list, is progress.
pub(crate) fn loop_in(calls: &[Call]) -> Option<String> {
    let calls: Vec<&Call> = calls.iter().filter(|call| matches!(call.request.caller, Caller::Model(_))).collect();
    let failures = calls.iter().rev().take_while(|call| call.status() == Some(CallStatus::Failed)).count();
    if failures >= MOST_FAILURES_IN_A_ROW {
        return Some(format!("its last {failures} calls all failed"));
    }
    let latest: Vec<_> = calls.iter().rev().take(ROUNDS * LONGEST_ROUND).map(|call| signature(call)).collect();
    let repeats = |length: &usize| {
        latest.len() >= length * ROUNDS
            && (*length..length * ROUNDS).all(|index| latest[index] == latest[index - length])
    };
    (1..=LONGEST_ROUND).find(repeats).map(|length| match length {
        1 => format!("it made the same call {ROUNDS} times, with the same result"),
        _ => format!("it went through the same {length} calls {ROUNDS} times, with the same results"),
    })
}
