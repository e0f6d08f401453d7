//! The earlier seeds, which Up and Down recall.

use super::{Focus, SeedBox};
use crate::dashboard::context::Context;

impl SeedBox {
    /// Puts the next older or newer of the earlier seeds in the box. Depth 0 is the text that the
    /// user had typed before they began, and an earlier seed that equals it is skipped.
    pub(super) fn recall(&mut self, is_older: bool, context: &mut Context) {
        let (depth, draft) = self.recall.take().unwrap_or_else(|| (0, self.text()));
        let earlier = &context.workspace.earlier_seeds;
        let mut texts = vec![draft.clone()];
        texts.extend(earlier.iter().filter(|&text| *text != draft).cloned());
        let depth = if is_older { depth + 1 } else { depth.saturating_sub(1) }.min(texts.len() - 1);
        self.set_text(texts.swap_remove(depth), context);
        self.focus = Focus::Seed;
        self.recall = Some((depth, draft));
    }
}
