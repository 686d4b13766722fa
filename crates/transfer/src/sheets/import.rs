//! From the rows of a sheet to test cases.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use signoff_project::{Names, Snapshot, Test, feature_content, rows_of_csv, sheets_of, tidy_path};
use signoff_protocol::{ColumnRole, Mark, Priority, SheetColumn, TestContent};
use signoff_steps::Step;

use super::cells::{lines_of, text_of};
use super::columns::{Grid, plain};

const ONLY_A_HEADER: &str = "it has a header, and no test case below it";
const MOST_ROWS: usize = 200_000;
const MOST_COLUMNS: usize = 500;

/// The sheets that hold test cases, or if none seems to, the first.
fn grids_of(file: &[u8], mapping: &[(String, ColumnRole)]) -> Result<Vec<Grid>> {
    ensure!(
        !file.starts_with(b"\xd0\xcf\x11\xe0"),
        "it is an old or a password-protected Excel file. Save it as XLSX, with no password"
    );
    let sheets = match file.starts_with(b"PK\x03\x04") {
        true => sheets_of(file)?.into_iter().map(|sheet| (sheet.name, sheet.rows)).collect(),
        false => vec![(String::new(), rows_of_csv(&signoff_project::text_of(file)?)?)],
    };
    let rows = || sheets.iter().flat_map(|(_, rows)| rows);
    ensure!(
        rows().count() <= MOST_ROWS && rows().all(|row| row.len() <= MOST_COLUMNS),
        "it has more than {MOST_ROWS} rows or {MOST_COLUMNS} columns, which are the limits"
    );
    let mut grids: Vec<Grid> = sheets.into_iter().filter_map(|(name, rows)| Grid::new(name, rows, mapping)).collect();
    ensure!(!grids.is_empty(), "it is empty");
    let holds_cases = |grid: &Grid| grid.roles.contains(&ColumnRole::Title) && grid.roles.contains(&ColumnRole::Steps);
    if grids.iter().any(holds_cases) {
        grids.retain(holds_cases)
    } else {
        grids.truncate(1)
    }
    Ok(grids)
}

fn columns_in(grids: &[Grid]) -> Vec<SheetColumn> {
    let mut columns: Vec<SheetColumn> = Vec::new();
    for grid in grids {
        for (index, (name, role)) in grid.header.iter().zip(&grid.roles).enumerate() {
            let sample =
                grid.rows.iter().filter_map(|row| row.get(index)).map(|cell| cell.trim()).find(|cell| !cell.is_empty());
            if let Some(sample) = sample.filter(|_| columns.iter().all(|known| known.name != *name)) {
                columns.push(SheetColumn { name: name.clone(), sample: format!("{sample:.80}"), role: *role });
            }
        }
    }
    columns
}

/// Those that hold anything, each with what it seems to hold.
pub fn columns_of(file: &[u8]) -> Result<Vec<SheetColumn>> {
    Some(columns_in(&grids_of(file, &[])?)).filter(|columns| !columns.is_empty()).context(ONLY_A_HEADER)
}

fn priority_in(cell: &str) -> Priority {
    let cell = cell.to_lowercase();
    let says = |words: &[&str]| cell.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word));
    let by_word = [
        (Priority::Critical, &["critical", "blocker", "highest", "urgent"][..]),
        (Priority::High, &["high", "major"]),
        (Priority::Medium, &["medium", "normal"]),
        (Priority::Low, &["low", "lowest", "minor", "trivial"]),
    ];
    let by_number = [
        (Priority::Critical, &["0", "p0"][..]),
        (Priority::High, &["1", "p1"]),
        (Priority::Low, &["3", "4", "p3", "p4"]),
    ];
    by_word
        .into_iter()
        .chain(by_number)
        .find(|(_, words)| says(words))
        .map_or(Priority::Medium, |(priority, _)| priority)
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

struct Reader<'a> {
    grid: &'a Grid,
    columns: BTreeMap<ColumnRole, Vec<usize>>,
    /// Qase lists its suites in rows of their own, each with its name and its parent's id.
    suites: HashMap<&'a str, (&'a str, &'a str)>,
}

