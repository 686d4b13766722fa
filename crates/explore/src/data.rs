//! `generateFakeData`: what to enter into a field, by its meaning and its limits. No I/O.

use std::sync::LazyLock;

use regex::Regex;
use signoff_browser::Field;

use crate::page::{about, takes_text};
use crate::words::{self, Words};

/// What the site has said of a field so far.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lesson {
    /// How often it has been refused.
    pub refusals: usize,
    pub complaint: String,
    /// It is optional, and takes only what the site knows already.
    pub is_better_left: bool,
}

static AT_LEAST: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)(?:at least|minimum(?: of)?|more than) (\d{1,3}) (?:char|letter)").ok());

/// The words for each meaning, and values for it in the order in which to try them. `#` is the number that makes a token the form's own.
static MEANINGS: [(Words, &[&str]); 17] = [
    (Words::new("e ?mail"), &["{{$randomEmail:#}}"]),
    (Words::new("user ?name|login|handle|nickname|slug"), &["@"]),
    (Words::new("card ?number|cc number|credit card"), &["4242424242424242", "4111111111111111"]),
    (Words::new("cvc|cvv|ccv|csc|security code"), &["123"]),
    (Words::new("expiry|expiration|cc exp"), &["12/34", "12/2034", "1234"]),
    (Words::new("(?:first|given) ?name|forename"), &["{{$randomFirstName:#}}", "Ada"]),
    (Words::new("(?:last|family) ?name|surname"), &["{{$randomLastName:#}}", "Tester"]),
    (
        Words::new("(?:full|your|display|contact|recipient|customer|card) ?name|recipient"),
        &["{{$randomFullName:#}}", "Ada Tester"],
    ),
    (
        Words::new("phone|tel|telephone|mobile"),
        &["{{$randomPhone:#}}", "+1{{$randomPhone:#}}", "+442079460123", "07700900123", "202-555-0123"],
    ),
    (Words::new("zip|post ?code|postal"), &["{{$randomZip:#}}", "SW1A 1AA", "1234", "K1A 0B1", "1234 AB"]),
    (Words::new("city|town"), &["{{$randomCity:#}}"]),
    (Words::new("state|province|county|region"), &["CA", "California"]),
    (Words::new("url|website|homepage"), &["https://example.com/@", "/@/"]),
    (Words::new("address|street"), &["{{$randomAddress:#}}"]),
    (Words::new("country"), &["United States", "US"]),
    (Words::new("birth|birthday|dob"), &["1990-01-15"]),
    (Words::new("price|amount|cost|age|year|number|quantity|qty"), &["21", "2024"]),
];
const ANYTHING: &[&str] = &[
    "@",
    "/@/",
    "@.example.com",
    "{{$randomInt:#}}",
    "{{$randomWord:#}}",
    "https://example.com/@",
    "{{$today+7}}",
    "#336699",
];

/// A text that nothing else on the site has.
pub(crate) fn unique(number: usize) -> String {
    format!("{{{{$randomWord:{number}}}}}{{{{$randomInt:{number}}}}}")
}

pub(crate) fn has_a_meaning(field: &Field) -> bool {
    MEANINGS.iter().any(|(words, _)| words.are_in(&about(field)))
}

