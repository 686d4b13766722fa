//! Renders Markdown as nodes. HTML in it stays text, images are not fetched, and only links to the web or the docs are links.

use leptos::html;
use leptos::prelude::*;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::CodeBlock;

/// Rendering recurses, and a model can write a thousand `>` in a row.
const DEEPEST: usize = 24;

/// Each top-level block is keyed by its content, so streaming redraws only the last.
#[component]
pub fn Markdown(#[prop(into)] text: Signal<String>, read_only: bool) -> impl IntoView {
    view! {
        <div class="markdown">
            <For each=move || text.with(|text| blocks(text)) key=|(key, _)| key.clone() children=move |(_, events)| nodes(&mut events.into_iter(), 0, read_only) />
        </div>
    }
}

type Block = ((usize, String), Vec<Event<'static>>);

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut depth = 0;
    for (event, range) in
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        if depth == 0 {
            blocks.push(((blocks.len(), text[range].into()), Vec::new()));
        }
        let deepest = match event {
            Event::Start(_) => {
                depth += 1;
                depth
            }
            Event::End(_) => {
                depth -= 1;
                depth + 1
            }
            _ => 0,
        };
        if let Some((_, events)) = blocks.last_mut().filter(|_| deepest <= DEEPEST) {
            events.push(event.into_static());
        }
    }
    blocks
}

/// The nodes up to the end of the enclosing element. `table_head` counts how deep inside one this is.
fn nodes(events: &mut std::vec::IntoIter<Event<'static>>, table_head: usize, read_only: bool) -> Vec<AnyView> {
    let mut views = Vec::new();
    while let Some(event) = events.next() {
        views.push(match event {
            Event::End(_) => break,
            Event::Start(Tag::CodeBlock(kind)) => {
                let code: String = events
                    .map_while(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None })
                    .collect();
                let language =
                    if let CodeBlockKind::Fenced(language) = kind { language.into_string() } else { String::new() };
                view! { <CodeBlock code language read_only /> }.into_any()
            }
            Event::Start(tag) => {
                let children = nodes(events, table_head + usize::from(tag == Tag::TableHead), read_only);
                element(tag, children, table_head > 0)
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => text.into_string().into_any(),
            Event::Code(code) => html::code().child(code.into_string()).into_any(),
            // A model means its line ends, where a document is only wrapped.
            Event::SoftBreak => html::span().class("soft").child("\n").into_any(),
            Event::HardBreak => html::br().into_any(),
            Event::Rule => html::hr().into_any(),
            _ => continue,
        });
    }
    views
}

fn element(tag: Tag, children: Vec<AnyView>, in_table_head: bool) -> AnyView {
    let is_web = |address: &str| {
        ["https://", "http://", "mailto:"].iter().any(|scheme| address.to_lowercase().starts_with(scheme))
    };
    match tag {
        Tag::Heading { .. } => html::h3().child(children).into_any(),
        Tag::BlockQuote(_) => html::blockquote().child(children).into_any(),
        Tag::List(Some(start)) => html::ol().attr("start", start).child(children).into_any(),
        Tag::List(None) => html::ul().child(children).into_any(),
        Tag::Item => html::li().child(children).into_any(),
        Tag::Table(_) => html::table().child(children).into_any(),
        Tag::TableHead | Tag::TableRow => html::tr().child(children).into_any(),
        Tag::TableCell if in_table_head => html::th().child(children).into_any(),
        Tag::TableCell => html::td().child(children).into_any(),
        Tag::Emphasis => html::em().child(children).into_any(),
        Tag::Strong => html::strong().child(children).into_any(),
        Tag::Strikethrough => html::del().child(children).into_any(),
        Tag::Link { dest_url, .. } if is_web(&dest_url) => {
            view! { <a href=dest_url.to_string() title=dest_url.to_string() target="_blank" rel="noopener noreferrer">{children}</a> }.into_any()
        }
        Tag::Link { ref dest_url, .. } if let Some(page) = page_at(dest_url) => view! { <a href=format!("/docs/{page}")>{children}</a> }.into_any(),
Tag::Image { .. } => view! { <span class="quiet">"[Image not loaded: "{children}"]"</span> }.into_any(),
        Tag::Paragraph | Tag::HtmlBlock => html::p().child(children).into_any(),
        _ => children.into_any(),
    }
}

/// The name of a page of the docs, as a citation or another page links to it.
fn page_at(address: &str) -> Option<&str> {
    let path = address.split('#').next()?;
    path.strip_prefix("/docs/")
        .or(path.strip_suffix(".md"))
        .filter(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
}
