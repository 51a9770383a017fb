# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501, I001, RUF100
# fmt: off
from datetime import datetime
from typing import Final, final

import k8sfast
import k8sfast.api.batch.v1 as _batch_v1
import k8sfast.api.core.v1 as _core_v1
import k8sfast.api.meta.v1 as _meta_v1

@final
class CronJob(k8sfast.Message):
    api_version: Final = "batch/v2alpha1"
    kind: Final = "CronJob"
    metadata: _meta_v1.ObjectMeta
    spec: CronJobSpec
    status: CronJobStatus
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, spec: CronJobSpec | None = None, status: CronJobStatus | None = None) -> None: ...

@final
class CronJobList(k8sfast.Message):
    api_version: Final = "batch/v2alpha1"
    kind: Final = "CronJobList"
    metadata: _meta_v1.ListMeta
    items: list[CronJob]
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ListMeta | None = None, items: list[CronJob] | None = None) -> None: ...

@final
class CronJobSpec(k8sfast.Message):
    schedule: str
    starting_deadline_seconds: int | None
    concurrency_policy: str
    suspend: bool | None
    job_template: JobTemplateSpec
    successful_jobs_history_limit: int | None
    failed_jobs_history_limit: int | None
    def __init__(self, *, schedule: str | None = None, starting_deadline_seconds: int | None = None, concurrency_policy: str | None = None, suspend: bool | None = None, job_template: JobTemplateSpec | None = None, successful_jobs_history_limit: int | None = None, failed_jobs_history_limit: int | None = None) -> None: ...

@final
class CronJobStatus(k8sfast.Message):
    active: list[_core_v1.ObjectReference]
    last_schedule_time: datetime | None
    def __init__(self, *, active: list[_core_v1.ObjectReference] | None = None, last_schedule_time: datetime | None = None) -> None: ...

@final
class JobTemplate(k8sfast.Message):
    api_version: Final = "batch/v2alpha1"
    kind: Final = "JobTemplate"
    metadata: _meta_v1.ObjectMeta
    template: JobTemplateSpec
    def __init__(self, *, api_version: str | None = None, kind: str | None = None, metadata: _meta_v1.ObjectMeta | None = None, template: JobTemplateSpec | None = None) -> None: ...

@final
class JobTemplateSpec(k8sfast.Message):
    metadata: _meta_v1.ObjectMeta
    spec: _batch_v1.JobSpec
    def __init__(self, *, metadata: _meta_v1.ObjectMeta | None = None, spec: _batch_v1.JobSpec | None = None) -> None: ...
