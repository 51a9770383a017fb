//! Quantities, times and durations: what is printed reads back as the same value.

#![no_main]

use k8sfast_text::{duration, quantity, time};
use libfuzzer_sys::fuzz_target;

fn check_quantity(text: &[u8]) {
    let (canonical, decimal) = (quantity::canonical(text), quantity::decimal(text));
    assert_eq!(canonical.is_some(), quantity::is_valid(text));
    assert_eq!(decimal.is_some(), quantity::is_valid(text));
    if let Some((canonical, decimal)) = canonical.zip(decimal) {
        assert!(quantity::is_valid(&canonical));
        decimal.parse::<f64>().expect("a decimal literal");
    }
}

fn check_time(seconds: i64, micros: u32) {
    let whole = time::format(seconds, None);
    assert_eq!(time::parse(whole.as_bytes()), Some((seconds, 0)));
    let fine = time::format(seconds, Some(micros));
    assert_eq!(time::parse(fine.as_bytes()), Some((seconds, micros * 1000)));
}

fn check_duration(nanos: i64) {
    assert_eq!(duration::parse(duration::format(nanos).as_bytes()), Some(nanos));
}

fuzz_target!(|data: &[u8]| {
    check_quantity(data);
    if let Some((seconds, nanos)) = time::parse(data) {
        assert!(nanos < 1_000_000_000);
        check_time(seconds, nanos / 1000);
    }
    if let Some(nanos) = duration::parse(data) {
        check_duration(nanos);
    }
    if let Ok(bits) = data.try_into() {
        let number = i64::from_le_bytes(bits);
        check_time(number, number.rem_euclid(1_000_000) as u32);
        check_duration(number);
    }
});
