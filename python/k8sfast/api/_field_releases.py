# Written by `python -m generators.api`. Do not edit.
# ruff: noqa: E501
"""The fields that came later than their message, or went earlier."""

FIELD_RELEASES: dict[str, dict[str, tuple[int, int | None]]] = {
    "k8s.io.api.admission.v1.AdmissionResponse": {
        "warnings": (19, None),
    },
    "k8s.io.api.admission.v1beta1.AdmissionResponse": {
        "warnings": (19, None),
    },
    "k8s.io.api.admissionregistration.v1.MutatingWebhook": {
        "match_conditions": (27, None),
    },
    "k8s.io.api.admissionregistration.v1.ValidatingWebhook": {
        "match_conditions": (27, None),
    },
    "k8s.io.api.admissionregistration.v1alpha1.ParamRef": {
        "selector": (28, None),
        "parameter_not_found_action": (28, None),
    },
    "k8s.io.api.admissionregistration.v1alpha1.ValidatingAdmissionPolicy": {
        "status": (27, None),
    },
    "k8s.io.api.admissionregistration.v1alpha1.ValidatingAdmissionPolicyBindingSpec": {
        "validation_actions": (27, None),
    },
    "k8s.io.api.admissionregistration.v1alpha1.ValidatingAdmissionPolicySpec": {
        "audit_annotations": (27, None),
        "match_conditions": (27, None),
        "variables": (28, None),
    },
    "k8s.io.api.admissionregistration.v1alpha1.Validation": {
        "message_expression": (27, None),
    },
    "k8s.io.api.admissionregistration.v1beta1.MutatingWebhook": {
        "match_conditions": (27, None),
    },
    "k8s.io.api.admissionregistration.v1beta1.ValidatingWebhook": {
        "match_conditions": (27, None),
    },
    "k8s.io.api.apiserverinternal.v1alpha1.ServerStorageVersion": {
        "served_versions": (28, None),
    },
    "k8s.io.api.apps.v1.DeploymentStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.apps.v1.ReplicaSetStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.apps.v1.RollingUpdateDaemonSet": {
        "max_surge": (21, None),
    },
    "k8s.io.api.apps.v1.RollingUpdateStatefulSetStrategy": {
        "max_unavailable": (24, None),
    },
    "k8s.io.api.apps.v1.StatefulSetSpec": {
        "min_ready_seconds": (22, None),
        "persistent_volume_claim_retention_policy": (23, None),
        "ordinals": (26, None),
    },
    "k8s.io.api.apps.v1.StatefulSetStatus": {
        "available_replicas": (22, None),
    },
    "k8s.io.api.apps.v1beta1.DeploymentStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.apps.v1beta1.RollingUpdateStatefulSetStrategy": {
        "max_unavailable": (24, None),
    },
    "k8s.io.api.apps.v1beta1.StatefulSetSpec": {
        "min_ready_seconds": (22, None),
        "persistent_volume_claim_retention_policy": (23, None),
        "ordinals": (26, None),
    },
    "k8s.io.api.apps.v1beta1.StatefulSetStatus": {
        "available_replicas": (22, None),
    },
    "k8s.io.api.apps.v1beta2.DeploymentStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.apps.v1beta2.ReplicaSetStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.apps.v1beta2.RollingUpdateDaemonSet": {
        "max_surge": (21, None),
    },
    "k8s.io.api.apps.v1beta2.RollingUpdateStatefulSetStrategy": {
        "max_unavailable": (24, None),
    },
    "k8s.io.api.apps.v1beta2.StatefulSetSpec": {
        "min_ready_seconds": (22, None),
        "persistent_volume_claim_retention_policy": (23, None),
        "ordinals": (26, None),
    },
    "k8s.io.api.apps.v1beta2.StatefulSetStatus": {
        "available_replicas": (22, None),
    },
    "k8s.io.api.authentication.v1.TokenRequestSpec": {
        "attestations": (37, None),
    },
    "k8s.io.api.authorization.v1.ResourceAttributes": {
        "field_selector": (31, None),
        "label_selector": (31, None),
    },
    "k8s.io.api.authorization.v1beta1.ResourceAttributes": {
        "field_selector": (31, None),
        "label_selector": (31, None),
    },
    "k8s.io.api.autoscaling.v1.HorizontalPodAutoscalerCondition": {
        "observed_generation": (37, None),
    },
    "k8s.io.api.autoscaling.v1.MetricSpec": {
        "container_resource": (20, None),
    },
    "k8s.io.api.autoscaling.v1.MetricStatus": {
        "container_resource": (20, None),
    },
    "k8s.io.api.autoscaling.v2.HPAScalingRules": {
        "tolerance": (33, None),
    },
    "k8s.io.api.autoscaling.v2.HorizontalPodAutoscalerCondition": {
        "observed_generation": (37, None),
    },
    "k8s.io.api.autoscaling.v2beta1.MetricSpec": {
        "container_resource": (20, None),
    },
    "k8s.io.api.autoscaling.v2beta1.MetricStatus": {
        "container_resource": (20, None),
    },
    "k8s.io.api.autoscaling.v2beta2.HorizontalPodAutoscalerSpec": {
        "behavior": (18, None),
    },
    "k8s.io.api.autoscaling.v2beta2.MetricSpec": {
        "container_resource": (20, None),
    },
    "k8s.io.api.autoscaling.v2beta2.MetricStatus": {
        "container_resource": (20, None),
    },
    "k8s.io.api.batch.v1.CronJobSpec": {
        "time_zone": (24, None),
    },
    "k8s.io.api.batch.v1.JobSpec": {
        "pod_failure_policy": (25, None),
        "success_policy": (30, None),
        "backoff_limit_per_index": (28, None),
        "max_failed_indexes": (28, None),
        "completion_mode": (21, None),
        "suspend": (21, None),
        "pod_replacement_policy": (28, None),
        "managed_by": (30, None),
        "scheduling": (37, None),
    },
    "k8s.io.api.batch.v1.JobStatus": {
        "terminating": (28, None),
        "completed_indexes": (21, None),
        "failed_indexes": (28, None),
        "uncounted_terminated_pods": (22, None),
        "ready": (23, None),
    },
    "k8s.io.api.batch.v1beta1.CronJobSpec": {
        "time_zone": (24, None),
    },
    "k8s.io.api.batch.v1beta1.CronJobStatus": {
        "last_successful_time": (21, None),
    },
    "k8s.io.api.certificates.v1.CertificateSigningRequestSpec": {
        "expiration_seconds": (22, None),
    },
    "k8s.io.api.certificates.v1beta1.CertificateSigningRequestCondition": {
        "status": (19, None),
        "last_transition_time": (19, None),
    },
    "k8s.io.api.certificates.v1beta1.CertificateSigningRequestSpec": {
        "signer_name": (18, None),
        "expiration_seconds": (22, None),
    },
    "k8s.io.api.certificates.v1beta1.PodCertificateRequestSpec": {
        "stub_pkcs10_request": (36, None),
    },
    "k8s.io.api.coordination.v1.LeaseSpec": {
        "strategy": (31, None),
        "preferred_holder": (31, None),
    },
    "k8s.io.api.coordination.v1beta1.LeaseSpec": {
        "strategy": (31, None),
        "preferred_holder": (31, None),
    },
    "k8s.io.api.core.v1.CSIPersistentVolumeSource": {
        "node_expand_secret_ref": (25, None),
    },
    "k8s.io.api.core.v1.ClusterTrustBundleProjection": {
        "user": (37, None),
    },
    "k8s.io.api.core.v1.ConfigMap": {
        "immutable": (18, None),
    },
    "k8s.io.api.core.v1.ConfigMapVolumeSource": {
        "default_user": (37, None),
    },
    "k8s.io.api.core.v1.Container": {
        "resize_policy": (27, None),
        "restart_policy": (28, None),
        "restart_policy_rules": (34, None),
    },
    "k8s.io.api.core.v1.ContainerStatus": {
        "allocated_resources": (27, None),
        "resources": (27, None),
        "volume_mounts": (30, None),
        "user": (31, None),
        "allocated_resources_status": (31, None),
        "stop_signal": (33, None),
    },
    "k8s.io.api.core.v1.DownwardAPIVolumeFile": {
        "user": (37, None),
    },
    "k8s.io.api.core.v1.DownwardAPIVolumeSource": {
        "default_user": (37, None),
    },
    "k8s.io.api.core.v1.EmptyDirVolumeSource": {
        "mode": (37, None),
    },
    "k8s.io.api.core.v1.EndpointPort": {
        "app_protocol": (18, None),
    },
    "k8s.io.api.core.v1.EnvVarSource": {
        "file_key_ref": (34, None),
    },
    "k8s.io.api.core.v1.EphemeralContainer": {
        "resize_policy": (27, None),
        "restart_policy": (28, None),
        "restart_policy_rules": (34, None),
    },
    "k8s.io.api.core.v1.EphemeralContainerCommon": {
        "resize_policy": (27, None),
        "restart_policy": (28, None),
        "restart_policy_rules": (34, None),
    },
    "k8s.io.api.core.v1.EphemeralVolumeSource": {
        "read_only": (0, 20),
    },
    "k8s.io.api.core.v1.EventSeries": {
        "state": (0, 18),
    },
    "k8s.io.api.core.v1.GRPCAction": {
        "mode": (37, None),
    },
    "k8s.io.api.core.v1.HTTPGetAction": {
        "protocol": (37, None),
    },
    "k8s.io.api.core.v1.KeyToPath": {
        "user": (37, None),
    },
    "k8s.io.api.core.v1.Lifecycle": {
        "stop_signal": (33, None),
    },
    "k8s.io.api.core.v1.LifecycleHandler": {
        "sleep": (29, None),
    },
    "k8s.io.api.core.v1.LoadBalancerIngress": {
        "ip_mode": (29, None),
        "ports": (20, None),
    },
    "k8s.io.api.core.v1.NodeAllocatableResourceClaimStatus": {
        "resources": (0, 36),
        "mapping": (37, None),
        "overhead": (37, None),
    },
    "k8s.io.api.core.v1.NodeRuntimeHandlerFeatures": {
        "user_namespaces": (31, None),
    },
    "k8s.io.api.core.v1.NodeSpec": {
        "pod_preemption_policy": (37, None),
    },
    "k8s.io.api.core.v1.NodeStatus": {
        "runtime_handlers": (30, None),
        "features": (31, None),
        "declared_features": (35, None),
    },
    "k8s.io.api.core.v1.NodeSystemInfo": {
        "swap": (33, None),
    },
    "k8s.io.api.core.v1.PersistentVolumeClaimSpec": {
        "data_source_ref": (22, None),
        "volume_attributes_class_name": (29, None),
    },
    "k8s.io.api.core.v1.PersistentVolumeClaimStatus": {
        "allocated_resources": (23, None),
        "resize_status": (23, 27),
        "allocated_resource_statuses": (28, None),
        "current_volume_attributes_class_name": (29, None),
        "modify_volume_status": (29, None),
        "health_status": (37, None),
    },
    "k8s.io.api.core.v1.PersistentVolumeSpec": {
        "volume_attributes_class_name": (29, None),
    },
    "k8s.io.api.core.v1.PersistentVolumeStatus": {
        "last_phase_transition_time": (28, None),
    },
    "k8s.io.api.core.v1.PodAffinityTerm": {
        "namespace_selector": (21, None),
        "match_label_keys": (29, None),
        "mismatch_label_keys": (29, None),
    },
    "k8s.io.api.core.v1.PodCertificateProjection": {
        "user_annotations": (35, None),
        "user": (37, None),
    },
    "k8s.io.api.core.v1.PodCondition": {
        "observed_generation": (33, None),
    },
    "k8s.io.api.core.v1.PodLogOptions": {
        "insecure_skip_tls_verify_backend": (17, None),
        "stream": (32, None),
    },
    "k8s.io.api.core.v1.PodResourceClaim": {
        "source": (0, 30),
        "resource_claim_name": (31, None),
        "resource_claim_template_name": (31, None),
    },
    "k8s.io.api.core.v1.PodSecurityContext": {
        "supplemental_groups_policy": (31, None),
        "fs_group_change_policy": (18, None),
        "seccomp_profile": (19, None),
        "app_armor_profile": (30, None),
        "se_linux_change_policy": (32, None),
    },
    "k8s.io.api.core.v1.PodSpec": {
        "set_hostname_as_fqdn": (19, None),
        "os": (23, None),
        "host_users": (25, None),
        "scheduling_gates": (26, None),
        "resource_claims": (26, None),
        "resources": (32, None),
        "hostname_override": (34, None),
        "workload_ref": (35, 35),
        "scheduling_group": (36, None),
        "eviction_responders": (37, None),
    },
    "k8s.io.api.core.v1.PodStatus": {
        "observed_generation": (33, None),
        "host_ips": (28, None),
        "resize": (27, None),
        "resource_claim_statuses": (28, None),
        "extended_resource_claim_status": (34, None),
        "allocated_resources": (35, None),
        "resources": (35, None),
        "node_allocatable_resource_claim_statuses": (36, None),
        "volume_health": (37, None),
    },
    "k8s.io.api.core.v1.Probe": {
        "termination_grace_period_seconds": (21, None),
    },
    "k8s.io.api.core.v1.ProjectedVolumeSource": {
        "default_user": (37, None),
    },
    "k8s.io.api.core.v1.ResourceClaim": {
        "request": (31, None),
    },
    "k8s.io.api.core.v1.ResourceHealth": {
        "message": (36, None),
    },
    "k8s.io.api.core.v1.ResourceRequirements": {
        "claims": (26, None),
    },
    "k8s.io.api.core.v1.Secret": {
        "immutable": (18, None),
    },
    "k8s.io.api.core.v1.SecretVolumeSource": {
        "default_user": (37, None),
    },
    "k8s.io.api.core.v1.SecurityContext": {
        "seccomp_profile": (19, None),
        "app_armor_profile": (30, None),
    },
    "k8s.io.api.core.v1.ServiceAccountTokenProjection": {
        "user": (37, None),
    },
    "k8s.io.api.core.v1.ServicePort": {
        "app_protocol": (18, None),
    },
    "k8s.io.api.core.v1.ServiceSpec": {
        "cluster_ips": (20, None),
        "ip_family": (0, 19),
        "topology_keys": (17, 21),
        "ip_families": (20, None),
        "ip_family_policy": (20, None),
        "allocate_load_balancer_node_ports": (20, None),
        "load_balancer_class": (21, None),
        "internal_traffic_policy": (21, None),
        "traffic_distribution": (30, None),
    },
    "k8s.io.api.core.v1.ServiceStatus": {
        "conditions": (20, None),
    },
    "k8s.io.api.core.v1.TopologySpreadConstraint": {
        "min_domains": (24, None),
        "node_affinity_policy": (25, None),
        "node_taints_policy": (25, None),
        "match_label_keys": (25, None),
    },
    "k8s.io.api.core.v1.Volume": {
        "ephemeral": (19, None),
        "image": (31, None),
    },
    "k8s.io.api.core.v1.VolumeMount": {
        "recursive_read_only": (30, None),
        "bind_mount_options": (37, None),
    },
    "k8s.io.api.core.v1.VolumeMountStatus": {
        "volume_status": (36, None),
    },
    "k8s.io.api.core.v1.VolumeProjection": {
        "cluster_trust_bundle": (29, None),
        "pod_certificate": (34, None),
    },
    "k8s.io.api.core.v1.VolumeResourceRequirements": {
        "claims": (26, 28),
    },
    "k8s.io.api.core.v1.VolumeSource": {
        "ephemeral": (19, None),
        "image": (31, None),
    },
    "k8s.io.api.core.v1.WindowsSecurityContextOptions": {
        "host_process": (22, None),
    },
    "k8s.io.api.discovery.v1.EndpointHints": {
        "for_nodes": (33, None),
    },
    "k8s.io.api.discovery.v1alpha1.Endpoint": {
        "node_name": (20, None),
    },
    "k8s.io.api.discovery.v1alpha1.EndpointConditions": {
        "serving": (20, None),
        "terminating": (20, None),
    },
    "k8s.io.api.discovery.v1alpha1.EndpointPort": {
        "app_protocol": (17, None),
    },
    "k8s.io.api.discovery.v1beta1.Endpoint": {
        "node_name": (20, None),
        "hints": (21, None),
    },
    "k8s.io.api.discovery.v1beta1.EndpointConditions": {
        "serving": (20, None),
        "terminating": (20, None),
    },
    "k8s.io.api.discovery.v1beta1.EndpointHints": {
        "for_nodes": (33, None),
    },
    "k8s.io.api.events.v1beta1.EventSeries": {
        "state": (0, 18),
    },
    "k8s.io.api.extensions.v1beta1.DeploymentStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.extensions.v1beta1.HTTPIngressPath": {
        "path_type": (18, None),
    },
    "k8s.io.api.extensions.v1beta1.IngressBackend": {
        "resource": (18, None),
    },
    "k8s.io.api.extensions.v1beta1.IngressSpec": {
        "ingress_class_name": (18, None),
    },
    "k8s.io.api.extensions.v1beta1.NetworkPolicy": {
        "status": (24, 27),
    },
    "k8s.io.api.extensions.v1beta1.NetworkPolicyPort": {
        "end_port": (21, None),
    },
    "k8s.io.api.extensions.v1beta1.ReplicaSetStatus": {
        "terminating_replicas": (33, None),
    },
    "k8s.io.api.extensions.v1beta1.RollingUpdateDaemonSet": {
        "max_surge": (21, None),
    },
    "k8s.io.api.flowcontrol.v1alpha1.LimitedPriorityLevelConfiguration": {
        "lendable_percent": (26, None),
        "borrowing_limit_percent": (26, None),
    },
    "k8s.io.api.flowcontrol.v1alpha1.PriorityLevelConfigurationSpec": {
        "exempt": (28, None),
    },
    "k8s.io.api.flowcontrol.v1beta1.LimitedPriorityLevelConfiguration": {
        "lendable_percent": (26, None),
        "borrowing_limit_percent": (26, None),
    },
    "k8s.io.api.flowcontrol.v1beta1.PriorityLevelConfigurationSpec": {
        "exempt": (28, None),
    },
    "k8s.io.api.flowcontrol.v1beta2.LimitedPriorityLevelConfiguration": {
        "lendable_percent": (26, None),
        "borrowing_limit_percent": (26, None),
    },
    "k8s.io.api.flowcontrol.v1beta2.PriorityLevelConfigurationSpec": {
        "exempt": (28, None),
    },
    "k8s.io.api.flowcontrol.v1beta3.PriorityLevelConfigurationSpec": {
        "exempt": (28, None),
    },
    "k8s.io.api.networking.v1.NetworkPolicy": {
        "status": (24, 27),
    },
    "k8s.io.api.networking.v1.NetworkPolicyPort": {
        "end_port": (21, None),
    },
    "k8s.io.api.networking.v1alpha1.ParentReference": {
        "uid": (0, 28),
    },
    "k8s.io.api.networking.v1beta1.HTTPIngressPath": {
        "path_type": (18, None),
    },
    "k8s.io.api.networking.v1beta1.IngressBackend": {
        "resource": (18, None),
    },
    "k8s.io.api.networking.v1beta1.IngressSpec": {
        "ingress_class_name": (18, None),
    },
    "k8s.io.api.policy.v1.PodDisruptionBudgetSpec": {
        "unhealthy_pod_eviction_policy": (26, None),
    },
    "k8s.io.api.policy.v1beta1.PodDisruptionBudgetSpec": {
        "unhealthy_pod_eviction_policy": (26, None),
    },
    "k8s.io.api.policy.v1beta1.PodDisruptionBudgetStatus": {
        "conditions": (21, None),
    },
    "k8s.io.api.resource.v1.Device": {
        "node_allocatable_resource_mappings": (36, 36),
        "node_allocatable_resources": (37, None),
    },
    "k8s.io.api.resource.v1.DeviceAttribute": {
        "ints": (36, None),
        "bools": (36, None),
        "strings": (36, None),
        "versions": (36, None),
    },
    "k8s.io.api.resource.v1.DeviceRequestAllocationResult": {
        "skip_node_operations": (37, None),
    },
    "k8s.io.api.resource.v1.ResourceSliceSpec": {
        "partition_type_attribute": (37, None),
        "skip_node_operations": (37, None),
    },
    "k8s.io.api.resource.v1alpha2.ResourceClass": {
        "structured_parameters": (30, None),
    },
    "k8s.io.api.resource.v1alpha2.ResourceHandle": {
        "structured_data": (30, None),
    },
    "k8s.io.api.resource.v1alpha3.AllocationResult": {
        "controller": (0, 31),
    },
    "k8s.io.api.resource.v1alpha3.BasicDevice": {
        "consumes_counters": (33, None),
        "node_name": (33, None),
        "node_selector": (33, None),
        "all_nodes": (33, None),
        "taints": (33, None),
    },
    "k8s.io.api.resource.v1alpha3.DeviceClassSpec": {
        "suitable_nodes": (0, 31),
    },
    "k8s.io.api.resource.v1alpha3.DeviceRequest": {
        "first_available": (33, None),
        "tolerations": (33, None),
    },
    "k8s.io.api.resource.v1alpha3.DeviceRequestAllocationResult": {
        "admin_access": (32, None),
        "tolerations": (33, None),
    },
    "k8s.io.api.resource.v1alpha3.DeviceTaintRule": {
        "status": (35, None),
    },
    "k8s.io.api.resource.v1alpha3.DeviceTaintSelector": {
        "device_class_name": (0, 34),
        "selectors": (0, 34),
    },
    "k8s.io.api.resource.v1alpha3.PoolStatus": {
        "partition_summary": (37, None),
        "shareable_summary": (37, None),
    },
    "k8s.io.api.resource.v1alpha3.ResourceClaimSpec": {
        "controller": (0, 31),
    },
    "k8s.io.api.resource.v1alpha3.ResourceClaimStatus": {
        "deallocation_requested": (0, 31),
        "devices": (32, None),
    },
    "k8s.io.api.resource.v1alpha3.ResourcePoolStatusRequestSpec": {
        "default_partition_type_attribute": (37, None),
    },
    "k8s.io.api.resource.v1alpha3.ResourceSliceSpec": {
        "per_device_node_selection": (33, None),
        "shared_counters": (33, None),
    },
    "k8s.io.api.resource.v1beta1.AllocatedDeviceStatus": {
        "share_id": (34, None),
    },
    "k8s.io.api.resource.v1beta1.AllocationResult": {
        "allocation_timestamp": (34, None),
    },
    "k8s.io.api.resource.v1beta1.BasicDevice": {
        "consumes_counters": (33, None),
        "node_name": (33, None),
        "node_selector": (33, None),
        "all_nodes": (33, None),
        "taints": (33, None),
        "binds_to_node": (34, None),
        "binding_conditions": (34, None),
        "binding_failure_conditions": (34, None),
        "allow_multiple_allocations": (34, None),
        "node_allocatable_resource_mappings": (36, 36),
        "node_allocatable_resources": (37, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceAttribute": {
        "ints": (36, None),
        "bools": (36, None),
        "strings": (36, None),
        "versions": (36, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceCapacity": {
        "request_policy": (34, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceClassSpec": {
        "extended_resource_name": (34, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceConstraint": {
        "distinct_attribute": (34, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceRequest": {
        "first_available": (33, None),
        "tolerations": (33, None),
        "capacity": (34, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceRequestAllocationResult": {
        "tolerations": (33, None),
        "binding_conditions": (34, None),
        "binding_failure_conditions": (34, None),
        "share_id": (34, None),
        "consumed_capacity": (34, None),
        "skip_node_operations": (37, None),
    },
    "k8s.io.api.resource.v1beta1.DeviceSubRequest": {
        "capacity": (34, None),
    },
    "k8s.io.api.resource.v1beta1.ResourceSliceSpec": {
        "per_device_node_selection": (33, None),
        "shared_counters": (33, None),
        "partition_type_attribute": (37, None),
        "skip_node_operations": (37, None),
    },
    "k8s.io.api.resource.v1beta2.AllocatedDeviceStatus": {
        "share_id": (34, None),
    },
    "k8s.io.api.resource.v1beta2.AllocationResult": {
        "allocation_timestamp": (34, None),
    },
    "k8s.io.api.resource.v1beta2.Device": {
        "binds_to_node": (34, None),
        "binding_conditions": (34, None),
        "binding_failure_conditions": (34, None),
        "allow_multiple_allocations": (34, None),
        "node_allocatable_resource_mappings": (36, 36),
        "node_allocatable_resources": (37, None),
    },
    "k8s.io.api.resource.v1beta2.DeviceAttribute": {
        "ints": (36, None),
        "bools": (36, None),
        "strings": (36, None),
        "versions": (36, None),
    },
    "k8s.io.api.resource.v1beta2.DeviceCapacity": {
        "request_policy": (34, None),
    },
    "k8s.io.api.resource.v1beta2.DeviceClassSpec": {
        "extended_resource_name": (34, None),
    },
    "k8s.io.api.resource.v1beta2.DeviceConstraint": {
        "distinct_attribute": (34, None),
    },
    "k8s.io.api.resource.v1beta2.DeviceRequestAllocationResult": {
        "binding_conditions": (34, None),
        "binding_failure_conditions": (34, None),
        "share_id": (34, None),
        "consumed_capacity": (34, None),
        "skip_node_operations": (37, None),
    },
    "k8s.io.api.resource.v1beta2.DeviceSubRequest": {
        "capacity": (34, None),
    },
    "k8s.io.api.resource.v1beta2.ExactDeviceRequest": {
        "capacity": (34, None),
    },
    "k8s.io.api.resource.v1beta2.ResourceSliceSpec": {
        "partition_type_attribute": (37, None),
        "skip_node_operations": (37, None),
    },
    "k8s.io.api.storage.v1.CSIDriverSpec": {
        "storage_capacity": (19, None),
        "fs_group_policy": (19, None),
        "token_requests": (20, None),
        "requires_republish": (20, None),
        "se_linux_mount": (25, None),
        "node_allocatable_update_period_seconds": (33, None),
        "service_account_token_in_secrets": (35, None),
        "prevent_pod_scheduling_if_missing": (36, None),
    },
    "k8s.io.api.storage.v1.CSINode": {
        "status": (37, None),
    },
    "k8s.io.api.storage.v1.VolumeError": {
        "error_code": (33, None),
    },
    "k8s.io.api.storage.v1alpha1.CSIStorageCapacity": {
        "maximum_volume_size": (21, None),
    },
    "k8s.io.api.storage.v1alpha1.VolumeError": {
        "error_code": (33, None),
    },
    "k8s.io.api.storage.v1beta1.CSIDriverSpec": {
        "storage_capacity": (19, None),
        "fs_group_policy": (19, None),
        "token_requests": (20, None),
        "requires_republish": (20, None),
        "se_linux_mount": (25, None),
        "node_allocatable_update_period_seconds": (33, None),
        "service_account_token_in_secrets": (35, None),
        "prevent_pod_scheduling_if_missing": (36, None),
    },
    "k8s.io.api.storage.v1beta1.CSINode": {
        "status": (37, None),
    },
    "k8s.io.api.storage.v1beta1.VolumeError": {
        "error_code": (33, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionCondition": {
        "observed_generation": (35, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionStatus": {
        "observed_generation": (35, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionVersion": {
        "deprecated": (19, None),
        "deprecation_warning": (19, None),
        "selectable_fields": (30, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps": {
        "x_kubernetes_map_type": (17, None),
        "x_kubernetes_validations": (23, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.ValidationRule": {
        "message_expression": (27, None),
        "reason": (28, None),
        "field_path": (28, None),
        "optional_old_self": (29, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1beta1.CustomResourceDefinitionCondition": {
        "observed_generation": (35, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1beta1.CustomResourceDefinitionSpec": {
        "selectable_fields": (30, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1beta1.CustomResourceDefinitionStatus": {
        "observed_generation": (35, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1beta1.CustomResourceDefinitionVersion": {
        "deprecated": (19, None),
        "deprecation_warning": (19, None),
        "selectable_fields": (30, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1beta1.JSONSchemaProps": {
        "x_kubernetes_map_type": (17, None),
        "x_kubernetes_validations": (23, None),
    },
    "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1beta1.ValidationRule": {
        "message_expression": (27, None),
        "reason": (28, None),
        "field_path": (28, None),
        "optional_old_self": (29, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.CreateOptions": {
        "field_validation": (23, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.DeleteOptions": {
        "ignore_store_read_error_with_cluster_breaking_potential": (32, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.ListMeta": {
        "shard_info": (36, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.ListOptions": {
        "resource_version_match": (19, None),
        "send_initial_events": (27, None),
        "shard_selector": (36, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.ManagedFieldsEntry": {
        "subresource": (22, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta": {
        "cluster_name": (0, 24),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.PatchOptions": {
        "field_validation": (23, None),
    },
    "k8s.io.apimachinery.pkg.apis.meta.v1.UpdateOptions": {
        "field_validation": (23, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1.Event": {
        "authentication_metadata": (35, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1.Policy": {
        "omit_managed_fields": (23, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1.PolicyRule": {
        "omit_managed_fields": (23, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1alpha1.Policy": {
        "omit_managed_fields": (23, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1alpha1.PolicyRule": {
        "omit_managed_fields": (23, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1beta1.Policy": {
        "omit_managed_fields": (23, None),
    },
    "k8s.io.apiserver.pkg.apis.audit.v1beta1.PolicyRule": {
        "omit_managed_fields": (23, None),
    },
}
"""By message and attribute: the first minor release with the field, and the last if any."""

NEWEST_RELEASE = 37
