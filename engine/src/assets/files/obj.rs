//! Wavefront geometry.
//!
//! Tobj does the reading. It is given a tidied copy of the file, because it has no line numbers for its
//! errors, and misreads polylines, points, and objects whose faces or vertices are of mixed forms.

use super::mtl::Library;
use super::{Budget, Model, Node, quoted, text_of};
use crate::Result;
use crate::assets::{Color, Material, Mesh, Vertex};
use glam::{Affine3, Vec2, Vec3, vec2};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{NumBuffer, Write};
use std::path::Path;

/// Ear clipping can take the square of this.
const MAX_CORNERS: usize = 20_000;
const PLAIN: Color = Color::hex(0xdddddd);

pub fn read(bytes: &[u8], folder: &Path, budget: &mut Budget) -> Result<Model> {
    let mut tidy = Tidy::default();
    tidy.read(&text_of(bytes), budget)?;
    let (warnings, textures, derived, blendings) = Default::default();
    let library = RefCell::new(Library { folder, budget, warnings, textures, derived, blendings });
    let read_materials = |names: &Path| {
        let (materials, index) = library.borrow_mut().read(&names.to_string_lossy());
        Ok((materials, index.into_iter().collect()))
    };
    let options = tobj::LoadOptions { single_index: true, ..tobj::LoadOptions::default() };
    let text = tidy.libraries + &tidy.text;
    let (objects, sources) = tobj::load_obj_buf(&mut text.as_bytes(), &options, read_materials)
        .map_err(|cause| cause.to_string())?;

    let (mut library, sources) = (library.into_inner(), sources.unwrap_or_default());
    let unknown =
        tidy.used.iter().filter(|name| sources.iter().all(|source| source.name != **name));
    library.warnings.extend(unknown.map(|name| format!("material {} is missing", quoted(name))));
    let (mut materials, mut nodes) = (HashMap::new(), Vec::<Node>::new());
    for object in objects.iter().filter(|object| !object.mesh.indices.is_empty()) {
        let (smooth, name) =
            (object.name.starts_with('S'), object.name.get(1..).unwrap_or_default());
        let material = materials.entry(object.mesh.material_id).or_insert_with(|| {
            match object.mesh.material_id {
                Some(index) => library.material(&sources[index]),
                None => Material {
                    two_sided: true,
                    ..Material::matt(if tidy.colored { Color::WHITE } else { PLAIN })
                },
            }
        });
        if nodes.last().is_none_or(|node| node.name != name) {
            nodes.push(Node {
                name: name.to_owned(),
                parent: None,
                matrix: Affine3::IDENTITY,
                meshes: Vec::new(),
            });
        }
        let last = nodes.len() - 1;
        nodes[last].meshes.extend(meshes(&object.mesh, smooth, material)?);
    }
    if nodes.is_empty() {
        return Err("it has no faces, lines or points; expected a Wavefront OBJ file".into());
    }
    Ok(Model { nodes, warnings: library.warnings, origin: None })
}

#[derive(Default)]
struct Tidy {
    /// The `mtllib` lines, which go first, so that a material may be used before its file is named.
    libraries: String,
    text: String,
    used: std::collections::BTreeSet<String>,
    /// How many positions, texture places and normals there have been.
    counts: [i64; 3],
    /// The highest of each that a face has named, and on which line.
    highest: [(i64, usize); 3],
    colored: bool,
    name: String,
    smooth: bool,
    /// Whether the faces of the piece being written have texture places and normals.
    form: Option<[bool; 2]>,
}

