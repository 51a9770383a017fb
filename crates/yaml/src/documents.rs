//! Finds the documents of a file, each YAML or JSON.

use std::borrow::Cow;

use crate::compose::{Composer, Expansion};
use crate::error::{Error, Result};
use crate::libyaml::LINE_BREAKS;
use crate::tree::{Duplicates, Node};
use crate::{json, leniency};

/// Calls `each` with every document that is not empty, and its first line.
pub(crate) fn read(
    text: &str,
    duplicates: Duplicates,
    each: &mut impl FnMut(Node, usize) -> Result<()>,
) -> Result<()> {
    let mut expansion = Expansion::default();
    let mut read = |section: &str, first_line| {
        read_section(section, first_line, duplicates, &mut expansion, each)
            .map_err(|error| with_likely_cause(error, section, first_line))
    };
    let (mut section, mut first_line, mut has_version) = (String::new(), 1, false);
    // kubectl cuts at `---` before it parses, and ends every line with a bare newline.
    for (number, line) in (1..).zip(text.lines()) {
        let line = if section.is_empty() { line.trim_start_matches('\u{feff}') } else { line };
        if is_separator(line) && !std::mem::take(&mut has_version) {
            read(&section, first_line)?;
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
    read(&section, first_line)
}

/// A file's text. Like kubectl, the library honours a byte order mark for UTF-8 and UTF-16.
pub(crate) fn file_text(data: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, damaged) = encoding_rs::UTF_8.decode(data);
    if damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let cause = format!("not valid {} text; save the file as UTF-8", encoding.name());
        return Err(Error::new(cause).at_line(before.matches('\n').count() + 1));
    }
    Ok(text)
}

/// What comes along when text is copied from a page upsets the parser in many ways, and often on
/// another line.
fn with_likely_cause(error: Error, section: &str, first_line: usize) -> Error {
    let find = |is_it: fn(&str) -> bool| section.lines().position(is_it).map(|at| first_line + at);
    let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let has_no_break_space =
        |line: &str| line.split_once(":\u{a0}").is_some_and(|it| is_word(it.0));
    if let Some(line) = find(|it| it.starts_with("```") || it.starts_with("~~~")) {
        Error::new("invalid YAML: remove the Markdown fence, and any text outside it").at_line(line)
    } else if let Some(line) = find(|it| it.starts_with("//") || it.starts_with("/*")) {
        Error::new("JSON has no comments, and those of YAML start with #").at_line(line)
    } else if let Some(at) = section.lines().position(has_no_break_space) {
        Error::new("a no-break space follows the key; use a plain space").at_line(first_line + at)
    } else {
        error
    }
}

fn is_separator(line: &str) -> bool {
    let rest = line.strip_prefix("---").map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
}

fn read_section(
    text: &str,
    first_line: usize,
    duplicates: Duplicates,
    expansion: &mut Expansion,
    each: &mut impl FnMut(Node, usize) -> Result<()>,
) -> Result<()> {
    // A brace may also open a YAML flow mapping, so what is not JSON is tried as YAML.
    let (mut offset, mut line, mut json_error) = (0, first_line, None);
    if text.trim_start().starts_with('{') {
        for value in json::values(text.as_bytes(), first_line) {
            let Ok(value) = value else {
                json_error = value.err();
                break;
            };
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            line += text[offset..start].matches('\n').count();
            each(json::parse(value, line, duplicates)?, line)?;
            offset = start + value.len();
            line += text[start..offset].matches('\n').count();
        }
    }
    let rest = &text[offset..];
    if matches!(rest.trim(), "" | "...") {
        return Ok(());
    }
    let mut json_error = json_error.filter(|_| looks_like_json(rest));
    let marked = leniency::mark(rest);
    let mut composer =
        Composer::new(&marked, marked.len() > rest.len(), line, duplicates, expansion);
    while let Some((document, line)) =
        composer.document().map_err(|error| json_error.take().unwrap_or(error))?
    {
        if document != Node::Null {
            each(document, line)?;
        }
    }
    Ok(())
}

fn looks_like_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}
