//! Asking before work is lost.

/// What the user wants done with changes that are not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    /// Save them, and go on.
    Save,
    /// Go on without them.
    Discard,
    /// Do not go on.
    Cancel,
}

impl Unsaved {
    /// Shows the question about the document called `title`. Call it in each frame until it gives an answer.
    pub fn ask(context: &egui::Context, title: &str) -> Option<Self> {
        let answers =
            [("Save them", Self::Save), ("Discard them", Self::Discard), ("Cancel", Self::Cancel)];
        let modal = egui::Modal::new(egui::Id::unique("unsaved")).show(context, |ui| {
            ui.label(format!("{title} has changes that are not saved."));
            ui.add_space(8.0);
            ui.horizontal(|ui| answers.map(|(label, it)| ui.button(label).clicked().then_some(it)))
                .inner
        });
        modal.inner.into_iter().flatten().next().or(modal.should_close().then_some(Self::Cancel))
    }
}
