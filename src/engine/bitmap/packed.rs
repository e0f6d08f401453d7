//! A bitmap in a form that takes memory for its cells, and not for its area.

use std::sync::Arc;

use super::Bitmap;
use crate::engine::kernel::{LANES, Lanes};
use crate::life::Size;

/// A chunk is stored as a list of words if at most one of its words in so many has cells.
const SPARSE_SHARE: usize = 4;

/// The cells of a [`Bitmap`], packed to be kept and not to be stepped or drawn.
#[derive(Debug, Clone)]
pub struct PackedBitmap {
    size: Size,
    layers: Vec<PackedLayer>,
}

/// The chunks of one layer that have cells, in order, each with its index among all the chunks.
type PackedLayer = Vec<(usize, PackedChunk)>;

/// Which form a chunk has depends only on its cells, so chunks with the same cells are equal.
#[derive(Debug, Clone, PartialEq, Eq)]
enum PackedChunk {
    /// The bitmap's own chunk, which the two share.
    Whole(Arc<[Lanes]>),
    /// The words that have cells, each with its index among the words of the chunk.
    Sparse(Arc<[(usize, u64)]>),
}

impl PackedBitmap {
    /// Packs `bitmap`. A chunk that has the same cells in `like` is shared with that.
    pub fn new(bitmap: &Bitmap, like: Option<&Self>) -> Self {
        let pack_layer = |(layer_index, layer): (usize, &Bitmap)| {
            let pack_chunk = |(index, chunk): (usize, &Arc<[Lanes]>)| {
                if Arc::ptr_eq(chunk, &layer.blank) {
                    return None;
                }
                let same = like.and_then(|it| it.chunk(layer_index, index));
                let whole = PackedChunk::Whole(chunk.clone());
                if same.is_some_and(|it| it.is_shared_with(&whole)) {
                    return Some((index, whole));
                }
                let packed = PackedChunk::new(chunk)?;
                let shared = same.filter(|it| packed.is_sparse() && **it == packed);
                Some((index, shared.cloned().unwrap_or(packed)))
            };
            layer.chunks.iter().enumerate().filter_map(pack_chunk).collect()
        };
        Self { size: bitmap.size, layers: bitmap.layers().enumerate().map(pack_layer).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.layers[0].is_empty()
    }

    pub fn unpack(&self) -> Bitmap {
        let unpack_layer = |layer: &PackedLayer| {
            let mut bitmap = Bitmap::empty(self.size);
            for (index, chunk) in layer {
                chunk.unpack_into(&mut bitmap.chunks[*index]);
            }
            bitmap
        };
        Bitmap::from_layers(self.layers.iter().map(unpack_layer).collect())
    }

    /// Returns the memory that this takes, without what it shares with `other`.
    pub fn bytes_beside(&self, other: Option<&Self>) -> usize {
        let mut bytes = 0;
        for (layer_index, layer) in self.layers.iter().enumerate() {
            bytes += size_of_val(layer.as_slice());
            for (index, chunk) in layer {
                let theirs = other.and_then(|it| it.chunk(layer_index, *index));
                if !theirs.is_some_and(|it| it.is_shared_with(chunk)) {
                    bytes += chunk.bytes();
                }
            }
        }
        bytes
    }

    /// Returns the chunk of this `index` in a layer, unless it has no cells.
    fn chunk(&self, layer: usize, index: usize) -> Option<&PackedChunk> {
        let layer = self.layers.get(layer)?;
        let found = layer.binary_search_by_key(&index, |(index, _)| *index).ok()?;
        Some(&layer[found].1)
    }
}

impl PackedChunk {
    /// Returns `None` if `chunk` has no cells.
    fn new(chunk: &Arc<[Lanes]>) -> Option<Self> {
        let most_words = chunk.len() * LANES / SPARSE_SHARE;
        let has_cells = |lanes: &Lanes| lanes.0.iter().fold(0, |any, word| any | word) != 0;
        let mut words = Vec::new();
        for (vector, lanes) in chunk.iter().enumerate().filter(|(_, lanes)| has_cells(lanes)) {
            words.extend((vector * LANES..).zip(lanes.0).filter(|&(_, word)| word != 0));
            if words.len() > most_words {
                return Some(Self::Whole(chunk.clone()));
            }
        }
        (!words.is_empty()).then(|| Self::Sparse(words.into()))
    }

    /// Puts the cells in `chunk`, which must be empty.
    fn unpack_into(&self, chunk: &mut Arc<[Lanes]>) {
        match self {
            Self::Whole(whole) => *chunk = whole.clone(),
            Self::Sparse(words) => {
                let vectors = Arc::make_mut(chunk);
                for &(index, word) in words.iter() {
                    vectors[index / LANES].0[index % LANES] = word;
                }
            }
        }
    }

    fn is_sparse(&self) -> bool {
        matches!(self, Self::Sparse(_))
    }

    fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(ours), Self::Whole(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Sparse(ours), Self::Sparse(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Whole(vectors) => size_of_val(&**vectors),
            Self::Sparse(words) => size_of_val(&**words),
        }
    }
}