/// The template of a value to type. `form` and `own` number the tokens: an email or a password is the same throughout
/// a form, since it may be asked for twice. `sample` fills a template in.
pub(crate) fn generate_fake_data(
    field: &Field,
    (form, own): (usize, usize),
    lesson: &Lesson,
    mut sample: impl FnMut(&str) -> String,
) -> String {
    // The label is what a person goes by, so it is asked before the name.
    let meaning = [field.label.clone(), about(field)]
        .into_iter()
        .find_map(|text| MEANINGS.iter().find(|(words, _)| words.are_in(&text)));
    let (kind, number) = (field.r#type.as_str(), number_for(field));
    let listed: Vec<&str> = match kind {
        "password" => vec!["Pw-{{$randomInt:#}}-{{$randomWord:#}}!7", "Pw{{$randomInt:#}}!x7Q", "Pw-{{$uuid}}!"],
        "email" => vec!["{{$randomEmail:#}}"],
        "number" | "range" => vec![&number, "1", "10", "100"],
        "date" if words::Words::new("birth|birthday|dob").are_in(&about(field)) => vec!["1990-01-15"],
        "date" if is_an_end(field) => vec!["{{$today+10}}", &field.max, "{{$today}}"],
        "date" if !is_a_start(field) => {
            vec!["{{$randomDate:#}}", "{{$today+7}}", "{{$today}}", &field.min, "{{$today-7}}"]
        }
        "date" => vec!["{{$today+7}}", "{{$today}}", &field.min, "{{$today-7}}"],
        "time" => vec![if is_an_end(field) { "11:00" } else { "10:00" }],
        "datetime-local" => vec![if is_an_end(field) { "{{$today+7}}T11:00" } else { "{{$today+7}}T10:00" }],
        "month" => vec!["2034-12"],
        "color" => vec!["#336699"],
        "url" => vec!["https://example.com/@"],
        "tel" => MEANINGS[8].1.to_vec(),
        "textarea" if meaning.is_none_or(|(_, values)| values[0] != "{{$randomAddress:#}}") => {
            vec!["A note about @ for testing", "@"]
        }
        _ => meaning.iter().flat_map(|(_, values)| *values).chain(ANYTHING).copied().collect(),
    };
    let number = if kind == "password" || listed[0].contains("Email") { form } else { own };
    let example = field.placeholder.trim_start_matches("e.g.").trim().to_string();
    let templates = listed
        .iter()
        .filter(|text| !text.is_empty())
        .map(|text| text.replace(":#}", &format!(":{number}}}")).replace('@', &unique(number)));
    let learned = AT_LEAST.iter().find_map(|pattern| pattern.captures(&lesson.complaint)?[1].parse().ok());
    let shortest: usize = learned.unwrap_or(0).max(field.minlength.parse().unwrap_or(0)).min(500);
    let pattern = Regex::new(&format!("^(?:{})$", field.pattern)).ok().filter(|_| !field.pattern.is_empty());
    let fitting: Vec<String> = templates
        .chain(pattern.as_ref().map(|_| example))
        .filter_map(|template| {
            // A token's value is another on each run, and may be shorter or longer than this one.
            let slack =
                if template.contains("{{") && !template.contains("Zip") && !template.contains("Phone") { 6 } else { 0 };
            let lack = if shortest > 0 { (shortest + slack).saturating_sub(sample(&template).len()) } else { 0 };
            let template = format!(
                "{template}{}",
                if lack > 0 && takes_text(field) || kind == "password" { "z".repeat(lack) } else { String::new() }
            );
            let text = sample(&template);
            let is_short_enough =
                field.maxlength.parse().ok().is_none_or(|longest: usize| text.len() + slack <= longest);
            // Dates compare as their texts do.
            let is_in_range = kind != "date"
                || text >= field.min
                    && (field.max.is_empty()
                        || template != format!("{{{{$randomDate:{number}}}}}") && text <= field.max
                        || field.max >= sample("{{$today+62}}"));
            (is_in_range && is_short_enough && pattern.as_ref().is_none_or(|pattern| pattern.is_match(&text)))
                .then_some(template)
        })
        .collect();
    // A complaint about length is met by the same value, made longer.
    let tried = lesson.refusals - usize::from(learned.is_some() && lesson.refusals > 0);
    fitting.get(tried.min(fitting.len().saturating_sub(1))).cloned().unwrap_or_else(|| "A1".into())
}

fn is_a_start(field: &Field) -> bool {
    static START: Words = Words::new("start\\w*|from|in|arriv\\w*|begin\\w*|pick ?up|first");
    START.are_in(&about(field))
}

fn is_an_end(field: &Field) -> bool {
    static END: Words = Words::new("end|to|until|return|out|due|finish");
    END.are_in(&about(field))
}

fn number_for(field: &Field) -> String {
    let (min, max) = (field.min.parse().unwrap_or(f64::MIN), field.max.parse().unwrap_or(f64::MAX));
    let usual: f64 = if max <= 10.0 && !words::QUANTITY.are_in(&about(field)) { max - 1.0 } else { 2.0 };
    usual.max(min).min(max).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(field: Field, refusals: usize, complaint: &str) -> String {
        let sample = |template: &str| {
            if template.contains("Zip") {
                "12345".into()
            } else if template.contains("{{") {
                "lorem1234".into()
            } else {
                template.to_string()
            }
        };
        generate_fake_data(
            &field,
            (2, 3),
            &Lesson { refusals, complaint: complaint.into(), ..Lesson::default() },
            sample,
        )
    }

    fn field(kind: &str, label: &str) -> Field {
        Field { r#type: kind.into(), label: label.into(), ..Field::default() }
    }

    #[test]
    fn a_value_follows_the_meaning_and_the_limits() {
        assert_eq!(value(field("text", "Confirm email address"), 0, ""), "{{$randomEmail:2}}");
        assert_eq!(value(field("text", "Title"), 0, ""), "{{$randomWord:3}}{{$randomInt:3}}");
        assert_eq!(value(Field { min: "18".into(), ..field("number", "Age") }, 0, ""), "18");
        assert_eq!(value(Field { pattern: r"\d{4}".into(), ..field("text", "Postcode") }, 0, ""), "1234");
        assert_eq!(
            value(
                Field { pattern: r"[A-Z]{2}-\d".into(), placeholder: "e.g. AB-1".into(), ..field("text", "Bay") },
                0,
                ""
            ),
            "AB-1"
        );
    }

    #[test]
    fn a_complaint_changes_it() {
        assert_eq!(value(field("text", "Postcode"), 1, "Not valid for this country"), "SW1A 1AA");
        assert!(
            value(field("text", "Title"), 1, "Use at least 20 characters")
                .ends_with(&format!("{{{{$randomInt:3}}}}{}", "z".repeat(17)))
        );
    }
}
