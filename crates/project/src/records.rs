//! What each kind of record holds. A field's comment is what a model and a person read about it.

use anyhow::{Error, Result, ensure};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use signoff_protocol::{Id, Kind, TestContent};
use signoff_steps::{Document, Phrase, Step};

use crate::{App, DynamicApp, Tunnel};
use crate::{Schedule, Table, Test, TestFile};

pub trait Content: Serialize + DeserializeOwned + JsonSchema + Clone + Send + Sync + 'static {
    const KIND: Kind;

    fn name(&self) -> String;

    /// In a line, for a list.
    fn about(&self) -> String;

    /// Tidies it, or says what is wrong with it.
    fn checked(self) -> Result<Self>;
}

/// Runs `$body` with `$content` as the type of that kind's records.
macro_rules! for_kind {
    ($kind:expr, $content:ident => $body:expr) => {
        for_kind!($kind, $content, $body, Folder Folder, Suite Suite, TestData Table, File TestFile, Keyword Keyword, Requirement Requirement, Milestone Milestone, Schedule Schedule, Workflow Workflow, Defect Defect, App App, DynamicApp DynamicApp, Tunnel Tunnel)
    };
    ($kind:expr, $content:ident, $body:expr, $($variant:ident $type:ident),+) => {
        match $kind { $(Kind::$variant => { type $content = $type; $body })+ }
    };
}

/// A record of a kind that is known only now, tidied, with its name and its line for a list.
pub fn checked_record(kind: Kind, content: Value) -> Result<(Value, String, String)> {
    for_kind!(kind, Known => {
        let content = serde_json::from_value::<Known>(content)?.checked()?;
        Ok((serde_json::to_value(&content)?, content.name(), content.about()))
    })
}

pub(crate) fn tidy_name(name: &str, of: &str) -> Result<String> {
    const LONGEST: usize = 200;
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!((1..=LONGEST).contains(&name.chars().count()), "{of} has from 1 to {LONGEST} characters.");
    Ok(name)
}

/// `Checkout/Coupons`, however its slashes were written. Empty for the top.
pub fn tidy_path(path: &str) -> Result<String> {
    let parts: Vec<String> = path
        .split(['/', '\\'])
        .filter(|part| !part.trim().is_empty())
        .map(|part| tidy_name(part, "A folder's name"))
        .collect::<Result<_>>()?;
    ensure!(parts.len() <= 20, "Folders go at most 20 deep.");
    Ok(parts.join("/"))
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Folder {
    /// Such as Checkout/Coupons.
    pub path: String,
}

impl Content for Folder {
    const KIND: Kind = Kind::Folder;

    fn name(&self) -> String {
        self.path.clone()
    }

    fn about(&self) -> String {
        String::new()
    }

    fn checked(self) -> Result<Self> {
        let path = tidy_path(&self.path)?;
        ensure!(!path.is_empty(), "Give the folder a name.");
        Ok(Self { path })
    }
}

/// An ordered set of test cases. A test case can be in several.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    pub name: String,
    /// The folder that it is in.
    #[serde(default)]
    pub path: String,
    #[serde(default)]
    pub description: String,
}

impl Content for Suite {
    const KIND: Kind = Kind::Suite;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        [self.path.as_str(), &self.description].join(" ").trim().into()
    }

    fn checked(self) -> Result<Self> {
        Ok(Self { name: tidy_name(&self.name, "A suite's name")?, path: tidy_path(&self.path)?, ..self })
    }
}

/// A phrase that tests and features can use as a step. It is also how a Gherkin step is defined.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keyword {
    /// With each parameter in braces, as in: Log in as {user} with {password}
    pub phrase: String,
    /// One step to an item. A parameter is {{user}} here.
    #[serde(default)]
    pub steps: Vec<String>,
    /// In place of steps: JavaScript for the page, which has the parameters in `args` and fails by throwing.
    #[serde(default)]
    pub script: String,
    #[serde(default)]
    pub description: String,
}

impl Keyword {
    /// As it is played, and as its file has it.
    pub fn as_test(&self) -> Test {
        let steps = if self.script.is_empty() {
            self.steps.clone()
        } else {
            vec![Step::RunScript(self.script.clone()).to_string()]
        };
        Test::stored(TestContent {
            title: self.phrase.clone(),
            description: self.description.clone(),
            steps,
            ..TestContent::default()
        })
    }

    pub(crate) fn of(test: Test) -> Result<Self> {
        test.fault.map_or(Ok(()), |fault| Err(Error::msg(fault)))?;
        Self {
            phrase: test.content.title,
            steps: test.content.steps,
            script: String::new(),
            description: test.content.description,
        }
        .checked()
    }
}

impl Content for Keyword {
    const KIND: Kind = Kind::Keyword;

    fn name(&self) -> String {
        self.phrase.clone()
    }

    fn about(&self) -> String {
        self.description.clone()
    }

