import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def _quick_collections():
    """A lecture collects garbage after each scene. It need not walk the test runner's objects."""
    gc.collect()
    gc.freeze()
