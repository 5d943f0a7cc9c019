// Reads the table of src/render/nodes/node_table.hpp, which holds a list's groups, clips and figures.

#ifdef HAS_NODES
uniform int flipbook_first_node;

#ifdef STREAM_IN_BUFFER_TEXTURE
uniform usamplerBuffer flipbook_nodes;
uvec4 flipbook_node_bits(int texel) { return texelFetch(flipbook_nodes, flipbook_first_node + texel); }
#else
uniform usampler2D flipbook_nodes;
uvec4 flipbook_node_bits(int texel) { return texelFetch(flipbook_nodes, ivec2(texel & ((1 << ROW_BITS) - 1), texel >> ROW_BITS), 0); }
#endif

vec4 flipbook_node(int texel) { return uintBitsToFloat(flipbook_node_bits(texel)); }
int flipbook_figure_kind(uint header) { return int(header & ((1u << FIGURE_SIDES_SHIFT) - 1u)); }
#endif
