//! All that `verify` needs of a device API.

/// Builds one program and runs its kernels, one at a time.
pub trait Runner {
    /// The API's error.
    type Error: From<skc_codegen::Error>;

    /// What the device can do.
    fn profile(&self) -> Profile;

    /// Builds the texts, inside the language's own definitions of their `SKC_VERIFY_` macros.
    fn build(&mut self, texts: &Texts) -> Result<(), Self::Error>;

    /// Runs a kernel in work-groups of one. Its first parameter is a buffer that starts as `output`,
    /// and that is copied back there.
    ///
    /// # Safety
    ///
    /// The kernel is one of those built, and stays inside its buffers with these arguments.
    unsafe fn run(
        &mut self,
        kernel: &str,
        work_items: usize,
        output: &mut [u8],
        arguments: &[Argument],
    ) -> Result<(), Self::Error>;
}

/// One of a kernel's further arguments.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// The bytes of a value.
    Value(&'a [u8]),
    /// The contents of a buffer that the kernel reads.
    Buffer(&'a [u8]),
    /// The same in constant memory.
    Constant(&'a [u8]),
    /// So many bytes of local memory.
    Local(usize),
}

/// The parts of the program that depend on the types.
pub struct Texts {
    /// The header under test.
    pub header: String,
    /// A name for each type, and the kernel that reports layouts and constants.
    pub answers: String,
    /// The functions that read and change each field. OpenCL needs a copy for each memory.
    pub trips: String,
    /// The kernels that call those.
    pub kernels: String,
    /// What the program's buffers must be aligned to.
    pub align: usize,
}

/// A device's features and limits. Sizes are in bytes.
pub struct Profile {
    /// The device and its driver, for the report's title.
    pub name: String,
    /// Whether it has `double`.
    pub has_fp64: bool,
    /// Whether its compiler has flexible arrays. Without them it sees only the other fields.
    pub has_flexible_arrays: bool,
    /// Whether it takes by value all that C can pass, and not only what every OpenCL driver does.
    pub takes_any_value: bool,
    /// What the header's tables may take together.
    pub max_table_size: usize,
    /// The size of constant memory.
    pub max_constant_size: usize,
    /// The size of local memory.
    pub max_local_size: usize,
    /// The strictest alignment that a buffer can have.
    pub max_buffer_align: usize,
    /// The same for local memory.
    pub max_local_align: usize,
    /// What one kernel's arguments may take together.
    pub max_parameter_size: usize,
    /// What the arguments of verify's own kernels are filled up to.
    pub argument_bytes_in_a_kernel: usize,
    /// How many statements those kernels are filled up to.
    pub statements_in_a_kernel: usize,
    /// What this very version of the driver is known to get wrong.
    pub faults: Vec<Fault>,
}

/// Something that a driver gets wrong, whatever the header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It ends the process when a kernel uses a flexible array.
    FlexibleArrays,
    /// It ends the process when a kernel uses a constant array of very many elements.
    LongTables,
    /// It cannot load a kernel that has a `half` constant.
    HalfConstants,
    /// It abandons a kernel's loops after 65,535 rounds in all.
    LongLoops,
    /// It misplaces a misaligned access to local memory.
    PackedInLocalMemory,
    /// It miscounts a by-value struct with padding at its end or an array of arrays, and refuses it.
    ArgumentSizes,
    /// It stores a 3-vector lane by lane, forgets the packing, and reports the misalignment.
    PackedThreeLanes,
}
