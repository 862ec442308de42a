// The camera and the lights of the view that is being drawn.

struct Lamp {
    vec4 position; // w: one over its range squared
    vec4 light;
    vec4 cone;     // its share at a pixel is xyz . direction + w
};

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 shadow_projection;
    vec4 viewpoint;    // w: 1 for a position, 0 for the direction of an orthographic eye
    vec4 depth_plane;  // gives a position's distance in front of the eye
    vec4 picture_info; // the corner of the viewport, the size of a point, and what 1 is stored as
    vec4 fog;          // w: one over the distance that hides half
    vec4 towards_sun;  // w: the size in the world of one texel of the shadow map
    vec4 sunlight;     // w: how many taps the shadow map takes
    vec4 sky_light;    // w: how many lamps there are
    vec4 ground_light;
    Lamp lamps[64];
};
