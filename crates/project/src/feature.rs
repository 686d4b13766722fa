//! Gherkin: a feature is one test case, which runs as its scenarios.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gherkin::{Feature, GherkinEnv, Scenario};
use signoff_protocol::{Mark, TestContent};
use signoff_steps::{Document, Line, LineKind, NotAStep, Step, parse_line};

use crate::Test;
use crate::table::cell_value;

const MOST_SCENARIOS: usize = 10_000;

/// The parser is stricter than Gherkin about spaces, backslashes in cells and a doc string's type. Lines keep their numbers.
fn as_the_parser_wants(source: &str) -> String {
    let mut fence = None;
    let line = |whole: &str| {
        let line = whole.trim();
        match (fence, ["\"\"\"", "```"].into_iter().find(|fence| line.starts_with(fence))) {
            (Some(open), closer) if closer != Some(open) => format!("{whole}\n"),
            (open, Some(marker)) => {
                fence = open.xor(Some(marker));
                format!("{marker}\n")
            }
            _ if line.starts_with('|') => {
                let (mut row, mut characters) = (String::new(), line.chars().peekable());
                let mut end = 0;
                while let Some(character) = characters.next() {
                    row.push(character);
                    match character {
                        '\\' => row.push(characters.next_if(|next| "\\|n".contains(*next)).unwrap_or('\\')),
                        '|' => end = row.len(),
                        _ => {}
                    }
                }
                // A last cell that was not closed is left for the parser to refuse, and is not dropped.
                format!("{}\n", if row[end..].trim_start().starts_with('#') { &row[..end] } else { &row })
            }
            _ => format!("{line}\n"),
        }
    };
    source.replace("\r\n", "\n").split(['\n', '\r']).map(line).collect()
}

fn parse(source: &str) -> Result<Feature> {
    let feature = Feature::parse(as_the_parser_wants(source), GherkinEnv::default()).map_err(|error| {
        let said = error.to_string();
        let number = said.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse::<usize>().ok());
        // The parser may have gone on to the empty lines after it.
        let lines = (1..).zip(source.lines()).take(number.unwrap_or(0)).filter(|(_, line)| !line.trim().is_empty());
        match lines.last() {
            Some((number, line)) => anyhow!("it is not Gherkin at line {number}, \"{:.80}\"", line.trim()),
            None => anyhow!("it is not Gherkin. {said}"),
        }
    })?;
    // To Gherkin, a step or a scenario with a slip in its keyword is only a description, and would silently not run.
    let scenarios = feature.scenarios.iter().chain(feature.rules.iter().flat_map(|rule| &rule.scenarios));
    let backgrounds = feature.background.iter().chain(feature.rules.iter().flat_map(|rule| &rule.background));
    let above_steps = scenarios.map(|one| &one.description).chain(backgrounds.map(|one| &one.description));
    let slips = above_steps
        .map(|text| (text, &["given ", "when ", "then "][..]))
        .chain([(&feature.description, &["scenario", "background"][..])]);
    for (description, keywords) in slips {
        let is_a_slip = |line: &&str| {
            keywords.iter().any(|keyword| {
                let line = line.to_lowercase();
                let first = line.split([' ', ':']).next().unwrap_or_default();
                let is_misspelt = strsim::damerau_levenshtein(first, keyword.trim()) == 1
                    && !["the", "they", "them", "than", "give", "gives", "scenarios"].contains(&first);
                (line.starts_with(keyword) || is_misspelt) && (keyword.ends_with(' ') || line.contains(':'))
            })
        };
        if let Some(line) = description.iter().flat_map(|text| text.lines()).map(str::trim).find(is_a_slip) {
            bail!(
                "Gherkin would pass over \"{line}\". Write its keyword as Given, When, Then, Background: or Scenario:"
            );
        }
    }
    Ok(feature)
}

/// The test case for a feature, with `content`'s other fields.
pub fn feature_content(source: &str, content: TestContent) -> Result<TestContent> {
    let title = parse(source)?.name;
    let title = if title.trim().is_empty() { content.title.clone() } else { title };
    let content = TestContent { title, gherkin: source.trim_end().into(), steps: Vec::new(), ..content };
    scenarios_of(&Test::stored(content.clone())).map(|_| content)
}

