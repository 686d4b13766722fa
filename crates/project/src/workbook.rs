//! The cells of an XLSX file, as text. Hidden sheets are left out.

use std::collections::{BTreeMap, HashSet};
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use calamine::{DataRef, Reader, Xlsx};
use ssfmt::NumberFormat;

const MOST_TEXT: usize = 50 << 20;

#[derive(Debug, PartialEq)]
pub struct Sheet {
    pub name: String,
    /// Those that hold anything.
    pub rows: Vec<Vec<String>>,
}

pub fn sheets_of(xlsx: &[u8]) -> Result<Vec<Sheet>> {
    crate::opened_archive(xlsx).and_then(|_| read_sheets(xlsx))
}

/// Cell by cell, since one cell in a far corner would make a whole range of billions.
fn read_sheets(xlsx: &[u8]) -> Result<Vec<Sheet>> {
    let mut workbook = Xlsx::new(Cursor::new(xlsx)).context("the workbook cannot be read")?;
    let is_a_table = |sheet: &&calamine::Sheet| {
        sheet.typ == calamine::SheetType::WorkSheet && sheet.visible == calamine::SheetVisible::Visible
    };
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(is_a_table).map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut size) = (Vec::new(), 0);
    for name in names {
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        let (formats, mut blanks) = (Vec::from_iter(cells.styles().iter().map(format_of)), HashSet::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let (text, (row, column)) =
                (cell_text(cell.get_value(), formats.get(style).and_then(Option::as_ref)), cell.get_position());
            blanks.extend((*cell.get_value() == DataRef::Empty).then_some((row, column)));
            if !text.is_empty() {
                let (row, column) = (rows.entry(row).or_default(), column as usize);
                size += text.len() + (column + 1).saturating_sub(row.len());
                ensure!(size <= MOST_TEXT, "its cells hold more than {} MB, which is the limit", MOST_TEXT >> 20);
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
        }
        drop(cells);
        // A program that writes a formula may leave its value for a spreadsheet to work out.
        let mut formulas = workbook.worksheet_cells_reader(&name)?;
        while !blanks.is_empty()
            && let Some(cell) = formulas.next_formula()?
        {
            let (row, _) = cell.get_position();
            ensure!(
                cell.get_value().is_empty() || !blanks.contains(&cell.get_position()),
                "a formula in row {} of {name} has no value. Open the file in a spreadsheet program, and save it",
                row + 1
            );
        }
        sheets.extend((!rows.is_empty()).then(|| Sheet { name, rows: rows.into_values().collect() }));
    }
    Ok(sheets)
}

/// The plain date formats look different in each country, so those are written as 2027-03-01.
fn format_of(style: &calamine::Style) -> Option<NumberFormat> {
    let format = style.number_format.as_ref().filter(|format| {
        !matches!(format.format_id, Some(0 | 14 | 22 | 49)) && !format.format_code.starts_with("[$-F")
    })?;
    NumberFormat::parse(&format.format_code).ok().filter(|_| !format.format_code.eq_ignore_ascii_case("general"))
}

/// As a spreadsheet shows it, with a postcode's leading zero and a share's per cent sign.
fn cell_text(value: &DataRef, format: Option<&NumberFormat>) -> String {
    let shown = |number: f64| format.map(|format| format.format(number, &Default::default()).trim().to_string());
    match value {
        DataRef::Float(number) if let Some(text) = shown(*number) => text,
        DataRef::Int(number) if let Some(text) = shown(*number as f64) => text,
        DataRef::DateTime(moment) if let Some(text) = shown(in_days_since_1900(moment)) => text,
        DataRef::DateTime(moment) if let Some(at) = moment.as_datetime().filter(|_| moment.is_datetime()) => {
            let text = at.to_string();
            if moment.as_f64() < 1.0 { text[11..].into() } else { text.trim_end_matches(" 00:00:00").into() }
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// A workbook may count its days from 1904.
fn in_days_since_1900(moment: &calamine::ExcelDateTime) -> f64 {
    const UNIX_EPOCH: f64 = 25_569.0;
    let at = moment.as_datetime().filter(|_| moment.is_datetime() && moment.as_f64() > 61.0);
    at.map_or(moment.as_f64(), |at| UNIX_EPOCH + at.and_utc().timestamp_millis() as f64 / 86_400_000.0)
}
