"""The examples in the manual run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import FRIT, ROOT

BLOCK = re.compile(r"^```python\n(.*?)^```", re.S | re.M)
MANUAL = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
PAGES = [page for page in MANUAL if BLOCK.search(page.read_text())]


def block_of(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_examples_run(page, in_a_new_folder):
    text, variables = page.read_text(), {"__name__": "manual"}
    for block in BLOCK.finditer(text):
        if "import jax" in block[1]:
            pytest.importorskip("jax")
        lines_before = "\n" * text.count("\n", 0, block.start(1))
        exec(compile(lines_before + block[1], page, "exec"), variables)


def test_the_command_lines_examples_run(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script = block_of("docs/command-line.md", "sh")
    folders = [FRIT.parent, Path(sys.executable).parent, os.environ["PATH"]]
    environment = {**os.environ, "PATH": os.pathsep.join(map(str, folders))}
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, check=True)
    assert np.allclose(np.load(tmp_path / "results/out0.npy"), 1 / 1000)


def test_the_readmes_c_is_that_of_an_example():
    assert block_of("README.md", "c") in (ROOT / "examples/rms_norm.c").read_text()


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
