//! DOCX and XLSX, which are zip files.

use anyhow::{Context, Result, bail};
use signoff_project::{Table, opened_archive, sheets_of};

/// Begins each sheet of a workbook's text.
const SHEET: &str = "Sheet: ";

/// The table in a CSV, or on the first sheet of a workbook's text. Its name is for the caller to give.
pub fn table_in(text: &str) -> Result<Table> {
    let starts_a_sheet = |row: &Vec<String>| {
        text.trim_start_matches('"').starts_with(SHEET) && matches!(&row[..], [only] if only.starts_with(SHEET))
    };
    let rows = signoff_project::rows_of_csv(text)?;
    Table::of_rows("Table", rows.split(starts_a_sheet).find(|sheet| !sheet.is_empty()).unwrap_or_default().to_vec())
}

pub(crate) fn text_of(bytes: &[u8]) -> Result<String> {
    let mut archive = opened_archive(bytes)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        let mut text = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        for sheet in sheets_of(bytes)? {
            text.write_record([format!("{SHEET}{}", sheet.name)])?;
            sheet.rows.iter().try_for_each(|row| text.write_record(row))?;
        }
        return Ok(String::from_utf8(text.into_inner()?)?);
    }
    let mut part =
        |name: &str| archive.by_name(name).ok().map(std::io::read_to_string).transpose().context("it is damaged");
    let Some(body) = part("word/document.xml")? else { bail!(crate::WRONG_TYPE) };
    crate::word::markdown_of(&body, &part("word/_rels/document.xml.rels")?.unwrap_or("<none/>".into()))
        .context("it is damaged")
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    fn zipped(name: &str, content: &[u8], times: usize) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        (0..times).for_each(|_| zip.write_all(content).unwrap());
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_bomb_and_another_kind_of_archive_are_refused() {
        let refusal = |bytes: Vec<u8>| text_of(&bytes).unwrap_err().to_string();
        assert!(
            refusal(zipped("word/document.xml", &[b' '; 1 << 20], 101)).starts_with("it unpacks to more than 100 MB")
        );
        assert_eq!(refusal(zipped("notes.txt", b"x", 1)), crate::WRONG_TYPE);
    }
}
