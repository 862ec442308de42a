//! Every entity's `TransformComponent` and `GroupComponent`, in columns indexed by entity id.
//!
//! Only group-relative placements are stored, so moving a group changes none of its parts' numbers and never
//! wears its parts' offsets. World poses are worked out when read and kept until something above them
//! moves. A stale entity's parts are all stale, so marking stops at the first stale one it meets.
//!
//! Placements are in cells, so that a `Transform` needs only a shared borrow and its arguments may read the scene.

use super::group::{self, GroupComponent, NONE};
use super::placement::{Axes, Basis, Exempt, LIMIT, TransformComponent};
use super::{Pose, Refusal};
use glam::Affine3;
use std::cell::{Cell, RefCell};

const STALE: u8 = 1;
/// Goes on the `moved` list whenever it becomes stale.
const WATCHED: u8 = 2;
/// Is drawn where it is, and not on the way from where it was.
const JUMPED: u8 = 4;
/// Alive, and not a part.
const TOP: u8 = 8;
/// One of its own parts may not be stale.
const FRESH_PARTS: u8 = 16;

#[derive(Clone, Default)]
pub(crate) struct PoseStore {
    placements: Vec<Cell<TransformComponent>>,
    links: Vec<GroupComponent>,
    flags: Vec<Cell<u8>>,
    bases: Vec<Cell<Basis>>,
    /// The placements before the latest step, where drawing blends between steps.
    earlier: Vec<TransformComponent>,
    /// Scratch for the stale ancestors of the entity being read.
    ancestors: RefCell<Vec<u32>>,
    /// Scratch for the groups above the entity in hand, each with the part of it that comes next.
    above: RefCell<Vec<(Basis, u32)>>,
    /// Watched entities that have moved since the list was last drained.
    pub moved: RefCell<Vec<u32>>,
    /// Entities that `Transform::teleport` was called on since the list was last drained.
    pub teleported: RefCell<Vec<u32>>,
    /// The same, for emitters, since the last step ended.
    jumps: RefCell<Vec<u32>>,
    /// The first refused operation that nobody has been told of, and its entity.
    pub refusal: Cell<Option<(u32, Refusal)>>,
}

impl PoseStore {
    /// Fills the slot `id` with an entity at its group's position and rotation, at world scale one.
    pub fn insert(&mut self, id: u32, group: Option<u32>) {
        let slots = self.links.len().max(id as usize + 1);
        self.placements.resize(slots, Cell::new(TransformComponent::IDENTITY));
        self.links.resize(slots, GroupComponent::ALONE);
        self.flags.resize(slots, Cell::new(STALE));
        self.bases.resize(slots, Cell::new(Basis::WORLD));

        let mut placement = TransformComponent::IDENTITY;
        self.links[id as usize] = GroupComponent::ALONE;
        if let Some(group) = group {
            let basis = self.basis(group);
            placement.group_scale = basis.carried.recip();
            placement.exempt.group_scale = basis.collapsed;
            group::link(&mut self.links, group, id);
        }
        self.placements[id as usize].set(placement);
        self.flags[id as usize].set(STALE | JUMPED | if group.is_none() { TOP } else { 0 });
    }

    /// Frees the slots of `id` and of all its parts, and lists them, groups before their parts.
    pub fn remove(&mut self, id: u32) -> Vec<u32> {
        let removed: Vec<u32> = self.walk(id).collect();
        group::unlink(&mut self.links, id);
        for &id in &removed {
            self.flags[id as usize].set(STALE);
        }
        removed
    }

    #[inline]
    pub fn placement(&self, id: u32) -> TransformComponent {
        self.placements[id as usize].get()
    }

    #[inline]
    pub fn links(&self, id: u32) -> &GroupComponent {
        &self.links[id as usize]
    }

    #[inline]
    pub fn group_of(&self, id: u32) -> Option<u32> {
        some(self.links(id).group)
    }

    /// How many groups `id` is inside.
    pub fn depth(&self, id: u32) -> usize {
        std::iter::successors(self.group_of(id), |&group| self.group_of(group)).count()
    }

    /// The direct parts of `id`, oldest first.
    pub fn parts(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(some(self.links(id).first_part), |&part| some(self.links(part).next))
    }