    fn checked(mut self) -> Result<Self> {
        self.phrase = Phrase::parse(&tidy_name(&self.phrase, "A phrase")?)
            .map_err(|error| anyhow::anyhow!("That phrase cannot be used: {error}."))?
            .text;
        let document = Document::parse(&self.steps.join("\n"));
        self.steps = document.lines.iter().map(|line| line.text.clone()).collect();
        self.script = self.script.trim().into();
        ensure!(self.steps.is_empty() != self.script.is_empty(), "A keyword has either steps or a script.");
        if let ([_], Some((_, Step::RunScript(script)))) = (&self.steps[..], document.steps().next()) {
            (self.steps, self.script) = (Vec::new(), script.clone());
        }
        Ok(self)
    }
}

/// Something that the product must do, which test cases cover.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub title: String,
    /// Such as SHOP-12.
    #[serde(default)]
    pub key: String,
    #[serde(default)]
    pub description: String,
    /// The name of its sprint.
    #[serde(default)]
    pub sprint: String,
    /// The name of its release.
    #[serde(default)]
    pub release: String,
    /// Where it is in a tracker.
    #[serde(default)]
    pub url: String,
}

fn web_link(url: &str) -> Result<String> {
    ensure!(
        url.trim().is_empty() || crate::origin_of(url.trim()).is_some_and(|origin| origin.starts_with("http")),
        "\"{url}\" is not a web address."
    );
    Ok(url.trim().into())
}

impl Content for Requirement {
    const KIND: Kind = Kind::Requirement;

    fn name(&self) -> String {
        if self.key.is_empty() { &self.title } else { &self.key }.clone()
    }

    fn about(&self) -> String {
        let parts = [&self.title, &self.sprint, &self.release].into_iter().skip(usize::from(self.key.is_empty()));
        parts.filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join(" · ")
    }

    fn checked(self) -> Result<Self> {
        let optional = |name: &str, of| if name.trim().is_empty() { Ok(String::new()) } else { tidy_name(name, of) };
        Ok(Self {
            title: tidy_name(&self.title, "A title")?,
            key: optional(&self.key, "A key")?,
            sprint: optional(&self.sprint, "A sprint's name")?,
            release: optional(&self.release, "A release's name")?,
            url: web_link(&self.url)?,
            description: self.description,
        })
    }
}

/// A sprint or a release. A requirement belongs to it by naming it.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    pub name: String,
    pub kind: MilestoneKind,
    /// As 2027-03-01.
    #[serde(default)]
    pub starts: String,
    #[serde(default)]
    pub ends: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum MilestoneKind {
    #[default]
    Release,
    Sprint,
}

impl Content for Milestone {
    const KIND: Kind = Kind::Milestone;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        let kind = if self.kind == MilestoneKind::Sprint { "Sprint" } else { "Release" };
        let dated = |word: &str, date: &str| if date.is_empty() { String::new() } else { format!(" {word} {date}") };
        format!("{kind}{}{}", dated("from", &self.starts), dated("until", &self.ends))
    }

    fn checked(self) -> Result<Self> {
        let date = |text: &str| match text.trim() {
            "" => Ok(String::new()),
            text => text
                .parse::<jiff::civil::Date>()
                .map(|date| date.to_string())
                .map_err(|_| anyhow::anyhow!("\"{text}\" is not a date such as 2027-03-01.")),
        };
        let (starts, ends) = (date(&self.starts)?, date(&self.ends)?);
        ensure!(ends.is_empty() || starts <= ends, "It cannot end before it starts.");
        Ok(Self { name: tidy_name(&self.name, "A name")?, starts, ends, ..self })
    }
}

/// A saved task, whose changes are proposed together.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Workflow {
    pub name: String,
    /// One to an item: a slash command, or something for the model to work out.
    pub steps: Vec<String>,
}

impl Content for Workflow {
    const KIND: Kind = Kind::Workflow;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        self.steps.join("; ")
    }

    fn checked(mut self) -> Result<Self> {
        self.steps.retain(|step| !step.trim().is_empty());
        ensure!((1..=100).contains(&self.steps.len()), "A workflow has from 1 to 100 steps.");
        Ok(Self { name: tidy_name(&self.name, "A workflow's name")?, ..self })
    }
}

/// A tracker's bug, as far as the project knows of it.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Defect {
    pub key: String,
    pub title: String,
    #[serde(default)]
    pub url: String,
    /// The result or the ledger's entry that it was filed from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bug: Option<Id>,
}

impl Content for Defect {
    const KIND: Kind = Kind::Defect;

    fn name(&self) -> String {
        self.key.clone()
    }

    fn about(&self) -> String {
        self.title.clone()
    }

    fn checked(self) -> Result<Self> {
        Ok(Self { key: tidy_name(&self.key, "A key")?, url: web_link(&self.url)?, ..self })
    }
}
