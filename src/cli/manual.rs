//! Shell completions and the man page, both made from the definition of the arguments.

use std::io;

use clap_complete::Shell;
use clap_mangen::Man;

use super::args::program;
use super::{Ending, console};
use crate::Error;

pub(super) fn completions(shell: Shell) -> Ending {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program(), "uncross", &mut script);
    Ok(console::print(script)?)
}

pub(super) fn man_page() -> Ending {
    Ok(console::print(roff().map_err(Error::new)?)?)
}

/// One page, with a section for each command.
fn roff() -> io::Result<String> {
    let mut program = program().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let front = Man::new(program.clone());
    front.render_title(&mut page)?;
    front.render_name_section(&mut page)?;
    front.render_synopsis_section(&mut page)?;
    let mut page =
        String::from_utf8_lossy(&page).into_owned() + &verbatim(".SH DESCRIPTION", &program);
    for command in program.get_subcommands() {
        let (mut section, man) = (Vec::new(), Man::new(command.clone()));
        man.render_description_section(&mut section)?;
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        page += &format!(".SH \"UNCROSS {}\"\n", command.get_name().to_uppercase());
        page += &String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        page += &verbatim(".PP", command);
    }
    Ok(page)
}

/// A command's examples, with their columns kept.
fn verbatim(heading: &str, command: &clap::Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!("{heading}\n.nf\n{}\n.fi\n", text.replace('\\', r"\e").replace('-', r"\-"))
}
