//! The `uncross` command.

fn main() -> std::process::ExitCode {
    uncross::run_command_line(std::env::args_os().collect()).into()
}
