//! `datetime` and `timedelta` to and from Go's times and durations.

use k8sfast_text::time::{Civil, ZERO_SECONDS};
use k8sfast_wire::{Error, Instant, Result};
use pyo3::prelude::*;
use pyo3::types::{
    PyDateAccess, PyDateTime, PyDelta, PyDeltaAccess, PyTimeAccess, PyTzInfo, PyTzInfoAccess,
};

use super::Object;
use crate::errors::Carry;

const MICROS: i64 = 1_000_000;
const DAY: i64 = 86_400;
/// The last second of the year 9999.
const LAST_SECOND: i64 = 253_402_300_799;

/// A UTC `datetime`. Times outside its range become its least or greatest value.
#[inline]
pub fn datetime(py: Python<'_>, instant: Instant) -> PyResult<Object<'_>> {
    let (seconds, micros) = match instant.seconds {
        ..ZERO_SECONDS => (ZERO_SECONDS, 0),
        ZERO_SECONDS..=LAST_SECOND => (instant.seconds, instant.micros),
        _ => (LAST_SECOND, 999_999),
    };
    let Civil { year, month, day, hour, minute, second } = Civil::from_unix(seconds);
    let utc = PyTzInfo::utc(py)?;
    PyDateTime::new(py, year as i32, month, day, hour, minute, second, micros, Some(&utc))
        .map(Bound::into_any)
}

pub fn is_in_range(instant: Instant) -> bool {
    (ZERO_SECONDS..=LAST_SECOND).contains(&instant.seconds)
}

/// The instant, if the time zone is `datetime.UTC` itself.
#[inline]
pub fn utc_instant(time: &Bound<'_, PyDateTime>) -> Option<Instant> {
    time.get_tzinfo()?.is(&*PyTzInfo::utc(time.py()).ok()?).then(|| wall_clock(time))
}

/// The instant of a time in any zone.
pub fn instant(time: &Bound<'_, PyDateTime>) -> Result<Instant> {
    if let Some(instant) = utc_instant(time) {
        return Ok(instant);
    }
    let offset = time.call_method0("utcoffset").carry()?;
    let Ok(offset) = offset.cast::<PyDelta>() else {
        return Err(Error::new("a naive datetime has no time zone; give it one, such as UTC"));
    };
    let wall = wall_clock(time);
    let (offset_seconds, offset_micros) = parts(offset);
    let micros = i64::from(wall.micros) - offset_micros;
    Ok(Instant {
        seconds: wall.seconds - offset_seconds + micros.div_euclid(MICROS),
        micros: micros.rem_euclid(MICROS) as u32,
    })
}

#[inline]
fn wall_clock(time: &Bound<'_, PyDateTime>) -> Instant {
    let civil = Civil {
        year: time.get_year().into(),
        month: time.get_month(),
        day: time.get_day(),
        hour: time.get_hour(),
        minute: time.get_minute(),
        second: time.get_second(),
    };
    Instant { seconds: civil.to_unix(), micros: time.get_microsecond() }
}

/// A `timedelta`, cut to whole microseconds.
pub fn timedelta(py: Python<'_>, nanos: i64) -> PyResult<Object<'_>> {
    let (seconds, micros) = (nanos / 1000 / MICROS, nanos / 1000 % MICROS);
    PyDelta::new(py, (seconds / DAY) as i32, (seconds % DAY) as i32, micros as i32, true)
        .map(Bound::into_any)
}

pub fn nanos(delta: &Bound<'_, PyDelta>) -> Result<i64> {
    let (seconds, micros) = parts(delta);
    i64::try_from((i128::from(seconds) * i128::from(MICROS) + i128::from(micros)) * 1000)
        .map_err(|_| Error::new("a duration is out of range: the longest is 292 years"))
}

fn parts(delta: &Bound<'_, PyDelta>) -> (i64, i64) {
    let seconds = i64::from(delta.get_days()) * DAY + i64::from(delta.get_seconds());
    (seconds, delta.get_microseconds().into())
}
