"""The manual's links lead somewhere, and its pictures are all in use."""

import re
import unittest

from harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_of(page):
    """As GitHub makes them."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}


def links():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose_of(page)):
            yield page, (page.parent / path).resolve() if path else page, anchor


class Manual(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        self.assertGreater(len(list(links())), 200)
        self.assertEqual([f"{page.name}: {target.name}#{anchor}" for page, target, anchor in links()
                          if not target.exists() or (anchor and anchor not in anchors_of(target))], [])

    def test_every_picture_is_shown_and_every_page_is_in_the_readme(self):
        self.assertEqual(set(ROOT.glob("docs/pictures/*")) - {target for _, target, _ in links()}, set())
        self.assertEqual(set(PAGES[1:]) - {target for page, target, _ in links() if page == PAGES[0]}, set())
