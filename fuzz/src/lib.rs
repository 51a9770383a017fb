//! What the fuzz targets share. `scripts/fuzz` runs them.

pub mod input;
pub mod json_trip;
pub mod mutate;
pub mod read;
