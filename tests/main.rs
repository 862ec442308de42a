//! Every integration test, as one program.

mod allocations;
mod architecture;
mod gallery;
mod pictures;
mod pointer;

mod engine {
    mod drawing;
    mod effect_editor;
    mod effect_files;
    mod effects;
    mod gltf_files;
    mod harness;
    mod hot_reload;
    mod image_files;
    mod input;
    mod inspector;
    mod meshes;
    mod obj_files;
    mod particle_pictures;
    mod particles;
    mod physics;
    mod picking;
    mod scenes;
    mod scripting;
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
    mod duel;
    mod handling;
    mod paddock;
    mod particle_lab;
    mod prop_scripts;
    mod races;
    mod rivals;
    mod rules;
    mod snow_house;
    mod spray;
    mod track_files;
    mod window;
}
