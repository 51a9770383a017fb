//! The crate without Python. The comparison with kubectl is in the Python suite.

use k8sfast_yaml::{MAX_DEPTH, indent_json, json_to_yaml, read_manifests};
use serde_json::{Value, json};

fn read(text: &str) -> Result<Vec<Value>, String> {
    let manifests = read_manifests(text.as_bytes(), true).map_err(|error| error.to_string())?;
    Ok(manifests.iter().map(|manifest| serde_json::from_slice(&manifest.json).unwrap()).collect())
}

/// Seeded strings made of the pieces that mean something in YAML.
fn awkward_strings() -> impl Iterator<Item = String> {
    let pieces: Vec<_> =
        " | |\n|\n|\t|\r|:|#|-|---|...|?|'|\"|\\|<<|0|1|8|.|e|x|_|y|~|[|]|{|}|,|&a|*a|!|>|%|é|\
        \u{85}|\u{2028}|\u{feff}|😀|several words that run on and on towards the right margin"
            .split('|')
            .collect();
    let mut state = 1u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    (0..20_000).map(move |_| (0..below(9)).map(|_| pieces[below(pieces.len())]).collect())
}

#[test]
fn written_yaml_reads_back_the_same() {
    for text in awkward_strings() {
        let value = json!({"k": {&text: [&text, [{&text: &text}]]}, "z": &text});
        let yaml = json_to_yaml(value.to_string().as_bytes()).unwrap();
        assert_eq!(read(&yaml), Ok(vec![value]), "{yaml}");
    }
}

#[test]
fn any_text_gives_objects_or_a_located_error() {
    for text in awkward_strings() {
        for file in [format!("a: {text}"), format!("{{{text}"), text] {
            if let Err(message) = read(&file) {
                assert!(message.starts_with("document "), "{file:?}: {message}");
            }
        }
    }
}

#[test]
fn keys_without_a_consistent_order_are_all_written() {
    let map: serde_json::Map<_, _> =
        (0..5000).map(|n| (format!("a{n:x}"), Value::from(n))).collect();
    let value = Value::Object(map);
    assert_eq!(read(&json_to_yaml(value.to_string().as_bytes()).unwrap()), Ok(vec![value]));
}

#[test]
fn depth_is_limited_also_through_aliases() {
    let nest = |depth: usize, inner: &str| "[".repeat(depth) + inner + &"]".repeat(depth);
    for key in ["a", "\"a\""] {
        let file = |depth| format!("{{{key}: {}}}", nest(depth, ""));
        assert!(read_manifests(file(MAX_DEPTH - 1).as_bytes(), true).is_ok());
        assert!(read(&file(MAX_DEPTH)).unwrap_err().contains("limit of 600"));
    }
    let file = format!("a: &a {}\nb: {}", nest(400, ""), nest(400, "*a"));
    assert!(read(&file).unwrap_err().contains("limit of 600"));
}

#[test]
fn indenting_leaves_strings_alone() {
    let indented = indent_json(br#"{"a":["x\",{:",{}],"b":[]}"#, 0);
    let expected = "{\n    \"a\": [\n        \"x\\\",{:\",\n        {}\n    ],\n    \"b\": []\n}";
    assert_eq!(str::from_utf8(&indented), Ok(expected));
}

#[test]
fn damaged_json_is_reported_on_the_line_of_the_fault() {
    let error = json_to_yaml(b"{\n\n\"kind\" \"Pod\"}").unwrap_err().to_string();
    assert!(error.starts_with("line 3: "), "{error}");
}
