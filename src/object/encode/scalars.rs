//! Short cuts for the most common values. Each writes all of a value and says so, or else nothing,
//! and the general code then writes it or reports the mistake.

use k8sfast_schema::{Field, Type};
use k8sfast_wire::Buffer;
use pyo3::types::PyList;

use crate::object::convert::{Exact, exact_as};
use crate::py::text::as_ascii;
use crate::py::{Object, list};

/// A short ASCII string. It runs no Python code.
#[inline(always)]
pub fn short_text(out: &mut Buffer<'_>, key: u16, value: &Object<'_>) -> bool {
    as_ascii(value).is_some_and(|text| out.try_delimited(key, text))
}

/// A list of short ASCII strings.
#[inline(never)]
pub fn short_texts(out: &mut Buffer<'_>, key: u16, value: &Object<'_>) -> bool {
    let (Ok(list), start) = (value.cast_exact::<PyList>(), out.len()) else { return false };
    let is_written = list::all(list, |element| short_text(out, key, element));
    if !is_written {
        out.truncate(start);
    }
    is_written
}

/// An exact value of a common type. Each type gets a function of its own, which takes half as long
/// as one that asks for the type at each step.
#[inline(always)]
pub fn usual_scalar(out: &mut Buffer<'_>, key: u16, field: &Field, value: &Object<'_>) -> bool {
    #[inline(never)]
    fn write(
        of: impl Fn() -> Type,
        out: &mut Buffer<'_>,
        key: u16,
        field: &Field,
        value: &Object<'_>,
    ) -> bool {
        let Ok(Some(Exact::Scalar(scalar))) = exact_as(of(), field, value) else { return false };
        out.value_as(of(), key, field, scalar).is_ok()
    }
    match field.value {
        Type::String => write(|| Type::String, out, key, field, value),
        Type::Bool => write(|| Type::Bool, out, key, field, value),
        Type::Int32 => write(|| Type::Int32, out, key, field, value),
        Type::Int64 => write(|| Type::Int64, out, key, field, value),
        Type::Time => write(|| Type::Time, out, key, field, value),
        Type::Quantity => write(|| Type::Quantity, out, key, field, value),
        _ => false,
    }
}
