//! Every earlier and later version of a text, as only what differs.

/// What turns one version into another: between so many bytes at the start and at the end, it has `middle`.
struct Splice {
    kept: [usize; 2],
    middle: String,
}

impl Splice {
    fn between(from: &str, to: &str) -> Self {
        let start = to
            .floor_char_boundary(from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count());
        let ends = from[start..].bytes().rev().zip(to[start..].bytes().rev());
        let end = to.ceil_char_boundary(to.len() - ends.take_while(|(a, b)| a == b).count());
        Self { kept: [start, to.len() - end], middle: to[start..end].to_owned() }
    }

    fn apply(&self, text: &str) -> String {
        [&text[..self.kept[0]], &self.middle, &text[text.len() - self.kept[1]..]].concat()
    }
}

pub struct History {
    present: String,
    /// The way back, and the way forward again.
    steps: [Vec<Splice>; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Back,
    Forward,
}

impl History {
    pub fn new(text: &str) -> Self {
        Self { present: text.to_owned(), steps: Default::default() }
    }

    /// Makes `text` the present version, if it is a new one.
    pub fn record(&mut self, text: &str) {
        if text != self.present {
            self.steps[Way::Back as usize].push(Splice::between(text, &self.present));
            self.steps[Way::Forward as usize].clear();
            text.clone_into(&mut self.present);
        }
    }

    pub fn present(&self) -> &str {
        &self.present
    }

    pub fn can_go(&self, way: Way) -> bool {
        !self.steps[way as usize].is_empty()
    }

    pub fn go(&mut self, way: Way) -> Option<&str> {
        let other = self.steps[way as usize].pop()?.apply(&self.present);
        self.steps[1 - way as usize].push(Splice::between(&other, &self.present));
        self.present = other;
        Some(&self.present)
    }
}
