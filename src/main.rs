//! The `lifeboard` command. Its code is in the library, under `unstable`, which is public only so
//! that this file can reach it.

fn main() -> std::process::ExitCode {
    lifeboard::unstable::main()
}
