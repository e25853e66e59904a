//! The folder that `compare` writes: a table of all cases, and a page for each.

mod case_page;
mod index_page;
mod tables;

use std::path::Path;

use rayon::prelude::*;

use super::site_map::{INDEX, MENU, RESULTS, SiteMap};
use super::templates::Templates;
use super::{begin_folder, menu};
use crate::compare::{Comparison, Matchup};
use crate::output::{Folder, Spared};
use uncross_base::error::{Error, Result};
use uncross_base::wording::counted_in_groups;
use uncross_formats::results::Run;
use uncross_picture::render::Look;

/// What every page of a comparison is written with.
struct Writer<'a> {
    folder: Folder,
    look: &'a Look,
    site: SiteMap,
    templates: Templates,
    programs: &'a [String],
    /// Names the folder of each program's pictures.
    program_folders: SiteMap,
}

/// A case whose page cannot be made gets that as its error.
pub(crate) fn write_comparison(
    comparison: &mut Comparison,
    dir: &Path,
    look: &Look,
    run: &Run,
    read: &Spared,
) -> Result<()> {
    if dir.join(RESULTS).exists() {
        let cause = "this folder holds the results of a run; choose another with -o";
        return Err(Error::new(cause).in_file(dir.display()));
    }
    let Comparison { programs, cases, .. } = comparison;
    let writer = Writer {
        folder: begin_folder(dir, read)?,
        look,
        site: SiteMap::new(&Vec::from_iter(cases.iter().map(|case| case.id.as_str()))),
        templates: Templates::new(look.style.theme),
        programs,
        program_folders: SiteMap::new(&Vec::from_iter(programs.iter().map(String::as_str))),
    };
    cases.par_iter_mut().enumerate().try_for_each(|(index, case)| writer.add_case(index, case))?;

    let Writer { folder, site, templates, .. } = writer;
    folder.write(INDEX, index_page::render(comparison, run, &site, &templates)?)?;
    folder.write(MENU, menu(&site, comparison.cases.iter().map(menu_entry)))?;
    for (name, text) in tables::files(comparison) {
        folder.write(name, text)?;
    }
    folder.commit()
}

fn menu_entry(case: &Matchup) -> String {
    match case.attempts.iter().find_map(|attempt| attempt.drawing()) {
        Some(drawing) if case.error.is_none() => {
            format!("{} · {}", case.id, counted_in_groups(drawing.network.lines().len(), "link"))
        }
        _ => format!("{} · failed", case.id),
    }
}
