//! A called test case becomes `Run the test`, and a custom keyword a keyword.
//!
//! Each is translated once with its parameters as variables. Where those steps could not stand for a call, because it
//! passes an object or needs a result, the call is translated in place with its own arguments.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use heck::{ToShoutySnakeCase, ToSnakeCase};
use signoff_steps::{Phrase, Step, Sum, Token, Value};

use super::calls::Method;
use super::value::last_of;
use super::{Frame, Outcome, Run, Stop, Translation, Translator, Val, cannot, variable};
use crate::groovy::{Expression, Function};
use crate::katalon::read::Case;

/// What the scripts have been found to use.
#[derive(Default)]
pub struct Shared {
    /// By key. `None` while it is being translated.
    cases: HashMap<String, Option<Rc<Translation>>>,
    /// By class, name and number of parameters.
    keywords: HashMap<String, Option<(Phrase, Rc<Translation>)>>,
    shapes: BTreeSet<String>,
    /// The keys of the test cases that are called, with whether any step runs them.
    pub called: BTreeMap<String, bool>,
    /// Likewise, for the phrases of keywords.
    pub used: BTreeMap<String, bool>,
    /// The name of the secret for each encrypted text.
    pub secrets: BTreeMap<String, String>,
}

pub fn secret_name(words: &str) -> String {
    let name: String =
        words.to_shouty_snake_case().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(50).collect();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("SECRET{name}") }
}

impl Shared {
    pub fn secret_for(&mut self, cipher: &str, words: &str) -> Value {
        if cipher.is_empty() || cipher.contains("{{") {
            return Value::parse(cipher).unwrap_or_default();
        }
        let numbered =
            [secret_name(words)].into_iter().chain((2..).map(|number| format!("{}_{number}", secret_name(words))));
        let free =
            numbered.into_iter().find(|name| self.secrets.values().all(|taken| taken != name)).unwrap_or_default();
        Token::Secret(self.secrets.entry(cipher.into()).or_insert(free).clone()).into()
    }
}

fn is_a_number(declared: &str) -> bool {
    ["int", "long", "double", "float", "Integer", "Long", "Double"].contains(&declared)
}

impl<'a> Translator<'a> {
    /// The variables whose defaults are texts. The others cannot be given in a step.
    pub fn parameters_of(&'a self, case: &Case) -> Vec<(String, Value)> {
        let usable = case.variables.iter().filter(|one| {
            variable(&one.name).is_some() && !matches!(one.value, Expression::Number(_) | Expression::Bool(_))
        });
        let value = |name: &str, is_masked, value| {
            if is_masked { Some(Token::Secret(secret_name(name)).into()) } else { self.text_of(value) }
        };
        usable.filter_map(|one| Some((one.name.clone(), value(&one.name, one.is_masked, &one.value)?))).collect()
    }

    /// `open` are the variables that stay variables, and `given` those that have other values than their defaults.
    pub fn case(
        &'a self,
        case: &Case,
        open: &[String],
        given: &[(String, &Expression)],
        may_bind_data: bool,
    ) -> Translation {
        let Some((_, unit)) = &case.script else { return Translation::default() };
        let tokens = open.iter().filter_map(|name| Some((name.clone(), Val::Text(variable(name)?))));
        let mut run = self.run(Frame::of(unit.clone(), tokens.collect()));
        for (name, value) in given {
            let value = run.evaluate(value).unwrap_or(Val::Opaque("a suite's value for a variable".into()));
            run.frame().variables.insert(name.clone(), value);
        }
        run.fill_in_defaults(case);
        run.may_bind_data = may_bind_data;
        let translation = run.translate_script(unit);
        // What follows the loop may depend on all its rounds.
        let goes_on =
            translation.lines[translation.rows_end..].iter().any(|line| *line != Step::CloseBrowser.to_string());
        if may_bind_data && translation.data.is_some() && goes_on {
            self.case(case, open, given, false)
        } else {
            translation
        }
    }

    /// With all its parameters open. `None` if it calls itself.
    pub fn callable_case(&'a self, key: &str, case: &Case) -> Option<Rc<Translation>> {
        if let Some(known) = self.shared.borrow().cases.get(key) {
            return known.clone();
        }
        self.shared.borrow_mut().cases.insert(key.into(), None);
        let open: Vec<String> = self.parameters_of(case).into_iter().map(|(name, _)| name).collect();
        let translation = Some(Rc::new(self.nested(|| self.case(case, &open, &[], false))?));
        self.shared.borrow_mut().cases.insert(key.into(), translation.clone());
        translation
    }

