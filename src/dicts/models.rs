//! Makes dicts by copying earlier ones from the same call.
//!
//! The items of a list are much alike. Copying a dict is one block move, where filling one hashes
//! each key and outgrows its table on the way. Users see none of the dicts until the call ends.

use k8sfast_wire::Depth;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::py::Object;
use crate::py::dict::{self, Items};
use crate::py::text_cache::hash;

/// A new dict has room for this many keys.
const UNGROWN: usize = 5;
/// Larger dicts and texts seldom recur.
const MOST_KEYS: usize = 64;
const LONGEST_TEXT: usize = 16 * 1024;

/// Both tables have a power of two of entries, or none.
pub struct Models<'py> {
    /// The first dict with some keys, by their addresses, with its keys and values in turn.
    by_keys: Box<[Option<(Bound<'py, PyDict>, Vec<Object<'py>>)>]>,
    /// Embedded JSON and its value.
    by_text: Box<[(Vec<u8>, Option<Object<'py>>)]>,
}

impl<'py> Models<'py> {
    /// For about `size` bytes of input. One object alone repeats too little to pay for models.
    pub fn new(size: usize) -> Self {
        let entries = if size < 16 * 1024 { 0 } else { (size / 256).next_power_of_two().min(512) };
        Self {
            by_keys: (0..entries).map(|_| None).collect(),
            by_text: (0..entries / 2).map(|_| (Vec::new(), None)).collect(),
        }
    }

    /// The dict of `members`, which are keys and values in turn.
    #[inline]
    pub fn dict(
        &mut self,
        py: Python<'py>,
        members: &[Object<'py>],
    ) -> PyResult<Bound<'py, PyDict>> {
        let pairs = members.as_chunks().0;
        if self.by_keys.is_empty() || !(2..=MOST_KEYS).contains(&pairs.len()) {
            return filled(py, pairs);
        }
        let mix = |sum: usize, [key, _]: &[Object<'_>; 2]| sum.rotate_left(7) ^ key.as_ptr().addr();
        let at = hash(&pairs.iter().fold(0, mix).to_ne_bytes()) as usize & (self.by_keys.len() - 1);
        if let Some((model, known)) = &self.by_keys[at]
            && known.len() == members.len()
            && let both = pairs.iter().zip(known.as_chunks::<2>().0)
            && both.clone().all(|(new, old)| new[0].is(&old[0]))
        {
            // Only immutable values can be the very same object.
            let changed = both.filter(|(new, old)| !new[1].is(&old[1]));
            if pairs.len() <= UNGROWN && changed.clone().count() + 1 >= pairs.len() {
                return filled(py, pairs);
            }
            let dict = model.copy()?;
            for ([key, value], _) in changed {
                dict.set_item(key, value)?;
            }
            return Ok(dict);
        }
        let dict = filled(py, pairs)?;
        if dict.len() == pairs.len() {
            self.by_keys[at] = Some((dict.clone(), members.to_vec()));
        }
        Ok(dict)
    }

    fn text_entry(&mut self, json: &[u8]) -> Option<&mut (Vec<u8>, Option<Object<'py>>)> {
        let mask = self.by_text.len().checked_sub(1).filter(|_| json.len() <= LONGEST_TEXT)?;
        self.by_text.get_mut(hash(json) as usize & mask)
    }

    /// A copy of the value of this JSON text, if it has been noted.
    pub fn copy_embedded(&mut self, json: &[u8]) -> Option<PyResult<Object<'py>>> {
        let (known, value) = self.text_entry(json)?;
        deep_copy(value.as_ref().filter(|_| known == json)?, Depth::TOP).transpose()
    }

    pub fn note_embedded(&mut self, json: &[u8], value: &Object<'py>) {
        if let Some(entry) = self.text_entry(json) {
            json.clone_into(&mut entry.0);
            entry.1 = Some(value.clone());
        }
    }
}

#[inline]
fn filled<'py>(py: Python<'py>, pairs: &[[Object<'py>; 2]]) -> PyResult<Bound<'py, PyDict>> {
    let dict = dict::new(py)?;
    for [key, value] in pairs {
        dict.set_item(key, value)?;
    }
    Ok(dict)
}

/// `None` if it nests too deep.
fn deep_copy<'py>(value: &Object<'py>, depth: Depth) -> PyResult<Option<Object<'py>>> {
    let (py, Ok(depth)) = (value.py(), depth.descend_json()) else { return Ok(None) };
    if let Ok(model) = value.cast_exact::<PyDict>() {
        let is_grown = model.len() > UNGROWN;
        let dict = if is_grown { model.copy()? } else { dict::new(py)? };
        for (key, member) in Items::new(model.clone()) {
            let Some(copy) = deep_copy(&member, depth)? else { return Ok(None) };
            if !(is_grown && copy.is(&member)) {
                dict.set_item(key, copy)?;
            }
        }
        Ok(Some(dict.into_any()))
    } else if let Ok(model) = value.cast_exact::<PyList>() {
        let copies: PyResult<Option<Vec<_>>> =
            model.iter().map(|it| deep_copy(&it, depth)).collect();
        copies?.map(|copies| PyList::new(py, copies).map(Bound::into_any)).transpose()
    } else {
        Ok(Some(value.clone()))
    }
}
