//! Cups: several races, with points for each.

use super::{Difficulty, MAX_CARS};
use serde::{Deserialize, Serialize};

/// By place.
const POINTS: [u32; MAX_CARS] = [10, 8, 6, 5, 4, 3, 2, 1];

pub struct Cup {
    pub name: &'static str,
    /// By their names in the catalogue.
    pub tracks: [&'static str; 4],
}

pub const CUPS: [Cup; 3] = [
    Cup { name: "Teaspoon Cup", tracks: ["breakfast", "homework", "flower-bed", "bubbles"] },
    Cup { name: "Thimble Cup", tracks: ["break-shot", "sawdust", "toaster", "sprinkler"] },
    Cup { name: "Teapot Trophy", tracks: ["ruler-bridge", "hammer", "pockets", "plughole"] },
];

/// How so many people have fared in one cup, at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub cup: String,
    pub difficulty: Difficulty,
    pub people: usize,
    /// The finishing order of each race so far, by the cars' numbers.
    pub races: Vec<Vec<usize>>,
    /// The best place in which a person has ever finished the cup, from 1.
    pub best_place: Option<usize>,
}

impl Campaign {
    pub fn new(cup: &Cup, difficulty: Difficulty, people: usize) -> Self {
        Self { cup: cup.name.to_owned(), difficulty, people, races: Vec::new(), best_place: None }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.cup, self.difficulty, self.people) == (&other.cup, other.difficulty, other.people)
    }

    /// What a car scored in one race.
    pub fn points(order: &[usize], number: usize) -> u32 {
        let place = order.iter().position(|&other| other == number);
        place.and_then(|place| POINTS.get(place)).copied().unwrap_or(0)
    }

    /// Each car's number and points, the leader first. Of two that are level, the later race decides.
    pub fn table(&self) -> [(usize, u32); MAX_CARS] {
        let scores = |number| self.races.iter().map(move |order| Self::points(order, number));
        let mut table = std::array::from_fn(|index| (index + 1, scores(index + 1).sum()));
        table.sort_by_key(|&(number, points)| {
            std::cmp::Reverse((points, scores(number).next_back()))
        });
        table
    }

    /// Of the best-placed person, from 1.
    pub fn place(&self) -> usize {
        self.table().iter().take_while(|(number, _)| *number > self.people).count() + 1
    }

    pub fn is_finished(&self, cup: &Cup) -> bool {
        self.races.len() >= cup.tracks.len()
    }
}
