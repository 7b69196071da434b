//! This is the entry point of the `cardwright` program.

fn main() -> std::process::ExitCode {
    // Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise the kernel maps and clears
    // each card's pixels anew, which is nearly a tenth of the time of rendering. The block is never touched.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
    cardwright::run()
}
