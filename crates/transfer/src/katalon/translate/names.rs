//! What a name stands for: a variable, a field, a global or a class.

use std::rc::Rc;

use signoff_steps::Token;

use super::value::last_of;
use super::{Frame, Outcome, Run, Val, cannot, variable};
use crate::groovy::{Expression, Unit};
use crate::katalon::read::Declaration;

const GLOBALS: &str = "GlobalVariable";

fn is_blank(value: &Expression) -> bool {
    matches!(value, Expression::Null | Expression::Number(0.0))
        || matches!(value, Expression::Text(text) if text.trim().is_empty())
}

fn is_the_same_object(one: &Val, other: &Val) -> bool {
    match (one, other) {
        (Val::List(one), Val::List(other)) => Rc::ptr_eq(one, other),
        (Val::Map(one), Val::Map(other)) => Rc::ptr_eq(one, other),
        (Val::Element(one), Val::Element(other)) => Rc::ptr_eq(one, other),
        _ => false,
    }
}

impl<'a> Run<'a> {
    /// The whole name of the project's class that `name` means in `unit`.
    pub(super) fn class_named(&self, name: &str, unit: &Unit) -> Option<String> {
        let packages = [&unit.package].into_iter().chain(&unit.wildcards).map(|package| format!("{package}.{name}"));
        let mut candidates = unit.imports.get(name).cloned().into_iter().chain(packages).chain([name.into()]);
        candidates.find(|whole| self.project.classes.contains_key(whole))
    }

    /// The class and then its ancestors, each with its whole name.
    pub(super) fn lineage(&self, class: &str) -> Vec<(&'a String, &'a Declaration)> {
        let parent = |(_, (class, unit)): &(&String, &Declaration)| {
            self.project.classes.get_key_value(&self.class_named(class.parent.as_ref()?, unit)?)
        };
        std::iter::successors(self.project.classes.get_key_value(class), parent).take(20).collect()
    }

    /// The instance or the class whose members need no name before them.
    pub(super) fn owner(&mut self) -> Val {
        let Frame { this, class, .. } = self.frame();
        if *this == Val::Null { class.clone().map_or(Val::Null, Val::Symbol) } else { this.clone() }
    }

    /// The key of a field in the heap, with the class that declares it.
    fn slot(&self, owner: &Val, name: &str) -> Option<(String, &'a String, &'a Declaration)> {
        let (Val::Instance(class, _) | Val::Symbol(class)) = owner else { return None };
        let (whole, declaring) =
            self.lineage(class).into_iter().find(|(_, (class, _))| class.fields.contains_key(name))?;
        match owner {
            Val::Instance(_, number) if !declaring.0.fields[name].is_static => {
                Some((format!("{whole}.{name}#{number}"), whole, declaring))
            }
            _ => Some((format!("{whole}.{name}"), whole, declaring)),
        }
    }

    pub(super) fn look_up(&mut self, name: &str) -> Outcome {
        let (owner, unit) = (self.owner(), self.frame().unit.clone());
        match self.frame().variables.get(name).cloned() {
            Some(value) => Ok(value),
            None if name == "this" => Ok(owner),
            None if self.slot(&owner, name).is_some() => self.field(owner, name),
            None => match (self.class_named(name, &unit), unit.imports.get(name)) {
                (Some(class), _) => Ok(Val::Symbol(class)),
                (None, Some(whole)) if let Some((class, member)) = whole.rsplit_once('.') => {
                    self.field(Val::Symbol(class.into()), member)
                }
                _ => match unit
                    .wildcards
                    .iter()
                    .map(|class| Val::Symbol(class.clone()))
                    .find(|class| self.slot(class, name).is_some())
                {
                    Some(class) => self.field(class, name),
                    None => Ok(Val::Symbol(name.into())),
                },
            },
        }
    }

