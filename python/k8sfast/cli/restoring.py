"""Makes stored objects fit for `kubectl apply`."""

from collections.abc import Callable, Iterator, Mapping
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
_BINDING_ANNOTATIONS = ("pv.kubernetes.io/bind-completed", "pv.kubernetes.io/bound-by-controller")
_BETA_DEFINITION = ("apiextensions.k8s.io/v1beta1", "CustomResourceDefinition")


def without_events(batches: Iterator[Batch]) -> Iterator[Batch]:
    for batch in batches:
        batch.event = None
        yield batch


def warn_of_old_definitions(batches: Iterator[Batch], report: Report) -> Iterator[Batch]:
    for batch in batches:
        for obj in batch.objects:
            is_beta = (getattr(obj, "api_version", ""), kind_of(obj)) == _BETA_DEFINITION
            if is_beta and obj.spec.preserve_unknown_fields is not False:
                report.warn(
                    f"{batch.label(obj)}: it preserves unknown fields, so it stays v1beta1, "
                    "which servers since 1.22 refuse"
                )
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
    if adjust := _BY_KIND.get((manifest.get("apiVersion"), manifest.get("kind"))):
        adjust(manifest)
    return _core.plain_json(manifest)


def _drop_generated_selector(job: dict[str, Any]) -> None:
    """The server makes it of the Job's uid, and refuses one of another uid."""
    spec = job.get("spec", {})
    if not spec.get("manualSelector"):
        spec.pop("selector", None)
        for holder in (job, spec.get("template", {})):
            for label in _JOB_UID_LABELS:
                holder.get("metadata", {}).get("labels", {}).pop(label, None)


def _drop_ephemeral_containers(pod: dict[str, Any]) -> None:
    """`kubectl debug` adds them, and the server refuses them in a new Pod."""
    pod.get("spec", {}).pop("ephemeralContainers", None)


def _unbind(volume_or_claim: dict[str, Any]) -> None:
    """Leaves the two tied by name alone, so that they bind again.

    A volume whose claim has another uid counts as released, and its reclaim policy may then delete
    the storage. A claim that says it is bound, to a volume that lacks its uid, counts as lost.
    """
    for key in ("uid", "resourceVersion"):
        volume_or_claim.get("spec", {}).get("claimRef", {}).pop(key, None)
    for key in _BINDING_ANNOTATIONS:
        volume_or_claim.get("metadata", {}).get("annotations", {}).pop(key, None)


def _definition_to_v1(definition: dict[str, Any]) -> None:
    """Servers store definitions as v1beta1, but since 1.22 take only v1."""
    spec = definition.get("spec", {})
    # Only v1beta1 can create one that preserves unknown fields, which is its default.
    if spec.get("preserveUnknownFields", True):
        return
    definition["apiVersion"] = "apiextensions.k8s.io/v1"
    only = {"name": spec.pop("version", ""), "served": True, "storage": True}
    versions = spec.setdefault("versions", [only])
    # What all versions have in common, v1beta1 keeps beside them.
    for key in ("validation", "subresources", "additionalPrinterColumns", "selectableFields"):
        if (common := spec.pop(key, None)) is not None:
            for version in versions:
                version.setdefault("schema" if key == "validation" else key, common)
    for version in versions:
        for column in version.get("additionalPrinterColumns", ()):
            if "JSONPath" in column:
                column["jsonPath"] = column.pop("JSONPath")
    conversion = spec.get("conversion", {})
    reviews = conversion.pop("conversionReviewVersions", ["v1beta1"])
    if client := conversion.pop("webhookClientConfig", None):
        conversion["webhook"] = {"clientConfig": client, "conversionReviewVersions": reviews}


_BY_KIND: Mapping[tuple[str, str], Callable[[dict[str, Any]], None]] = {
    ("batch/v1", "Job"): _drop_generated_selector,
    ("v1", "PersistentVolume"): _unbind,
    ("v1", "PersistentVolumeClaim"): _unbind,
    ("v1", "Pod"): _drop_ephemeral_containers,
    _BETA_DEFINITION: _definition_to_v1,
}
