//! What is attached to the draft, and to a prompt that was sent.

use leptos::prelude::*;
use leptos::task::spawn_local;
use signoff_protocol::api::FindRecords;
use signoff_protocol::{Attached, Attachment, Link, MOST_ATTACHMENTS, Pending, Record};
use web_sys::File;

use super::Chat;
use crate::api;
use crate::ui::{FileButton, Icon, IconButton, Modal, icons, loaded};

#[derive(Clone, Default)]
pub struct Tray {
    pub ready: Vec<Pending>,
    /// The names of the files that are on their way.
    pub uploading: Vec<String>,
    pub refusals: Vec<String>,
}

impl Tray {
    fn has_room_for(&mut self, name: &str) -> bool {
        let has_room = self.ready.len() + self.uploading.len() < MOST_ATTACHMENTS;
        self.refusals.extend(
            (!has_room).then(|| format!("{name} was not attached: a message takes at most {MOST_ATTACHMENTS} files.")),
        );
        has_room
    }
}

impl Chat {
    pub fn attach_files(self, files: Vec<File>) {
        // The tray outlives this screen, and an upload may.
        let tray = ArcRwSignal::from(self.tray);
        tray.write().refusals.clear();
        spawn_local(async move {
            let mut files = std::collections::VecDeque::from(files);
            while let Some(file) = files.pop_front() {
                if !tray.write().has_room_for(&file.name()) {
                    continue;
                }
                tray.write().uploading.push(file.name());
                let uploaded = api::upload(&file).await;
                let mut tray = tray.write();
                tray.uploading.iter().position(|name| *name == file.name()).map(|index| tray.uploading.remove(index));
                match uploaded {
                    Ok(pending) => tray.ready.push(pending),
                    Err(problem) => tray.refusals.push(problem.message),
                }
            }
        });
    }

    pub fn attach_record(self, Link { label, record }: Link) {
        let (mut tray, source) = (self.tray.write(), Attached::Record(record));
        tray.refusals.clear();
        if tray.ready.iter().all(|known| known.source != source) && tray.has_room_for(&label) {
            tray.ready.push(Pending { name: label, source, thumbnail: None });
        }
    }
}

pub fn kind_of(record: &Record) -> &'static str {
    match record {
        Record::Page(_) => "Page",
        Record::TestCase(_) => "Test case",
        Record::Run(_) => "Run",
        Record::Result(_) => "Result",
        Record::Bug(_) => "Bug",
        Record::Stored(kind, _) => kind.heading(),
    }
}

fn face(name: String, thumbnail: Option<String>, is_a_record: bool) -> AnyView {
    let picture = match thumbnail {
        Some(address) => view! { <img src=address alt="" /> }.into_any(),
        None => view! { <Icon icon=if is_a_record { icons::LuAtSign } else { icons::LuFileText } /> }.into_any(),
    };
    view! { {picture}<span>{name}</span> }.into_any()
}

#[component]
pub fn DraftAttachments(chat: Chat) -> impl IntoView {
    let item = move |Pending { name, source, thumbnail }: Pending| {
        view! {
            <li>
                {face(name.clone(), thumbnail, matches!(source, Attached::Record(_)))}
                <IconButton icon=icons::LuX label=format!("Remove {name}") on_press=move || chat.tray.write().ready.retain(|other| other.source != source) />
            </li>
        }
    };
    move || {
        let Tray { ready, uploading, .. } = chat.tray.get();
        let waiting = |name: String| view! { <li class="working"><span>{name}"…"</span></li> };
        (ready.len() + uploading.len() > 0).then(|| view! {
            <ul class="attachments" aria-label="Attached">{ready.into_iter().map(item).collect_view()}{uploading.into_iter().map(waiting).collect_view()}</ul>
        })
    }
}

#[component]
pub fn SentAttachments(attachments: Vec<Attachment>) -> impl IntoView {
    let item = |Attachment { name, picture, thumbnail, record, .. }| {
        let face = face(name, thumbnail, record.is_some());
        match (picture, record) {
            (Some(address), _) => view! { <li><a href=address target="_blank">{face}</a></li> }.into_any(),
            (_, Some(record)) => view! { <li><a href=record.path()>{face}</a></li> }.into_any(),
            _ => view! { <li>{face}</li> }.into_any(),
        }
    };
    (!attachments.is_empty()).then(|| view! { <ul class="attachments" aria-label="Attachments">{attachments.into_iter().map(item).collect_view()}</ul> })
}

#[component]
pub fn Paperclip(chat: Chat) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let dialog = move || {
        let query = RwSignal::new(String::new());
        let found = api::follow(&[], move || FindRecords { query: query.get() });
        let upload = move |files| {
            chat.attach_files(files);
            is_open.set(false);
        };
        let item = move |link: Link| {
            let (label, kind) = (link.label.clone(), kind_of(&link.record));
            let attach = move |_| {
                chat.attach_record(link.clone());
                is_open.set(false);
            };
            view! { <li><button type="button" on:click=attach>{label}<span class="quiet">{kind}</span></button></li> }
        };
        view! {
            <Modal title="Attach" on_close=move || is_open.set(false)>
                <FileButton label="Upload from computer" on_files=upload />
                <p class="quiet">"Pictures, text, Markdown, CSV, XLSX, PDF, DOCX and feature files, up to 10 MB each. You can also drop or paste them."</p>
                <label>"Project records"<input type="search" placeholder="Search, or type @ in a message" bind:value=query /></label>
                {loaded(found, move |found| view! { <ul class="picks">{found.into_iter().map(item).collect_view()}</ul> }.into_any())}
            </Modal>
        }
    };
    view! { <IconButton icon=icons::LuPaperclip label="Attach" on_press=move || is_open.set(true) />{move || is_open.get().then(dialog)} }
}
