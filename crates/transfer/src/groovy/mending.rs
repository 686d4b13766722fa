//! Puts everyday Groovy that the grammar misreads into forms that it reads. Every line keeps its number.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::pattern;

const QUOTED_OR_COMMENT: &str =
    r#"//.*|/\*(?s:.*?)\*/|'''(?s:.*?)'''|"""(?s:.*?)"""|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*""#;

/// Types mean nothing here, and the grammar knows them in fewer places than Groovy does.
pub(super) fn simplified(source: &str) -> String {
    const TYPE: &str = r"(?:final )?(?:def )?(?:def|void|int|long|double|float|boolean|char|byte|[A-Z][\w.]*)(?: ?<[\w<>,?. ]*>)?(?:\[\])?";
    /// In a pattern, a space is any run of spaces and tabs.
    const FORMS: [(&str, &str); 11] = [
        (r"\bfor ?\( ?(?:TYPE )?(\w+)(?: ?:| in\b)", "for ($1 in "),
        (r#"(?m:^) ?TYPE (\w+ ?(?:= ?(?:\w+|''|"") ?)?, ?\w+ ?(?:[,=;]|(?m:$)))"#, "def $1"),
        (r"(?m:^)( ?(?:(?:public|private|protected|static|synchronized) )*)(?:<\w+> )?TYPE (\w+ ?\()", "${1}def $2"),
        (r"\b(class \w+) ?<[\w ,]*>", "$1"),
        (r"\bfinal (\w+ \w)", "$1"),
        (r"\{ ?def (\w+) ?, ?def (\w+) ?->", "{ $1, $2 ->"),
        (r"\{ ?def (\w+) ?->", "{ $1 ->"),
        (r"\b(return|break|continue) ?(?m:$)", "$1;"),
        (r"<>\(", "("),
        (r"\bcatch ?\( ?(\w+) ?\)", "catch (Exception $1)"),
        (r"\bsynchronized ?\([\w.]+\)", "if (true)"),
    ];
    static PATTERNS: LazyLock<(Regex, Vec<Regex>)> = LazyLock::new(|| {
        let spelt_out = |form: &str| {
            form.replace("TYPE", TYPE)
                .replace(". ]", ".\\x20]")
                .replace("w ,]", "w\\x20,]")
                .replace(" ?", "[\t\\x20]*")
                .replace(' ', "[\t\\x20]+")
        };
        let each = FORMS.map(|(form, _)| spelt_out(form));
        (
            pattern(&format!("{QUOTED_OR_COMMENT}|{}", each.join("|"))),
            each.iter().map(|form| pattern(&format!("^(?:{form})$"))).collect(),
        )
    });
    let simpler = |found: &Captures| {
        let form = PATTERNS.1.iter().zip(FORMS).find(|(form, _)| form.is_match(&found[0]));
        form.map_or(found[0].into(), |(form, (_, simple))| form.replace(&found[0], simple).into_owned())
    };
    PATTERNS.0.replace_all(source, simpler).into()
}

/// Of the same length. The grammar finds comments inside strings, as in `"//div"`, knows only ASCII letters, and takes
/// a `(Name)` that ends a line for a cast of the next line.
pub(super) fn masked(source: &str) -> Vec<u8> {
    static MISREAD: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"{QUOTED_OR_COMMENT}|\([ \t]*[A-Z][\w.]*[ \t]*\)[ \t]*(?://.*)?\n")));
    let plain = |found: &Captures| match found[0].bytes().next() {
        Some(b'"') => found[0].replace("//", "__").replace("/*", "__"),
        Some(b'(') => found[0].to_ascii_lowercase(),
        _ => found[0].into(),
    };
    MISREAD.replace_all(source, plain).bytes().map(|byte| if byte.is_ascii() { byte } else { b'x' }).collect()
}
