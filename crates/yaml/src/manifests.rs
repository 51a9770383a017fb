//! The objects of a manifest file, with lists flattened.

use std::rc::Rc;

use k8sfast_json::unknown_protobuf;
use k8sfast_wire::format::{Format, describe};

use crate::documents;
use crate::error::{Error, Result, excerpt};
use crate::kustomize::is_kustomization;
use crate::limits::MAX_FILE_SIZE;
use crate::tree::{Duplicates, Map, Node, text};

const LIST_KEYS: [&str; 5] = ["apiVersion", "kind", "metadata", "items", unknown_protobuf::KEY];

/// One object of a file.
#[derive(Debug)]
pub struct Manifest {
    /// Where it stands, for messages: `document 2, line 14`, then `, items[3]` inside a list.
    pub place: String,
    /// The object as kubectl would send it.
    pub json: Vec<u8>,
}

/// The objects in a file of YAML or JSON. Unless `strict`, it does as kubectl does with a repeated
/// key, and with an unknown key beside a list's items.
pub fn read_manifests(data: &[u8], strict: bool) -> Result<Vec<Manifest>> {
    if data.len() > MAX_FILE_SIZE {
        let limit = MAX_FILE_SIZE >> 20;
        return Err(Error::new(format!("the file is larger than the limit of {limit} MiB")));
    }
    objects(data, strict).map_err(|error| {
        describe(data).filter(|_| is_stored_object(Format::of(data))).map_or(error, Error::new)
    })
}

fn objects(data: &[u8], strict: bool) -> Result<Vec<Manifest>> {
    let duplicates = if strict { Duplicates::Refuse } else { Duplicates::KeepLast };
    let mut manifests = Vec::new();
    let mut document = 1;
    documents::read(&documents::file_text(data)?, duplicates, &mut |node, line| {
        let place = format!("document {document}, line {line}");
        flatten(node, &place, None, strict, &mut manifests).map_err(|error| error.at_line(line))?;
        document += 1;
        Ok(())
    })
    .map_err(|error| error.in_document(document))?;
    Ok(manifests)
}

/// Whether it is an object as a server or etcd gives it, which would fail as YAML in puzzling ways.
fn is_stored_object(format: Format) -> bool {
    use Format::{Base64, Cbor, Encrypted, Envelope, Gzip, ThroughTerminal, Utf16Envelope};
    matches!(format, Envelope | ThroughTerminal | Utf16Envelope | Base64 | Gzip | Cbor | Encrypted)
}

fn flatten(
    node: Node,
    place: &str,
    list: Option<&Map>,
    strict: bool,
    out: &mut Vec<Manifest>,
) -> Result<()> {
    let Node::Map(mut map) = node else {
        let found = node.describe();
        return Err(Error::new(format!(
            "expected an object with apiVersion and kind, got {found}"
        )));
    };
    if let Some(list) = list {
        inherit_kind(&mut map, list)?;
    }
    if is_kustomization(&map) {
        return Err(Error::new(
            "this is a kustomization, not a manifest; load what `kubectl kustomize` prints for its \
             directory",
        ));
    }
    let Some(items) = list_items(&map, strict)? else {
        out.push(Manifest { place: place.into(), json: Node::Map(map).to_json()? });
        return Ok(());
    };
    for (index, item) in items.iter().enumerate() {
        // Only the outermost index is named, so that a place stays short.
        let place = if list.is_some() { place.into() } else { format!("{place}, items[{index}]") };
        flatten(item.clone(), &place, Some(&map), strict, out)
            .map_err(|error| error.under_index(index).under_key("items"))?;
    }
    Ok(())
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

/// The items of `map`, if it is a list.
fn list_items(map: &Map, strict: bool) -> Result<Option<&[Node]>> {
    let has_name = matches!(map.get("metadata"), Some(Node::Map(it)) if it.contains_key("name"));
    let (api_version, kind) = (text(map, "apiVersion"), text(map, "kind"));
    if !k8sfast_text::is_list(api_version, kind, map.contains_key("items"), has_name) {
        return Ok(None);
    }
    let items = match map.get("items") {
        None | Some(Node::Null) => &[][..],
        Some(Node::List(items)) => items,
        Some(other) => {
            let cause = format!("expected a list, got {}", other.describe());
            return Err(Error::new(cause).under_key("items"));
        }
    };
    if let Some(key) = map.keys().find(|key| strict && !LIST_KEYS.contains(&&***key)) {
        let hint = k8sfast_text::nearest(key, LIST_KEYS.into_iter())
            .map_or_else(String::new, |nearest| format!("; did you mean \"{nearest}\"?"));
        return Err(Error::new(format!("unknown key \"{}\"{hint}", excerpt(key))));
    }
    Ok(Some(items))
}
