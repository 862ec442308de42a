layout(location = 0) in vec2 position; // in pixels from the top left
layout(location = 1) in vec2 texel;    // in pixels of the atlas, or from 0 to 1 across a picture
layout(location = 2) in vec4 color;

uniform vec4 material; // xy: the size of the canvas

out vec2 atlas_at;
out vec4 ink;

void main() {
    gl_Position = vec4((2.0 * position / material.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    atlas_at = texel;
    ink = color;
}
