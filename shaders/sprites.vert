// Each sprite is one point, or else four vertices that differ only in their number.
layout(location = 0) in vec4 centre_and_size;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 tail_and_turn;
layout(location = 3) in float frame;

void main() {
    vec3 centre = centre_and_size.xyz;
    vec4 clip = view_projection * vec4(centre, 1.0);
    // One that is smaller than a pixel would flicker, so it covers a whole one, more faintly.
    float pixels = centre_and_size.w * PIXELS_PER_UNIT / max(clip.w, 1e-6);
    float shrunk = min(pixels, 1.0);
    tint = vec4(color.rgb * picture_info.w, color.a * shrunk * shrunk);
#if FOG
    float depth = dot(depth_plane, vec4(centre, 1.0)) * fog.w;
    float clear = exp2(-depth * depth);
    tint.rgb *= clear;
    haze = fog.rgb * (1.0 - ADDS_LIGHT) * (1.0 - clear) * picture_info.w;
#endif
#if TEXTURED
    float row = floor((frame + 0.5) / SHEET.x);
    vec2 cell = vec2(frame - row * SHEET.x, row);
#endif

#if POINTS
    gl_Position = clip;
    gl_PointSize = max(pixels, 1.0);
#if TEXTURED
    frame_at = cell + 0.5;
#endif
#else
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) - 0.5;
    // Its top points away from its tail, as that shows in the picture.
    vec4 back = view_projection * vec4(tail_and_turn.xyz, 0.0);
    vec2 ahead = (clip.xy * back.w - back.xy * clip.w) * vec2(ASPECT, 1.0) * FLIP;
    vec2 top = dot(ahead, ahead) > 1e-20 ? normalize(ahead) : vec2(-sin(tail_and_turn.w), cos(tail_and_turn.w));
    vec2 offset = mat2(top.y, -top.x, top) * (corner * SHAPE) * centre_and_size.w / max(shrunk, 1e-9);
    vec3 world = centre + RIGHT * offset.x + UP * offset.y + tail_and_turn.xyz * (0.5 - corner.y);
    gl_Position = view_projection * vec4(world, 1.0);
#if TEXTURED
    texture_at = (cell + 0.5 + corner * vec2(1.0, -1.0)) / SHEET;
#endif
#endif
}
