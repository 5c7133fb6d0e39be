//! The `bachet` command.

#[global_allocator]
static ALLOCATOR: bachet::embed::Allocator = bachet::embed::Allocator;

fn main() -> std::process::ExitCode {
    bachet::command_line(std::env::args_os()).into()
}
