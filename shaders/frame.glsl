// The camera and the lights of the view that is being drawn.

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 shadow_projection;
    vec4 viewpoint;    // w: 1 for a position, 0 for the direction of an orthographic eye
    vec4 depth_plane;  // gives a position's distance in front of the eye
    vec4 picture_info; // x: one over the side of a tile of lamps. z: the size of a point. w: what 1 is stored as
    vec4 fog;          // w: one over the distance that hides half
    vec4 towards_sun;  // w: the size in the world of one texel of the shadow map
    vec4 sunlight;     // w: how many taps the shadow map takes
    vec4 sky_light;    // w: how many lamps there are
    vec4 ground_light;
};
