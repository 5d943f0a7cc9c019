// Covers the viewport, for a pass that writes each texel of an array by its index.

layout(location = 0) in vec2 quad_corner;

void main() { gl_Position = vec4(quad_corner * 2.0 - 1.0, 0.5, 1.0); }
