//! Gives numbers their spelling back after a trip through `f64`, which makes `1.1` of `1.10`.

use std::collections::{HashMap, VecDeque};

use k8sfast_wire::{Depth, Result};

use crate::scalar::repair;
use crate::{Input, Reader, Token, float_text};

/// `written` with each number spelt as in `original`, where the same keys lead to the same value.
///
/// Positions in arrays do not count, so an element that has moved keeps its spelling.
pub fn respell(written: &[u8], original: &[u8]) -> Result<Vec<u8>> {
    let mut spellings = HashMap::<_, VecDeque<_>>::new();
    each_number(&repair(original), &mut |keys, text, _| {
        spellings.entry((keys.to_vec(), rewritten(text))).or_default().push_back(text.to_vec());
    })?;
    let (mut out, mut done) = (Vec::with_capacity(written.len()), 0);
    each_number(written, &mut |keys, text, start| {
        let alike = spellings.get_mut(&(keys.to_vec(), text.to_vec()));
        if let Some(spelling) = alike.and_then(VecDeque::pop_front) {
            out.extend_from_slice(&written[done..start]);
            out.extend(spelling);
            done = start + text.len();
        }
    })?;
    out.extend_from_slice(&written[done..]);
    Ok(out)
}

/// Whether the number may be written otherwise once it has been read.
pub fn may_change(number: &[u8]) -> bool {
    number == b"-0" || number.iter().any(|it| b".eE".contains(it))
}

fn rewritten(number: &[u8]) -> Vec<u8> {
    let as_float = || float_text(str::from_utf8(number).ok()?.parse().ok()?).ok();
    match number {
        b"-0" => b"0".to_vec(),
        _ if may_change(number) => as_float().unwrap_or_default().into_bytes(),
        _ => number.to_vec(),
    }
}

/// Takes the keys that lead to a number, its text, and where that starts.
type Found<'a> = &'a mut dyn FnMut(&[u8], &[u8], usize);

fn each_number(json: &[u8], found: Found<'_>) -> Result<()> {
    walk(&mut Reader::new(json), &mut Vec::new(), found, Depth::TOP)
}

fn walk(reader: &mut Reader<'_>, keys: &mut Vec<u8>, found: Found<'_>, depth: Depth) -> Result<()> {
    let (start, outer) = (reader.value_start()?, keys.len());
    match reader.token()? {
        Token::Number(text) => found(keys, text, start),
        Token::Object => {
            let (depth, mut cursor) = (depth.descend_json()?, reader.enter());
            while let Some(key) = reader.next_key(&mut cursor)? {
                // UTF-8 has no such byte, so it parts any keys.
                keys.push(0xff);
                keys.extend_from_slice(&key);
                walk(reader, keys, found, depth)?;
                keys.truncate(outer);
            }
        }
        Token::Array => {
            let (depth, mut cursor) = (depth.descend_json()?, reader.enter());
            while reader.next_element(&mut cursor)? {
                walk(reader, keys, found, depth)?;
            }
        }
        _ => {}
    }
    Ok(())
}
