//! The `.steps` file.

use std::path::PathBuf;

use anyhow::Error;
use serde::Serialize;
use signoff_protocol::{Mark, Priority, TestContent};
use signoff_steps::{Document, Step};

/// A test that is ready to be run.
#[derive(Debug, Clone, Default)]
pub struct Test {
    pub content: TestContent,
    pub document: Document,
    /// The suite that its file names, if it names one.
    pub suite: String,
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

    pub fn is(&self, mark: Mark) -> bool {
        self.content.marks.contains(&mark)
    }

    /// As the object repository knows them.
    pub fn targets(&self) -> Vec<String> {
        self.document.steps().flat_map(|(_, step)| step.targets()).map(|target| target.to_string()).collect()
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
        let mut suite = String::new();
        let fault =
            document.front_matter.as_deref().and_then(|yaml| read_front_matter(yaml, &mut content, &mut suite).err());
        Self {
            content,
            document,
            suite,
            path: None,
            fault: fault.map(|cause| format!("the front matter cannot be read: {cause}")),
        }
    }
}

/// Keys that Signoff does not know are the team's own notes, and are left alone.
fn read_front_matter(source: &str, content: &mut TestContent, suite: &mut String) -> anyhow::Result<()> {
    for field in crate::yaml::fields(source).map_err(Error::msg)? {
        match field.plain_key.as_str() {
            "description" => content.description = field.text()?,
            "precondition" => {
                content.precondition = field.text().or_else(|_| field.list().map(|items| items.join("\n")))?
            }
            "baseurl" => content.base_url = field.text()?,
            "priority" => content.priority = field.text()?.parse().map_err(Error::msg)?,
            "areas" | "tags" => content.areas.extend(field.list()?),
            "suite" => *suite = field.text()?,
            "marks" => {
                for mark in field.list()? {
                    content.marks.push(mark.parse().map_err(Error::msg)?);
                }
            }
            // `known_bug: SHOP-12` sets the mark, and says why.
            key => content.marks.extend(key.parse::<Mark>().ok().filter(|mark| field.flag().unwrap_or(mark.excuses()))),
        }
    }
    Ok(())
}

#[derive(Serialize, Default, PartialEq)]
struct FrontMatter<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    suite: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    base_url: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<Priority>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    areas: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    marks: &'a [Mark],
    #[serde(skip_serializing_if = "str::is_empty")]
    precondition: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
}

/// The text of the `.steps` file for a test.
pub fn to_file(content: &TestContent, suite: &str) -> anyhow::Result<String> {
    let front = FrontMatter {
        base_url: &content.base_url,
        priority: Some(content.priority).filter(|priority| *priority != Priority::default()),
        areas: &content.areas,
        marks: &content.marks,
        suite,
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
            marks: vec![Mark::AuthTest, Mark::KnownBug],
            base_url: "http://shop.test".into(),
            steps: vec!["Open /".into(), "Expect \"Paid\"".into()],
        };
        let test = Test::parse(&to_file(&content, "Smoke").unwrap(), "");
        assert_eq!((test.fault, test.content, test.suite), (None, content, "Smoke".into()));
    }

    #[test]
    fn front_matter_is_read_as_people_write_it() {
        let test = Test::parse(
            "---\nPriority: HIGH\nAreas: Cart, Login\nBase URL: http://a.test\nowner: qa\nKnown bug: SHOP-12\nquarantined: no\nauth: oauth\n---\nOpen /",
            "file",
        );
        assert_eq!(test.fault, None);
        assert_eq!(test.content.marks, [Mark::KnownBug]);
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
