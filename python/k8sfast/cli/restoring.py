"""Makes stored objects fit for `kubectl apply`."""

from collections.abc import Iterator
from typing import Any

from k8sfast import _core
from k8sfast.cli.batches import Batch, kind_of
from k8sfast.cli.report import Report

_SERVER_OWNED = (
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    # They name owners by uid. If those are gone too, the object would be deleted again at once.
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
)
_DELETION_FINALIZERS = ("foregroundDeletion", "orphan")
_JOB_UID_LABELS = ("controller-uid", "batch.kubernetes.io/controller-uid")


def without_events(batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
    """The objects alone, and a warning for each that servers no longer take as it is stored."""
    for batch in batches:
        batch.event = None
        for obj in batch.objects:
            if kind_of(obj) == "CustomResourceDefinition" and obj.api_version.endswith("/v1beta1"):
                report.warn(f"{batch.label(obj)}: it is v1beta1, which servers since 1.22 refuse")
        yield batch


def manifest_json(obj: Any) -> bytes:
    """The object's JSON without what the server owns."""
    manifest = obj.to_dict(managed_fields=False, unknown_fields=False)
    manifest.pop("status", None)
    metadata = manifest.get("metadata") or {}
    if "deletionTimestamp" in metadata:
        finalizers = metadata.pop("finalizers", None) or []
        if kept := [name for name in finalizers if name not in _DELETION_FINALIZERS]:
            metadata["finalizers"] = kept
    for key in _SERVER_OWNED:
        metadata.pop(key, None)
    if (manifest.get("apiVersion"), manifest.get("kind")) == ("batch/v1", "Job"):
        _drop_generated_selector(manifest)
    return _core.plain_json(manifest)


def _drop_generated_selector(job: dict[str, Any]) -> None:
    """The server makes it of the Job's uid, and refuses one of another uid."""
    spec = job.get("spec", {})
    if not spec.get("manualSelector"):
        spec.pop("selector", None)
        for holder in (job, spec.get("template", {})):
            for label in _JOB_UID_LABELS:
                holder.get("metadata", {}).get("labels", {}).pop(label, None)
