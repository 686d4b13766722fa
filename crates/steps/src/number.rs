//! Reads numbers as pages write them: `$1,299.00`, `1.299,00 €`, `3 items`.

pub use rust_decimal::Decimal;
use rust_decimal::RoundingStrategy;

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// The one number in `text`. None, or several, is an error rather than a guess.
pub fn read(text: &str) -> Result<Decimal, String> {
    let spans = digit_runs(text);
    let (start, end) = match spans.as_slice() {
        [] => return Err(format!("there is no number in \"{text}\"")),
        [span] => *span,
        _ => return Err(format!("there is more than one number in \"{text}\"")),
    };
    let magnitude = magnitude(&text[start..end]).ok_or_else(|| format!("\"{text}\" cannot be read as a number"))?;
    Ok(if is_negative(&text[..start], &text[end..]) { -magnitude } else { magnitude })
}

pub fn to_the_cent(number: Decimal) -> Decimal {
    number.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero).normalize()
}

/// Whether `text` is a number with nothing but a sign and a currency symbol around it.
pub fn is_amount(text: &str) -> bool {
    text.chars().all(|c| !c.is_alphabetic() && !"\"{}()%".contains(c)) && read(text).is_ok()
}

fn is_group_mark(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’')
}

/// Where numbers stand. Digits that end a word, as in `user01`, are no number; a currency code may lead, as in `USD5`.
fn digit_runs(text: &str) -> Vec<(usize, usize)> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut spans = Vec::new();
    let mut position = 0;
    while let Some(start) = text[position..].find(|c: char| c.is_ascii_digit()).map(|offset| position + offset) {
        position = start + digits(start);
        while let Some(mark) = text[position..].chars().next() {
            let following = digits(position + mark.len_utf8());
            if !(matches!(mark, '.' | ',') && following > 0 || is_group_mark(mark) && following == 3) {
                break;
            }
            position += mark.len_utf8() + following;
        }
        let before = &text[..start];
        let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
        let has_bare_point = before.strip_suffix('.').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        if word.is_empty() || word.len() == 3 && word.bytes().all(|b| b.is_ascii_uppercase()) {
            spans.push((start - usize::from(has_bare_point), position));
        }
    }
    spans
}

fn magnitude(written: &str) -> Option<Decimal> {
    let (whole, fraction) =
        match written.rfind(['.', ',']).map(|at| (&written[..at], &written[at..=at], &written[at + 1..])) {
            Some((whole, mark, tail)) => {
                let could_be_a_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && tail.len() == 3;
                if whole.contains(mark) || could_be_a_group { (written, "") } else { (whole, tail) }
            }
            None => (written, ""),
        };
    let groups: Vec<&str> = whole.split(|c: char| !c.is_ascii_digit()).collect();
    // Two-digit groups are the Indian way; a short last group means a date or a version.
    let grouped_well =
        groups.len() == 1 || groups.last()?.len() == 3 && groups[1..].iter().all(|group| matches!(group.len(), 2 | 3));
    grouped_well
        .then(|| format!("0{}.{fraction}0", groups.concat()).parse::<Decimal>().ok())
        .flatten()
        .map(|n| n.normalize())
}

fn is_negative(before: &str, after: &str) -> bool {
    let is_symbol =
        |c: char| !c.is_alphanumeric() && !c.is_whitespace() && !MINUS_SIGNS.contains(&c) && !"(:".contains(c);
    let lead = before.trim_end_matches(|c: char| c.is_ascii_uppercase()).trim_end_matches(is_symbol);
    let in_accounting_brackets = before.starts_with('(') && lead == "(" && before.len() > 1 && after.trim() == ")";
    let signed = lead.strip_suffix(MINUS_SIGNS).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    let signed_apart = lead.trim().strip_prefix(MINUS_SIGNS).is_some_and(|rest| rest.chars().all(is_symbol));
    in_accounting_brackets || signed || signed_apart
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn reads_numbers_as_pages_write_them() {
        for (text, number) in [
            ("$1,299.00", "1299"),
            ("1.299,00 €", "1299"),
            ("1 299,50 kr", "1299.5"),
            ("CHF 1'299.50", "1299.5"),
            ("1,299", "1299"),
            ("1.299", "1299"),
            ("0.125", "0.125"),
            ("12,5", "12.5"),
            ("1,234,567", "1234567"),
            ("1,299.125", "1299.125"),
            ("₹1,23,456.00", "123456"),
            ("-£5.00", "-5"),
            ("£-5.00", "-5"),
            ("− 5", "-5"),
            ("($5.00)", "-5"),
            ("(5)", "5"),
            ("Cart (5)", "5"),
            ("3 items", "3"),
            ("Order-7", "7"),
            ("USD20", "20"),
            ("Total: $7.50.", "7.5"),
            ("$.99", "0.99"),
            ("Rs.500", "500"),
            ("Discount: -$2.50", "-2.5"),
        ] {
            assert_eq!(read(text).map(|n| n.to_string()), Ok(number.to_string()), "{text}");
        }
    }

    #[test]
    fn does_not_guess() {
        for text in ["free", "3 of 10", "user01", "1.2.3", "2027-01-02", "02.01.2027", "$10.00 $8.00"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
