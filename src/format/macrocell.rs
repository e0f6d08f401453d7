//! Reads and writes Golly's macrocell format, which is a quadtree with one node on each line. The
//! tree is never expanded into single cells, so a huge regular pattern stays small.
//!
//! The nodes are numbered from 1 in the order of their lines, 0 stands for an empty square, and the
//! last node is the root. A node of level n is a square with a side of 2^n. There are two kinds:
//!
//! ```text
//! .*$..*$***$    a block: 8×8 cells (level 3), with `$` after each row
//! 4 0 1 0 1      a branch: its level, then the numbers of its NW, NE, SW and SE quarters
//! ```
//!
//! A file with more than two states has branches down to level 1, whose quarters are the states of
//! single cells. The format calls a block a leaf, but the program's own `Leaf` is 16×16 (level 4).

use std::io::Write;

use rustc_hash::FxHashMap;

use super::background::{self, Holding};
use super::comments::{self, CommentLine};
use super::limits::{MOST_NODES, ROOT_OFFSET};
use super::reading::Reading;
use super::rule_files::{self, CARRIED_LINE};
use super::source::Source;
use super::stated_rule::{self, Mentions};
use super::{filled_lines, integer};
use crate::life::cells::{FoldedNode, LayeredNode, Leaf, LeafStates, Node, layer_has};
use crate::life::text::strip_keyword;
use crate::life::{Allowance, Cells, Error, Pattern, Point, Result, Rule};

pub const HEADER: &str = "[M2]";
const HIGHEST_LEVEL: i64 = 256;

/// A square of up to 8×8 cells. The cell at (x, y) is bit `8 * y + x`.
type SmallSquare = u64;

/// A node that has been read from one line of the file.
#[derive(Clone, Default)]
struct NodeLine {
    level: u32,
    /// The cells, if the level is below a leaf's.
    block: SmallSquare,
    /// The cells, if the level is a leaf's or higher.
    node: Node,
    /// Whether a later node has this one as a quarter.
    used: bool,
}

pub fn read(source: Source) -> Vec<Result<Reading>> {
    let header = filled_lines(source.text).find(|line| strip_keyword(line, HEADER).is_some());
    Vec::from_iter(header.map(|header| read_from(source, source.from(header))))
}

fn read_from(source: Source, rest: &str) -> Result<Reading> {
    let mut pattern = Pattern::default();
    let mut has_frames = false;
    comments::keep_prose(source, filled_lines(source.before(rest)), &mut pattern)?;
    let comments = filled_lines(rest).filter(|line| line.starts_with('#'));
    for line in comments.clone() {
        has_frames |= strip_keyword(line, "#FRAME").is_some();
        CommentLine::of(line).keep(source, &mut pattern)?;
    }
    stated_rule::heed_any(source, comments, Mentions::OutsideComments, &mut pattern)?;
    let spec = pattern.rule_spec();
    let states =
        spec.rule.states().max(source.options.choice.rule.as_ref().map_or(2, Rule::states));
    let layers = (0..Cells::layers_for(states))
        .map(|index| read_layer(source, rest, MacrocellLayer { index, states }, has_frames));
    pattern.cells = Cells::from_layers(layers.collect::<Result<Vec<_>>>()?);
    pattern.set_rule_spec(spec);
    // The header names the program that wrote the file.
    let header = rest.lines().next().unwrap_or(rest).to_lowercase();
    let by_origin = [("(lifeboard", Holding::TrueCells), ("(golly", Holding::Differences)]
        .into_iter()
        .find_map(|(program, holding)| header.contains(program).then_some(holding));
    background::make_true(source, &mut pattern, by_origin)?;
    Ok(Reading::new("macrocell", None, pattern))
}

/// Says which layer of the cells is being read. `Cells` keeps states in several layers of one bit
/// for each cell, and the nodes are read once for each layer.
#[derive(Clone, Copy)]
struct MacrocellLayer {
    index: usize,
    /// How many states the rule has.
    states: u16,
}

