"""Manifests of earlier formats, upgraded in memory. The files on disk are never changed."""

from typing import Any

# Format 1 kept this in the runtime's code.
_FORMAT_1_PAGE_MARGIN = 0.05


def upgrade(manifest: dict[str, Any]) -> dict[str, Any]:
    """Give a parsed manifest the current format's fields. `format_version` still tells how it was written."""
    for step in _STEPS[manifest["format_version"] - 1 :]:
        manifest = step(manifest)
    return manifest


def _from_format_1(manifest: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(calibration := manifest.get("calibration"), dict):
        return manifest
    return manifest | {"calibration": calibration | {"page_margin": _FORMAT_1_PAGE_MARGIN}}


def _from_format_2(manifest: dict[str, Any]) -> dict[str, Any]:
    """It holds a copy of its release's rules, which gives way to this release's."""
    if not isinstance(sha256 := manifest.get("sha256"), dict):
        return manifest
    return manifest | {"sha256": {name: digest for name, digest in sha256.items() if name != manifest.get("rules")}}


_STEPS = (_from_format_1, _from_format_2)
