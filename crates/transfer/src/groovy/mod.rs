//! Groovy as a small tree, read through tree-sitter.

mod mending;
mod reading;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

pub use reading::parse;
use regex::Regex;

#[derive(Debug, Clone)]
pub enum Expression {
    Null,
    Bool(bool),
    Number(f64),
    /// Such as `19.90`, which keeps its last zero as a text.
    Decimal(String),
    Text(String),
    /// A string with `${…}` in it, as its pieces.
    Joined(Vec<Expression>),
    Name(String),
    Field(Box<Expression>, String),
    Call {
        on: Option<Box<Expression>>,
        name: String,
        arguments: Vec<Expression>,
    },
    New(String, Vec<Expression>),
    List(Vec<Expression>),
    Map(Vec<(Expression, Expression)>),
    /// `a[b]` has the operator `[]`, and a range `..` or `..<`.
    Binary(Box<Expression>, String, Box<Expression>),
    Not(Box<Expression>),
    Assign(Box<Expression>, Box<Expression>),
    Choice(Box<[Expression; 3]>),
    Cast(String, Box<Expression>),
    Closure(Rc<Function>),
    /// With what it is, in words.
    Other(String),
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub form: Form,
    /// Counted from 0.
    pub lines: Range<usize>,
    /// The variables that it may change.
    pub assigned: Vec<String>,
}

pub type Block = Vec<Statement>;

#[derive(Debug, Clone)]
pub enum Form {
    Expression(Expression),
    Declare(Vec<(String, Expression)>),
    If(Expression, Block, Block),
    Loop {
        start: Block,
        condition: Expression,
        update: Block,
        body: Block,
    },
    Each(String, Expression, Block),
    /// A case with no value is the default.
    Switch(Expression, Vec<(Option<Expression>, Block)>),
    Try {
        body: Block,
        handlers: Vec<Block>,
        finally: Block,
    },
    Return(Expression),
    Assert(Expression),
    Break,
    Continue,
    Throw,
    Other(String),
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub declared: String,
    pub default: Option<Expression>,
}

#[derive(Debug, Default)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Each with its first text.
    pub annotations: Vec<(String, String)>,
    /// The lines from its opening brace to its closing one.
    pub braces: Range<usize>,
    pub body: Block,
}

#[derive(Debug, Default)]
pub struct Class {
    pub name: String,
    pub parent: Option<String>,
    pub fields: HashMap<String, Property>,
    /// A constructor has the name of its class.
    pub methods: Vec<Rc<Function>>,
}

#[derive(Debug)]
pub struct Property {
    pub is_static: bool,
    pub value: Expression,
}

/// One file.
#[derive(Debug, Default)]
pub struct Unit {
    /// For whoever has read it to fill in.
    pub path: String,
    pub package: String,
    /// From the name that is used to the whole one.
    pub imports: HashMap<String, String>,
    /// What stands before `.*` in an import.
    pub wildcards: Vec<String>,
    pub classes: Vec<Rc<Class>>,
    pub functions: Vec<Rc<Function>>,
    pub body: Block,
    lines: Vec<String>,
}

impl Unit {
    /// It stands for a file that could not be read, and says why.
    pub fn unreadable(reason: String) -> Self {
        let form = Form::Other("a script that cannot be read".into());
        Self {
            body: vec![Statement { form, lines: 0..1, assigned: Vec::new() }],
            lines: vec![reason],
            ..Self::default()
        }
    }

    /// A call of each function that has one of these annotations.
    pub fn hooks(&self, annotations: &[&str]) -> Block {
        let has_one =
            |function: &&Rc<Function>| function.annotations.iter().any(|(name, _)| annotations.contains(&&**name));
        let call = |function: &Rc<Function>| Statement {
            form: Form::Expression(Expression::Call { on: None, name: function.name.clone(), arguments: Vec::new() }),
            lines: function.braces.clone(),
            assigned: Vec::new(),
        };
        self.functions.iter().filter(has_one).map(call).collect()
    }

    pub fn has_hooks(&self) -> bool {
        !self.hooks(&["SetUp", "TearDown", "TearDownIfPassed"]).is_empty()
    }

    pub fn assigned_globals(&self) -> impl Iterator<Item = String> {
        static ASSIGNED: LazyLock<Regex> = LazyLock::new(|| crate::pattern(r"^\s*GlobalVariable\.(\w+)\s*=[^=]"));
        self.lines.iter().filter_map(|line| Some(ASSIGNED.captures(line)?[1].into()))
    }

    /// As it was written, without the indentation that its lines share.
    pub fn code_of(&self, statement: &Statement) -> String {
        let lines = self.lines.get(statement.lines.clone()).unwrap_or_default();
        let indent = lines.first().map_or("", |first| &first[..first.len() - first.trim_start().len()]);
        let lines: Vec<&str> = lines.iter().map(|line| line.strip_prefix(indent).unwrap_or(line).trim_end()).collect();
        lines.join("\n").trim().into()
    }
}
