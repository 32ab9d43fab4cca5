"""Choosing a language, what follows it, and the check of a translation."""

import json
import subprocess

from tests.web.conftest import WEB


def test_a_browser_gets_the_first_of_its_languages_that_the_site_has(node):
    browsers = [["nl", "de-AT", "en"], ["pt-PT"], ["zh-CN"], ["en-US", "fr"], ["fi"], []]
    chosen = node("(browsers) => browsers.map(bestLanguage)", browsers)
    assert chosen == ["de", "pt-BR", "zh-Hans", "en", "en", "en"]


def test_numbers_lists_and_times_follow_the_language(node):
    shown = """(language) => {
        activate(language, {});
        return [scoreTime(187_450), list(["A", "B", "C"]), timeAgo(7_300_000), duration(60)];
    }"""
    assert node(shown, "en") == ["3:07.4", "A, B and C", "2 hours ago", "1 minute"]
    assert node(shown, "de") == ["3:07,4", "A, B und C", "vor 2 Stunden", "1 Minute"]


def test_a_name_stays_text_within_a_message(node):
    name = r"<0>\u0041</0> {x} 5%"
    winner = {"player": "a", "name": name, "kind": "person", "cards": 1}
    assert node("(winner) => outcome([winner], ['a'])", winner) == f"{name} wins with 1 card"


def test_only_names_that_the_server_made_up_are_translated(node):
    people = [
        {"player": "bot-2", "name": "Expert bot 2", "strength": "expert"},
        {"player": "0123-deleted", "name": "Anonymous"},
        {"player": "4567", "name": "Expert bot 2"},
        {"player": "89ab", "name": "Anonymous"},  # A room keeps a deleted player's id.
    ]
    names = """(people) => {
        activate("de", new Proxy({}, { has: () => true, get: () => ["übersetzt"] }));
        return people.map((each) => fullName(each));
    }"""
    assert node(names, people) == ["übersetzt", "übersetzt", "Expert bot 2", "übersetzt"]


def test_a_translation_with_wrong_placeholders_or_plural_forms_is_found():
    cards = "{n, plural, one {# card} other {# cards}}"
    cases = [
        ("de", cards, "{n, plural, one {eine Karte} other {# Karten}}", ""),
        ("ja", cards, "{n}枚", ""),
        ("fr", cards, "{n, plural, one {# carte} other {# cartes}}", ""),
        ("de", cards, "{n} Karten", "needs plural forms"),
        ("de", cards, "{n, plural, other {# Karten}}", 'lacks the form "one"'),
        ("de", cards, "{n, plural, one {Karte} other {Karten}}", "lost its #"),
        ("ja", cards, "{n, plural, one {#枚} other {#枚}}", 'no form "one"'),
        ("de", "{name} wins", "{Name} gewinnt", "should be {name}"),
        ("fr", "From {name}", "D'{name}'", "should be {name}"),
        ("de", "<0>Rules</0>", "</0>Regeln<0>", "out of order"),
        ("de", "{name} wins", "{name gewinnt", "can't be parsed"),
    ]
    script = """import { faultsIn } from "./translation-faults.js";
        const cases = JSON.parse(process.argv[1]);
        console.log(JSON.stringify(cases.map((each) => faultsIn(...each))));"""
    command = ["node", "--input-type=module", "-e", script, json.dumps(cases)]
    found = json.loads(subprocess.check_output(command, cwd=WEB))
    for (*case, fault), faults in zip(cases, found, strict=True):
        assert len(faults) == bool(fault), (case, faults)
        assert fault in "".join(faults)
