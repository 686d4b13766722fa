//! An `@playwright/test` project.

mod locators;
mod steps;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use heck::ToUpperCamelCase;
use serde_json::json;
use signoff_project::{Test, cell_value};
use signoff_protocol::{Mark, TestContent};
use signoff_steps::Value;
use text::{string, value};

use crate::selection::steps_of;
use crate::{Export, Selection, identifier, indented};

const TEMPLATE: [(&str, &str); 6] = [
    ("package.json", include_str!("template/package.json")),
    ("README.md", include_str!("template/README.md")),
    ("support/index.js", include_str!("template/support/index.js")),
    ("support/locators.js", include_str!("template/support/locators.js")),
    ("support/session.js", include_str!("template/support/session.js")),
    ("support/values.js", include_str!("template/support/values.js")),
];
/// What `support/index.js` exports.
const HELPERS: [&str; 16] = [
    "test",
    "expect",
    "choose",
    "container",
    "inside",
    "numberIn",
    "escaped",
    "regex",
    "phrase",
    "same",
    "secret",
    "textOf",
    "today",
    "totp",
    "valueBeside",
    "words",
];

struct Writer<'a> {
    selection: &'a Selection<'a>,
    /// The function for each reused test and keyword, by its title: its name, and its code or why it has none.
    flows: BTreeMap<String, (String, Result<String, String>)>,
    names: BTreeSet<String>,
    /// The functions that the file being written calls.
    called: BTreeSet<String>,
    export: Export,
}

fn imports(names: impl Iterator<Item = impl AsRef<str>>, from: &str) -> String {
    let names: Vec<String> = names.map(|name| name.as_ref().into()).collect();
    if names.is_empty() { String::new() } else { format!("import {{ {} }} from {};\n", names.join(", "), string(from)) }
}

fn helpers_in(code: &str, support: &str) -> String {
    let is_used = |name: &&str| {
        code.contains(&format!("{name}(")) || ["test", "expect"].contains(name) && code.contains(&format!("{name}."))
    };
    imports(HELPERS.into_iter().filter(is_used), &format!("{support}/index.js"))
}

impl Writer<'_> {
    /// The name of the function that plays these steps.
    fn flow(&mut self, test: &Test) -> Result<String> {
        let title = &test.content.title;
        if !self.flows.contains_key(title) {
            let name = identifier(title.to_upper_camel_case(), "run", &mut self.names);
            self.flows.insert(title.clone(), (name.clone(), Err("it runs itself".into())));
            let called = std::mem::take(&mut self.called);
            let body = steps_of(test).and_then(|steps| self.statements(&steps));
            let code = body.map(|body| {
                format!(
                    "// {title}\nexport async function {name}({{ page, session, values }}) {{\n{}}}\n",
                    indented(body, "  ")
                )
            });
            self.called = called;
            self.flows.insert(title.clone(), (name, code.map_err(|error| format!("{error:#}"))));
        }
        let (name, code) = &self.flows[title];
        code.as_ref().map_err(|error| anyhow::anyhow!("in \"{title}\": {error}"))?;
        self.called.insert(name.clone());
        Ok(name.clone())
    }

    fn test(&mut self, test: &Test, name: &str, lead: Option<&str>) -> String {
        let tags: Vec<String> = test
            .content
            .areas
            .iter()
            .map(|area| string(&format!("@{}", area.split_whitespace().collect::<Vec<_>>().join("-"))))
            .collect();
        let details = if tags.is_empty() { String::new() } else { format!("{{ tag: [{}] }}, ", tags.join(", ")) };
        let as_comments = || {
            test.content
                .steps
                .iter()
                .flat_map(|step| step.split(['\n', '\u{2028}', '\u{2029}']))
                .map(|line| format!("// {line}"))
        };
        let (kind, body) = match test.is(Mark::Manual) {
            true => (
                "test.skip",
                Vec::from_iter(["// A person carries this test out.".into()].into_iter().chain(as_comments())),
            ),
            false => {
                let body = steps_of(test).and_then(|steps| self.statements(&steps)).unwrap_or_else(|error| {
                    self.failing(&test.content, &error).into_iter().chain(as_comments()).collect()
                });
                (
                    if test.content.marks.iter().any(|mark| mark.excuses()) { "test.fixme" } else { "test" },
                    lead.map(String::from).into_iter().chain(body).collect(),
                )
            }
        };
        let body = indented(body, "  ");
        let fixtures =
            Vec::from_iter(["page", "session", "values"].into_iter().filter(|name| body.contains(name))).join(", ");
        format!("{kind}({name}, {details}async ({{ {fixtures} }}) => {{\n{body}}});\n")
    }

    fn failing(&mut self, case: &TestContent, error: &anyhow::Error) -> Vec<String> {
        let problem = format!("\"{}\" cannot be exported: {error:#}.", case.title);
        self.export.problems.extend((!self.export.problems.contains(&problem)).then(|| problem.clone()));
        vec![format!("throw new Error({});", string(&problem))]
    }

    fn tests(&mut self, case: &TestContent) -> Result<String> {
        let (runs, mut titles) = (self.selection.runs_of(case)?, BTreeSet::new());
        let title_of = |test: &Test| {
            (1..)
                .map(|number| {
                    if number == 1 { test.content.title.clone() } else { format!("{} ({number})", test.content.title) }
                })
                .find(|title| titles.insert(title.clone()))
                .unwrap_or_default()
        };
        let named: Vec<(String, &Test)> = runs.iter().map(title_of).zip(&runs).collect();
        if case.data.is_empty() {
            return Ok(
                Vec::from_iter(named.iter().map(|(title, test)| self.test(test, &string(title), None))).join("\n")
            );
        }
        let table = self.selection.table(&case.data)?;
        anyhow::ensure!(!table.rows.is_empty(), "the test data \"{}\" has no rows", table.name);
        let rows = table
            .rows
            .iter()
            .map(|row| object(table.columns.iter().zip(row.iter().map(|cell| cell_value(cell)))) + ",");
        let name = |title: &str| format!("{} + ` [row ${{index + 1}}]`", string(title));
        let tests = Vec::from_iter(
            named.iter().map(|(title, test)| self.test(test, &name(title), Some("values.fallBackOn(row);"))),
        );
        Ok(format!(
            "const rows = [\n{}];\n\nfor (const [index, row] of rows.entries()) {{\n{}}}\n",
            indented(rows, "  "),
            indented(tests, "  ")
        ))
    }

    fn spec(&mut self, file: &str, case: &TestContent) -> (String, Vec<u8>) {
        let path = format!("tests/{}.spec.js", file.strip_prefix("tests/").unwrap_or(file).trim_end_matches(".steps"));
        let support = format!("{}support", "../".repeat(path.matches('/').count()));
        let tests = self.tests(case).unwrap_or_else(|error| {
            format!("test({}, () => {{\n{}}});\n", string(&case.title), indented(self.failing(case, &error), "  "))
        });
        let site = if case.base_url.is_empty() {
            String::new()
        } else {
            format!("test.use({{ baseURL: process.env.BASE_URL ?? {} }});\n\n", string(&case.base_url))
        };
        let code = site + &tests;
        let flows = imports(std::mem::take(&mut self.called).into_iter(), &format!("{support}/flows.js"));
        (path, format!("{}{flows}\n{code}", helpers_in(&code, &support)).into())
    }
}

