//! The report: an index, and a page and pictures for each case. It opens from disk, offline.

mod baseline;
mod case_page;
mod comparison;
mod counting;
mod filters;
mod graph_details;
mod index_page;
mod latex;
mod pictures;
mod piper_details;
mod plot;
mod site_map;
mod snippets;
mod summary;
mod templates;
#[cfg(test)]
mod tests;
mod witnesses;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::output::{Folder, Spared};
pub(crate) use comparison::write_comparison;
use pictures::Pictures;
use site_map::{CASE_RESULTS, INDEX, MENU, RESULTS, SiteMap, TIMINGS};
use summary::Summary;
use templates::{Templates, bare_page};
use uncross_base::clock::Instant;
use uncross_base::error::{Error, Result};
use uncross_formats::results::{Document, Record, Run, timings_csv};
use uncross_model::Outcome;
use uncross_picture::render::Look;

/// A report being written. Until `finish`, the folder keeps the previous one.
pub(crate) struct Report<'a> {
    folder: Folder,
    look: &'a Look,
    site: SiteMap,
    templates: Templates,
    contents: Mutex<Gathered>,
}

#[derive(Default)]
struct Gathered {
    /// With their indices, in the order in which they were done.
    records: Vec<(usize, Record)>,
    extra_files: Vec<String>,
}

impl<'a> Report<'a> {
    /// `ids` names every case, in order. Refuses a folder whose files it would overwrite.
    pub fn begin(dir: &Path, ids: &[&str], look: &'a Look, read: &Spared) -> Result<Self> {
        let folder = begin_folder(dir, read)?;
        let site = SiteMap::new(ids);
        // Better to learn of a file in the way now than after the search.
        site.names().try_for_each(|name| folder.claim(&name))?;
        let templates = Templates::new(look.style.theme);
        Ok(Self { folder, look, site, templates, contents: Mutex::default() })
    }

    /// Draws the case and writes its files. A picture or page that cannot be made fails the case
    /// alone.
    pub fn add_case(&self, index: usize, outcome: &Outcome, own: Option<&Look>) -> Result<Record> {
        let mut record = Record::new(outcome);
        let start = Instant::now();
        let solution = outcome.solution.as_ref().ok();
        let look = own.unwrap_or(self.look);
        let drawn = solution.map(|solution| Pictures::draw(solution, &record.id, look));
        let pictures = drawn.transpose().unwrap_or_else(|error| {
            record.fail(&error.in_file(&record.source));
            None
        });
        if let Some(pictures) = &pictures {
            record.note_render_time(start.elapsed());
            record.warn(pictures.warnings.iter().cloned());
            let mut paths = self.site.files(index);
            for (role, bytes) in pictures.files() {
                self.folder.write(&paths[role], bytes)?;
                record.files.extend(paths.remove_entry(role));
            }
            record.files.extend(["page", "data"].iter().flat_map(|&role| paths.remove_entry(role)));
            self.folder.write(&record.files["data"], case_page::data(&record))?;
        } else if let Some(data) =
            self.site.files(index).get("data").filter(|it| self.folder.keep(it))
        {
            record.warn([format!("its result from an earlier run stays in the report's {data}")]);
        }
        let shown = solution.zip(pictures.as_ref());
        let page = case_page::render(index, &record, shown, &self.site, &self.templates);
        let page = page.unwrap_or_else(|error| {
            record.fail(&error);
            bare_page(&error, "../")
        });
        self.folder.write(&self.site.page(index), page)?;
        self.list_case(index, record.clone());
        Ok(record)
    }

    /// Adds a case to the index and the results alone.
    pub fn list_case(&self, index: usize, record: Record) {
        self.contents().records.push((index, record));
    }

    /// Adds a contest's output file, which the index links to.
    pub fn add_file(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.folder.write(name, bytes)?;
        self.contents().extra_files.push(name.to_owned());
        Ok(())
    }

    /// Writes the index and the results, and puts the report in the place of the previous one.
    /// Also says whether it did, because a report without a solution replaces none that has some.
    pub fn finish(self, run: Run, baseline: Option<&Document>) -> Result<(Document, bool)> {
        let Gathered { mut records, mut extra_files } = std::mem::take(&mut *self.contents());
        records.sort_by_key(|&(index, _)| index);
        let has_solution = records.iter().any(|(_, record)| record.files.contains_key("data"));
        if !has_solution && self.folder.had_any_in(CASE_RESULTS) {
            let records = records.into_iter().map(|(_, record)| record);
            return Ok((Document::new(run, records.collect()), false));
        }
        extra_files.sort();
        let summary = |(index, record)| Summary::new(index, record, &self.site);
        let mut cases: Vec<_> =
            records.iter().map(|(index, it)| (*index, it)).map(summary).collect();
        let gone = baseline.map(|baseline| baseline::compare(&mut cases, baseline));
        let index = index_page::Index { cases: &cases, run: &run, gone, extra_files };
        // Results that took hours are saved even if their index cannot be made.
        let index = index.render(&self.site, &self.templates);
        self.folder.write(INDEX, index.clone().unwrap_or_else(|error| bare_page(&error, "")))?;
        self.folder.write(MENU, menu(&self.site, cases.iter().map(Summary::menu_entry)))?;

        let document = Document::new(run, records.into_iter().map(|(_, record)| record).collect());
        self.folder.write(RESULTS, document.to_json())?;
        self.folder.write(TIMINGS, timings_csv(&document.cases))?;
        self.folder.commit()?;
        index.map(|_| (document, true))
    }

    fn contents(&self) -> MutexGuard<'_, Gathered> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The results of the whole report in `dir`, if `file` holds those of one of its cases.
pub(crate) fn results_around(file: &Path, dir: &Path) -> Option<PathBuf> {
    let cases = dir.join(CASE_RESULTS).canonicalize().ok()?;
    file.canonicalize().ok()?.starts_with(cases).then(|| dir.join(RESULTS))
}

/// A folder for pages, with their styles and scripts in it.
fn begin_folder(dir: &Path, read: &Spared) -> Result<Folder> {
    refuse_foreign_index(&dir.join(INDEX))?;
    let folder = Folder::begin(dir)?.sparing(read);
    for (name, content) in templates::ASSETS {
        folder.write(name, content)?;
    }
    Ok(folder)
}

/// The menu of cases. A script, because a page opened from disk may not read any other kind of
/// file.
fn menu(site: &SiteMap, labels: impl Iterator<Item = String>) -> String {
    let entry = |(case, label)| serde_json::json!([site.page(case), label]).to_string();
    let entries: Vec<_> = labels.enumerate().map(entry).collect();
    format!("const CASES = [\n{}\n];\n", entries.join(",\n"))
}

/// The list of a report's files cannot tell if someone has since put their own page there.
fn refuse_foreign_index(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1000).read_to_end(&mut head));
    if String::from_utf8_lossy(&head).contains(r#"<meta name="generator" content="uncross "#) {
        return Ok(());
    }
    let cause = "this page was not written by uncross, and would be overwritten; move it, or \
                 choose another folder with -o";
    Err(Error::new(cause).in_file(path.display()))
}
