//! The Prompt Library: the instructions that a project can override, and the prompts that people keep.

use anyhow::{Result, ensure};
use signoff_protocol::{Instruction, PromptLibrary, SavedPrompt};
use signoff_store::Account;

use crate::credentials::Keeper;

/// Each with its heading in the system prompt, and its built-in text.
const INSTRUCTIONS: [(&str, &str, &str); 5] = [
    ("chat", "Your part", include_str!("../prompts/chat.md")),
    ("generate", "Making a test", include_str!("../prompts/generate.md")),
    ("explain", "Explaining a test", include_str!("../prompts/explain.md")),
    ("troubleshoot", "Troubleshooting a test", include_str!("../prompts/troubleshoot.md")),
    ("context", "About this project", ""),
];
/// The modes, the step language and the rules of safety, which no project can change.
const FIXED: &str = include_str!("../prompts/system.md");
const LONGEST: usize = 20_000;
const MOST_SAVED: usize = 200;

pub async fn prompt_library(account: &Account) -> Result<PromptLibrary> {
    let mut own = account.own_prompts().await?;
    let instruction = |(name, _, built_in): (&str, &str, &str)| {
        let text = own.overrides.remove(name);
        Instruction { name: name.into(), is_overridden: text.is_some(), text: text.unwrap_or(built_in.trim().into()) }
    };
    let instructions = INSTRUCTIONS.map(instruction).into();
    let built_in = include_str!("../prompts/saved.md").split("# ").filter_map(|section| section.split_once('\n'));
    let built_in = built_in.filter(|(title, _)| own.saved.iter().all(|saved| saved.title != *title));
    let built_in =
        built_in.map(|(title, text)| SavedPrompt { title: title.into(), text: text.trim().into(), is_built_in: true });
    Ok(PromptLibrary { instructions, saved: own.saved.iter().cloned().chain(built_in).collect() })
}

pub(crate) async fn system_prompt(account: &Account) -> Result<String> {
    let sections = prompt_library(account)
        .await?
        .instructions
        .into_iter()
        .zip(INSTRUCTIONS)
        .filter(|(one, _)| !one.text.is_empty());
    Ok(sections.map(|(one, (_, heading, _))| format!("## {heading}\n{}\n\n", one.text)).chain([FIXED.into()]).collect())
}

async fn fit_to_keep(account: &Account, text: &str) -> Result<String> {
    ensure!(text.len() <= LONGEST, "A prompt is at most 20 KB. Add a longer text to the docs, where it is searched.");
    Keeper::new(account, Vec::new()).hide(text.trim()).await
}

/// With no `text`, or an empty one, the built-in one is used again.
pub async fn override_instruction(account: &Account, name: &str, text: Option<&str>) -> Result<()> {
    ensure!(INSTRUCTIONS.iter().any(|(known, ..)| *known == name), "There is no prompt called \"{name}\".");
    let text = fit_to_keep(account, text.unwrap_or_default()).await?;
    let mut own = account.own_prompts().await?;
    if text.is_empty() {
        own.overrides.remove(name)
    } else {
        own.overrides.insert(name.into(), text)
    };
    account.set_own_prompts(&own).await
}

/// One with the title of a built-in prompt takes its place.
pub async fn save_prompt(account: &Account, prompt: SavedPrompt, replacing: Option<&str>) -> Result<()> {
    let (title, text) = (prompt.title.trim().to_string(), fit_to_keep(account, &prompt.text).await?);
    ensure!((1..=100).contains(&title.chars().count()), "A prompt's title has from 1 to 100 characters.");
    ensure!(!text.is_empty(), "Write the prompt first.");
    let mut own = account.own_prompts().await?;
    own.saved.retain(|saved| Some(saved.title.as_str()) != replacing);
    ensure!(own.saved.iter().all(|saved| saved.title != title), "There is a prompt called \"{title}\" already.");
    ensure!(own.saved.len() < MOST_SAVED, "A project keeps at most {MOST_SAVED} prompts.");
    own.saved.push(SavedPrompt { title, text, is_built_in: false });
    own.saved.sort_by_key(|saved| saved.title.to_lowercase());
    account.set_own_prompts(&own).await
}

pub async fn delete_prompt(account: &Account, title: &str) -> Result<()> {
    let mut own = account.own_prompts().await?;
    own.saved.retain(|saved| saved.title != title);
    account.set_own_prompts(&own).await
}
