//! The page that shows one network's drawings side by side.

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::Writer;
use super::index_page::measures;
use crate::compare::{Attempt, Matchup};
use crate::report::templates::bare_page;
use uncross_base::error::{Result, guarded};
use uncross_picture::render::{self, Look};
use uncross_picture::scene::{self, Style};

#[derive(Serialize)]
struct Panel {
    file: String,
    alt: String,
    #[serde(skip)]
    svg: String,
}

impl Writer<'_> {
    pub(super) fn add_case(&self, index: usize, case: &mut Matchup) -> Result<()> {
        let made = guarded(|| {
            let pictures = self.pictures(index, case)?;
            Ok((self.page(index, case, &pictures)?, pictures))
        });
        let (page, pictures) = made.flatten().unwrap_or_else(|error| {
            case.error = Some(error.to_string());
            (bare_page(&error, "../"), Vec::new())
        });
        for picture in pictures.into_iter().flatten() {
            self.folder.write(&picture.file, picture.svg)?;
        }
        self.folder.write(&self.site.page(index), page)
    }

    /// One per program, with the crossings of all coloured on the scale of the most crowded.
    fn pictures(&self, index: usize, case: &Matchup) -> Result<Vec<Option<Panel>>> {
        let Look { style, fonts } = self.look;
        let build = |program: usize, heat_peak| {
            let title = format!("{} by {}", case.id, self.programs[program]);
            let style = Style { heat_peak, ..style.clone() };
            Some(scene::build(case.attempts[program].solution.as_ref()?, &title, &style, fonts))
        };
        let scenes: Vec<_> = (0..self.programs.len()).map(|it| build(it, None)).collect();
        let peak = scenes.iter().flatten().map(|scene| scene.guide.heat_peak).max();
        let picture = |(program, scene): (usize, Option<scene::Scene>)| {
            let is_on_scale = |scene: &scene::Scene| Some(scene.guide.heat_peak) == peak;
            let scene = scene.filter(is_on_scale).or_else(|| build(program, peak))?;
            let (folder, stem) = (self.program_folders.stem(program), self.site.stem(index));
            let file = format!("images/{folder}/{stem}.svg");
            Some(render::svg(&scene, fonts, style).map(|svg| Panel { file, alt: scene.alt, svg }))
        };
        scenes.into_iter().enumerate().map(|scene| picture(scene).transpose()).collect()
    }

    fn page(&self, index: usize, case: &Matchup, pictures: &[Option<Panel>]) -> Result<String> {
        let network = case.attempts.iter().find_map(Attempt::drawing).map(|it| &it.network);
        let page = context! {
            case => Serde(case),
            size => Serde(network.map(|network| [network.nodes.len(), network.lines().len()])),
            programs => Serde(self.programs),
            pictures => Serde(pictures),
            measures => measures(),
        };
        self.templates.render("matchup.html", index + 1, &self.site, page)
    }
}
