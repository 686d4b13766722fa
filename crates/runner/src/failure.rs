use signoff_protocol::Area;
use signoff_steps::Target;

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// A check was judged, and what it claims is not so.
    Untrue,
    /// The target, and a wording for each thing that it could be.
    Ambiguous(Box<Target>, Vec<(Target, Option<Area>)>),
    ServerError(Box<url::Url>),
    Other,
}

/// Why a step failed.
#[derive(Debug, Clone)]
pub struct Failure {
    pub message: String,
    pub cause: Cause,
    /// The number of an earlier step, if that one is at fault: a 5xx answer can come after its step seemed done.
    pub earlier_step: Option<usize>,
    /// Whether trying again before the time-out may help.
    pub(crate) temporary: bool,
}

impl Failure {
    pub(crate) fn untrue(message: impl Into<String>) -> Self {
        Self { cause: Cause::Untrue, ..Self::from(message.into()) }
    }

    pub(crate) fn untrue_for_now(message: impl Into<String>) -> Self {
        Self { temporary: true, ..Self::untrue(message) }
    }

    pub(crate) fn for_now(message: impl Into<String>) -> Self {
        Self { temporary: true, ..Self::from(message.into()) }
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, cause: Cause::Other, earlier_step: None, temporary: false }
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        message.to_string().into()
    }
}

impl From<signoff_browser::Error> for Failure {
    fn from(error: signoff_browser::Error) -> Self {
        Self { temporary: error.is_temporary(), ..error.to_string().into() }
    }
}

/// Text from a page, on one line and short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(LONGEST) {
        // The cut is at a space, so that half a secret cannot slip past redaction.
        Some((end, _)) => match text[..end].rsplit_once(' ') {
            Some((whole_words, _)) => format!("\"{whole_words}…\""),
            None => format!("a text of {} characters", text.chars().count()),
        },
        None => format!("\"{text}\""),
    }
}
