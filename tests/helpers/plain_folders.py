"""A pytest plugin that collects the checkout as a folder, though it has an `__init__.py`.

As a package its parent would go on `sys.path`, where any folder named `istanbul` hides the install.
"""

import pytest


def pytest_collect_directory(path, parent):
    return pytest.Dir.from_parent(parent, path=path)
