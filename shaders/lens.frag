// The scene arrives in display values, scaled down so that there is room above white.
in vec2 at;

uniform sampler2D picture;
uniform highp sampler2D second_map; // SHRINK: the scene's depth. DEVELOP: the blurred scene, with its shading in alpha
uniform sampler2D emissive_map;     // DEVELOP: the bloom
uniform vec4 material[5];
#define STEP material[0].xy      // BLUR: from one tap to the next
#define WHITE material[0].z      // what 1 is stored as
#define DEPTH_TERMS material[1]  // the distance is (x * depth + y) / (z * depth + w)
#define SPREAD material[2]       // half the view's width and height at the eye, and how they grow with distance
#define CONTACT material[3].x    // how near two things must be to shade each other
#define BLOOM material[3].y
#define TILT_SHIFT material[3].z
#define FOCUS material[3].w      // the height of the sharp band

out vec4 pixel;

vec3 light_of(vec3 stored) {
    return pow(max(stored / WHITE, 1e-6), vec3(2.2));
}

#if SHRINK
float distance_at(float depth) {
    return (DEPTH_TERMS.x * depth + DEPTH_TERMS.y) / (DEPTH_TERMS.z * depth + DEPTH_TERMS.w);
}

// Stored depth is straight across a flat surface, so only in a hollow is a pixel behind the mean of two opposite neighbours.
float openness() {
    vec2 size = vec2(textureSize(second_map, 0)), centre = (floor(at * size) + 0.5) / size;
    float here = distance_at(texture(second_map, centre).r), hollow = 0.0;
    vec2 reach = min(0.5 * CONTACT / (SPREAD.xy + SPREAD.zw * here), 0.06);
    float turn = 6.283 * fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)));
    for (float pair = 0.5; pair < 8.0; pair++) {
        float share = sqrt(pair / 8.0);
        vec2 way = round(vec2(cos(2.4 * pair + turn), sin(2.4 * pair + turn)) * reach * share * size) / size;
        float mean = 0.5 * (texture(second_map, centre + way).r + texture(second_map, centre - way).r);
        float behind = (here - distance_at(mean)) / max(CONTACT, 1e-6);
        bool inside = all(lessThan(abs(centre - 0.5) + abs(way), vec2(0.5)));
        hollow += inside ? clamp(2.5 * behind / share - 0.05, 0.0, 1.0) * (1.0 - smoothstep(0.6, 1.5, behind)) : 0.0;
    }
    return 1.0 - 0.8 * hollow / 8.0;
}

void main() {
    pixel = vec4(texture(picture, at).rgb, openness());
}
#endif

#if BLUR
void main() {
    pixel = 0.2 * texture(picture, at);
    for (int tap = 1; tap <= 3; tap++) {
        float weight = tap == 1 ? 0.185 : tap == 2 ? 0.135 : 0.08;
        pixel += weight * (texture(picture, at + float(tap) * STEP) + texture(picture, at - float(tap) * STEP));
    }
}
#endif

#if BRIGHT
void main() {
    vec3 light = light_of(texture(picture, at).rgb);
    float peak = max(light.r, max(light.g, light.b));
    pixel = vec4(0.25 * light * smoothstep(0.8, 1.8, peak), 1.0);
}
#endif

#if DEVELOP
// Leaves all but the brightest colours as they are, and rolls those off towards white without clipping.
vec3 tone_mapped(vec3 light) {
    const float KNEE = 0.8;
    float peak = max(light.r, max(light.g, light.b)), over = max(peak - KNEE, 0.0);
    float rolled = peak - over + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    return mix(light * rolled / peak, vec3(rolled), 1.0 - 1.0 / (1.0 + 0.2 * (peak - rolled)));
}

void main() {
    vec4 soft = texture(second_map, at);
    float blur = TILT_SHIFT * smoothstep(0.16, 0.56, abs(at.y - FOCUS));
    vec3 light = mix(light_of(texture(picture, at).rgb), light_of(soft.rgb), blur) * soft.a;
    light += 4.0 * BLOOM * texture(emissive_map, at).rgb;
    pixel = vec4(pow(tone_mapped(light), vec3(1.0 / 2.2)), 1.0);
}
#endif
