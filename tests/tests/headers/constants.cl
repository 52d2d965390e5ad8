#define HAS_TYPE(x, T) ASSERT(__builtin_types_compatible_p(__typeof__(x), T))

HAS_TYPE(BIG, ulong); HAS_TYPE(LEAST_INT, int); HAS_TYPE(LEAST_LONG, long); HAS_TYPE(MOST_ULONG, ulong);
HAS_TYPE(LEAST_CHAR, char); HAS_TYPE(MOST_USHORT, ushort); HAS_TYPE(COUNT, int); HAS_TYPE(ENABLED, bool);
HAS_TYPE(TENTH, float); HAS_TYPE(THIRD, double); HAS_TYPE(UP, float3); HAS_TYPE(ONE_AND_A_HALF, half);
HAS_TYPE(BLEND_ADD, BlendMode); HAS_TYPE(BlendMode, uchar); HAS_TYPE(LEVEL_NEXT, long);

ASSERT(BIG == 34359738368);
ASSERT(5-MINUS_ONE == 6);
ASSERT(sizeof(char[COUNT + BLEND_ADD]) == 207);

#if BIG != 34359738368 || LEAST_INT != -2147483648 || LEAST_LONG >= 0 || MOST_ULONG != 18446744073709551615u
#error "a wide integer is wrong in the preprocessor"
#endif
#if LEAST_CHAR != -128 || MOST_USHORT != 65535 || !ENABLED || DEFAULT_MODE != 200 || STEP_BACK != -2
#error "a narrow integer is wrong in the preprocessor"
#endif
#if LEVEL_NEXT != -7 || COMMAND_CIRCLE != 4 || COMMAND_PAINT != 17 || SEES_SHADOW != 2147483648
#error "a variant or a flag is wrong in the preprocessor"
#endif
#if defined(REMOVED) || defined(BLEND_MODE_REMOVED) || !defined(TENTH) || !defined(UP)
#error "a cfg was ignored, or a scalar is no macro"
#endif
