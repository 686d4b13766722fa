//! The release's archive: the program, its shell completions, and the licences of all that is in it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

pub fn make(shell: &Shell) -> Result<()> {
    crate::setup::wasm_target(shell)?;
    let (program, out) = (crate::build_release(shell)?, crate::target_folder(shell).join("dist"));
    let name = format!("signoff-{}-{}", env!("CARGO_PKG_VERSION"), cmd!(shell, "rustc --print host-tuple").read()?);
    let folder = out.join(&name);
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    for file in [&*program, Path::new("LICENSE"), Path::new("README.md"), Path::new("screenshot.png")] {
        shell.copy_file(file, &folder)?;
    }
    cmd!(shell, "cp -R docs {folder}").run()?;
    for (kind, file) in [("bash", "signoff.bash"), ("zsh", "_signoff"), ("fish", "signoff.fish")] {
        shell.write_file(
            folder.join("completions").join(file),
            cmd!(shell, "{program} completions {kind}").read()? + "\n",
        )?;
    }
    shell.write_file(folder.join("THIRD-PARTY-LICENSES"), licences(shell)?)?;
    cmd!(shell, "tar -czf {out}/{name}.tar.gz -C {out} {name}").run()?;
    println!("{}.tar.gz", folder.display());
    Ok(())
}

/// Each different text once, below the packages that come with it.
fn licences(shell: &Shell) -> Result<String> {
    let mut linked = BTreeSet::new();
    for build in [&["--package", "signoff"][..], &["--package", "signoff-app", "--target", crate::setup::WASM]] {
        let tree = cmd!(shell, "cargo tree --locked --edges normal,no-proc-macro --prefix none {build...}").read()?;
        linked.extend(tree.lines().map(|line| Vec::from_iter(line.split(' ').take(2)).join(" ")));
    }
    let metadata: Value = serde_json::from_str(&cmd!(shell, "cargo metadata --locked --format-version 1").read()?)?;
    let mut holders = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", text("name"), text("version"));
        if package["source"].is_null() || !linked.contains(&name) {
            continue;
        }
        let is_a_licence = |file: &Path| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            file.is_file() && ["licen", "copying", "notice", "unlicense"].iter().any(|start| name.starts_with(start))
        };
        let mut texts = Vec::new();
        for file in shell
            .read_dir(Path::new(text("manifest_path")).with_file_name(""))?
            .iter()
            .filter(|file| is_a_licence(file))
        {
            texts.push(String::from_utf8_lossy(&shell.read_binary_file(file)?).trim().to_string());
        }
        texts.extend(
            texts.is_empty().then(|| "These come with no text of their licence, which is named beside each.".into()),
        );
        texts
            .into_iter()
            .for_each(|own| _ = holders.entry(own).or_default().insert(format!("{name} ({})", text("license"))));
    }
    Ok(holders
        .into_iter()
        .map(|(text, names)| format!("{}\n{}\n\n{text}\n\n", "=".repeat(80), Vec::from_iter(names).join("\n")))
        .collect())
}
