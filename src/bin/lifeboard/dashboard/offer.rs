//! An *offer* says that a layer takes some actions, and whether they have a hint or a button.

use super::input::Action;

/// Some actions that a layer takes, and how the screen shows them.
#[derive(Clone, Copy)]
pub struct Offer {
    pub actions: &'static [Action],
    pub place: OfferPlace,
    /// The word on the hint or the button.
    pub word: &'static str,
    /// What the button does here, if the key table's sentence for the action would mislead.
    pub tip: Option<&'static str>,
    /// Why the actions can't be used just now. The menu shows this, and so does pressing their
    /// keys.
    pub obstacle: Option<&'static str>,
    /// Whether the button stands for a tool that is in use.
    pub is_on: bool,
}

/// Where an offer is shown. A *hint* is a key with a word, on the line at the foot of the screen.
#[derive(Clone, Copy, PartialEq)]
pub enum OfferPlace {
    /// Only the menu and the help show it.
    Nowhere,
    /// Hints are shown in the order in which they are offered, as far as there is room.
    Hint,
    /// A hint that stays at the end of the line, however little room there is.
    Pinned,
    /// It is shown among the buttons of a pop-up or of a tool bar. If there is no room for it
    /// there, it is a hint.
    Button,
}

/// Makes an offer that has neither a hint nor a button. Its keys work all the same.
pub const fn unshown(actions: &'static [Action]) -> Offer {
    Offer { actions, place: OfferPlace::Nowhere, word: "", tip: None, obstacle: None, is_on: false }
}

/// Makes an offer that is shown as a hint, if there is room.
pub const fn hint(actions: &'static [Action], word: &'static str) -> Offer {
    Offer { place: OfferPlace::Hint, word, ..unshown(actions) }
}

/// Makes an offer whose hint stays however little room there is.
pub const fn pinned(actions: &'static [Action], word: &'static str) -> Offer {
    Offer { place: OfferPlace::Pinned, word, ..unshown(actions) }
}

/// Makes an offer that is shown as a button.
pub const fn button(action: &'static [Action; 1], word: &'static str) -> Offer {
    Offer { place: OfferPlace::Button, word, ..unshown(action) }
}

pub const CLOSE: Offer = button(&[Action::Cancel], "Close");
pub const MENU: Offer = pinned(&[Action::Menu], "menu");

impl Offer {
    /// Returns the same offer, but without its hint or button unless `is_due` is true. Its keys
    /// work either way.
    pub fn shown_if(self, is_due: bool) -> Self {
        Self { place: if is_due { self.place } else { OfferPlace::Nowhere }, ..self }
    }

    /// Returns the same offer, but disabled if `is_in_the_way` is true. `why` is the sentence that
    /// tells the user the reason. If the offer is disabled already, it keeps its earlier reason.
    pub fn disabled_if(self, is_in_the_way: bool, why: &'static str) -> Self {
        self.disabled_by(is_in_the_way.then_some(why))
    }

    /// Returns the same offer, but disabled if there is an `obstacle`.
    pub fn disabled_by(self, obstacle: Option<&'static str>) -> Self {
        Self { obstacle: self.obstacle.or(obstacle), ..self }
    }

    pub const fn with_tip(self, tip: &'static str) -> Self {
        Self { tip: Some(tip), ..self }
    }

    pub fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }
}
