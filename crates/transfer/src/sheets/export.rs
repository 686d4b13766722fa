//! Test cases as a sheet with a row to a step, which imports as it was.

use anyhow::{Context, Result};
use rust_xlsxwriter::{Format, FormatAlign, Workbook};
use signoff_project::as_a_text_cell;
use signoff_steps::expected_result_in;

use crate::Selection;

const HEADER: [(&str, u8); 9] = [
    ("ID", 10),
    ("Folder", 20),
    ("Title", 40),
    ("Priority", 10),
    ("Tags", 16),
    ("Description", 40),
    ("Precondition", 30),
    ("Step", 60),
    ("Expected Result", 40),
];

fn rows_of<'a>(selection: &'a Selection) -> impl Iterator<Item = [String; 9]> + 'a {
    selection.cases.iter().flat_map(|(_, case)| {
        let steps = if case.gherkin.is_empty() { &case.steps[..] } else { std::slice::from_ref(&case.gherkin) };
        steps.iter().enumerate().map(|(index, line)| {
            let (action, expected) = expected_result_in(line);
            let facts = [
                &case.reference,
                &case.path,
                &case.title,
                case.priority.label(),
                &case.areas.join(", "),
                &case.description,
                &case.precondition,
            ];
            let [a, b, c, d, e, f, g] = facts.map(|fact| if index == 0 { fact.into() } else { String::new() });
            [a, b, c, d, e, f, g, action.into(), expected.unwrap_or_default().into()]
        })
    })
}

pub fn to_csv(selection: &Selection) -> Result<Vec<u8>> {
    // Excel takes a file with no byte order mark for one in a local encoding.
    let mut file = csv::Writer::from_writer(Vec::from("\u{feff}"));
    file.write_record(HEADER.map(|(name, _)| name))?;
    rows_of(selection).try_for_each(|row| file.write_record(row.map(|cell| as_a_text_cell(&cell))))?;
    Ok(file.into_inner()?)
}

pub fn to_xlsx(selection: &Selection) -> Result<Vec<u8>> {
    let (mut workbook, text) =
        (Workbook::new(), Format::new().set_num_format("@").set_text_wrap().set_align(FormatAlign::Top));
    let sheet = workbook.add_worksheet().set_name("Test cases")?.set_freeze_panes(1, 0)?;
    for ((name, width), column) in HEADER.into_iter().zip(0..) {
        sheet.set_column_width(column, width)?.write_string_with_format(0, column, name, &text.clone().set_bold())?;
    }
    for (cells, row) in rows_of(selection).zip(1..) {
        for (cell, column) in cells.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
            sheet
                .write_string_with_format(row, column, cell, &text)
                .with_context(|| format!("\"{cell:.40}…\" does not fit into a cell"))?;
        }
    }
    Ok(workbook.save_to_buffer()?)
}
