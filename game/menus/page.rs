//! One page of the menus: what it shows, and what can be chosen on it.
//!
//! Places are in the design's units from the middle of the picture. Everything lies within [`REACH`] of that.

use super::Menus;
use crate::scripts::style::Pen;
use mm3d_engine::prelude::*;
use std::path::PathBuf;

/// At the largest interface size, the picture's edges are just beyond this.
pub const REACH: Vec2 = vec2(470.0, 302.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub corner: Vec2,
    pub size: Vec2,
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { corner: vec2(x, y), size: vec2(width, height) }
}

impl Rect {
    /// From (0, 0) at its top left to (1, 1).
    pub fn at(self, x: f32, y: f32) -> Vec2 {
        self.corner + self.size * vec2(x, y)
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    pub fn grown(self, by: f32) -> Self {
        Self { corner: self.corner - by, size: self.size + 2.0 * by }
    }

    pub fn holds(self, point: Vec2) -> bool {
        point == point.clamp(self.corner, self.corner + self.size)
    }

    /// One of the cells that it is cut into, `gap` apart, counted along the rows.
    pub fn cell(self, [columns, rows]: [usize; 2], gap: f32, index: usize) -> Self {
        let pitch = (self.size + gap) / vec2(columns as f32, rows as f32);
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        Self { corner: self.corner + pitch * cell, size: pitch - gap }
    }
}

/// Is given -1 to go to the value before, and otherwise 1.
pub trait Act: Fn(&mut Menus, &mut Context, i32) -> Result + Send + Sync + 'static {}
impl<F: Fn(&mut Menus, &mut Context, i32) -> Result + Send + Sync + 'static> Act for F {}

/// Is told whether its item is the selected one.
type Face = dyn Fn(&mut Pen, bool) + Send + Sync;
type Art = dyn Fn(&mut Pen) + Send + Sync;
/// Sees the input first, and says whether it has used it.
type Listener = dyn Fn(&mut Menus, &mut Context) -> Result<bool> + Send + Sync;

pub struct Item {
    pub name: String,
    pub rect: Rect,
    pub face: Box<Face>,
    pub act: Box<dyn Act>,
    /// Whether left and right change its value, and do not leave it.
    pub adjusts: bool,
    /// A line that is shown while it is selected.
    pub note: String,
}

/// A vehicle that turns in a part of the page that nothing is drawn over.
#[derive(Clone, Debug, PartialEq)]
pub struct Exhibit {
    pub rect: Rect,
    pub vehicle: PathBuf,
    /// Whose paint it has.
    pub number: usize,
}

#[derive(Default)]
pub struct Page {
    pub art: Vec<Box<Art>>,
    pub items: Vec<Item>,
    /// The item that is selected as it opens.
    pub first: usize,
    /// By the number of the car that each stands for.
    pub exhibits: Vec<Exhibit>,
    pub listener: Option<Box<Listener>>,
    /// Whether the race's own writing shows too.
    pub over_the_hud: bool,
    /// Where the selected item's note goes.
    pub note_at: Vec2,
}

impl Page {
    pub fn paint(&mut self, art: impl Fn(&mut Pen) + Send + Sync + 'static) {
        self.art.push(Box::new(art));
    }

    pub fn item(
        &mut self,
        name: &str,
        rect: Rect,
        face: impl Fn(&mut Pen, bool) + Send + Sync + 'static,
        act: impl Act,
    ) -> &mut Item {
        let (name, face, act) = (name.to_owned(), Box::new(face), Box::new(act));
        self.items.push_mut(Item { name, rect, face, act, adjusts: false, note: String::new() })
    }

    /// The nearest item that lies `way` from this one. From the last, that is the first again.
    pub fn neighbour(&self, from: usize, way: Vec2) -> usize {
        let Some(here) = self.items.get(from).map(|item| item.rect) else { return 0 };
        let cost = |item: &Item| {
            let away = item.rect.centre() - here.centre();
            let clear = (away.abs() - (item.rect.size + here.size) / 2.0).max(Vec2::ZERO);
            let (ahead, aside) = (away.dot(way), (clear * way.perp()).length());
            let lap = match ahead > 1.0 && (away * way).length() >= (here.size * way).length() / 2.0
            {
                true => 0.0,
                false if ahead < -1.0 && aside == 0.0 => 1e4,
                false => return None,
            };
            // Sideways, only items in the same row count.
            let in_line = way.x == 0.0 || aside == 0.0;
            in_line.then_some(lap + ahead + 3.0 * aside + 0.01 * away.perp_dot(way).abs())
        };
        let costs =
            self.items.iter().enumerate().filter_map(|(index, it)| Some((cost(it)?, index)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from, |(_, index)| index)
    }
}

impl Item {
    pub fn noted(&mut self, note: impl Into<String>) {
        self.note = note.into();
    }
}
