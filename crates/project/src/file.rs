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
    /// The suites that its file names.
    pub suites: Vec<String>,
    /// The row of data that it runs with: each column, with a template of its value.
    pub row: Vec<(String, String)>,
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

    /// A `.steps` or a `.feature` file. A feature's last line may hold what front matter would.
    pub fn read(source: &str, default_title: &str, is_a_feature: bool) -> Self {
        if !is_a_feature {
            return Self::parse(source, default_title);
        }
        let (gherkin, settings) = source.rsplit_once(FEATURE_SETTINGS).unwrap_or((source, ""));
        let mut test = Self::stored(TestContent { title: default_title.into(), ..TestContent::default() });
        let read = read_front_matter(settings, &mut test.content, &mut test.suites);
        match read.and_then(|()| crate::feature_content(&gherkin.replace("\r\n", "\n"), test.content.clone())) {
            Ok(content) => Self { content, ..test },
            Err(error) => Self { fault: Some(error.to_string()), ..test },
        }
    }

    /// Without what it says, which for a feature is long.
    pub(crate) fn clone_bare(&self) -> Self {
        Self { suites: self.suites.clone(), path: self.path.clone(), ..Self::default() }
    }

    pub fn is(&self, mark: Mark) -> bool {
        self.content.marks.contains(&mark)
    }

    /// As the object repository knows them.
    pub fn targets(&self) -> Vec<String> {
        self.document.steps().flat_map(|(_, step)| step.targets()).map(|target| target.to_string()).collect()
    }

    /// A feature's steps are not read here, so it may.
    pub fn may_run_others(&self) -> bool {
        !self.content.gherkin.is_empty()
            || self.document.steps().flat_map(|(_, step)| step.with_inner()).any(Step::runs_others)
    }

    /// Those that its `Run the test` steps name.
    pub fn titles_run(&self) -> Vec<String> {
        let title = |step: &Step| {
            if let Step::RunTest { title, .. } = step { title.as_literal().map(String::from) } else { None }
        };
        self.document.steps().flat_map(|(_, step)| step.with_inner()).filter_map(title).collect()
    }

    pub fn runs(&self, title: &str) -> bool {
        self.titles_run().iter().any(|other| other.to_lowercase() == title.to_lowercase())
    }

    pub fn parse(source: &str, default_title: &str) -> Self {
        let document = Document::parse(source);
        let mut content = TestContent {
            title: document.title.as_deref().unwrap_or(default_title).split_whitespace().collect::<Vec<_>>().join(" "),
            steps: document.lines.iter().map(|line| line.text.clone()).collect(),
            ..TestContent::default()
        };
        let mut suites = Vec::new();
        let fault =
            document.front_matter.as_deref().and_then(|yaml| read_front_matter(yaml, &mut content, &mut suites).err());
        Self {
            content,
            document,
            suites,
            row: Vec::new(),
            path: None,
            fault: fault.map(|cause| format!("the front matter cannot be read: {cause}")),
        }
    }
}

/// Keys that Signoff does not know are the team's own notes, and are left alone.
fn read_front_matter(source: &str, content: &mut TestContent, suites: &mut Vec<String>) -> anyhow::Result<()> {
    for field in crate::yaml::fields(source).map_err(Error::msg)? {
        match field.plain_key.as_str() {
            "description" => content.description = field.text()?,
            "precondition" => {
                content.precondition = field.text().or_else(|_| field.list().map(|items| items.join("\n")))?
            }
            "baseurl" => content.base_url = field.text()?,
            "priority" => content.priority = field.text()?.parse().map_err(Error::msg)?,
            "areas" | "tags" => content.areas.extend(field.list()?),
            "suite" => suites.extend(Some(field.text()?).filter(|name| !name.is_empty())),
            "suites" => suites.extend(field.list()?),
            "path" | "folder" => content.path = field.text()?,
            "reference" => content.reference = field.text().unwrap_or_default(),
            "data" => content.data = field.text()?,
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
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    suites: &'a [&'a str],
    #[serde(skip_serializing_if = "str::is_empty")]
    path: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    data: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    reference: &'a str,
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

const FEATURE_SETTINGS: &str = "\n# signoff: ";

/// `None` if it would say nothing.
fn front_matter<'a>(content: &'a TestContent, suites: &'a [&'a str]) -> Option<FrontMatter<'a>> {
    let front = FrontMatter {
        path: &content.path,
        data: &content.data,
        reference: &content.reference,
        base_url: &content.base_url,
        priority: Some(content.priority).filter(|priority| *priority != Priority::default()),
        areas: &content.areas,
        marks: &content.marks,
        suites,
        precondition: &content.precondition,
        description: &content.description,
    };
    (front != FrontMatter::default()).then_some(front)
}

/// The text of a test's `.steps` or `.feature` file.
pub fn to_file(content: &TestContent, suites: &[&str]) -> anyhow::Result<String> {
    if !content.gherkin.is_empty() {
        let settings = front_matter(content, suites).map(|front| serde_json::to_string(&front)).transpose()?;
        return Ok(format!(
            "{}{}\n",
            content.gherkin,
            settings.map(|settings| format!("\n{FEATURE_SETTINGS}{settings}")).unwrap_or_default()
        ));
    }
    let front = front_matter(content, suites).map(|front| serde_saphyr::to_string(&front)).transpose()?;
    let front = front.map(|front| format!("---\n{front}---\n")).unwrap_or_default();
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
            path: "A: b".into(),
            data: "007".into(),
            gherkin: String::new(),
            reference: "007".into(),
        };
        let test = Test::parse(&to_file(&content, &["Smoke, daily"]).unwrap(), "");
        assert_eq!((test.fault, &test.content, test.suites), (None, &content, vec!["Smoke, daily".to_string()]));
        let feature = crate::feature_content("Feature: F\nScenario: S\nGiven Open /", content).unwrap();
        assert_eq!(Test::read(&to_file(&feature, &[]).unwrap(), "", true).content, feature);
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
