//! The code keeps to the order of stages that `docs/architecture.md` gives.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules in each row of the table.
fn stages() -> Vec<Vec<String>> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let cells = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('|').next());
    let module = |path: &str| path.split('/').next().unwrap().to_owned();
    cells.map(|cell| cell.split('`').step_by(2).map(module).collect()).collect()
}

fn source_files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| source_files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The `a` of each `crate::a`, and the `b` and `c` of each `crate::{b, c}`.
fn imports(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("mod tests {").next().unwrap().lines();
    let code = code.filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1)).flat_map(|rest| {
        let list = rest.strip_prefix('{').map(|list| list.split(", ").collect());
        list.unwrap_or(vec![rest])
    });
    let is_in_name = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    paths.map(|path| path.chars().take_while(is_in_name).collect()).collect()
}

#[test]
fn no_module_imports_from_a_later_stage() {
    let stages = stages();
    let stage_of = |module: &str| {
        let stage = stages.iter().position(|row| row.iter().any(|name| name == module));
        stage.unwrap_or_else(|| panic!("docs/architecture.md does not list `{module}`"))
    };
    for entry in Path::new(ROOT).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "main"].contains(&module) {
            let stage = stage_of(module);
            for file in source_files(path.clone()) {
                let later = imports(&file).into_iter().find(|import| stage_of(import) > stage);
                assert_eq!(later, None, "{} imports from a later stage", file.display());
            }
        }
    }
}
