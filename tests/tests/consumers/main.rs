//! Crates outside the workspace, built by cargo as users build theirs.

mod build_scripts;
mod manual;
mod project;
