//! The `skc` command.

fn main() {}