/// A test for each scenario, and for each row of an outline's examples.
pub fn scenarios_of(test: &Test) -> Result<Vec<Test>> {
    let feature = parse(&test.content.gherkin)?;
    let own = feature.scenarios.iter().map(|scenario| (None, scenario));
    let ruled = feature.rules.iter().flat_map(|rule| rule.scenarios.iter().map(move |scenario| (Some(rule), scenario)));
    let mut tests = Vec::new();
    for (rule, scenario) in own.chain(ruled) {
        let background = feature
            .background
            .iter()
            .chain(rule.into_iter().flat_map(|rule| &rule.background))
            .flat_map(|background| &background.steps);
        for Example { number, values, tags } in examples_of(scenario)? {
            let fill = |text: &str| filled(text, &values);
            let own_lines = scenario.steps.iter().map(|step| line_of(step, &values));
            let lines: Vec<Line> = background
                .clone()
                .filter(|_| !scenario.steps.is_empty())
                .map(|step| line_of(step, &[]))
                .chain(own_lines)
                .collect();
            let tags = feature
                .tags
                .iter()
                .chain(rule.into_iter().flat_map(|rule| &rule.tags))
                .chain(&scenario.tags)
                .chain(tags);
            let tags: Vec<String> = tags.map(|tag| tag.trim_start_matches('@').into()).collect();
            let name = Some(fill(&scenario.name))
                .filter(|name| !name.trim().is_empty())
                .unwrap_or_else(|| format!("{}, line {}", test.content.title, scenario.position.line));
            let content = TestContent {
                title: number.map_or(name.clone(), |number| format!("{name} [example {number}]")),
                marks: tags
                    .iter()
                    .filter_map(|tag| tag.parse().ok())
                    .filter(|mark| *mark != Mark::AuthTest)
                    .chain(test.content.marks.clone())
                    .collect(),
                areas: tags.into_iter().chain(test.content.areas.clone()).collect(),
                steps: lines.iter().map(|line| line.text.clone()).collect(),
                gherkin: String::new(),
                ..test.content.clone()
            };
            tests.push(Test {
                content,
                document: Document { lines, ..Document::default() },
                fault: None,
                ..test.clone_bare()
            });
            ensure!(tests.len() <= MOST_SCENARIOS, "it has more than {MOST_SCENARIOS} scenarios");
        }
    }
    ensure!(!tests.is_empty(), "it has no scenario");
    Ok(tests)
}

struct Example<'a> {
    number: Option<usize>,
    values: Vec<(&'a str, &'a str)>,
    tags: &'a [String],
}

fn examples_of(scenario: &Scenario) -> Result<Vec<Example<'_>>> {
    let mut all = Vec::new();
    for examples in &scenario.examples {
        if let Some((header, rows)) = examples.table.as_ref().and_then(|table| table.rows.split_first()) {
            refuse_a_misspelt_column(scenario, header)?;
            rows.iter().for_each(|row| {
                all.push(Example {
                    number: Some(all.len() + 1),
                    values: header
                        .iter()
                        .zip(row)
                        .map(|(name, cell)| (name.trim(), cell.trim_matches(is_padding)))
                        .collect(),
                    tags: &examples.tags,
                })
            });
        }
    }
    all.extend(scenario.examples.is_empty().then_some(Example { number: None, values: Vec::new(), tags: &[] }));
    Some(all)
        .filter(|all| !all.is_empty())
        .with_context(|| format!("the outline on line {} has no examples", scenario.position.line))
}

/// `<b>` may be only text, but not while it is nearly a column's name.
fn refuse_a_misspelt_column(scenario: &Scenario, header: &[String]) -> Result<()> {
    let names = scenario.steps.iter().flat_map(|step| step.value.split('<').skip(1));
    let names: Vec<&str> = names.filter_map(|rest| Some(rest.split_once('>')?.0)).collect();
    for name in names.iter().filter(|name| header.iter().all(|column| column.trim() != **name)) {
        let is_meant = |column: &&String| {
            strsim::normalized_damerau_levenshtein(&column.trim().to_lowercase(), &name.to_lowercase()) >= 0.6
        };
        if let Some(column) = header.iter().find(is_meant) {
            bail!(
                "the outline on line {} has <{name}>, and its column is called {}",
                scenario.position.line,
                column.trim()
            );
        }
    }
    Ok(())
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() && character != '\n'
}

fn filled(text: &str, values: &[(&str, &str)]) -> String {
    let fill = |piece: &str| {
        let found = values.iter().find_map(|(name, value)| Some((piece.strip_suffix(&format!("<{name}>"))?, value)));
        found.map_or(piece.to_string(), |(before, value)| format!("{before}{value}"))
    };
    text.split_inclusive('>').map(fill).collect()
}

