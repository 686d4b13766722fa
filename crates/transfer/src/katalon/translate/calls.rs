//! Finds what a call means, and goes through the project's own methods.

use std::collections::HashMap;
use std::rc::Rc;

use super::value::{Closure, last_of};
use super::{Frame, Outcome, Run, Stop, Val, cannot};
use crate::groovy::{Expression, Function, Unit};

/// A method of one of the project's classes.
pub(super) struct Method {
    pub class: String,
    pub unit: Rc<Unit>,
    pub function: Rc<Function>,
}

/// Of methods with one name, the first that takes so many arguments of these types.
fn overload<'a>(functions: &'a [Rc<Function>], name: &str, arguments: &[Val]) -> Option<&'a Rc<Function>> {
    let takes_them = |function: &&Rc<Function>| {
        let needed = function.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        function.name == name && (needed..=function.parameters.len()).contains(&arguments.len())
    };
    let misfits = |function: &&Rc<Function>| {
        let misfit = |declared: &str, value: &Val| match declared {
            "" | "def" | "Object" => false,
            "String" => !matches!(value, Val::Text(_)),
            "int" | "long" | "Integer" | "double" => !matches!(value, Val::Number(_) | Val::Sum(_)),
            "boolean" | "Boolean" => !matches!(value, Val::Bool(_)),
            _ => matches!(value, Val::Text(_) | Val::Number(_) | Val::Bool(_)),
        };
        function
            .parameters
            .iter()
            .zip(arguments)
            .filter(|(parameter, value)| misfit(&parameter.declared, value))
            .count()
    };
    functions.iter().filter(takes_them).min_by_key(misfits)
}

