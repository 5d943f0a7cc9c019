// Reads what was streamed for this draw.

#ifdef STREAM_IN_BUFFER_TEXTURE
uniform usamplerBuffer stream;
uvec4 column_texel(int index) { return texelFetch(stream, index); }
#else
uniform usampler2D stream;
uvec4 column_texel(int index) { return texel_in(stream, index); }
#endif

#include "lib/columns.glsl"
