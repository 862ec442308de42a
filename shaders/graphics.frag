uniform sampler2D picture;
uniform sampler2D second_map;
uniform sampler2D normal_map;
uniform sampler2D emissive_map;
uniform samplerCube surroundings;
uniform highp sampler2DShadow shadow_map;
// For each tile of the picture, one bit for each lamp that reaches it.
uniform highp usampler2D lamp_tiles;

out vec4 pixel;

// Loops here test at their end: a software renderer runs the whole body once more for a test at the start.

// With LINEAR, OpenGL turns a texture into light before it filters, unless a camera drew it. This turns the result back.
vec4 displayed(vec4 texel, float drawn_by_camera) {
#if LINEAR
    vec3 curve = 1.055 * pow(max(texel.rgb, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(vec4(mix(12.92 * texel.rgb, curve, step(0.0031308, texel.rgb)), texel.a), texel, drawn_by_camera);
#else
    return texel;
#endif
}

#if SECOND_MAP || NORMAL_MAP || EMISSIVE_MAP
vec2 uv_of(float set) {
    return mix(uv_sets.xy, uv_sets.zw, set);
}
#endif

#if LIT && PER_PIXEL
#if SHADOWS
float sun_share(Surface surface) {
    float taps = sunlight.w, radius = 0.5 * sqrt(taps);
    // Looking the shadow up a little off the surface keeps a surface from shading itself.
    vec3 lifted = world_position + ((0.9 + radius) * surface.normal + 0.7 * towards_sun.xyz) * towards_sun.w;
    vec3 at = (shadow_projection * vec4(lifted, 1.0)).xyz;
    float beyond = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), at.z));
    at = 0.5 * at + 0.5;
    // Each tap is turned by the golden angle, which spreads any number of them evenly over a disc.
    vec2 way = vec2(radius / float(textureSize(shadow_map, 0).x), 0.0);
    float lit = 0.0, tap = 0.5;
    do {
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
        lit += textureLod(shadow_map, at + vec3(way * sqrt(tap / taps), 0.0), 0.0);
    } while (++tap < taps);
    return max(lit / taps, beyond);
}
#else
float sun_share(Surface surface) {
    return 1.0;
}
#endif

#if LAMPS
void shine_lamps(inout Lighting sum, Surface surface) {
    uvec2 left = texelFetch(lamp_tiles, ivec2(gl_FragCoord.xy * picture_info.x), 0).xy;
    do {
        bool low = left.x != 0u;
        uint word = low ? left.x : left.y;
        uint lowest = word & (~word + 1u);
        left -= low ? uvec2(lowest, 0u) : uvec2(0u, lowest);
        // A float's exponent is the number of its only bit.
        int index = (floatBitsToInt(float(lowest)) >> 23) - (low ? 127 : 95);
        shine_lamp(sum, surface, world_position, word == 0u ? NO_LAMP : index);
    } while ((left.x | left.y) != 0u);
}
#endif

#if NORMAL_MAP
// The map's axes come from how its coordinates change between pixels, so meshes need no tangents.
vec3 bumped(vec3 normal) {
    vec2 uv = uv_of(MAP_UV_SETS.y);
    vec3 step_x = dFdx(world_position), step_y = dFdy(world_position);
    vec3 across_x = cross(step_y, normal), across_y = cross(normal, step_x);
    float handedness = sign(dot(step_x, across_x));
    vec3 right = across_x * dFdx(uv.x) + across_y * dFdy(uv.x);
    vec3 down = across_x * dFdx(uv.y) + across_y * dFdy(uv.y);
    right *= inversesqrt(max(dot(right, right), 1e-36));
    down *= inversesqrt(max(dot(down, down), 1e-36));
    vec3 bump = 2.0 * texture(normal_map, uv).xyz - 1.0;
    return normalize((right * bump.x - down * bump.y) * (handedness * MAP_STRENGTHS.y) + normal * max(bump.z, 0.05));
}
#endif

#if REFLECTS
// A faint reflection is a clear coat, strongest at a glance. A strong one takes the surface's colour, as metal does.
vec3 with_reflection(vec3 lit, vec3 color, Surface surface) {
    vec3 way = reflect(-surface.towards_eye, surface.normal);
    vec3 seen = HAS_SURROUNDINGS ? decode(texture(surroundings, way).rgb) : surrounding_light(way);
    float glance = pow(1.0 - clamp(dot(surface.normal, surface.towards_eye), 0.0, 0.999), 4.0);
    float share = mix(REFLECTIVITY, 1.0, glance * min(3.0 * REFLECTIVITY, 0.6));
    return encode(mix(decode(lit), seen * mix(vec3(1.0), decode(color), min(2.0 * REFLECTIVITY, 1.0)), share));
}
#endif

vec3 lit_pixel(vec3 color) {
    Surface surface = surface_at(world_position, world_normal);
    float sun = sun_share(surface);
#if NORMAL_MAP
    surface.normal = bumped(surface.normal);
#endif
#if DAYLIGHT_AT_VERTICES
    Lighting lighting = Lighting(diffuse_daylight, vec3(0.0));
#else
    Lighting lighting = daylight(surface, sun);
#endif
    vec3 glow = EMISSIVE;
#if EMISSIVE_MAP
    glow *= MAP_STRENGTHS.z * decode(displayed(texture(emissive_map, uv_of(MAP_UV_SETS.z)), DRAWN_BY_CAMERA.z).rgb);
#endif
    lighting.added += glow;
#if LAMPS
    shine_lamps(lighting, surface);
#endif
#if REFLECTS
    return with_reflection(shade(color, lighting), color, surface);
#else
    return shade(color, lighting);
#endif
}
#endif

void main() {
    vec4 color = vec4(1.0);
#if TEXTURED
    color = displayed(texture(picture, texture_at), DRAWN_BY_CAMERA.x);
#endif
#if SECOND_MAP
    vec4 second = displayed(texture(second_map, uv_of(MAP_UV_SETS.x)), DRAWN_BY_CAMERA.y);
    color.rgb = mix(color.rgb, second.rgb, second.a * MAP_STRENGTHS.x);
#endif
#if LINEAR
    color *= vec4(encode(tint.rgb), tint.a);
#else
    color *= tint;
#endif

#if LIT && PER_PIXEL
    color.rgb = lit_pixel(color.rgb);
#elif LIT && GLOSSY && TEXTURED
    color.rgb += gloss;
#endif
#if FOG
    color.rgb = mix(fog.rgb * (1.0 - ADDS_LIGHT), color.rgb, exp2(-fog_depth * fog_depth));
#endif
#if LINEAR
    color.rgb *= picture_info.w;
#endif
#if CUT_OUT
    if (color.a < CUTOFF) {
        discard;
    }
#endif
#if BLENDED
    pixel = color;
#else
    pixel = vec4(color.rgb, 1.0);
#endif
}
