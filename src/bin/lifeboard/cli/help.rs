//! The text that follows the flags in each `--help`, and in the man page. A test runs every
//! example.

/// Expands to the list of seeds. It is a macro so that `concat!` can join it to the examples.
macro_rules! seeds {
    () => {
        "\
        A SEED is any of:
  '(0,1)|(0,2)'                 live cells
  glider, 'Gosper glider gun'   a built-in pattern; see `lifeboard patterns`
  soup, soup:42, soup:42:16x16  random cells; the number makes them repeatable
  apg:ID, apg:ID:D8_1           a soup of `lifeboard search`, or of apgsearch
  'bo$2bo$3o!', xq4_153         RLE, or an apgcode
  text:HELLO                    words, written in cells
  puzzle:2, mine.puzzle         a puzzle to play; see `lifeboard puzzles`
  a file, or - for stdin        RLE, a picture, Life 1.05 or 1.06, macrocell,
                                MCell, PBM, PNG or zip
  a folder                      the dashboard lists its files

"
    };
}

pub const DASHBOARD: &str = concat!(
    seeds!(),
    "\
Examples:
  # Watch a glider. In the dashboard, ? lists the keys and q quits.
  lifeboard glider
  # Run three cells for ten generations, and then pause.
  lifeboard '(0,1)|(1,1)|(2,1)' -g 10
  # Watch random cells under another rule, inside walls.
  lifeboard soup --rule HighLife --edges dead"
);

pub const RUN: &str = concat!(
    seeds!(),
    "\
Examples:
  # Print each of a glider's first four steps.
  lifeboard run glider -g 4 --every 1
  # Count the cells after a trillion generations.
  lifeboard run R-pentomino -g 1e12 --format csv
  # Save a pattern file, and then make an animation of it.
  lifeboard run gosper -o gun.rle
  lifeboard run gun.rle -g 30 --every 1 -o gun.gif
  # Make a worksheet for a class, and a page with the answers.
  lifeboard run glider -g 3 --worksheet -o sheet.png"
);

pub const ANALYZE: &str = concat!(
    seeds!(),
    "\
Examples:
  # Say when the R-pentomino settles, and list what it leaves.
  lifeboard analyze R-pentomino
  # Give the period, the speed and the other facts of a spaceship.
  lifeboard analyze copperhead --json
  # Print a line of JSON for each seed in a list.
  lifeboard run glider --format coords -o seeds.txt
  lifeboard analyze --each seeds.txt"
);

pub const CATALYSTS: &str = concat!(
    seeds!(),
    "\
Examples:
  # List the places where an eater survives being hit by a glider.
  lifeboard catalysts glider eater
  # Try two parts against the first ten generations of a reaction.
  lifeboard catalysts R-pentomino block boat -g 10 --json"
);

pub const SEARCH: &str = "\
Examples:
  # Count what a thousand soups leave. Without --soups it goes on until Ctrl-C.
  lifeboard search --soups 1000
  # Search two ranges of symmetric soups, and add up the results.
  lifeboard search --root demo --symmetry D8_1 --soups 50 -o a.json
  lifeboard search --root demo --symmetry D8_1 --from 50 --soups 50 -o b.json
  lifeboard search --merge a.json b.json";

pub const PARENT: &str = concat!(
    seeds!(),
    "\
Examples:
  # Find a few cells that become an R-pentomino.
  lifeboard parent R-pentomino
  # Make an animation in which a word forms out of noise.
  lifeboard parent text:Hi -g 2 -o hi.gif"
);

pub const FIND: &str = "\
A TEMPLATE is a file, a text or - for stdin, with rows of . for dead, O for alive
and ? for unknown. In a text, / ends a row.

Examples:
  # List every still life that fits in a box of 4x4.
  lifeboard find 4x4 --count all
  # Find a spaceship that goes one cell up in three generations.
  lifeboard find 16x5 --period 3 --move 0,-1
  # Complete three cells to a still life.
  lifeboard find '?????/?OOO?/?????/?????/?????'";

pub const COLLIDE: &str = concat!(
    seeds!(),
    "\
Examples:
  # List the 71 collisions of two gliders.
  lifeboard collide glider glider
  # Find the lane in which a glider takes a beehive away.
  lifeboard collide beehive glider --makes nothing"
);

pub const SYNTHESIZE: &str = concat!(
    seeds!(),
    "\
Examples:
  # Find two gliders that leave an eater.
  lifeboard synthesize eater
  # Make an animation of three gliders that leave a pentadecathlon.
  lifeboard synthesize pentadecathlon -o made.gif"
);

pub const PATTERNS: &str = "\
Examples:
  # List the guns.
  lifeboard patterns gun
  # List every pattern for a script.
  lifeboard patterns --json";

pub const PUZZLES: &str = "\
To play, press W in the dashboard. A puzzle's file is a seed too, and `lifeboard run FILE` checks it.

Such a file has the lines puzzle:, task:, goal:, budget: and board:, and may have par:, answer:, lesson: and rule:.
Below board: come rows of . for dead, O for alive, ? for a cell that may be added and @ for one that may be removed.
The goal is still, oscillator, spaceship, stop, extinct, keep, parent, grow or last. The built-in puzzles show each.

Examples:
  # List the puzzles, and play the second.
  lifeboard puzzles
  lifeboard puzzle:2
  # Take one as a model for your own.
  lifeboard puzzles blink > mine.puzzle";

pub const RULES: &str = "\
Examples:
  # List the rules, and run random cells under one of them.
  lifeboard rules
  lifeboard run soup:1 --rule Maze -g 20
  # Include the rule files in this folder.
  lifeboard rules --rules . --json";

pub const CONFIG: &str = "\
The dashboard reads ~/.config/lifeboard/config.toml, or the file that --config names.

Examples:
  # Save the defaults to a file that you can then change.
  lifeboard config > config.toml";

pub const COMPLETIONS: &str = "\
Examples:
  # Save the script for bash. `source lifeboard.bash` turns it on.
  lifeboard completions bash > lifeboard.bash";

pub const MANUAL: &str = "\
Examples:
  # Save the page. `man ./lifeboard.1` shows it.
  lifeboard manual > lifeboard.1";
