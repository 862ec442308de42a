//! The models of what is laid for breakfast.

mod crockery;
pub mod cutlery;
pub mod food;
pub mod fruit;
pub mod hoops;
mod packets;
mod paper;

use super::{Model, Models, glazed, matt, printed, sheet};

pub const MODELS: Models = &[
    ("banana", fruit::banana),
    ("bowl", crockery::bowl),
    ("butter", food::butter),
    ("cereal-box", packets::cereal_box),
    ("egg-cup", crockery::egg_cup),
    ("fork", || vec![cutlery::steel(cutlery::fork())]),
    ("jam-jar", packets::jam_jar),
    ("knife", || vec![cutlery::steel(cutlery::knife())]),
    ("milk-carton", packets::milk_carton),
    ("mug", crockery::mug),
    ("napkin", paper::napkin),
    ("newspaper", paper::newspaper),
    ("orange", fruit::resting_orange),
    ("pencil", paper::pencil),
    ("plate", crockery::plate),
    ("spilt-cereal", packets::spilt_cereal),
    ("spilt-cup", crockery::spilt_cup),
    ("spoon", || vec![cutlery::steel(cutlery::spoon())]),
    ("strawberry", fruit::strawberry),
    ("sugar-cubes", food::sugar_cubes),
    ("teapot", crockery::teapot),
];
