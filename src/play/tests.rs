//! Checks the games against a naive step, and the built-in puzzles against every attempt that could
//! beat their par.

use super::*;
use crate::engine::Resources;
use crate::life::{Cause, Cells, Goal, Point, Puzzle, Rect, Rule};

fn verdict(puzzle: &Puzzle, attempt: &Cells) -> Verdict {
    puzzle.judge(attempt, &Resources::default()).unwrap()
}

/// Returns every choice of `count` of the `cells`.
fn choices(cells: &[Point], count: usize) -> Vec<Vec<Point>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let starting_at = |first: usize| {
        let rests = choices(&cells[first + 1..], count - 1).into_iter();
        rests.map(move |rest| [&[cells[first]], &rest[..]].concat())
    };
    (0..cells.len()).flat_map(starting_at).collect()
}

#[test]
fn every_par_is_reached_by_the_answer_and_not_by_doing_nothing() {
    for BuiltInPuzzle { puzzle, .. } in BuiltInPuzzle::all() {
        let score = verdict(puzzle, puzzle.answer.as_ref().unwrap()).score;
        assert_eq!(score, Some(puzzle.score_of_the_par()), "{}", puzzle.name);
        assert_eq!(verdict(puzzle, &puzzle.cells).score, None, "{}", puzzle.name);
        assert!(puzzle.frame.width <= 12 && puzzle.frame.height <= 7, "{}", puzzle.name);
    }
}

#[test]
fn no_puzzle_is_won_with_fewer_cells_than_its_par() {
    let puzzles = BuiltInPuzzle::all().iter().map(|it| &it.puzzle);
    for puzzle in puzzles.filter(|it| !matches!(it.goal, Goal::Last { .. })) {
        let area = Vec::from_iter(puzzle.area.points());
        for change in (1..puzzle.par as usize).flat_map(|count| choices(&area, count)) {
            let attempt = puzzle.cells.differences(&Cells::from_points(change));
            assert_eq!(verdict(puzzle, &attempt).score, None, "{}", puzzle.name);
        }
    }
}

/// Judges a `picture` of 8 by 5 cells by the lines of a `goal`.
fn judged(goal: &str, picture: &str) -> Verdict {
    let rows = |picture: &str| picture.replace(' ', "\n");
    let area = rows(&["????????"; 5].join(" "));
    let text =
        format!("puzzle: A\ntask: B\nbudget: 40\nboard:\n{area}\nanswer:\n{}\n", rows(picture));
    let puzzle: Puzzle = format!("{text}goal: {goal}").parse().unwrap();
    verdict(&puzzle, puzzle.answer.as_ref().unwrap())
}

#[test]
fn each_goal_is_judged_by_what_becomes_of_the_cells() {
    let block = "OO...... OO...... ........ ........ ........";
    let corner = "OO...... O....... ........ ........ ........";
    let pair = "OO...... ........ ........ ........ ........";
    let tee = "OOO..... .O...... ........ ........ ........";
    let glider_and_block = "OO....O. OO.....O .....OOO ........ ........";
    let glider = "......O. .......O .....OOO ........ ........";
    let with_target = |goal: &str| format!("{goal}\ntarget:\n{}", block.replace(' ', "\n"));
    for (goal, winner, loser, words_of_the_loss) in [
        ("still", corner, pair, "Every cell is dead by generation 1."),
        ("still\ngenerations: 0", block, corner, "changed on the way"),
        ("oscillator", tee, glider_and_block, "with 1 spaceship in flight"),
        ("oscillator\nrule: Life:T20,20", tee, glider, "for ever"),
        ("oscillator\nperiod: 2\ngenerations: 9", tee, block, "It never changes."),
        ("spaceship", glider_and_block, tee, "From generation 9 it repeats every 2 generations."),
        ("spaceship\nrule: Life:T20,20", glider, block, "never changes"),
        ("stop", tee, glider, "It flies on for ever."),
        ("stop\nrule: Life:P12,12\ngenerations: 8", block, glider, "you have until generation 8."),
        ("extinct", pair, block, "never changes"),
        ("grow\npopulation: 20\ngenerations: 8", tee, glider, "5 cells at most, and needs 20"),
        ("last\ngenerations: 9", tee, corner, "over after 1 generation, and must last 9"),
        (&with_target("parent"), corner, glider_and_block, "has 5 cells too many"),
        (&with_target("keep"), glider_and_block, tee, "The target is lost."),
    ] {
        assert!(judged(goal, winner).score.is_some(), "{goal}: {:?}", judged(goal, winner));
        let Verdict { score, words, .. } = judged(goal, loser);
        assert!(score.is_none() && words.contains(words_of_the_loss), "{goal}: {words}");
    }
}

