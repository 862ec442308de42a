//! Which entities are parts of which.

/// Stands for "no entity" in a link.
pub(super) const NONE: u32 = u32::MAX;

/// An entity's place among groups: the group that it is a part of, and the parts under it.
///
/// A part is made only by `Scene::add_new_entity`, so no group can hold itself. Walk the links with
/// `Scene::parts` and `Scene::group_of`.
#[derive(Clone, Copy, Debug)]
pub struct GroupComponent {
    pub(super) group: u32,
    pub(super) first_part: u32,
    pub(super) next: u32,
    /// The first part's `previous` is the last part, so that appending takes no search.
    previous: u32,
}

impl GroupComponent {
    pub(super) const ALONE: Self =
        Self { group: NONE, first_part: NONE, next: NONE, previous: NONE };

    /// Whether any entity is a part of this one.
    pub fn has_parts(&self) -> bool {
        self.first_part != NONE
    }

    /// Whether this entity is a part of another.
    pub fn is_part(&self) -> bool {
        self.group != NONE
    }
}

/// Makes `part` the last part of `group`.
pub(super) fn link(links: &mut [GroupComponent], group: u32, part: u32) {
    let last = match links[group as usize].first_part {
        NONE => {
            links[group as usize].first_part = part;
            part
        }
        first => {
            let last = std::mem::replace(&mut links[first as usize].previous, part);
            links[last as usize].next = part;
            last
        }
    };
    links[part as usize] = GroupComponent { group, previous: last, ..GroupComponent::ALONE };
}

/// Takes `part` out of its group's list, if it is in one.
pub(super) fn unlink(links: &mut [GroupComponent], part: u32) {
    let GroupComponent { group, next, previous, .. } = links[part as usize];
    if group == NONE {
        return;
    }
    let first = links[group as usize].first_part;
    if first == part {
        links[group as usize].first_part = next;
    } else {
        links[previous as usize].next = next;
    }
    links[if next == NONE { first } else { next } as usize].previous = previous;
}

/// The entity after `at` in a walk of `top`'s group, parents first. Needs no stack at any depth.
#[inline]
pub(super) fn following(links: &[GroupComponent], top: u32, at: u32, descend: bool) -> Option<u32> {
    let mut at = at;
    if descend && links[at as usize].has_parts() {
        return Some(links[at as usize].first_part);
    }
    while at != top {
        match links[at as usize] {
            GroupComponent { next: NONE, group, .. } => at = group,
            GroupComponent { next, .. } => return Some(next),
        }
    }
    None
}
