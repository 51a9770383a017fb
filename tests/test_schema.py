"""What the schema holds, seen through the classes."""

import importlib

import k8sfast
import pytest
from k8sfast.api.admissionregistration.v1alpha1 import AuditAnnotation
from k8sfast.api.apps.v1beta1 import ControllerRevision
from k8sfast.api.core.v1 import PersistentVolumeClaimSpec, ServicePort
from k8sfast.api.imagepolicy.v1alpha1 import ImageReview
from k8sfast.api.intstr import IntOrString
from k8sfast.api.meta.v1 import DeleteOptions

from generators.model import by_package, flat_fields
from tests.support.records import record
from tests.support.upb import k8sfast_class, open_envelope, schema, upb_class


def api(module):
    return importlib.import_module(f"k8sfast.api.{module}")


def seen_by_upb(obj, api_version=None):
    """The object as upb reads it, once its envelope and its way back are checked."""
    if api_version:
        assert open_envelope(k8sfast.encode(obj)) == (api_version, obj.kind, obj.to_bytes())
        assert k8sfast.decode(k8sfast.encode(obj)) == obj
    assert type(obj).from_bytes(obj.to_bytes()) == obj
    return upb_class(type(obj)).FromString(obj.to_bytes())


def test_int_or_string():
    assert IntOrString(type=1, str_val="http").to_bytes() == b"\x08\x01\x10\x00\x1a\x04http"
    assert seen_by_upb(ServicePort(target_port=80)).targetPort.intVal == 80
    assert seen_by_upb(ServicePort(target_port="80")).targetPort.strVal == "80"


@pytest.mark.parametrize("version", ["v1", "v2", "v2beta1", "v2beta2"])
def test_container_resource_metric_source(version):
    source = api(f"autoscaling.{version}").ContainerResourceMetricSource(name="cpu", container="c")
    assert (seen_by_upb(source).name, seen_by_upb(source).container) == ("cpu", "c")


@pytest.mark.parametrize("version", ["v1", "v1beta1"])
def test_eviction_with_delete_options(version):
    options = DeleteOptions(grace_period_seconds=30)
    eviction = api(f"policy.{version}").Eviction(delete_options=options)
    assert seen_by_upb(eviction, f"policy/{version}").deleteOptions.gracePeriodSeconds == 30


@pytest.mark.parametrize("group", ["policy", "extensions"])
def test_pod_security_policy(group):
    module = api(f"{group}.v1beta1")
    fs_group = module.FSGroupStrategyOptions(rule="MustRunAs", ranges=[module.IDRange(max=9)])
    policy = module.PodSecurityPolicy(spec=module.PodSecurityPolicySpec(fs_group=fs_group))
    assert seen_by_upb(policy, f"{group}/v1beta1").spec.fsGroup.ranges[0].max == 9


def test_image_review():
    review = ImageReview.from_dict({"spec": {"containers": [{"image": "web:1"}]}})
    assert seen_by_upb(review, "imagepolicy.k8s.io/v1alpha1").spec.containers[0].image == "web:1"


@pytest.mark.parametrize(
    ("module", "api_version"),
    [
        ("core.v1", "v1"),
        ("events.v1", "events.k8s.io/v1"),
        ("events.v1beta1", "events.k8s.io/v1beta1"),
    ],
)
def test_event(module, api_version):
    assert seen_by_upb(api(module).Event(reason="Started"), api_version).reason == "Started"


@pytest.mark.parametrize("version", ["v1beta1", "v1beta2", "v1beta3", "v1"])
def test_flow_schema(version):
    module = api(f"flowcontrol.{version}")
    method = module.FlowDistinguisherMethod(type="ByUser")
    flow = module.FlowSchema(spec=module.FlowSchemaSpec(distinguisher_method=method))
    seen = seen_by_upb(flow, f"flowcontrol.apiserver.k8s.io/{version}")
    assert seen.spec.distinguisherMethod.type == "ByUser"


def test_controller_revision():
    seen = seen_by_upb(ControllerRevision(data=b'{"a":1}', revision=3), "apps/v1beta1")
    assert (seen.data.raw, seen.revision) == (b'{"a":1}', 3)


def test_audit_annotation():
    assert seen_by_upb(AuditAnnotation(key="k", value_expression="'v'")).valueExpression == "'v'"


def test_a_number_that_only_a_fields_former_type_had_stays_readable():
    spec = PersistentVolumeClaimSpec.from_bytes(record(2, record(3, record(1, "gpu"))))
    assert spec.resources.claims[0].name == "gpu"


def test_every_message_is_a_class_with_its_fields():
    for package, messages in by_package(schema()).items():
        assert sorted(api(package.module).__all__) == [message.name for message in messages]
        for message in messages:
            cls = k8sfast_class(message.full_name)
            assert issubclass(cls, k8sfast.Message)
            assert (cls.__module__, cls.__name__) == (f"k8sfast.api.{package.module}", message.name)
            assert cls.__proto_name__ == message.full_name
            assert cls.__fields__ == tuple(f.attribute for f in flat_fields(schema(), message))


def test_a_module_lists_its_classes_and_refuses_other_names():
    assert "Pod" in dir(api("core.v1"))
    with pytest.raises(AttributeError, match="Pood"):
        _ = api("core.v1").Pood


def test_the_resource_package_holds_quantity_and_the_api_group():
    from k8sfast.api.resource import Quantity, v1

    assert Quantity(string="1Gi").to_bytes() == record(1, "1Gi")
    assert v1.DeviceClass.api_version == "resource.k8s.io/v1"


def test_attributes_are_spelt_as_in_the_official_client():
    models = pytest.importorskip("kubernetes.client.models")
    ours = {field.json: field.attribute for m in schema().values() for field in m.fields}
    compared = 0
    for name in dir(models):
        for theirs, key in getattr(getattr(models, name), "attribute_map", {}).items():
            if key in ours:
                assert ours[key].removesuffix("_") == theirs.removeprefix("_")
                compared += 1
    assert compared > 2000


@pytest.mark.parametrize(
    "expected",
    [
        ("v1", "Pod", "pods", True, "1.16"),
        ("v1", "Node", "nodes", False, "1.16"),
        ("v1", "Endpoints", "endpoints", True, "1.16"),
        (
            "resource.k8s.io/v1alpha2",
            "ResourceClassParameters",
            "resourceclassparameters",
            True,
            "1.30",
        ),
        ("v1", "PodList", None, False, "1.16"),
        ("v1", "Status", None, False, "1.16"),
        ("policy/v1", "Eviction", None, False, "1.22"),
        ("events.k8s.io/v1", "Event", "events", True, "1.19"),
        ("metrics.k8s.io/v1beta1", "PodMetrics", "pods", True, "1.16"),
        ("apiregistration.k8s.io/v1", "APIService", "apiservices", False, "1.16"),
        ("meta.k8s.io/v1beta1", "PartialObjectMetadata", None, False, "1.16"),
    ],
)
def test_kinds_know_their_collection(expected):
    (info,) = (info for info in k8sfast.kinds() if (info.api_version, info.kind) == expected[:2])
    assert (info.plural, info.namespaced, info.first_release) == expected[2:]


def test_removed_kinds_know_their_last_release():
    last = {(info.api_version, info.kind): info.last_release for info in k8sfast.kinds()}
    assert last["policy/v1beta1", "PodSecurityPolicy"] == "1.28"
    assert last["settings.k8s.io/v1alpha1", "PodPreset"] == "1.19"
    assert last["autoscaling/v2beta2", "HorizontalPodAutoscaler"] == "1.35"
