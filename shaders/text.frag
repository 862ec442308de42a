in vec2 atlas_at;
in vec4 ink;

uniform sampler2D picture;

out vec4 pixel;

void main() {
#if PICTURE
    pixel = ink * texture(picture, atlas_at);
#else
    // Glyphs are drawn at their own size, on whole pixels, so they need no filter.
    pixel = vec4(ink.rgb, ink.a * texelFetch(picture, ivec2(atlas_at), 0).r);
#endif
}
