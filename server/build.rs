//! Builds the front end for WebAssembly, and lists its files for the binary to embed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("the server has no workspace")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for source in ["app", "crates/protocol", "crates/steps", "style", "public", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    copy_folder(&root.join("style"), &site.join("style"))?;
    copy_folder(&root.join("public"), &site.join("public"))?;
    fs::copy(root.join("app/index.html"), site.join("index.html"))?;
    // Clippy never runs the binary, so it need not wait for the front end.
    if env::var_os("CLIPPY_ARGS").is_none() {
        let (whole, wasm) = (fs::read(build_app(root, &out)?)?, out.join("chat.wasm"));
        let mut options = wasm_split_cli_support::Options::new(&whole);
        (options.output_dir, options.main_out_path, options.main_module) = (&site, &wasm, "./signoff-app.js");
        wasm_split_cli_support::transform(options).map_err(|error| anyhow::anyhow!("{error:#}"))?;
        for file in fs::read_dir(&site)? {
            let path = file?.path();
            if path.extension().is_some_and(|ending| ending == "wasm") {
                fs::write(&path, without_names(&fs::read(&path)?)?)?;
            }
        }
        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(wasm)
            .out_name("signoff-app")
            .web(true)?
            .typescript(false)
            .keep_lld_exports(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .omit_default_module_path(false)
            .generate(&site)?;
    }
    let assets = memory_serve::assets_to_code("site", &site, &out, true, |_| {});
    Ok(fs::write(out.join("assets.rs"), assets)?)
}

fn build_app(root: &Path, out: &Path) -> Result<PathBuf> {
    install_target()?;
    let profile = if env::var("PROFILE")? == "release" { "wasm-release" } else { "wasm-dev" };
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. A folder of its own avoids the outer build's lock.
    let folder = out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("app");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .current_dir(root)
        .args([
            "rustc",
            "--crate-type",
            "cdylib",
            "--features",
            "split",
            "--locked",
            "--package",
            "signoff-app",
            "--target",
            TARGET,
            "--profile",
            profile,
            "--target-dir",
        ])
        .arg(&folder)
        .args(["--", "-Clink-arg=--emit-relocs"]);
    // Flags for the server's own target mean nothing to WebAssembly.
    cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("RUSTFLAGS").env_remove("RUSTC_WORKSPACE_WRAPPER");
    ensure!(cargo.status()?.success(), "the front end did not build");
    Ok(folder.join(TARGET).join(profile).join("signoff_app.wasm"))
}

/// The names of a module's functions are half of its size.
fn without_names(module: &[u8]) -> Result<Vec<u8>> {
    let mut stripped = wasm_encoder::Module::new();
    for payload in wasmparser::Parser::new(0).parse_all(module) {
        if let Some((id, range)) = payload?.as_section().filter(|(id, _)| *id != wasm_encoder::SectionId::Custom as u8)
        {
            stripped.section(&wasm_encoder::RawSection { id, data: &module[range.start as usize..range.end as usize] });
        }
    }
    Ok(stripped.finish())
}

fn install_target() -> Result<()> {
    let libraries = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if Path::new(String::from_utf8(libraries.stdout)?.trim()).exists() {
        return Ok(());
    }
    println!("cargo::warning=Installing Rust's {TARGET} target, which the front end needs.");
    let installed =
        Command::new("rustup").args(["target", "add", TARGET]).status().is_ok_and(|status| status.success());
    ensure!(
        installed,
        "Rust's {TARGET} target is missing, and rustup could not add it. Install it the way that you installed Rust."
    );
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() { fs::create_dir_all(copy) } else { fs::copy(entry.path(), copy).map(drop) }?;
    }
    Ok(())
}
