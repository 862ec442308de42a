in vec2 at;
#if FOG
in vec3 way;
#endif

// Six flat faces cost a software renderer a third of what a cube map does.
uniform sampler2D picture;
uniform vec4 material[5];
#define PLAIN material[3].rgb // the colour of the background or the fog
#define WHITE material[4].x   // what 1 is stored as

out vec4 pixel;

void main() {
    vec3 color = PLAIN;
#if SKYBOX
    color = texture(picture, at).rgb;
#endif
#if FOG
    // Fog hides all below the horizon, and thins towards the zenith.
    color = mix(color, PLAIN, clamp(1.0 - 0.9 * way.y * inversesqrt(dot(way, way)), 0.0, 1.0));
#endif
    pixel = vec4(WHITE * color, 1.0);
}
