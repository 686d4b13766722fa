//! The functions and classes of Katalon, of the test frameworks and of Java that scripts use.

use std::rc::Rc;

use signoff_steps::{Fresh, Token};

use super::selenium::{DRIVER, RECORDER, WAIT, by};
use super::value::{ALERT_TEXT, last_of};
use super::{Outcome, Run, Stop, Val, cannot};
use crate::katalon::read::{Element, key_of};

/// Their methods do nothing to a page, a file or a verdict.
const HARMLESS: [&str; 20] = [
    "Date",
    "Calendar",
    "GregorianCalendar",
    "SimpleDateFormat",
    "DateFormat",
    "DateTimeFormatter",
    "LocalDate",
    "LocalDateTime",
    "LocalTime",
    "ZonedDateTime",
    "Instant",
    "ZoneId",
    "TimeZone",
    "Duration",
    "Math",
    "Random",
    "DecimalFormat",
    "StringBuilder",
    "Pattern",
    "Locale",
];
const BROWSER: &str = "WebUIDriverType";
const LOGGERS: [&str; 5] = ["out", "err", "KeywordLogger", "Logger", "Reporter"];

impl Run<'_> {
    fn made_up(&mut self, kind: Fresh) -> Val {
        self.translation.effects.made_up += 1;
        Val::Text(Token::Fresh { kind, nth: self.translation.effects.made_up }.into())
    }

    pub(super) fn construct_from_a_library(&mut self, class: &str, arguments: Vec<Val>) -> Outcome {
        Ok(match (class, &arguments[..]) {
            ("TestObject", _) => Val::Element(Rc::new(Element::default())),
            ("Select", [list]) => Val::Select(Self::element(list)?.clone()),
            ("Actions", _) => Val::Actions(Vec::new()),
            ("WebDriverWait", _) => Val::Symbol(WAIT.into()),
            ("WebDriverBackedSelenium" | "KatalonWebDriverBackedSelenium", _) => Val::Symbol(RECORDER.into()),
            ("HashMap" | "LinkedHashMap", []) => Val::Map(Rc::default()),
            ("ArrayList" | "LinkedList", []) => Val::list([]),
            ("ArrayList" | "LinkedList" | "String", [value]) => value.clone(),
            ("BigDecimal", [value]) => self.as_number(value),
            ("SoftAssert" | "KeywordLogger" | "KeywordUtil", _) => Val::Symbol(class.into()),
            _ if HARMLESS.contains(&class) || class.ends_with("Exception") => Val::Opaque(format!("Java's {class}")),
            _ => return cannot(format!("new {class}")),
        })
    }

    /// `path` is empty for a function that is called by its name alone.
    pub(super) fn library(&mut self, path: &str, name: &str, arguments: Vec<Val>) -> Outcome {
        let (class, first) = (last_of(path), arguments.first().unwrap_or(&Val::Null));
        match (class, name, &arguments[..]) {
            (_, "findTestObject", _) => self.find_test_object(&arguments),
            (_, "findTestCase", [id]) => Ok(Val::Case(key_of(&self.literal(id)?, "Test Cases"))),
            (_, "findTestData", [id]) => Ok(self
                .project
                .data(&self.literal(id)?)
                .map_or(Val::Opaque("data that cannot be read".into()), Val::Data)),
            ("ExcelFactory", "getExcelDataWithDefaultSheet", [place, sheet, Val::Bool(has_a_header)]) => {
                let data = self.project.data_in(&self.literal(place)?, &self.literal(sheet)?, *has_a_header);
                Ok(data.map_or(Val::Opaque("data that cannot be read".into()), Val::Data))
            }
            ("CucumberBuiltinKeywords" | "CucumberKW", "runFeatureFile", [file, ..]) if !self.is_in_a_branch => {
                let file = key_of(&self.literal(file)?, "");
                self.translation.features.push(file);
                Ok(Val::Null)
            }
            ("", "println" | "print" | "printf", _) | (_, "printStackTrace", []) => Ok(Val::Null),
            ("KeywordUtil", "logInfo" | "markPassed" | "markWarning", _) => Ok(Val::Null),
            ("KeywordUtil", "markFailed" | "markFailedAndStop" | "markError" | "markErrorAndStop", _)
            | (_, "logFailed" | "logError", _) => Err(Stop::Fails),
            _ if LOGGERS.contains(&class) => Ok(Val::Null),
            (_, "getMessage", []) => Ok(Val::Opaque("an exception's message".into())),
            ("Assert" | "Assertions" | "SoftAssert" | "", ..) if name == "fail" || name.starts_with("assert") => {
                self.assertion(name, &arguments)
            }
            ("Thread" | "", "sleep", [time]) => self.wait(time, 0.001),
            ("DriverFactory", "getWebDriver", []) => Ok(Val::Symbol(DRIVER.into())),
            (DRIVER, ..) => self.driver(name, arguments),
            (WAIT, "until", [Val::List(awaited)]) if let [claim, result] = &awaited[..] => {
                self.require(claim.clone()).map(|_| result.clone())
            }
            ("ExpectedConditions", ..) => self.expected_condition(name, &arguments),
            ("By", _, [text]) => by(name, text.text()?),
            ("WebUiCommonHelper", "findWebElement" | "findWebElements", _) => self.webui(name, arguments),
            ("Keys", "chord", _) => Ok(Val::Keys(arguments)),
            (_, "toString", []) if path.contains("Keys.") => Ok(Val::Symbol(path.into())),
            (ALERT_TEXT, "contains" | "equals", [text]) => Ok(self.equal(&Val::Symbol(path.into()), text)),
            ("Arrays", "asList", _) => Ok(Val::list(arguments)),
            ("String", "valueOf", [_]) | ("Integer", "toString", [_]) => Ok(super::expressions::joined(&arguments)),
            (
                "Integer" | "Long" | "Double" | "Float",
                "parseInt" | "parseLong" | "parseDouble" | "parseFloat" | "valueOf",
                [_],
            ) => Ok(self.as_number(first)),
            ("RunConfiguration", "getProjectDir", []) => Ok(Val::of_text(".")),
            ("System", "getenv", [variable])
                if let Some(name) = self.literal(variable)?.strip_prefix("SIGNOFF_SECRET_") =>
            {
                Ok(Val::Text(Token::Secret(name.into()).into()))
            }
            ("System", "getProperty", _) if *first == Val::of_text("user.dir") => Ok(Val::of_text(".")),
            ("RunConfiguration" | "System" | "InetAddress" | "Paths", _, _) if name.starts_with("get") => {
                Ok(Val::Opaque(format!("{class}.{name}")))
            }
            ("DriverFactory", "getExecutedBrowser", []) => Ok(Val::Symbol(BROWSER.into())),
            (BROWSER, "getName" | "toString", []) => Ok(Val::of_text("CHROME_DRIVER")),
            (RECORDER, ..) => self.recorded(name, &arguments),
            ("RandomStringUtils", "random", [length, Val::Bool(has_letters), Val::Bool(_)]) => self.library(
                path,
                if *has_letters { "randomAlphabetic" } else { "randomNumeric" },
                vec![length.clone()],
            ),
            ("UUID", "randomUUID", []) => Ok(self.made_up(Fresh::Uuid)),
            // It is wanted for being new each time, unless it is reckoned with, which a text cannot be.
            ("System", "currentTimeMillis" | "nanoTime", []) => Ok(self.made_up(Fresh::Digits(13))),
            ("RandomStringUtils", "randomAlphabetic" | "randomAlphanumeric", [Val::Number(length @ 1.0..256.0)]) => {
                Ok(self.made_up(Fresh::Letters(*length as u8)))
            }
            ("RandomStringUtils", "randomNumeric", [Val::Number(length @ 1.0..256.0)]) => {
                Ok(self.made_up(Fresh::Digits(*length as u8)))
            }
            _ if HARMLESS.contains(&class) => Ok(Val::Opaque(format!("Java's {class}"))),

            _ => cannot(format!("{}.{name}", class.replace("BuiltInKeywords", "")).trim_start_matches('.')),
        }
    }

    /// JUnit puts its message first and TestNG last, so a third argument is told apart by the import.
    fn assertion(&mut self, name: &str, arguments: &[Val]) -> Outcome {
        let is_junit = self.frame().unit.imports.values().any(|whole| whole.starts_with("org.junit.Assert"));
        let claim = match (name, arguments) {
            ("fail", _) => Val::Bool(false),
            ("assertAll", []) => Val::Bool(true),
            ("assertTrue" | "assertFalse", [Val::Text(_), claim] | [claim, ..]) => {
                let truth = self.truth_of(claim.clone());
                if name == "assertTrue" { truth } else { truth.negated() }
            }
            ("assertEquals" | "assertNotEquals", [_, _] | [Val::Text(_), _, _] | [_, _, Val::Text(_)]) => {
                let start = usize::from(is_junit && arguments.len() == 3);
                let truth = self.equal(&arguments[start], &arguments[start + 1]);
                if name == "assertEquals" { truth } else { truth.negated() }
            }
            _ => return cannot(format!("Assert.{name}")),
        };
        self.require(claim)
    }
}
