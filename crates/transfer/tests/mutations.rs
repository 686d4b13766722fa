//! Seeded fuzzing: good files are cut up and spliced, and every reader must answer with a result or an error.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use signoff_project::{Files, Snapshot, Table};
use signoff_protocol::ExportFormat;
use signoff_steps::Document;
use signoff_transfer::{Selection, export, import_project, sheets};

const STEPS: &str = "---\nbase_url: http://a.test\nareas: [x]\n---\n# Pay é\n1. Open /cart\nType \"{{$randomEmail}} {{secret.P}}\" into the 2nd \"E-mail\" field in the 'Ada' row and press Control+a\n\
    If {{a}} is at least (3.5 + {{b}}) * -2 / 0, Click css=#a, otherwise Reload\nExpect the URL to match \"(?i)^a+$\"\nSend POST /a with {\"b\": 1}\nWait 2 seconds\nRun the script\n```js\nreturn 1\n```\nAfterwards:\nExpect 3 rows\n";
const FEATURE: &str = "@a\nFeature: Pay\nBackground:\nGiven Open /\nScenario Outline: With <a>\nWhen Type \"<a>\" into B\n| x | y |\nThen it says\n\"\"\"\nz\n\"\"\"\nExamples:\n| a |\n| é |\n";
const SHEET: &str = "Cases\nID;Title;Section;Steps;Expected Result\nC1;Pay é;A > B;\"1. Open /\n2. Click \"\"Pay\"\"\";<p>It is \"paid\"<br>now</p>\n;;;Reload;\n";
const GROOVY: &str = "def f(int a = 1) { if (a > 1.50) return \"é${a}$a.b\"; [a: 1].each { k, v -> println v } }\nString t = WebUI.getText(findTestObject('b', [('n') : 2]))\n\
    for (int i = 0; i < 3; i++) { try { WebUI.setText(findTestObject('b'), t + f(i) + 'x'.substring(1, -4)) } catch (e) { throw e } }\n\
    switch (1..-3) { case 1: break }\nWebUI.verifyMatch(t, /(?i)a.*/, true)\nWebUI.delay(1e99)\nassert t.toInteger() % 0 == [1][-9]\n@TearDown\ndef g() { WebUI.back() }";
const OBJECT: &str = "<WebElementEntity><webElementProperties><isSelected>true</isSelected><matchCondition>equals</matchCondition><name>xpath</name><value>//a[${n}]</value></webElementProperties></WebElementEntity>";

/// Each edit puts one stretch of the text in place of another.
fn mutated(seed: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec((any::<(Index, Index)>(), 0..12_usize, 0..24_usize), 0..5).prop_map(move |edits| {
        let mut text = Vec::from_iter(seed.chars());
        for ((at, from), removed, copied) in edits {
            let (at, copy) =
                (at.index(text.len()), Vec::from_iter(text[from.index(text.len())..].iter().take(copied).copied()));
            text.splice(at..(at + removed).min(text.len()), copy);
        }
        String::from_iter(text)
    })
}

/// What was read must be exportable, and readable again once it is written.
fn carry_on(snapshot: anyhow::Result<Snapshot>) -> Result<(), TestCaseError> {
    let Ok(snapshot) = snapshot else { return Ok(()) };
    for format in [ExportFormat::Playwright, ExportFormat::Katalon, ExportFormat::Csv] {
        let exported =
            Selection::new(&snapshot, "", |_| true).and_then(|selection| export(&selection, format, &Files::new()));
        prop_assert!(exported.as_ref().err().is_none_or(|error| !error.to_string().is_empty()));
    }
    if !snapshot.cases.is_empty() {
        let again = snapshot
            .to_files()
            .and_then(|files| import_project(&files))
            .map_err(|error| TestCaseError::fail(format!("{error:#}")))?;
        prop_assert_eq!(again.cases.len(), snapshot.cases.len());
    }
    Ok(())
}

fn imported(files: &[(&str, &str)]) -> anyhow::Result<Snapshot> {
    import_project(&files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect())
}

fn config() -> Config {
    let cases = std::env::var("FUZZ_CASES").ok().and_then(|count| count.parse().ok()).unwrap_or(200);
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn steps(text in mutated(STEPS)) {
        let printed = Vec::from_iter(Document::parse(&text).steps().map(|(_, step)| step.to_string()));
        prop_assert!(Document::parse(&printed.join("\n")).unread().next().is_none(), "{printed:?}");
        carry_on(imported(&[("tests/a.steps", &text)]))?;
    }

    #[test]
    fn sums(text in mutated("(1,299.00 + {{a}}) * -2 / (79228162514264337593543950335 - \"$3\") + 0.000001 - {{$randomInt}} * 10%")) {
        let document = Document::parse(&format!("Expect {{{{total}}}} to equal {text}"));
        for (_, step) in document.steps() {
            let again = Document::parse(&step.to_string());
            prop_assert_eq!(again.steps().map(|(_, step)| step).next(), Some(step));
        }
    }

    #[test]
    fn features(text in mutated(FEATURE)) {
        carry_on(imported(&[("tests/a.feature", &text)]))?;
    }

    #[test]
    fn sheets_and_tables(text in mutated(SHEET)) {
        if let Ok(table) = Table::read("T", text.as_bytes()) {
            prop_assert!(table.rows.iter().all(|row| row.len() == table.columns.len()));
        }
        carry_on(sheets::import(text.as_bytes(), &[]))?;
    }

    #[test]
    fn katalon_projects(script in mutated(GROOVY), object in mutated(OBJECT)) {
        let files = [("a.prj", ""), ("Test Cases/A.tc", "<TestCaseEntity/>"), ("Scripts/A/S.groovy", &script), ("Object Repository/b.rs", &object)];
        carry_on(imported(&files))?;
    }
}
