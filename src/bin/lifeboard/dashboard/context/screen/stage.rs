//! What the board and the stats pane show.

use lifeboard::life::{Cells, Point, Rect};
use lifeboard::picture::{Badge, Colouring};

use crate::dashboard::area::Area;
use crate::dashboard::context::{Context, Screen};
use crate::dashboard::document::{Camera, Scene, SpeedChoice};
use crate::dashboard::layout::StatsLayout;
use crate::dashboard::render::Role;

/// A line of text, and the `Role` that decides its style.
pub type Message = (String, Role);

/// Draws the inside of the stats pane. It gets the area, and how that is usually divided.
type StatsPainter<'a> = Box<dyn Fn(&mut Screen, Area, StatsLayout) + 'a>;

/// What the board and the stats pane are to show. It starts as the document, and each layer from
/// the bottom up may change it. So the panes draw a preview, a cursor or a stamp without knowing
/// whose it is.
pub struct Stage<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub colouring: Colouring,
    /// The name of the pattern.
    pub name: Option<&'a str>,
    /// Whether the scene is no part of the document's run.
    pub is_a_preview: bool,
    /// The word in the corner of the board, such as "editing".
    pub activity: Option<&'static str>,

    /// The speed that the scene would run at, if that is not the document's.
    pub speed: Option<SpeedChoice>,

    pub cursor: Option<Point>,
    /// Whether the live neighbours of the cursor are pointed out.
    pub shows_the_cursors_neighbours: bool,
    /// What is written on single cells.
    pub badges: Vec<(Point, Badge)>,
    /// The note for the board's lower border in place of the usual one, in several forms from the
    /// fullest to the briefest.
    pub legend: Vec<String>,
    pub selection: Option<Rect>,
    /// The cells of a stamp, centred on the origin, and where they float.
    pub stamp: Option<(&'a Cells, Point)>,
    /// Cells of the board that are being moved, and are shown as gone.
    pub lifted: Option<&'a Cells>,
    /// Cells that are lit up as if they were selected.
    pub highlighted: Option<&'a Cells>,
    /// Faint lines along which spaceships fly.
    pub paths: Option<&'a Cells>,
    /// The cells that are left for a search to choose.
    pub unknown: Option<&'a Cells>,
    /// The row of the census that is chosen.
    pub census_row: Option<usize>,

    /// Draws the stats pane in place of its usual content, if it is set.
    pub stats: Option<StatsPainter<'a>>,
    /// The title of the stats pane in place of its own, and of the word for whether the board runs.
    pub stats_title: Option<String>,
    /// A message that takes the place of the figures, where the stats have only one line.
    pub stats_line: Option<Message>,
    /// A message for the foot of the board, unless there is something more pressing.
    pub banner: Option<Message>,
    /// The rows at the foot of the board that something else covers.
    pub covered_rows: u16,
}

impl<'a> Stage<'a> {
    /// Makes a stage that shows the document.
    pub fn of(context: &'a Context) -> Self {
        let timeline = context.timeline();
        let camera = &context.workspace.document.camera;
        Self {
            activity: camera.is_following_on_request().then_some("following"),
            is_a_preview: false,
            unknown: (!context.workspace.document.playback.is_running())
                .then(|| &timeline.run().unknown),
            ..Self::preview(timeline.scene(), camera, timeline.run().name(), context)
        }
    }

    /// Makes a stage that shows `scene` with nothing laid over it.
    pub fn preview(
        scene: &'a Scene,
        camera: &'a Camera,
        name: Option<&'a str>,
        context: &Context,
    ) -> Self {
        Self {
            scene,
            camera,
            colouring: context.fate().colouring(context.workspace.document.colouring),
            name,
            is_a_preview: true,
            activity: Some("preview"),
            speed: None,
            cursor: None,
            shows_the_cursors_neighbours: true,
            badges: Vec::new(),
            legend: Vec::new(),
            selection: None,
            stamp: None,
            lifted: None,
            highlighted: None,
            paths: None,
            unknown: None,
            census_row: None,
            stats: None,
            stats_title: None,
            stats_line: None,
            banner: None,
            covered_rows: 0,
        }
    }
}
