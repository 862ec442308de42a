//! The engine's GLSL, as constants, so that packaging carries it.
//!
//! No file has a version line: [`source`] adds the one for the [`Dialect`].

/// The two stages of one shader program, each in pieces that are joined in order.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    /// The vertex stage.
    pub vertex: &'static [&'static str],
    /// The fragment stage.
    pub fragment: &'static [&'static str],
    /// The names that may be defined to choose a variant.
    pub switches: &'static [&'static str],
}

const LIGHTING: &str = include_str!("lighting.glsl");

/// Draws meshes and effects.
pub const GRAPHICS: Program = Program {
    vertex: &["#define PASSED out\n", LIGHTING, include_str!("graphics.vert")],
    fragment: &["#define PASSED in\n", LIGHTING, include_str!("graphics.frag")],
    switches: &[
        "INSTANCED",
        "TEXTURED",
        "BLENDED",
        "LIT",
        "GLOSSY",
        "PER_PIXEL",
        "SHADOWS",
        "LAMPS",
        "FINE",
        "CUT_OUT",
        "FOG",
        "SECOND_MAP",
        "NORMAL_MAP",
        "EMISSIVE_MAP",
        "REFLECTS",
    ],
};

/// Fills what no mesh covers, with the background or the skybox.
pub const SKY: Program = Program {
    vertex: &[include_str!("sky.vert")],
    fragment: &[include_str!("sky.frag")],
    switches: &["SKYBOX", "FOG"],
};

/// The passes that give a high-quality picture its contact shading, bloom, tilt-shift and tone mapping.
pub const LENS: Program = Program {
    vertex: &[include_str!("screen.vert")],
    fragment: &[include_str!("lens.frag")],
    switches: &["SHRINK", "BLUR", "BRIGHT", "DEVELOP"],
};

/// Draws text and flat shapes.
pub const TEXT: Program = Program {
    vertex: &[include_str!("text.vert")],
    fragment: &[include_str!("text.frag")],
    switches: &[],
};

/// The kind of OpenGL that a shader is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Desktop OpenGL 3.3 core.
    Desktop,
    /// WebGL2, which is OpenGL ES 3.0.
    Web,
}

/// One stage's whole text. Bit `i` of `variant` turns on `switches[i]`.
pub fn source(dialect: Dialect, pieces: &[&str], switches: &[&str], variant: u32) -> String {
    let mut text = String::from(match dialect {
        Dialect::Desktop => "#version 330 core\n",
        Dialect::Web => "#version 300 es\nprecision highp float;\nprecision highp int;\n",
    });
    for (bit, switch) in switches.iter().enumerate() {
        text += &format!("#define {switch} {}\n", variant >> bit & 1);
    }
    text + &pieces.concat()
}
