"""Objects of kinds that the schema lacks, such as custom resources."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from typing import Any, Literal, Self, TypeVar

from k8sfast import _core
from k8sfast._core import MAX_LIST_DEPTH, DecodeError, Message
from k8sfast._json_forms import JsonForm
from k8sfast._json_views import DictView
from k8sfast._misspelt import refuse_misspelt_kind
from k8sfast.api.meta.v1 import PartialObjectMetadata, PartialObjectMetadataList

_PARSING = threading.RLock()

Author = Literal["server", "person", "lenient"]
"""Whose JSON it is: that of `decode`, of `from_dict`, or of `from_dict` with `strict=False`."""

_M = TypeVar("_M", bound=Message)


class Unstructured:
    """JSON of a kind that has no class: `obj["spec"]` for its content, `obj.metadata` typed."""

    __module__ = "k8sfast"
    __slots__ = ("_as_received", "_content", "_form", "_items", "_metadata", "_numbers", "_texts")

    def __init__(self, manifest: Mapping[str, Any]) -> None:
        """Copies `manifest`, which needs an apiVersion and a kind."""
        if not isinstance(manifest, Mapping):
            raise TypeError(f"expected a dict, got {type(manifest).__name__}")
        self._take(_core.plain_copy(dict(manifest)), "server", depth=0)

    @classmethod
    def _adopt(cls, content: dict[str, Any], author: Author, depth: int = 0) -> Self:
        """The object of plain JSON data that nobody else has. The core calls this."""
        self = cls.__new__(cls)
        self._take(content, author, depth)
        return self

    @classmethod
    def _of_texts(
        cls,
        content: dict[str, Any],
        texts: dict[str, bytes],
        metadata: Any,
        items: list[Any] | None,
    ) -> Self:
        """The object of a server's JSON, whose `texts` are not parsed yet. The core calls this."""
        self = cls.__new__(cls)
        self._content, self._texts, self._items = content, texts, items
        self._metadata, self._form, self._as_received = metadata, None, True
        self._numbers = ()
        return self

    def _take(self, content: dict[str, Any], author: Author, depth: int) -> None:
        for key in ("apiVersion", "kind"):
            if not isinstance(content.get(key), str) or not content[key]:
                raise DecodeError(f"the object has no {key}")
        if author == "person":
            refuse_misspelt_kind(content["apiVersion"], content["kind"])
        self._content = content
        self._texts: dict[str, bytes] = {}
        self._numbers: tuple[bytes, ...] = ()
        """Objects with those parts of the JSON as it came whose numbers may print otherwise."""
        self._items = self._read_items(author, depth + 1) if _is_list(content) else None
        holder: Any = PartialObjectMetadata if self._items is None else PartialObjectMetadataList
        written = content.get("metadata")
        # This is the one home of the metadata. In `_content` its key only keeps its place.
        self._metadata = _read(holder, {"metadata": written}, author).metadata
        self._form: JsonForm | None = JsonForm(self._metadata, written or {})
        if written:
            content["metadata"] = {}
        # Until the metadata is handed out nobody can edit it, which makes printing it quick.
        self._as_received = author == "server"

    def _read_items(self, author: Author, depth: int) -> list[Any]:
        if depth > MAX_LIST_DEPTH:
            raise DecodeError(f"nesting of lists is deeper than the limit of {MAX_LIST_DEPTH}")
        items: list[Any] = []
        for index, item in enumerate(self._content.get("items") or ()):
            item.setdefault("apiVersion", self.api_version)
            item.setdefault("kind", self.kind.removesuffix("List"))
            try:
                items.append(_read_item(item, author, depth))
            except DecodeError as error:
                path = f"items[{index}]{'.' if error.path else ''}"
                error.args = (f"{path}{'' if error.path else ': '}{error}",)
                error.path = path + error.path
                raise
        if "items" in self._content:
            self._content["items"] = items
        return items

    def _parse(self, key: str) -> None:
        """Puts the value of a key in the place of its text, if it still has one."""
        text = self._texts.get(key)
        if text is None:
            return
        value, may_respell = _core.plain_data(text)
        # Another thread may be here too, and only one value may be handed out.
        with _PARSING:
            if key in self._texts:
                if key == "metadata":
                    self._form, value = JsonForm(self._metadata, value), {}
                if may_respell:
                    self._numbers += (b"{%b:%b}" % (_core.plain_json(key), text),)
                self._content[key] = value
                del self._texts[key]

    @property
    def _json_form(self) -> JsonForm:
        self._parse("metadata")
        assert self._form is not None
        return self._form

    @property
    def api_version(self) -> str:
        return str(self._content["apiVersion"])

    @property
    def kind(self) -> str:
        return str(self._content["kind"])

    @property
    def metadata(self) -> Any:
        """An ObjectMeta, or a list's ListMeta. Edits show in the output."""
        self._as_received = False
        if self._form is not None:
            self._form.sync_all()
        return self._metadata

    @metadata.setter
    def metadata(self, value: Any) -> None:
        if type(value) is not type(self.metadata):
            expected = type(self.metadata).__name__
            raise TypeError(f"metadata: expected {expected}, got {type(value).__name__}")
        if value is not self.metadata:
            self._json_form.show(value)
            self._metadata = value

    @property
    def items(self) -> list[Any]:
        """A list's items, as objects."""
        if self._items is None:
            raise AttributeError(f"{self.kind} is not a list, so it has no items")
        return self._items

    def __getitem__(self, key: str) -> Any:
        if key == "metadata":
            self._as_received = False
            view = DictView(self._json_form)
            if self._content.get(key) is not None or view:
                return view
        if key in self._texts:
            self._parse(key)
        return self._content[key]

    def __setitem__(self, key: str, value: Any) -> None:
        if key == "metadata":
            self._as_received = False
            self._json_form.replace({} if value is None else value)
            value = None if value is None else {}
        elif key == "items" and self._items is not None:
            self._items = value = list(value)
        with _PARSING:
            self._texts.pop(key, None)
            self._content[key] = value

    def __delitem__(self, key: str) -> None:
        if key == "metadata" and key in self:
            self[key] = None
        with _PARSING:
            self._texts.pop(key, None)
            del self._content[key]
        if key == "items" and self._items is not None:
            self._items = []

    def __contains__(self, key: object) -> bool:
        return key in self._content or (key == "metadata" and bool(self._metadata_json()))

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def keys(self) -> list[str]:
        is_added = "metadata" not in self._content and "metadata" in self
        return [*self._content, "metadata"] if is_added else [*self._content]

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def _metadata_json(self, unknown_fields: bool = True) -> dict[str, Any]:
        form = self._json_form
        form.sync_all()
        return form.json(unknown_fields=unknown_fields)

    def _output(
        self, managed_fields: bool = True, unknown_fields: bool = True, only_set: bool = False
    ) -> dict[str, Any]:
        """The JSON data, which shares its parts with this object."""
        for key in [*self._texts]:
            self._parse(key)
        output = dict(self._content)
        if self._as_received and unknown_fields:
            metadata = dict(self._json_form.written)
        else:
            metadata = self._metadata_json(unknown_fields)
        if only_set:
            # Metadata that was decoded has no record of lists and maps that were set empty.
            with contextlib.suppress(_core.EncodeError):
                metadata = self._metadata.to_dict(only_set=True, unknown_fields=False) | metadata
        if not managed_fields:
            metadata.pop("managedFields", None)
        if metadata:
            output["metadata"] = metadata
        if self._items or (self._items is not None and "items" in output):
            output["items"] = [
                _item_output(item, managed_fields, unknown_fields) for item in self._items
            ]
        return output

    def to_dict(
        self, *, managed_fields: bool = True, unknown_fields: bool = True, only_set: bool = False
    ) -> dict[str, Any]:
        """The object in plain dicts and lists."""
        return _core.plain_copy(self._output(managed_fields, unknown_fields, only_set))

    def to_json(
        self, *, managed_fields: bool = True, unknown_fields: bool = True, only_set: bool = False
    ) -> bytes:
        """The object as compact JSON."""
        json = _core.plain_json(self._output(managed_fields, unknown_fields, only_set))
        numbers = self._all_numbers()
        return _core.respell(json, b"[%b]" % b",".join(numbers)) if numbers else json

    def _all_numbers(self) -> tuple[bytes, ...]:
        """`_numbers`, after those of a list's items."""
        if not self._items or not any(map(_has_spellings, self._items)):
            return self._numbers
        # Spellings are handed out in order, so an item that was left out would take another's.
        return (b'{"items":[%b]}' % b",".join(map(_item_json, self._items)), *self._numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Unstructured):
            return NotImplemented
        return self._output() == other._output()

    def __reduce__(self) -> tuple[Any, ...]:
        manifest = self.to_dict()
        if not _has_spellings(self):
            return type(self), (manifest,)
        # Not `_numbers` itself, which still has whatever the program has removed.
        own = (self.to_json(),) if self._numbers else ()
        of_items = [(it.to_json(),) if _has_spellings(it) else () for it in self._items or ()]
        return type(self), (manifest,), (own, of_items)

    def __setstate__(self, state: tuple[tuple[bytes, ...], list[tuple[bytes, ...]]]) -> None:
        self._numbers, of_items = state
        for item, numbers in zip(self._items or (), of_items, strict=False):
            if isinstance(item, Unstructured):
                item._numbers = numbers

    def __repr__(self) -> str:
        """The content may be secret, so only its keys show."""
        keys = [key for key in self if key not in ("apiVersion", "kind", "metadata")]
        return (
            f"Unstructured(api_version={self.api_version!r}, kind={self.kind!r}, "
            f"metadata={self.metadata!r}, keys={keys!r})"
        )


