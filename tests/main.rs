//! Every integration test, as one program.

mod allocations;
mod architecture;
mod gallery;
mod pictures;
mod pointer;

mod fuzz {
    mod files;
    mod fuzzer;
    mod messages;
}

mod online {
    mod bad_line;
    mod lobby;
    mod parties;
    mod processes;
    mod sync;
    pub mod table;
}

mod engine {
    mod drawing;
    mod effect_editor;
    mod effect_files;
    mod effects;
    pub mod gltf_files;
    mod harness;
    mod hot_reload;
    pub mod image_files;
    mod input;
    mod inspector;
    mod meshes;
    pub mod obj_files;
    mod pads;
    mod particle_pictures;
    mod particles;
    mod physics;
    mod picking;
    mod rollback;
    mod scenes;
    mod scripting;
    mod scripts;
    mod shell;
    mod snapshots;
    mod sound;
    mod stage;
    mod stillness;
    mod submission;
    mod text;
    mod touch;
    mod transform_model;
    mod transform_rules;
    mod views;
}

mod game {
    mod author;
    mod budgets;
    mod checking;
    mod classic;
    pub mod command_line;
    mod dropped;
    mod duel;
    mod editor;
    mod editor_files;
    mod handling;
    mod hazards;
    mod heights;
    mod looks;
    mod menus;
    mod modes;
    pub mod paddock;
    mod particle_lab;
    mod people;
    mod postcards;
    mod power_ups;
    mod prop_scripts;
    mod races;
    mod replays;
    mod rivals;
    mod rules;
    mod saves;
    mod snow_house;
    pub mod sofa;
    mod sounds;
    mod spray;
    mod track_files;
    mod track_sharing;
    mod tracks;
    mod vehicles;
    mod window;
}
