//! The page as an explorer reads it. Its other side is `page/survey.js`.

use serde::Deserialize;
use serde_json::json;

use crate::{Element, Error, Result, Session};

/// An element of the surveyed document.
pub type Handle = u32;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Survey {
    pub url: String,
    pub title: String,
    pub heading: String,
    pub lines: Vec<String>,
    /// The lines of its alerts and toasts.
    pub messages: Vec<String>,
    /// The texts that are styled as errors.
    pub complaints: Vec<String>,
    /// A programmer's word, such as "NaN", outside any code.
    pub oddity: Option<String>,
    pub records: Vec<Record>,
    pub links: Vec<Link>,
    pub actions: Vec<Action>,
    pub is_html: bool,
}

/// One of a list's things, such as a product or a row.
#[derive(Debug, Clone, Deserialize)]
pub struct Record {
    pub handle: Handle,
    /// The same for the records of one list.
    pub list: String,
    pub title: String,
    pub link: Option<Handle>,
    pub text: String,
    pub amounts: Vec<String>,
    pub quantity: Option<i64>,
    /// The other numbers in it, by which a price may be multiplied too, such as of days.
    pub factors: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Link {
    pub handle: Handle,
    pub address: String,
    pub name: String,
    pub is_shown: bool,
    /// It is in a part that every page has.
    pub is_chrome: bool,
    /// It stands in a form, and opens another window, such as a picker.
    pub is_a_helper: bool,
    pub record: Option<Handle>,
    /// The same for links that one template has made.
    pub build: String,
}

/// A button with its fields, or a field that has no button.
#[derive(Debug, Clone, Deserialize)]
pub struct Action {
    pub button: Option<Handle>,
    pub name: String,
    /// Its name is only a guess from its markup.
    pub is_nameless: bool,
    pub is_get: bool,
    pub is_submit: bool,
    pub address: String,
    pub is_chrome: bool,
    pub is_in_dialog: bool,
    pub record: Option<Handle>,
    pub fields: Vec<Field>,
    /// What its form would send as it stands.
    pub sent: Vec<(String, String)>,
}

/// An attribute that it lacks is empty.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Field {
    pub handle: Handle,
    /// An input's type, or `select` or `textarea`.
    pub r#type: String,
    pub label: String,
    pub name: String,
    pub id: String,
    pub placeholder: String,
    pub autocomplete: String,
    pub required: bool,
    pub min: String,
    pub max: String,
    pub step: String,
    pub minlength: String,
    pub maxlength: String,
    pub pattern: String,
    pub value: String,
    pub ticked: bool,
    /// What is typed there only searches a list of choices.
    pub is_picker: bool,
    pub options: Vec<String>,
    pub complaint: String,
}

/// A request that changes something on the server.
#[derive(Debug, Clone)]
pub struct Write {
    pub method: String,
    pub url: String,
    /// None if it is large, or has a file in it.
    pub body: Option<String>,
    pub(crate) headers: serde_json::Value,
}

impl Session {
    /// Frames are left out.
    pub async fn survey(&self) -> Result<Survey> {
        let survey: Survey = self.ask(&self.main_world()?, "survey", json!([])).await?;
        Ok(Survey { url: self.url().unwrap_or_default(), ..survey })
    }

    pub fn surveyed(&self, handle: Handle) -> Result<Element> {
        let state = self.shared.lock();
        let frame = state.main_frame()?;
        Ok(Element { frame: frame.id.clone(), world: frame.world.clone().ok_or(Error::PageChanged)?, handle })
    }

    /// The latest, oldest first.
    pub fn writes(&self) -> Vec<Write> {
        self.shared.lock().traffic.latest_writes.iter().cloned().collect()
    }

    /// From now on, a request that would change something is counted and not sent. The profile must name its origins.
    pub fn hold_writes(&self) {
        self.shared.lock().holds_writes = true;
    }

    /// Reloading such a page would send its form again.
    pub fn page_came_by_post(&self) -> bool {
        self.shared.lock().traffic.page_came_by_post
    }
}
