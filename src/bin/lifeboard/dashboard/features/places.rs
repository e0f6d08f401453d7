//! The prompts for going to a cell by its coordinates, and for giving names to cells.
//! A named cell is a *mark*.

use lifeboard::life::Error;
use lifeboard::life::text::{printable, quoted};

use crate::dashboard::context::Context;
use crate::dashboard::document::Mark;
use crate::dashboard::widgets::{Prompt, place_prompt};

const LONGEST_NAME: usize = 40;

/// Asks for a place, and takes the view there. The cursor goes there too, if there is one.
pub fn open(context: &mut Context) {
    let title =
        if context.workspace.document.cursor.is_some() { "Put the cursor at" } else { "Look at" };
    let present = context.workspace.place_in_focus();
    place_prompt::ask(title, present, context, |cell, context| {
        context.workspace.document.visit(cell)
    });
}

/// Asks for a name for the cell at the cursor or, with no cursor, in the middle of the view. The
/// first letter that is not in use is suggested.
pub fn mark(context: &mut Context) {
    let cell = context.timeline().space().wrap(context.workspace.place_in_focus());
    let taken = &context.timeline().run().marks;
    let is_free = |letter: &String| !taken.iter().any(|it| it.is_called(letter));
    let offer = ('A'..='Z').map(String::from).find(is_free);
    let advice = format!("Type a name for {cell}. If another place has that name, it loses it.");
    let mut prompt =
        Prompt::new("Mark this place", &offer.unwrap_or_default(), advice, move |context, name| {
            if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
                return Err(Error::invalid(format!(
                    "a name has from 1 to {LONGEST_NAME} characters"
                )));
            }
            context.annotate(|run| {
                run.marks.retain(|it| !it.is_called(name));
                run.is_marked_by_the_user = true;
                run.marks.push(Mark::new(printable(name), cell));
            });
            Ok(())
        });
    prompt.verb = "Mark";
    context.services.open(prompt);
}

pub fn forget(context: &mut Context) {
    let choices = place_prompt::marks(context.timeline(), "");
    let newest = choices.first().map_or("", |it| &it.0);
    let mut prompt = Prompt::new(
        "Remove a mark",
        newest,
        "Which place is to lose its name?",
        |context, name| {
            let at = context.timeline().run().marks.iter().position(|it| it.is_called(name));
            let at =
                at.ok_or_else(|| Error::invalid(format!("no place is called {}", quoted(name))))?;
            context.annotate(|run| {
                run.marks.remove(at);
                run.is_marked_by_the_user = true;
            });
            Ok(())
        },
    );
    prompt.choices = choices;
    prompt.narrowing =
        Some(Box::new(|context, text| place_prompt::marks(context.timeline(), text)));
    prompt.verb = "Remove";
    context.services.open(prompt);
}

#[cfg(test)]
mod tests {
    use lifeboard::life::Point;

    use crate::dashboard::tests::*;

    #[test]
    fn the_view_the_cursor_and_a_stamp_go_to_a_typed_place() {
        let mut board = on_the_plane("(0,0)");
        assert_eq!(board.answer("G", "100,200").document().camera.centre(), Point::new(100, 200));
        assert_eq!(board.answer("g", "(-5, 7)").document().camera.centre(), Point::new(-5, 7));
        board.press("e").answer("G", "30 -4").press("space esc");
        board.float("block").answer("G", "(900,900)").shows("(900,900)").press("enter");
        assert_eq!(board.cells(), "(30,-4)|(0,0)|(900,900)|(901,900)|(900,901)|(901,901)");
        dashboard("board = '9x9'\nedges = 'dead'").answer("G", "50,0").shows("lies beyond");
    }

    #[test]
    fn a_letter_that_is_in_use_in_either_case_is_not_suggested() {
        let mut board = on_the_plane("block");
        board.answer("'", "a").press("' enter");
        let names = board.timeline().run().marks.iter().map(|it| it.name.as_str());
        assert_eq!(Vec::from_iter(names), ["a", "B"]);
    }

