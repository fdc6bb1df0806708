import pytest

from tests.helpers.browser import CHROMIUM, chromium
from tests.helpers.friends import friend  # noqa: F401  (a fixture)


@pytest.fixture
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the path; on Debian, apt install chromium")
    with chromium(scale=1) as running:
        yield running
