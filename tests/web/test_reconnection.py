"""When a page asks for its server and tries a new socket, on a simulated clock."""

import json
import subprocess

import pytest

from tests.web.conftest import WEB

WAIT = """async (failures, chance, backAt, whileDown, answerMs) => {
  const [timers, probes] = [[], []];
  let [now, attempt] = [0, null];
  const sleep = (ms) => new Promise((wake) => timers.push({ at: now + ms, wake }));
  const probe = () => {
    probes.push(now);
    if (now >= backAt) return sleep(answerMs).then(() => true);
    return whileDown === "silent" ? new Promise(() => {}) : Promise.resolve(false);
  };
  const world = { sleep, probe, random: () => chance, cancelled: () => now > 200_000 };
  rules.untilNextAttempt(failures, world).then((next) => (attempt = { ...next, attemptAt: now }));
  while (timers.length) {
    const next = timers.sort((a, b) => a.at - b.at).shift();
    now = next.at;
    next.wake();
    await new Promise(setImmediate);
  }
  return { ...attempt, probes };
}"""


@pytest.fixture(scope="module")
def run():
    """Like the ``node`` fixture, but it awaits the result. The module's exports are ``rules``."""
    esbuild = [WEB / "node_modules/.bin/esbuild", "--bundle", "--global-name=rules"]
    module = subprocess.check_output([*esbuild, WEB / "src/net/reconnection.ts"], text=True)

    def call(function, *arguments):
        result = f"Promise.resolve(({function})(...{json.dumps(arguments)}))"
        script = f"{module}; {result}.then(JSON.stringify).then(console.log)"
        return json.loads(subprocess.check_output(["node", "-e", script]))

    return call


@pytest.fixture
def wait(run):
    def wait(failures=1, chance=1, back_at=0, while_down="refused", answer_ms=0):
        return run(WAIT, failures, chance, back_at, while_down, answer_ms)

    return wait


def test_the_first_attempt_is_made_within_half_a_second_and_without_asking(wait):
    assert [wait(failures=0, chance=chance) for chance in (0, 1)] == [
        {"attemptAt": 0, "probes": [], "ms": 3000, "failures": 0},
        {"attemptAt": 500, "probes": [], "ms": 3000, "failures": 0},
    ]


@pytest.mark.parametrize("back_at", [100_000, 100_501, 101_300])
def test_a_long_outage_ends_within_2_s_of_the_servers_return(wait, back_at):
    assert 0 <= wait(back_at=back_at)["attemptAt"] - back_at <= 2000


def test_a_short_outage_ends_within_a_second(wait):
    assert 0 <= wait(back_at=1301)["attemptAt"] - 1301 <= 1000


def test_a_server_that_is_back_but_busy_is_asked_only_once(wait):
    waited = wait(back_at=3000, answer_ms=9000)
    [asked_at] = [at for at in waited["probes"] if at >= 3000]
    assert waited["attemptAt"] == asked_at + 9000


def test_a_server_that_answers_but_seats_nobody_is_given_longer_each_time(wait):
    assert [wait(failures=n)["ms"] for n in (1, 2, 3, 99)] == [10_000, 15_000, 20_000, 30_000]


def test_a_link_that_drops_everything_is_tried_with_a_socket_and_no_backoff(wait):
    waited = wait(back_at=100_000, while_down="silent")
    assert waited == {"probes": [500], "attemptAt": 2500, "ms": 7500, "failures": 0}


def test_probing_stops_once_the_socket_is_not_wanted(wait):
    assert wait(back_at=10**9)["probes"][-1] <= 200_000


def test_a_proxys_error_page_is_not_the_servers_answer(run):
    answers = [(200, None), (404, "text/html"), (503, "application/json")]
    answers += [(502, None), (503, "text/html")]
    found = run("(answers) => answers.map((each) => rules.isServersAnswer(...each))", answers)
    assert found == [True, True, True, False, False]