impl Tidy {
    fn read(&mut self, text: &str, budget: &mut Budget) -> Result {
        let lines = || text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim);
        self.colored = lines().any(|line| {
            line.starts_with("v ")
                && line.split('#').next().unwrap_or(line).split_whitespace().count() >= 7
        });
        let mut joined = String::new();
        for (line, number) in lines().zip(1..) {
            let unfinished = line.strip_suffix('\\').filter(|_| !line.starts_with('#'));
            joined.push_str(unfinished.unwrap_or(line));
            if unfinished.is_some() {
                joined.push(' ');
                continue;
            }
            self.statement(&joined, number, budget)
                .map_err(|cause| format!("line {number}: {cause}"))?;
            joined.clear();
        }
        for ((highest, line), (count, noun)) in self
            .highest
            .into_iter()
            .zip(self.counts.into_iter().zip(["vertex", "texture place", "normal"]))
        {
            if highest > count {
                return Err(format!(
                    "line {line}: it uses {noun} {highest}, but the file has only {count}"
                )
                .into());
            }
        }
        if self.form.is_none() && self.highest[0].0 == 0 {
            // Vertices alone are a point cloud.
            (1..=self.counts[0])
                .try_for_each(|index| self.element(&[&index.to_string()], 0, budget))?;
        }
        Ok(())
    }

    fn statement(&mut self, line: &str, number: usize, budget: &mut Budget) -> Result {
        let (key, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(key, rest)| (key, rest.trim()));
        let words: SmallVec<&str, 8> =
            rest.split('#').next().unwrap_or(rest).split_whitespace().collect();
        let numbers = |fewest: usize| -> Result {
            let is_number =
                |word: &&str| word.parse::<f32>().is_ok_and(|number| number.abs() < 1e15);
            let good = words.len() >= fewest && words.iter().all(is_number);
            if good {
                Ok(())
            } else {
                Err(format!("found {}, expected at least {fewest} finite numbers", quoted(line))
                    .into())
            }
        };
        let lowered = key.contains(char::is_uppercase).then(|| key.to_ascii_lowercase());
        match lowered.as_deref().unwrap_or(key) {
            "v" => {
                numbers(3).and(budget.vertices.spend(1))?;
                let color = words.get(3..6).unwrap_or(&["1"; 3]).iter().take(if self.colored {
                    3
                } else {
                    0
                });
                self.write(0, "v", words[..3].iter().chain(color));
            }
            "vt" => numbers(1).map(|()| self.write(1, "vt", words.iter().chain(&["0"]).take(2)))?,
            "vn" if words.len() >= 3 => {
                self.write(2, "vn", if numbers(3).is_ok() { &words[..3] } else { &["0"; 3] }.iter())
            }
            "vn" => numbers(3)?,
            "f" => self.element(&words, number, budget)?,
            "l" => words.windows(2).try_for_each(|ends| self.element(ends, number, budget))?,
            "p" => words.chunks(1).try_for_each(|point| self.element(point, number, budget))?,
            "o" | "g" => (self.name, self.form) = (rest.to_owned(), None),
            "s" if self.smooth == ["off", "0"].contains(&rest) => {
                (self.smooth, self.form) = (!self.smooth, None)
            }
            "mtllib" => _ = writeln!(self.libraries, "mtllib {rest}"),
            "usemtl" if !rest.is_empty() => {
                self.used.insert(rest.to_owned());
                _ = writeln!(self.text, "usemtl {rest}");
            }
            _ => {}
        }
        Ok(())
    }

    fn write<'a>(&mut self, kind: usize, key: &str, words: impl Iterator<Item = &'a &'a str>) {
        self.counts[kind] += 1;
        self.text.push_str(key);
        words.for_each(|word| self.text.extend([" ", word]));
        self.text.push('\n');
    }

    /// Writes a face, a line or a point, in a new piece if its form is not the last one's.
    fn element(&mut self, corners: &[&str], line: usize, budget: &mut Budget) -> Result {
        if corners.len() > MAX_CORNERS {
            return Err(format!(
                "a face has {} corners, and the limit is {MAX_CORNERS}",
                corners.len()
            )
            .into());
        }
        budget.triangles.spend(corners.len().saturating_sub(2).max(1))?;
        // Some exporters number texture places and normals that they never write.
        let counts = self.counts;
        let mut parsed = SmallVec::<[i64; 3], 4>::new();
        for corner in corners {
            let (mut indices, wrong) =
                ([0; 3], || format!("found {}, expected a vertex's number", quoted(corner)));
            for (kind, word) in corner
                .splitn(3, '/')
                .enumerate()
                .filter(|(kind, word)| *kind == 0 || (!word.is_empty() && counts[*kind] > 0))
            {
                let index: i32 = word.parse().map_err(|_| wrong())?;
                indices[kind] =
                    i64::from(index) + if index < 0 { self.counts[kind] + 1 } else { 0 };
                self.highest[kind] = self.highest[kind].max((indices[kind], line));
                // Some exporters write 0 for a texture place or a normal that is not there.
                if indices[kind] < i64::from(kind == 0 || index < 0) {
                    return Err(wrong().into());
                }
            }
            parsed.push(indices);
        }
        let form = [1, 2].map(|kind| parsed.iter().all(|indices| indices[kind] > 0));
        if self.form.replace(form) != Some(form) {
            budget.nodes.spend(1)?;
            _ = writeln!(self.text, "g {}{}", if self.smooth { 'S' } else { 'F' }, self.name);
        }
        self.text.push('f');
        let (before_normal, mut digits) = (if form[0] { "/" } else { "//" }, NumBuffer::new());
        for indices in parsed {
            let parts = [(true, " "), (form[0], "/"), (form[1], before_normal)];
            for ((_, before), index) in parts.into_iter().zip(indices).filter(|it| it.0.0) {
                self.text.extend([before, index.format_into(&mut digits)]);
            }
        }
        self.text.push('\n');
        Ok(())
    }
}

