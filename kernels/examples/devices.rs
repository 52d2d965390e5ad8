//! Lists the OpenCL devices, and fails if there is none.

fn main() -> Result<(), skc_kernels::Error> {
    for device in skc_kernels::Selector::new().list()? {
        println!("{device}");
    }
    Ok(())
}