impl<'a> Reader<'a> {
    fn new(grid: &'a Grid) -> Self {
        let own = ["suiteid", "suite", "suiteparentid"].map(|name| grid.column_called(name));
        let suite = |row: &'a Vec<String>| Some((cell(row, own[0]?), (cell(row, own[1]?), cell(row, own[2]?))));
        let suites = grid.rows.iter().rev().filter_map(suite).collect();
        Self { grid, columns: ColumnRole::ALL.iter().map(|role| (*role, grid.columns(*role))).collect(), suites }
    }

    fn of(&self, role: ColumnRole) -> &[usize] {
        &self.columns[&role]
    }

    /// The first column of the role that says anything in these rows.
    fn column(&self, role: ColumnRole, rows: &[Vec<String>]) -> Option<usize> {
        self.of(role).iter().copied().find(|column| rows.iter().any(|row| !cell(row, *column).is_empty()))
    }

    /// What all the role's cells say, each once.
    fn all(&self, role: ColumnRole, rows: &[Vec<String>]) -> Vec<String> {
        let (cells, mut seen) =
            (self.of(role).iter().flat_map(|column| rows.iter().map(|row| cell(row, *column))), BTreeSet::new());
        cells.filter(|cell| !cell.is_empty() && seen.insert(*cell)).map(text_of).collect()
    }

    fn folder(&self, rows: &[Vec<String>]) -> String {
        let own = self.all(ColumnRole::Folder, rows).into_iter().next().unwrap_or_default().replace(" > ", "/");
        let id = self.grid.column_called("suiteid").map(|column| cell(&rows[0], column));
        let above = std::iter::successors(id.and_then(|id| self.suites.get(self.suites.get(id)?.1)), |(_, parent)| {
            self.suites.get(parent)
        });
        above
            .take_while(|(name, _)| !name.is_empty() && !own.is_empty())
            .take(10)
            .fold(own.clone(), |path, (name, _)| format!("{name}/{path}"))
    }

    fn case(&self, rows: &[Vec<String>], top: &str) -> Result<TestContent> {
        let first = |role| self.all(role, rows).into_iter().next().unwrap_or_default();
        let title = first(ColumnRole::Title).split_whitespace().collect::<Vec<_>>().join(" ");
        let mut description = self.all(ColumnRole::Description, rows);
        description.extend((title.chars().count() > 200).then(|| title.clone()));
        let tags = self.all(ColumnRole::Tags, rows).join(",");
        let content = TestContent {
            title: format!("{title:.200}").trim_end().into(),
            description: description.join("\n\n"),
            precondition: self.all(ColumnRole::Precondition, rows).join("\n"),
            priority: priority_in(&first(ColumnRole::Priority)),
            areas: tags.split([',', ';']).map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect(),
            path: tidy_path(&format!("{top}/{}", self.folder(rows)))?,
            reference: first(ColumnRole::Id),
            ..TestContent::default()
        };
        let columns = [ColumnRole::Steps, ColumnRole::Data, ColumnRole::Expected].map(|role| self.column(role, rows));
        let cells: Vec<[String; 3]> = rows
            .iter()
            .map(|row| columns.map(|column| column.map(|column| text_of(cell(row, column))).unwrap_or_default()))
            .collect();
        if let [[source, ..]] = &cells[..]
            && source.contains(':')
            && source.contains('\n')
            && let Ok(feature) = feature_content(source, content.clone())
        {
            return Ok(feature);
        }
        let is_one_step = cells.iter().filter(|[action, ..]| !action.is_empty()).count() > 1;
        let are_quoted = columns[0].is_some_and(|column| plain(&self.grid.header[column]) == "stepsactions");
        let steps: Vec<String> = cells
            .iter()
            .flat_map(|row| lines_of(row.each_ref().map(String::as_str), is_one_step, are_quoted))
            .collect();
        let steps = if steps.is_empty() { vec![crate::NO_STEPS.into()] } else { steps };
        let Test { mut content, document, .. } = Test::stored(TestContent { steps, ..content });
        // With no page to start on, or with data for a person to put in, it is for a person.
        let opens =
            document.steps().any(|(_, step)| matches!(step, Step::Open(_) | Step::RunTest { .. } | Step::AsRole(_)));
        let has_data = content.steps.iter().any(|line| line.contains(" [Test data: "));
        content.marks.extend((!opens || has_data || document.unread().next().is_some()).then_some(Mark::Manual));
        Ok(content)
    }

