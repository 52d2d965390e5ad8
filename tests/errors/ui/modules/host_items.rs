#[skc_types::module]
pub mod sim {
    pub const TITLE: &str = "text";
    pub type Index = usize;

    pub struct NotDerived;
}

fn main() {}
