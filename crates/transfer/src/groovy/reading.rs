//! From the grammar's nodes to the tree.

use std::rc::Rc;

use anyhow::{Context, Result};
use tree_sitter::{Node, Parser};

use super::mending::{masked, simplified};
use super::{Block, Class, Expression, Form, Function, Parameter, Property, Statement, Unit};

const UNREAD: &str = "code that could not be parsed";
/// Reading and translating both recurse.
const DEEPEST: usize = 200;

pub fn parse(source: &str) -> Result<Unit> {
    let source = source.replace("\r\n", "\n");
    let (text, mut parser) = (simplified(&source), Parser::new());
    parser.set_language(&dekobon_tree_sitter_groovy::LANGUAGE.into())?;
    let tree = parser.parse(masked(&text), None).context("the parser gave up")?;
    let mut reader = Reader { text: &text, assigned: Vec::new(), depth: 0 };
    let (mut unit, mut statements) =
        (Unit { lines: source.lines().map(String::from).collect(), ..Unit::default() }, Vec::new());
    let root = tree.root_node();
    for node in if root.is_error() { vec![root] } else { children(root) } {
        match node.kind() {
            "package_declaration" => unit.package = reader.field_text(node, "name").into(),
            "import_declaration" => {
                let (whole, alias) = (reader.field_text(node, "name"), reader.field_text(node, "alias"));
                match reader.text(node).contains('*') {
                    true => unit.wildcards.push(whole.into()),
                    false => {
                        let name = if alias.is_empty() { whole.rsplit('.').next().unwrap_or(whole) } else { alias };
                        unit.imports.insert(name.into(), whole.into());
                    }
                }
            }
            "class_declaration" => unit.classes.push(Rc::new(reader.class(node))),
            "method_declaration" => unit.functions.push(reader.function(node)),
            _ => statements.push(node),
        }
    }
    unit.body = reader.statements(&statements);
    Ok(unit)
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

fn of_kind<'a>(node: Node<'a>, kind: &'a str) -> impl Iterator<Item = Node<'a>> {
    children(node).into_iter().filter(move |child| child.kind() == kind)
}

fn unescaped(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match if character == '\\' { characters.next() } else { None } {
            None => plain.push(character),
            Some('n') => plain.push('\n'),
            Some('t') => plain.push('\t'),
            Some('r' | '\n') => {}
            Some('u') => {
                let digits: String = characters.by_ref().take(4).collect();
                plain.extend(u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32));
            }
            Some(other) => plain.push(other),
        }
    }
    plain
}

/// `println x` and `list.each { … }` give what follows to what goes before.
fn given(receiver: Expression, mut more: Vec<Expression>) -> Expression {
    match receiver {
        Expression::Name(name) => Expression::Call { on: None, name, arguments: more },
        Expression::Field(on, name) => Expression::Call { on: Some(on), name, arguments: more },
        Expression::Call { on, name, mut arguments } if matches!(more[..], [Expression::Closure(_)]) => {
            arguments.append(&mut more);
            Expression::Call { on, name, arguments }
        }
        Expression::Assign(place, value) => Expression::Assign(place, given(*value, more).into()),
        _ => Expression::Other(UNREAD.into()),
    }
}