def _is_list(content: dict[str, Any]) -> bool:
    metadata, items = content.get("metadata"), content.get("items")
    if items is not None and not (isinstance(items, list) and all(type(x) is dict for x in items)):
        return False
    has_name = isinstance(metadata, dict) and "name" in metadata
    return _core.is_list(content["apiVersion"], content["kind"], "items" in content, has_name)


def _read(cls: type[_M], content: dict[str, Any], author: Author) -> _M:
    if author == "server":
        return _core.from_server_dict(content, cls)
    return cls.from_dict(content, strict=author == "person")


def _read_item(item: dict[str, Any], author: Author, depth: int) -> Any:
    cls = _core.class_for(str(item["apiVersion"]), str(item["kind"]))
    return Unstructured._adopt(item, author, depth) if cls is None else _read(cls, item, author)


def _has_spellings(obj: object) -> bool:
    return isinstance(obj, Unstructured) and bool(
        obj._numbers or any(map(_has_spellings, obj._items or ()))
    )


def _item_json(item: object) -> bytes:
    return item.to_json() if isinstance(item, Unstructured | Message) else _core.plain_json(item)


def _item_output(item: object, managed_fields: bool, unknown_fields: bool) -> object:
    if isinstance(item, Unstructured):
        return item._output(managed_fields, unknown_fields)
    if isinstance(item, Message):
        return item.to_dict(managed_fields=managed_fields, unknown_fields=unknown_fields)
    return item
