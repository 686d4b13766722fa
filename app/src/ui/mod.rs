//! Pieces that more than one screen uses.

mod code;
mod fields;
mod files;
mod format;
mod icon;
mod lists;
mod markdown;
mod modal;
mod page;
mod steps;
mod steps_field;
mod tool_form;

pub use code::{CodeBlock, highlighted};
pub use fields::{FileButton, files_in, text_field};
pub use files::{copy, download};
pub use format::{counted, date_time, duration, grouped, moment};
pub use icon::{Icon, IconButton, icons};
pub use lists::{Pager, Tabs, choice, facts, panel, standing_bar};
pub use markdown::Markdown;
pub use modal::{Confirm, Modal};
pub use page::{Empty, ErrorText, Page, loaded, route_id};
pub use steps::{StepLine, StepTexts, VerdictBadge};
pub use steps_field::StepsField;
pub use tool_form::{Edit, ToolForm};
