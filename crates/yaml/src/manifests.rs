//! The objects of a manifest file, with lists flattened.

use std::rc::Rc;

use crate::error::{Error, Result, excerpt};
use crate::tree::{Map, Node};
use crate::{MAX_FILE_SIZE, documents, json};

const LIST_KEYS: [&str; 4] = ["apiVersion", "kind", "metadata", "items"];

/// One object of a file.
#[derive(Debug)]
pub struct Manifest {
    /// Where it stands, for messages: `document 2, line 14`, then `, items[3]` inside a list.
    pub place: String,
    /// The object as kubectl would send it.
    pub json: Vec<u8>,
}

/// The objects in a file of YAML or JSON.
pub fn read_manifests(data: &[u8]) -> Result<Vec<Manifest>> {
    if data.len() > MAX_FILE_SIZE {
        let limit = MAX_FILE_SIZE >> 20;
        return Err(Error::new(format!("the file is larger than the limit of {limit} MiB")));
    }
    let mut manifests = Vec::new();
    let mut document = 1;
    documents::read(&json::file_text(data)?, &mut |node, line| {
        let place = format!("document {document}, line {line}");
        flatten(node, &place, None, &mut manifests).map_err(|error| error.at_line(line))?;
        document += 1;
        Ok(())
    })
    .map_err(|error| error.in_document(document))?;
    Ok(manifests)
}

fn flatten(node: Node, place: &str, list: Option<&Map>, out: &mut Vec<Manifest>) -> Result<()> {
    let Node::Map(mut map) = node else {
        let found = node.describe();
        return Err(Error::new(format!(
            "expected an object with apiVersion and kind, got {found}"
        )));
    };
    if let Some(list) = list {
        inherit_kind(&mut map, list)?;
    }
    let Some(items) = list_items(&map)? else {
        out.push(Manifest { place: place.into(), json: Node::Map(map).to_json() });
        return Ok(());
    };
    for (index, item) in items.iter().enumerate() {
        // Only the outermost index is named, so that a place stays short.
        let place = if list.is_some() { place.into() } else { format!("{place}, items[{index}]") };
        flatten(item.clone(), &place, Some(&map), out)
            .map_err(|error| error.under_index(index).under_key("items"))?;
    }
    Ok(())
}

fn text<'a>(map: &'a Map, key: &str) -> &'a str {
    match map.get(key) {
        Some(Node::Text(text)) => text,
        _ => "",
    }
}

/// The server leaves kind and apiVersion out of the items of a `PodList` and its like.
fn inherit_kind(item: &mut Rc<Map>, list: &Map) -> Result<()> {
    /// The most that Kubernetes allows for a group, a version and a kind together.
    const MAX_NAME_LEN: usize = 253 + 1 + 63 + 63;
    let kind = text(list, "kind").strip_suffix("List").unwrap_or_default();
    let api_version = text(list, "apiVersion");
    if kind.is_empty() || !text(item, "kind").is_empty() || !text(item, "apiVersion").is_empty() {
        return Ok(());
    }
    if kind.len() + api_version.len() > MAX_NAME_LEN {
        return Err(Error::new("the list's kind and apiVersion are too long to name a kind"));
    }
    let item = Rc::make_mut(item);
    item.insert("kind".into(), Node::Text(kind.into()));
    item.insert("apiVersion".into(), Node::Text(api_version.into()));
    Ok(())
}

/// A custom kind can be called `AllowList` and have `items`, but then it has a name too.
fn is_named_custom_resource(map: &Map) -> bool {
    text(map, "apiVersion").contains('.')
        && matches!(map.get("metadata"), Some(Node::Map(metadata)) if metadata.contains_key("name"))
}

/// The items of `map`, if it is a list.
fn list_items(map: &Map) -> Result<Option<&[Node]>> {
    let items = match map.get("items") {
        _ if !text(map, "kind").ends_with("List") || is_named_custom_resource(map) => {
            return Ok(None);
        }
        None if text(map, "kind") != "List" => return Ok(None),
        None | Some(Node::Null) => &[][..],
        Some(Node::List(items)) => items,
        Some(other) => {
            let cause = format!("expected a list, got {}", other.describe());
            return Err(Error::new(cause).under_key("items"));
        }
    };
    if let Some(key) = map.keys().find(|key| !LIST_KEYS.contains(&&***key)) {
        let hint = k8sfast_text::nearest(key, LIST_KEYS.into_iter())
            .map_or_else(String::new, |nearest| format!("; did you mean \"{nearest}\"?"));
        return Err(Error::new(format!("unknown key \"{}\"{hint}", excerpt(key))));
    }
    Ok(Some(items))
}
