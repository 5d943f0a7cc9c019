// Which quad a vertex belongs to. Each instance of the draw call covers several.

// 0 or 1 on each axis. gl_VertexID could tell this, but with no attribute 0 AMD's compatibility contexts draw nothing.
layout(location = 0) in vec2 quad_corner;

uniform int first_quad;
uniform int last_quad;
uniform int quads_an_instance;

// Without this, a compiler may round a corner differently in each variant.
invariant gl_Position;

int unclamped_quad() { return first_quad + gl_InstanceID * quads_an_instance + (gl_VertexID >> 2); }

// The last instance may have more quads than are needed. They repeat the last one, and must be given no area.
bool is_spare_quad() { return unclamped_quad() > last_quad; }
int quad_number() { return min(unclamped_quad(), last_quad); }