    /// `id` and its parts at every depth, groups before their parts.
    pub fn walk(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(id), move |&at| group::following(&self.links, id, at, true))
    }

    #[inline]
    pub fn pose(&self, id: u32) -> Pose {
        self.basis(id).pose(&self.placement(id))
    }

    /// Has `id` listed in `moved` at its first move after each reading of its pose.
    pub fn watch(&mut self, id: u32) {
        self.flags[id as usize].update(|flags| flags | WATCHED);
    }

    #[inline]
    pub(super) fn basis(&self, id: u32) -> Basis {
        if self.flags[id as usize].get() & STALE != 0 {
            self.freshen(id);
        }
        self.bases[id as usize].get()
    }

    /// Works out the basis of `id`, and of each stale group that it is in.
    fn freshen(&self, id: u32) {
        let is_stale = |id: u32| self.flags[id as usize].get() & STALE != 0;
        let mut ancestors = self.ancestors.borrow_mut();
        let mut at = id;
        while at != NONE && is_stale(at) {
            ancestors.push(at);
            at = self.links(at).group;
        }
        let mut basis = if at == NONE { Basis::WORLD } else { self.bases[at as usize].get() };
        while let Some(at) = ancestors.pop() {
            let placement = &self.placement(at);
            basis = if self.links(at).is_part() {
                basis.of_part(placement)
            } else {
                Basis::of_top(placement)
            };
            self.bases[at as usize].set(basis);
            self.flags[at as usize].update(|flags| flags & !STALE);
            if let Some(group) = self.group_of(at) {
                self.flags[group as usize].update(|flags| flags | FRESH_PARTS);
            }
        }
    }

    pub(super) fn basis_of_group(&self, id: u32) -> Basis {
        self.group_of(id).map_or(Basis::WORLD, |group| self.basis(group))
    }

    /// Changes the placement of `id`. Its whole group moves with it.
    #[inline(always)]
    pub fn edit(&self, id: u32, change: impl FnOnce(&mut TransformComponent)) {
        if self.flags[id as usize].get() & STALE == 0 {
            self.mark_stale(id);
        }
        let cell = &self.placements[id as usize];
        let mut placement = cell.get();
        change(&mut placement);
        cell.set(placement);
    }

    fn mark_stale(&self, id: u32) {
        let mut next = Some(id);
        while let Some(at) = next {
            let flags = self.flags[at as usize].get();
            self.flags[at as usize].set(flags & !FRESH_PARTS | STALE);
            if flags & (STALE | WATCHED) == WATCHED {
                self.moved.borrow_mut().push(at);
            }
            next = group::following(&self.links, id, at, flags & FRESH_PARTS != 0);
        }
    }

    /// Changes the position or rotation of `id`, and leaves its parts where they are in the world.
    pub(super) fn move_alone(&self, id: u32, placement: TransformComponent) {
        let before = self.basis(id);
        self.edit(id, |own| *own = placement);
        let after = self.basis(id);
        for part in self.parts(id) {
            self.edit(part, |placement| {
                let reach =
                    before.axes * before.reach_of(placement) + (before.position - after.position);
                if after.rotation != before.rotation {
                    placement.rotation = after.relative(before.of_part(placement).rotation);
                }
                after.set_reach(placement, after.along_axes(reach));
                placement.offset = placement.offset.map(|along| along.clamp(-LIMIT, LIMIT));
            });
        }
    }

    /// Lets a new collapse of `id` along `axes` flatten everything in its group.
    pub(super) fn end_exemptions(&self, id: u32, axes: Axes) {
        self.edit(id, |own| own.exempt.own_scale &= !axes);
        for part in self.walk(id).skip(1) {
            self.edit(part, |placement| {
                let Exempt { offset, group_scale, own_scale } = &mut placement.exempt;
                for exempt in [offset, group_scale, own_scale] {
                    *exempt &= !axes;
                }
            });
        }
    }

    pub(super) fn jump(&self, id: u32) {
        self.flags[id as usize].update(|flags| flags | JUMPED);
        self.jumps.borrow_mut().push(id);
        // Only bodies have a use for this list, and only they drain it.
        if cfg!(feature = "physics") {
            self.teleported.borrow_mut().push(id);
        }
    }

    /// Must come before [`Self::has_jumped`].
    pub fn sort_jumps(&mut self) {
        self.jumps.get_mut().sort_unstable();
    }

    /// Whether the entity, or a group that it is in, has teleported since the jumps were forgotten.
    pub fn has_jumped(&self, id: u32) -> bool {
        let jumps = self.jumps.borrow();
        let mut lineage = std::iter::successors(Some(id), |&id| self.group_of(id));
        !jumps.is_empty() && lineage.any(|id| jumps.binary_search(&id).is_ok())
    }

    pub fn forget_jumps(&mut self) {
        self.jumps.get_mut().clear();
    }

    /// Keeps today's placements, for [`Self::matrices`] to blend from.
    pub fn remember(&mut self) {
        self.earlier.clear();
        self.earlier.extend(self.placements.iter().map(Cell::get));
        for flags in &mut self.flags {
            *flags.get_mut() &= !JUMPED;
        }
    }

    /// Every entity's world matrix, by id, `blend` of the way from the remembered placements to these.
    pub fn matrices(&self, blend: f32, matrices: &mut Vec<Affine3>) {
        matrices.resize(self.links.len(), Affine3::IDENTITY);
        if blend >= 1.0 {
            return self.compose_all(matrices, |id| self.placements[id].get());
        }
        self.compose_all(matrices, |id| match self.earlier.get(id) {
            Some(earlier) if self.flags[id].get() & JUMPED == 0 => {
                self.placements[id].get().after(earlier, blend)
            }
            _ => self.placements[id].get(),
        });
    }

    #[inline(always)]
    fn compose_all(&self, out: &mut [Affine3], placement: impl Fn(usize) -> TransformComponent) {
        let above = &mut *self.above.borrow_mut();
        for top in (0..out.len()).filter(|&id| self.flags[id].get() & TOP != 0) {
            let own = placement(top);
            let basis = Basis::of_top(&own);
            out[top] = basis.matrix(&own);
            if self.links[top].has_parts() {
                above.push((basis, self.links[top].first_part));
            }
            'groups: while let Some((group, next)) = above.last_mut() {
                let mut at = *next;
                while at != NONE {
                    let (own, links) = (placement(at as usize), self.links(at));
                    // Most parts have none of their own, and this way their basis is never stored.
                    if links.has_parts() {
                        let basis = group.of_part(&own);
                        out[at as usize] = basis.matrix(&own);
                        *next = links.next;
                        above.push((basis, links.first_part));
                        continue 'groups;
                    }
                    out[at as usize] = group.of_part(&own).matrix(&own);
                    at = links.next;
                }
                above.pop();
            }
        }
    }
}

#[inline]
fn some(link: u32) -> Option<u32> {
    (link != NONE).then_some(link)
}