    /// Each link in a chain of calls takes stack.
    fn nested(&self, work: impl FnOnce() -> Translation) -> Option<Translation> {
        const DEEPEST: usize = 30;
        let depth = self.nesting.replace(self.nesting.get() + 1);
        let translation = (depth < DEEPEST).then(work);
        self.nesting.set(depth);
        translation
    }

    /// With all its parameters open.
    pub fn function(&'a self, class: &str, function: &Function) -> Translation {
        let Some((_, unit)) = self.project.classes.get(class) else { return Translation::default() };
        let open = |declared: &str, token: Value| match declared {
            "" | "def" | "String" | "Object" => Val::Text(token),
            number if is_a_number(number) => Val::Sum(Sum::Value(token)),
            _ => Val::Opaque("a parameter that is no text".into()),
        };
        let variables = function
            .parameters
            .iter()
            .filter_map(|one| Some((one.name.clone(), open(&one.declared, variable(&one.name)?))));
        let mut run = self.run(Frame { class: Some(class.into()), ..Frame::of(unit.clone(), variables.collect()) });
        run.frame().this = run.instance_of(class, Vec::new()).unwrap_or(Val::Null);
        run.steps.clear();
        run.take_in(&function.body);
        run.translation
    }

    /// Such as `LoginPage: log in with user {user}, password {password}`. `None` if it calls itself or has no phrase.
    pub fn keyword(&'a self, class: &str, function: &Function) -> Option<(Phrase, Rc<Translation>)> {
        let key = format!("{class}.{}{:?}", function.name, function.parameters);
        if let Some(known) = self.shared.borrow().keywords.get(&key) {
            return known.clone();
        }
        self.shared.borrow_mut().keywords.insert(key.clone(), None);
        let words = |name: &str| name.to_snake_case().replace('_', " ");
        let given: Vec<String> =
            function.parameters.iter().map(|one| format!("{} {{{}}}", words(&one.name), one.name)).collect();
        let tail =
            format!("{}{}{}", words(&function.name), if given.is_empty() { "" } else { " with " }, given.join(", "));
        let phrases =
            [last_of(class), class].into_iter().filter_map(|lead| Phrase::parse(&format!("{lead}: {tail}")).ok());
        let phrase = phrases
            .filter(|phrase| phrase.text.chars().count() <= 200)
            .find(|phrase| self.shared.borrow_mut().shapes.insert(phrase.shape()))?;
        let keyword = Some((phrase, Rc::new(self.nested(|| self.function(class, function))?)));
        self.shared.borrow_mut().keywords.insert(key, keyword.clone());
        keyword
    }
}

