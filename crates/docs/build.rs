//! The manual is built in, so a change to it is a change to this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../docs");
}