impl Run<'_> {
    pub(super) fn inside(&mut self, frame: Frame, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.state.frames.push(frame);
        let outcome = self.within_bounds(work);
        self.state.frames.pop();
        match outcome {
            Err(Stop::Return(value)) => Ok(value),
            other => other,
        }
    }

    fn bind(&mut self, function: &Function, arguments: Vec<Val>) -> Outcome<()> {
        let mut arguments = arguments.into_iter();
        for parameter in &function.parameters {
            let value = match (arguments.next(), &parameter.default) {
                (None, Some(default)) => self.evaluate(default)?,
                (given, _) => given.unwrap_or(Val::Null),
            };
            self.frame().variables.insert(parameter.name.clone(), value);
        }
        Ok(())
    }

    /// Its steps go in place of the call.
    pub(super) fn enter(
        &mut self,
        Method { class, unit, function }: &Method,
        this: Val,
        arguments: Vec<Val>,
    ) -> Outcome {
        let parameters = function.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let class = Some(class.clone()).filter(|class| !class.is_empty());
        // A script's own functions see its variables.
        let variables = if class.is_none() { self.frame().variables.clone() } else { HashMap::new() };
        self.inside(Frame { unit: unit.clone(), class, this, variables, parameters }, |run| {
            run.bind(function, arguments)?;
            run.body(&function.body)
        })
    }

    /// A closure shares the variables of the place where it is called, which is nearly always where it was made.
    pub(super) fn apply(&mut self, Closure(function): &Closure, arguments: Vec<Val>) -> Outcome {
        let names = if function.parameters.is_empty() {
            vec!["it"]
        } else {
            Vec::from_iter(function.parameters.iter().map(|one| &*one.name))
        };
        let hidden: Vec<_> = names.iter().filter_map(|name| self.frame().variables.remove_entry(*name)).collect();
        if function.parameters.is_empty() {
            self.frame().variables.insert("it".into(), arguments.first().cloned().unwrap_or(Val::Null));
        }
        let outcome = self.within_bounds(|run| run.bind(function, arguments).and_then(|()| run.block(&function.body)));
        self.frame().variables.extend(hidden);
        match outcome {
            Err(Stop::Return(value)) => Ok(value),
            other => other,
        }
    }

    fn method_of(&self, owner: &Val, name: &str, arguments: &[Val]) -> Option<Method> {
        let (Val::Instance(class, _) | Val::Symbol(class)) = owner else { return None };
        self.lineage(class).into_iter().find_map(|(whole, (class, unit))| {
            Some(Method {
                class: whole.clone(),
                unit: unit.clone(),
                function: overload(&class.methods, name, arguments)?.clone(),
            })
        })
    }

    pub(super) fn instance_of(&mut self, class: &str, arguments: Vec<Val>) -> Outcome {
        self.instances += 1;
        let this = Val::Instance(class.into(), self.instances);
        match self.method_of(&this, last_of(class), &arguments) {
            Some(constructor) => self.enter(&constructor, this.clone(), arguments).map(|_| this),
            None if arguments.is_empty() => Ok(this),
            None => cannot("a constructor that the project does not have"),
        }
    }

    pub(super) fn construct(&mut self, class: &str, arguments: Vec<Val>) -> Outcome {
        let unit = self.frame().unit.clone();
        match self.class_named(class, &unit) {
            Some(own) => self.instance_of(&own, arguments),
            None => self.construct_from_a_library(last_of(class), arguments),
        }
    }

    pub(super) fn call(
        &mut self,
        on: Option<&Expression>,
        name: &str,
        arguments: &[Expression],
        is_unused: bool,
    ) -> Outcome {
        let receiver = on.map(|on| self.evaluate(on)).transpose()?;
        let (arguments, unit) = (self.evaluate_all(arguments)?, self.frame().unit.clone());
        let (receiver, name) = match receiver {
            Some(Val::Symbol(path)) if last_of(&path) == "CustomKeywords" => match name.rsplit_once('.') {
                Some((class, name)) if self.project.classes.contains_key(class) => {
                    (self.instance_of(class, Vec::new())?, name)
                }
                _ => return cannot("a keyword of a plug-in, or one that the project does not have"),
            },
            Some(receiver) => (receiver, name),
            None => {
                if let Ok(Val::Closure(closure)) = self.look_up(name) {
                    return self.apply(&closure, arguments);
                }
                if let Some(function) = overload(&unit.functions, name, &arguments).cloned() {
                    return self.enter(&Method { class: String::new(), unit, function }, Val::Null, arguments);
                }
                let imported = unit.imports.get(name).and_then(|whole| whole.rsplit_once('.'));
                let owners = [self.owner()].into_iter().chain(unit.wildcards.iter().cloned().map(Val::Symbol));
                match (owners.into_iter().find(|owner| self.method_of(owner, name, &arguments).is_some()), imported) {
                    (Some(owner), _) => (owner, name),
                    (None, Some((class, name))) => (Val::Symbol(class.into()), name),
                    (None, None) => (Val::Symbol(String::new()), name),
                }
            }
        };
        if let Some(method) = self.method_of(&receiver, name, &arguments) {
            let this = if matches!(receiver, Val::Instance(..)) { receiver } else { Val::Null };
            return self.call_own(&method, this, arguments, is_unused);
        }
        match (&receiver, name, &arguments[..]) {
            (Val::List(items), "add", [item]) => self.change(on, Val::list(items.iter().chain([item]).cloned())),
            (Val::Map(entries), "put", [key, value]) if key.is_known() || matches!(key, Val::Symbol(_)) => {
                let others = entries.iter().filter(|(own, _)| own != key).cloned();
                self.change(on, Val::Map(Rc::new(others.chain([(key.clone(), value.clone())]).collect())))
            }
            (Val::Element(element), "addProperty" | "setSelectorValue" | "setSelectorMethod", _) => {
                let changed = self.with_property(element, name, &arguments)?;
                self.change(on, changed)
            }
            (Val::Symbol(class), "newInstance", _) if self.project.classes.contains_key(class) => {
                self.instance_of(class, arguments)
            }
            (Val::Symbol(class), "callTestCase", _) if is_webui(class) || class.is_empty() => {
                self.call_test_case(&arguments, is_unused)
            }
            _ => self.method(receiver, name, arguments),
        }
    }

    /// A method that is not the project's own.
    pub(super) fn method(&mut self, receiver: Val, name: &str, arguments: Vec<Val>) -> Outcome {
        match (&receiver, name, &arguments[..]) {
            (_, "with", [Val::Closure(_)]) => cannot("Groovy's with"),
            (Val::Symbol(class), ..) if is_webui(class) => self.webui(name, arguments),
            (Val::Symbol(path), ..) => self.library(path, name, arguments),
            (Val::Probe(probe), ..) => self.probe(probe, name, &arguments),
            (Val::Closure(closure), "call", _) => self.apply(closure, arguments),
            (Val::Element(_) | Val::Elements(_) | Val::Select(_) | Val::Actions(_), ..) => {
                self.selenium(receiver, name, arguments)
            }
            (Val::Instance(..), _, [])
                if let Some(field) = name.strip_prefix("get").map(heck::ToLowerCamelCase::to_lower_camel_case)
                    && self.has_field(&receiver, &field) =>
            {
                self.field(receiver, &field)
            }
            (Val::Instance(..), ..) => cannot("a method that the project does not have"),
            _ => self.method_of_a_value(receiver, name, arguments),
        }
    }

    fn has_field(&self, owner: &Val, name: &str) -> bool {
        matches!(owner, Val::Instance(class, _) if self.lineage(class).iter().any(|(_, (class, _))| class.fields.contains_key(name)))
    }
}

fn is_webui(class: &str) -> bool {
    matches!(last_of(class), "WebUI" | "WebUiBuiltInKeywords")
}
