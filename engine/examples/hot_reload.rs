//! Hot reload: edit `maze.txt`, beside this file, while it runs.

mod stage;

use mm3d_engine::assets::{Sources, load_text};
use mm3d_engine::prelude::*;

const MAZE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/maze.txt");

pub(crate) fn scene(maze: &str) -> Result<Scene> {
    let mut scene = stage::new("Edit examples/maze.txt and save it")?;
    let (wall, ball) = (stage::block(1.0, 0.6, 1.0), Mesh::sphere(0.35, 20));
    for (row, line) in maze.lines().enumerate() {
        for (column, sign) in line.chars().enumerate() {
            let at = vec3(column as f32 - 5.0, 0.3, row as f32 - 3.0);
            match sign {
                '#' => stage::put(&mut scene, "", &wall, stage::GREEN, at)?,
                'o' => stage::put(&mut scene, "", &ball, Material::glossy(stage::RED), at)?,
                '.' | ' ' => continue,
                _ => {
                    return Err(format!(
                        "line {}: found {sign:?}, expected #, o or a dot",
                        row + 1
                    )
                    .into());
                }
            };
        }
    }
    Ok(scene)
}

fn main() -> Result {
    let (first, files) = Sources::of(|| load_text(MAZE, scene));
    let mut app = App::new("Hot reload");
    app.hot_reload.watch(files, |runner| runner.set_scene(load_text(MAZE, scene)?));
    app.run(first?).map(drop)
}
