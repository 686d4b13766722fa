//! Test data: a table whose columns are variables.

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use signoff_protocol::{Kind, input_as_text};
use signoff_steps::Value;

use crate::Content;

const MOST_ROWS: usize = 10_000;

/// A table of test data. A test that is bound to it runs once for each row, with each column as {{column}}.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub name: String,
    #[serde(default)]
    pub columns: Vec<String>,
    /// A cell may hold tokens, such as {{secret.PASSWORD}}.
    #[serde(default, deserialize_with = "as_texts")]
    pub rows: Vec<Vec<String>>,
    /// In place of columns and rows: the name of a CSV or XLSX file that is attached to a message.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub attachment: String,
}

fn as_texts<'de, D: Deserializer<'de>>(rows: D) -> Result<Vec<Vec<String>>, D::Error> {
    Ok(Vec::<Vec<serde_json::Value>>::deserialize(rows)?
        .iter()
        .map(|row| row.iter().map(input_as_text).collect())
        .collect())
}

/// Text with no token in it is taken as it stands, backslashes and all.
pub fn cell_value(cell: &str) -> Value {
    Some(cell)
        .filter(|cell| cell.contains("{{"))
        .and_then(|cell| Value::parse(cell).ok())
        .unwrap_or_else(|| Value::literal(cell))
}

/// A spreadsheet would run a CSV's cell that starts like a formula.
pub fn as_a_text_cell(cell: &str) -> String {
    let is_a_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_a_formula { format!("'{cell}") } else { cell.into() }
}

fn width_of(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// The rows of a CSV, with the separator that parts its lines most evenly.
pub fn rows_of_csv(text: &str) -> Result<Vec<Vec<String>>> {
    let stated = text.split_once('\n').and_then(|(first, rest)| {
        Some((*first.trim_matches(['"', '\r']).strip_prefix("sep=")?.as_bytes().first()?, rest))
    });
    fn reader(separator: u8, text: &str) -> csv::Reader<&[u8]> {
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
    }
    let evenness = |separator: &u8| {
        let widths: Vec<usize> =
            reader(*separator, text).into_records().take(50).flatten().map(|row| row.len()).collect();
        widths
            .iter()
            .filter(|width| **width > 1)
            .map(|width| (widths.iter().filter(|other| *other == width).count(), *width))
            .max()
    };
    // Of two that do equally well, the later here wins: a comma is also a decimal mark.
    let (separator, text) =
        stated.unwrap_or_else(|| (b"|,;\t".iter().copied().max_by_key(evenness).unwrap_or(b','), text));
    // A quote that is never closed would take every later row into its cell, and this last one too.
    let ended = format!("{text}\nend");
    let mut rows: Vec<Vec<String>> = reader(separator, &ended)
        .into_records()
        .map(|row| Ok(row?.iter().map(String::from).collect()))
        .collect::<Result<_>>()?;
    anyhow::ensure!(
        rows.pop().is_some_and(|last| last == ["end"]),
        "a quote mark in row {} is never closed",
        rows.len() + 1
    );
    Ok(rows)
}

impl Table {
    /// A CSV or an XLSX, of which the first sheet that holds anything is read.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        match bytes.starts_with(b"PK\x03\x04") {
            true => {
                Self::of_rows(name, crate::sheets_of(bytes)?.into_iter().next().context("the workbook is empty")?.rows)
            }
            false => Self::of_rows(name, rows_of_csv(&crate::text_of(bytes)?)?),
        }
    }

    /// Empty rows, empty columns and a title above the header are left out.
    pub fn of_rows(name: &str, mut rows: Vec<Vec<String>>) -> Result<Self> {
        rows.retain(|row| width_of(row) > 0);
        let widest = rows.iter().map(|row| width_of(row)).max().context("it holds no table")?;
        let header = rows
            .iter()
            .position(|row| width_of(row) == widest || width_of(row) > 1 && width_of(row) * 2 > widest)
            .unwrap_or(0);
        // A row of data must not pass for the header, with the real one taken for a title.
        let is_a_figure = |cell: &String| cell.trim().parse::<f64>().is_ok();
        let follows_a_word = |row: &[String]| {
            matches!(&rows[..header], [title] if matches!(&title[..], [word] if !word.contains(' ')))
                && row[1..].iter().all(|cell| cell.starts_with(' '))
        };
        let is_data = rows[header].iter().any(is_a_figure)
            || follows_a_word(&rows[header])
            || header > 0 && width_of(&rows[header - 1]) > 1 && !rows[header - 1].concat().contains([':', ' ']);
        let header = if is_data { header.saturating_sub(1) } else { header };
        let (Some(header), rows) = (rows.get(header), &rows[header + 1..]) else { bail!("it holds no table") };
        let has_text = |row: &Vec<String>, column: usize| row.get(column).is_some_and(|cell| !cell.trim().is_empty());
        let length = rows.iter().chain([header]).map(Vec::len).max().unwrap_or(0);
        let used: Vec<usize> =
            (0..length).filter(|column| rows.iter().chain([header]).any(|row| has_text(row, *column))).collect();
        let cells =
            |row: &Vec<String>| used.iter().map(|column| row.get(*column).cloned().unwrap_or_default()).collect();
        Self {
            name: name.into(),
            columns: cells(header),
            rows: rows.iter().map(cells).collect(),
            attachment: String::new(),
        }
        .checked()
    }

    /// Every cell is quoted, so that it reads back the same whatever it holds.
    pub fn to_csv(&self) -> Result<String> {
        let mut file = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
        [&self.columns].into_iter().chain(&self.rows).try_for_each(|row| file.write_record(row))?;
        Ok(String::from_utf8(file.into_inner()?)?)
    }
}

