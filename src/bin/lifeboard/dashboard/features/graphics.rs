//! Lets the user choose how the board is drawn, while the dashboard runs. The choice is not
//! remembered, since the next terminal may not be able to follow it.

use crate::config::{Graphics, Protocol};
use crate::dashboard::context::Context;
use crate::dashboard::menu_item::{MenuGroup, MenuItem};

const MENU_GROUP: MenuGroup = MenuGroup { heading: "Ways to draw the board", kind: "graphics" };

pub fn menu_items() -> impl Iterator<Item = MenuItem> {
    Graphics::ALL.into_iter().map(|(_, graphics)| MenuItem {
        synonyms: "graphics, pixels, images, pictures, renderer, draw",
        ..MenuItem::new(MENU_GROUP, title(graphics), about(graphics), move |context| {
            choose(graphics, context)
        })
    })
}

fn choose(graphics: Graphics, context: &mut Context) {
    if !context.settings.abilities.allows_graphics() {
        return context
            .services
            .tell("Without colour, or with only ASCII, the board is always drawn in text");
    }
    context.settings.config.graphics = graphics;
    context.set_layout(context.settings.layout);
    context.services.tell(format!(
        "The board is now drawn in: {}",
        title(context.settings.abilities.graphics(graphics))
    ));
}

fn title(graphics: Graphics) -> &'static str {
    match graphics {
        Graphics::Auto => "Automatic graphics",
        Graphics::Text => "Text",
        Graphics::Octants => "Text with octants",
        Graphics::Sextants => "Text with sextants",
        Graphics::Pixels(Protocol::Kitty) => "Pixels by kitty",
        Graphics::Pixels(Protocol::Sixel) => "Pixels by sixel",
        Graphics::Pixels(Protocol::Iterm2) => "Pixels by iTerm2",
    }
}

fn about(graphics: Graphics) -> &'static str {
    match graphics {
        Graphics::Auto => "Draws the board in the best way that the terminal has said it knows.",
        Graphics::Text => {
            "Draws the board in half blocks and braille, which works on any terminal."
        }
        Graphics::Octants => {
            "Draws small cells as solid blocks, eight to a character. The terminal or its font \
             must have them."
        }
        Graphics::Sextants => {
            "Draws small cells as solid blocks, six to a character. More terminals have these than \
             octants."
        }
        Graphics::Pixels(Protocol::Kitty) => {
            "Draws the board in real pixels, in kitty, Ghostty or Konsole."
        }
        Graphics::Pixels(Protocol::Sixel) => {
            "Draws the board in real pixels, in foot, Windows Terminal, Konsole or xterm as a \
             VT340."
        }
        Graphics::Pixels(Protocol::Iterm2) => {
            "Draws the board in real pixels, in WezTerm, or in iTerm2 once it has your permission."
        }
    }
}
