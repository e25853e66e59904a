//! Finds the inputs in the files and folders that the user names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::ReadOptions;
use super::contest::count_file;
use super::format::Format;
use super::ids::make_ids_distinct;
use super::paths::{entries, lowercase_extension, lowercase_name};
use super::source::{Holds, Source};
use uncross_base::error::Error;

/// Text files that accompany data, by the first word of their name.
const DOCUMENTS: [&str; 14] = [
    "authors",
    "changelog",
    "citation",
    "cmakelists",
    "copying",
    "credits",
    "licence",
    "license",
    "logfile",
    "notes",
    "notice",
    "readme",
    "requirements",
    "todo",
];
const REPORT_FILES: [&str; 4] = ["results", "results.json", "timings.csv", "uncross-files.txt"];
const BUILD_FOLDERS: [&str; 3] = ["node_modules", "__macosx", "__pycache__"];

/// The sources in the order named, and within a folder in the natural order of their names.
/// The search does not enter `skip`, which is where the report goes.
pub fn discover(paths: &[PathBuf], skip: Option<&Path>, options: &ReadOptions) -> Vec<Source> {
    let skip = skip.and_then(|folder| folder.canonicalize().ok());
    let mut search = Search { options, skip, seen: HashSet::new(), sources: Vec::new() };
    paths.iter().for_each(|path| search.add_named(path));
    let mut sources = search.sources;
    if options.nodes.is_none() {
        attach_node_tables(&mut sources);
    }
    make_ids_distinct(&mut sources);
    sources
}

struct Search<'a> {
    options: &'a ReadOptions,
    skip: Option<PathBuf>,
    /// Real paths, so that nothing is read twice and symbolic links cannot lead in circles.
    seen: HashSet<PathBuf>,
    sources: Vec<Source>,
}

impl Search<'_> {
    fn add_named(&mut self, path: &Path) {
        if !self.is_new(path) {
            return;
        }
        if !path.is_dir() {
            return self.sources.push(Source::file(path, self.options));
        }
        let found = self.sources.len();
        if !is_report(path) || self.is_skipped(path) {
            self.add_folder(path);
        }
        if self.sources.len() > found {
            return;
        }
        if is_report(path) {
            self.sources.push(Source::holding(&path.join("results.json"), Holds::Results));
        } else if !self.sources.iter().any(|source| source.path.starts_with(path)) {
            let error = Error::new("this folder holds no networks, phrases or contests");
            self.sources.push(Source::holding(path, Holds::Nothing(error)));
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let entries = match entries(folder) {
            Ok(entries) => entries,
            Err(error) => return self.sources.push(Source::holding(folder, Holds::Nothing(error))),
        };
        if count_file(&entries).is_some() {
            return self.sources.push(Source::holding(folder, Holds::Contest));
        }
        let is_report = is_report(folder);
        for path in entries {
            let name = lowercase_name(&path);
            let is_ours = is_report && REPORT_FILES.contains(&name.as_str());
            if !is_ours && !name.starts_with(['.', '~']) {
                self.add_found(&path);
            }
        }
    }

    fn add_found(&mut self, path: &Path) {
        let is_it = |table: &PathBuf| table.canonicalize().ok() == path.canonicalize().ok();
        let is_node_table = || self.options.nodes.as_ref().is_some_and(is_it);
        if path.is_dir() {
            let is_comparison = ["comparison.csv", "uncross-files.txt"]
                .iter()
                .all(|name| path.join(name).is_file());
            let is_output = is_report(path) || is_comparison || self.is_skipped(path);
            let is_built = BUILD_FOLDERS.contains(&lowercase_name(path).as_str())
                || path.join("CACHEDIR.TAG").exists();
            if !is_output && !is_built && self.is_new(path) {
                self.add_folder(path);
            }
        } else if path.is_file() && !is_document(path) && !is_node_table() {
            let source = Source::file(path, self.options);
            let is_input = source.holds != Holds::Networks || self.looks_like_a_network(&source);
            if is_input && self.is_new(path) {
                self.sources.push(source);
            }
        }
    }

    fn is_skipped(&self, folder: &Path) -> bool {
        self.skip.is_some() && folder.canonicalize().ok() == self.skip
    }

    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    fn looks_like_a_network(&self, source: &Source) -> bool {
        match Format::of_extension(&source.path) {
            _ if self.options.kind.is_some() => true,
            Some(Format::Json) => {
                let head = source.head();
                let keys = ["\"nodes\"", "\"links\"", "\"edges\"", "\"elements\"", "\"target\""];
                keys.iter().any(|key| head.contains(key))
            }
            Some(_) => true,
            None if lowercase_extension(&source.path) != "xml" => false,
            None => Format::of_content(&source.head()).is_some(),
        }
    }
}

fn is_report(folder: &Path) -> bool {
    let has = |name| folder.join(name).is_file();
    has("results.json") && (has("index.html") || has("uncross-files.txt"))
}

fn is_document(path: &Path) -> bool {
    let name = lowercase_name(path);
    let first_word = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    match lowercase_extension(path).as_str() {
        "md" | "html" | "pdf" | "png" | "svg" | "out" => true,
        "" | "txt" => DOCUMENTS.contains(&first_word),
        _ => false,
    }
}

/// Gives `x-nodes.csv` to `x-edges.csv`, and takes it off the list of cases.
fn attach_node_tables(sources: &mut Vec<Source>) {
    let family = |source: &Source, words: &[&str]| {
        let format = Format::of_extension(&source.path);
        let is_table = source.holds == Holds::Networks
            && matches!(format, Some(Format::Table | Format::Edges | Format::Xlsx));
        let stem = source.id.to_lowercase();
        let word = words.iter().find(|word| is_table && stem.contains(**word))?;
        Some(source.path.with_file_name(stem.replacen(word, "*", 1)))
    };
    let table = |it: &Source| Some((family(it, &["nodes", "node", "vertices"])?, it.path.clone()));
    let tables: HashMap<PathBuf, PathBuf> = sources.iter().filter_map(table).collect();
    let mut attached = HashSet::new();
    for source in sources.iter_mut() {
        let family = family(source, &["edges", "edge", "links", "link"]);
        let table = family.and_then(|family| tables.get(&family));
        source.nodes = table.filter(|table| **table != source.path).cloned();
        attached.extend(source.nodes.clone());
    }
    sources.retain(|source| !attached.contains(&source.path));
}
