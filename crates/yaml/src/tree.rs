//! A parsed document. Aliases share nodes, so nothing is expanded until it is written.

use std::collections::BTreeMap;
use std::io::Write;
use std::rc::Rc;

use crate::error::{Error, Result, excerpt};

/// Keys are sorted, as in the JSON that kubectl sends.
pub(crate) type Map = BTreeMap<Rc<str>, Node>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Null,
    Bool(bool),
    Int(i64),
    /// Finite, and not a whole number that fits [`Node::Int`].
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<Map>),
}

impl Node {
    /// A number as it comes out of kubectl, where `30.0` has become `30`.
    pub fn number(value: f64) -> Result<Self> {
        if !value.is_finite() {
            return Err(Error::new("JSON has no infinity or NaN; quote the value if it is text"));
        }
        // Through the shortest decimal form, as in Go: 1e18 + 128 becomes 1000000000000000100.
        Ok(value.to_string().parse().map_or(Self::Float(value), Self::Int))
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Text(text) => format!("the text \"{}\"", excerpt(text)),
            Self::List(_) => "a list".into(),
            Self::Map(_) => "a mapping".into(),
            _ => String::from_utf8_lossy(&self.to_json()).into(),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write_json(&mut out).expect("writing to a Vec cannot fail");
        out
    }

    fn write_json(&self, out: &mut Vec<u8>) -> std::io::Result<()> {
        match self {
            Self::Null => write!(out, "null"),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Int(value) => write!(out, "{value}"),
            Self::Float(value) if value.abs() >= 1e21 => {
                out.write_all(format!("{value:e}").replace('e', "e+").as_bytes())
            }
            Self::Float(value) if value.abs() < 1e-6 => write!(out, "{value:e}"),
            Self::Float(value) => write!(out, "{value}"),
            Self::Text(text) => Ok(serde_json::to_writer(out, &**text)?),
            Self::List(items) => {
                out.push(b'[');
                for (index, item) in items.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    item.write_json(out)?;
                }
                out.write_all(b"]")
            }
            Self::Map(map) => {
                out.push(b'{');
                for (index, (key, value)) in map.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    serde_json::to_writer(&mut *out, &**key)?;
                    out.push(b':');
                    value.write_json(out)?;
                }
                out.write_all(b"}")
            }
        }
    }
}

pub(crate) fn duplicate_key(key: &str) -> Error {
    Error::new(format!(
        "duplicate key \"{}\", of which kubectl would keep only the last; remove one",
        excerpt(key)
    ))
}
