//! Saves the shared view as one HTML file that needs no server.

use base64::Engine;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Element;

use crate::state::app;

/// The file can load nothing and run nothing, wherever it is opened.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub fn save(title: String, preview: Element) {
    leptos::task::spawn_local(async move {
        match as_a_file(&title, &preview).await {
            Ok(html) => crate::ui::download(&title, "html", &html),
            Err(_) => app().complain(
                "The file could not be made, because a part of it could not be fetched. Check that Signoff is running.",
            ),
        }
    });
}

/// The browser serialises nodes that are already safe, so no text is escaped here.
async fn as_a_file(title: &str, preview: &Element) -> Result<String, JsValue> {
    let content: Element = preview.clone_node_with_deep(true)?.unchecked_into();
    for image in all(&content, "img")? {
        let jpeg = fetch(&image.get_attribute("src").unwrap_or_default()).await?;
        image.set_attribute(
            "src",
            &format!("data:image/jpeg;base64,{}", base64::prelude::BASE64_STANDARD.encode(jpeg)),
        )?;
    }
    let mut styles = String::new();
    for link in all(&document().document_element().ok_or(JsValue::NULL)?, "link[rel=stylesheet]")? {
        styles.push_str(&String::from_utf8_lossy(&fetch(&link.get_attribute("href").unwrap_or_default()).await?));
    }
    let heading = document().create_element("title")?;
    heading.set_text_content(Some(title));
    Ok(format!(
        "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">{}<style>{styles}</style></head>\
         <body><main class=\"shared-page\">{}</main></body></html>",
        heading.outer_html(),
        content.inner_html()
    ))
}

fn all(root: &Element, selector: &str) -> Result<Vec<Element>, JsValue> {
    let nodes = root.query_selector_all(selector)?;
    Ok((0..nodes.length()).filter_map(|index| nodes.item(index)?.dyn_into().ok()).collect())
}

async fn fetch(path: &str) -> Result<Vec<u8>, JsValue> {
    let bytes = async {
        let response = gloo_net::http::Request::get(path).send().await?;
        if response.ok() { response.binary().await } else { Err(gloo_net::Error::GlooError(response.status_text())) }
    };
    bytes.await.map_err(|error| error.to_string().into())
}
