//! One node of a tree: a header, a table of elements, and then each element's key and value.

pub const HEADER: usize = 16;
const ELEMENT: usize = 16;
const MAX_KEY: usize = 32768;

pub const BRANCH: u64 = 0x01;
pub const LEAF: u64 = 0x02;
pub const FREELIST: u64 = 0x10;

#[derive(Clone, Copy)]
pub struct Header {
    pub id: u64,
    pub kind: u64,
    pub count: usize,
    /// How many more pages the node runs on into.
    pub overflow: u64,
}

impl Header {
    /// `page` has at least [`HEADER`] bytes.
    pub fn of(page: &[u8]) -> Self {
        Self {
            id: number::<8>(page, 0),
            kind: number::<2>(page, 8),
            count: number::<2>(page, 10) as usize,
            overflow: number::<4>(page, 12),
        }
    }
}

pub struct Element<'p> {
    pub key: &'p [u8],
    /// Empty in a branch.
    pub value: &'p [u8],
    /// Where the value starts in the node.
    pub value_at: usize,
    /// In a branch, the child's page. In a leaf, the flags.
    pub word: u64,
}

/// The keys that a node may have: from `low` on, and below `high`.
#[derive(Clone, Copy, Default)]
pub struct Bounds<'k> {
    pub low: Option<&'k [u8]>,
    pub high: Option<&'k [u8]>,
}

/// A node's elements, or what is wrong with it.
///
/// Pages have no checksum. But bbolt leaves no gaps between keys and values, so a wrong count,
/// position or size shows as one.
pub fn elements<'p>(node: &'p [u8], bounds: Bounds<'_>) -> Result<Vec<Element<'p>>, &'static str> {
    let Header { kind, count, .. } = Header::of(node);
    let mut next = HEADER + count * ELEMENT;
    if !matches!(kind, BRANCH | LEAF) {
        return Err("it is neither a branch nor a leaf");
    } else if count == 0 && (kind == BRANCH || bounds.low.is_some()) {
        return Err("it is empty");
    } else if next > node.len() {
        return Err("it counts more elements than fit in it");
    }
    let mut all = Vec::<Element<'p>>::with_capacity(count);
    for at in (HEADER..next).step_by(ELEMENT) {
        let field = |index: usize| number::<4>(node, at + 4 * index) as usize;
        let (position, key_size, value_size, word) = match kind {
            BRANCH => (field(0), field(1), 0, number::<8>(node, at + 8)),
            _ => (field(1), field(2), field(3), field(0) as u64),
        };
        if position != next - at || !(1..=MAX_KEY).contains(&key_size) {
            return Err("an element has a wrong position or size");
        }
        let data = node[next..].split_at_checked(key_size);
        let data = data.and_then(|(key, rest)| Some((key, rest.get(..value_size)?)));
        let (key, value) = data.ok_or("an element runs past its end")?;
        let ascends = all.last().map_or(bounds.low <= Some(key), |before| before.key < key);
        if !ascends || bounds.high.is_some_and(|high| key >= high) {
            return Err("its keys are out of order");
        }
        all.push(Element { key, value, value_at: next + key_size, word });
        next += key_size + value_size;
    }
    Ok(all)
}

/// The little-endian number of `N` bytes at `at`, which the caller knows to be there.
#[inline]
pub fn number<const N: usize>(bytes: &[u8], at: usize) -> u64 {
    let mut all = [0; 8];
    all[..N].copy_from_slice(&bytes[at..at + N]);
    u64::from_le_bytes(all)
}
