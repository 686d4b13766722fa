//! Turns a script into steps, by running it without a browser.
//!
//! What is known now, such as a list, a loop's count or a row of data, is worked out. What only a page can say becomes a
//! step, and its value a `{{variable}}`. Whatever is neither stops its statement, which is then kept as it was written.

mod calls;
mod control;
mod elements;
mod expressions;
mod library;
mod names;
mod parts;
mod patterns;
mod reuse;
mod search;
mod selenium;
mod texts;
mod value;
mod webui;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

pub use elements::first_of;
pub use reuse::{Shared, secret_name};
use signoff_steps::{Part, Step, Token, Value, untranslated};
pub use value::Val;

use super::read::{Data, Project};
use crate::groovy::{Block, Expression, Unit};

const MOST_STEPS: usize = 1000;
/// How many expressions one script may work out, so that a loop for ever ends.
const FUEL: u32 = 300_000;

/// Why a statement did not come to its end.
enum Stop {
    /// With what cannot be translated.
    Cannot(String),
    /// The script fails its test here.
    Fails,
    Return(Val),
    Break,
    Continue,
}

type Outcome<T = Val> = Result<T, Stop>;

fn cannot<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(Stop::Cannot(cause.into()))
}

#[derive(Clone, Default)]
pub struct Translation {
    pub lines: Vec<String>,
    /// Of each thing that was not translated, in it or in what it runs.
    pub causes: Vec<String>,
    /// The table over whose rows it loops.
    pub data: Option<Rc<Data>>,
    /// The keys of the feature files that it runs.
    pub features: Vec<String>,
    /// The steps of the branches that are tests of their own, by their titles.
    pub parts: BTreeMap<String, Vec<String>>,
    pub opens_a_page: bool,
    /// The open variables that hold encrypted text.
    pub encrypted: BTreeSet<String>,
    /// How many lines there were after each statement of the script.
    pub ends: Vec<usize>,
    /// How many lines there were at the end of that loop.
    rows_end: usize,
    effects: Effects,
    returns_a_value: bool,
}

impl Translation {
    /// Why a step definition cannot be a keyword, though each of its statements has been translated.
    pub fn hindrance(&self) -> Option<&'static str> {
        let shared = (!self.effects.written.is_empty()).then_some("a value that step definitions share");
        shared.or((!self.encrypted.is_empty()).then_some("an encrypted text in a feature"))
    }
}

/// What decides whether its steps can stand for it wherever it is called.
#[derive(Clone, Default)]
struct Effects {
    /// Globals and fields.
    read: BTreeSet<String>,
    written: BTreeSet<String>,
    /// In lower case.
    remembered: BTreeSet<String>,
    made_up: u32,
    opens_a_browser: bool,
    leaves_it_open: bool,
}

/// What a branch may change.
#[derive(Clone, Default)]
struct State {
    frames: Vec<Frame>,
    /// Globals, static fields and the fields of instances, each under a key of its own.
    heap: HashMap<String, Val>,
    /// What has been typed into each field since the page last changed.
    typed: HashMap<String, Value>,
    /// For the dialog that is open.
    answer: Option<Value>,
    /// The index of the window that the script has switched to.
    tab: u32,
}

#[derive(Clone)]
struct Frame {
    unit: Rc<Unit>,
    /// The whole name of the class whose method it is.
    class: Option<String>,
    this: Val,
    variables: HashMap<String, Val>,
    parameters: Vec<String>,
}

impl Frame {
    fn of(unit: Rc<Unit>, variables: HashMap<String, Val>) -> Self {
        Self { unit, class: None, this: Val::Null, parameters: variables.keys().cloned().collect(), variables }
    }
}

/// What all the scripts of a project have in common.
pub struct Translator<'a> {
    pub project: &'a Project<'a>,
    /// By the key of each test case. No two are alike, since a step runs a test by its title.
    pub titles: BTreeMap<String, String>,
    pub shared: RefCell<Shared>,
    nesting: Cell<usize>,
}

struct Run<'a> {
    translator: &'a Translator<'a>,
    project: &'a Project<'a>,
    state: State,
    steps: Vec<Step>,
    translation: Translation,
    /// The names that its own variables have in the steps, in lower case.
    names: BTreeSet<String>,
    /// Those of them that hold an attribute.
    attributes: BTreeSet<String>,
    /// What the next remembered value had best be called.
    naming: Option<String>,
    /// Goes up with each action, after which what was seen on the page may no longer be so.
    epoch: u32,
    instances: u32,
    fuel: u32,
    depth: usize,
    is_in_a_branch: bool,
    may_bind_data: bool,
}

impl<'a> Translator<'a> {
    pub fn new(project: &'a Project<'a>, titles: BTreeMap<String, String>) -> Self {
        Self { project, titles, shared: Default::default(), nesting: Default::default() }
    }

