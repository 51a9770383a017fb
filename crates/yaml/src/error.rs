//! What went wrong, and where in the file.

use std::fmt;

use crate::MAX_DEPTH;

/// A problem with a file. It prints as `document 2, line 14: spec.ports[0]: cause`.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    cause: String,
    document: Option<usize>,
    line: Option<usize>,
    path: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), ..Details::default() }))
    }

    pub(crate) fn too_deep() -> Self {
        Self::new(format!("mappings and lists nest deeper than the limit of {MAX_DEPTH}"))
    }

    /// Sets the line, unless a closer one is known.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(crate) fn in_document(mut self, document: usize) -> Self {
        self.0.document = Some(document);
        self
    }

    pub(crate) fn under_key(self, key: &str) -> Self {
        self.under(&format!(".{}", excerpt(key)))
    }

    pub(crate) fn under_index(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }

    fn under(mut self, step: &str) -> Self {
        self.0.path.insert_str(0, step);
        self
    }
}

/// A file's text, made short and printable for a message.
pub(crate) fn excerpt(text: &str) -> String {
    shorten(text, 60).escape_debug().to_string()
}

fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, document, line, path } = &*self.0;
        match (document, line) {
            (Some(document), Some(line)) => write!(f, "document {document}, line {line}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (_, None) => {}
        }
        if !path.is_empty() {
            write!(f, "{}: ", shorten(path.strip_prefix('.').unwrap_or(path), 200))?;
        }
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}
