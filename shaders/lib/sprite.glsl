// A posed sprite, whether it comes from an array or from a crowd. Its optional attributes are in columns.glsl.

struct Sprite {
    vec2 position;
    vec2 scale;
    float rotation;
    // From 0 to 255.
    vec4 tint;
    vec4 flash;
    // The row of the frame table for its frameX/frameY.
    int frame;
    // One of the BLEND_ constants.
    int blend;
    // Only DEPTH_ORDER and HAS_LIGHTING need it.
    float layer;
    // The y that it is sorted by, unless it has a `sort_y`. Only DEPTH_ORDER and the compute shaders need it.
    float sorting_y;
};

#ifdef HAS_LIGHTING
// The lowest and the highest.
uniform vec2 lit_layers;

// A sprite that multiplies finds the light in what is behind it already.
bool is_lit(Sprite sprite) {
#ifndef DEPTH_CUTOUT
    if (sprite.blend == BLEND_MULTIPLY) {
        return false;
    }
#endif
    return sprite.layer >= lit_layers.x && sprite.layer <= lit_layers.y;
}
#endif

// A pixel's colour is texel * multiply + texel.a * add. Both are premultiplied.
vec4 multiply_color_of(Sprite sprite) {
    float opacity = sprite.tint.a * (1.0 / 255.0);
    float own_share = opacity * (1.0 / 255.0 - sprite.flash.a * (1.0 / 65025.0));
#ifdef DEPTH_CUTOUT
    return vec4(sprite.tint.rgb * own_share, opacity);
#else
    // Colour without alpha is added to what is behind, so additive sprites need no blend state of their own.
    return vec4(sprite.tint.rgb * own_share, sprite.blend == BLEND_ADDITIVE ? 0.0 : opacity);
#endif
}

vec3 add_color_of(Sprite sprite) { return sprite.flash.rgb * (sprite.tint.a * sprite.flash.a * (1.0 / 16581375.0)); }
