//! Turns `proto/` into prost structs and the tables that describe them.

mod descriptors;
mod print;
mod quirks;
mod structs;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new("../../proto");
    println!("cargo::rerun-if-changed={}", root.display());
    let mut files = Vec::new();
    find_protos(root, &mut files)?;
    files.sort();

    let mut compiler = protox::Compiler::new([root])?;
    compiler.open_files(files)?;
    let mut descriptors = descriptors::read(&compiler.descriptor_pool());
    quirks::apply(&mut descriptors);
    let rows = k8sfast_tables::builder::build(&descriptors, |_| None)?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("structs.rs"), structs::generate(&rows)?)?;
    fs::write(out.join("tables.rs"), print::tables(&rows))?;
    Ok(())
}

fn find_protos(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_protos(&path, files)?;
        } else if path.extension().is_some_and(|ending| ending == "proto") {
            files.push(path);
        }
    }
    Ok(())
}
