// Covers the viewport, for a pass that works out each texel from its place.

layout(location = 0) in vec2 quad_corner;

void main() { gl_Position = vec4(quad_corner * 2.0 - 1.0, 0.5, 1.0); }
