import os

import pytest

# jaxlib's batched LAPACK calls wait inside its pool for more of the pool, so a program with as many
# of them as there are threads can deadlock. This sizes that pool, and has no effect on frit.
os.environ["NPROC"] = "32"


@pytest.fixture
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
