//! Every integration test, as one program.

mod architecture;
mod pictures;

mod engine {
    mod drawing;
    mod effects;
    mod gltf_files;
    mod image_files;
    mod input;
    mod meshes;
    mod obj_files;
    mod physics;
    mod scenes;
    mod scripts;
    mod snapshots;
    mod stage;
    mod text;
    mod transform_model;
    mod transform_rules;
    mod views;
}

mod game {
    mod classic;
    mod command_line;
    mod handling;
    mod paddock;
    mod races;
    mod rivals;
    mod rules;
    mod track_files;
    mod window;
}
