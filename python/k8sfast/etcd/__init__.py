"""Reads etcd's snapshots, database files and dumps, with no etcd running."""

from k8sfast.etcd._backup import Backup
from k8sfast.etcd._opening import open
from k8sfast.etcd._record import Record
from k8sfast.etcd._unreadable import UnreadableValue

__all__ = ["Backup", "Record", "UnreadableValue", "open"]
