// Blinn-Phong lighting, for whichever stage runs it.
//
// Colours and textures hold display values, and light is linear. Because the curve between them is a
// pure power, display colour * encode(light) is exactly encode(linear colour * light), so matt
// surfaces never need decoding, and gamma is applied once, here, with no sRGB framebuffer.

const float GAMMA = 2.2;

struct Lamp {
    vec4 position; // w: one over its range squared
    vec4 light;
    vec4 cone;     // its share at a pixel is xyz . direction + w
};

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 shadow_projection;
    vec4 viewpoint;   // w: 1 for a position, 0 for the direction of an orthographic eye
    vec4 towards_sun; // w: the size in the world of one texel of the shadow map
    vec4 sunlight;
    vec4 sky_light;
    vec4 ground_light;
    Lamp lamps[64];
};

uniform vec2 highlight; // strength, shininess
uniform vec3 emissive;
uniform bool two_sided;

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

Surface surface_at(vec3 position, vec3 normal) {
    vec3 towards_eye = viewpoint.xyz - position * viewpoint.w;
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    return Surface(two_sided && dot(normal, towards_eye) < 0.0 ? -normal : normal, normalize(towards_eye));
}

Lighting ambient(Surface surface) {
    return Lighting(mix(ground_light.rgb, sky_light.rgb, 0.5 + 0.5 * surface.normal.y), emissive);
}

void shine(inout Lighting sum, Surface surface, vec3 towards_light, vec3 light) {
    float facing = max(dot(surface.normal, towards_light), 0.0);
    sum.diffuse += light * facing;
#if GLOSSY
    vec3 halfway = normalize(towards_light + surface.towards_eye);
    float glint = pow(max(dot(surface.normal, halfway), 1e-6), highlight.y);
    sum.added += light * (highlight.x * glint * min(4.0 * facing, 1.0));
#endif
}

// The display value of a surface of this display colour.
vec3 shade(vec3 color, Lighting lighting) {
#if GLOSSY
    return encode(pow(max(color, 1e-6), vec3(GAMMA)) * lighting.diffuse + lighting.added);
#else
    return color * encode(lighting.diffuse);
#endif
}
