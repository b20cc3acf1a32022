"""Imports point one way. Those inside functions, and those only for types, count too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("edge_runtime/seesay", "train/seesay_train", "export/seesay_export")
FILES = {
    ".".join(file.relative_to((ROOT / package).parent).with_suffix("").parts).removesuffix(".__init__"): file
    for package in PACKAGES
    for file in (ROOT / package).rglob("*.py")
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in inner)


IMPORTS = {module: set(imported_by(file)) & FILES.keys() for module, file in FILES.items()}


def test_no_modules_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == FILES.keys()


def test_only_commands_import_against_the_order_of_the_packages():
    order = [Path(package).name for package in PACKAGES]
    against = {
        module
        for module, names in IMPORTS.items()
        if any(order.index(name.split(".")[0]) > order.index(module.split(".")[0]) for name in names)
    }
    assert against
    assert all(module.startswith("seesay.cli.") for module in against)
