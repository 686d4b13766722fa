//! The object repository as people use it: their edits, its pictures, and capturing by pointing.

use base64::Engine;
use image::codecs::jpeg::JpegEncoder;
use signoff_browser::{Element, Purpose, Session};
use signoff_protocol::{Spot, TestObject};
use signoff_steps::Target;

use crate::healing::{has_tokens, page_shown};
use crate::{Failure, Player};

/// In pixels, of the page around the element.
const MARGIN: f64 = 12.0;

/// `None` if it is out of sight. A verdict never depends on it.
pub(crate) async fn picture_of(session: &Session, element: &Element) -> Option<String> {
    let area = session.area_of(element).await.ok()??;
    let window = image::load_from_memory(&session.screenshot().await.ok()?).ok()?;
    let (width, height) = (f64::from(window.width()), f64::from(window.height()));
    let [left, top] = [area.left * width - MARGIN, area.top * height - MARGIN].map(|pixels| pixels as u32);
    let [across, down] = [area.width * width, area.height * height].map(|pixels| (pixels + 2.0 * MARGIN) as u32);
    let cut =
        Some(window.crop_imm(left, top, across.min(320), down.min(96))).filter(|cut| cut.width() * cut.height() > 0)?;
    let mut jpeg = Vec::new();
    cut.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 75)).ok()?;
    Some(base64::prelude::BASE64_STANDARD.encode(jpeg))
}

impl Player {
    pub fn picture_objects(&mut self, is_wanted: bool) {
        self.options.pictures_objects = is_wanted;
    }

    /// The target itself, unless a person has said that it stands for another.
    pub(crate) fn meaning_of(&self, target: &Target) -> Target {
        let session = self.open_session().filter(|_| !self.repository.is_empty());
        let meaning = session.and_then(|session| self.repository.meaning_of(&page_shown(session), &target.to_string()));
        meaning.and_then(Target::parse).unwrap_or_else(|| target.clone())
    }

    /// The words that the repository already has for this very element, in the same surroundings.
    pub fn known_wording(&self, object: &TestObject) -> Option<Target> {
        let is_the_same = |known: &&TestObject| {
            known.page == object.page
                && known.now_called.is_empty()
                && known.stands_for.is_empty()
                && known.signals == object.signals
        };
        let is_new = self.repository.get(&object.page, &object.target).is_none()
            && self.repository.meaning_of(&object.page, &object.target).is_none();
        let is_fixed = |target: &Target| target.chain().all(|part| !has_tokens(part) && part.ordinal.is_none());
        Target::parse(&object.target).filter(|own| is_new && is_fixed(own))?;
        self.repository.objects().filter(is_the_same).filter_map(|known| Target::parse(&known.target)).find(is_fixed)
    }

    pub async fn object_at(&mut self, spot: Spot) -> Result<TestObject, Failure> {
        let session = self.session().await?;
        let element = session.element_at(spot, false).await?.ok_or("there is nothing there to capture")?;
        let target = session.target_for(&element, Purpose::Point).await?;
        let found = self.find_by_words(&session, &target, Purpose::Point, true).await?;
        self.object_for(&session, &target, &found, String::new()).await
    }
}