/// A value with tokens is a function, so that it is worked out when a test needs it.
fn object<'a>(entries: impl Iterator<Item = (&'a String, Value)>) -> String {
    let entry = |(name, own): (&String, Value)| {
        format!("{}: {}{}", string(name), if own.as_literal().is_some() { "" } else { "(values) => " }, value(&own))
    };
    format!("{{ {} }}", Vec::from_iter(entries.map(entry)).join(", "))
}

fn configuration(selection: &Selection, export: &mut Export) -> Result<()> {
    let environment = selection.environment().cloned().unwrap_or_default();
    let parsed = |template: &String| Value::parse(template).unwrap_or(Value::literal(template));
    let mut settings = vec![format!(
        "baseURL: process.env.BASE_URL{},",
        if environment.base_url.is_empty() { String::new() } else { format!(" ?? {}", string(&environment.base_url)) }
    )];
    let (width, height) = if environment.viewport.is_empty() {
        (1280, 720)
    } else {
        signoff_project::read_viewport(&environment.viewport)?
    };
    settings.extend([
        format!("viewport: {{ width: {width}, height: {height} }},"),
        "actionTimeout: 10_000,".into(),
        "launchOptions: { executablePath: process.env.BROWSER_PATH },".into(),
    ]);
    settings.extend(environment.allow_untrusted_certificates.then(|| "ignoreHTTPSErrors: true,".into()));
    if !environment.headers.is_empty() || !environment.basic_login.is_empty() {
        export.notes.insert("The environment's headers and basic login are not exported. Set extraHTTPHeaders and httpCredentials in playwright.config.js.".into());
    }
    let config = format!(
        "import {{ defineConfig }} from '@playwright/test';\n\nexport default defineConfig({{\n  testDir: 'tests',\n  timeout: 120_000,\n  use: {{\n{}  }},\n}});\n",
        indented(settings, "    ")
    );
    let variables = format!(
        "export const variables = {};\nexport const mailDomain = {};\n",
        object(environment.variables.iter().map(|(name, template)| (name, parsed(template)))),
        json!(Some(&*environment.mail_domain).filter(|domain| !domain.is_empty()).unwrap_or("example.com"))
    );
    let needed = ["secret", "today", "totp"].into_iter().filter(|name| variables.contains(&format!("{name}(")));
    export.files.extend([
        ("playwright.config.js".into(), config.into()),
        ("support/environment.js".into(), (imports(needed, "./values.js") + &variables).into()),
    ]);
    Ok(())
}

pub fn export(selection: &Selection) -> Result<Export> {
    let mut writer = Writer {
        selection,
        flows: BTreeMap::new(),
        names: BTreeSet::new(),
        called: BTreeSet::new(),
        export: Export::default(),
    };
    for (file, case) in
        selection.cases.iter().filter(|(_, case)| !case.marks.contains(&Mark::CalledOnly) || selection.cases.len() == 1)
    {
        let (path, code) = writer.spec(file, case);
        writer.export.files.insert(path, code);
    }
    let Writer { flows, mut export, .. } = writer;
    let flows = Vec::from_iter(flows.into_values().filter_map(|(_, code)| code.ok())).join("\n");
    export.files.extend(
        (!flows.is_empty())
            .then(|| ("support/flows.js".into(), format!("{}\n{flows}", helpers_in(&flows, ".")).into())),
    );
    export.files.extend(TEMPLATE.map(|(path, text)| (path.into(), text.into())));
    export.files.extend(selection.files_for("files")?);
    configuration(selection, &mut export).map(|()| export)
}
