//! The integer limits, under the names that every header gives them.

macro_rules! limits {
    ($($integer:ty: $min:ident $max:ident,)*) => {$(
        #[doc = concat!("[`", stringify!($integer), "::MIN`], under its name in the header.")]
        pub const $min: $integer = <$integer>::MIN;
        #[doc = concat!("[`", stringify!($integer), "::MAX`], under its name in the header.")]
        pub const $max: $integer = <$integer>::MAX;
    )*};
}

limits! {
    i8: SKC_CHAR_MIN SKC_CHAR_MAX,
    u8: SKC_UCHAR_MIN SKC_UCHAR_MAX,
    i16: SKC_SHORT_MIN SKC_SHORT_MAX,
    u16: SKC_USHORT_MIN SKC_USHORT_MAX,
    i32: SKC_INT_MIN SKC_INT_MAX,
    u32: SKC_UINT_MIN SKC_UINT_MAX,
    i64: SKC_LONG_MIN SKC_LONG_MAX,
    u64: SKC_ULONG_MIN SKC_ULONG_MAX,
}
