//! All that the host and the kernels share.

/// A rasteriser that cuts shapes into tiles, sorts the pieces, and blends each tile's in order.
#[skc_types::module]
pub mod raster {
    use skc_types::prelude::*;

    /// The side of a tile, in pixels.
    pub const TILE: usize = 16;

    /// In pixels, with y downwards.
    #[derive(Clone, Copy, Shared)]
    #[repr(C, u32)]
    pub enum Shape {
        Disc {
            centre: skc_float2,
            radius: skc_float,
        },
        Rectangle {
            low: skc_float2,
            high: skc_float2,
        },
        /// The corners go clockwise.
        Triangle {
            corners: [skc_float2; 3],
        },
    }

    /// Colours are red, green, blue and alpha, not premultiplied.
    #[derive(Clone, Copy, Shared)]
    #[repr(C, u32)]
    pub enum Paint {
        Flat {
            colour: skc_half4,
        },
        /// From one colour at `top` to another at `bottom`.
        Gradient {
            colours: [skc_half4; 2],
            top: skc_float,
            bottom: skc_float,
        },
    }

    /// Later commands paint over earlier ones.
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Command {
        pub shape: Shape,
        pub paint: Paint,
    }

    /// One command's piece of one tile. As integers, keys sort by tile and then by command.
    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(bits(
        /// Where in the pool its coverage is.
        block: u32 = 27,
        /// The shape covers the whole tile, so there is no block.
        solid: bool = 1,
        command: u32 = 16,
        /// Counted along the rows.
        tile: u32 = 20,
    ))]
    pub struct Key(pub skc_ulong);

    /// How much of each pixel of a tile a shape covers, out of 255.
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Block {
        pub coverage: [[skc_uchar; TILE]; TILE],
    }

    /// Hands out the elements of a buffer to many work-items at once.
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Pool {
        /// It goes on counting past the capacity, which tells the host how much to allocate.
        #[skc(volatile)]
        pub taken: skc_uint,
        pub capacity: skc_uint,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Pools {
        pub keys: Pool,
        pub blocks: Pool,
    }

    extern "OpenCL" {
        /// Over columns of tiles, rows of tiles and commands: writes a key wherever they meet.
        pub fn cut(
            keys: &mut [Key],
            blocks: &mut [Block],
            pools: &mut [Pools],
            commands: &[Command],
        );

        /// Over keys: orders each key with the one whose index differs in the bits of `mask`.
        pub fn sort_step(keys: &mut [Key], mask: skc_uint);

        /// Over pixels: blends the pieces of the pixel's tile, given `len` sorted keys.
        pub fn blend(
            pixels: &mut [skc_uchar3],
            keys: &[Key],
            len: skc_uint,
            blocks: &[Block],
            commands: &[Command],
        );
    }
}
