//! Small Katalon projects in, steps out, and back.
#![allow(clippy::unwrap_used)]

use signoff_project::{Files, Snapshot};
use signoff_protocol::{ExportFormat, Kind, Mark, TestContent};
use signoff_transfer::{Export, Selection, export, import_project};

fn object(selected: &[(&str, &str, &str)]) -> String {
    let property = |(name, condition, value): &(&str, &str, &str)| {
        format!(
            "<webElementProperties><isSelected>true</isSelected><matchCondition>{condition}</matchCondition><name>{name}</name><value>{value}</value></webElementProperties>"
        )
    };
    format!(
        "<WebElementEntity>{}<webElementProperties><isSelected>false</isSelected><name>class</name><value>x</value></webElementProperties></WebElementEntity>",
        selected.iter().map(property).collect::<String>()
    )
}

fn profile(is_default: bool, stage: &str) -> String {
    let global = |name, value: &str| {
        format!("<GlobalVariableEntity><initValue>{value}</initValue><name>{name}</name></GlobalVariableEntity>")
    };
    let globals = [
        global("url", "'http://shop.test'"),
        global("stage", stage),
        global("wait", "2"),
        global("key", "'c2VjcmV0LWtleQ=='"),
    ];
    format!(
        "<GlobalVariableEntities><defaultProfile>{is_default}</defaultProfile>{}</GlobalVariableEntities>",
        globals.concat()
    )
}

const KEYWORDS: &str = "package shop
class Cart {
\t@Keyword
\tdef add(String item) {
\t\tWebUI.setText(findTestObject('f'), item)
\t}
\t@Keyword
\tdef press(TestObject what) { WebUI.click(what) }
\t@Keyword
\tdef choose(String text) {
\t\tboolean found = false
\t\tfor (WebElement one : WebUI.findWebElements(findTestObject('b'), 5)) {
\t\t\tif (one.getText().contains(text)) { one.click(); found = true; break }
\t\t}
\t\tassert found
\t}
\t@Keyword
\tdef wipe() { new File('x').delete() }
\t@Given('^I add \"([^\"]*)\"$')
\tdef step(String what) {
\t\tadd(what)
\t}
}";

fn project(script: &str) -> Files {
    let files = [
        ("Shop.prj", "<Project/>".into()),
        ("Test Cases/Main.tc", "<TestCaseEntity>\r\n   <description>About</description>\r\n   <tag>smoke</tag>\r\n   <own>kept</own>\r\n</TestCaseEntity>\r\n".into()),
        ("Scripts/MAIN/Script1.groovy", script.into()),
        ("Test Cases/Parts/Greet.tc", "<TestCaseEntity><variable><defaultValue>'Ada'</defaultValue><id>v1</id><name>who</name></variable></TestCaseEntity>".into()),
        ("Scripts/Parts/Greet/Script2.groovy", "WebUI.setText(findTestObject('f'), \"Hi $who\")".into()),
        ("Object Repository/b.rs", object(&[("tag", "equals", "button"), ("text", "contains", "It's  on")])),
        ("Object Repository/f.rs", object(&[("id", "equals", "name"), ("ref_element", "equals", "Object Repository/frame")])),
        ("Object Repository/frame.rs", object(&[("xpath", "equals", "//iframe")])),
        ("Object Repository/row.rs", object(&[("xpath", "equals", "//tr[${n}]")])),
        ("Profiles/default.glbl", profile(true, "'qa'")),
        ("Profiles/live.glbl", profile(false, "'live'")),
        ("Data Files/People.dat", "<DataFileEntity><driver>CSV</driver><dataSourceUrl>C:\\Users\\x\\data\\people.csv</dataSourceUrl></DataFileEntity>".into()),
        ("data/people.csv", "name;zip\nAda;01234\nBob;9".into()),
        ("Keywords/shop/Cart.groovy", KEYWORDS.into()),
        ("Include/features/cart.feature", "Feature: Cart\nScenario: One\nGiven I add \"tea\"\n".into()),
    ];
    files.into_iter().map(|(path, text): (_, String)| (path.into(), text.into())).collect()
}

fn case<'a>(snapshot: &'a mut Snapshot, title: &str) -> &'a mut TestContent {
    &mut snapshot.cases.iter_mut().find(|(_, case)| case.title == title).unwrap().1
}