/// Builds the tree of one layer. `rest` is the text from the header on. `has_frames` is whether the
/// file has `#FRAME` lines, in which case it may have nodes that the root does not use.
fn read_layer(
    source: Source,
    rest: &str,
    layer: MacrocellLayer,
    has_frames: bool,
) -> Result<Cells> {
    let text = source.text;
    let allowance = source.allowance();
    // The index of a node is its number, so the first entry is the empty square.
    let mut nodes = vec![NodeLine { used: true, ..NodeLine::default() }];
    for line in filled_lines(rest).skip(1).filter(|line| !line.starts_with('#')) {
        if nodes.len() > MOST_NODES {
            return Err(
                Error::limit("the file is past the limit of 2^22 nodes").at_part(text, line)
            );
        }
        let node = if line.starts_with(['.', '*', '$']) {
            let leaf = read_block(text, line)?;
            NodeLine { block: if layer_has(layer.index, 1) { leaf.block } else { 0 }, ..leaf }
        } else {
            read_branch(text, line, &mut nodes, layer)?
        };
        // The tree is moved by a row at the end, which makes a second one beside it.
        let in_the_trees = if node.node.is_empty() { 0 } else { 2 * Node::BYTES };
        allowance
            .spend(size_of::<NodeLine>() + in_the_trees)
            .map_err(|error| error.at_part(text, line))?;
        nodes.push(node);
    }
    let at_end = |error: Error| error.at(text, text.trim_end().len());
    if nodes.len() == 1
        && filled_lines(rest).next().is_some_and(|header| header.contains(['$', '#']))
    {
        return Err(at_end(Error::invalid(
            "a macrocell file needs its line ends, and they have been lost",
        )));
    }
    let root = nodes.pop().unwrap_or_default();
    if !has_frames && nodes.iter().any(|node| !node.used) {
        return Err(at_end(Error::invalid(
            "the last node does not hold all the others: the file looks cut short",
        )));
    }
    allowance.refund(nodes.len() * size_of::<NodeLine>());
    drop(nodes);
    // A root that is too small to be the root of `Cells` is centred cell by cell.
    let cells = if root.level >= Cells::MIN_LEVEL {
        Cells::from_root(root.node, root.level).map_err(at_end)?
    } else {
        let leaf = if root.level == Leaf::LEVEL {
            root.node.leaf()
        } else {
            leaf_of([root.block, 0, 0, 0])
        };
        let half = (1 << root.level) / 2;
        Cells::from_points(leaf.points().map(|point| point - Point::new(half, half)))
    };
    cells.moved(ROOT_OFFSET).map_err(at_end)
}

/// Reads a line such as `.*$..*$***$`.
fn read_block(text: &str, line: &str) -> Result<NodeLine> {
    let mut block = 0;
    let mut x = 0;
    let mut y = 0;
    for (at, c) in line.char_indices() {
        match c {
            '$' if y < 8 => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                block |= u64::from(c == '*') << (8 * y + x);
                x += 1;
            }
            _ => {
                return Err(Error::invalid(
                    "a leaf is at most 8 rows of 8 `.` or `*`, each ended by `$`",
                )
                .at_part(text, &line[at..]));
            }
        }
    }
    Ok(NodeLine { level: 3, block, ..NodeLine::default() })
}

/// Reads a line such as `4 0 1 0 1`, and notes its quarters among `nodes` as used.
fn read_branch(
    text: &str,
    line: &str,
    nodes: &mut [NodeLine],
    layer: MacrocellLayer,
) -> Result<NodeLine> {
    let invalid = |cause: &str, word: &str| Error::invalid(cause).at_part(text, word);
    let mut words = line.split_whitespace();
    let mut number = |what: &str| {
        let word = words.next().unwrap_or(&line[line.len()..]);
        integer(text, word, what).map(|number| (number, word))
    };
    let level = match number("a node: its level and its four quarters")? {
        (level @ 1..=HIGHEST_LEVEL, _) => level as u32,
        (_, word) => {
            return Err(
                Error::limit(format!("a level is from 1 to {HIGHEST_LEVEL}")).at_part(text, word)
            );
        }
    };
    let mut quarters: [NodeLine; 4] = Default::default();
    for quarter in &mut quarters {
        let (number, word) = number("the number of a node")?;
        if level == 1 {
            if !(0..layer.states.into()).contains(&number) {
                return Err(invalid("this is a cell state that the rule does not have", word));
            }
            quarter.block = layer_has(layer.index, number as u8).into();
            continue;
        }
        let child = usize::try_from(number).ok().and_then(|index| nodes.get_mut(index));
        let child = child
            .ok_or_else(|| invalid(&format!("node {number} has not been defined yet"), word))?;
        if number != 0 && child.level != level - 1 {
            return Err(invalid(
                &format!(
                    "node {number} has level {}, where level {} is needed",
                    child.level,
                    level - 1
                ),
                word,
            ));
        }
        child.used = true;
        *quarter = child.clone();
    }
    if let Some(extra) = words.next() {
        return Err(invalid("a node has only four quarters", extra));
    }
    let blocks = quarters.each_ref().map(|quarter| quarter.block);
    let (block, node) = match level {
        ..Leaf::LEVEL => {
            // In a `SmallSquare`, a shift by `side` moves a quarter to the right, one by `8 * side`
            // moves it down, and one by `9 * side` does both.
            let side = 1 << (level - 1);
            (
                blocks[0] | blocks[1] << side | blocks[2] << (8 * side) | blocks[3] << (9 * side),
                Node::EMPTY,
            )
        }
        Leaf::LEVEL => (0, Node::from_leaf(leaf_of(blocks))),
        _ => (0, Node::join(quarters.map(|quarter| quarter.node))),
    };
    Ok(NodeLine { level, block, node, used: false })
}

/// Joins four blocks, in the order NW, NE, SW, SE, into a leaf. `blocks_of` does the reverse.
fn leaf_of(blocks: [SmallSquare; 4]) -> Leaf {
    let rows = blocks.map(SmallSquare::to_le_bytes);
    Leaf::from_rows(|y| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]))
}

