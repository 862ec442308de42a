// Blinn-Phong lighting, for whichever stage runs it.
//
// Colours and textures hold display values, and light is linear. Because the curve between them is a
// pure power, display colour * encode(light) is exactly encode(linear colour * light), so matt
// surfaces never need decoding, and gamma is applied once, here, with no sRGB framebuffer.

// A column for each lamp. A software renderer reads a texel far faster than an array's four numbers.
// Row 0 has its position and one over its range squared, row 1 its light, and row 2 its cone.
uniform highp sampler2D lamps;
// A column that gives no light.
const int NO_LAMP = 64;

uniform vec4 material[6];
#define AMBIENT material[0].rgb
#define EMISSIVE material[1].rgb
#define CUTOFF material[1].w
#define SPECULAR material[2].x
#define SHININESS material[2].y
#define REFLECTIVITY material[2].z
#define HAS_SURROUNDINGS (material[2].w > 0.0)
#define MAP_STRENGTHS material[3].xyz // of the second texture, the normal map and the emissive map
#define ADDS_LIGHT material[3].w
#define MAP_UV_SETS material[4].xyz
#define SUNLIT material[4].w
#define DRAWN_BY_CAMERA material[5].xyz // of the main, second and emissive textures

struct Lighting {
    vec3 diffuse;
    vec3 added; // highlights and glow, which the surface's colour does not tint
};

struct Surface {
    vec3 normal;
    vec3 towards_eye;
};

// The powers 1 / 2.2 and 2.2, to within half a step of 255. With no GPU they take a fifth of pow's time.
vec3 encode(vec3 light) {
    vec3 root = sqrt(sqrt(max(light, 0.0)));
    return root * (0.047101 + root * (1.151392 + root * (-0.25742 + root * 0.058927)));
}

vec3 decode(vec3 color) {
    vec3 root = sqrt(clamp(color, 0.0, 8.0));
    return color * color * (0.431573 + root * (0.718879 - root * 0.150452));
}

Surface surface_at(vec3 position, vec3 normal) {
    vec3 towards_eye = viewpoint.xyz - position * viewpoint.w;
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
#if TWO_SIDED
    normal = dot(normal, towards_eye) < 0.0 ? -normal : normal;
#endif
    return Surface(normal, normalize(towards_eye));
}

vec3 surrounding_light(vec3 direction) {
    return mix(ground_light.rgb, sky_light.rgb, 0.5 + 0.5 * direction.y);
}

void shine(inout Lighting sum, Surface surface, vec3 towards_light, vec3 light) {
    float facing = max(dot(surface.normal, towards_light), 0.0);
    sum.diffuse += light * facing;
#if GLOSSY
    vec3 halfway = normalize(towards_light + surface.towards_eye);
    float glint = pow(max(dot(surface.normal, halfway), 1e-6), SHININESS);
    sum.added += light * (SPECULAR * glint * min(4.0 * facing, 1.0));
#endif
}

// All but the lamps. `sun` is the share of the sun that is not shut out.
Lighting daylight(Surface surface, float sun) {
    Lighting sum = Lighting(AMBIENT * surrounding_light(surface.normal), vec3(0.0));
    shine(sum, surface, towards_sun.xyz, sunlight.rgb * (SUNLIT * sun));
    return sum;
}

void shine_lamp(inout Lighting sum, Surface surface, vec3 position, int index) {
    vec4 place = texelFetch(lamps, ivec2(index, 0), 0);
    vec3 way = place.xyz - position;
    float distance_squared = max(dot(way, way), 1e-12);
    way *= inversesqrt(distance_squared);
    float share = max(1.0 - distance_squared * place.w, 0.0);
    share *= share;
#if SPOTS
    vec4 cone = texelFetch(lamps, ivec2(index, 2), 0);
    share *= clamp(cone.w - dot(cone.xyz, way), 0.0, 1.0);
#endif
    shine(sum, surface, way, texelFetch(lamps, ivec2(index, 1), 0).rgb * share);
}

// The display value of a surface of this display colour.
vec3 shade(vec3 color, Lighting lighting) {
#if GLOSSY
    return encode(decode(color) * lighting.diffuse + lighting.added);
#else
    return color * encode(lighting.diffuse);
#endif
}

// Where only its lamps need each pixel, a matt surface takes the rest of its light at vertices.
#define DAYLIGHT_AT_VERTICES (FINE == 0 && GLOSSY == 0)

// What the vertex stage hands to the fragment stage.
PASSED vec4 tint;
#if TEXTURED
PASSED vec2 texture_at;
#endif
#if SECOND_MAP || NORMAL_MAP || EMISSIVE_MAP
PASSED vec4 uv_sets;
#endif
#if FOG
PASSED float fog_depth;
#endif
#if LIT && PER_PIXEL
PASSED vec3 world_position;
PASSED vec3 world_normal;
#if DAYLIGHT_AT_VERTICES
PASSED vec3 diffuse_daylight;
#endif
#elif LIT && GLOSSY && TEXTURED
PASSED vec3 gloss;
#endif
