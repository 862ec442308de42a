//! The engine's GLSL, as constants, so that packaging carries it.
//!
//! No file has a version line: [`source`] adds the one for the [`Dialect`].

/// One file of GLSL: its name in this folder, and its text.
pub type File = (&'static str, &'static str);

macro_rules! file {
    ($name:literal) => {
        ($name, include_str!($name))
    };
}

/// The two stages of one shader program, each in files that are joined in order.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    /// The vertex stage.
    pub vertex: &'static [File],
    /// The fragment stage.
    pub fragment: &'static [File],
    /// The names that may be defined to choose a variant.
    pub switches: &'static [&'static str],
}

/// Every program.
pub const PROGRAMS: [Program; 5] = [GRAPHICS, SPRITES, SKY, LENS, TEXT];

const FRAME: File = file!("frame.glsl");
const LIGHTING: File = file!("lighting.glsl");

/// Draws meshes, marks and lines.
pub const GRAPHICS: Program = Program {
    vertex: &[FRAME, LIGHTING, file!("graphics.vert")],
    fragment: &[FRAME, LIGHTING, file!("graphics.frag")],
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
        "LINEAR",
        "SPOTS",
        "TWO_SIDED",
    ],
};

/// Draws particles, and other squares that face the camera.
pub const SPRITES: Program = Program {
    vertex: &[FRAME, file!("sprites.glsl"), file!("sprites.vert")],
    fragment: &[file!("sprites.glsl"), file!("sprites.frag")],
    switches: &["POINTS", "TEXTURED", "FOG"],
};

/// Fills what no mesh covers, with the background or the skybox.
pub const SKY: Program = Program {
    vertex: &[file!("sky.vert")],
    fragment: &[file!("sky.frag")],
    switches: &["SKYBOX", "FOG"],
};

/// The passes that give a high-quality picture its contact shading, bloom, tilt-shift and tone mapping.
pub const LENS: Program = Program {
    vertex: &[file!("screen.vert")],
    fragment: &[file!("lens.frag")],
    switches: &["SHRINK", "BLUR", "BRIGHT", "DEVELOP"],
};

/// Draws text, flat shapes and pictures.
pub const TEXT: Program = Program {
    vertex: &[file!("text.vert")],
    fragment: &[file!("text.frag")],
    switches: &["PICTURE"],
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
///
/// `PASSED` stands for `out` in the vertex stage and `in` in the other. A compiler's messages give each
/// line as its own in its file, plus [`LINES_PER_FILE`] times one more than that file's index.
pub fn source<'a>(
    dialect: Dialect,
    is_vertex: bool,
    files: impl Iterator<Item = &'a str>,
    switches: &[&str],
    variant: u32,
) -> String {
    let mut text = String::from(match dialect {
        Dialect::Desktop => "#version 330 core\n",
        Dialect::Web => "#version 300 es\nprecision highp float;\nprecision highp int;\n",
    });
    text += if is_vertex { "#define PASSED out\n" } else { "#define PASSED in\n" };
    for (bit, switch) in switches.iter().enumerate() {
        text += &format!("#define {switch} {}\n", variant >> bit & 1);
    }
    for (number, file) in (1..).zip(files) {
        text += &format!("#line {}\n{file}\n", number * LINES_PER_FILE + 1);
    }
    text
}

/// How far apart the files of a stage are numbered. Drivers differ too much in how they report a file's own number.
pub const LINES_PER_FILE: usize = 100_000;
