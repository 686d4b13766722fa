//! Sheets of test cases, as each tool and each tester lays them out.
#![allow(clippy::unwrap_used)]

use signoff_project::{Files, Table};
use signoff_protocol::{ColumnRole, ExportFormat, Mark, Priority, TestContent};
use signoff_transfer::{Selection, export, sheets};

fn cases(file: &[u8]) -> Vec<TestContent> {
    sheets::import(file, &[]).unwrap().cases.into_iter().map(|(_, case)| case).collect()
}

#[test]
fn every_layout_gives_the_same_test() {
    for sheet in [
        "ID,Title,Section,Steps,Expected Result\nC1,Pays,Cart,\"1. Open /cart\n2. Pay by card\",\"2. A receipt is sent\"",
        "ID,Title,Section Hierarchy,Steps,Steps,Steps (Step),Steps (Expected Result)\nC1,Pays,Cart,,1. both,<p>Open /cart</p>,\n,,,,,<p>Pay&nbsp;by card</p>,A receipt<br>is sent",
        "Title,Section,Steps\nPays,Cart,\"1. Open /cart\nExpected Result:\n\n2. Pay by card\nExpected Result:\nA receipt is sent\"",
        "Key,Name,Folder,Test Script (Step-by-Step) - Step,Test Script (Step-by-Step) - Test Data,Test Script (Step-by-Step) - Expected Result\nS-T1,Pays,/Cart,Open /cart,,\n,,,Pay by card,,A receipt is sent",
        "issuekey,Summary,Module,TestStep,Test Data,Test Result\nS-1,Pays,Cart,Open /cart,,\n,,,Pay by card,,A receipt is sent",
        "\u{feff}TCID;Test Summary;Test Repository Path;Action;Data;Result\n1;Pays;Cart;Open /cart;;\n1;;;Pay by card;;A receipt is sent",
        "v2.id,title,steps_actions,steps_result,suite_id,suite_parent_id,suite\n,,,,1,,Cart\n4,Pays,\"1. \"\"Open /cart\"\"\n2. \"\"Pay\\nby card\"\"\n\",\"1. \"\"\"\"\n2. \"\"A receipt is sent\"\"\",1,,Cart",
        "ID,Work Item Type,Title,Test Step,Step Action,Step Expected,Area Path\n7,Test Case,Pays,,,,Cart\n,,,1,Open /cart,,\n,,,2,Pay by card,A receipt is sent,",
        "Release tests, March\n\n TEST CASE NAME\tmodule\tSteps to execute\tExpected\tResult\r\n\t\t\t\t\r\nPays\tCart\t1) Open /cart 2) Pay by card\tA receipt is sent\tPass\r\n",
        "Scenario,Feature,Step,Expected\nPays,Cart,Open /cart,\nPays,Cart,Pay by card,A receipt is sent",
    ] {
        let utf_16: Vec<u8> = "\u{feff}"
            .encode_utf16()
            .chain(sheet.trim_start_matches('\u{feff}').encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
        for file in [sheet.as_bytes(), &utf_16] {
            let [case] = &cases(file)[..] else { panic!("{sheet}") };
            assert_eq!(
                (&*case.title, &*case.path, case.steps.join("; ").as_str(), &case.marks[..]),
                ("Pays", "Cart", "Open /cart; Pay by card => A receipt is sent", &[Mark::Manual][..]),
                "{sheet}"
            );
        }
    }
}

#[test]
fn what_is_understood_runs_and_nothing_else_is_lost() {
    let all = cases(b"Title,Priority,Steps,Test Data,Expected\nA,P1,\"Go to /\nClick Save\",,\"\"\"Saved\"\" is displayed\"\nB,,\"Open /\n-5 goes into the box\n// odd\",007,");
    assert_eq!(
        (all[0].steps.join("; ").as_str(), &all[0].marks[..], all[0].priority),
        ("Go to /; Click Save; \"Saved\" is displayed", &[][..], Priority::High)
    );
    assert_eq!(all[1].steps, ["Open /", "Do this: -5 goes into the box", "Do this: // odd [Test data: 007]"]);
}

#[test]
fn an_unknown_column_is_asked_about_and_can_be_mapped() {
    let file = b"Fall,Ablauf\nPays,Open /";
    assert!(
        sheets::import(file, &[])
            .err()
            .unwrap()
            .to_string()
            .ends_with("as the title. Say which of these it is: Fall, Ablauf")
    );
    let mapped =
        sheets::import(file, &[("fall".into(), ColumnRole::Title), ("Ablauf".into(), ColumnRole::Steps)]).unwrap();
    assert_eq!(mapped.cases[0].1.steps, ["Open /"]);
    assert!(sheets::import(b"Title,Steps\n,Open /", &[]).err().unwrap().to_string().contains("has no Title"));
}

#[test]
fn an_export_keeps_cells_as_text_and_imports_as_it_was() {
    let mut snapshot = sheets::import(b"ID,Title,Steps,Expected\n007,=1+1,Open /,\n,,Pay,2027-03-01", &[]).unwrap();
    snapshot.cases[0].1.steps.insert(1, "Run the script\n```js\nreturn 1\n```".into());
    for format in [ExportFormat::Csv, ExportFormat::Xlsx] {
        let file = export(&Selection::new(&snapshot, "", |_| true).unwrap(), format, &Files::new())
            .unwrap()
            .files
            .pop_first()
            .unwrap()
            .1;
        assert_eq!(cases(&file), [snapshot.cases[0].1.clone()]);
        assert!(format == ExportFormat::Xlsx || String::from_utf8_lossy(&file).contains("007,,'=1+1,"));
    }
}

#[test]
fn a_renamed_test_is_known_by_its_id_and_another_sheets_is_not() {
    let known = cases(b"ID,Title,Steps\nTC1,Pays,Open /a");
    let twins = |file: &[u8]| sheets::import(file, &[]).unwrap().twins_among(&[("", &known[0])]);
    assert_eq!(
        [twins(b"ID,Title,Steps\nTC1,Pays up,Open /a"), twins(b"ID,Title,Steps\nTC1,Logs in,Open /b")],
        [[Some(0)], [None]]
    );
}

#[test]
fn a_workbooks_cells_read_as_they_are_shown() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (column, (number, format)) in (0..).zip([(1234.0, "00000"), (0.25, "0%"), (46447.0, "dd.mm.yyyy")]) {
        sheet
            .write(0, column, format!("c{column}"))
            .unwrap()
            .write_with_format(1, column, number, &rust_xlsxwriter::Format::new().set_num_format(format))
            .unwrap();
    }
    assert_eq!(Table::read("t", &workbook.save_to_buffer().unwrap()).unwrap().rows, [["01234", "25%", "01.03.2027"]]);
}
