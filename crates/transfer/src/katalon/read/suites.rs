//! Suites, collections, tag filters, and the data that they bind.

use anyhow::{Context, Result};
use roxmltree::Node;

use super::{Case, Project, all, expression_in, key_of, text};
use crate::groovy::Expression;

const MOST_ROWS: usize = 10_000;

pub struct Suite {
    pub id: String,
    pub description: String,
    pub members: Vec<Member>,
    /// The keys of the suites that a collection runs.
    pub suites: Vec<String>,
    /// Such as `tag=(smoke,daily) name=(login)`.
    pub filter: String,
}

pub struct Member {
    pub case: String,
    pub binding: Binding,
}

#[derive(Default)]
pub struct Binding {
    links: Vec<Link>,
    /// By the GUID of each variable.
    pub sources: Vec<(String, Source)>,
}

struct Link {
    guid: String,
    data: String,
    /// Such as `1-3` or `1,4`. Empty for all.
    rows: String,
    /// It is combined with every row of the others, and not with the row of its own number.
    multiplies: bool,
}

pub enum Source {
    /// The GUID of a link, and the name or the number of a column.
    Column(String, String),
    Value(Expression),
}

impl Suite {
    pub(super) fn read(id: &str, entity: Node) -> Result<Self> {
        let member = |link| {
            let binding = Binding::read(link, "testDataLink", "variableLink")?;
            Ok(Member { case: key_of(text(link, "testCaseId"), "Test Cases"), binding })
        };
        let runs = entity.descendants().filter(|node| node.has_tag_name("TestSuiteRunConfiguration"));
        Ok(Self {
            id: id.into(),
            description: text(entity, "description").trim().into(),
            members: all(entity, "testCaseLink")
                .filter(|link| text(*link, "isRun") != "false")
                .map(member)
                .collect::<Result<_>>()?,
            suites: runs
                .filter(|run| text(*run, "runEnabled") != "false")
                .map(|run| key_of(text(run, "testSuiteEntity"), "Test Suites"))
                .collect(),
            filter: text(entity, "filteringText").trim().to_lowercase(),
        })
    }

    /// Whether its filter takes the test case.
    pub fn takes(&self, case: &Case) -> bool {
        let (id, description) = (format!("test cases/{}", case.id.to_lowercase()), case.description.to_lowercase());
        let holds = |term: &str| {
            let (field, wanted) = term.split_once("=(").unwrap_or(("name", term));
            let mut wanted = wanted.split(',').map(str::trim);
            match field.trim() {
                "tag" | "tags" => wanted.all(|wanted| case.tags.iter().any(|tag| tag.to_lowercase().contains(wanted))),
                "id" | "ids" => wanted.any(|wanted| id.contains(wanted)),
                "name" => wanted.any(|wanted| id.rsplit('/').next().is_some_and(|name| name.contains(wanted))),
                "description" => wanted.any(|wanted| description.contains(wanted)),
                _ => false,
            }
        };
        !self.filter.is_empty() && self.filter.split(')').filter(|term| !term.trim().is_empty()).all(holds)
    }
}

impl Binding {
    pub(super) fn read(parent: Node, links: &str, variables: &str) -> Result<Self> {
        let link = |link| {
            let chosen = all(link, "iterationEntity").filter(|rows| text(*rows, "iterationType") != "ALL");
            Link {
                guid: text(link, "id").into(),
                data: text(link, "testDataId").into(),
                rows: chosen.map(|rows| text(rows, "value")).collect(),
                multiplies: text(link, "combinationType") == "MANY",
            }
        };
        let mut binding = Self { links: all(parent, links).map(link).collect(), sources: Vec::new() };
        for variable in all(parent, variables) {
            let source = match (text(variable, "type"), text(variable, "value")) {
                (_, "") | ("DEFAULT", _) => continue,
                ("SCRIPT_VARIABLE", value) => Source::Value(expression_in(value)?),
                (_, column) => Source::Column(text(variable, "testDataLinkId").into(), column.into()),
            };
            binding.sources.push((text(variable, "variableId").into(), source));
        }
        Ok(binding)
    }

    /// For each run, the cell of each of `columns`, which are a link and a column of it.
    pub fn rows(&self, columns: &[(&str, &str)], project: &Project) -> Result<Vec<Vec<String>>> {
        let mut runs: Vec<Vec<String>> = vec![vec![String::new(); columns.len()]];
        let used = self.links.iter().filter(|link| columns.iter().any(|(guid, _)| *guid == link.guid));
        let (paired, multiplying): (Vec<&Link>, Vec<&Link>) = used.partition(|link| !link.multiplies);
        anyhow::ensure!(
            columns.iter().all(|(guid, _)| self.links.iter().any(|link| link.guid == *guid)),
            "a variable is bound to data that is gone"
        );
        for (index, link) in paired.into_iter().chain(multiplying).enumerate() {
            let data = project.data(&link.data).with_context(|| link.data.clone())?;
            let is_within = |number: usize, range: &str| {
                let ends: Vec<usize> = range.split('-').filter_map(|end| end.trim().parse().ok()).collect();
                ends.first().is_some_and(|first| *first <= number) && ends.last().is_some_and(|last| number <= *last)
            };
            let is_chosen = |(_, number): &(_, usize)| {
                link.rows.is_empty() || link.rows.split(',').any(|range| is_within(*number, range))
            };
            let rows: Vec<&Vec<String>> = data.rows.iter().zip(1..).filter(is_chosen).map(|(row, _)| row).collect();
            let mut places = Vec::new();
            for (place, (_, column)) in columns.iter().enumerate().filter(|(_, (guid, _))| *guid == link.guid) {
                let by_number = || column.parse::<usize>().ok()?.checked_sub(1).filter(|at| *at < data.columns.len());
                let found = data.columns.iter().position(|name| name == column.trim()).or_else(by_number);
                places.push((place, found.with_context(|| format!("{} has no column {column}", link.data))?));
            }
            let filled = |run: &Vec<String>, row: &Vec<String>| {
                let mut run = run.clone();
                places.iter().for_each(|(place, column)| run[*place].clone_from(&row[*column]));
                run
            };
            runs = match index == 0 || link.multiplies {
                true => {
                    runs.iter().flat_map(|run| rows.iter().map(|row| filled(run, row))).take(MOST_ROWS + 1).collect()
                }
                false => runs.iter().zip(rows).map(|(run, row)| filled(run, row)).collect(),
            };
        }
        Ok(runs)
    }
}
