//! Finds where a JSON object ends, without parsing it.

/// How far into an unfinished object we have looked, so that no byte is looked at twice.
#[derive(Default)]
pub struct Scan {
    at: usize,
    depth: usize,
    in_string: bool,
}

/// Each has the offset after the byte that the scan stopped at.
pub enum Stop {
    End(usize),
    /// A `[` that is in no inner object.
    Array(usize),
}

impl Scan {
    /// For input that starts among an object's members.
    pub fn inside() -> Self {
        Self { depth: 1, ..Self::default() }
    }

    /// `input` starts at the same byte each time. `None` if more must come.
    pub fn next_stop(&mut self, input: &[u8]) -> Option<Stop> {
        loop {
            if self.in_string {
                let rest = input.get(self.at..)?;
                let plain = rest.iter().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'));
                self.at += plain.unwrap_or(rest.len());
            }
            let byte = *input.get(self.at)?;
            self.at += 1;
            match (byte, self.in_string) {
                (b'"', _) => self.in_string = !self.in_string,
                (b'\\', true) => self.at += 1,
                // No string has a line break, so this object is damaged, and it ends here.
                (b'\n', true) => return Some(Stop::End(self.at)),
                (b'{', false) => self.depth += 1,
                (b'}', false) if self.depth == 1 => return Some(Stop::End(self.at)),
                (b'}', false) => self.depth -= 1,
                (b'[', false) if self.depth == 1 => return Some(Stop::Array(self.at)),
                _ => {}
            }
        }
    }

    pub fn find_end(&mut self, input: &[u8]) -> Option<usize> {
        loop {
            if let Stop::End(end) = self.next_stop(input)? {
                return Some(end);
            }
        }
    }
}