    /// A row goes on with the test case above it unless it has another title or another id.
    fn cases(&self, top: &str) -> Result<Vec<TestContent>> {
        let (title, id, rows) =
            (self.of(ColumnRole::Title)[0], self.of(ColumnRole::Id).first().copied(), &self.grid.rows);
        let name = |row: &'a Vec<String>| {
            [Some(title), id, self.of(ColumnRole::Folder).first().copied()]
                .map(|column| column.map_or("", |column| cell(row, column)))
        };
        let (mut starts, mut current) = (Vec::new(), ["", "", ""]);
        for (index, row) in rows.iter().enumerate() {
            let own = name(row);
            if !own[0].is_empty() && own.iter().zip(current).any(|(own, current)| !own.is_empty() && *own != current) {
                starts.push(index);
                current = own;
            }
            let is_untitled = own[0].is_empty()
                && (starts.is_empty()
                    || !own[1].is_empty()
                        && own[1] != current[1]
                        && own[1].contains(char::is_alphabetic)
                        && !own[1].starts_with(current[1]));
            let step = self.of(ColumnRole::Steps).iter().map(|column| cell(row, *column)).find(|step| !step.is_empty());
            ensure!(
                !is_untitled || step.is_none(),
                "the row with the step \"{:.60}\" has no {}",
                step.unwrap_or_default(),
                self.grid.header[title]
            );
        }
        let ends = starts.iter().copied().skip(1).chain([rows.len()]);
        starts
            .iter()
            .zip(ends)
            .map(|(start, end)| {
                self.case(&rows[*start..end], top).with_context(|| format!("\"{:.60}\"", cell(&rows[*start], title)))
            })
            .collect()
    }
}

pub fn import(file: &[u8], mapping: &[(String, ColumnRole)]) -> Result<Snapshot> {
    let grids = grids_of(file, mapping)?;
    let (columns, mut names, mut snapshot) = (columns_in(&grids), Names::default(), Snapshot::default());
    let listed = |wanted: &dyn Fn(&SheetColumn) -> bool| {
        Vec::from_iter(columns.iter().filter(|column| wanted(column)).map(|column| column.name.as_str())).join(", ")
    };
    for (name, _) in mapping {
        let is_there =
            grids.iter().flat_map(|grid| &grid.header).any(|own| own.to_lowercase() == name.trim().to_lowercase());
        ensure!(is_there, "it has no column called {name}. Its columns are {}", listed(&|_| true));
    }
    for grid in &grids {
        for role in [ColumnRole::Title, ColumnRole::Steps].into_iter().filter(|role| !grid.roles.contains(role)) {
            // A list of titles is a start, unless a column that was not recognised may hold its steps.
            let may_be_missed = role == ColumnRole::Title
                || mapping.is_empty() && columns.iter().any(|column| column.role == ColumnRole::Ignored);
            ensure!(
                !may_be_missed,
                "no column was recognised as the {}. Say which of these it is: {}",
                role.word(),
                listed(&|_| true)
            );
        }
        let cases = Reader::new(grid).cases(if grids.len() > 1 { &grid.name } else { "" })?;
        snapshot.cases.extend(cases.into_iter().map(|case| (names.of_case(&case), case)));
    }
    ensure!(!snapshot.cases.is_empty(), ONLY_A_HEADER);
    let manual = snapshot.cases.iter().filter(|(_, case)| case.marks.contains(&Mark::Manual)).count();
    snapshot.report = vec![format!("Test cases: {} runnable, {manual} manual", snapshot.cases.len() - manual)];
    let mapped = ColumnRole::ALL.into_iter().map(|role| (role, listed(&|column| column.role == role)));
    snapshot.report.extend(
        mapped.filter(|(_, names)| !names.is_empty()).map(|(role, names)| format!("  {}: {names}", role.word())),
    );
    Ok(snapshot)
}
