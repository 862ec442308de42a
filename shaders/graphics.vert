// Without INSTANCED, vertices arrive in the world and already have their instance's colour.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
#if INSTANCED
layout(location = 4) in mat4x3 model;
layout(location = 8) in vec4 instance_color;
#endif

out vec4 tint;
#if TEXTURED
out vec2 texture_at;
#endif
#if LIT && PER_PIXEL
out vec3 world_position;
out vec3 world_normal;
#elif LIT && GLOSSY && TEXTURED
out vec3 gloss;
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
#if TEXTURED
    texture_at = uv;
#endif

#if LIT && PER_PIXEL
    world_position = world;
    world_normal = facing * inversesqrt(max(dot(facing, facing), 1e-30));
#elif LIT
    Surface surface = surface_at(world, facing);
    Lighting lighting = ambient(surface);
    shine(lighting, surface, towards_sun.xyz, sunlight.rgb);
#if GLOSSY && TEXTURED
    // A pixel mixes between what black and what the full colour would show here.
    gloss = encode(lighting.added);
    tint.rgb = shade(tint.rgb, lighting) - gloss;
#else
    tint.rgb = shade(tint.rgb, lighting);
#endif
#endif
}
