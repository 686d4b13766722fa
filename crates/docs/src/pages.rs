//! Markdown as pages, and a page as passages.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use pulldown_cmark::{Event, Options, Parser, Tag};
use signoff_protocol::{Document, Page, Passage};

/// In bytes. A longer paragraph, table or list is cut between its lines.
const LONGEST_PASSAGE: usize = 900;

pub fn manual() -> &'static Document {
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../docs");
    static MANUAL: LazyLock<Document> = LazyLock::new(|| {
        let page = |file: &include_dir::File| {
            let name = file.path().to_str()?.strip_suffix(".md")?;
            Some(page_of(name.into(), name, None, file.contents_utf8()?.into()))
        };
        let pages = FILES.files().filter_map(page).collect();
        Document { id: "manual".into(), title: "Signoff's manual".into(), source: "Built in".into(), pages }
    });
    &MANUAL
}

/// Each top-level block's text, and whether it is a heading.
fn blocks(markdown: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut depth = 0;
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
        .into_offset_iter()
        .filter_map(move |(event, range)| {
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            match event {
                Event::Start(Tag::Heading { .. }) if depth == 1 => {
                    Some((markdown[range].lines().next()?.trim_matches(['#', ' ', '¶']), true))
                }
                Event::Start(_) if depth == 1 => Some((markdown[range].trim_end(), false)),
                _ => None,
            }
        })
}

/// A page that begins with a heading has that as its title.
pub(crate) fn page_of(name: String, other_title: &str, address: Option<String>, text: String) -> Page {
    let heading = blocks(&text).take(2).find(|(text, is_heading)| *is_heading && !text.is_empty());
    let title = heading.map_or(other_title, |(heading, _)| heading).chars().take(120).collect();
    Page { name, title, address, text }
}

pub(crate) fn passages_of(page: &Page) -> Vec<Passage> {
    let (mut passages, mut title, mut is_open) = (Vec::<Passage>::new(), page.title.clone(), false);
    for (block, is_heading) in blocks(&page.text) {
        if is_heading {
            title = if block == page.title {
                block.into()
            } else {
                format!("{} › {}", page.title, &block[..block.floor_char_boundary(120)])
            };
            is_open = false;
            continue;
        }
        for piece in pieces_of(block) {
            match passages.last_mut().filter(|last| is_open && last.text.len() + piece.len() < LONGEST_PASSAGE) {
                Some(last) => last.text.extend(["\n\n", &piece]),
                None => passages.push(Passage { page: page.name.clone(), title: title.clone(), text: piece }),
            }
            is_open = true;
        }
    }
    passages
}

/// Each piece of a table has its header, and each piece of code its fences.
fn pieces_of(block: &str) -> Vec<String> {
    let head_lines = if block.starts_with('|') { 2 } else { usize::from(block.starts_with("```")) };
    let head_length: usize = block.split_inclusive('\n').take(head_lines).map(str::len).sum();
    let (head, mut rest) = block.split_at(if head_length < LONGEST_PASSAGE / 2 { head_length } else { 0 });
    let mut pieces = Vec::new();
    while rest.len() > LONGEST_PASSAGE {
        let most = &rest[..rest.floor_char_boundary(LONGEST_PASSAGE)];
        let end = most.rfind('\n').or(most.rfind(' ')).map_or(most.len(), |at| at + 1);
        pieces.push(format!("{head}{}{}", rest[..end].trim_end(), if head.starts_with('`') { "\n```" } else { "" }));
        rest = &rest[end..];
    }
    pieces.push(format!("{head}{rest}"));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_table_is_cut_under_its_heading_and_loses_nothing() {
        let rows: String = (0..200).map(|row| format!("| größe {row} | x |\n")).collect();
        let text = format!("Rules\n=====\nIntro.\n\n## Sizes\n| A | B |\n|---|---|\n{rows}\n{}", "é".repeat(2000));
        let passages = passages_of(&page_of("p".into(), "file", None, text));
        assert_eq!((passages[0].title.as_str(), passages[0].text.as_str()), ("Rules", "Intro."));
        assert!(passages[1..].iter().all(|passage| passage.title == "Rules › Sizes" && passage.text.len() < 1000));
        assert!(passages[2].text.starts_with("| A | B |\n|---|---|\n| größe"));
        let all: String = passages.iter().map(|passage| passage.text.as_str()).collect();
        assert_eq!((all.matches("größe").count(), all.matches('é').count()), (200, 2000));
    }
}
