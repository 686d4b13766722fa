use leptos::prelude::*;
use signoff_protocol::Timestamp;
pub use signoff_protocol::counted;
use wasm_bindgen::JsValue;

pub fn duration(milliseconds: u64) -> String {
    match milliseconds {
        ..1000 => format!("{milliseconds} ms"),
        1000..60_000 => format!("{}.{} s", milliseconds / 1000, milliseconds % 1000 / 100),
        _ => format!("{} min {} s", milliseconds / 60_000, milliseconds % 60_000 / 1000),
    }
}

/// In the reader's own language and time zone.
pub fn date_time(at: Timestamp) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or(JsValue::UNDEFINED);
    js_sys::Date::new(&(at as f64).into()).to_locale_string("default", &style).into()
}

pub fn moment(at: Timestamp) -> impl IntoView {
    view! { <time class="quiet">{date_time(at)}</time> }
}

pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