#[test]
fn an_attempt_must_keep_to_the_area_and_the_budget() {
    let puzzle = &BuiltInPuzzle::find("STAY_PUT").unwrap().puzzle;
    let refusal = |change: Rect| {
        let attempt = puzzle.cells.differences(&Cells::filled(change));
        puzzle.judge(&attempt, &Resources::default()).unwrap_err().to_string()
    };
    assert_eq!(refusal(Rect::new(-1, -1, 1, 1)), "(-1,-1) is outside the marked area");
    assert_eq!(refusal(Rect::new(-2, -2, 2, 1)), "at most 1 cell may be changed");
}

#[test]
fn a_wrong_answer_in_a_file_is_reported_at_its_place() {
    let text = BuiltInPuzzle::find("2").unwrap().text;
    let line = text.lines().position(|line| line == "answer:").unwrap() + 1;
    for (row, cause) in [
        ("OO..\n....", "this answer does not reach the goal. Every cell is dead by generation 1."),
        ("OOO.\n.O..", "this answer has 4 cells, and the par is 3"),
        ("OOO.\nOOO.", "this answer is not allowed: at most 5 cells may be changed"),
    ] {
        let puzzle: Puzzle = text.replace("OOO.\n....", row).parse().unwrap();
        let error = puzzle.check_the_answer(&Resources::default()).unwrap_err();
        assert!(
            error.to_string().starts_with(&format!("line {line}, column 1: {cause}")),
            "{error}"
        );
    }
}

#[test]
fn each_endless_puzzle_can_be_won_at_par_and_is_the_same_every_time() {
    let resources = Resources::default();
    for number in (0..20).chain([u64::MAX]) {
        let puzzle = Puzzle::find_a_parent(number, &resources).unwrap();
        puzzle.check_the_answer(&resources).unwrap();
        assert!(puzzle.par <= 9);
        assert_eq!(verdict(&puzzle, puzzle.goal.target().unwrap()).score, None);
        assert_eq!(puzzle, Puzzle::find_a_parent(number, &resources).unwrap());
    }
}

#[test]
fn the_answer_of_a_round_follows_from_counting_neighbours() {
    let rules =
        [("Life", "3", "23"), ("B36/S23", "36", "23"), ("B2/S", "2", ""), ("B02/S1", "02", "1")];
    for ((rule, birth, survival), number) in rules.into_iter().cycle().zip(0..100) {
        let level = Level::ALL[number as usize % Level::ALL.len()];
        let round = Round::new(&rule.parse().unwrap(), level, number).unwrap();
        let now = round.now.board.cells();
        let lives = |&cell: &Point| {
            let count = Point::AROUND.iter().filter(|&&by| now.contains(cell + by)).count();
            assert_eq!(usize::from(round.live_neighbours(cell)), count);
            if now.contains(cell) { survival } else { birth }.contains(&count.to_string())
        };
        let marked = Cells::from_points(round.asked.points().filter(lives));
        assert_eq!(round.mistakes(&marked), []);
        let slip = round.asked.corner();
        assert_eq!(round.mistakes(&marked.differences(&Cells::from_points([slip]))), [slip]);
    }
}

#[test]
fn single_cells_show_every_part_of_the_rule_about_equally_often() {
    use Cause::*;
    let cause_in =
        |number| Round::new(&Rule::conway(), Level::OneCell, number).unwrap().cause(Point::ORIGIN);
    let causes = Vec::from_iter((0..200).map(cause_in));
    for cause in [Underpopulation, Overcrowding, Survival, Reproduction, StaysDead] {
        assert!(causes.iter().filter(|&&it| it == cause).count() > 25, "{cause:?}");
    }
}

#[test]
fn rounds_take_any_rule_that_has_causes() {
    let round = |rule: &str| Round::new(&rule.parse().unwrap(), Level::SixCells, 1);
    for rule in ["LifeHistory", "B2/S34H", "B2-a/S12", "W30", "B/S", "B1/S1V"] {
        assert!(round(rule).is_ok(), "{rule}");
    }
    assert_eq!(round("Brian's Brain").unwrap_err().to_string(), Round::NEEDS_CAUSES);
}

#[test]
fn an_attempt_that_explodes_loses() {
    let text = "puzzle: A\ntask: B\nrule: B1/S1\ngoal: extinct\nbudget: 1\nboard:\nOO.\n..?";
    let puzzle: Puzzle = text.parse().unwrap();
    let resources = Resources::default().with_memory(1 << 20);
    let verdict = puzzle.judge(&puzzle.area.union(&puzzle.cells), &resources);
    assert_eq!(verdict.unwrap().words, "It grows too large to be followed to its end.");
}
