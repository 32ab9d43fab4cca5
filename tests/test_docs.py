"""The manual's links lead somewhere, its recipes are safe, and the changelog has this version."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_and_picture_leads_to_a_file_and_its_heading():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_changelog_begins_with_this_version_and_each_release_is_newer_than_the_last():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    headings = re.findall(r"^## (.*)", prose(ROOT / "CHANGELOG.md"), re.MULTILINE)
    assert headings[0] == version
    numbers = [tuple(map(int, heading.split("."))) for heading in headings if heading[0].isdigit()]
    assert numbers == sorted(set(numbers), reverse=True)


def test_no_recipe_leaves_a_port_public_or_puts_the_passphrase_in_the_list_of_processes():
    recipes = [text for page in PAGES for text in page.read_text().split("```")[1::2]]
    assert any("tailscale funnel" in text for text in recipes)
    assert [text for text in recipes if re.search(r"funnel --bg|serve .*--passphrase", text)] == []
