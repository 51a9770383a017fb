//! A mutator that keeps lengths right. Blind changes mostly break the length of an outer record,
//! and so would test little but the first error.

use fastrand::Rng;
use k8sfast_schema::records::{self, DELIMITED, Record};
use k8sfast_wire::Buffer;
use k8sfast_wire::envelope::MAGIC;
use libfuzzer_sys::fuzzer_mutate;

/// For four bytes followed by records: an envelope, a watch frame or a bare message.
pub fn records(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    if let Some((&head, body)) = data[..size].split_first_chunk()
        && rng.u8(..4) != 0
    {
        let is_frame = u32::from_be_bytes(head) as usize == body.len();
        let body = changed(body, rng);
        let head = if is_frame { (body.len() as u32).to_be_bytes() } else { head };
        if 4 + body.len() <= max_size {
            data[..4 + body.len()].copy_from_slice(&[&head, &body[..]].concat());
            return 4 + body.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

fn changed(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    if let Some(inner) = bytes.strip_prefix(MAGIC) {
        return [MAGIC, &changed(inner, rng)].concat();
    }
    let Some(records) = split(bytes) else {
        return scrambled(bytes);
    };
    let mut parts: Vec<_> = records.iter().map(|it| bytes[it.start..it.end].to_vec()).collect();
    let anywhere = rng.usize(..=parts.len());
    // The longer of two, since most of a message lies below a few of its records.
    let picks = [rng.choice(0..parts.len()), rng.choice(0..parts.len())];
    let picked = picks.into_iter().flatten().max_by_key(|&at| parts[at].len());
    match (picked, rng.u8(..20)) {
        (None, _) | (_, 0 | 1) => parts.insert(anywhere, invented(rng)),
        (Some(at), 2) => parts.insert(anywhere, parts[at].clone()),
        (Some(at), 3) => parts[at].clear(),
        (Some(at), 4) => parts.swap(at, anywhere % records.len()),
        (Some(at), 5) => parts[at] = scrambled(&parts[at]),
        (Some(at), _) => {
            let record = records[at];
            parts[at] = match record.wire_type() {
                DELIMITED => {
                    delimited(record.key, &changed(&bytes[record.payload..record.end], rng))
                }
                _ => scrambled(&parts[at]),
            };
        }
    }
    parts.concat()
}

fn split(bytes: &[u8]) -> Option<Vec<Record>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        let record = records::record(bytes, at).ok()?;
        at = record.end;
        found.push(record);
    }
    Some(found)
}

fn scrambled(bytes: &[u8]) -> Vec<u8> {
    let mut room = [bytes, &[0; 16]].concat();
    let size = fuzzer_mutate(&mut room, bytes.len(), bytes.len() + 16);
    room.truncate(size);
    room
}

fn invented(rng: &mut Rng) -> Vec<u8> {
    let highest = if rng.bool() { 4 } else { 48 };
    let key = rng.u64(1..=highest) << 3;
    match rng.u8(..4) {
        0 => written(|out| {
            out.varint(key);
            out.varint(rng.u64(..) >> rng.u8(..64));
        }),
        1 => delimited(key | u64::from(DELIMITED), &[]),
        _ => delimited(key | u64::from(DELIMITED), &invented(rng)),
    }
}

fn delimited(key: u64, payload: &[u8]) -> Vec<u8> {
    written(|out| {
        out.varint(key);
        out.varint(payload.len() as u64);
        out.put(payload);
    })
}

fn written(write: impl FnOnce(&mut Buffer<'_>)) -> Vec<u8> {
    let Ok(bytes) = Buffer::collect::<std::convert::Infallible>(64, |out| {
        write(out);
        Ok(())
    });
    bytes
}
