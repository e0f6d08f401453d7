//! The `lifeboard` command.

fn main() -> std::process::ExitCode {
    lifeboard::unstable::main()
}
