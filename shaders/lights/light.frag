// What one light adds to a pixel of the light map.

in vec2 from_light;
in vec3 color;
in vec2 angles;
out vec4 fragment;

void main() {
    float nearness = max(1.0 - dot(from_light, from_light), 0.0);
    float brightness = nearness * nearness;
    // A hard side still fades over one pixel.
    float pixel_angle = length(dFdx(from_light)) / max(length(from_light), 1e-6);
    if (angles.x > 0.0) {
        float inside = angles.x - atan(abs(from_light.y) + 1e-12, from_light.x);
        brightness *= smoothstep(0.0, 1.0, inside / max(angles.y, min(pixel_angle, angles.x)));
    }
    // With no alpha, the usual blend adds it.
    fragment = vec4(color * brightness, 0.0);
}
