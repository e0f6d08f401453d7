//! How the camera keeps a pattern in view as that moves or grows.

use lifeboard::life::{Point, Rect, Space};

use super::{Aim, Camera};
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::document::Scene;
use crate::dashboard::zoom::Zoom;

/// How a camera follows a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Following {
    /// The closest that it zooms in.
    pub closest: Zoom,
    /// The furthest that it zooms out. If the pattern is too large even then, only its advancing
    /// end is followed.
    pub furthest: Zoom,
    /// Whether the camera follows without having been asked to. Then it moves as little as it can:
    /// it zooms in again only back at the seed, and on a bounded board it only zooms out.
    pub is_automatic: bool,
}

impl Following {
    /// Returns whether the camera stays where it is in `space`, and does not move with the pattern.
    pub fn only_zooms_out_in(self, space: Space) -> bool {
        self.is_automatic && space.extent().is_some()
    }
}

impl Camera {
    pub fn following(&self) -> Option<Following> {
        if let Aim::Following(following) = self.aim { Some(following) } else { None }
    }

    pub fn with_following(self, following: Option<Following>) -> Self {
        Self { aim: following.map_or(self.aim, Aim::Following), ..self }
    }

    pub fn is_following(&self) -> bool {
        matches!(self.aim, Aim::Following(_))
    }

    pub fn is_following_on_request(&self) -> bool {
        matches!(self.aim, Aim::Following(Following { is_automatic: false, .. }))
    }

    /// Starts to follow the pattern, no closer than `closest`.
    pub fn start_following(&mut self, closest: Zoom, scene: &Scene, board: BoardArea) {
        self.aim =
            Aim::Following(Following { closest, furthest: Zoom::FURTHEST, is_automatic: false });
        self.follow(scene, board);
    }

    pub fn stop_following(&mut self) {
        if self.is_following() {
            self.aim = Aim::AtTheCells;
        }
    }

    /// Keeps up with `scene`, if it is following. A pattern's bounds wobble as it runs, so the
    /// camera moves only when it must, and zooms in only when there is room to spare.
    pub fn follow(&mut self, scene: &Scene, board: BoardArea) {
        self.suit_the_rule(&scene.snapshot.rule);
        let (Aim::Following(following), Some(subject)) = (self.aim, scene.subject()) else {
            return;
        };
        let space = scene.snapshot.board.space();
        let is_at_the_seed = scene.snapshot.generation == *scene.populations.span().start();
        if self.before_close_up.is_none() && following.only_zooms_out_in(space) {
            if is_at_the_seed {
                self.zoom = following.closest;
                self.centre = subject.centre();
            }
            return self.back_away(subject, space, board);
        }
        if self.before_close_up.is_none() {
            // This gives the closest zoom at which the subject fits once each side has grown by
            // `1 / margin_parts` of itself and by `margin` cells.
            let fitting = |margin_parts: i64, margin: i64| {
                let side = |side: i64| side + side / margin_parts + margin;
                let with_margin = Rect::centred(side(subject.width), side(subject.height));
                following.closest.fitting(with_margin, board).max(following.furthest)
            };
            // The camera zooms out when even a small margin no longer fits (`tight`), and in only
            // when a large one would (`roomy`). Between the two it keeps its zoom.
            let roomy = fitting(2, 4);
            let tight = fitting(8, 2);
            self.zoom = match following.is_automatic {
                true if is_at_the_seed => {
                    following.closest.fitting(subject.grown(1), board).max(following.furthest)
                }
                true => self.zoom.min(tight),
                false => self.zoom.clamp(roomy, tight),
            };
        }

        self.go_along_with(scene, board);
    }

    /// Does as [`Camera::follow`] does, but without zooming.
    pub fn go_along_with(&mut self, scene: &Scene, board: BoardArea) {
        self.suit_the_rule(&scene.snapshot.rule);
        let Some(subject) = scene.subject().filter(|_| self.is_following()) else { return };
        let space = scene.snapshot.board.space();
        let room = board.room(self.zoom);
        let scale = board.grain(self.zoom).scale;
        let subject = subject.moved(self.shown_copy(subject.centre(), space) - subject.centre());
        // This gives the new centre along one axis. The subject starts at `start` and is `side`
        // cells long, and the view is `room` pixels long.
        let on_axis = |centre: i64, start: i64, side: i64, room: i64| {
            // A subject that does not fit is cut to three quarters of the view, so that its
            // advancing end has some space ahead of it.
            let longest = (room * 3 / 4).max(1).saturating_mul(1 << scale);
            let (start, side) = if side >> scale > room {
                advancing_end(start, side, longest)
            } else {
                (start, side)
            };
            // `play` is how far the centre may be from the middle of the subject before the camera
            // moves.
            let spare = ((room - (side >> scale)) / 2 - 1).max(0);
            let play = if self.zoom >= Zoom::LARGE { spare } else { (spare / 2).min(room / 6) };
            let target = start + side / 2;
            let play = play.saturating_mul(1 << scale);
            centre.clamp(target.saturating_sub(play), target.saturating_add(play))
        };
        self.centre = Point::new(
            on_axis(self.centre.x, subject.x, subject.width, room.x),
            on_axis(self.centre.y, subject.y, subject.height, room.y),
        );
    }

    /// Zooms out until `subject` is in view, and in the end shows the whole of a bounded board. A
    /// camera that went along with a glider would make it seem to walk on the spot, and would hide
    /// its way over the edge.
    fn back_away(&mut self, subject: Rect, space: Space, board: BoardArea) {
        let whole = Self::whole_board(space, board);
        // The view counts the cells that its edge cuts through, so there must be one to spare.
        let with_margin = subject.grown(1);
        let needed = if space.has_a_rim() { with_margin.intersection(space.rect()) } else { None };
        while self.zoom > whole && !self.shows(needed.unwrap_or(with_margin), space, board) {
            self.zoom = self.zoom.closer(-1);
        }
        if self.zoom <= whole {
            self.centre = Point::ORIGIN;
        }
    }
}

/// Cuts the span of `side` cells from `start` down to `length`, and returns its new start and
/// length. Seeds start at the origin, so an end that has got twice as far from it as the other is
/// the one that advances, and that end is kept. If neither has, the middle is kept.
fn advancing_end(start: i64, side: i64, length: i64) -> (i64, i64) {
    let before = -start;
    let after = start + side;
    let cut_from_start = match () {
        _ if after / 2 > before => side - length,
        _ if before / 2 > after => 0,
        _ => (side - length) / 2,
    };
    (start + cut_from_start, length)
}
