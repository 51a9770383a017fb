//! Finds the documents of a file, each YAML or JSON.

use crate::compose::{Composer, Expansion};
use crate::error::{Error, Result};
use crate::json::{self, Duplicates};
use crate::tree::Node;
use crate::{LINE_BREAKS, leniency};

/// Calls `each` with every document that is not empty, and its first line.
pub(crate) fn read(text: &str, each: &mut impl FnMut(Node, usize) -> Result<()>) -> Result<()> {
    let mut expansion = Expansion::default();
    let (mut section, mut first_line, mut has_version) = (String::new(), 1, false);
    // kubectl cuts at `---` before it parses, and ends every line with a bare newline.
    for (number, line) in (1..).zip(text.lines()) {
        let line = if section.is_empty() { line.trim_start_matches('\u{feff}') } else { line };
        if is_separator(line) && !std::mem::take(&mut has_version) {
            read_section(&section, first_line, &mut expansion, each)?;
            section.clear();
            first_line = number + 1;
            continue;
        }
        // libyaml takes quadratic time over these.
        if line.split(LINE_BREAKS).any(|line| line.starts_with("%TAG")) {
            return Err(Error::new("kubectl accepts no %TAG directive; remove it").at_line(number));
        }
        has_version |= line.starts_with("%YAML");
        section.push_str(line);
        section.push('\n');
    }
    read_section(&section, first_line, &mut expansion, each)
}

fn is_separator(line: &str) -> bool {
    let rest = line.strip_prefix("---").map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
}

fn read_section(
    text: &str,
    first_line: usize,
    expansion: &mut Expansion,
    each: &mut impl FnMut(Node, usize) -> Result<()>,
) -> Result<()> {
    // A brace may also open a YAML flow mapping, so what is not JSON is tried as YAML.
    let (mut offset, mut line, mut json_error) = (0, first_line, None);
    if text.trim_start().starts_with('{') {
        for value in json::values(text) {
            let Ok(value) = value else {
                json_error = value.err();
                break;
            };
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            line += text[offset..start].matches('\n').count();
            each(json::parse(value.as_bytes(), line, Duplicates::Refuse)?, line)?;
            line += value.matches('\n').count();
            offset = start + value.len();
        }
    }
    let rest = &text[offset..];
    if matches!(rest.trim(), "" | "...") {
        return Ok(());
    }
    let explain = |error: Error| match &json_error {
        Some(json_error) if looks_like_json(rest) => json_syntax_error(json_error, first_line),
        _ => error,
    };
    let marked = leniency::mark(rest);
    let mut composer = Composer::new(&marked, marked.len() > rest.len(), line, expansion);
    while let Some((document, line)) = composer.document().map_err(explain)? {
        if document != Node::Null {
            each(document, line)?;
        }
    }
    Ok(())
}

fn looks_like_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

fn json_syntax_error(error: &serde_json::Error, first_line: usize) -> Error {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Error::new(format!("invalid JSON: {cause} in column {}", error.column()))
        .at_line(first_line + error.line().saturating_sub(1))
}
