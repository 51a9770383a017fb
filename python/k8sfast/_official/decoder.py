"""Makes one client's models."""

import functools
from datetime import UTC, tzinfo
from typing import Any

from k8sfast._core import DecodeError, official
from k8sfast._official import reporting, self_check
from k8sfast._official.packages import Package
from k8sfast._official.plans import CheckedPlan


class Decoder:
    """`client` is an `ApiClient`, and `name` that of a model class.

    Threads that race here repeat some work, and get the same answers.
    """

    def __init__(self, package: Package) -> None:
        self.package = package
        self._is_sound: bool | None = None
        self._utc: tzinfo = UTC
        self._plans: dict[tuple[str, str, str], CheckedPlan | None] = {}
        self._json_only: set[str] = set()

    def covers(self, client: Any, name: object) -> bool:
        """Whether such a call is ours to speed up. Only those are counted."""
        return self.package.is_resource(name) and self.package.deserializes_as_stock(client)

    def is_ready(self, client: Any, name: str) -> bool:
        """Whether it is worth asking for protobuf."""
        if self._is_sound is None:
            self._is_sound = self._passes_self_check(client)
        return self._is_sound and name not in self._json_only

    def from_reply(self, client: Any, name: str, reply: bytes) -> Any:
        """None if only the JSON will do."""
        try:
            if plan := self._plan(name, *official.kind_of(reply)):
                return plan.decode_reply(reply, self.package.configuration_maker(client))
        except DecodeError:
            return None
        self._json_only.add(name)
        return None

    def from_line(
        self, client: Any, name: str, api_version: str, kind: str, line: str
    ) -> tuple[Any, Any] | None:
        """A watch event's model and raw object, or None if the client must make them."""
        try:
            if kind and (plan := self._plan(name, api_version, kind)):
                return plan.decode_line(line, self.package.configuration_maker(client))
        except DecodeError:
            pass
        return None

    def _plan(self, name: str, api_version: str, kind: str) -> official.Plan | None:
        key = name, api_version, kind
        try:
            if key not in self._plans:
                self._plans[key] = self._new_plan(*key)
            plan = self._plans[key]
            return plan.get() if plan else None
        except LookupError as error:
            self._plans[key] = None
            reporting.stays_stock(f"{self.package.name}.client.{name}", error)
            return None

    def _new_plan(self, name: str, api_version: str, kind: str) -> CheckedPlan:
        return CheckedPlan(self.package, name, api_version, kind, self._utc)

    def _passes_self_check(self, client: Any) -> bool:
        try:
            self.package.check_pydantic()
            stock = self.package.stock_model(client, self_check.NAME, self_check.JSON)
            # Which class stands for UTC depends on the client, and on the host's time zone.
            self._utc = stock.items[0].metadata.creation_timestamp.tzinfo
            reply = self_check.protobuf()
            plan = self._new_plan(self_check.NAME, *official.kind_of(reply)).get()
            configuration = self.package.configuration_maker(client)
            self_check.compare(client, stock, lambda: plan.decode_reply(reply, configuration))
        except Exception as error:
            reporting.stays_stock(self.package.name, error)
            return False
        return True


@functools.cache
def decoder_for(package_name: str) -> Decoder:
    """It outlives `undo()`, as its models do. Raises LookupError for an unknown version."""
    return Decoder(Package(package_name))
