//! The `cardwright` program.

fn main() -> color_eyre::Result<std::process::ExitCode> {
    // A panic is a fault in the program, never in the input: the report says so, and where it was.
    color_eyre::config::HookBuilder::new()
        .panic_section("This is a fault in Cardwright. Your source files have not been changed.")
        .display_env_section(false)
        .install()?;
    Ok(cardwright::run())
}
