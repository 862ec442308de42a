in vec2 atlas_at;
in vec4 ink;

uniform sampler2D picture;

out vec4 pixel;

void main() {
#if PICTURE
    pixel = ink * texture(picture, atlas_at);
#else
    pixel = vec4(ink.rgb, ink.a * texture(picture, atlas_at).r);
#endif
}
