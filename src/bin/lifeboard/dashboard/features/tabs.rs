//! Opening, closing and choosing tabs.

use lifeboard::life::Pattern;
use lifeboard::seed::Placement;

use crate::dashboard::context::Context;
use crate::dashboard::document::{Loaded, Scene};
use crate::dashboard::input::Action::*;
use crate::dashboard::offer::{Offer, hint, unshown};
use crate::dashboard::workspace::{MOST_TABS, TOO_MANY_TABS};

pub fn offers(context: &Context) -> [Offer; 5] {
    let with_room = |offer: Offer| {
        offer.disabled_if(context.workspace.tabs.count() >= MOST_TABS, TOO_MANY_TABS)
    };
    let has_been_closed = context.workspace.closed_tab.is_some();
    let among_several = |offer: Offer| {
        offer.disabled_if(context.workspace.tabs.count() == 1, "There is only one board.")
    };
    [
        among_several(hint(&[NextTab], "next tab")),
        among_several(hint(&[CloseTab], "close")),
        among_several(unshown(&[PreviousTab])),
        with_room(unshown(&[NewTab])),
        with_room(unshown(&[ReopenTab])).disabled_if(!has_been_closed, "No tab has been closed."),
    ]
}

/// Opens a new tab. The new board is empty, and has the rule and the edges of the present one.
pub fn open(context: &mut Context) {
    context.services.on_the_board(|context| {
        let present = context.timeline().snapshot();
        let like_it = Placement {
            rule: present.rule.clone(),
            space: present.board.space(),
            ..context.placement()
        };
        match like_it.place(&Pattern::default().into()) {
            Ok(start) => {
                let document = context
                    .new_document(Loaded { scene: Scene::of(start.snapshot.clone()), start });
                context.add_tab(document);
            }
            Err(error) => context.services.complain(&error),
        }
    });
}

pub fn close(context: &mut Context) {
    context.services.on_the_board(|context| {
        context.close_tab();
        context
            .services
            .tell("The tab is closed. To get it back, choose Reopen the tab in the menu");
    });
}

pub fn reopen(context: &mut Context) {
    context.services.on_the_board(|context| {
        if let Some(document) = context.workspace.closed_tab.take() {
            context.add_tab(document);
        }
    });
}

pub fn next(context: &mut Context) {
    go_round_by(1, context);
}

pub fn previous(context: &mut Context) {
    go_round_by(context.workspace.tabs.count() - 1, context);
}

/// Goes so many tabs to the right, and on from the first after the last.
fn go_round_by(steps: usize, context: &mut Context) {
    let tabs = &context.workspace.tabs;
    let index = (tabs.current + steps) % tabs.count();
    context.services.on_the_board(move |context| context.go_to_tab(index));
}

#[cfg(test)]
mod tests {
    use crate::dashboard::tests::*;

    #[test]
    fn each_tab_has_its_own_rule_time_and_undo_and_they_share_the_clipboard() {
        let mut board = on_the_plane("glider");
        let first = board.lacks("Close").answer("g", "8").press("y").cells();
        board.press("ctrl-n").answer("R", "HighLife").press("V enter");
        insta::assert_snapshot!(board.screen());
        assert_eq!((board.figures(), board.rule().as_str()), ((0, 5), "B36/S23"));
        board.click(" 1 glider ").press("u").shows("nothing to undo");
        assert_eq!((board.cells(), board.figures().0, board.rule().as_str()), (first, 8, "B3/S23"));
        assert_eq!(board.press("b").figures().0, 7);
        assert_eq!(board.press("} u").figures(), (0, 0));
    }

    #[test]
    fn any_tab_can_be_closed_and_the_last_closed_reopened() {
        for (steps_back, left, shown) in [(0, [4, 5], 5), (1, [4, 6], 4), (2, [5, 6], 5)] {
            let mut board = on_the_plane("block");
            board.press("ctrl-n").answer("/", "boat").press("ctrl-n").answer("/", "ship");
            (0..steps_back).for_each(|_| _ = board.press("{"));
            assert_eq!(
                (board.press("ctrl-w").tab_populations(), board.figures().1),
                (left.into(), shown)
            );
            assert_eq!(board.answer(":", "reopen the tab").figures().1, 6 - steps_back);
            board.press("ctrl-w ctrl-w").lacks("Close").press("ctrl-w").shows("only one board");
        }
    }
}
