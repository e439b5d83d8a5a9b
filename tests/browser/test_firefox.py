"""Both labs in an ordinary Firefox. Playwright needs its own build, so Marionette drives this."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.tools.pages_server import free_port

pytestmark = pytest.mark.slow
A_MOUSE = {"ui.primaryPointerCapabilities": 6}  # without one, the site takes this for a phone
CELLS = """
return [...document.querySelectorAll("py-cell:not([data-namespace])")].map((cell) => ({
  state: cell.dataset.state,
  text: cell.querySelector("[data-output]").textContent.trim().split(/\\s+/).join(" "),
  figures: [...cell.querySelectorAll("[data-output] img")].map((image) => image.alt),
}));
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "Install Firefox (on Debian: apt-get install firefox-esr)."
    port = free_port()
    log = str(tmp_path_factory.mktemp("firefox") / "gecko.log")
    browser = Marionette("127.0.0.1", port, bin=path, headless=True, gecko_log=log, prefs=A_MOUSE)
    browser.start_session()
    browser.set_window_rect(width=1280, height=900)
    browser.timeout.implicit = 60
    yield browser
    browser.cleanup()
    browser.instance = None  # its clean-up fails if left until Python exits


def cells_once(firefox, condition):
    def met(_):
        cells = firefox.execute_script(CELLS)
        return condition(cells) and cells

    return Wait(firefox, timeout=240, interval=0.5).until(met)


# The second visit to the kNN lab starts from the snapshot that the earlier ones left.
@pytest.mark.parametrize("lab", ["labs/knn/", "labs/naive-bayes/", "labs/knn/"])
def test_a_lab_gives_what_the_page_showed(firefox, course, lab):
    firefox.navigate(course.url + lab)
    before = firefox.execute_script(CELLS)
    firefox.find_element(By.CSS_SELECTOR, ".wc-run-all:enabled").click()
    after = cells_once(firefox, lambda cells: cells[-1]["state"] in ("done", "error"))
    assert after == [cell | {"state": "done"} for cell in before]

    count = """caches.open("whichclass-snapshots /course/").then((cache) => cache.keys())
        .then((keys) => arguments[0](keys.length))"""
    Wait(firefox, timeout=40).until(lambda _: firefox.execute_async_script(count) == 2)


def test_typing_and_input(firefox, course):
    firefox.navigate(course.url + "manual/cells/")
    firefox.find_element(By.CSS_SELECTOR, "py-cell [role=textbox]").click()
    has_editor = "return !!document.querySelector('.wc-code').shadowRoot?.activeElement"
    Wait(firefox, timeout=60).until(lambda _: firefox.execute_script(has_editor))
    keys = firefox.actions.sequence("key", "keyboard")
    keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    keys.send_keys("import graphlib; input('Name' + '? ')")
    keys.key_down(Keys.SHIFT).send_keys(Keys.ENTER).key_up(Keys.SHIFT).perform()
    can_pause = firefox.execute_script("return 'Suspending' in WebAssembly", sandbox=None)
    message = "Name?" if can_pause else "cannot wait for an answer in this browser"
    assert cells_once(firefox, lambda cells: message in cells[0]["text"])
