//! `signoff backup`, `signoff restore` and `signoff move-to-postgres`

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use signoff_store::{Location, Store};
use tempfile::NamedTempFile;

use super::serve::data_folder;

#[derive(clap::Args)]
pub struct Arguments {
    /// The zip
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    data: Data,
}

#[derive(clap::Args)]
pub struct Data {
    /// The data folder [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    pub(super) data: Option<PathBuf>,
}

/// Only this user can read it.
async fn backup_in(folder: &Path, location: &Location) -> Result<NamedTempFile> {
    let file = NamedTempFile::new_in(folder).with_context(|| format!("{} cannot be written to", folder.display()))?;
    Store::back_up(location, BufWriter::new(file.as_file())).await?;
    Ok(file.as_file().sync_all().map(|()| file)?)
}

pub async fn back_up(Arguments { file, data }: Arguments) -> Result<ExitCode> {
    let (location, path) = (Location::from_environment(&data_folder(data.data)?), std::path::absolute(&file)?);
    ensure!(!path.exists(), "{} exists. Give a new name", file.display());
    backup_in(path.parent().unwrap_or(&path), &location).await?.persist_noclobber(&path)?;
    let key = if location.key.is_some() {
        "Restoring it needs the same SIGNOFF_KEY"
    } else {
        "It holds the key to every secret"
    };
    println!("Wrote {}. {key}.", file.display());
    Ok(ExitCode::SUCCESS)
}

pub async fn restore(Arguments { file, data }: Arguments) -> Result<ExitCode> {
    Store::restore(&Location::from_environment(&data_folder(data.data)?), &file).await?;
    println!("Restored {}.", file.display());
    Ok(ExitCode::SUCCESS)
}

pub async fn move_to_postgres(Data { data }: Data) -> Result<ExitCode> {
    let folder = data_folder(data)?;
    let (from, mut to) = (Location::in_folder(&folder), Location::from_environment(&folder));
    ensure!(to.database_url.is_some(), "set SIGNOFF_DATABASE_URL and SIGNOFF_FILES_URL to where it is to go");
    // What a running server wrote from now on would be left behind.
    let _lease = from.lock()?;
    let backup = backup_in(&folder, &from).await?;
    to.key = to.key.or(Some(std::fs::read_to_string(from.key_file())?));
    Store::restore(&to, backup.path()).await?;
    println!(
        "Moved. {} is as it was. Start every server and worker with SIGNOFF_KEY set to the text of {}.",
        folder.display(),
        from.key_file().display()
    );
    Ok(ExitCode::SUCCESS)
}
