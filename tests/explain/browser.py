"""Clicks and types in the pages that browser.sh made in the current folder.

If SCREENSHOTS names a folder, a picture of each view that is checked for clipping is left there.
"""
import os
import pathlib
import shutil
import time
import unittest

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from truth import Elf

SOURCE, PREPROCESSED, ASSEMBLY, OBJECT, EXECUTABLE = (
    f".panes .pane:nth-child({number})" for number in range(1, 6))
PROJECTOR = 1280, 720
FIND_CLIPPED = (pathlib.Path(__file__).parent / "data/clipped.js").read_text(encoding="utf-8")
SETTLE = (pathlib.Path(__file__).parent / "data/settle.js").read_text(encoding="utf-8")


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for option in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                   "disable-background-networking", "disable-component-update"):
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

    def open(self, name, fragment="", size=(1600, 1000)):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", dict(
            width=size[0], height=size[1], deviceScaleFactor=1, mobile=False))
        self.browser.get("about:blank")
        self.browser.get(pathlib.Path(name).absolute().as_uri() + fragment)
        self.settle()

    def settle(self):
        """Lists redraw their rows a frame after they scroll or change size, which may move others."""
        self.browser.execute_script(SETTLE)
        deadline = time.monotonic() + 3
        while self.ask("window.quietFrames") < 3 and time.monotonic() < deadline:
            time.sleep(0.01)

    def project(self, name, fragment=""):
        self.open(name, fragment, PROJECTOR)
        self.press("+" * 5)
        self.assertEqual(self.style("font-size"), "24px")

    def check_nothing_is_clipped(self, name):
        self.settle()
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")
        with self.subTest(name):
            self.assertEqual(self.browser.execute_script(FIND_CLIPPED), [])

    def ask(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def tab(self):
        return self.text("#tabs [aria-selected=true]")

    def check_focus_is_in_view(self):
        self.assertTrue(self.ask("!!document.activeElement.closest('.view:not([hidden])')"))

    def follow(self, view):
        self.click(f".view:not([hidden]) .link[data-view={view}]")
        self.check_focus_is_in_view()

    def find(self, text):
        self.press("/", text, Keys.ENTER)
        self.check_focus_is_in_view()

    def look_up(self, text):
        box = self.browser.find_element(By.ID, "address")
        box.clear()
        box.send_keys(text)
        self.settle()
        return self.text("#answer")

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)",
            selector)

    def text(self, selector):
        return " ".join(" ".join(self.texts(selector)).split())

    def click(self, selector, text="", tries=5):
        target = self.browser.execute_script(
            """return [...document.querySelectorAll(arguments[0])]
                .find((each) => each.textContent.includes(arguments[1]))""", selector, text)
        try:
            target.click()
        except StaleElementReferenceException:  # scrolling to a row may redraw it
            if tries == 1:
                raise
            self.click(selector, text, tries - 1)
        self.settle()

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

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
        self.click(".story .link", "Go to it")
        self.assertEqual(self.text(".inspector b"), "diagonal.c:4")

    def test_the_keyboard_is_enough(self):
        self.open("shapes.html", "#main.c:13")
        self.press(Keys.DOWN)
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
        self.assertIn("sides+0x4", self.look_up(f"{self.address('sides') + 4:x}"))
        self.follow("journey")
        self.assertIn("sides[] =", self.text(f"{SOURCE} .marked"))

    def test_a_process(self):
        self.open("process.html")
        self.assertEqual(self.texts("#tabs button"), ["Address space"])
        self.click(".box.kind-stack")
        self.assertIn("stack (rw-)", self.text("#answer"))
        self.look_up("fflush")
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

    def test_every_view_fits_a_projector(self):
        self.open("shapes.html", "#main.c:14", PROJECTOR)
        for keys, size in ("", 14), ("++", 18), ("+++", 24):
            self.press(keys or "1")
            for number in range(1, 9):
                self.press(str(number), *[Keys.DOWN] * (number in (2, 3, 7)))
                self.check_nothing_is_clipped(f"{size}-{number}")
        self.press("1")
        for card in "encoding", "placeholder", "relocation", "definition", "final bytes":
            self.click(".story h3 button", card)
            self.check_nothing_is_clipped(f"card-{card}")
        self.press("4")
        self.assertGreater(self.ask("document.querySelector('.fields').clientWidth"), 500)
        self.click(".structure h2 button")
        self.click(".structure .row", "program headers")
        self.check_nothing_is_clipped("structure")
        self.press("/sca")
        self.check_nothing_is_clipped("search")
        for page in "process", "nowhere", "twice", "warned", "ready":
            self.project(f"{page}.html")
            self.check_nothing_is_clipped(page)

    def test_a_long_name_gives_way_to_the_numbers(self):
        self.project("wordy.html", "#symbols")
        self.assertEqual([fault for fault in self.browser.execute_script(FIND_CLIPPED)
                          if "very_long" not in fault], [])
        self.click("#view-symbols .node", "very_long")
        self.assertIn("a_very_long" * 5, self.text(".remark"))
        self.find("wordy")
        self.follow("frames")
        self.assertIn("very_long", self.text(".slots"))
        slots = "document.querySelector('.slots .list')"
        self.assertLessEqual(self.ask(f"{slots}.scrollWidth"), self.ask(f"{slots}.clientWidth"))

    def test_an_option_is_not_broken_at_its_hyphens(self):
        self.project("shapes.html", "#commands")
        self.assertIn(" --eh-frame-hdr ", self.text(".command"))
        self.assertEqual(self.ask("""[...document.querySelectorAll('.command span')]
            .filter((word) => word.textContent.startsWith('--') && word.offsetHeight > 48)
            .map((word) => word.textContent)"""), [])

    def test_the_check_for_clipping_sees_it(self):
        self.project("shapes.html", "#symbols")
        self.ask("document.querySelector('.node .size:not(:empty)').style.cssText ="
                 "'width: 3ch; min-width: 0; overflow: hidden'")
        self.assertRegex(self.browser.execute_script(FIND_CLIPPED)[0], "^cut: 0x")

    def test_panes_scroll_and_fold_on_a_projector(self):
        self.project("shapes.html", "#main.c:7")
        left = f"document.querySelector('{SOURCE} .list').scrollLeft"
        for key, is_scrolled in (Keys.RIGHT, True), (Keys.LEFT, False):
            self.press(Keys.END)
            webdriver.ActionChains(self.browser).key_down(Keys.SHIFT).send_keys(key).key_up(
                Keys.SHIFT).perform()
            self.settle()
            self.assertEqual(self.ask(left) > 0, is_scrolled)
        self.press(Keys.HOME, Keys.DOWN * 6, Keys.RIGHT * 3)
        self.assertEqual(self.ask("document.activeElement.ariaLabel"), "Object")
        self.assertIn("03 00 00 00", self.text(f"{OBJECT}:not(.narrowed) .marked"))
        height = "document.querySelector('.panes').clientHeight"
        before = self.ask(height)
        self.press("c")
        self.assertGreater(self.ask(height), before + 100)

    def test_a_name_is_found_and_followed_through_every_view(self):
        self.project("library.html")
        self.find("library_sum")
        self.assertIn("int library_sum(", self.text(f"{SOURCE} .marked"))
        self.assertRegex(self.text(".inspector b"), r"^(\./)?library\.h:3$")
        self.assertIn("library_sum:", self.text(ASSEMBLY))
        self.find("library.c:9")  # a call that was inlined into one that was inlined
        self.assertIn("imul", self.text(f"{ASSEMBLY} .marked"))

        self.project("shapes.html")
        self.find("calls")
        address = f"{self.address('calls'):#x}"
        for view, selector, text in (("symbols", ".remark", address),
                                     ("layout", ".remark", ".data of main.o"),
                                     ("bytes", ".fields", ".long 1"), ("space", "#answer", "calls+0x0"),
                                     ("journey", f"{SOURCE} .marked", "int calls = 1")):
            self.follow(view)
            self.assertIn(text, self.text(f"#view-{view} {selector}"))

    def test_a_frame_is_tied_to_its_instructions(self):
        self.project("frames.html")
        self.find("buffer")
        self.follow("frames")
        self.assertIn("char buffer[10]", self.text(".slots .marked"))
        self.assertIn("leaq", self.text(".code .marked"))
        self.check_nothing_is_clipped("frame")
        self.press(Keys.UP)
        self.assertIn("canary", self.text(".slots .marked"))
        self.press(Keys.RIGHT, Keys.HOME)
        self.assertIn("saved %rbp", self.text(".slots .marked"))
        self.follow("journey")
        self.assertIn("long many(", self.text(f"{SOURCE} .marked"))

    def test_printf_is_followed_to_the_library(self):
        self.project("shapes.html", "#main.c:14")
        self.click(".story .link", "Follow it")
        self.assertEqual(self.texts(".chain h3"), ["code", "stub", "word", "relocation", "library"])
        self.assertRegex(self.text(".chain"), "JUMP_SLOT printf@GLIBC.*printf at 0x.* in libc.so.6")
        self.click(".chain li:nth-child(4) .link")
        self.assertIn("printf", self.texts(".fields td:nth-child(3)"))

    def test_messages(self):
        self.project("nowhere.html")
        self.assertIn("nowhere(", self.text(f"{SOURCE} .error.marked"))
        self.assertRegex(self.text(".failure"), "1 warning.*undefined reference.*write one")
        self.click(".messages button", "\u203a")
        self.assertIn("unused", self.text(f"{SOURCE} .warning.marked"))
        self.project("twice.html", "#symbols")
        self.assertIn("both define calls, which is an error", self.text(".remark"))
        self.project("warned.html")
        self.assertIn("unused variable", self.text(".messages:not(.failure)"))

    def test_what_is_said_is_true(self):
        self.open("frames.html")
        for name, words in ("shared", "A common variable"), ("per_thread", "each thread"):
            self.find(name)
            self.assertIn(words, self.text(".inspector"))
        self.press("2")
        self.click("#view-symbols .node", "stderr")
        self.assertIn("the loader copies it to 0x", self.text("#view-symbols .remark"))
        self.assertNotIn("at run time", self.text("#view-symbols .lit"))
        self.open("ready.html", "#layout")
        self.click("#view-layout .node", ".text")
        self.assertNotIn("linker made", self.text("#view-layout .remark"))

    def test_names_have_addresses(self):
        self.project("frames.html", "#space")
        for name, words in (("fprintf", "fprintf@plt+0x0"), ("stderr", ".bss+"),
                            ("_end", "just past the end"), ("count", "count.0+0x0"),
                            ("buffer", "local to many")):
            self.assertIn(words, self.look_up(name))
        self.press(Keys.ESCAPE, "1")
        self.assertEqual(self.tab(), "Journey")
        self.project("library.html", "#space")
        self.assertRegex(self.look_up("tally"), r"from library\.c.*from namesake\.c")
        self.check_nothing_is_clipped("namesakes")

    def test_back_and_reload_keep_the_place(self):
        self.project("shapes.html", "#main.c:12")
        self.press(Keys.DOWN)
        self.follow("bytes")
        meaning = self.text(".fields")
        while self.ask("saveTimer"):
            time.sleep(0.05)
        self.browser.refresh()
        self.settle()
        self.assertEqual((self.tab(), self.text(".fields"), self.style("font-size")),
                         ("File bytes", meaning, "24px"))
        self.browser.back()
        self.settle()
        self.assertEqual((self.tab(), self.text(".inspector b"), self.style("font-size")),
                         ("Journey", "main.c:13", "24px"))

    def test_any_address_and_any_name_will_do(self):
        for fragment in "#%", "#%e9:1", "#frames?frames=length_x&size=x", "#?journey=0_9:9_map":
            self.open("shapes.html", fragment)
            self.assertTrue(self.texts(".view:not([hidden]) .row"))
        self.open("library.html")
        self.find("gr\u00f6\u00dfe")
        self.assertIn("int gr\u00f6\u00dfe", self.text(f"{SOURCE} .marked"))
        offset = self.ask("program.bytes").rindex("gr\u00f6\u00dfe\0".encode().hex()) // 2
        self.open("library.html", f"#bytes?bytes=0_{offset}")
        self.assertIn('"gr\u00f6\u00dfe"', self.text(".fields"))
        self.assertEqual(len(self.texts(".byte.lit")), 8)


if __name__ == "__main__":
    unittest.main()
