// What both stages of the sprite shader share.

uniform vec4 material[4];
#define RIGHT material[0].xyz
#define PIXELS_PER_UNIT material[0].w // at a depth of one
#define UP material[1].xyz
#define ADDS_LIGHT material[1].w
#define SHEET material[2].xy
#define FLIP material[2].zw
#define SHAPE material[3].xy // of one frame, with its longer side as 1
#define ASPECT material[3].z

flat PASSED vec4 tint;
#if FOG
flat PASSED vec3 haze;
#endif
#if TEXTURED && POINTS
flat PASSED vec2 frame_at;
#elif TEXTURED
PASSED vec2 texture_at;
#endif
