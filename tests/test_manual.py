"""The manual agrees with the code, and its links lead somewhere."""

import re

import pytest

from carddoor.config.settings import BulletinSettings
from tests.manual import CHECKOUT, REFERENCES, up_to_date

DOCS = CHECKOUT / "docs"
PAGES = [*CHECKOUT.glob("*.md"), *DOCS.glob("*.md"), *CHECKOUT.glob("deploy/*/*.md")]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", REFERENCES)
def test_a_generated_reference_is_current(page):
    written = (DOCS / page).read_text(encoding="utf-8")
    assert written == up_to_date(page), "Run `python -m tests.manual`."


def test_the_page_on_bulletins_names_every_setting_of_a_block():
    named = re.findall(r"`(\w+)`", prose(DOCS / "bulletins.md"))
    assert set(BulletinSettings.model_fields) <= set(named)


def test_every_link_leads_to_a_file_and_its_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\(docs/([\w-]+\.md)", prose(CHECKOUT / "README.md"))
    assert set(linked) == {page.name for page in DOCS.glob("*.md")}