impl Content for Table {
    const KIND: Kind = Kind::TestData;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        format!(
            "{} {} of {}",
            self.rows.len(),
            if self.rows.len() == 1 { "row" } else { "rows" },
            self.columns.join(", ")
        )
    }

    fn checked(mut self) -> Result<Self> {
        self.name = crate::records::tidy_name(&self.name, "A table's name")?;
        ensure!(
            !self.name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']) && !self.name.starts_with('.'),
            "A table's name is also its file's, so it cannot start with a dot or hold any of / \\ : * ? \" < > |."
        );
        ensure!(
            (1..=200).contains(&self.columns.len()) && self.rows.len() <= MOST_ROWS,
            "A table has from 1 to 200 columns, and at most {MOST_ROWS} rows."
        );
        self.columns.iter_mut().for_each(|column| *column = column.split_whitespace().collect::<Vec<_>>().join(" "));
        for (index, column) in self.columns.iter().enumerate() {
            ensure!(!column.is_empty(), "Column {} has no name in the header.", index + 1);
            ensure!(
                self.columns[..index].iter().all(|other| other.to_lowercase() != column.to_lowercase()),
                "Two columns are called \"{column}\"."
            );
        }
        for (index, row) in self.rows.iter_mut().enumerate() {
            ensure!(
                row.len() <= self.columns.len(),
                "Row {} has {} cells, and there are {} columns.",
                index + 1,
                row.len(),
                self.columns.len()
            );
            // A file could not tell it from a blank line, and would lose it.
            ensure!(
                width_of(row) > 0,
                "Row {} is empty. To try empty values, add a column that names each case.",
                index + 1
            );
            row.resize(self.columns.len(), String::new());
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        let clean = Table::read("t", b"zip,price\n01234,\"1,50\"\n,2").unwrap();
        assert_eq!(clean.rows, [["01234", "1,50"], ["", "2"]]);
        for file in [
            "zip;price\r\n01234;1,50\r\n;2\r\n",
            "\u{feff}Prices, 2027\n\n zip\tprice \n01234\t1,50\n\t\n\t2",
            "sep=|\nzip|price\n01234|1,50\n|2",
            "Prices;;;\n;zip;price;\n;01234;1,50;\n;;2;\n;;;",
        ] {
            assert_eq!(Table::read("t", file.as_bytes()).unwrap(), clean, "{file}");
        }
        let awkward = Table {
            name: "t".into(),
            columns: vec!["a;b".into()],
            rows: vec![vec!["1;2".into()], vec!["x,\"y\"\n".into()]],
            ..Table::default()
        };
        assert_eq!(Table::read("t", awkward.to_csv().unwrap().as_bytes()).unwrap(), awkward);
    }

    #[test]
    fn a_column_that_no_variable_could_name_is_an_error() {
        assert_eq!(Table::read("t", b"a,b,A\n1,2,3").unwrap_err().to_string(), "Two columns are called \"A\".");
        assert_eq!(Table::read("t", b"a,b\n1,2,3").unwrap_err().to_string(), "Column 3 has no name in the header.");
        for file in [
            ",name\n0,ada\n1,bob",
            "user,word,,\nada,x,ok,y\nbob,y,no,z",
            "amount\n1,50\n2,75",
            "Name\nSmith, John\nDoe, Jane",
        ] {
            assert!(
                Table::read("t", file.as_bytes()).unwrap_err().to_string().ends_with("has no name in the header."),
                "{file}"
            );
        }
    }
}
