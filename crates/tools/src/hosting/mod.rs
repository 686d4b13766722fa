//! What a test browser reaches besides the open network: uploaded builds, and tunnels.

mod apps;
mod routing;
mod sites;
mod tunnels;

pub(crate) use apps::{DeleteBuild, GetAppUploadUrl, described};
pub(crate) use routing::ProjectRouter;
pub use sites::is_a_web_build;
pub(crate) use sites::serve_builds;
pub use tunnels::{DIAL_PATH, Dial, Tunnels};
