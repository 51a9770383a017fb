"""Quantities as numbers."""

from decimal import Decimal

from k8sfast import _core


def parse_quantity(quantity: str | int | Decimal) -> Decimal:
    """The value of a quantity such as `"250m"` or `"1.5Gi"`, as Kubernetes reads it."""
    if isinstance(quantity, bool) or not isinstance(quantity, str | int | Decimal):
        raise TypeError(f"expected str, int or Decimal, got {type(quantity).__name__}")
    return Decimal(_core.quantity_digits(str(quantity)))
