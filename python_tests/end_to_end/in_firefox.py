"""The web page in Firefox. `make web-firefox` runs this."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from planting import planted
from tilerules import generators
from tilerules.grading import load_assignment
from web_page import CHANGES, RUNAWAY_EQ, SOLUTIONS, in_trace_city, served

CITIES = "trace_city: open cities"


class Firefox:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def find(self, selector):
        def visible(driver):
            found = driver.find_elements("css selector", selector)
            return next((one for one in found if one.is_displayed()), None)

        return WebDriverWait(self.driver, 200).until(visible)

    def settle(self):
        screen = self.find("main > div")
        bar = screen.find_element("css selector", ".activity progress")
        WebDriverWait(self.driver, 200).until(lambda _: bar.get_property("hidden"))
        return screen.text

    def open(self, rest):
        self.driver.get("about:blank")
        self.driver.get(self.address + rest)
        return self.settle()

    def choose(self, *paths):
        self.find("input[type=file]").send_keys("\n".join(map(str, paths)))
        return self.settle()


@pytest.fixture(scope="module")
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = str(Path(shutil.which("firefox")).with_name("FirefoxApp") / "firefox")
    # Firefox then looks up none of its maker's hosts.
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with served() as address, webdriver.Firefox(options, service) as driver:
        yield Firefox(driver, address)


@pytest.mark.parametrize(
    ("name", "kind"),
    [*((name, "wrong") for name in SOLUTIONS), ("carcassonne", "hanging"), ("scoring", "crashing")],
)
def test_the_page_gives_the_commands_score(name, kind, firefox, tmp_path):
    folder = planted(tmp_path / "work", CHANGES[name][kind], solution=SOLUTIONS[name])
    firefox.open(f"?assignment={name}")
    text, report = firefox.choose(*folder.iterdir()), load_assignment(name).grade(folder)
    assert f"Your work: {report.score:.1%}" in text
    assert all(check.headline in text for check in report.failures)


@pytest.mark.parametrize(
    "changes",
    [
        RUNAWAY_EQ,
        [in_trace_city("sum(iter(int, 1))")],
        [in_trace_city("[*map(bytes, [9**8]*99)]")],
    ],
)
def test_a_mishap_costs_only_its_check(changes, firefox, tmp_path):
    firefox.open(f"?only={CITIES}&only=get&timeout=0.3&memory=128")
    assert "1 of 2 checks passed" in firefox.choose(*planted(tmp_path / "work", *changes).iterdir())


def test_the_other_screens_work(firefox, tmp_path):
    assert "trace_road" in firefox.open("#screen=explore&map=U1+D0+W0&spot=0+0+right+1")
    firefox.open("#screen=play")
    firefox.find("#play form button").click()
    square = firefox.find('[data-action^="square"]')
    webdriver.ActionChains(firefox.driver).click(square).perform()
    firefox.find('[data-action="play"]:enabled').click()
    firefox.find('[data-action="undo"]:enabled')
    (saved := tmp_path / "game.json").write_text(generators.scoring_position(4, 6).to_json())
    firefox.open("#screen=replay")
    assert "turn 6 of 6" in firefox.choose(saved)
    firefox.find("#replay .analyse").click()
    assert "analysed" in firefox.settle()
