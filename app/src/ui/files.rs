//! Gets text out of the page.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, HtmlDocument, HtmlTextAreaElement, Url};

use crate::state::app;

pub fn copy(text: &str) {
    // Browsers offer the clipboard only on HTTPS and on localhost.
    if !window().is_secure_context() {
        return match copy_by_selecting(text) {
            Ok(true) => app().confirm("Copied"),
            _ => app().complain("The browser did not allow copying. Select the text and copy it by hand."),
        };
    }
    let written = wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text));
    leptos::task::spawn_local(async {
        match written.await {
            Ok(_) => app().confirm("Copied"),
            Err(_) => app().complain("The browser did not allow copying."),
        }
    });
}

fn copy_by_selecting(text: &str) -> Result<bool, JsValue> {
    // While a dialog is open, nothing outside it can be selected.
    let parent = document().query_selector("dialog[open], main:not(:has(dialog[open]))")?.ok_or(JsValue::NULL)?;
    let field: HtmlTextAreaElement = document().create_element("textarea")?.unchecked_into();
    field.set_value(text);
    parent.append_child(&field)?;
    field.select();
    let copied = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    field.remove();
    copied
}

/// Saves `content` as a file that is named after `title`.
pub fn download(title: &str, extension: &str, content: impl AsRef<[u8]>) {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(10).collect();
    let stem = if words.is_empty() { "signoff".into() } else { words.join("-").to_lowercase() };
    let save = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type("application/octet-stream");
        let address = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(
            &js_sys::Array::of1(&js_sys::Uint8Array::from(content.as_ref())),
            &options,
        )?)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&address);
        link.set_download(&format!("{stem}.{extension}"));
        link.click();
        Url::revoke_object_url(&address)
    };
    if save().is_err() {
        app().complain("The browser did not allow the download.");
    }
}
