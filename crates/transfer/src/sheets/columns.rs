//! Finds a sheet's header, and what each column holds.

use signoff_protocol::ColumnRole::{self, *};

const HIGHEST_HEADER: usize = 30;

/// Without spaces and punctuation, the likeliest first.
const NAMES: [(ColumnRole, &str); 10] = [
    (
        Title,
        "title testcasetitle testcasename testtitle testname casetitle casename tcname summary testsummary testcasesummary name testcase testcases scenarioname testscenario scenario test case testobjective testcasedescription titel titre titulo título",
    ),
    (
        Steps,
        "stepsstep testscriptstepbystepstep stepaction stepsactions teststeps steps teststep action actions stepstoexecute stepstoreproduce stepdescription teststepdescription stepdetails testprocedure procedure step teststepaction testactions executionsteps instructions testscriptplaintext testscriptbdd gherkindefinition schritte étapes etapes pasos passos",
    ),
    (
        Expected,
        "stepsexpectedresult testscriptstepbystepexpectedresult stepexpected stepsresult expectedresult expectedresults expected expectedoutcome expectedoutput expectedbehaviour expectedbehavior teststepresult testresult result erwartetesergebnis résultatattendu resultadoesperado",
    ),
    (Data, "testscriptstepbysteptestdata stepsdata testdata stepdata teststepdata data inputdata input"),
    (
        Id,
        "id v2id key issuekey testcaseid tcid testid caseid testkey testcasekey testcaseidentifier issueid tc testcaseno testcasenumber",
    ),
    (
        Folder,
        "sectionhierarchy folder testrepositorypath testrepositoryfolder section suite areapath module testsuite feature",
    ),
    (
        Description,
        "description objective testdescription testcasedescription summary testscenario scenario mission goals postconditions postcondition notes parameters",
    ),
    (Precondition, "precondition preconditions prerequisite prerequisites"),
    (Priority, "priority testpriority"),
    (Tags, "tags labels label tag component components"),
];

pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn rank(role: ColumnRole, name: &str) -> Option<usize> {
    let name = plain(name);
    NAMES.iter().find(|(own, _)| *own == role)?.1.split(' ').position(|known| known == name)
}

pub(super) struct Grid {
    pub name: String,
    pub header: Vec<String>,
    pub roles: Vec<ColumnRole>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    /// `mapping` gives columns other roles, by their names.
    pub fn new(name: String, mut rows: Vec<Vec<String>>, mapping: &[(String, ColumnRole)]) -> Option<Self> {
        rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let chosen = |name: &str| {
            mapping
                .iter()
                .find(|(own, _)| own.trim().to_lowercase() == name.trim().to_lowercase())
                .map(|(_, role)| *role)
        };
        let score = |row: &Vec<String>| {
            let is_known =
                |cell: &&String| chosen(cell).is_some() || NAMES.iter().any(|(role, _)| rank(*role, cell).is_some());
            (row.iter().filter(is_known).count(), row.iter().filter(|cell| !cell.trim().is_empty()).count())
        };
        let (place, _) = rows.iter().take(HIGHEST_HEADER).enumerate().rev().max_by_key(|(_, row)| score(row))?;
        let width = rows.iter().map(Vec::len).max()?;
        let mut rows = rows.split_off(place);
        let mut header = rows.remove(0);
        header.resize(width, String::new());
        header.iter_mut().zip(1..).for_each(|(name, number)| {
            *name = if name.trim().is_empty() { format!("Column {number}") } else { name.trim().into() }
        });
        let mut grid = Self { name, roles: vec![Ignored; width], header, rows };
        let cells = |column: usize| {
            grid.rows
                .iter()
                .filter_map(move |row| row.get(column))
                .map(|cell| cell.trim())
                .filter(|cell| !cell.is_empty())
        };
        // "Step" may count the steps, and "Result" may say how they went.
        let is_a_verdict = |cell: &str| {
            ["pass", "passed", "fail", "failed", "ok", "blocked", "notrun", "na", "skipped"]
                .contains(&plain(cell).as_str())
        };
        let suits = |role, column| match role {
            Steps => {
                cells(column).next().is_none()
                    || !cells(column)
                        .all(|cell| plain(cell).trim_start_matches("step").bytes().all(|byte| byte.is_ascii_digit()))
            }
            Expected if matches!(&*plain(&grid.header[column]), "result" | "testresult") => {
                cells(column).next().is_none() || !cells(column).all(is_a_verdict)
            }
            _ => true,
        };
        let mut roles: Vec<Option<ColumnRole>> = grid.header.iter().map(|name| chosen(name)).collect();
        for (role, _) in NAMES {
            let mut fitting = Vec::from_iter(
                (0..width)
                    .filter(|column| roles[*column].is_none() && suits(role, *column))
                    .filter_map(|column| Some((rank(role, &grid.header[column])?, column))),
            );
            fitting.sort();
            let room = if matches!(role, Title | Id | Folder | Priority) {
                usize::from(!roles.contains(&Some(role)))
            } else {
                width
            };
            fitting.into_iter().take(room).for_each(|(_, column)| roles[column] = Some(role));
        }
        grid.roles = roles.into_iter().map(|role| role.unwrap_or(Ignored)).collect();
        Some(grid)
    }

    /// The columns of a role, the likeliest first.
    pub fn columns(&self, role: ColumnRole) -> Vec<usize> {
        let mut own: Vec<usize> = (0..self.roles.len()).filter(|column| self.roles[*column] == role).collect();
        own.sort_by_key(|column| rank(role, &self.header[*column]));
        own
    }

    pub fn column_called(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|own| plain(own) == name)
    }
}
