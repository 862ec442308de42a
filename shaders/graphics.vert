// Without INSTANCED, vertices arrive in the world and already have their instance's colour.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 second_uv;
#if INSTANCED
layout(location = 5) in mat4x3 model;
layout(location = 9) in vec4 instance_color;
#endif

void main() {
#if INSTANCED
    vec3 world = model * vec4(position, 1.0);
    // Cofactors carry normals through any scale, even a flat one; a mirror turns them inside out.
    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    vec3 facing = cofactors * normal * (dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    tint = color * instance_color;
#else
    vec3 world = position;
    vec3 facing = normal;
    tint = color;
#endif
    gl_Position = view_projection * vec4(world, 1.0);
#if INSTANCED
    gl_PointSize = picture_info.z;
#endif
#if TEXTURED
    texture_at = uv;
#endif
#if SECOND_MAP || NORMAL_MAP || EMISSIVE_MAP
    uv_sets = vec4(uv, second_uv);
#endif
#if FOG
    fog_depth = dot(depth_plane, vec4(world, 1.0)) * fog.w;
#endif
#if LINEAR
    // Colours blend across a triangle as light does.
    tint.rgb = decode(tint.rgb);
#endif

#if LIT && PER_PIXEL
    world_position = world;
    world_normal = facing * inversesqrt(max(dot(facing, facing), 1e-30));
#if DAYLIGHT_AT_VERTICES
    diffuse_daylight = daylight(surface_at(world, facing), 1.0).diffuse;
#endif
#elif LIT
    Surface surface = surface_at(world, facing);
    Lighting lighting = daylight(surface, 1.0);
    lighting.added += EMISSIVE;
#if LAMPS
    int index = 0;
    do {
        shine_lamp(lighting, surface, world, index);
    } while (++index < int(sky_light.w));
#endif
#if GLOSSY && TEXTURED
    // A pixel mixes between what black and what the full colour would show here.
    gloss = encode(lighting.added);
    tint.rgb = shade(tint.rgb, lighting) - gloss;
#else
    tint.rgb = shade(tint.rgb, lighting);
#endif
#endif
}
