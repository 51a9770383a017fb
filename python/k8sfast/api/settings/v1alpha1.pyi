# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class PodPreset(k8sfast.Message):
    api_version: Final = "settings.k8s.io/v1alpha1"
    kind: Final = "PodPreset"
    metadata: _meta_v1.ObjectMeta
    spec: PodPresetSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: PodPresetSpec | None = None) -> None: ...

@final
class PodPresetList(k8sfast.Message):
    api_version: Final = "settings.k8s.io/v1alpha1"
    kind: Final = "PodPresetList"
    metadata: _meta_v1.ListMeta
    items: list[PodPreset]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[PodPreset] | None = None) -> None: ...

@final
class PodPresetSpec(k8sfast.Message):
    selector: _meta_v1.LabelSelector
    env: list[_core_v1.EnvVar]
    env_from: list[_core_v1.EnvFromSource]
    volumes: list[_core_v1.Volume]
    volume_mounts: list[_core_v1.VolumeMount]
    def __init__(self, *, selector: _meta_v1.LabelSelector | None = None, env: list[_core_v1.EnvVar] | None = None, env_from: list[_core_v1.EnvFromSource] | None = None, volumes: list[_core_v1.Volume] | None = None, volume_mounts: list[_core_v1.VolumeMount] | None = None) -> None: ...
