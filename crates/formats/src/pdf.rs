//! Takes the text out of a PDF, in a process of its own: the parser has no bound on its memory or its time.

use std::io::{Read, Write};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::io::AsyncWriteExt;

/// The hidden subcommand under which the program must call [`print_text_of_pdf`].
pub const PDF_COMMAND: &str = "read-pdf";
const LONGEST_READING: Duration = Duration::from_secs(20);
const MOST_MEMORY: u64 = 512 << 20;

pub fn print_text_of_pdf() -> Result<()> {
    rlimit::Resource::DATA.set(MOST_MEMORY, MOST_MEMORY)?;
    rlimit::Resource::CORE.set(0, 0)?;
    // In case whoever waits for it is killed.
    rlimit::Resource::CPU.set(LONGEST_READING.as_secs() * 2, LONGEST_READING.as_secs() * 2)?;
    let mut pdf = Vec::new();
    std::io::stdin().read_to_end(&mut pdf)?;
    let text = pdf_extract::extract_text_from_mem(&pdf)?;
    Ok(std::io::stdout().write_all(&text.as_bytes()[..text.ceil_char_boundary(crate::LONGEST_TEXT + 1)])?)
}

pub(crate) async fn text_of(pdf: Vec<u8>) -> Result<String> {
    let mut command = tokio::process::Command::new(std::env::current_exe()?);
    command.arg(PDF_COMMAND).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut reader = command.kill_on_drop(true).spawn()?;
    let mut input = reader.stdin.take().context("the reader has no input")?;
    let reading = async {
        input.write_all(&pdf).await?;
        drop(input);
        reader.wait_with_output().await
    };
    let output = tokio::time::timeout(LONGEST_READING, reading).await.ok();
    let output =
        output.with_context(|| format!("the PDF took more than {} s to read", LONGEST_READING.as_secs()))??;
    ensure!(
        output.status.success(),
        "the PDF has a password, is damaged, has fonts that cannot be read, or unpacks to more than {} MB. Attach its text or its pages as pictures",
        MOST_MEMORY >> 20
    );
    Ok(String::from_utf8(output.stdout)?)
}