    fn run(&'a self, frame: Frame) -> Run<'a> {
        let globals = self.project.profiles.iter().flat_map(|(_, variables)| variables).map(|variable| &variable.name);
        Run {
            translator: self,
            project: self.project,
            names: globals.chain(frame.variables.keys()).map(|name| name.to_lowercase()).collect(),
            state: State { frames: vec![frame], ..State::default() },
            steps: Vec::new(),
            translation: Translation::default(),
            attributes: BTreeSet::new(),
            naming: None,
            epoch: 0,
            instances: 0,
            fuel: FUEL,
            depth: 0,
            is_in_a_branch: false,
            may_bind_data: false,
        }
    }

    /// The text that a stored value comes to, if it is one.
    pub fn text_of(&'a self, value: &Expression) -> Option<Value> {
        let mut run = self.run(Frame::of(Rc::default(), HashMap::new()));
        run.evaluate(value).ok().filter(|_| run.steps.is_empty())?.text().ok()
    }
}

pub fn variable(name: &str) -> Option<Value> {
    Value::parse(&format!("{{{{{name}}}}}"))
        .ok()
        .filter(|value| matches!(value.parts(), [Part::Token(Token::Variable(_))]))
}

impl Run<'_> {
    fn frame(&mut self) -> &mut Frame {
        let last = self.state.frames.len() - 1;
        &mut self.state.frames[last]
    }

    fn emit(&mut self, step: Step) -> Outcome {
        if self.steps.len() + self.translation.lines.len() >= MOST_STEPS {
            return cannot(format!("more than {MOST_STEPS} steps"));
        }
        if step.with_inner().any(|step| step.is_action() || step.runs_others()) {
            self.epoch += 1;
            if !matches!(
                step,
                Step::Type { .. } | Step::Append { .. } | Step::Clear(_) | Step::ScrollTo(_) | Step::Hover(_)
            ) {
                self.state.typed.clear();
            }
        }
        self.translation.opens_a_page |= matches!(step, Step::Open(_));
        self.steps.push(step);
        Ok(Val::Null)
    }

    /// Emits the step that `remember` makes of a new name, and gives that name's value.
    fn remember(&mut self, usual: &str, remember: impl FnOnce(String) -> Step) -> Outcome<Value> {
        let stem = self.naming.take().filter(|name| variable(name).is_some()).unwrap_or(usual.into());
        let numbered = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
        let name = numbered.into_iter().find(|name| self.names.insert(name.to_lowercase())).unwrap_or_default();
        self.translation.effects.remembered.insert(name.to_lowercase());
        self.emit(remember(name.clone()))?;
        Ok(Token::Variable(name).into())
    }

    /// With what its annotated functions do before and after it.
    fn translate_script(mut self, unit: &Unit) -> Translation {
        for part in [&unit.hooks(&["SetUp"]), &unit.body, &unit.hooks(&["TearDownIfPassed"])] {
            self.take_in(part);
        }
        let main = self.translation.lines.len();
        self.take_in(&unit.hooks(&["TearDown"]));
        if self.translation.lines.len() > main {
            self.translation.lines.insert(main, Step::Afterwards.to_string());
        }
        self.translation
    }

    /// Each statement becomes its steps, or stays as it is.
    fn take_in(&mut self, body: &Block) {
        let unit = self.frame().unit.clone();
        for (index, statement) in body.iter().enumerate() {
            let is_last = index + 1 == body.len();
            let outcome = self.statement(statement);
            let steps = std::mem::take(&mut self.steps);
            let lines = if matches!(outcome, Ok(_) | Err(Stop::Return(_))) { self.printed(steps) } else { None };
            let cause = match &outcome {
                Err(Stop::Cannot(cause)) => cause.as_str(),
                Err(Stop::Fails) => "a failure whatever the page does",
                Err(Stop::Break | Stop::Continue) => "a jump out of nothing",
                _ if lines.is_none() => "a value that no step can hold",
                Ok(value) | Err(Stop::Return(value)) => {
                    self.translation.lines.extend(lines.into_iter().flatten());
                    self.translation.returns_a_value = (is_last || outcome.is_err()) && *value != Val::Null;
                    self.translation.ends.push(self.translation.lines.len());
                    if outcome.is_err() { break } else { continue }
                }
            };
            self.state.frames.truncate(1);
            statement.assigned.iter().for_each(|name| _ = self.frame().variables.remove(name));
            let code = untranslated(cause, &unit.code_of(statement));
            // Two statements may share a line.
            if index == 0 || body[index - 1].lines != statement.lines || self.translation.lines.last() != Some(&code) {
                self.translation.lines.push(code);
            }
            self.translation.causes.push(cause.into());
            self.translation.ends.push(self.translation.lines.len());
        }
    }
}
