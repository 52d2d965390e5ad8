// A constant below must not replace a macro that has another value.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic error "-Wmacro-redefined"
#endif

