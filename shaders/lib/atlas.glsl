// Samples the atlas, which is one texture or up to eight texture arrays, called banks.

// One texel of the atlas, in UV units.
uniform vec2 texel_size;

// The atlas has one level, so these two agree. The first is quicker on Adreno, but is not allowed in a branch.
#if defined(CLAMP_TO_FRAME) || defined(HAS_PALETTE)
#define FLIPBOOK_SAMPLE(sampler, at) textureLod(sampler, at, 0.0)
#else
#define FLIPBOOK_SAMPLE(sampler, at) texture(sampler, at)
#endif

#if ATLAS_BANKS == 0
uniform COLOR_PRECISION sampler2D atlas;

COLOR_PRECISION vec4 flipbook_page_at(vec2 at, float page) { return FLIPBOOK_SAMPLE(atlas, at); }
#elif ATLAS_BANKS == 1
uniform COLOR_PRECISION sampler2DArray atlas;

COLOR_PRECISION vec4 flipbook_page_at(vec2 at, float page) { return FLIPBOOK_SAMPLE(atlas, vec3(at, page)); }
#else
uniform COLOR_PRECISION sampler2DArray atlas[ATLAS_BANKS];

// A sampler's index must be a constant.
#define FLIPBOOK_TRY(n) if (n < ATLAS_BANKS && bank == n) { return textureLod(atlas[n % ATLAS_BANKS], place, 0.0); }

COLOR_PRECISION vec4 flipbook_page_at(vec2 at, float page) {
    int bank = int(page + 0.5) / PAGES_A_BANK;
    vec3 place = vec3(at, int(page + 0.5) - bank * PAGES_A_BANK);
    FLIPBOOK_TRY(1) FLIPBOOK_TRY(2) FLIPBOOK_TRY(3) FLIPBOOK_TRY(4) FLIPBOOK_TRY(5) FLIPBOOK_TRY(6) FLIPBOOK_TRY(7)
    return textureLod(atlas[0], place, 0.0);
}
#endif

// On the sprite's own page.
COLOR_PRECISION vec4 flipbook_atlas_at(vec2 at) { return flipbook_page_at(at, uv.z); }
