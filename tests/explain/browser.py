"""Clicks and types in the pages that browser.sh made in the current folder."""
import os
import pathlib
import shutil
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from truth import Elf

SOURCE, PREPROCESSED, ASSEMBLY, OBJECT, EXECUTABLE = (
    f".panes .pane:nth-child({number})" for number in range(1, 6))


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for option in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                   "disable-background-networking", "disable-component-update",
                   "window-size=1600,1000"):
        options.add_argument(f"--{option}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)
        cls.program = Elf("shapes/a.out")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, name, fragment=""):
        self.browser.get("about:blank")
        self.browser.get(pathlib.Path(name).absolute().as_uri() + fragment)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)",
            selector)

    def text(self, selector):
        return " ".join(" ".join(self.texts(selector)).split())

    def click(self, selector, text=""):
        index = next(i for i, each in enumerate(self.texts(selector)) if text in each)
        self.browser.find_elements(By.CSS_SELECTOR, selector)[index].click()

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def style(self, name):
        return self.browser.find_element(By.TAG_NAME, "body").value_of_css_property(name)

    def address(self, name):
        return min(self.program.addresses_of(name))

    def test_a_call_is_followed_to_its_definition(self):
        self.open("shapes.html")
        self.click(f"{SOURCE} .row", "SQUARE(sides")
        self.assertIn("((sides[i]) * (sides[i]))", self.text(f"{PREPROCESSED} .marked"))
        self.click(f"{ASSEMBLY} .row", "call  scale")
        self.assertEqual(self.text(f"{SOURCE} .marked"), "13 total = scale(total, 2);")
        self.assertIn("e8 00 00 00 00", self.text(f"{OBJECT} .chosen"))
        address = int(self.text(f"{EXECUTABLE} .chosen .gutter"), 16)
        field = self.program.read_at(address + 1, 4).hex(" ")
        self.assertEqual(self.text(f"{EXECUTABLE} .chosen .filled"), field)
        for fact in ("00 00 00 00 at .text", "R_X86_64_PLT32 scale - 4", "libshapes.a(scale.o)",
                     f"S + A - P = {self.address('scale'):#x} - 4 - {address + 1:#x}", field):
            self.assertIn(fact, self.text(".story"))

        self.click(f"{SOURCE} .row", "diagonal(3, 4)")
        self.click(".story button")
        self.assertEqual(self.text(".inspector b"), "diagonal.c:4")

    def test_the_keyboard_is_enough(self):
        self.open("shapes.html", "#main.c:13")
        self.press(Keys.TAB * 9, Keys.DOWN)
        self.assertEqual(self.text(".inspector b"), "main.c:14")
        self.press(Keys.RIGHT, Keys.HOME)
        self.assertNotIn("typedef", self.text(PREPROCESSED))
        self.press(Keys.ENTER)
        self.assertIn("typedef", self.text(PREPROCESSED))
        self.assertIn("#include <stdio.h>", self.text(f"{SOURCE} .marked"))

        before = self.style("background-color")
        self.press("t+")
        self.assertNotEqual(self.style("background-color"), before)
        self.assertEqual(self.style("font-size"), "16px")
        self.press("6")
        self.assertIn("$ mini-cc1", self.text("#view-commands"))

    def test_the_views_of_the_link(self):
        self.open("shapes.html")
        self.click("#tab-symbols")
        self.click("#view-symbols .node", "scale")
        self.assertIn(f"{self.address('scale'):#x}", self.texts("#view-symbols .node.lit")[1])

        self.click("#tab-layout")
        self.click("#view-layout .node", f"{self.address('_start'):#x}")
        self.press(Keys.RIGHT)
        text = self.program.sections[".text"]
        self.assertIn(f".text is {text.size} bytes at {text.address:#x}",
                      self.text("#view-layout .remark"))

        self.click("#tab-bytes")
        self.click(".byte[data-offset='25']")
        self.assertIn(f"e_entry{self.address('_start'):#x}where", self.text(".fields .marked"))
        self.click(".structure .row", "program headers")
        first = self.program.segments[0]
        self.assertEqual([int(value, 16) for value in self.texts(".fields td:nth-child(2)")[2:7]],
                         [first.offset, first.address, first.address, first.file_size, first.size])
        self.click(".structure .row", ".rela.plt")
        slot = int(self.texts(".fields td:nth-child(2)")[0], 16)
        self.assertEqual(self.texts(".fields td:nth-child(3)")[1:3],
                         list(self.program.patch_at(slot)[:2]))

        self.click("#tab-space")
        box = self.browser.find_element(By.ID, "address")
        box.clear()
        box.send_keys(f"{self.address('sides') + 4:x}")
        self.assertIn("sides+0x4", self.text("#answer"))
        self.click("#answer button")
        self.assertIn("sides[] =", self.text(f"{SOURCE} .marked"))

    def test_a_process(self):
        self.open("process.html")
        self.assertEqual(self.texts("#tabs button"), ["Address space"])
        self.click(".box.kind-stack")
        self.assertIn("stack (rw-)", self.text("#answer"))
        box = self.browser.find_element(By.ID, "address")
        box.clear()
        box.send_keys("fflush")
        self.assertIn("libc.so.6: code", self.text("details[open] .lit"))

    def test_source_stays_text(self):
        self.open("tour.html", "#tour.c:11")
        self.assertIn("tour.c", self.browser.title)
        self.assertIn('{"</script>", "<img src=x onerror=alert(1)>"}', self.text(f"{SOURCE} .marked"))
        self.assertEqual((len(self.texts("script")), self.texts("img")), (2, []))

    def test_failed_builds(self):
        self.open("wrong.html")
        self.assertIn("stage 2 of 4", self.text(".failure"))
        self.assertIn("return missing;", self.text(f"{SOURCE} .error.marked"))
        self.assertIn("did not get this far", self.text(OBJECT))
        self.open("unlinked.html", "#symbols")
        self.assertEqual(self.texts(".node.kind-missing .name"), ["diagonal"])

    def test_a_long_program_draws_only_what_is_in_sight(self):
        self.open("long.html")
        self.click(f"{SOURCE} .row", "int total")
        self.press(Keys.END)
        self.assertEqual(self.text(".inspector b"), "long.c:5002")
        self.assertIn("f999", self.text(f"{EXECUTABLE} .chosen"))
        self.assertLess(len(self.texts(".row")), 500)


if __name__ == "__main__":
    unittest.main()