/// `B` and `F` are short for the button and the field, on both sides.
fn translated(script: &str) -> TestContent {
    let script = script
        .replace("(B", "(findTestObject('Object Repository/b')")
        .replace("(F,", "(findTestObject('f'),")
        .replace("(F)", "(findTestObject('f'))");
    let mut content = case(&mut import_project(&project(&script)).unwrap(), "Main").clone();
    content.steps.iter_mut().for_each(|step| *step = step.replace("object=\"b\"", "B").replace("object=\"f\"", "F"));
    content
}

#[test]
fn scripts_become_steps() {
    for (script, steps) in [
        (
            "WebUI.openBrowser('')\n'Go'\nWebUI.navigateToUrl(GlobalVariable.url + '/a')\nnot_run: WebUI.click(B)\nWebUI.delay(GlobalVariable.wait)",
            "Open {{url}}/a; Wait 2 seconds",
        ),
        (
            "WebUI.setText(F, 'a')\nWebUI.sendKeys(F, 'b' + Keys.chord(Keys.ENTER))",
            "Type \"a\" into F; Type \"ab\" into F; Press Enter in F",
        ),
        (
            "WebUI.waitForElementVisible(B, 9)\nWebUI.verifyElementNotPresent(B, 1)\nWebUI.verifyTextPresent('x', false, FailureHandling.OPTIONAL)",
            "Expect B to be out of the DOM",
        ),
        ("WebUI.sendKeys(F, 'b')\nWebUI.setText(F, \"${19.90}\")", "Append \"b\" to F; Type \"19.90\" into F"),
        ("WebUI.verifyEqual(WebUI.getText(B), '10')", "Remember B as text; Expect {{text}} to match \"(?i)^10$\""),
        ("WebUI.verifyElementNotVisible(B)", "Expect B to be in the DOM; Expect B to be hidden"),
        (
            "def a = []\ndef b = a\nb.add('x')\nint n = 7 / 2\na.each { def one -> WebUI.setText(F, one + n) }",
            "Type \"x3\" into F",
        ),
        ("def f() {\nif (true) return\nWebUI.back()\n}\nf()\nWebUI.refresh()", "Reload"),
        (
            "WebUI.back()\n@SetUp\ndef a() { WebUI.refresh() }\n@TearDown\ndef b() { WebUI.click(B) }\n@TearDown(skipped = true)\ndef c() { WebUI.back() }",
            "Reload; Go back; Afterwards:; Click B",
        ),
        ("WebUI.click(B, FailureHandling.OPTIONAL)", "If B is visible, Click B"),
        (
            "String Total = WebUI.getText(B)\nprintln(Total)\nWebUI.verifyMatch(Total, '.*9 €.*', true)\nassert Total.toInteger() > 2 * 4",
            "Remember B as Total; Expect {{Total}} to match \"^(?:.*9 €.*)$\"; Expect {{Total}} to be greater than 8",
        ),
        (
            "if (WebUI.verifyTextPresent('x', false, FailureHandling.OPTIONAL)) { WebUI.click(B) } else { WebUI.refresh() }",
            "If \"x\" is visible, Click B, otherwise Reload",
        ),
        ("if (WebUI.waitForElementVisible(B, 1)) KeywordUtil.markFailed('no')", "Expect B to be hidden"),
        (
            "if (GlobalVariable.stage == 'live') WebUI.back()\nif (GlobalVariable.url.startsWith('ftp')) WebUI.refresh()",
            "If {{stage}} is equal to \"live\", Go back",
        ),
        ("try { WebUI.click(B) } catch (Exception e) { WebUI.takeScreenshot(); throw e }", "Click B"),
        ("['a', 'b'].each { WebUI.verifyTextPresent(\"//${it}\", false) }", "Expect \"//a\"; Expect \"//b\""),
        (
            "for (int i = 2; i < 4; i++) WebUI.click(findTestObject('row', [('n') : i]))",
            "Click the first xpath=\"//tr[2]\"; Click the first xpath=\"//tr[3]\"",
        ),
        (
            "WebUI.callTestCase(findTestCase('Parts/Greet'), [:])\nWebUI.callTestCase(findTestCase('Test Cases/parts/greet'), [('who') : 7])",
            "Run the test \"Greet\" with who = \"Ada\"; Type \"Hi 7\" into F",
        ),
        (
            "CustomKeywords.'shop.Cart.add'('tea')\nCustomKeywords.'shop.Cart.press'(B)",
            "Cart: add with item \"tea\"; Click B",
        ),
        (
            "WebUI.setEncryptedText(F, 'aHVudGVyMi1jaXBoZXI=')\nWebUI.setEncryptedText(F, GlobalVariable.key)",
            "Type {{secret.F}} into F; Type {{key}} into F",
        ),
        (
            "def d = findTestData('People')\nWebUI.click(B)\nfor (r in 1..d.getRowNumbers()) { WebUI.setText(F, d.getValue(2, r)) }",
            "Click B; Type \"01234\" into F; Type \"9\" into F",
        ),
    ] {
        let content = translated(script);
        assert_eq!((content.steps.join("; ").as_str(), content.marks.as_slice()), (steps, &[][..]), "{script}");
    }
}

