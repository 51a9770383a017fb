//! Reading signs and digits.

/// Splits `text` after its leading ASCII digits.
#[inline]
pub(crate) fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Splits off a leading sign, and says whether it was a minus.
#[inline]
pub(crate) fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// The value of a run of ASCII digits (0 for none), or `None` for other bytes and on overflow.
#[inline]
pub(crate) fn number(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |value, &digit| {
        value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    })
}
