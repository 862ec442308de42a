uniform sampler2D picture;

out vec4 pixel;

void main() {
    pixel = tint;
#if TEXTURED && POINTS
    pixel *= texture(picture, (frame_at + (gl_PointCoord - 0.5) * FLIP) / SHEET);
#elif TEXTURED
    pixel *= texture(picture, texture_at);
#endif
#if FOG
    pixel.rgb += haze;
#endif
}
