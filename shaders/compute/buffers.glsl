// What the compute passes share. No pass needs more than OpenGL ES 3.1 promises, and no workgroup waits for another.

layout(local_size_x = WORKGROUP_SIZE) in;
const uint workgroup_size = uint(WORKGROUP_SIZE);

// A pair is a sort key, and then NO_SPRITE or a quad as `entry_of_quad` takes it. With no particles, that is an index.
layout(std430, binding = SOURCE_BINDING) restrict readonly buffer Source { uvec2 source_pairs[]; };
layout(std430, binding = TARGET_BINDING) restrict buffer Target { uvec2 target_pairs[]; };

// The arguments of glDrawElementsIndirect, and then how many sprites are in view.
layout(std430, binding = COMMAND_BINDING) restrict buffer Command {
    uint draw_arguments[5];
    uint kept_count;
};

// There may be fewer invocations than items. Each then takes several, this far apart.
uint item_stride() { return gl_NumWorkGroups.x * workgroup_size; }
