// Blinn-Phong lighting, for whichever stage runs it.
//
// Colours and textures hold display values, and light is linear. Because the curve between them is a
// pure power, display colour * encode(light) is exactly encode(linear colour * light), so matt
// surfaces never need decoding, and gamma is applied once, here, with no sRGB framebuffer.

const float GAMMA = 2.2;

uniform vec4 material[6];
#define AMBIENT material[0].rgb
#define TWO_SIDED (material[0].w > 0.0)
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

vec3 encode(vec3 light) {
    return pow(max(light, 1e-6), vec3(1.0 / GAMMA));
}

vec3 decode(vec3 color) {
    return pow(max(color, 1e-6), vec3(GAMMA));
}

Surface surface_at(vec3 position, vec3 normal) {
    vec3 towards_eye = viewpoint.xyz - position * viewpoint.w;
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    return Surface(TWO_SIDED && dot(normal, towards_eye) < 0.0 ? -normal : normal, normalize(towards_eye));
}

vec3 surrounding_light(vec3 direction) {
    return mix(ground_light.rgb, sky_light.rgb, 0.5 + 0.5 * direction.y);
}

Lighting ambient(Surface surface) {
    return Lighting(AMBIENT * surrounding_light(surface.normal), EMISSIVE);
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

void shine_lamp(inout Lighting sum, Surface surface, vec3 position, int index) {
    vec3 way = lamps[index].position.xyz - position;
    float distance_squared = max(dot(way, way), 1e-12);
    way *= inversesqrt(distance_squared);
    float fade = max(1.0 - distance_squared * lamps[index].position.w, 0.0);
    float beam = clamp(lamps[index].cone.w - dot(lamps[index].cone.xyz, way), 0.0, 1.0);
    shine(sum, surface, way, lamps[index].light.rgb * (fade * fade * beam));
}

// The display value of a surface of this display colour.
vec3 shade(vec3 color, Lighting lighting) {
#if GLOSSY
    return encode(decode(color) * lighting.diffuse + lighting.added);
#else
    return color * encode(lighting.diffuse);
#endif
}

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
#elif LIT && GLOSSY && TEXTURED
PASSED vec3 gloss;
#endif
