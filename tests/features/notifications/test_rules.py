"""The rules of notifications, as functions. No address here is ever connected to."""

import re
from typing import get_args

import pytest

from canfield_race.features.notifications import rules
from canfield_race.features.notifications.rules import DAY_MS, GATHERING_MS, Known
from canfield_race.wire.notifications import NoticeKind


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2Bb",
    ],
)
def test_the_push_services_of_browsers_are_known(endpoint):
    assert rules.is_push_service(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://fcm.googleapis.com\\@push.example/a",
        "https://push.example/.push.apple.com/a",
        "https://push.example#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: push.example",
        "https://fcm.googleapis.com/a\n",
        "https://127.0.0.1/a",
        "",
    ],
)
def test_no_other_address_is_one(endpoint):
    assert not rules.is_push_service(endpoint)


def test_results_leave_room_in_the_day_for_a_race_and_both_for_a_game_night():
    known = {str(n): Known(n, sent=True) for n in range(4)} | {"seen": Known(5, sent=False)}
    assert not rules.admits(known, "beaten", 10)
    assert rules.admits(known, "beaten", DAY_MS)
    assert rules.admits(known, "gathering", 10)
    known["fifth"] = Known(6, sent=True)
    assert [kind for kind in get_args(NoticeKind) if rules.admits(known, kind, 10)] == ["night"]
    assert not rules.admits(known | {"sixth": Known(7, sent=True)}, "night", 10)


def test_a_gathering_is_a_new_one_only_after_a_while():
    first = rules.gathering_topic({}, "gathering a", 0)
    known = {first: Known(0, sent=True)}
    assert rules.gathering_topic(known, "gathering a", GATHERING_MS - 1) == first
    assert rules.gathering_topic(known, "gathering a", GATHERING_MS) != first
    assert rules.gathering_topic(known, "gathering b", 1) != first


@pytest.mark.parametrize(
    "name", ["@everyone", "<!channel>", "[a](http://b.example)", "*a* _b_ `c` ~d~ ||e||", "#a &lt;"]
)
def test_a_name_is_no_mention_link_or_markup(name):
    assert re.fullmatch(r"[a-z ();]*", rules.harmless(name).encode("ascii", "ignore").decode())
    assert len(rules.harmless(name)) == len(name)


def test_a_message_is_in_the_nearest_language_and_a_name_is_only_text():
    words = {"beat": {"en": "{name} won", "pt": "{name} ganhou"}}
    assert rules.worded(words, "pt-BR", "beat", "{name}\\1") == "{name}\\1 ganhou"
    assert rules.worded(words, "nl", "beat", "Ann") == "Ann won"
