// What a crowd adds for its motions and its emitters.

// What a quad shows.
struct Entry {
    // The sprite's place in the draw list; or for a particle, the index of its emitter.
    int place;
    // The particle's, or NO_SPRITE.
    uint slot;
};

#ifdef HAS_PARTICLES
// The `Insertion`s of src/render/crowd/records.hpp, which put particles among the sprites of the draw list.
uniform usampler2D crowd_insertions;
uniform int insertion_count;

Entry entry_of_quad(int quad) {
    int row = 0;
    for (int left = insertion_count; left > 1; left -= left >> 1) {
        int middle = row + (left >> 1);
        row = quad < int(texel_in(crowd_insertions, middle).x) ? row : middle;
    }
    uvec4 insertion = texel_in(crowd_insertions, row);
    int along = quad - int(insertion.x);
    if (insertion_count == 0 || along < 0) {
        return Entry(quad, NO_SPRITE);
    }
    bool is_single = insertion.w >= INSERTION_IS_SINGLE;
    int count = is_single ? 1 : int(insertion.w);
    if (along >= count) {
        return Entry(int(insertion.y) + along - count, NO_SPRITE);
    }
    return Entry(int(insertion.z), is_single ? insertion.w - INSERTION_IS_SINGLE : uint(along));
}
#else
Entry entry_of_quad(int quad) { return Entry(quad, NO_SPRITE); }
#endif

#ifdef HAS_MOTION
#include "lib/motion.glsl"
#ifdef HAS_PARTICLES
#include "lib/particles.glsl"
#endif

// Makes the sprite what it is at the time of the draw, or the particle in that slot. Returns whether there is any.
bool bring_to_now(inout Sprite sprite, Resident resident, int index, uint slot) {
    if (!has_flag(resident, RESIDENT_MOVES)) {
        return true;
    }
    int motion = int(motion_of(index));
    Sprite now = sprite;
    bool is_alive = follow_motion(now, motion, clock);
#ifdef HAS_PARTICLES
    if (has_flag(resident, RESIDENT_EMITS)) {
        return slot != NO_SPRITE && become_particle(sprite, now, resident, motion, slot);
    }
#endif
    sprite = now;
    // One that has faded out need not be shaded.
    return is_alive && sprite.tint.a > 0.0;
}
#else
bool bring_to_now(inout Sprite sprite, Resident resident, int index, uint slot) { return true; }
#endif

// A particle comes with its frame.
bool is_particle(Resident resident) {
#ifdef HAS_PARTICLES
    return has_flag(resident, RESIDENT_EMITS);
#else
    return false;
#endif
}
