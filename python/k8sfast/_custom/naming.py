"""Names for the classes and attributes of custom resources. They depend on the schemas alone."""

import keyword
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from k8sfast._core import Message
from k8sfast._custom.shapes import Shape, Use
from k8sfast._names import attribute_name

OTHER_KEYS = "additional_properties"

_METHODS = {name for name in dir(Message) if not name.startswith("_")}
# These say nothing without the name of their parent.
_VAGUE = {"Spec", "Status", "Metadata", "Item"}
_PLURAL_ENDINGS = {"ies": "y"} | {
    f"{end}es": end for end in ("ss", "tus", "ias", "x", "tch", "nch", "sh")
}


def identifier(text: str) -> str:
    """Other characters become `_`, or their code if they are not ASCII: Python takes some letters
    that look different for the same."""
    name = re.sub(r"[^\0-\x7f]", lambda match: f"u{ord(match[0]):x}", text)
    name = re.sub(r"\W", "_", name).lstrip("_")
    name = name if name[:1].isalpha() else f"field_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


def attribute_names(shape: Shape) -> tuple[dict[str, str], str | None]:
    """The attribute of each key, and that of the map of other keys if the shape has one."""
    taken = _METHODS | ({"api_version", "kind"} if shape.kind else set())
    usual = {each.key: identifier(attribute_name(each.key)) for each in shape.properties}
    # Of `proxyUrl` and `proxyURL`, the first is `proxy_url` and the second stays as it is.
    by_right = sorted(usual, key=lambda key: (_camel_case(usual[key]) != key, usual[key] != key))
    names = {}
    for key in by_right:
        if usual[key] not in taken:
            names[key] = _take([usual[key]], taken)
    for key in by_right:
        if key not in names:
            own = identifier(key)
            names[key] = _take([own if own[0].islower() else usual[key]], taken)
    return names, _take([OTHER_KEYS], taken) if shape.keeps_other_keys else None


def class_names(shapes: Iterable[Shape], reserved: Iterable[str]) -> dict[Shape, str]:
    """A class is named after its property, and if that is taken, after one further up too."""
    taken, names = {*reserved, *keyword.kwlist}, {}
    uses = {shape: typical_use(shape) for shape in shapes}
    for shape in sorted(uses, key=lambda shape: (len(uses[shape].path), uses[shape].path)):
        names[shape] = shape.kind or _take(_candidates(uses[shape]), taken)
    return names


def typical_use(shape: Shape) -> Use:
    """The nearest to the top, among those under the shape's most common property."""
    counts = Counter(use.path[-1] for use in shape.uses)
    return min(shape.uses, key=lambda use: (-counts[use.path[-1]], len(use.path), use.path))


def _candidates(use: Use) -> Iterator[str]:
    *above, own = map(_pascal_case, use.path)
    own = _singular(own) if use.is_element else own
    if own not in _VAGUE:
        yield own
    above = [above[0], *(_singular(name) for name in above[1:] if name not in _VAGUE)]
    yield from (name + own for name in reversed(above))
    yield from (name + above[-1] + own for name in reversed(above[:-1]))
    yield "".join(above) + own


def _take(candidates: Iterable[str], taken: set[str]) -> str:
    """The first that is free, or else the last with as many underscores as make it so."""
    name = ""
    for name in candidates:
        if name not in taken:
            break
    while name in taken:
        name += "_"
    taken.add(name)
    return name


def _pascal_case(key: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in identifier(key).split("_"))


def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.capitalize() for word in others)


def _singular(name: str) -> str:
    for plural, singular in _PLURAL_ENDINGS.items():
        if name.endswith(plural):
            return name.removesuffix(plural) + singular
    return name if name.endswith(("ss", "us", "is")) else name.removesuffix("s")