    #[test]
    fn marks_move_and_turn_with_a_selection() {
        // The mark `tip` is on the cell at the end of the long arm, and `far` is outside.
        for config in ["board = 'plane'", "board = '9x7'", "board = 'plane'\nrule = 'B2/S34H'"] {
            for keys in ["r", "f", "F", "r r f", "m right right right enter", "m r f down enter"] {
                let seed = "(0,0)|(0,1)|(1,0)|(2,0)|(3,0)";
                let mut board = dashboard(&format!("{config}\nseed = '{seed}'"));
                board.press("e").answer("G", "3,0").answer("'", "tip");
                board.answer("G", "-3,-3").answer("'", "far").press("a").press(keys);
                let [tip, far] = [0, 1].map(|at| board.timeline().run().marks[at].cell);
                let cells = &board.timeline().snapshot().board;
                let touching = Point::AROUND.into_iter().filter(|&by| cells.is_alive(tip + by));
                assert!(cells.is_alive(tip) && touching.count() == 1, "{config}: {keys}");
                assert_eq!(far, Point::new(-3, -3));
                for _ in 0..3 {
                    board.press("u");
                    if board.cells() == "(0,0)|(1,0)|(2,0)|(3,0)|(0,1)" {
                        break;
                    }
                }
                assert_eq!(board.timeline().run().marks[0].cell, Point::new(3, 0));
            }
        }
    }

    #[test]
    fn a_mark_stays_on_its_cell_when_the_cells_are_carried_to_another_board() {
        let mut board = on_the_plane("(500,500)|(501,500)|(502,500)");
        board.answer("G", "502,500").answer("'", "end").answer(":", "walls");
        assert_eq!(board.timeline().run().marks[0].cell, Point::new(1, 0));
        assert_eq!(board.cells(), "(-1,0)|(0,0)|(1,0)");
    }

    /// `g` asks for a generation. `100,200` is one, with a comma between its thousands, while
    /// `10,20` can only be a place.
    #[test]
    fn go_to_says_when_a_generation_could_be_a_place() {
        let mut board = on_the_plane("block");
        assert_eq!(
            board.press("g").write("100,200").shows("(100,200)").press("enter").figures().0,
            100_200
        );
        assert_eq!(board.answer("g", "10,20").document().camera.centre(), Point::new(10, 20));
    }

    /// Opens a block with 1,550 labels in rows to its right, of which the first two share a name.
    fn with_many_labels(folder: &std::path::Path) -> HeadlessDashboard {
        let name = |at: i64| if at < 2 { "twin".into() } else { format!("gate {at}") };
        let label =
            |at| format!("#C [[ LABEL {} {} 4 \"{}\" ]]\n", at % 50 * 9, at / 50 * 5, name(at));
        let text = format!(
            "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!\n{}",
            String::from_iter((0..1550).map(label))
        );
        let path = folder.join("labels.rle");
        std::fs::write(&path, text).unwrap();
        on_the_plane(&path.display().to_string())
    }

    #[test]
    fn labels_are_drawn_as_far_as_there_is_room_and_are_found_by_a_part_of_their_name() {
        let folder = tempfile::tempdir().unwrap();
        let mut board = with_many_labels(folder.path());
        board.press("i").lacks("LABEL").press("esc");
        board.press("G").write("ate 777").shows("gate 777  (243,75)").press("enter");
        assert_eq!(board.shows("▾gate 777").document().camera.centre(), Point::new(243, 75));
        insta::assert_snapshot!(board.press("[ [ [").screen());
        // From far out they would bury the pattern.
        let from_far_out = board.press("[ [ [").screen();
        assert!(from_far_out.matches('▾').count() < 10, "{from_far_out}");
        let mut next_twin = || board.answer("G", "twin").document().camera.centre().x;
        assert_eq!([next_twin(), next_twin(), next_twin()], [0, 9, 0]);
    }

    #[test]
    fn a_mark_moves_without_the_others_of_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let mut board = with_many_labels(folder.path());
        board.press("e a m down enter");
        let twins = [0, 1].map(|at| board.timeline().run().marks[at].cell);
        assert_eq!(twins, [Point::new(0, 1), Point::new(9, 0)]);
    }

    #[test]
    fn a_mark_stays_by_its_cells_in_every_format() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.rle", "a.cells", "a.lif", "a.mc"] {
            let path = folder.path().join(name).display().to_string();
            let mut board = on_the_plane("(50,50)|(51,50)|(50,51)|(51,51)");
            board
                .answer("G", "53,49")
                .answer("'", "in, (1)")
                .shows("in, (1)")
                .answer("ctrl-s", &path);
            board.press("u").lacks("in, (1)");
            let mut opened = on_the_plane(&path);
            let corner = opened.timeline().scene().bounds.unwrap().corner();
            assert!(opened.timeline().run().seed.notes.is_empty(), "{name}");
            assert_eq!(
                opened.answer("G", "IN, (1)").document().camera.centre(),
                corner + Point::new(3, -1),
                "{name}"
            );
        }
    }
}
