// The six faces of a cube round the eye, as far away as can be. It needs no vertex buffer.
uniform vec4 material[5];
#define TO_CLIP mat3(material[0].xyz, material[1].xyz, material[2].xyz) // from a direction to x, y and w
#define HALF_TEXEL material[4].y // as a share of a face

out vec2 at;
#if FOG
out vec3 way;
#endif

void main() {
    // The faces are one above another in the picture, in OpenGL's order.
    int face = gl_VertexID / 6, corner = gl_VertexID % 6;
    float sense = face % 2 == 0 ? 1.0 : -1.0;
    vec3 ahead = sense * vec3(face / 2 == 0, face / 2 == 1, face / 2 == 2);
    vec3 down = face / 2 == 1 ? vec3(0.0, 0.0, sense) : vec3(0.0, -1.0, 0.0);
    vec2 place = vec2(corner % 2, corner >= 2 && corner <= 4);
    vec3 direction = ahead + cross(ahead, down) * (2.0 * place.x - 1.0) + down * (2.0 * place.y - 1.0);

    gl_Position = (TO_CLIP * direction).xyzz;
    at = (mix(vec2(HALF_TEXEL), vec2(1.0 - HALF_TEXEL), place) + vec2(0.0, face)) / vec2(1.0, 6.0);
#if FOG
    way = direction;
#endif
}