struct Reader<'a> {
    text: &'a str,
    assigned: Vec<String>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn field_text(&self, node: Node, field: &str) -> &'a str {
        node.child_by_field_name(field).map_or("", |child| self.text(child))
    }

    fn type_of(&self, node: Node) -> String {
        self.field_text(node, "type").split('<').next().unwrap_or_default().trim().into()
    }

    fn class(&mut self, node: Node) -> Class {
        let parent = of_kind(node, "superclass").flat_map(children).next();
        let parent = parent.and_then(|parent| self.text(parent).split('<').next()).map(|name| name.trim().into());
        let mut class = Class { name: self.field_text(node, "name").into(), parent, ..Class::default() };
        let members = node.child_by_field_name("body").map(children).unwrap_or_default();
        for (index, member) in members.iter().copied().enumerate() {
            // What could not be parsed may be the rest of the member before it.
            let is_whole = !member.has_error() && members.get(index + 1).is_none_or(|next| !next.is_error());
            match member.kind() {
                "method_declaration" | "constructor_declaration" => class.methods.push(self.function(member)),
                "field_declaration" if is_whole => {
                    let is_static = self.text(member).split('=').next().is_some_and(|head| head.contains("static "));
                    let declared = self.declared(member).into_iter();
                    class.fields.extend(declared.map(|(name, value)| (name, Property { is_static, value })));
                }
                _ => {}
            }
        }
        class
    }

    fn function(&mut self, node: Node) -> Rc<Function> {
        let lists = of_kind(node, "formal_parameters").chain(of_kind(node, "closure_parameters"));
        let parameters = lists.flat_map(children).collect::<Vec<_>>().into_iter().map(|parameter| Parameter {
            name: self.field_text(parameter, "name").into(),
            declared: self.type_of(parameter),
            default: parameter.child_by_field_name("default").map(|value| self.expression(value)),
        });
        let parameters = parameters.collect();
        let is_on = |annotation: &Node| !self.text(*annotation).replace(' ', "").contains("skipped=true");
        let annotations = Vec::from_iter(of_kind(node, "annotation").filter(is_on)).into_iter().map(|annotation| {
            let text = match self.arguments(annotation).into_iter().next() {
                Some(Expression::Text(text)) => text,
                _ => String::new(),
            };
            (self.field_text(annotation, "name").rsplit('.').next().unwrap_or_default().into(), text)
        });
        let annotations = annotations.collect();
        let body = match node.child_by_field_name("body") {
            _ if node.has_error() => {
                vec![Statement { form: Form::Other(UNREAD.into()), lines: lines_of(node), assigned: Vec::new() }]
            }
            Some(body) => self.block(Some(body)),
            None if node.kind() == "closure" => self.statements(&Vec::from_iter(
                children(node).into_iter().filter(|child| child.kind() != "closure_parameters"),
            )),
            None => vec![Statement {
                form: Form::Other("a method with no body".into()),
                lines: lines_of(node),
                assigned: Vec::new(),
            }],
        };
        let braces = node.child_by_field_name("body").map(lines_of).unwrap_or_default();
        Rc::new(Function { braces, name: self.field_text(node, "name").into(), parameters, annotations, body })
    }

    fn block(&mut self, node: Option<Node>) -> Block {
        match node {
            Some(node) if node.kind() == "block" => self.statements(&children(node)),
            node => self.statements(node.as_slice()),
        }
    }

    fn statements(&mut self, nodes: &[Node]) -> Block {
        let (mut block, mut end) = (Block::new(), 0);
        for node in nodes {
            let earlier = self.assigned.len();
            self.depth += 1;
            let form =
                if node.has_error() || self.depth > DEEPEST { Form::Other(UNREAD.into()) } else { self.form(*node) };
            self.depth -= 1;
            let (lines, assigned) = (lines_of(*node), self.assigned[earlier..].to_vec());
            let between = self.text.get(end..node.start_byte()).unwrap_or(";");
            let goes_on = between.trim_matches([' ', '\t']).is_empty() && !self.text[..end].ends_with([';', '}', '\n']);
            end = node.end_byte();
            let Some(mut last) = block.pop_if(|_| goes_on) else {
                block.push(Statement { form, lines, assigned });
                continue;
            };
            last.form = match (last.form, form) {
                // The grammar sometimes parts a type from the variable that it declares.
                (
                    Form::Expression(Expression::Name(kind) | Expression::Field(_, kind)),
                    Form::Expression(Expression::Assign(ref place, ref value)),
                ) if let Expression::Name(name) = &**place => {
                    Form::Declare(vec![(name.clone(), Expression::Cast(kind.clone(), value.clone()))])
                }
                (
                    Form::Expression(Expression::Name(kind) | Expression::Field(_, kind)),
                    Form::Expression(Expression::Name(name)),
                ) if kind.starts_with(char::is_uppercase) => Form::Declare(vec![(name, Expression::Null)]),
                (Form::Expression(first), Form::Expression(second)) => Form::Expression(given(first, vec![second])),
                _ => Form::Other(UNREAD.into()),
            };
            last.lines.end = lines.end;
            last.assigned.extend(assigned);
            block.push(last);
        }
        block
    }

    fn declared(&mut self, node: Node) -> Vec<(String, Expression)> {
        let declarators = Some(Vec::from_iter(of_kind(node, "variable_declarator"))).filter(|all| !all.is_empty());
        let kind = self.type_of(node);
        let one = |one: Node| {
            let value = match (one.child_by_field_name("value"), kind.as_str()) {
                (Some(value), "String" | "int" | "long") => {
                    Expression::Cast(kind.clone(), self.expression(value).into())
                }
                (Some(value), _) => self.expression(value),
                (None, "int" | "long" | "double") => Expression::Number(0.0),
                (None, "boolean") => Expression::Bool(false),
                (None, _) => Expression::Null,
            };
            self.assigned.push(self.field_text(one, "name").into());
            (self.field_text(one, "name").into(), value)
        };
        declarators.unwrap_or(vec![node]).into_iter().map(one).collect()
    }

    fn form(&mut self, node: Node) -> Form {
        let (field, first) = (|name: &str| node.child_by_field_name(name), children(node).into_iter().next());
        match node.kind() {
            "expression_statement" => match first {
                Some(switch) if switch.kind() == "switch_expression" => self.form(switch),
                first => Form::Expression(self.optional(first)),
            },
            "labeled_statement" if self.field_text(node, "label") == "not_run" => Form::Declare(Vec::new()),
            "labeled_statement" => field("statement").map_or(Form::Declare(Vec::new()), |inner| self.form(inner)),
            "block" => Form::If(Expression::Bool(true), self.block(Some(node)), Vec::new()),
            "local_variable_declaration" if node.children_by_field_name("name", &mut node.walk()).count() > 1 => {
                Form::Other(UNREAD.into())
            }
            "local_variable_declaration" => Form::Declare(self.declared(node)),
            "if_statement" => Form::If(
                self.optional(field("condition")),
                self.block(field("consequence")),
                self.block(field("alternative")),
            ),
            "for_statement" | "while_statement" => Form::Loop {
                start: self.block(field("init")),
                condition: field("condition").map_or(Expression::Bool(true), |condition| self.expression(condition)),
                update: self.block(field("update")),
                body: self.block(field("body")),
            },
            "for_in_statement" => Form::Each(
                self.field_text(node, "variable").into(),
                self.optional(field("value")),
                self.block(field("body")),
            ),
            "switch_expression" => {
                let case = |case: Node| {
                    let value = case.child_by_field_name("value");
                    let body: Vec<Node> = children(case).into_iter().filter(|child| Some(*child) != value).collect();
                    (value.map(|value| self.expression(value)), self.statements(&body))
                };
                let cases = field("body").map(children).unwrap_or_default().into_iter().map(case).collect();
                Form::Switch(self.optional(field("value")), cases)
            }
            "try_statement" => Form::Try {
                body: self.block(field("body")),
                handlers: of_kind(node, "catch_clause")
                    .map(|one| self.block(one.child_by_field_name("body")))
                    .collect(),
                finally: self.block(of_kind(node, "finally_clause").find_map(|one| one.child_by_field_name("body"))),
            },
            "return_statement" => Form::Return(self.optional(first)),
            "assert_statement" => Form::Assert(self.optional(first)),
            "break_statement" if first.is_none() => Form::Break,
            "continue_statement" if first.is_none() => Form::Continue,
            "throw_statement" => Form::Throw,
            "empty_statement" | "shebang" => Form::Declare(Vec::new()),
            _ => Form::Expression(self.expression(node)),
        }
    }

    fn optional(&mut self, node: Option<Node>) -> Expression {
        node.map_or(Expression::Null, |node| self.expression(node))
    }

    fn arguments(&mut self, node: Node) -> Vec<Expression> {
        let given = of_kind(node, "argument_list").flat_map(children).chain(of_kind(node, "closure"));
        given.collect::<Vec<_>>().into_iter().map(|argument| self.expression(argument)).collect()
    }

    fn assignment(&mut self, place: Expression, operator: &str, value: Expression) -> Expression {
        if let Expression::Name(name) = &place {
            self.assigned.push(name.clone());
        }
        let value = if operator.is_empty() {
            value
        } else {
            Expression::Binary(place.clone().into(), operator.into(), value.into())
        };
        Expression::Assign(place.into(), value.into())
    }

    fn expression(&mut self, node: Node) -> Expression {
        if self.depth > DEEPEST {
            return Expression::Other("code that is nested too deeply".into());
        }
        self.depth += 1;
        let expression = self.expression_within_bounds(node);
        self.depth -= 1;
        expression
    }

    fn expression_within_bounds(&mut self, node: Node) -> Expression {
        use Expression::*;
        let (text, parts) = (self.text(node), children(node));
        let operator =
            node.children(&mut node.walk()).find(|child| !child.is_named()).map_or("", |sign| self.text(sign));
        let mut part = |index: usize| Box::new(self.optional(parts.get(index).copied()));
        match node.kind() {
            "null_literal" => Null,
            "boolean_literal" => Bool(text == "true"),
            "number_literal" if text.contains('.') && text.ends_with('0') => Decimal(text.into()),
            "number_literal" => text
                .replace('_', "")
                .trim_end_matches(char::is_alphabetic)
                .parse()
                .map_or(Other("such a number".into()), Number),
            // In a string, the grammar counts the dollar sign to the name.
            "identifier" => Name(text.trim_start_matches('$').into()),
            "parenthesized_expression" => *part(0),
            "field_access" | "safe_navigation_expression" => {
                Field(part(0), parts.get(1).map_or("", |name| self.text(*name)).trim_matches(['\'', '"']).into())
            }
            "method_invocation" => given(*part(0), self.arguments(node)),
            "command_chain" => given(*part(0), (1..parts.len()).map(|index| *part(index)).collect()),
            "subscript_expression" => Binary(part(0), "[]".into(), part(1)),
            "binary_expression" | "range_expression" | "elvis_expression" => Binary(part(0), operator.into(), part(1)),
            "unary_expression" if operator == "!" => Not(part(0)),
            "unary_expression" if operator == "-" => Binary(Number(0.0).into(), "-".into(), part(0)),
            "ternary_expression" => Choice(Box::new([0, 1, 2].map(|index| *part(index)))),
            "list_literal" => List((0..parts.len()).map(|index| *part(index)).collect()),
            "assignment_expression" => {
                let (place, value) = (*part(0), *part(1));
                self.assignment(place, operator.trim_end_matches('='), value)
            }
            "update_expression" => {
                let (place, sign) = (*part(0), &operator[..operator.len().min(1)]);
                let changed = self.assignment(place, sign, Number(1.0));
                // `i++` has the value from before.
                let back = if sign == "+" { "-" } else { "+" };
                if text.starts_with(sign) { changed } else { Binary(changed.into(), back.into(), Number(1.0).into()) }
            }
            "cast_expression" | "parenthesized_type_cast" => {
                Cast(self.type_of(node), self.optional(node.child_by_field_name("value")).into())
            }
            "object_creation_expression" => New(self.type_of(node), self.arguments(node)),
            "map_literal" => {
                let entry = |entry: &Node| {
                    let key = match entry.child_by_field_name("key") {
                        Some(key) if key.kind() == "identifier" => Text(self.text(key).into()),
                        key => self.optional(key),
                    };
                    (key, self.optional(entry.child_by_field_name("value")))
                };
                Map(parts.iter().map(entry).collect())
            }
            "closure" => Closure(self.function(node)),
            "string_literal" => self.string(node, &parts),
            other => Other(format!("Groovy's {}", other.replace('_', " "))),
        }
    }

    fn string(&mut self, node: Node, parts: &[Node]) -> Expression {
        let (text, start) = (self.text(node), node.start_byte());
        let quote =
            if text.len() >= 6 && ["'''", "\"\"\""].iter().any(|three| text.starts_with(three)) { 3 } else { 1 };
        let plain = |piece: &str| if text.starts_with('/') { piece.replace("\\/", "/") } else { unescaped(piece) };
        if parts.iter().all(|part| !part.kind().ends_with("interpolation")) {
            return Expression::Text(plain(text.get(quote..text.len().saturating_sub(quote)).unwrap_or_default()));
        }
        let (mut pieces, mut from) = (Vec::new(), start + quote);
        for part in parts.iter().filter(|part| part.kind().ends_with("interpolation")) {
            let (mut value, mut end) = (self.optional(part.child_by_field_name("value")), part.end_byte());
            // The grammar ends `$user.name` at the dot.
            while part.kind() == "gstring_dollar_interpolation"
                && let Some(rest) =
                    self.text[end..].strip_prefix('.').filter(|rest| rest.starts_with(char::is_alphabetic))
            {
                let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
                (value, end) = (Expression::Field(value.into(), name.into()), end + 1 + name.len());
            }
            let dollar =
                self.text[part.start_byte()..].find('$').map_or(part.start_byte(), |at| part.start_byte() + at);
            pieces.extend([Expression::Text(plain(self.text.get(from..dollar).unwrap_or_default())), value]);
            from = end;
        }
        pieces.push(Expression::Text(plain(self.text.get(from..start + text.len() - quote).unwrap_or_default())));
        Expression::Joined(pieces)
    }
}

fn lines_of(node: Node) -> std::ops::Range<usize> {
    let end = node.end_position();
    node.start_position().row..end.row + usize::from(end.column > 0)
}
