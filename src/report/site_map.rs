//! Which file of a report holds what.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use uncross_formats::results::Files;

pub(super) const INDEX: &str = "index.html";
pub(super) const RESULTS: &str = "results.json";
/// The folder with the results of each case.
pub(super) const CASE_RESULTS: &str = "results";
pub(super) const TIMINGS: &str = "timings.csv";
/// Shared by all pages, whose total size would otherwise grow with the square of their number.
pub(super) const MENU: &str = "assets/cases.js";

/// The role, folder and ending of each file of a case. The page comes first.
const CASE_FILES: [[&str; 3]; 8] = [
    ["page", "cases", ".html"],
    ["svg", "images", ".svg"],
    ["png", "images", ".png"],
    ["clean_svg", "clean", ".svg"],
    ["clean_png", "clean", "-clean.png"],
    ["clean_pdf", "clean", "-clean.pdf"],
    ["thumbnail", "thumbnails", ".png"],
    ["data", CASE_RESULTS, ".json"],
];

/// At four bytes a character, this leaves room for an ending within the usual 255 bytes.
const LONGEST_STEM: usize = 56;

pub(super) struct SiteMap {
    /// One per case. They need no escaping in a URL, in HTML or in LaTeX's file names.
    stems: Vec<String>,
}

impl SiteMap {
    pub fn new(ids: &[&str]) -> Self {
        let mut stems: Vec<_> = ids.iter().map(|id| portable(id)).collect();
        // An id that is a good name already keeps it, whatever other cases come and go.
        let mut order: Vec<_> = (0..ids.len()).collect();
        order.sort_by_key(|&case| stems[case] != ids[case]);
        let mut taken = HashSet::new();
        let clashing: Vec<_> =
            order.into_iter().filter(|&case| !taken.insert(folded(&stems[case]))).collect();

        let mut last_numbers = HashMap::new();
        for case in clashing {
            let number = last_numbers.entry(folded(&stems[case])).or_insert(1);
            stems[case] = loop {
                *number += 1;
                let numbered = format!("{}-{number}", stems[case]);
                if taken.insert(folded(&numbered)) {
                    break numbered;
                }
            };
        }
        Self { stems }
    }

    pub fn stem(&self, case: usize) -> &str {
        &self.stems[case]
    }

    pub fn page(&self, case: usize) -> String {
        self.file(case, CASE_FILES[0])
    }

    pub fn files(&self, case: usize) -> Files {
        CASE_FILES.into_iter().map(|kind| (kind[0].to_owned(), self.file(case, kind))).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let of_cases = (0..self.stems.len()).flat_map(|case| self.files(case).into_values());
        [INDEX, RESULTS, TIMINGS, MENU].map(str::to_owned).into_iter().chain(of_cases)
    }

    /// The pages before and after a position, in a ring that has the index at position 0.
    pub fn neighbours(&self, position: usize) -> [String; 2] {
        let count = self.stems.len() + 1;
        [position + count - 1, position + 1].map(|other| match other % count {
            0 => INDEX.to_owned(),
            other => self.page(other - 1),
        })
    }

    fn file(&self, case: usize, [_, folder, ending]: [&str; 3]) -> String {
        format!("{folder}/{}{ending}", self.stems[case])
    }
}

/// The nearest name that every file system takes.
fn portable(id: &str) -> String {
    let id: String = id.nfc().collect();
    let words = id.split(|it: char| !(it.is_alphanumeric() || it == '_' || it == '.'));
    let words = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty());
    let characters: Vec<_> = words.collect::<Vec<_>>().join("-").chars().collect();
    // The end of a long path says more than its start.
    let end: String = characters[characters.len().saturating_sub(LONGEST_STEM)..].iter().collect();
    match end.trim_start_matches(['-', '.']) {
        "" => "case".to_owned(),
        stem if is_windows_device(stem) => format!("case-{stem}"),
        stem => stem.to_owned(),
    }
}

fn is_windows_device(stem: &str) -> bool {
    let name = folded(stem.split('.').next().unwrap_or_default());
    let is_port =
        matches!(name.as_bytes(), [_, _, _, b'0'..=b'9']) && ["com", "lpt"].contains(&&name[..3]);
    is_port || ["con", "prn", "aux", "nul"].contains(&name.as_str())
}

/// Equal for any two names that some file system takes for the same.
fn folded(stem: &str) -> String {
    stem.to_lowercase().to_uppercase().to_lowercase().nfkd().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stems(ids: &[&str]) -> Vec<String> {
        SiteMap::new(ids).stems
    }

    #[test]
    fn plain_ids_are_kept_and_others_made_portable() {
        assert_eq!(stems(&["K3_3", "g.10.80", "東京"]), ["K3_3", "g.10.80", "東京"]);
        assert_eq!(
            stems(&["</script><b>", "=1+1", "a/b #2 100%", "../..", "NUL.x", "com1"]),
            ["script-b", "1-1", "a-b-2-100", "case", "case-NUL.x", "case-com1"]
        );
    }

    #[test]
    fn no_two_cases_share_a_file_on_any_disk() {
        assert_eq!(stems(&["a/b", "a-b", "A-B", "a-b-2"]), ["a-b-4", "a-b", "A-B-3", "a-b-2"]);
        assert_eq!(stems(&["é", "e\u{301}", "maße", "MASSE"]), ["é", "é-2", "maße", "MASSE-2"]);
        let long = ["a", "b"].map(|start| start.to_owned() + &"𠀀".repeat(300));
        let shortened = stems(&[&long[0], &long[1]]);
        assert!(shortened[0] != shortened[1] && shortened[1].len() < 240);
    }

    #[test]
    fn previous_and_next_run_round_through_the_index() {
        let site = SiteMap::new(&["a", "b"]);
        assert_eq!(site.neighbours(0), ["cases/b.html", "cases/a.html"]);
        assert_eq!(site.neighbours(2), ["cases/a.html", INDEX]);
        assert_eq!(SiteMap::new(&[]).neighbours(0), [INDEX, INDEX]);
    }
}
