//! Takes checked bytes to JSON and back.

use k8sfast_json::parse::{Author, parse};
use k8sfast_json::render::{Options, Renderer};
use k8sfast_json::{Reader, Writer};
use k8sfast_schema::Message;
use k8sfast_wire::check::check_own;
use k8sfast_wire::{Buffer, Depth, compare, unknown};

/// Fails unless serde_json takes the text for JSON.
pub fn assert_is_json(text: &[u8]) -> &str {
    let text = str::from_utf8(text).expect("JSON is UTF-8");
    serde_json::from_str::<serde::de::IgnoredAny>(text).expect(text);
    text
}

/// `None` for a message with no JSON form, such as one whose raw bytes are not JSON.
pub fn render(message: &'static Message, bytes: &[u8]) -> Option<String> {
    let json = Buffer::collect(0, |out| {
        let options = Options { managed_fields: true, unknown_fields: true, only_set: false };
        Renderer { sink: Writer::new(out), options }.message(message, None, bytes)
    });
    Some(assert_is_json(&json.ok()?).into())
}

/// The unknown fields in `bytes` come back from its `json`.
pub fn keeps_unknown_fields(message: &'static Message, bytes: &[u8], json: &str) {
    let unknown_fields = |bytes: &[u8]| {
        let mut found = Vec::new();
        let mut add = |_: &[_], number, payload: &[u8]| found.push((number, payload.to_vec()));
        unknown::find(message, bytes, |field| field.json, &mut add).expect(json);
        found.sort();
        found
    };
    // JSON has no place for the losing half of a union, or for two map keys that differ only in
    // bytes that are not UTF-8.
    if message.module.starts_with("apiextensions") || json.contains(char::REPLACEMENT_CHARACTER) {
        return;
    }
    let parsed = parse(&mut Reader::new(json.as_bytes()), message, Author::Server, 0).expect(json);
    assert_eq!(unknown_fields(&parsed.bytes), unknown_fields(bytes), "{json}");
}

/// Our own JSON is read back. The first trip may lose what JSON cannot say, but no later one may.
pub fn settles(message: &'static Message, json: &str) {
    let trip = |json: &str| {
        let parsed = parse(&mut Reader::new(json.as_bytes()), message, Author::Server, 0);
        let bytes = parsed.unwrap_or_else(|error| panic!("{error} in {json}")).bytes;
        check_own(message, &bytes).expect(json);
        (render(message, &bytes).expect(json), bytes)
    };
    let (first, _) = trip(json);
    let (second, second_bytes) = trip(&first);
    assert_eq!(first, second);
    // The same values in other bytes, so that the comparison has to read them.
    let other = crate::input::reordered(&trip(&second).1);
    assert!(
        compare::equal(message, &second_bytes, &other, &|_, _, _| Ok(false), Depth::TOP)
            .expect(json),
        "{second}"
    );
}
