//! The `.steps` file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value as Yaml;
use signoff_protocol::{Priority, TestContent};
use signoff_steps::{Document, Step};

/// A test that is ready to be run.
#[derive(Debug, Clone, Default)]
pub struct Test {
    pub content: TestContent,
    pub document: Document,
    /// The file that it was read from, beside which its uploads lie.
    pub path: Option<PathBuf>,
    /// Why the file as a whole cannot be run, if it cannot.
    pub fault: Option<String>,
}

impl Test {
    /// A stored test. Its line numbers count the lines of its steps.
    pub fn stored(content: TestContent) -> Self {
        Self { document: Document::parse(&content.steps.join("\n")), content, ..Self::default() }
    }

    /// Whether one of its steps is `Run the test` with this title.
    pub fn runs(&self, title: &str) -> bool {
        let is_it = |other: &str| other.to_lowercase() == title.to_lowercase();
        self.document
            .steps()
            .any(|(_, step)| matches!(step, Step::RunTest { title, .. } if title.as_literal().is_some_and(is_it)))
    }

    pub fn parse(source: &str, default_title: &str) -> Self {
        let document = Document::parse(source);
        let mut content = TestContent {
            title: document.title.as_deref().unwrap_or(default_title).split_whitespace().collect::<Vec<_>>().join(" "),
            steps: document.lines.iter().map(|line| line.text.clone()).collect(),
            ..TestContent::default()
        };
        let fault = document.front_matter.as_deref().and_then(|yaml| read_front_matter(yaml, &mut content).err());
        Self {
            content,
            document,
            path: None,
            fault: fault.map(|cause| format!("the front matter cannot be read: {cause}")),
        }
    }
}

/// Keys that Signoff does not know are the team's own notes, and are left alone.
fn read_front_matter(yaml: &str, content: &mut TestContent) -> Result<(), String> {
    let fields: Option<BTreeMap<String, Yaml>> = serde_saphyr::from_str(yaml)
        .map_err(|error| error.to_string().lines().next().unwrap_or_default().to_string())?;
    let text = |value: &Yaml| match value {
        Yaml::String(text) => text.clone(),
        Yaml::Null => String::new(),
        other => other.to_string(),
    };
    for (key, value) in fields.unwrap_or_default() {
        match key.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "description" => content.description = text(&value),
            "precondition" => content.precondition = text(&value),
            "baseurl" => content.base_url = text(&value),
            "priority" => content.priority = text(&value).parse()?,
            "areas" => {
                let listed = value.as_array().map(|areas| areas.iter().map(text).collect());
                let split = || {
                    text(&value)
                        .split([',', ';'])
                        .map(str::trim)
                        .filter(|area| !area.is_empty())
                        .map(String::from)
                        .collect()
                };
                content.areas = listed.unwrap_or_else(split);
            }
            _ => {}
        }
    }
    Ok(())
}

#[derive(Serialize, Default, PartialEq)]
struct FrontMatter<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    base_url: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<Priority>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    areas: &'a [String],
    #[serde(skip_serializing_if = "str::is_empty")]
    precondition: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
}

/// The text of the `.steps` file for a test.
pub fn to_file(content: &TestContent) -> anyhow::Result<String> {
    let front = FrontMatter {
        base_url: &content.base_url,
        priority: Some(content.priority).filter(|priority| *priority != Priority::default()),
        areas: &content.areas,
        precondition: &content.precondition,
        description: &content.description,
    };
    let front = if front == FrontMatter::default() {
        String::new()
    } else {
        format!("---\n{}---\n", serde_saphyr::to_string(&front)?)
    };
    Ok(format!("{front}# {}\n{}\n", content.title, content.steps.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_file_reads_back_the_same() {
        let content = TestContent {
            title: "Pays: \"in full\"".into(),
            description: "Two lines\n---\nwith: a colon".into(),
            priority: Priority::High,
            precondition: "007".into(),
            areas: vec!["Cart, large".into(), "yes".into()],
            base_url: "http://shop.test".into(),
            steps: vec!["Open /".into(), "Expect \"Paid\"".into()],
        };
        let test = Test::parse(&to_file(&content).unwrap(), "");
        assert_eq!((test.fault, test.content), (None, content));
    }

    #[test]
    fn front_matter_is_read_as_people_write_it() {
        let test = Test::parse(
            "---\nPriority: HIGH\nAreas: Cart, Login\nBase URL: http://a.test\nowner: qa\n---\nOpen /",
            "file",
        );
        assert_eq!(test.fault, None);
        let TestContent { title, priority, areas, base_url, .. } = test.content;
        assert_eq!((title.as_str(), priority, base_url.as_str()), ("file", Priority::High, "http://a.test"));
        assert_eq!(areas, ["Cart", "Login"]);
    }

    #[test]
    fn bad_front_matter_is_a_fault_that_names_its_cause() {
        assert!(
            Test::parse("---\npriority: soon\n---\nOpen /", "").fault.unwrap().contains("\"soon\" is not a priority")
        );
    }
}
