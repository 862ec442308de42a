//! Every integration test, as one program.

mod architecture;
mod pictures;

mod engine {
    mod drawing;
    mod input;
    mod meshes;
    mod physics;
    mod scenes;
    mod scripts;
    mod snapshots;
    mod text;
    mod transform_model;
    mod transform_rules;
}

mod game {
    mod command_line;
    mod handling;
    mod paddock;
    mod races;
    mod rivals;
    mod rules;
    mod track_files;
    mod window;
}
