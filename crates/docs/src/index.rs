//! Ranks texts by BM25, with English stemming.

use std::collections::HashSet;
use std::sync::LazyLock;

use bm25::{DefaultTokenizer, Language, SearchEngine, SearchEngineBuilder, Tokenizer};
use signoff_protocol::{Document, Page, Passage};

use crate::pages::passages_of;

/// Of a longer query, only the start counts.
const LONGEST_QUERY: usize = 2000;

/// `find_tools`, `findTools` and `find-tools` are the same two words.
fn in_words(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(if character.is_alphanumeric() || character == '\'' { character } else { ' ' });
    }
    words
}

/// The stems of its words, without those that say nothing.
pub fn terms_of(text: &str) -> HashSet<String> {
    static TOKENIZER: LazyLock<DefaultTokenizer> = LazyLock::new(|| DefaultTokenizer::new(Language::English));
    TOKENIZER.tokenize(&in_words(text)).into_iter().collect()
}

fn engine_of(texts: impl Iterator<Item = String>) -> SearchEngine<u32> {
    SearchEngineBuilder::<u32>::with_corpus(Language::English, texts.map(|text| in_words(&text))).build()
}

/// The places of the `most` texts that match best, the best first.
pub fn ranked(texts: impl Iterator<Item = String>, query: &str, most: usize) -> Vec<usize> {
    let found = engine_of(texts).search(&in_words(&query[..query.floor_char_boundary(LONGEST_QUERY)]), most);
    found.into_iter().map(|found| found.document.id as usize).collect()
}

pub(crate) struct Index {
    pub documents: Vec<Document>,
    passages: Vec<Passage>,
    engine: SearchEngine<u32>,
}

impl Index {
    pub fn of(documents: Vec<Document>) -> Self {
        let passages: Vec<Passage> =
            documents.iter().flat_map(|document| &document.pages).flat_map(passages_of).collect();
        // A heading says more of a passage than any one of its sentences.
        let engine = engine_of(passages.iter().map(|Passage { title, text, .. }| format!("{title} {title} {text}")));
        Self { documents, passages, engine }
    }

    pub fn page(&self, name: &str) -> Option<&Page> {
        self.documents.iter().flat_map(|document| &document.pages).find(|page| page.name == name)
    }

    /// With `must_be_close`, a passage that shares only a word or two with a longer query is left out.
    pub fn search(&self, query: &str, most: usize, must_be_close: bool) -> Vec<Passage> {
        let query = in_words(&query[..query.floor_char_boundary(LONGEST_QUERY)]);
        let wanted = terms_of(&query);
        let least = if must_be_close { wanted.len().div_ceil(2).min(4) } else { 1 };
        let found = self.engine.search(&query, most * 4).into_iter();
        let close = found.filter(|found| terms_of(&found.document.contents).intersection(&wanted).count() >= least);
        close.filter_map(|found| self.passages.get(found.document.id as usize).cloned()).take(most).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_answers_questions_from_the_right_page() {
        let index = super::Index::of(vec![crate::manual().clone()]);
        for (question, page) in [
            ("How do I write a JUnit report?", "command-line"),
            ("what is healing", "healing"),
            ("How do I drag one element to another?", "steps"),
            ("How can I undo an approved write?", "approvals"),
            ("add an MCP server with OAuth", "mcp"),
        ] {
            let found: Vec<String> = index.search(question, 3, true).into_iter().map(|passage| passage.page).collect();
            assert!(found.iter().any(|found| found == page), "{question}: {found:?}");
        }
        assert_eq!(index.search("zebras graze on savannah pages", 3, true), []);
    }
}
