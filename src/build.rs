//! Stamps the module with a hash of its source. `sudoku-solve--source-hash` computes the same one.

use std::{fs, io};

use walkdir::WalkDir;

const MANIFESTS: [&str; 2] = ["Cargo.toml", "Cargo.lock"];

fn main() -> io::Result<()> {
    let mut sources = Vec::new();
    for entry in WalkDir::new("src").follow_links(true).into_iter().filter_map(Result::ok) {
        let name = entry.file_name().to_string_lossy();
        // Emacs's lock files start with a dot.
        if name.ends_with(".rs") && !name.starts_with('.') {
            sources.push(entry.path().to_string_lossy().replace('\\', "/"));
        }
    }
    sources.sort();
    let mut hash = sha1_smol::Sha1::new();
    for file in MANIFESTS.into_iter().map(String::from).chain(sources) {
        hash.update(&fs::read(file)?);
    }
    for input in MANIFESTS.into_iter().chain(["src"]) {
        println!("cargo::rerun-if-changed={input}");
    }
    // Cargo goes by file times. Whoever starts it sets this to a checksum, which misses no change.
    println!("cargo::rerun-if-env-changed=SUDOKU_CORE_SOURCE");
    println!("cargo::rustc-env=SOURCE_HASH={}", hash.digest());
    Ok(())
}
