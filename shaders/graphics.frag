in vec4 tint;
#if TEXTURED
in vec2 texture_at;
uniform sampler2D picture;
#endif
#if LIT && PER_PIXEL
in vec3 world_position;
in vec3 world_normal;
#elif LIT && GLOSSY && TEXTURED
in vec3 gloss;
#endif

out vec4 pixel;

#if LIT && PER_PIXEL
#if SHADOWS
uniform highp sampler2DShadow shadow_map;

float sun_share(Surface surface) {
    // Looking the shadow up a little off the surface keeps a surface from shading itself.
    vec3 lifted = world_position + (1.8 * surface.normal + 0.7 * towards_sun.xyz) * towards_sun.w;
    vec3 at = (shadow_projection * vec4(lifted, 1.0)).xyz;
    float beyond = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), at.z));
    at = 0.5 * at + 0.5;
    vec3 tap = vec3(0.9, 0.4, 0.0) / float(textureSize(shadow_map, 0).x);
    vec3 across = vec3(-tap.y, tap.x, 0.0);
    float lit = texture(shadow_map, at + tap) + texture(shadow_map, at - tap)
        + texture(shadow_map, at + across) + texture(shadow_map, at - across);
    return max(0.25 * lit, beyond);
}
#else
float sun_share(Surface surface) {
    return 1.0;
}
#endif

#if LAMPS
// For each square of 16 pixels, one bit for each lamp that reaches it.
uniform highp usampler2D lamp_tiles;

void shine_lamps(inout Lighting sum, Surface surface) {
    uvec2 left = texelFetch(lamp_tiles, ivec2(gl_FragCoord.xy) >> 4, 0).xy;
    while ((left.x | left.y) != 0u) {
        bool low = left.x != 0u;
        uint word = low ? left.x : left.y;
        uint lowest = word & (~word + 1u);
        left -= low ? uvec2(lowest, 0u) : uvec2(0u, lowest);
        // A float's exponent is the number of its only bit.
        int index = (floatBitsToInt(float(lowest)) >> 23) - 127 + (low ? 0 : 32);

        vec3 way = lamps[index].position.xyz - world_position;
        float distance_squared = max(dot(way, way), 1e-12);
        way *= inversesqrt(distance_squared);
        float fade = max(1.0 - distance_squared * lamps[index].position.w, 0.0);
        float beam = clamp(lamps[index].cone.w - dot(lamps[index].cone.xyz, way), 0.0, 1.0);
        shine(sum, surface, way, lamps[index].light.rgb * (fade * fade * beam));
    }
}
#endif
#endif

void main() {
    vec4 color = tint;
#if TEXTURED
    color *= texture(picture, texture_at);
#endif

#if LIT && PER_PIXEL
    Surface surface = surface_at(world_position, world_normal);
    Lighting lighting = ambient(surface);
    shine(lighting, surface, towards_sun.xyz, sunlight.rgb * sun_share(surface));
#if LAMPS
    shine_lamps(lighting, surface);
#endif
    color.rgb = shade(color.rgb, lighting);
#elif LIT && GLOSSY && TEXTURED
    color.rgb += gloss;
#endif

#if BLENDED
    pixel = color;
#else
    pixel = vec4(color.rgb, 1.0);
#endif
}
