//! The `cardwright` program.

fn main() -> color_eyre::Result<std::process::ExitCode> {
    // A panic is a fault in the program, never in the input: the report says so, and where it was.
    color_eyre::config::HookBuilder::new()
        .panic_section("This is a fault in Cardwright. Your source files have not been changed.")
        .display_env_section(false)
        .install()?;
    // Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise the kernel maps and clears
    // each card's pixels anew, which is nearly a tenth of the time of rendering. The block is never touched.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
    Ok(cardwright::run())
}
