//! Lays JSON out as kubectl prints it.

use crate::limits::MAX_DEPTH;

/// Compact JSON laid out as by kubectl, four spaces a level, with `level` levels around it.
pub fn indent_json(json: &[u8], mut level: usize) -> Vec<u8> {
    let mut out = Vec::with_capacity(json.len() * 3);
    let new_line = |out: &mut Vec<u8>, level: usize| {
        out.push(b'\n');
        out.resize(out.len() + 4 * level.min(MAX_DEPTH), b' ');
    };
    let mut bytes = json.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if matches!(byte, b'}' | b']') {
            level = level.saturating_sub(1);
            new_line(&mut out, level);
        }
        out.push(byte);
        match byte {
            b'"' => {
                while let Some(byte) = bytes.next() {
                    out.push(byte);
                    match byte {
                        b'\\' => out.extend(bytes.next()),
                        b'"' => break,
                        _ => {}
                    }
                }
            }
            b'{' | b'[' if matches!(bytes.peek(), Some(b'}' | b']')) => out.extend(bytes.next()),
            b'{' | b'[' => {
                level = level.saturating_add(1);
                new_line(&mut out, level);
            }
            b',' => new_line(&mut out, level),
            b':' => out.push(b' '),
            _ => {}
        }
    }
    out
}
