//! DOCX and XLSX, which are zip files.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use calamine::{DataRef, Reader, Xlsx};
use roxmltree::Node;
use zip::ZipArchive;

use crate::within_the_limit;

const MOST_UNPACKED: u64 = 100 << 20;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// An archive's own word for its sizes is not taken, since a bomb lies about them.
fn opened(bytes: &[u8]) -> Result<Archive<'_>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context("it is damaged")?;
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).context("it is damaged")?.take(room);
        room -= std::io::copy(&mut entry, &mut std::io::sink()).context("it is damaged")?;
        ensure!(room > 0, "it unpacks to more than {} MB, which is the limit", MOST_UNPACKED >> 20);
    }
    Ok(archive)
}

pub(crate) fn text_of(bytes: &[u8]) -> Result<String> {
    let mut archive = opened(bytes)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        let mut text = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        for sheet in read_sheets(bytes)? {
            text.write_record([format!("Sheet: {}", sheet.name)])?;
            sheet.rows.iter().try_for_each(|row| text.write_record(row))?;
        }
        return Ok(String::from_utf8(text.into_inner()?)?);
    }
    let Ok(body) = archive.by_name("word/document.xml") else { bail!(crate::WRONG_TYPE) };
    let xml = std::io::read_to_string(body).context("it is damaged")?;
    let options = roxmltree::ParsingOptions { nodes_limit: 3_000_000, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&xml, options).context("it is damaged")?;
    Ok(document.descendants().map(text_at).collect::<String>().trim().into())
}

/// What a node of a Word document adds to its text, which is laid out as Markdown.
fn text_at<'a>(node: Node<'a, '_>) -> &'a str {
    let (parent, before) = (node.parent_element().map(|one| one.tag_name().name()), node.prev_sibling_element());
    let value = node.attributes().find(|attribute| attribute.name() == "val").map_or("", |attribute| attribute.value());
    match (node.tag_name().name(), parent) {
        ("t", _) => node.text().unwrap_or_default(),
        ("p", Some("tc")) => " ",
        ("p" | "tr" | "br" | "cr", _) => "\n",
        ("tc", _) if before.is_some_and(|before| before.tag_name().name() == "tc") => " |",
        ("tab", Some("r")) => "\t",
        ("noBreakHyphen", _) => "-",
        ("numPr", _) => "- ",
        ("pStyle", _) if value.starts_with("Heading") => "## ",
        _ => "",
    }
}

#[derive(Debug, PartialEq)]
pub struct Sheet {
    pub name: String,
    /// Those that hold anything.
    pub rows: Vec<Vec<String>>,
}

pub fn sheets_of(xlsx: &[u8]) -> Result<Vec<Sheet>> {
    opened(xlsx).and_then(|_| read_sheets(xlsx))
}

/// Cell by cell, since one cell in a far corner would make a whole range of billions.
fn read_sheets(xlsx: &[u8]) -> Result<Vec<Sheet>> {
    let mut workbook = Xlsx::new(Cursor::new(xlsx)).context("the workbook cannot be read")?;
    let is_a_table = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(is_a_table).map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut size) = (Vec::new(), 0);
    for name in names {
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        while let Some(cell) = cells.next_cell()? {
            let (text, (row, column)) = (cell_text(cell.get_value()), cell.get_position());
            if !text.is_empty() {
                let (row, column) = (rows.entry(row).or_default(), column as usize);
                size += text.len() + (column + 1).saturating_sub(row.len());
                within_the_limit(size)?;
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
        }
        sheets.extend((!rows.is_empty()).then(|| Sheet { name, rows: rows.into_values().collect() }));
    }
    Ok(sheets)
}

fn cell_text(value: &DataRef) -> String {
    match value {
        DataRef::DateTime(moment) if let Some(at) = moment.as_datetime().filter(|_| moment.is_datetime()) => {
            let text = at.to_string();
            if moment.as_f64() < 1.0 { text[11..].into() } else { text.trim_end_matches(" 00:00:00").into() }
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn zipped(name: &str, content: &[u8], times: usize) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        (0..times).for_each(|_| zip.write_all(content).unwrap());
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_word_document_keeps_its_headings_lists_and_tables() {
        let run = |text: &str| format!("<r><t>{text}</t></r>");
        let xml = format!(
            "<document><p><pPr><pStyle val='Heading1'/></pPr>{}</p><p><pPr><numPr/></pPr>{}{}<del><r><delText>old</delText></r></del></p><tbl><tr><tc><p>{}</p></tc><tc><p>{}</p></tc></tr></tbl></document>",
            run("Log in"),
            run("Op"),
            run("en it"),
            run("ada"),
            run("007"),
        );
        assert_eq!(
            text_of(&zipped("word/document.xml", xml.as_bytes(), 1)).unwrap(),
            "## Log in\n- Open it\n ada | 007"
        );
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