fn blocks_of(leaf: Leaf) -> [SmallSquare; 4] {
    let block = |quarter: usize| {
        std::array::from_fn(|y| leaf.row(quarter / 2 * 8 + y).to_le_bytes()[quarter % 2])
    };
    std::array::from_fn(|quarter| SmallSquare::from_le_bytes(block(quarter)))
}

pub fn write(pattern: &Pattern, writer: &mut impl Write, allowance: &Allowance) -> Result<()> {
    /// The memory that is charged for each node: a node of the moved tree, and an entry for it in
    /// each of the two walks.
    const BYTES_PER_NODE: usize = Node::BYTES + 100;
    let layers = [&pattern.cells].into_iter().chain(pattern.cells.state_bits());
    allowance.spend(layers.map(|layer| layer.tree_size().distinct_nodes * BYTES_PER_NODE).sum())?;
    let cells = pattern.cells.moved(-ROOT_OFFSET)?;
    writeln!(writer, "[M2] (lifeboard)\n#R {}", pattern.rule_spec().for_a_file())?;
    if pattern.generation > 0 {
        writeln!(writer, "#G {}", pattern.generation)?;
    }
    pattern.name().map_or(Ok(()), |name| writeln!(writer, "#N {name}"))?;
    pattern.comments().try_for_each(|comment| writeln!(writer, "#C {comment}"))?;

    rule_files::write_carried(&pattern.rule_spec().rule, CARRIED_LINE, writer)?;

    let mut lines =
        NodeWriter { writer, allowance, numbers: FxHashMap::default(), outcome: Ok(()) };
    // Only a two-state pattern under a plain rule (two states, range 1) is written with blocks. Any
    // other is written with branches down to level 1.
    if pattern.rule().is_some_and(|rule| rule.table().is_none()) || !cells.state_bits().is_empty() {
        cells.fold_layers(|part| match part {
            LayeredNode::Leaf(layers) => lines.square(&Leaf::states(layers), [0, 0], Leaf::LEVEL),
            LayeredNode::Quarters(quarters, level) => {
                lines.number(Written::Branch(level, quarters))
            }
        });
        return lines.outcome;
    }
    cells.fold(0, |part| {
        let (level, quarters) = match part {
            FoldedNode::Leaf(leaf) => (
                Leaf::LEVEL,
                blocks_of(leaf)
                    .map(|block| if block == 0 { 0 } else { lines.number(Written::Block(block)) }),
            ),
            FoldedNode::Quarters(quarters, level) => (level, quarters),
        };
        lines.number(Written::Branch(level, quarters))
    });
    lines.outcome
}

/// The content of one line of the file. A branch has its level and the numbers of its quarters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Written {
    Block(SmallSquare),
    Branch(u32, [u32; 4]),
}

/// Writes each distinct node once.
struct NodeWriter<'a, W> {
    writer: &'a mut W,
    allowance: &'a Allowance,
    numbers: FxHashMap<Written, u32>,
    /// The first failure, if any. After one the walk goes on to its end, but nothing more is
    /// written or remembered.
    outcome: Result<()>,
}

impl<W: Write> NodeWriter<'_, W> {
    /// Writes the square of `level` whose top left corner is at (x, y) in a leaf, and returns its
    /// number. The number of a single cell is its state, and that of an empty square is 0.
    fn square(&mut self, states: &LeafStates, [x, y]: [usize; 2], level: u32) -> u32 {
        if level == 0 {
            return states[y][x].into();
        }
        let half = 1 << (level - 1);
        match std::array::from_fn(|at| {
            self.square(states, [x + at % 2 * half, y + at / 2 * half], level - 1)
        }) {
            [0, 0, 0, 0] => 0,
            quarters => self.number(Written::Branch(level, quarters)),
        }
    }

    /// Returns the number of `node`, and first writes its line if it has not been written yet.
    fn number(&mut self, node: Written) -> u32 {
        if let Some(&number) = self.numbers.get(&node).or(self.outcome.is_err().then_some(&0)) {
            return number;
        }
        let written = match node {
            Written::Branch(level, [nw, ne, sw, se]) => {
                writeln!(self.writer, "{level} {nw} {ne} {sw} {se}")
            }
            Written::Block(block) => writeln!(self.writer, "{}", block_text(block)),
        };
        self.outcome =
            self.allowance.spend(2 * size_of::<(Written, u32)>()).and(written.map_err(Error::from));
        let next = self.numbers.len() as u32 + 1;
        self.numbers.insert(node, next);
        next
    }
}

/// Returns the line for a block, which must not be empty. Dead cells at the end of a row, and empty
/// rows at the bottom, are left out.
fn block_text(block: SmallSquare) -> String {
    let rows = block.to_le_bytes().into_iter().take(block.ilog2() as usize / 8 + 1);
    let cells = |row: u8| {
        (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
    };
    rows.flat_map(|row| cells(row).chain(['$'])).collect()
}
