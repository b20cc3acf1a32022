"""`seesay get`: building a model that is too large for the wheel, with no torch. docs/models.md describes it."""

import os

# Unless this is set before it is imported, the hub's client tells the hub about the programs around it.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
