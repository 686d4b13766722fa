//! Katalon's encrypted texts can be read by anyone who has Katalon, so none is left in what is imported.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use signoff_project::Snapshot;
use signoff_steps::is_untranslated;

use super::translate::Shared;

static BASE64: LazyLock<Regex> = LazyLock::new(|| crate::pattern("[A-Za-z0-9+/]{11,}={0,2}"));
static IN_CODE: LazyLock<Regex> = LazyLock::new(|| {
    crate::pattern(r#"(?s)setEncryptedText\s*\(.{0,400}?,\s*['"]([A-Za-z0-9+/]{11,}={0,2})['"]\s*[,)]"#)
});

fn each_text(value: &mut Value, change: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, change)),
        _ => {}
    }
}

fn each_text_of(snapshot: &mut Snapshot, change: &mut dyn FnMut(&mut String)) {
    snapshot
        .cases
        .iter_mut()
        .flat_map(|(_, case)| case.steps.iter_mut().chain([&mut case.gherkin]))
        .for_each(&mut *change);
    snapshot.environments.iter_mut().flat_map(|environment| environment.variables.values_mut()).for_each(&mut *change);
    snapshot.records.iter_mut().for_each(|record| each_text(&mut record.content, change));
}

pub(super) fn replace(snapshot: &mut Snapshot, shared: &mut Shared) {
    each_text_of(snapshot, &mut |text| {
        let code = if is_untranslated(text) { text.as_str() } else { "" };
        IN_CODE.captures_iter(code).for_each(|found| _ = shared.secret_for(&found[1], "password"));
    });
    let token = |cipher: &str| shared.secrets.get(cipher).map(|name| format!("{{{{secret.{name}}}}}"));
    if !shared.secrets.is_empty() {
        each_text_of(snapshot, &mut |text| {
            *text = token(text).unwrap_or_else(|| {
                BASE64.replace_all(text, |found: &Captures| token(&found[0]).unwrap_or(found[0].into())).into()
            });
        });
    }
}
