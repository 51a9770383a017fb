"""`python -m k8sfast`."""

import sys

from k8sfast.cli import main

sys.exit(main())