#[test]
fn a_loop_over_all_rows_binds_the_table() {
    let content = translated(
        "WebUI.openBrowser('shop.test')\ndef d = findTestData('People')\nfor (def r = 1; r <= d.getRowNumbers(); r++) {\nWebUI.setText(F, d.getValue('zip', r))\n}",
    );
    assert_eq!(
        (content.data.as_str(), content.steps.join("; ").as_str()),
        ("People", "Open http://shop.test; Type {{zip}} into F")
    );
}

#[test]
fn a_search_through_elements_is_one_selector() {
    let steps = translated("CustomKeywords.'shop.Cart.choose'('Tea')").steps;
    assert!(
        matches!(&steps[..], [check, click] if check.ends_with("in the DOM") && click.starts_with("Click") && click.contains("[contains(normalize-space(.), 'Tea')]")),
        "{steps:?}"
    );
}

#[test]
fn what_cannot_be_translated_stays_and_needs_attention() {
    for (script, kept) in [
        ("Mobile.tap(x, 1)", "Not translated (Mobile.tap): Mobile.tap(x, 1)"),
        ("WebUI.click(findTestObject('gone'))", "an object that the project does not have"),
        ("WebUI.setText(F, new Date().format('d'))", "Java's Date"),
        ("WebUI.verifyMatch(WebUI.getUrl(), 'a(?!b)', true)", "a regular expression"),
        (
            "try {\n\tWebUI.click(B)\n\tWebUI.back()\n} catch (e) {}",
            "(a catch that lets the test go on):\n```groovy\ntry {\n\tWebUI.click(",
        ),
        ("def was = WebUI.waitForElementVisible(B, 1)\nWebUI.click(B)\nassert was", "what the page showed earlier"),
        ("while (true) {}", "too long"),
        ("def f() { f() }\nf()", "too long"),
        ("def s = 'ab'\n99.times { s += s }", "too long"),
        ("WebUI.click(((", "could not be parsed"),
        (&format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000)), "nested too deeply"),
        ("CustomKeywords.'shop.Cart.wipe'()", "Cart: wipe"),
        ("WebUI.callTestCase(findTestCase('Main'), [:])", "Main"),
    ] {
        let content = translated(script);
        assert!(
            content.marks.contains(&Mark::NeedsAttention) && content.steps.concat().contains(kept),
            "{script:.80}: {content:?}"
        );
    }
}

