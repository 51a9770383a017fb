"""Edits an object and a model of plain dicts side by side."""

import copy
import json
import pickle

import k8sfast
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from k8sfast.api.core import v1 as core
from k8sfast.api.meta.v1 import ObjectMeta

from tests.support.records import record
from tests.support.reference import attributes, manifest, read_all
from tests.support.upb import upb_class

TEXTS = st.sampled_from(["", "a", "b", "é☃", "x" * 200])
INDEX = st.integers(0, 7)
UNKNOWN = record(99, "from a newer server")


def blank(cls):
    return attributes(upb_class(cls)())


def child(cls, **values):
    return cls(**values), blank(cls) | values


def pick(items, index):
    return items[index % len(items)]


class Editing(RuleBasedStateMachine):
    """`pods` holds pairs of an object and its model. Both sides share children alike."""

    @initialize(decoded=st.booleans())
    def start(self, decoded):
        seed = upb_class(core.Pod)(
            metadata={"name": "web", "labels": {"a": "1"}, "finalizers": ["f", "g"]},
            spec={
                "containers": [{"name": "main", "args": ["-v"]}, {"name": "side"}],
                "volumes": [{"name": "v", "volumeSource": {"emptyDir": {"medium": "Memory"}}}],
            },
        )
        self.unknown = [("", 99)] if decoded else []
        if decoded:
            self.pods = [
                (core.Pod.from_bytes(seed.SerializeToString() + UNKNOWN), attributes(seed))
            ]
        else:
            self.pods = [child(core.Pod)]

    def at(self, index, *path):
        """The same place in one of the objects and in its model."""
        obj, model = pick(self.pods, index)
        for step in path:
            if isinstance(step, int):
                if not model:
                    new, new_model = child(core.Volume if "volumes" in path else core.Container)
                    obj.append(new)
                    model.append(new_model)
                obj, model = pick(obj, step), pick(model, step)
            else:
                obj, model = getattr(obj, step), model[step]
        return obj, model

    def assign(self, place, name, value, model_value):
        obj, model = place
        setattr(obj, name, value)
        model[name] = model_value

    @rule(pod=INDEX, container=INDEX, text=TEXTS, nested=st.booleans())
    def assign_text(self, pod, container, text, nested):
        path = ("spec", "containers", container) if nested else ("metadata",)
        self.assign(self.at(pod, *path), "name", text, text)

    @rule(pod=INDEX, priority=st.sampled_from([None, 0, -1, 300]))
    def assign_pointer(self, pod, priority):
        self.assign(self.at(pod, "spec"), "priority", priority, priority)

    @rule(pod=INDEX, volume=INDEX, name=st.none() | TEXTS)
    def assign_inline(self, pod, volume, name):
        source = (None, None) if name is None else child(core.ConfigMapVolumeSource, name=name)
        self.assign(self.at(pod, "spec", "volumes", volume), "config_map", *source)

    @rule(pod=INDEX, name=TEXTS)
    def assign_message(self, pod, name):
        self.assign(self.at(pod), "metadata", *child(ObjectMeta, name=name))

    @rule(pod=INDEX, texts=st.lists(TEXTS, max_size=3))
    def assign_list(self, pod, texts):
        self.assign(self.at(pod, "metadata"), "finalizers", list(texts), list(texts))

    @rule(pod=INDEX, key=TEXTS, value=st.none() | TEXTS)
    def set_or_delete_label(self, pod, key, value):
        for labels in self.at(pod, "metadata", "labels"):
            labels.pop(key, None) if value is None else labels.update({key: value})

    @rule(pod=INDEX, container=INDEX, amount=st.sampled_from(["1", "250m", "2Gi"]))
    def set_limit(self, pod, container, amount):
        for limits in self.at(pod, "spec", "containers", container, "resources", "limits"):
            limits["cpu"] = amount

    @rule(pod=INDEX, container=INDEX, text=TEXTS)
    def append_text(self, pod, container, text):
        for args in self.at(pod, "spec", "containers", container, "args"):
            args.append(text)

    @rule(pod=INDEX, name=TEXTS)
    def append_message(self, pod, name):
        lists, new = self.at(pod, "spec", "containers"), child(core.Container, name=name)
        for containers, container in zip(lists, new, strict=True):
            containers.append(container)

    @rule(pod=INDEX, position=INDEX, reverse=st.booleans(), of_text=st.booleans())
    def delete_or_reverse(self, pod, position, reverse, of_text):
        path = ("metadata", "finalizers") if of_text else ("spec", "containers")
        for items in self.at(pod, *path):
            if reverse:
                items.reverse()
            elif items:
                del items[position % len(items)]

    @rule(source=INDEX, sink=INDEX, name=st.sampled_from(["metadata", "spec"]))
    def share_child(self, source, sink, name):
        self.assign(self.at(sink), name, *self.at(source, name))

    @rule(source=INDEX, sink=INDEX)
    def share_map(self, source, sink):
        labels = self.at(source, "metadata", "labels")
        self.assign(self.at(sink, "spec"), "node_selector", *labels)

    @rule(source=INDEX, sink=INDEX, container=INDEX)
    def share_item(self, source, sink, container):
        shared = self.at(source, "spec", "containers", container)
        for items, item in zip(self.at(sink, "spec", "init_containers"), shared, strict=True):
            items.append(item)

    @precondition(lambda self: len(self.pods) < 4)
    @rule(pod=INDEX, how=st.sampled_from(["copy", "deepcopy", "pickle", "encode"]))
    def clone(self, pod, how):
        obj, model = self.at(pod)
        if how in ("copy", "deepcopy"):
            self.pods.append((getattr(copy, how)(obj), getattr(copy, how)(model)))
            return
        dump, load = (
            (pickle.dumps, pickle.loads) if how == "pickle" else (k8sfast.encode, k8sfast.decode)
        )
        # Bytes cannot say that two places held one child, and neither can JSON.
        self.pods.append((load(dump(obj)), json.loads(json.dumps(model))))

    @rule(pod=INDEX)
    def read_everything(self, pod):
        obj, model = self.at(pod)
        assert read_all(obj) == model

    @invariant()
    def every_output_matches_the_model(self):
        for obj, model in self.pods:
            seen = upb_class(core.Pod).FromString(obj.to_bytes())
            assert attributes(seen) == model
            assert obj.to_dict(unknown_fields=False) == manifest(seen)
            assert k8sfast.unknown_fields(obj) == self.unknown


TestEditing = Editing.TestCase
TestEditing.settings = settings(
    max_examples=60, stateful_step_count=30, derandomize=True, deadline=None, database=None
)