    pub(super) fn field(&mut self, owner: Val, name: &str) -> Outcome {
        if let Some((key, class, (declaring, unit))) = self.slot(&owner, name) {
            self.translation.effects.read.insert(format!("{class}.{name}"));
            if let Some(value) = self.state.heap.get(&key) {
                return Ok(value.clone());
            }
            // A class may have hundreds of fields, of which a script needs a few.
            let frame =
                Frame { class: Some(class.clone()), this: owner, ..Frame::of(unit.clone(), Default::default()) };
            let value = self.inside(frame, |run| run.evaluate(&declaring.fields[name].value))?;
            self.state.heap.insert(key, value.clone());
            return Ok(value);
        }
        match owner {
            Val::Symbol(class) if last_of(&class) == GLOBALS => self.global(name),
            Val::Symbol(_) if name == "class" => Ok(owner),
            Val::Symbol(path) => Ok(Val::Symbol(format!("{path}.{name}"))),
            Val::Map(_) => self.method(owner, "get", vec![Val::of_text(name)]),
            _ if name == "length" => self.method(owner, name, Vec::new()),
            _ => {
                let mut letters = name.chars();
                let getter = format!("get{}{}", letters.next().unwrap_or_default().to_uppercase(), letters.as_str());
                self.method(owner, &getter, Vec::new())
            }
        }
    }

    /// Its value, if every profile that has it agrees.
    pub(super) fn constant_global(&self, name: &str) -> Option<&'a Expression> {
        let mut values = self.project.profiles.iter().flat_map(|(_, all)| all).filter(|global| global.name == name);
        let first = values.next().filter(|global| !global.is_masked)?;
        values.all(|other| format!("{:?}", other.value) == format!("{:?}", first.value)).then_some(&first.value)
    }

    fn global(&mut self, name: &str) -> Outcome {
        let key = format!("{GLOBALS}.{name}");
        self.translation.effects.read.insert(key.clone());
        let first = self.project.profiles.iter().flat_map(|(_, all)| all).find(|global| global.name == name);
        match (self.state.heap.get(&key), first, self.constant_global(name), variable(name)) {
            (Some(value), ..) => Ok(value.clone()),
            (_, None, ..) => Ok(Val::Opaque("a global that no profile has".into())),
            (_, Some(global), ..) if global.is_masked => {
                Ok(Val::Text(Token::Secret(super::reuse::secret_name(name)).into()))
            }
            (_, Some(global), ..) if is_blank(&global.value) && self.project.assigned_globals.contains(name) => {
                Ok(Val::Opaque("a global that another script sets".into()))
            }
            (.., Some(Expression::Text(_)), Some(token)) => Ok(Val::Text(token)),
            (.., Some(value), _) => {
                self.inside(Frame::of(Rc::default(), Default::default()), |run| run.evaluate(value))
            }
            (_, Some(global), _, Some(token)) => Ok(match global.value {
                Expression::Text(_) => Val::Text(token),
                Expression::Number(_) => Val::Sum(signoff_steps::Sum::Value(token)),
                Expression::Bool(_) => self.equal(&Val::Text(token), &Val::of_text("true")),
                _ => Val::Opaque("a global that is no text, and differs between profiles".into()),
            }),
            _ => Ok(Val::Opaque("a global with such a name".into())),
        }
    }

    pub(super) fn assign(&mut self, place: &Expression, value: Val) -> Outcome<()> {
        let (owner, name) = match place {
            Expression::Name(name) => (self.owner(), name),
            Expression::Field(owner, name) => (self.evaluate(owner)?, name),
            _ => return cannot("a change to a value that has no name"),
        };
        let is_bare = matches!(place, Expression::Name(_));
        let key = match (self.slot(&owner, name), &owner) {
            (Some((key, ..)), _) if !is_bare || !self.frame().variables.contains_key(name) => key,
            _ if is_bare => {
                self.frame().variables.insert(name.clone(), value);
                return Ok(());
            }
            (_, Val::Symbol(class)) if last_of(class) == GLOBALS => format!("{GLOBALS}.{name}"),
            _ => return cannot("a change to a field of a library or a map"),
        };
        self.translation.effects.written.extend([key.split('#').next().unwrap_or_default().into(), key.clone()]);
        self.state.heap.insert(key, value);
        Ok(())
    }

    /// A list or a test object has changed itself. Values here are copies, so whatever holds it is given the new one.
    pub(super) fn change(&mut self, holder: Option<&Expression>, value: Val) -> Outcome {
        match holder {
            Some(Expression::Name(name)) if self.frame().parameters.contains(name) => {
                return cannot("a change to an argument");
            }
            Some(holder @ (Expression::Name(_) | Expression::Field(..))) => {
                let old = self.evaluate(holder)?;
                let variables = self.state.frames.iter_mut().flat_map(|frame| frame.variables.values_mut());
                let holders =
                    variables.chain(self.state.heap.values_mut()).filter(|held| is_the_same_object(held, &old));
                holders.for_each(|held| held.clone_from(&value));
                self.assign(holder, value.clone())?
            }
            _ => {}
        }
        Ok(value)
    }
}
