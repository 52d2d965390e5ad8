macro_rules! nothing {
    () => {};
}

#[skc_types::module]
pub mod sim {
    nothing!();
    pub use skc_types::skc_float4;
    pub mod nested {}
    pub static COUNT: u32 = 0;

    #[skc(name = "HIDDEN")]
    const _PRIVATE: u32 = 0;
}

#[skc_types::module]
pub struct NotModule;

fn main() {}
