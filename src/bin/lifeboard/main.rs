//! The `lifeboard` program: a full-screen dashboard, and commands that print a result. It uses the
//! library as any other program would.

mod cli;
mod collection;
mod config;
mod dashboard;
#[cfg(test)]
#[expect(dead_code, unused_imports, reason = "the library's tests use the rest of it")]
#[path = "../../oracle/mod.rs"]
mod oracle;

fn main() -> std::process::ExitCode {
    cli::main()
}
