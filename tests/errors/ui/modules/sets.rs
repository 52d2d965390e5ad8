#[skc_types::module]
pub mod sim {
    #[skc(instances())]
    pub trait Empty {}

    #[skc(instances(u8 = "a", u16, u32 = "a", u64 = "-"))]
    pub trait Suffixes {}

    #[skc(instances(f32 = 32))]
    pub trait Unquoted {}

    #[skc(instances(f32))]
    pub trait Demanding {
        const EPSILON: f64;
    }

    #[skc(instances(f32))]
    pub trait Open<T> {}

    #[skc(instances(f32 = "4"))]
    pub trait Width {}

    #[skc(name = "float", tag = "x")]
    pub type Lanes<T: Width> = [T; 4];
}

fn main() {}