#[test]
fn objects_profiles_and_ciphers() {
    let snapshot = import_project(&project("WebUI.setEncryptedText(findTestObject('f'), GlobalVariable.key)\nif (odd()) WebUI.setEncryptedText(x, 'aHVudGVyMi1jaXBoZXI=')")).unwrap();
    let meaning = |name: &str| snapshot.objects.meaning_of("/", &format!("object=\"{name}\"")).unwrap();
    assert_eq!(meaning("b"), r#"the first xpath="//button[contains(normalize-space(.), \"It's on\")]""#);
    assert_eq!(meaning("f"), r#"the first xpath="//*[@id='name']" in xpath=//iframe"#);
    assert_eq!(
        Vec::from_iter(snapshot.environments.iter().map(|one| (
            &*one.name,
            &*one.variables["stage"],
            &*one.variables["key"]
        ))),
        [("default", "qa", "{{secret.KEY}}"), ("live", "live", "{{secret.KEY}}")]
    );
    let all = String::from_utf8(snapshot.to_files().unwrap().into_values().flatten().collect()).unwrap();
    assert!(!all.contains("aHVudGVy") && !all.contains("c2VjcmV0") && all.contains("# I add {what}"), "{all}");
    assert_eq!(snapshot.report[0], "Fully translated: 1 of 2 web scripts (50%)");
}

#[test]
fn a_suite_binds_rows_by_guid() {
    let mut files = project("WebUI.back()");
    let link = "<testCaseLink><testCaseId>Test Cases/Parts/Greet</testCaseId><testDataLink><id>d1</id><iterationEntity><iterationType>RANGE</iterationType><value>2-5</value></iterationEntity><testDataId>Data Files/People</testDataId></testDataLink>\
        <variableLink><testDataLinkId>d1</testDataLinkId><type>DATA_COLUMN</type><value>name</value><variableId>v1</variableId></variableLink></testCaseLink>";
    files.insert("Test Suites/Daily.ts".into(), format!("<TestSuiteEntity>{link}<testCaseLink><isRun>false</isRun><testCaseId>Test Cases/Main</testCaseId></testCaseLink></TestSuiteEntity>").into());
    files.insert(
        "Test Suites/Smoke.ts".into(),
        "<FilteringTestSuiteEntity><filteringText>tag=(Smoke)</filteringText></FilteringTestSuiteEntity>".into(),
    );
    let mut snapshot = import_project(&files).unwrap();
    let greet = case(&mut snapshot, "Greet").clone();
    let record =
        |kind, name: &str| snapshot.records.iter().find(|record| record.kind == kind && record.name == name).unwrap();
    assert_eq!(greet.steps, ["Type \"Hi {{who}}\" into object=\"f\""]);
    assert_eq!(record(Kind::TestData, &greet.data).content["rows"].to_string(), r#"[["Bob"]]"#);
    assert_eq!(
        [&record(Kind::Suite, "Daily").cases[..], &record(Kind::Suite, "Smoke").cases].concat(),
        ["tests/Parts/greet.steps", "tests/main.steps"]
    );
}

fn written(snapshot: &Snapshot, existing: &Files) -> Export {
    export(&Selection::new(snapshot, "", |_| true).unwrap(), ExportFormat::Katalon, existing).unwrap()
}

#[test]
fn writing_back_touches_only_what_has_changed() {
    let mut files =
        project("WebUI.openBrowser(GlobalVariable.url)\nWebUI.callTestCase(findTestCase('Parts/Greet'), [:])");
    let mut snapshot = import_project(&files).unwrap();
    assert_eq!(written(&snapshot, &files).files, Files::new());

    case(&mut snapshot, "Main").description = "A < b".into();
    let changes = written(&snapshot, &files).files;
    let expected = String::from_utf8_lossy(&files["Test Cases/Main.tc"]).replace("About", "A &lt; b");
    assert_eq!(changes, [("Test Cases/Main.tc".into(), expected.into())].into());

    case(&mut snapshot, "Main").steps.extend(["Cart: add with item \"it's $5\"".into(), "Expect \"Done\"".into()]);
    snapshot.records.iter_mut().find(|record| record.name.starts_with("Cart: add")).unwrap().content["steps"] =
        serde_json::json!(["Press Enter in object=\"f\""]);
    let export = written(&snapshot, &files);
    assert_eq!((export.files.len(), export.problems.len()), (4, 0), "{:?}", export.files.keys());
    files.extend(export.files);
    let mut again = import_project(&files).unwrap();
    assert!(case(&mut again, "Main").steps.ends_with(&["Expect \"Done\"".into()]));
    assert!(String::from_utf8_lossy(&files["Keywords/shop/Cart.groovy"]).contains(
        "add(String item) {\n\t\tnew signoff.DoCartAddWithItemItem().run(item.toString())\n\t}\n\t@Keyword\n\tdef press"
    ));
}

#[test]
fn statements_whose_steps_have_not_changed_stay() {
    let files = project("// Mine\r\nMobile.tap(x, 1)\r\nWebUI.back() \r\nWebUI.waitForPageLoad(3)\r\nWebUI.forward()");
    let mut snapshot = import_project(&files).unwrap();
    case(&mut snapshot, "Main").steps[1] = "Reload".into();
    let script =
        String::from_utf8(written(&snapshot, &files).files.remove("Scripts/MAIN/Script1.groovy").unwrap()).unwrap();
    assert!(
        script.ends_with(
            "as WebUI\r\n// Mine\r\nMobile.tap(x, 1)\r\nWebUI.refresh()\r\nWebUI.waitForPageLoad(3)\r\nWebUI.forward()"
        ),
        "{script:?}"
    );
}

#[test]
fn a_script_that_was_not_wholly_translated_is_never_written_anew() {
    let files = project("def x = WebUI.getUrl()\nMobile.tap(x, 1)");
    let mut snapshot = import_project(&files).unwrap();
    case(&mut snapshot, "Main").steps[0] = "Reload".into();
    let export = written(&snapshot, &files);
    assert!(
        export.files.is_empty() && export.problems[0].contains("its script is left as it is"),
        "{:?}",
        export.problems
    );
}
