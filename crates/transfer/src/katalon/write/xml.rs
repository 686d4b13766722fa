//! Katalon's XML files: new ones, and changes that leave the rest of an old one as it is.

use anyhow::Result;
use roxmltree::Document;
use sha2::{Digest, Sha256};

use crate::indented;

/// The same words always give the same one, so that exporting again changes nothing.
pub(super) fn guid(words: &str) -> String {
    uuid::Builder::from_random_bytes(std::array::from_fn(|index| Sha256::digest(words)[index])).into_uuid().to_string()
}

pub(super) fn leaf(tag: &str, text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && !"\n\t".contains(c), "");
    // Escaped, a line break is not indented with the elements around it.
    format!("<{tag}>{}</{tag}>", quick_xml::escape::partial_escape(&text).replace('\n', "&#10;"))
}

pub(super) fn branch(tag: &str, children: impl IntoIterator<Item = String>) -> String {
    format!("<{tag}>\n{}</{tag}>", indented(children, "   "))
}

pub(super) fn entity(tag: &str, id: &str, description: &str, children: impl IntoIterator<Item = String>) -> String {
    let head = [leaf("description", description), leaf("name", id.rsplit('/').next().unwrap_or(id)), leaf("tag", "")];
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", branch(tag, head.into_iter().chain(children)))
}

/// The root's children with this tag, each as the text of its own child `key` and as it is written.
pub(super) fn children_of(source: &str, tag: &str, key: &str) -> Result<Vec<(String, String)>> {
    let document = Document::parse(source)?;
    let own = document.root_element().children().filter(|child| child.has_tag_name(tag));
    let key_of = |node: roxmltree::Node| {
        node.children().filter(|child| child.has_tag_name(key)).filter_map(|child| child.text()).collect()
    };
    Ok(own.map(|child| (key_of(child), source[child.range()].replace("\r\n", "\n").replace("\n   ", "\n"))).collect())
}

/// With `children` in place of the root's children with this tag, or else at its end.
pub(super) fn with_children(source: &str, tag: &str, children: &[String]) -> Result<String> {
    let document = Document::parse(source)?;
    let root = document.root_element();
    let line_start = |at: usize| source[..at].trim_end().len();
    let old: Vec<_> = root
        .children()
        .filter(|child| child.has_tag_name(tag))
        .map(|child| line_start(child.range().start)..child.range().end)
        .collect();
    let end = line_start(source[..root.range().end].rfind("</").unwrap_or(0));
    let (place, mut text) = (old.first().map_or(end, |first| first.start), source.to_string());
    old.into_iter().rev().for_each(|range| text.replace_range(range, ""));
    let new: String = children.iter().map(|child| format!("\n   {}", child.replace('\n', "\n   "))).collect();
    text.insert_str(place, &if source.contains("\r\n") { new.replace('\n', "\r\n") } else { new });
    Ok(text)
}
