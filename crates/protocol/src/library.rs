//! What the assistant is given to read: documents and prompts.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub id: String,
    pub title: String,
    /// The file or the site that it came from.
    pub source: String,
    pub pages: Vec<Page>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// What its address in Signoff ends with.
    pub name: String,
    pub title: String,
    /// Where it was fetched from, if it was.
    pub address: Option<String>,
    /// Markdown.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub page: String,
    /// The page's title, and then the passage's heading.
    pub title: String,
    pub text: String,
}

/// One of the instructions that a model is given with every turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub name: String,
    pub text: String,
    pub is_overridden: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedPrompt {
    pub title: String,
    pub text: String,
    #[serde(default)]
    pub is_built_in: bool,
}

impl SavedPrompt {
    /// Each `<placeholder>`, with its brackets, once.
    pub fn placeholders(&self) -> Vec<&str> {
        let mut found = Vec::new();
        for (start, _) in self.text.match_indices('<') {
            let rest = &self.text[start..];
            let whole = rest[1..].find(['<', '>', '\n']).map(|end| &rest[..end + 2]);
            let is_one = |whole: &&str| whole.ends_with('>') && whole[1..].starts_with(char::is_alphabetic);
            found.extend(whole.filter(is_one).filter(|whole| !found.contains(whole)));
        }
        found
    }

    /// A placeholder with no value stays as it is, and a value is never read as a placeholder.
    pub fn filled(&self, value_of: impl Fn(&str) -> Option<String>) -> String {
        let placeholders = self.placeholders();
        let fill = |piece: &str| {
            let found = placeholders.iter().find_map(|one| Some((piece.strip_suffix(one)?, value_of(one)?)));
            found.map_or(piece.to_string(), |(before, value)| format!("{before}{value}"))
        };
        self.text.split_inclusive('>').map(fill).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PromptLibrary {
    pub instructions: Vec<Instruction>,
    pub saved: Vec<SavedPrompt>,
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_comparison_is_no_placeholder() {
        let text = "Open <the site>, as <user> if n < 3 or m > 2, then <é\n> <user>.".into();
        let prompt = super::SavedPrompt { title: String::new(), text, is_built_in: false };
        assert_eq!(prompt.placeholders(), ["<the site>", "<user>"]);
        assert!(
            prompt
                .filled(|one| (one == "<the site>").then(|| "<user>".into()))
                .starts_with("Open <user>, as <user> if")
        );
    }
}
