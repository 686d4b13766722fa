pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Launch(String),
    /// Completes a sentence about the target, such as "is disabled". A later attempt may succeed.
    #[error("the target {0}")]
    NotReady(String),
    /// The document that was being asked has been replaced. A later attempt asks the new one.
    #[error("the page kept changing")]
    PageChanged,
    #[error("a dialog is open: \"{0}\"")]
    DialogOpen(String),
    #[error("the browser has closed")]
    Closed,
    #[error("the browser refused {method}: {message}")]
    Protocol { method: String, message: String },
    #[error("{0}")]
    Failed(String),
}

impl Error {
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::NotReady(_) | Self::PageChanged)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(format!("the browser's answer could not be read: {error}"))
    }
}

/// Turns "the page has gone" into `None`, for calls whose whole point ends with the page.
pub(crate) fn unless_gone<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Error::PageChanged | Error::DialogOpen(_)) => Ok(None),
        Err(error) => Err(error),
    }
}
