//! What things are made of: meshes, textures, materials and fonts.
//!
//! All of it is plain data that is cheap to clone. Nothing here touches OpenGL; the renderer uploads
//! an asset when it first meets it, and frees the copy when the last clone is dropped.

mod baked_shadow;
mod color;
#[cfg(feature = "files")]
mod files;
mod font;
mod material;
mod mesh;
mod model;
mod noise;
mod primitives;
mod profiles;
mod sources;
mod texture;

pub use baked_shadow::BakedShadow;
pub use color::Color;
#[cfg(feature = "files")]
pub use files::{
    Fields, Value, disk, load_image, load_text, load_text_within, read_toml, same_name, save_png,
    write_atomically,
};
#[cfg(feature = "files")]
pub(crate) use files::{find_companion, folder_of};
pub(crate) use font::Coverage;
pub use font::Font;
pub use material::{Blending, LitBy, Map, Material};
pub(crate) use mesh::normal_matrix;
pub use mesh::{Mesh, Topology, Vertex};
pub use model::{Model, Node};
pub use noise::Noise;
pub use sources::{Origin, Sources};
pub(crate) use texture::CUBE_FACES;
pub use texture::{Image, Sampling, SharedTexture, Texture, Wrap, paint, paint_normals};
