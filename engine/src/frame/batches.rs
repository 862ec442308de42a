//! Meshes that can be drawn in one call, gathered together.

use crate::assets::{Color, Material, Mesh, Texture};
use glam::Affine3;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// One copy of a mesh in the picture.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    /// From the mesh to the world.
    pub matrix: Affine3,
    /// Its material's colour.
    pub color: Color,
}

/// Copies of one mesh that take one draw call.
#[derive(Clone, Copy)]
pub(crate) struct Draw<'a> {
    pub mesh: &'a Mesh,
    /// All but its colour applies.
    pub material: &'a Material,
    pub mirrored: bool,
    pub instances: &'a [Instance],
}

/// A mesh, a material's main texture, and whether the matrix mirrors: what batches are looked up by.
type Key = (usize, usize, bool);

#[inline(always)]
fn key_of(mesh: &Mesh, material: &Material, matrix: &Affine3) -> Key {
    (
        mesh.key(),
        material.texture.as_ref().map_or(0, Texture::key),
        matrix.matrix3.determinant() < 0.0,
    )
}

fn hash_of(key: Key, material: &Material) -> u64 {
    let Material { ambient, emissive, specular, shininess, reflectivity, .. } = material;
    let numbers = [specular, shininess, reflectivity].map(|number| number.to_bits());
    FxBuildHasher.hash_one((key, ambient, emissive, numbers))
}

struct Batch {
    key: Key,
    mesh: Mesh,
    material: Material,
    instances: Vec<Instance>,
    /// Of its key and its material's numbers.
    hash: u64,
    /// The batch before it that has the same hash.
    alike: Option<usize>,
}

impl Batch {
    fn draw<'a>(&'a self, instances: &'a [Instance]) -> Draw<'a> {
        Draw { mesh: &self.mesh, material: &self.material, mirrored: self.key.2, instances }
    }
}

/// Instances, grouped by what they share. A batch lasts from frame to frame while it is in use.
#[derive(Default)]
pub(crate) struct Batches {
    batches: Vec<Batch>,
    /// The last batch of each hash.
    index: FxHashMap<u64, usize>,
    /// The lists of batches that have gone out of use, for those that come into it.
    spare: Vec<Vec<Instance>>,
    /// The batch that was added to last, which is most often the next one wanted.
    latest: usize,
    /// The batches that are in use, in drawing order.
    order: Vec<usize>,
}

impl Batches {
    pub fn clear(&mut self) {
        let count = self.batches.len();
        let unused = self.batches.extract_if(.., |batch| batch.instances.is_empty());
        self.spare.extend(unused.map(|batch| batch.instances));
        if self.batches.len() != count {
            self.index.clear();
            for (place, batch) in self.batches.iter_mut().enumerate() {
                batch.alike = self.index.insert(batch.hash, place);
            }
        }
        self.batches.iter_mut().for_each(|batch| batch.instances.clear());
        self.order.clear();
    }

    /// Adds an instance, and says which batch it joined and where.
    #[inline(always)]
    pub fn push(&mut self, mesh: &Mesh, material: &Material, matrix: &Affine3) -> (usize, usize) {
        let key = key_of(mesh, material, matrix);
        if self
            .batches
            .get(self.latest)
            .is_none_or(|batch| batch.key != key || !batch.material.batches_with(material))
        {
            self.latest = self.find(key, mesh, material);
        }
        let instances = &mut self.batches[self.latest].instances;
        if instances.is_empty() {
            self.order.push(self.latest);
        }
        instances.push(Instance { matrix: *matrix, color: material.color });
        (self.latest, instances.len() - 1)
    }

    fn find(&mut self, key: Key, mesh: &Mesh, material: &Material) -> usize {
        let (hash, batches) = (hash_of(key, material), &self.batches);
        let suits = |&place: &usize| {
            batches[place].key == key && batches[place].material.batches_with(material)
        };
        let last = self.index.get(&hash).copied();
        let found = std::iter::successors(last, |&place| batches[place].alike).find(suits);
        found.unwrap_or_else(|| {
            let (mesh, material) = (mesh.clone(), material.clone());
            let alike = self.index.insert(hash, self.batches.len());
            let instances = self.spare.pop().unwrap_or_default();
            self.batches.push(Batch { key, mesh, material, instances, hash, alike });
            self.batches.len() - 1
        })
    }

    /// Within a layer, puts small things first. They stand in front of floors and walls, whose hidden
    /// pixels then fail the depth test before they are shaded.
    pub fn sort(&mut self) {
        let size = |&index: &usize| {
            let Batch { mesh, instances, .. } = &self.batches[index];
            mesh.bounds().transformed(&instances[0].matrix).radius
        };
        let layer = |&index: &usize| self.batches[index].material.layer;
        self.order
            .sort_by(|a, b| layer(a).cmp(&layer(b)).then_with(|| size(a).total_cmp(&size(b))));
    }

    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.order
            .iter()
            .map(|&index| &self.batches[index])
            .map(|batch| batch.draw(&batch.instances))
    }
}

struct Entry {
    layer: i8,
    depth: f32,
    entity: u32,
    batch: usize,
    instance: usize,
}

/// Transparent instances: by layer, then far to near, then by entity. Like neighbours share a call.
#[derive(Default)]
pub(crate) struct SortedDraws {
    batches: Batches,
    entries: Vec<Entry>,
    instances: Vec<Instance>,
}

impl SortedDraws {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.entries.clear();
        self.instances.clear();
    }

    pub fn push(
        &mut self,
        mesh: &Mesh,
        material: &Material,
        matrix: &Affine3,
        depth: f32,
        entity: u32,
    ) {
        let (batch, instance) = self.batches.push(mesh, material, matrix);
        self.entries.push(Entry { layer: material.layer, depth, entity, batch, instance });
    }

    pub fn sort(&mut self) {
        self.entries.sort_unstable_by(|a, b| {
            a.layer.cmp(&b.layer).then(b.depth.total_cmp(&a.depth)).then(a.entity.cmp(&b.entity))
        });
        let batches = &self.batches.batches;
        self.instances.extend(self.entries.iter().map(|e| batches[e.batch].instances[e.instance]));
    }

    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        let mut rest = self.instances.as_slice();
        self.entries.chunk_by(|a, b| a.batch == b.batch).map(move |run| {
            let instances;
            (instances, rest) = rest.split_at(run.len());
            self.batches.batches[run[0].batch].draw(instances)
        })
    }
}