/// The faces, the lines and the points of one piece.
fn meshes(piece: &tobj::Mesh, smooth: bool, material: &Material) -> Result<Vec<(Mesh, Material)>> {
    let triple =
        |values: &[f32], index: usize| values.get(3 * index..3 * index + 3).map(Vec3::from_slice);
    // Colours run to 1, or in some scanners' files to 255.
    let full = if piece.vertex_color.iter().any(|&value| value > 2.0) { 255.0 } else { 1.0 };
    let vertex = |i: usize| {
        let uv =
            piece.texcoords.get(2 * i..2 * i + 2).map_or(Vec2::ZERO, |uv| vec2(uv[0], 1.0 - uv[1]));
        let normal = triple(&piece.normals, i).unwrap_or_default().normalize_or_zero();
        let color = triple(&piece.vertex_color, i)
            .map_or(Color::WHITE, |color| (color / full).extend(1.0).into());
        Vertex { color, ..Vertex::new(triple(&piece.positions, i).unwrap_or_default(), normal, uv) }
    };
    let vertices: Vec<Vertex> = (0..piece.positions.len() / 3).map(vertex).collect();
    let (mut triangles, mut lines, mut points) = (Vec::new(), Vec::new(), Vec::new());
    let (mut rest, mut sizes) = (&piece.indices[..], piece.face_arities.iter());
    while let Some(corners) = rest.split_off(..*sizes.next().unwrap_or(&3) as usize) {
        match *corners {
            [a] => points.push(vertices[a as usize]),
            [a, b] => lines.push([a, b].map(|end| vertices[end as usize])),
            _ => triangulate(corners, &vertices, &mut triangles),
        }
    }

    let has_normals =
        triangles.as_flattened().iter().all(|&index| vertices[index as usize].normal != Vec3::ZERO);
    let faces = Mesh::new(vertices, triangles)?.filtered(|_| true);
    let faces = if has_normals {
        faces
    } else if smooth {
        faces.smoothed()
    } else {
        faces.faceted()
    };
    let ink = Material { unlit: true, ..material.clone() };
    let all =
        [(faces, material.clone()), (Mesh::lines(lines), ink.clone()), (Mesh::points(points), ink)];
    Ok(all.into_iter().filter(|(mesh, _)| !mesh.vertices().is_empty()).collect())
}

/// Adds two fewer triangles than the face has corners, concave or not.
fn triangulate(corners: &[u32], vertices: &[Vertex], triangles: &mut Vec<[u32; 3]>) {
    let count = corners.len();
    let point = |i: usize| {
        vertices[corners[i % count] as usize].position - vertices[corners[0] as usize].position
    };
    let normal =
        (1..count).map(|i| point(i).cross(point(i + 1))).sum::<Vec3>().normalize_or(Vec3::Y);
    if (1..count.saturating_sub(1)).all(|i| point(i).cross(point(i + 1)).dot(normal) >= 0.0) {
        return triangles.extend((2..count).map(|i| [corners[0], corners[i - 1], corners[i]]));
    }
    let across = normal.any_orthonormal_vector();
    let flat: Vec<Vec2> = (0..count)
        .map(|i| vec2(point(i).dot(across), point(i).dot(normal.cross(across))))
        .collect();
    // Ear clipping drops corners that add no area; empty triangles keep the count what the file says.
    let ears = crate::assets::profiles::ears(&flat)
        .into_iter()
        .chain(std::iter::repeat([0; 3]))
        .take(count - 2);
    triangles.extend(ears.map(|ear| ear.map(|i| corners[i as usize])));
}
