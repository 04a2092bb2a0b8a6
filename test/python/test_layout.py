"""Dependencies point down the table in docs/architecture.md."""

import re

import pytest
from support import ROOT

ROWS = re.findall(r"^\| (`\S+/`.*?) \|", (ROOT / "docs/architecture.md").read_text(), re.M)
LEVELS = {folder: i for i, row in enumerate(ROWS) for folder in re.findall(r"`(\S+)/`", row)}
INCLUDE = re.compile(r'^#include ([<"])(.+?)[>"]', re.M)


def includes_in(folder):
    sources = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".c", ".h", ".def")]
    assert sources
    return [(path, *found) for path in sources for found in INCLUDE.findall(path.read_text())]


def folder_of(source, name):
    (path,) = {
        p.resolve() for p in (source.parent / name, ROOT / "lib" / name, ROOT / name) if p.exists()
    }
    return next((folder for folder in LEVELS if path.is_relative_to(ROOT / folder)), None)


def test_the_table_has_every_folder():
    assert {f"lib/{path.name}" for path in (ROOT / "lib").iterdir() if path.is_dir()} < set(LEVELS)


@pytest.mark.parametrize("folder", LEVELS)
def test_nothing_includes_what_is_above_it(folder):
    uses_only_the_public_api = LEVELS[folder] == 0
    for source, bracket, name in includes_in(folder):
        used = folder_of(source, name) if bracket == '"' else None
        if used not in (None, folder):
            assert LEVELS[used] >= LEVELS[folder] and not uses_only_the_public_api, (source, name)


@pytest.mark.parametrize("folder", ["include", "runtime", "lib/support", "python", "tools"])
def test_it_needs_neither_mlir_nor_llvm(folder):
    assert not [found for found in includes_in(folder) if found[2].startswith(("mlir", "llvm"))]
