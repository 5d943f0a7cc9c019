// Writes a pair for each sprite and particle of a crowd: its depth key, and whether it is in view.

#include "compute/buffers.glsl"
#include "lib/texels.glsl"
#include "lib/direction.glsl"
#include "lib/residents.glsl"
#include "lib/movers.glsl"
#include "compute/exact_float.glsl"

// The radius of each track.
uniform usampler2D track_radii;
// The indices, and the particles that are put among them.
uniform int quad_count;
uniform vec3 region_low;
uniform vec3 region_high;
uniform float margin_reach;
// As `ListOrder::axis`. It comes as bits, which no driver may round.
uniform uvec3 sort_axis;

// As `depth_key` of `dot`, but without a sign.
uint depth_key(uvec3 point) {
    const uint one = 0x3F800000u;
    uint nearness;
    if (sort_axis.x == 0u && sort_axis.z == 0u && (sort_axis.y & ~sign_bit) == one) {
        nearness = point.y ^ (sort_axis.y & sign_bit);
    } else {
        nearness = exact_sum(exact_sum(exact_product(sort_axis.x, point.x), exact_product(sort_axis.y, point.y)),
                             exact_product(sort_axis.z, point.z));
    }
    return nearness > sign_bit ? ~nearness : nearness | sign_bit;
}

// Unless it has moved, it comes from the textures' own bits, since a float that is tiny may be read as 0.
uvec3 sorting_point(Sprite sprite, Resident resident, int index) {
    uvec3 point = uvec3(texel_in(crowd_positions, index).xy, z_bits(index));
#ifdef HAS_MOTION
    point.xy = has_flag(resident, RESIDENT_MOVES) ? floatBitsToUint(vec2(sprite.position.x, sprite.sorting_y)) : point.xy;
#endif
    point.y = (sort_y_bits(index) & infinity_bits) != infinity_bits ? sort_y_bits(index) : point.y;
    return point;
}

bool is_in_region(Sprite sprite, Resident resident, int index) {
    vec3 at = vec3(sprite.position, z_of(index));
    vec2 scale = abs(sprite.scale);
    float radius = uintBitsToFloat(texel_in(track_radii, int(resident.playback.w)).x);
    float reach = (radius + margin_reach) * max(scale.x, scale.y);
    return all(greaterThanEqual(at + reach, region_low)) && all(lessThanEqual(at - reach, region_high));
}

void main() {
    for (int quad = int(gl_GlobalInvocationID.x); quad < quad_count; quad += int(item_stride())) {
        // Here the draw list is every index in turn.
        Entry entry = entry_of_quad(quad);
        int index = entry.place;
        Resident resident = resident_at(index);
        Sprite sprite = sprite_of(resident, index);
        bool is_kept = is_drawable(resident) && bring_to_now(sprite, resident, index, entry.slot) && is_in_region(sprite, resident, index);
        target_pairs[quad] = is_kept ? uvec2(depth_key(sorting_point(sprite, resident, index)), quad) : uvec2(0u, NO_SPRITE);
    }
}
