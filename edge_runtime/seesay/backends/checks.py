"""The errors that every backend gives for a file that its engine can't use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from seesay.bundle.manifest import GraphSpec
from seesay.errors import BundleError, first_line


@contextmanager
def loading(folder: Path, spec: GraphSpec) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The engines' errors share no base class.
        raise BundleError.of("bundle_unloadable", folder=folder, file=spec.file, cause=first_line(error)) from error


def check_names(folder: Path, spec: GraphSpec, inputs: Iterable[str], outputs: Iterable[str]) -> None:
    """Engines are called by name, so their order does not matter."""
    if (set(inputs), set(outputs)) != (set(spec.input_names), set(spec.output_names)):
        raise BundleError.damaged(folder, f"{spec.file} lacks the tensors that its manifest names")
