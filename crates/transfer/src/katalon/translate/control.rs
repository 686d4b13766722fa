//! Statements: conditions, loops and `try`.

use std::collections::HashMap;

use signoff_steps::{ElementState, Step};

use super::{Outcome, Run, State, Stop, Val, cannot};
use crate::groovy::{Block, Expression, Form, Statement};

/// What some statements came to, when they were tried aside.
struct Attempt {
    outcome: Outcome,
    steps: Vec<Step>,
    state: State,
}

const JUMP: &str = "a return or a break that depends on the page";

/// What an `If`, and those that it ends in, come to if their conditions must hold.
fn unconditional(step: &Step, checks: &[Step]) -> Option<Vec<Step>> {
    let (Step::If { condition, then, .. }, [first, rest @ ..]) = (step, checks) else { return None };
    let (inner, before) = match then.split_last() {
        Some((last, before)) if !rest.is_empty() => (unconditional(last, rest)?, before),
        _ => (Vec::new(), &then[..]),
    };
    (**condition == *first).then(|| [&checks[..1], before, &inner].concat())
}

impl Run<'_> {
    /// Its value is that of its last statement, as in Groovy.
    pub(super) fn block(&mut self, block: &[Statement]) -> Outcome {
        block.iter().try_fold(Val::Null, |_, statement| self.statement(statement))
    }

    /// Of a function. Where only one branch returns, what follows belongs to the other.
    pub(super) fn body(&mut self, block: &[Statement]) -> Outcome {
        let mut value = Val::Null;
        for (index, statement) in block.iter().enumerate() {
            let Form::If(condition, then, otherwise) = &statement.form else {
                value = self.statement(statement)?;
                continue;
            };
            let condition = self.condition(condition)?;
            let whole =
                |run: &mut Self, branch: &Block| Err(Stop::Return(run.body(&[branch, &block[index + 1..]].concat())?));
            value = match self.choose(condition.clone(), &|run| run.block(then), &|run| run.block(otherwise)) {
                Err(Stop::Cannot(cause)) if cause == JUMP && !matches!(condition, Val::Bool(_)) => {
                    return self.choose(condition, &|run| whole(run, then), &|run| whole(run, otherwise));
                }
                outcome => outcome?,
            };
        }
        Ok(value)
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Outcome {
        match &statement.form {
            Form::Expression(Expression::Call { on, name, arguments }) => {
                self.call(on.as_deref(), name, arguments, true)
            }
            Form::Expression(expression) => self.evaluate(expression),
            Form::Declare(variables) => {
                for (name, value) in variables {
                    let value = self.evaluate_for(name, value)?;
                    self.frame().variables.insert(name.clone(), value);
                }
                Ok(Val::Null)
            }
            Form::If(condition, then, otherwise) => {
                let condition = self.condition(condition)?;
                self.choose(condition, &|run| run.block(then), &|run| run.block(otherwise))
            }
            Form::Loop { start, condition, update, body } => self.repeat(start, condition, update, body),
            Form::Each(name, items, body) => {
                let items = match self.evaluate(items)? {
                    Val::List(items) => items,
                    Val::Elements(all) => return self.look_through(name, &all, body),
                    other => return cannot(other.in_words()),
                };
                if let (Some(Val::Number(1.0)), Some(Val::Number(last))) = (items.first(), items.last())
                    && self.bind_rows(name, *last, body)
                {
                    return Ok(Val::Null);
                }
                for item in items.iter() {
                    self.frame().variables.insert(name.clone(), item.clone());
                    if !self.goes_round(body)? {
                        break;
                    }
                }
                Ok(Val::Null)
            }
            Form::Switch(value, cases) => self.switch(value, cases),
            Form::Try { body, handlers, finally } => {
                let outcome = self.guarded(body, handlers);
                if !matches!(outcome, Err(Stop::Cannot(_) | Stop::Fails)) {
                    self.block(finally)?;
                }
                outcome
            }
            Form::Return(value) => Err(Stop::Return(self.evaluate(value)?)),
            Form::Assert(claim) => {
                let claim = self.condition(claim)?;
                self.require(claim)
            }
            Form::Break => Err(Stop::Break),
            Form::Continue => Err(Stop::Continue),
            Form::Throw => Err(Stop::Fails),
            Form::Other(what) => cannot(what),
        }
    }

    fn checks_of(&self, truth: Val) -> Outcome<Vec<Step>> {
        match truth {
            Val::Truth(checks, epoch) if epoch.is_none_or(|epoch| epoch == self.epoch) => Ok(checks),
            Val::Truth(..) => cannot("a condition on what the page showed earlier"),
            other => cannot(other.in_words()),
        }
    }

    /// The test fails unless it is true.
    pub(super) fn require(&mut self, claim: Val) -> Outcome {
        match self.truth_of(claim) {
            Val::Bool(true) => {}
            Val::Bool(false) => return Err(Stop::Fails),
            // A flag that says whether the last condition held makes checks of it.
            Val::Truth(checks, _)
                if let Some(steps) = self.steps.last().and_then(|last| unconditional(last, &checks)) =>
            {
                self.steps.pop();
                self.steps.extend(steps);
            }
            truth => self.checks_of(truth)?.into_iter().try_for_each(|check| self.emit(check).map(drop))?,
        }
        Ok(Val::Bool(true))
    }

    fn aside(&mut self, work: &dyn Fn(&mut Self) -> Outcome) -> Attempt {
        let (state, earlier, epoch) = (self.state.clone(), self.steps.len(), self.epoch);
        let was_in_a_branch = std::mem::replace(&mut self.is_in_a_branch, true);
        let outcome = work(self);
        (self.is_in_a_branch, self.epoch) = (was_in_a_branch, epoch);
        Attempt { outcome, steps: self.steps.split_off(earlier), state: std::mem::replace(&mut self.state, state) }
    }

    fn adopt(&mut self, Attempt { outcome, steps, state }: Attempt) -> Outcome {
        steps.into_iter().try_for_each(|step| self.emit(step).map(drop))?;
        self.state = state;
        outcome
    }

    /// A branch that only fails makes a check of the condition.
    pub(super) fn choose(
        &mut self,
        condition: Val,
        then: &dyn Fn(&mut Self) -> Outcome,
        otherwise: &dyn Fn(&mut Self) -> Outcome,
    ) -> Outcome {
        if let Val::Bool(is_so) = condition {
            return if is_so { then(self) } else { otherwise(self) };
        }
        let (yes, no) = (self.aside(then), self.aside(otherwise));
        let (outcome, [one, other]) = match (&yes.outcome, &no.outcome) {
            (Err(Stop::Cannot(cause)), _) | (_, Err(Stop::Cannot(cause))) => return cannot(cause),
            (Err(Stop::Fails), Err(Stop::Fails)) => return Err(Stop::Fails),
            (_, Err(Stop::Fails)) => return self.require(condition).and_then(|_| self.adopt(yes)),
            (Err(Stop::Fails), _) => return self.require(condition.negated()).and_then(|_| self.adopt(no)),
            (Ok(one), Ok(other)) => (Ok(()), [one, other]),
            (Err(Stop::Return(one)), Err(Stop::Return(other))) => (Err(()), [one, other]),
            _ => return cannot(JUMP),
        };
        let either = |one: &Val, other: &Val| match (one, other) {
            _ if one == other => one.clone(),
            (Val::Bool(true), Val::Bool(false)) => condition.clone(),
            (Val::Truth(inner, _), Val::Bool(false)) if let Val::Truth(outer, epoch) = &condition => {
                // The inner ones may have been looked at after an action, which makes the whole stale.
                Val::Truth([&outer[..], inner].concat(), epoch.or(Some(self.epoch)))
            }
            (Val::Bool(false), Val::Bool(true)) => condition.clone().negated(),
            _ => Val::Opaque("a value that depends on a condition".into()),
        };
        let merge = |ours: &mut HashMap<String, Val>, theirs: &HashMap<String, Val>, is_lazy: &dyn Fn(&str) -> bool| {
            for name in
                Vec::from_iter(ours.keys().chain(theirs.keys().filter(|name| !ours.contains_key(*name))).cloned())
            {
                let value = match (ours.get(&name), theirs.get(&name)) {
                    (Some(only), None) | (None, Some(only)) if is_lazy(&name) => only.clone(),
                    (one, other) => either(one.unwrap_or(&Val::Null), other.unwrap_or(&Val::Null)),
                };
                ours.insert(name, value);
            }
        };
        let (value, mut state) = (either(one, other), yes.state);
        merge(&mut state.heap, &no.state.heap, &|name| !self.translation.effects.written.contains(name));
        state
            .frames
            .iter_mut()
            .zip(&no.state.frames)
            .for_each(|(ours, theirs)| merge(&mut ours.variables, &theirs.variables, &|_| false));
        match (yes.steps, no.steps) {
            (then, otherwise) if then == otherwise => {
                then.into_iter().try_for_each(|step| self.emit(step).map(drop))?
            }
            (then, otherwise) if then.is_empty() => self.emit_if(condition.negated(), otherwise, then)?,
            (then, otherwise) => self.emit_if(condition, then, otherwise)?,
        }
        self.state = state;
        outcome.map(|()| value.clone()).map_err(|()| Stop::Return(value))
    }

    fn emit_if(&mut self, condition: Val, then: Vec<Step>, otherwise: Vec<Step>) -> Outcome<()> {
        let nest =
            |then, condition: Step| vec![Step::If { condition: condition.into(), then, otherwise: otherwise.clone() }];
        self.checks_of(condition)?
            .into_iter()
            .rfold(then, nest)
            .into_iter()
            .try_for_each(|step| self.emit(step).map(drop))
    }

    /// An action whose failure is to be passed over is done only if its target is there.
    pub(super) fn emit_if_possible(&mut self, steps: Vec<Step>) -> Outcome {
        match steps.iter().find_map(|step| step.targets().into_iter().next()) {
            Some(target) => {
                let is_there = Val::Truth(vec![Step::ExpectState { target, state: ElementState::Visible }], None);
                self.emit_if(is_there, steps, Vec::new()).map(|()| Val::Null)
            }
            None if steps.iter().any(|step| matches!(step, Step::AcceptDialog(_) | Step::DismissDialog)) => {
                cannot("a dialog that may not appear")
            }
            None => steps.into_iter().try_fold(Val::Null, |_, step| self.emit(step)),
        }
    }

    fn guarded(&mut self, body: &Block, handlers: &[Block]) -> Outcome {
        let mut lenient = Vec::new();
        for handler in handlers {
            let attempt = self.aside(&|run| run.block(handler));
            // What a handler does before it fails its test does not change the verdict.
            let fails = |statement: &Statement| matches!(statement.form, Form::Throw);
            lenient.extend(
                (!matches!(attempt.outcome, Err(Stop::Fails)) && !handler.iter().any(fails)).then_some(attempt),
            );
        }
        if lenient.is_empty() {
            return self.block(body);
        }
        let tried = self.aside(&|run| run.block(body));
        let can_fail = |steps: &[Step]| {
            Vec::from_iter(steps.iter().filter(|step| !matches!(step, Step::Wait(_) | Step::ScrollTo(_))).cloned())
        };
        let (own, does_nothing) =
            (can_fail(&tried.steps), lenient.iter().all(|handler| handler.steps.is_empty() && handler.outcome.is_ok()));
        // Another way of doing the same, such as a click from a script, is no other test.
        let tries_again = lenient.iter().all(|handler| {
            !matches!(handler.outcome, Err(Stop::Cannot(_))) && can_fail(&handler.steps).last() == own.last()
        });
        match (&tried.outcome, &own[..]) {
            (Err(Stop::Cannot(cause)), _) => cannot(cause),
            (_, []) => self.adopt(tried),
            _ if tries_again => self.adopt(tried),
            // Its one check only chooses between going on and the handler.
            (_, [check @ Step::ExpectState { .. }]) if let [handler] = handlers => {
                let passed = |run: &mut Self| {
                    let (earlier, outcome) = (run.steps.len(), run.block(body));
                    run.steps.truncate(earlier);
                    outcome
                };
                self.choose(Val::Truth(vec![check.clone()], Some(self.epoch)), &passed, &|run| run.block(handler))
            }
            (Ok(_), [waits @ .., only])
                if does_nothing
                    && only.is_action()
                    && waits
                        .iter()
                        .all(|wait| matches!(wait, Step::ExpectState { .. }) && wait.targets() == only.targets()) =>
            {
                self.emit_if_possible(vec![only.clone()])
            }
            _ => cannot("a catch that lets the test go on"),
        }
    }

    /// Whether the loop goes on after this round.
    pub(super) fn goes_round(&mut self, body: &[Statement]) -> Outcome<bool> {
        match self.block(body) {
            Ok(_) | Err(Stop::Continue) => Ok(true),
            Err(Stop::Break) => Ok(false),
            Err(other) => Err(other),
        }
    }

    fn repeat(&mut self, start: &Block, condition: &Expression, update: &Block, body: &Block) -> Outcome {
        self.block(start)?;
        if let Expression::Binary(counter, operator, last) = condition
            && let (Expression::Name(name), "<=", [_]) = (&**counter, operator.as_str(), &update[..])
            && let (Val::Number(1.0), Val::Number(last)) = (self.evaluate(counter)?, self.evaluate(last)?)
            && self
                .aside(&|run| run.block(update).and_then(|_| run.evaluate(counter)))
                .outcome
                .is_ok_and(|next| next == Val::Number(2.0))
            && self.bind_rows(name, last, body)
        {
            return Ok(Val::Null);
        }
        loop {
            let Val::Bool(goes_on) = self.condition(condition)? else {
                return cannot("a loop whose end depends on the page");
            };
            if !goes_on || !self.goes_round(body)? {
                return Ok(Val::Null);
            }
            self.block(update)?;
        }
    }

    /// A loop over all the rows of a table, with nothing but opening a page before it, becomes a test that is bound to it.
    fn bind_rows(&mut self, counter: &str, last: f64, body: &Block) -> bool {
        let only_opens = self.steps.is_empty()
            && self.translation.lines.iter().all(|line| line.starts_with("Open ") || line.starts_with("Wait "));
        let variables = &self.state.frames[0].variables;
        let counts = |name: &String| matches!(variables.get(name), Some(Val::Number(_)));
        if !self.may_bind_data
            || self.is_in_a_branch
            || !only_opens
            || self.state.frames.len() > 1
            || body.iter().flat_map(|statement| &statement.assigned).any(counts)
        {
            return false;
        }
        let (state, translation, names) = (self.state.clone(), self.translation.clone(), self.names.clone());
        self.frame().variables.insert(counter.into(), Val::Row);
        let is_whole = self.block(body).is_ok() && !self.steps.iter().any(|step| matches!(step, Step::If { .. }));
        let is_bound = is_whole
            && self
                .translation
                .data
                .as_ref()
                .is_some_and(|data| data.rows.len() as f64 == last && data.table().is_ok());
        if is_bound {
            self.may_bind_data = false;
            self.translation.rows_end = self.translation.lines.len() + self.steps.len();
        } else {
            (self.state, self.translation, self.names, self.steps) = (state, translation, names, Vec::new());
        }
        is_bound
    }

    fn switch(&mut self, value: &Expression, cases: &[(Option<Expression>, Block)]) -> Outcome {
        let value = self.evaluate(value)?;
        let mut first = cases.iter().position(|(case, _)| case.is_none());
        for (index, case) in cases.iter().enumerate().filter_map(|(index, (case, _))| Some((index, case.as_ref()?))) {
            let case = self.evaluate(case)?;
            let Val::Bool(fits) = self.equal(&value, &case) else { return cannot("a switch on what only a run knows") };
            if fits {
                first = Some(index);
                break;
            }
        }
        match cases[first.unwrap_or(cases.len())..].iter().try_fold(Val::Null, |_, (_, body)| self.block(body)) {
            Err(Stop::Break) => Ok(Val::Null),
            outcome => outcome,
        }
    }
}
