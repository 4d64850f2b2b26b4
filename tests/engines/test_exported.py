from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from browsing import PATIENCE_S
from sites import REPOSITORY, sitegen


def test_an_exported_explorer_works_from_the_disk(engine, tmp_path):
    sitegen("export", "threshold-is-a-decision", REPOSITORY, "--out", file := tmp_path / "lead.html")
    engine.switch_to.default_content()
    engine.get(file.as_uri())
    wait = WebDriverWait(engine, PATIENCE_S, 0.05)
    explorer = wait.until(lambda _: engine.find_element(By.CSS_SELECTOR, ".explorer[data-status=ready]"))
    caught = explorer.find_element(By.CSS_SELECTOR, "[data-out=tp]")
    before = caught.get_property("textContent")
    explorer.find_element(By.CSS_SELECTOR, ".explorer-slider").send_keys(Keys.END)
    wait.until(lambda _: caught.get_property("textContent") != before)
    assert int(caught.get_property("textContent")) < int(before)
