//! Sessions that a run's tests have finished with, wiped for the next.

use std::sync::Arc;

use parking_lot::Mutex;
use signoff_browser::{Browser, Error, Profile, Session};
use tokio::task::JoinHandle;

/// It must not outlive its run: the site's files stay cached, and the site may be deployed anew between two runs.
#[derive(Clone, Default)]
pub struct Spares(Arc<Mutex<Vec<JoinHandle<Option<Session>>>>>);

impl Spares {
    pub(crate) async fn take(&self, browser: &Browser, profile: Profile) -> Result<Session, Error> {
        let wiping = self.0.lock().pop();
        // A wipe that did not work leaves no session, and a new one does as well.
        let spare = if let Some(wiping) = wiping { wiping.await.ok().flatten() } else { None };
        match spare.filter(|session| session.has_profile(&profile)) {
            Some(session) => Ok(session),
            None => browser.new_session(profile).await,
        }
    }

    pub(crate) fn give_back(&self, session: Session) {
        self.0.lock().push(tokio::spawn(session.wiped()));
    }
}
