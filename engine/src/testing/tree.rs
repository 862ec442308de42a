//! A group, written out as text.

use crate::Result;
use crate::math::{Pose, degrees_of};
use crate::scene::{Entity, EntityOrTag, Scene};
use glam::Vec3;

/// How much of a large group is written: this many parts of each group, levels, and lines in all.
const MOST_PARTS: usize = 12;
const MOST_LEVELS: usize = 10;
const MOST_LINES: usize = 60;

/// With `places` decimals at most, and no noise after them.
pub(super) fn number(value: f32, places: usize) -> String {
    let text = format!("{value:.places$}");
    let text =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

pub(super) fn vector(value: Vec3, places: usize) -> String {
    format!("({})", value.to_array().map(|part| number(part, places)).join(", "))
}

impl Scene {
    /// The whole group that an entity is in, one line for each part with its world pose, and the entity marked.
    ///
    /// A large group is cut down to what is around the entity.
    pub fn tree(&self, entity: impl EntityOrTag) -> Result<String> {
        let entity = entity.find(self)?;
        self.pose(entity)?;
        let up = |part: &Entity| self.group_of(part).ok().flatten();
        let path: Vec<Entity> =
            std::iter::successors(Some(entity), up).take(MOST_LEVELS / 2 + 1).collect();
        let top = path[path.len() - 1];
        let mut rows = Vec::from_iter(up(&top).map(|_| ("...".to_owned(), None)));
        self.branch(top, ["", ""].map(String::from), &path, &mut rows);

        let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let line = |(name, part): (String, Option<Entity>)| {
            let Some(Pose { position, rotation, scale }) =
                part.and_then(|part| self.pose(part).ok())
            else {
                return format!("  {name}\n");
            };
            let mark = if part == Some(entity) { '>' } else { ' ' };
            let [at, turned] = [vector(position, 3), vector(degrees_of(rotation), 1)];
            format!("{mark} {name:width$}  at {at}, turned {turned}, scale {}\n", vector(scale, 3))
        };
        Ok(rows.into_iter().map(line).collect())
    }

    /// `lead` is what stands before this entity's own line, and before its parts' lines. All on `path` are shown.
    fn branch(
        &self,
        entity: Entity,
        lead: [String; 2],
        path: &[Entity],
        rows: &mut Vec<(String, Option<Entity>)>,
    ) {
        let [own, under] = lead;
        rows.push((format!("{own}{}", self.label(entity).escape_debug()), Some(entity)));
        let parts: Vec<Entity> = self.parts(entity).into_iter().flatten().collect();
        let mut left_out = 0;
        for (index, part) in parts.iter().enumerate() {
            let roomy = index < MOST_PARTS
                && rows.len() < MOST_LINES
                && under.chars().count() < 3 * MOST_LEVELS;
            if roomy || path.contains(part) {
                let last = index + 1 == parts.len() && left_out == 0;
                let lead = if last { ["└─ ", "   "] } else { ["├─ ", "│  "] };
                self.branch(*part, lead.map(|joint| format!("{under}{joint}")), path, rows);
            } else {
                left_out += 1;
            }
        }
        if left_out > 0 {
            rows.push((format!("{under}└─ and {left_out} more"), None));
        }
    }
}
