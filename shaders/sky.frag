in vec2 at;

uniform samplerCube surroundings;
uniform vec4 material[5];
#define RAYS mat3(material[0].xyz, material[1].xyz, material[2].xyz) // to the right, to the top, and ahead
#define PLAIN material[3]  // the colour of the background or the fog, and 1 if it is fog
#define WHITE material[4].x // what 1 is stored as

out vec4 pixel;

void main() {
#if SKYBOX
    vec3 way = RAYS * vec3(2.0 * at - 1.0, 1.0);
    // Fog hides all below the horizon, and thins towards the zenith.
    float haze = PLAIN.a * clamp(1.0 - 0.9 * way.y * inversesqrt(dot(way, way)), 0.0, 1.0);
    pixel = vec4(WHITE * mix(textureLod(surroundings, way, 0.0).rgb, PLAIN.rgb, haze), 1.0);
#else
    pixel = vec4(WHITE * PLAIN.rgb, 1.0);
#endif
}