impl Run<'_> {
    fn fill_in_defaults(&mut self, case: &Case) {
        for one in &case.variables {
            if !self.frame().variables.contains_key(&one.name) {
                let value = match one.is_masked {
                    true => Val::Text(Token::Secret(secret_name(&one.name)).into()),
                    false => self.evaluate(&one.value).unwrap_or(Val::Opaque("a variable's default value".into())),
                };
                self.frame().variables.insert(one.name.clone(), value);
            }
        }
    }

    /// Whether steps that were made with no caller in mind would do the same here.
    fn can_use(&self, callee: &Translation, is_unused: bool) -> bool {
        let (theirs, ours) = (&callee.effects, &self.translation.effects);
        (is_unused || !callee.returns_a_value)
            && !callee.lines.is_empty()
            && theirs.written.is_empty()
            && theirs.made_up == 0
            && theirs.read.is_disjoint(&ours.written)
            && theirs.remembered.is_disjoint(&self.names)
    }

    fn emit_call(&mut self, mut step: Step, callee: &Translation) -> Outcome {
        if let Step::RunTest { arguments, .. } | Step::Keyword { arguments, .. } = &mut step {
            for (name, value) in arguments.iter_mut().filter(|(name, _)| callee.encrypted.contains(name)) {
                *value = self.decrypted(value.clone(), name)?;
            }
        }
        if let Step::Keyword { text, phrase, arguments } = &mut step {
            *text = Phrase::parse(phrase).or_else(cannot)?.with(arguments);
        }
        if callee.effects.opens_a_browser {
            self.open_a_browser()?;
        }
        let ours = &mut self.translation;
        ours.effects.leaves_it_open =
            callee.effects.leaves_it_open || ours.effects.leaves_it_open && !callee.effects.opens_a_browser;
        ours.effects.read.extend(callee.effects.read.iter().cloned());
        ours.effects.remembered.extend(callee.effects.remembered.iter().cloned());
        ours.parts.extend(callee.parts.clone());
        ours.opens_a_page |= callee.opens_a_page;
        ours.causes.extend(callee.causes.first().cloned());
        self.emit(step)?;
        Ok(if callee.returns_a_value { Val::Opaque("the result of a keyword".into()) } else { Val::Null })
    }

    /// A callee that needs attention is still run by its name where that can be, so that mending it mends its callers.
    fn step_or_in_place(
        &mut self,
        step: Option<(Step, &Translation)>,
        may_be_unfinished: bool,
        in_place: impl FnOnce(&mut Self) -> Outcome,
    ) -> (Outcome, bool) {
        if let Some((step, callee)) = step.clone().filter(|(_, callee)| callee.causes.is_empty()) {
            return (self.emit_call(step, callee), true);
        }
        let (earlier, effects) = (self.steps.len(), self.translation.effects.clone());
        match (in_place(self), step) {
            (Err(Stop::Cannot(_)), Some((step, callee))) if may_be_unfinished && !self.is_in_a_branch => {
                self.steps.truncate(earlier);
                self.translation.effects = effects;
                (self.emit_call(step, callee), true)
            }
            (outcome, _) => (outcome, false),
        }
    }

    pub(super) fn call_test_case(&mut self, arguments: &[Val], is_unused: bool) -> Outcome {
        let Some(Val::Case(key)) = arguments.first() else { return cannot("a test case that only a run knows") };
        let Some((case, Some((_, unit)))) = self.project.cases.get(key).map(|case| (case, &case.script)) else {
            return cannot("a test case that the project does not have");
        };
        if arguments.iter().any(|argument| argument.constant_of("FailureHandling") == Some("OPTIONAL")) {
            return cannot("a called test case that may fail");
        }
        if unit.has_hooks() {
            return cannot("a called test case with a set-up or a tear-down");
        }
        let mut given = HashMap::new();
        match arguments.get(1) {
            Some(Val::Map(entries)) => entries
                .iter()
                .try_for_each(|(name, value)| self.literal(name).map(|name| _ = given.insert(name, value.clone())))?,
            None | Some(Val::Null) => {}
            Some(other) => return cannot(other.in_words()),
        }
        let (callee, mut parameters) = (self.translator.callable_case(key, case), self.translator.parameters_of(case));
        let mut fits = true;
        for (name, value) in &given {
            match (parameters.iter_mut().find(|(own, _)| own == name), value) {
                (Some((_, default)), Val::Text(text)) => default.clone_from(text),
                _ => fits = false,
            }
        }
        let (has_none, title) = (parameters.is_empty(), Value::literal(&self.translator.titles[key]));
        let usable =
            callee.as_deref().filter(|callee| fits && callee.features.is_empty() && self.can_use(callee, is_unused));
        let step = usable.map(|callee| (Step::RunTest { title, arguments: parameters }, callee));
        let (outcome, is_run) = self.step_or_in_place(step, has_none, |run| {
            run.inside(Frame::of(unit.clone(), given), |run| {
                run.fill_in_defaults(case);
                run.body(&unit.body)
            })
        });
        *self.translator.shared.borrow_mut().called.entry(key.clone()).or_default() |= is_run;
        outcome
    }

    pub(super) fn call_own(&mut self, method: &Method, this: Val, arguments: Vec<Val>, is_unused: bool) -> Outcome {
        let Method { class, function, .. } = method;
        let is_a_keyword = function.annotations.iter().any(|(name, _)| name == "Keyword");
        let Some((phrase, callee)) = is_a_keyword.then(|| self.translator.keyword(class, function)).flatten() else {
            return self.enter(method, this, arguments);
        };
        let texts = function.parameters.iter().zip(&arguments).filter_map(|(parameter, value)| {
            let fits = matches!(value, Val::Text(_)) != is_a_number(&parameter.declared)
                && !matches!(value, Val::Bool(_) | Val::Number(_) if !is_a_number(&parameter.declared));
            Some((parameter.name.clone(), value.text().ok().filter(|_| fits)?))
        });
        let texts: Vec<(String, Value)> = texts.collect();
        let is_usable =
            texts.len() == function.parameters.len() && !self.is_in_a_branch && self.can_use(&callee, is_unused);
        let step = is_usable
            .then(|| (Step::Keyword { text: String::new(), phrase: phrase.text.clone(), arguments: texts }, &*callee));
        let (outcome, is_run) = self.step_or_in_place(step, true, |run| run.enter(method, this, arguments));
        *self.translator.shared.borrow_mut().used.entry(phrase.text).or_default() |= is_run;
        outcome
    }
}
