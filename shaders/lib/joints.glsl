// Two rotated sprites reach a corner that they share by different sums, which round differently and leave a gap.
// Through their joints, both reach it by the same sums.

#ifdef HAS_JOINTS
// Moves the corner, which is counted from `plane_origin`, onto the joints that are within rounding of it.
vec2 on_joints(vec2 corner, Sprite sprite, int row) {
    vec4 joints = joints_of(row);
    if (joints == vec4(0.0)) {
        return corner;
    }
    vec2 direction = direction_of(sprite.rotation);
    mat2 turn = mat2(direction, -direction.y, direction.x);
    vec2 along_axes = (corner + plane_origin) * turn;
    vec2 nearest = mix(joints.xz, joints.yw, greaterThan(abs(along_axes - joints.xz), abs(along_axes - joints.yw)));
    vec2 rounding = vec2(2e-6 * dot(abs(joints), vec4(1.0)));
    return turn * mix(along_axes, nearest, lessThan(abs(along_axes - nearest), rounding)) - plane_origin;
}
#else
vec2 on_joints(vec2 corner, Sprite sprite, int row) { return corner; }
#endif
