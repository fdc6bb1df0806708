import shutil

import pytest
import zxingcpp
from PIL import Image

from tests.helpers.browser import CHROMIUM, chromium
from tests.helpers.friends import friend  # noqa: F401  (a fixture)
from tools.pictures.png import save_picture


@pytest.fixture
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the path; on Debian, apt install chromium")
    with chromium(scale=1) as running:
        yield running


@pytest.fixture
def scan(tmp_path):
    if not shutil.which("rsvg-convert"):
        pytest.skip("needs rsvg-convert on the path; on Debian, apt install librsvg2-bin")

    def read(app):
        save_picture(app, tmp_path / "screen.png")
        with Image.open(tmp_path / "screen.png") as picture:
            return [code.text for code in zxingcpp.read_barcodes(picture.convert("L"))]

    return read
