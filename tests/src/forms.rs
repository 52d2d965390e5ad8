//! The forms that the hard shapes lack: enums, every kind of constant, and kernels.

/// One of everything else.
#[skc_types::module]
mod definitions {
    use std::marker::PhantomData;

    use skc_types::image::{Image2d, Sampler};
    use skc_types::prelude::*;

    /// How paint meets what is under it.
    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(u8)]
    pub enum BlendMode {
        /// Replaces it.
        SrcOver = 1,
        #[cfg(any())]
        Removed,
        #[skc(name = "BLEND_ADD")]
        Plus = 200,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(i64)]
    #[skc(prefix = "LEVEL_")]
    pub enum Level {
        Least = i64::MIN,
        Below = -(1 << 3),
        Next,
        Most = i64::MAX,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Circle {
        pub radius: f32,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C, u16)]
    pub enum Command {
        Stop = 3,
        Circle(Circle),
        Line(skc_float2, skc_float2) = 1 << 4,
        Paint { colour: skc_half4, modes: [BlendMode; 2], visible: bool },
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(transparent)]
    #[skc(bitflags, prefix = "SEES_")]
    pub struct Visibility(u32);

    #[skc(skip)]
    bitflags::bitflags! {
        impl Visibility: u32 {
            const CAMERA = 1;
            const SHADOW = 1 << 31;
            const _ = !0;
        }
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(transparent)]
    #[skc(bits(
        /// Whether the entry is in use.
        live: bool = 1,
        depth: i64 = 40,
        layer: i8 = 8,
    ))]
    pub struct Entry(pub skc_ulong);

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Tagged<Tag>(pub u32, PhantomData<Tag>, pub [i16; 2]);

    #[derive(Clone, Copy, Shared)]
    #[repr(C, packed(2))]
    pub struct Wire {
        pub kind: u8,
        pub stamp: u64,
        #[skc(anonymous)]
        pub loose: Loose,
        pub nested: Tagged<Host>,
    }

    #[derive(Clone, Copy)]
    #[skc(skip)]
    pub struct Host;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct Loose {
        pub flag: skc_bool,
        pub count: u32,
    }

    pub const BIG: u64 = 1 << 35;
    pub const LEAST_INT: i32 = i32::MIN;
    pub const LEAST_LONG: i64 = i64::MIN;
    pub const MOST_ULONG: u64 = u64::MAX;
    pub const MINUS_ONE: i32 = -1;
    pub const LEAST_CHAR: i8 = i8::MIN;
    pub const MOST_USHORT: u16 = u16::MAX;
    pub const COUNT: usize = 7;
    pub const HUGE_COUNT: usize = usize::MAX;
    pub const STEP_BACK: isize = -2;
    pub const ENABLED: bool = true;
    #[cfg(any())]
    pub const REMOVED: u32 = 0;
    /// Not exact in binary.
    pub const TENTH: f32 = 0.1;
    pub const MOST_FLOAT: f32 = f32::MAX;
    pub const MINUS_ZERO: f32 = -0.0;
    pub const TINY: f32 = f32::from_bits(1);
    pub const ENDLESS: f32 = f32::NEG_INFINITY;
    pub const NOT_A_NUMBER: f32 = f32::from_bits(0xffc1_2345);
    pub const ODD_FLOATS: [f32; 4] =
        [f32::NAN, f32::INFINITY, f32::from_bits(0x7f80_0001), f32::MIN_POSITIVE];
    pub const THIRD: f64 = 1.0 / 3.0;
    pub const ODD_DOUBLES: [f64; 3] = [f64::from_bits(1), f64::MAX, f64::NAN];
    pub const ONE_AND_A_HALF: skc_half = skc_half::from_bits(0x3e00);
    pub const UP: skc_float3 = skc_float3::new(0.0, 1.0, -0.0);
    pub const AXES: [skc_short3; 2] = [skc_short3::new(1, 2, 3), skc_short3::new(4, 5, 6)];
    pub const WIDEST: skc_long16 = skc_long16::splat(i64::MIN);
    pub const DEFAULT_MODE: BlendMode = BlendMode::Plus;
    pub const GREY: skc_half4 = skc_half4::from_array([
        skc_half::from_bits(0x0001),
        skc_half::from_bits(0x8000),
        skc_half::from_bits(0x7c00),
        skc_half::from_bits(0x7e01),
    ]);
    pub const SCRIPT: [Command; 4] = [
        Command::Circle(Circle { radius: 2.5 }),
        Command::Line(skc_float2::splat(1.0), skc_float2::splat(2.0)),
        Command::Paint {
            colour: GREY,
            modes: [BlendMode::Plus, BlendMode::SrcOver],
            visible: true,
        },
        Command::Stop,
    ];

    extern "OpenCL" {
        /// Runs commands.
        pub fn paint(
            canvas: &mut Image2d,
            brush: &Image2d,
            filter: &Sampler,
            /// Ends with `Stop`.
            commands: &[Command],
            #[skc(volatile)] counters: &mut [u32],
            #[skc(const)] rows: Constant<[f32; 3]>,
            scratch: Local<skc_half>,
            #[skc(name = "blend")] mode: BlendMode,
            #[cfg(any())] removed: u32,
        );
        pub fn sum(total: &mut [f64]);
        pub fn idle();
    }
}

pub use definitions::*;
