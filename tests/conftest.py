import os
from pathlib import Path

import pytest
from hypothesis import settings

# As in the app: threads that spin on a busy machine slow small products many times over.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("long", deadline=5_000, max_examples=3_000, database=None)
settings.load_profile(os.environ.get("CHALKLAB_FUZZ", "seeded"))


def pytest_make_parametrize_id(val, argname):
    """An archive's bytes hold the time, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("CHALKLAB_DATA"):
        pytest.skip("CHALKLAB_DATA does not name the folder of reference data")
    return Path(os.environ["CHALKLAB_DATA"])


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """No test touches the real workspaces."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHALKLAB_HOME", str(tmp_path_factory.mktemp("home")))
        yield
