# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from typing import Final, final

import k8sfast
import k8sfast.api.meta.v1 as _meta_v1

@final
class AuditSink(k8sfast.Message):
    api_version: Final = "auditregistration.k8s.io/v1alpha1"
    kind: Final = "AuditSink"
    metadata: _meta_v1.ObjectMeta
    spec: AuditSinkSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: AuditSinkSpec | None = None) -> None: ...

@final
class AuditSinkList(k8sfast.Message):
    api_version: Final = "auditregistration.k8s.io/v1alpha1"
    kind: Final = "AuditSinkList"
    metadata: _meta_v1.ListMeta
    items: list[AuditSink]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[AuditSink] | None = None) -> None: ...

@final
class AuditSinkSpec(k8sfast.Message):
    policy: Policy
    webhook: Webhook
    def __init__(self, *, policy: Policy | None = None, webhook: Webhook | None = None) -> None: ...

@final
class Policy(k8sfast.Message):
    level: str
    stages: list[str]
    def __init__(self, *, level: str | None = None, stages: list[str] | None = None) -> None: ...

@final
class ServiceReference(k8sfast.Message):
    namespace: str
    name: str
    path: str | None
    port: int | None
    def __init__(self, *, namespace: str | None = None, name: str | None = None, path: str | None = None, port: int | None = None) -> None: ...

@final
class Webhook(k8sfast.Message):
    throttle: WebhookThrottleConfig | None
    client_config: WebhookClientConfig
    def __init__(self, *, throttle: WebhookThrottleConfig | None = None, client_config: WebhookClientConfig | None = None) -> None: ...

@final
class WebhookClientConfig(k8sfast.Message):
    url: str | None
    service: ServiceReference | None
    ca_bundle: bytes
    def __init__(self, *, url: str | None = None, service: ServiceReference | None = None, ca_bundle: bytes | None = None) -> None: ...

@final
class WebhookThrottleConfig(k8sfast.Message):
    qps: int | None
    burst: int | None
    def __init__(self, *, qps: int | None = None, burst: int | None = None) -> None: ...