/// A step runs once for each row of its table, with the columns as variables. A doc string is `{{text}}`.
fn line_of(step: &gherkin::Step, values: &[(&str, &str)]) -> Line {
    // Between quotes, an example's own quote must not end the value.
    let quoted: Vec<String> = values.iter().map(|(_, value)| cell_value(value).template()).collect();
    let quoted: Vec<(&str, &str)> =
        values.iter().map(|(name, _)| *name).zip(quoted.iter().map(String::as_str)).collect();
    let pieces = step
        .value
        .split('"')
        .enumerate()
        .map(|(index, piece)| filled(piece, if index % 2 == 1 { &quoted } else { values }));
    let text = pieces.collect::<Vec<_>>().join("\"").trim().to_string();
    let value = |cell: &str| cell_value(&filled(cell.trim_matches(is_padding), values));
    let script = step.docstring.as_ref().map(|text| filled(doc_string(text), values));
    let mut line = Line {
        number: step.position.line,
        kind: parse_line(&text).map_or_else(
            |error| {
                LineKind::NotAStep(NotAStep {
                    reason: error.reason.or(Some("no keyword defines it".into())),
                    nearest: None,
                })
            },
            LineKind::Steps,
        ),
        text,
        rows: Vec::new(),
    };
    if matches!(&line.kind, LineKind::Steps(steps) if matches!(steps[..], [.., Step::RunScript(_)])) {
        let missing = LineKind::NotAStep(NotAStep::because("the script goes below this line, as a doc string"));
        line.kind = script.map_or(missing, |script| LineKind::Steps(vec![Step::RunScript(script)]));
        return line;
    }
    match step.table.as_ref().and_then(|table| table.rows.split_first()) {
        // With no header to name them, the cells are one list.
        Some((cells, [])) => line.rows = cells.iter().map(|cell| vec![("item".into(), value(cell))]).collect(),
        Some((header, rows)) => {
            line.rows = rows
                .iter()
                .map(|row| {
                    header.iter().map(|name| filled(name, values)).zip(row.iter().map(|cell| value(cell))).collect()
                })
                .collect()
        }
        None => line.rows.extend(script.map(|text| vec![("text".into(), cell_value(&text))])),
    }
    line
}

/// The parser leaves the ends of the opening line and of the last.
fn doc_string(raw: &str) -> &str {
    let text = raw.split_once('\n').map_or(raw, |(_, text)| text);
    text.trim_end_matches([' ', '\t']).strip_suffix('\n').unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scenarios(source: &str) -> Result<Vec<String>, String> {
        let content = feature_content(source, TestContent::default()).map_err(|error| error.to_string())?;
        let shown = |test: Test| {
            let steps: Vec<String> =
                test.document.with_keywords(&[]).steps().map(|(line, step)| format!("{line} {step}")).collect();
            format!("{} {:?}: {}", test.content.title, test.content.areas, steps.join("; "))
        };
        Ok(scenarios_of(&Test::stored(content)).unwrap().into_iter().map(shown).collect())
    }

    #[test]
    fn backgrounds_outlines_tables_and_tags_come_together() {
        let source = "# language: de\n@shop\nFunktionalität: Kasse\nGrundlage:\nAngenommen Open /\n@smoke\nSzenariogrundriss: Mit <name>\nWenn Type {{value}} into {{field}}\n| field | value |\n| Name | <name> |\nDann Expect \"Hi <name>\"\nBeispiele:\n| name |\n| A\"a |";
        assert_eq!(
            scenarios(source).unwrap(),
            [r#"Mit A"a [example 1] ["shop", "smoke"]: 5 Open /; 8 Type "A\"a" into "Name"; 11 Expect "Hi A\"a""#]
        );
    }

    #[test]
    fn a_backslash_in_a_cell_and_a_doc_strings_type_are_read() {
        let source = "Feature: f\u{a0}\nScenario: a\nGiven Expect {{text}}\n  ```xml\n  <a/>\n  ```\nAnd Expect {{item}}\n| C:\\dir\\ | # note";
        assert_eq!(scenarios(source).unwrap(), [r#"a []: 3 Expect "<a/>"; 7 Expect "C:\dir\\""#]);
    }

    #[test]
    fn what_would_silently_not_run_is_an_error() {
        for (body, saying) in [
            ("Scenario: a\ngiven Open /\nThen Expect \"x\"", "would pass over \"given Open /\""),
            ("scenario: a\nScenario: b\nGiven Open /", "would pass over \"scenario: a\""),
            ("Scenario Outline: a\nGiven Open <x>\nExamples:\n| x |", "has no examples"),
            ("", "has no scenario"),
            ("Scenario: a\nThne Expect \"x\"\nGiven Open /", "would pass over \"Thne Expect"),
            ("Scenario: a\nGiven Open /\nTehn Expect \"x\"", "at line 4, \"Tehn Expect"),
            ("Scenario Outline: a\nThen Expect no \"<wrod>\"\nExamples:\n| word |\n| a |", "its column is called word"),
        ] {
            let error = scenarios(&format!("Feature: f\n{body}\n")).unwrap_err();
            assert!(error.contains(saying), "{error}");
        }
    }
}
