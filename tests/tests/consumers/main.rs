//! Crates outside the workspace, built by cargo as users build theirs.

mod build_scripts;
mod kernels;
mod manual;
mod project;
