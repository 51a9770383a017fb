"""Objects of kinds that the schema lacks, such as custom resources."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, Self

from k8sfast import _core
from k8sfast._core import DecodeError
from k8sfast._misspelt import refuse_misspelt_kind
from k8sfast.api.meta.v1 import PartialObjectMetadata, PartialObjectMetadataList

MAX_LIST_DEPTH = 8


class Unstructured:
    """JSON of a kind that has no class: `obj["spec"]` for its content, `obj.metadata` typed."""

    __module__ = "k8sfast"
    __slots__ = ("_content", "_items", "_metadata", "_plain_seen", "_typed_seen")

    def __init__(self, manifest: Mapping[str, Any]) -> None:
        """Copies `manifest`, which needs an apiVersion and a kind."""
        if not isinstance(manifest, Mapping):
            raise TypeError(f"expected a dict, got {type(manifest).__name__}")
        self._take(_core.plain_copy(dict(manifest)), strict=False, depth=0)

    @classmethod
    def _adopt(cls, content: dict[str, Any], author: str, depth: int = 0) -> Self:
        """The object of plain JSON data that nobody else has. The core calls this."""
        self = cls.__new__(cls)
        self._take(content, author == "person", depth)
        return self

    def _take(self, content: dict[str, Any], strict: bool, depth: int) -> None:
        for key in ("apiVersion", "kind"):
            if not isinstance(content.get(key), str) or not content[key]:
                raise DecodeError(f"the object has no {key}")
        if strict:
            refuse_misspelt_kind(content["apiVersion"], content["kind"])
        self._content = content
        self._items = self._read_items(strict, depth + 1) if _is_list(content) else None
        self._metadata = self._read_metadata(content.get("metadata"), strict)
        # The metadata has two forms. Each is noted as it was when it was last in step with the
        # other, from the moment that it is handed out.
        self._typed_seen: Any = None
        self._plain_seen: Any = None

    def _read_metadata(self, plain: object, strict: bool = False) -> Any:
        holder: Any = PartialObjectMetadata if self._items is None else PartialObjectMetadataList
        content = {"metadata": plain}
        if strict:
            return holder.from_dict(content).metadata
        return _core.from_server_dict(content, holder).metadata

    def _read_items(self, strict: bool, depth: int) -> list[Any]:
        if depth > MAX_LIST_DEPTH:
            raise DecodeError(f"nesting of lists is deeper than the limit of {MAX_LIST_DEPTH}")
        items: list[Any] = []
        for index, item in enumerate(self._content["items"] or ()):
            item.setdefault("apiVersion", self.api_version)
            item.setdefault("kind", self.kind.removesuffix("List"))
            try:
                items.append(_read_item(item, strict, depth))
            except DecodeError as error:
                path = f"items[{index}]{'.' if error.path else ''}"
                error.args = (f"{path}{'' if error.path else ': '}{error}",)
                error.path = path + error.path
                raise
        self._content["items"] = items
        return items

    def _sync(self) -> None:
        """Carries the edits of either form of the metadata over to the other."""
        typed = self._metadata
        if self._typed_seen is not None and typed != self._typed_seen:
            before, now = self._typed_seen.to_dict(), typed.to_dict()
            plain = self._content["metadata"] = self._content.get("metadata") or {}
            for key in before.keys() - now.keys():
                plain.pop(key, None)
            plain.update({key: value for key, value in now.items() if before.get(key) != value})
            self._typed_seen = deepcopy(typed)
        if self._plain_seen is not None and [self._content.get("metadata")] != self._plain_seen:
            fresh = self._read_metadata(self._content.get("metadata"))
            for name in fresh.__fields__:
                if getattr(fresh, name) != getattr(typed, name):
                    setattr(typed, name, getattr(fresh, name))
            self._typed_seen = deepcopy(typed)
            self._plain_seen = _core.plain_copy([self._content.get("metadata")])

    def _expose(self, key: str) -> None:
        if key == "metadata":
            self._sync()
            self._plain_seen = _core.plain_copy([self._content.get("metadata")])

    @property
    def api_version(self) -> str:
        return str(self._content["apiVersion"])

    @property
    def kind(self) -> str:
        return str(self._content["kind"])

    @property
    def metadata(self) -> Any:
        """An ObjectMeta, or a list's ListMeta. Edits show in the output."""
        if self._plain_seen is not None:
            self._sync()
        if self._typed_seen is None:
            self._typed_seen = deepcopy(self._metadata)
        return self._metadata

    @metadata.setter
    def metadata(self, value: Any) -> None:
        if type(value) is not type(self.metadata):
            expected = type(self._metadata).__name__
            raise TypeError(f"metadata: expected {expected}, got {type(value).__name__}")
        self._metadata = value

    @property
    def items(self) -> list[Any]:
        """A list's items, as objects."""
        if self._items is None:
            raise AttributeError(f"{self.kind} is not a list, so it has no items")
        return self._items

    def __getitem__(self, key: str) -> Any:
        self._expose(key)
        return self._content[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._expose(key)
        if key == "items" and self._items is not None:
            self._items = value = list(value)
        self._content[key] = value

    def __delitem__(self, key: str) -> None:
        self._expose(key)
        del self._content[key]

    def __contains__(self, key: object) -> bool:
        self._sync()
        return key in self._content

    def __iter__(self) -> Iterator[str]:
        self._sync()
        return iter(self._content)

    def keys(self) -> list[str]:
        return list(self)

    def get(self, key: str, default: Any = None) -> Any:
        self._expose(key)
        return self._content.get(key, default)

    def _output(self, managed_fields: bool) -> dict[str, Any]:
        """The JSON data, which shares its parts with this object."""
        self._sync()
        output = dict(self._content)
        if not managed_fields and output.get("metadata"):
            output["metadata"] = dict(output["metadata"])
            output["metadata"].pop("managedFields", None)
        if self._items is not None and "items" in output:
            output["items"] = [_item_output(item, managed_fields) for item in self._items]
        return output

    def to_dict(self, *, managed_fields: bool = True, only_set: bool = False) -> dict[str, Any]:
        """The object in plain dicts and lists. It has only what was set, `only_set` or not."""
        return _core.plain_copy(self._output(managed_fields))

    def to_json(self, *, managed_fields: bool = True, only_set: bool = False) -> bytes:
        """The object as compact JSON."""
        return _core.plain_json(self._output(managed_fields))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Unstructured):
            return NotImplemented
        return self._output(True) == other._output(True)

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Any]]]:
        return type(self), (self.to_dict(),)

    def __repr__(self) -> str:
        """The content may be secret, so only its keys show."""
        keys = [key for key in self if key not in ("apiVersion", "kind", "metadata")]
        return (
            f"Unstructured(api_version={self.api_version!r}, kind={self.kind!r}, "
            f"metadata={self.metadata!r}, keys={keys!r})"
        )


def _is_list(content: dict[str, Any]) -> bool:
    """A custom kind can be called AllowList and have `items`, but then it has a name too."""
    metadata, items = content.get("metadata"), content.get("items", False)
    return (
        content["kind"].endswith("List")
        and not (isinstance(metadata, dict) and "name" in metadata)
        and (items is None or (isinstance(items, list) and all(type(it) is dict for it in items)))
    )


def _read_item(item: dict[str, Any], strict: bool, depth: int) -> Any:
    cls = _core.class_for(str(item["apiVersion"]), str(item["kind"]))
    if cls is None:
        return Unstructured._adopt(item, "person" if strict else "server", depth)
    return cls.from_dict(item) if strict else _core.from_server_dict(item, cls)


def _item_output(item: object, managed_fields: bool) -> object:
    if isinstance(item, Unstructured):
        return item._output(managed_fields)
    if isinstance(item, _core.Message):
        return item.to_dict(managed_fields=managed_fields)
    return item
