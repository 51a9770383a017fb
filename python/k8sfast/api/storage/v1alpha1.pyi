# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from decimal import Decimal
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class CSIStorageCapacity(k8sfast.Message):
    api_version: Final = "storage.k8s.io/v1alpha1"
    kind: Final = "CSIStorageCapacity"
    metadata: _meta_v1.ObjectMeta
    node_topology: _meta_v1.LabelSelector | None
    storage_class_name: str
    @property
    def capacity(self) -> str | None: ...
    @capacity.setter
    def capacity(self, value: str | int | Decimal | None) -> None: ...
    @property
    def maximum_volume_size(self) -> str | None: ...
    @maximum_volume_size.setter
    def maximum_volume_size(self, value: str | int | Decimal | None) -> None: ...
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, node_topology: _meta_v1.LabelSelector | None = None, storage_class_name: str | None = None, capacity: str | int | Decimal | None = None, maximum_volume_size: str | int | Decimal | None = None) -> None: ...

@final
class CSIStorageCapacityList(k8sfast.Message):
    api_version: Final = "storage.k8s.io/v1alpha1"
    kind: Final = "CSIStorageCapacityList"
    metadata: _meta_v1.ListMeta
    items: list[CSIStorageCapacity]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[CSIStorageCapacity] | None = None) -> None: ...

@final
class VolumeAttachment(k8sfast.Message):
    api_version: Final = "storage.k8s.io/v1alpha1"
    kind: Final = "VolumeAttachment"
    metadata: _meta_v1.ObjectMeta
    spec: VolumeAttachmentSpec
    status: VolumeAttachmentStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: VolumeAttachmentSpec | None = None, status: VolumeAttachmentStatus | None = None) -> None: ...

@final
class VolumeAttachmentList(k8sfast.Message):
    api_version: Final = "storage.k8s.io/v1alpha1"
    kind: Final = "VolumeAttachmentList"
    metadata: _meta_v1.ListMeta
    items: list[VolumeAttachment]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[VolumeAttachment] | None = None) -> None: ...

@final
class VolumeAttachmentSource(k8sfast.Message):
    persistent_volume_name: str | None
    inline_volume_spec: _core_v1.PersistentVolumeSpec | None
    def __init__(self, *, persistent_volume_name: str | None = None, inline_volume_spec: _core_v1.PersistentVolumeSpec | None = None) -> None: ...

@final
class VolumeAttachmentSpec(k8sfast.Message):
    attacher: str
    source: VolumeAttachmentSource
    node_name: str
    def __init__(self, *, attacher: str | None = None, source: VolumeAttachmentSource | None = None, node_name: str | None = None) -> None: ...

@final
class VolumeAttachmentStatus(k8sfast.Message):
    attached: bool
    attachment_metadata: dict[str, str]
    attach_error: VolumeError | None
    detach_error: VolumeError | None
    def __init__(self, *, attached: bool | None = None, attachment_metadata: dict[str, str] | None = None, attach_error: VolumeError | None = None, detach_error: VolumeError | None = None) -> None: ...

@final
class VolumeAttributesClass(k8sfast.Message):
    api_version: Final = "storage.k8s.io/v1alpha1"
    kind: Final = "VolumeAttributesClass"
    metadata: _meta_v1.ObjectMeta
    driver_name: str
    parameters: dict[str, str]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, driver_name: str | None = None, parameters: dict[str, str] | None = None) -> None: ...

@final
class VolumeAttributesClassList(k8sfast.Message):
    api_version: Final = "storage.k8s.io/v1alpha1"
    kind: Final = "VolumeAttributesClassList"
    metadata: _meta_v1.ListMeta
    items: list[VolumeAttributesClass]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[VolumeAttributesClass] | None = None) -> None: ...

@final
class VolumeError(k8sfast.Message):
    time: datetime | None
    message: str
    error_code: int | None
    def __init__(self, *, time: datetime | None = None, message: str | None = None, error_code: int | None = None) -> None: ...
