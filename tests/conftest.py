import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_plan_cache(tmp_path_factory):
    """Tests start from an empty cache of their own, and never touch the user's."""
    os.environ["SLEUTH_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    for name in ("SLEUTH_PLANNER", "NO_COLOR"):
        os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Nor do they touch the user's saves, or find each other's."""
    monkeypatch.setenv("SLEUTH_DATA_DIR", str(folder := tmp_path_factory.mktemp("data")))
    return folder
