"""What cannot be read from declarations, and so is stated here after reading the Go code."""

# The JSON form of each type that has a marshaller of its own, by module and name.
FORMS = {
    ("meta.v1", "Time"): "TIME",
    ("meta.v1", "MicroTime"): "MICRO_TIME",
    ("meta.v1", "Duration"): "DURATION",
    ("meta.v1", "FieldsV1"): "FIELDS_V1",
    ("meta.v1", "GroupVersion"): "GROUP_VERSION",
    ("resource", "Quantity"): "QUANTITY",
    ("resource", "QuantityValue"): "QUANTITY",
    ("intstr", "IntOrString"): "INT_OR_STRING",
    ("runtime", "RawExtension"): "RAW",
    # The envelope. In a field, as in an audit Event, it stands for the JSON in its `raw`.
    ("runtime", "Unknown"): "RAW",
} | {
    (f"apiextensions.{version}", name): form
    for version in ("v1", "v1beta1")
    for name, form in {
        "JSON": "RAW",
        "JSONSchemaPropsOrBool": "SCHEMA_OR_BOOL",
        "JSONSchemaPropsOrArray": "SCHEMA_OR_ARRAY",
        "JSONSchemaPropsOrStringArray": "SCHEMA_OR_STRING_ARRAY",
    }.items()
}

# A struct is a kind if it embeds TypeMeta, but for these.
IS_KIND = {
    # Registered in every group, although it has no TypeMeta.
    ("meta.v1", "WatchEvent"): True,
    # Only its copy in core.v1 is registered.
    ("meta.v1", "List"): False,
}

# The kinds of this module that it does not register in its own group travel under any version.
META_MODULE = "meta.v1"

# Fields that changed both name and JSON key but not meaning: (module, message, old name).
RENAMED_FIELDS = {("resource.v1alpha3", "ResourceSliceList", "listMeta")}
