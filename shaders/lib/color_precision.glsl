// A phone shades almost twice as fast with 16-bit colours, which hold one product of 8-bit ones well enough.
// The variants that do more with a colour keep full precision.
#if defined(CLAMP_TO_FRAME) || defined(HAS_PALETTE) || defined(DEPTH_CUTOUT) || defined(SRGB_TARGET)
#define COLOR_PRECISION highp
#elif defined(QUICK_HALF_FLOATS)
#define COLOR_PRECISION mediump
#else
#define COLOR_PRECISION highp
#endif
