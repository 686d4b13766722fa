//! Data files, read when they are first asked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};
use roxmltree::Document;
use signoff_project::{Content, Sheet, Table, rows_of_csv, sheets_of, text_of};

use super::{Project, all, key_of, text};

#[derive(Debug, PartialEq)]
pub struct Data {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Cache {
    workbooks: RefCell<HashMap<String, Rc<Vec<Sheet>>>>,
    files: RefCell<HashMap<String, Result<Rc<Data>, String>>>,
}

impl Data {
    fn new(name: &str, mut rows: Vec<Vec<String>>, has_a_header: bool) -> Self {
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        let header = if has_a_header && !rows.is_empty() { rows.remove(0) } else { vec![String::new(); width] };
        let named = |(name, number): (String, usize)| {
            if name.trim().is_empty() { format!("Column {number}") } else { name.trim().into() }
        };
        Self { name: Self::name_for(name), columns: header.into_iter().zip(1..).map(named).collect(), rows }
    }

    /// A table's name is also its file's.
    pub fn name_for(id: &str) -> String {
        let name = id.replace('/', " - ").replace(['\\', ':', '*', '?', '"', '<', '>', '|'], " ");
        format!("{:.200}", name.trim_start_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")).trim().into()
    }

    pub fn table(&self) -> Result<Table> {
        Table { name: self.name.clone(), columns: self.columns.clone(), rows: self.rows.clone(), ..Table::default() }
            .checked()
    }
}

impl Project<'_> {
    pub fn data_ids(&self) -> impl Iterator<Item = &str> {
        let own = self.files.iter().filter(|(key, _)| key.starts_with("data files/") && key.ends_with(".dat"));
        own.map(|(_, (path, _))| &path[..path.len() - 4])
    }

    pub fn data(&self, id: &str) -> Result<Rc<Data>> {
        let key = key_of(id, "Data Files");
        let mut known = self.data.files.borrow_mut();
        let read = || self.read_data(&key).map(Rc::new).map_err(|error| format!("{error:#}"));
        known.entry(key.clone()).or_insert_with(read).clone().map_err(|error| anyhow!(error))
    }

    fn read_data(&self, key: &str) -> Result<Data> {
        let (path, bytes) = self.file(&format!("data files/{key}.dat")).context("the project has no such data file")?;
        let (id, source) = (&path["data files/".len()..path.len() - 4], text_of(bytes)?);
        let document = Document::parse(&source)?;
        let entity = document.root_element();
        let (place, has_a_header) = (text(entity, "dataSourceUrl"), text(entity, "containsHeaders") != "false");
        let rows = match text(entity, "driver") {
            "ExcelFile" => self.sheet(place, text(entity, "sheetName"))?,
            "CSV" => rows_of_csv(&text_of(self.source(place)?.1)?)?,
            "InternalData" => {
                let header =
                    all(entity, "internalDataColumns").map(|column| text(column, "name").to_string()).collect();
                let cell = |cell: &str| {
                    url::form_urlencoded::parse(format!("={cell}").as_bytes())
                        .map(|(_, text)| text.into_owned())
                        .collect::<String>()
                };
                let cells = |row: &str| {
                    row.split(' ').map(|one| if one == "null" { String::new() } else { cell(one) }).collect()
                };
                let rows = all(entity, "data").map(|row| cells(row.text().unwrap_or_default()));
                return Ok(Data::new(id, [header].into_iter().chain(rows).collect(), true));
            }
            _ => bail!("its rows come from a database"),
        };
        Ok(Data::new(id, rows, has_a_header))
    }

    /// A path of its author's machine is looked for in the project, by the longest ending that only one file has.
    fn source(&self, place: &str) -> Result<(&str, &[u8])> {
        let place = place.replace('\\', "/").to_lowercase();
        let endings = || [0].into_iter().chain(place.match_indices('/').map(|(at, _)| at + 1)).map(|at| &place[at..]);
        let only = |ending: &str| {
            let mut fitting =
                self.files.iter().filter(|(key, _)| key.strip_suffix(ending).is_some_and(|lead| lead.ends_with('/')));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(_, file)| *file)
        };
        let found = endings().find_map(|ending| self.file(ending)).or_else(|| endings().find_map(only));
        found.with_context(|| {
            format!("{} is not in the project as a CSV or XLSX file", place.rsplit('/').next().unwrap_or_default())
        })
    }

    fn sheet(&self, place: &str, name: &str) -> Result<Vec<Vec<String>>> {
        let (path, bytes) = self.source(place)?;
        let known = self.data.workbooks.borrow().get(path).cloned();
        let sheets = known.map_or_else(|| sheets_of(bytes).map(Rc::new), Ok)?;
        self.data.workbooks.borrow_mut().insert(path.into(), sheets.clone());
        let sheet = sheets.iter().find(|sheet| name.is_empty() || sheet.name.eq_ignore_ascii_case(name));
        Ok(sheet.with_context(|| format!("{path} has no sheet {name} with anything in it"))?.rows.clone())
    }

    /// A sheet that a script opens by itself.
    pub fn data_in(&self, place: &str, sheet: &str, has_a_header: bool) -> Result<Rc<Data>> {
        let stem = place.rsplit(['/', '\\']).next().and_then(|file| file.split('.').next()).unwrap_or(place);
        Ok(Rc::new(Data::new(&format!("{stem}/{sheet}"), self.sheet(place, sheet)?, has_a_header)))
    }
}
