//! Reads the files that people bring. A file is judged by its content, and never by its name.

mod office;
mod pdf;
mod picture;
mod word;

use anyhow::{Context, Result, ensure};
pub use office::table_in;
pub use pdf::{PDF_COMMAND, print_text_of_pdf};
pub use picture::{Picture, fitted};

/// Of the text that is taken from one file.
pub const LONGEST_TEXT: usize = 2 << 20;

pub enum Content {
    Picture(Picture),
    Text(String),
}

/// An error does not name the file, which its caller knows.
pub async fn read(bytes: Vec<u8>) -> Result<Content> {
    ensure!(!bytes.is_empty(), "it is empty");
    let content = match bytes.starts_with(b"%PDF-") {
        true => Content::Text(pdf::text_of(bytes).await?),
        false => tokio::task::spawn_blocking(move || read_in_process(&bytes)).await.context("it is damaged")??,
    };
    if let Content::Text(text) = &content {
        ensure!(!text.trim().is_empty(), "it holds no text. For a scan, attach its pages as pictures");
        within_the_limit(text.len())?;
    }
    Ok(content)
}

fn read_in_process(bytes: &[u8]) -> Result<Content> {
    if picture::is_one(bytes) {
        return fitted(bytes).map(Content::Picture);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return office::text_of(bytes).map(Content::Text);
    }
    ensure!(
        !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "it is an old or a password-protected Office file. Save it as DOCX or XLSX, with no password"
    );
    let is_binary = || bytes.iter().take(1024).any(|byte| matches!(byte, 0..=8));
    signoff_project::text_of(bytes)
        .map(Content::Text)
        .map_err(|error| if is_binary() { anyhow::anyhow!(WRONG_TYPE) } else { error })
}

const WRONG_TYPE: &str = "it is not a PNG, JPEG, WEBP, GIF, PDF, DOCX, XLSX or text file";

fn within_the_limit(length: usize) -> Result<()> {
    ensure!(length <= LONGEST_TEXT, "it holds more than {} MB of text, which is the limit", LONGEST_TEXT >> 20);
    Ok(())
}
