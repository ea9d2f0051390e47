"""Real Chromium from the PATH. Without it tests skip, unless QUEENS_RENDER_NEEDS_BROWSER=1."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ("--disable-gpu", "--disable-quic")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker runs them all, so one browser starts."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        is_needed = os.environ.get("QUEENS_RENDER_NEEDS_BROWSER") == "1"
        (pytest.fail if is_needed else pytest.skip)("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser):
    """A new tab. A script's error fails the test, as does a request for anything not local."""
    faults = []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    context = browser.new_context()
    context.set_default_timeout(20_000)
    context.route(lambda url: not url.startswith(("file:", "http://127.0.0.1:")), refuse)
    context.on("weberror", lambda failure: faults.append(str(failure.error)))
    yield context.new_page()
    context.close()
    assert faults == []


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Serves a folder as `python -m http.server` does, and returns its address."""
    servers = []

    def start(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
        servers.append(server)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def axe(page):
    """Lists what axe-core finds wrong with the page as it is now."""
    from axe_playwright_python.sync_playwright import Axe

    def violations():
        found = Axe().run(page).response["violations"]
        return [(rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]]

    return violations
