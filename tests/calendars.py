"""Reads calendar files with ical.js, which is what Thunderbird and Nextcloud use."""

import json
import subprocess
from pathlib import Path

WEB = Path(__file__).parents[1] / "client" / "web"

READER = """
const ICAL = require("ical.js");
const { files, count } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));

function read(file) {
  const calendar = new ICAL.Component(ICAL.parse(file));
  const found = calendar.getAllSubcomponents("vevent").map((each) => new ICAL.Event(each));
  const [event, ...others] = found.filter((each) => !each.isRecurrenceException());
  if (others.length) throw new Error("The calendar has several events.");
  if (!event) return null;
  const times = [];
  for (let all = event.iterator(), next; times.length < count && (next = all.next()); ) {
    const { startDate, endDate } = event.getOccurrenceDetails(next);
    times.push([startDate.toUnixTime() * 1000, endDate.toUnixTime() * 1000]);
  }
  const { uid, sequence, summary, component } = event;
  const [status, url] = ["status", "url"].map((name) => component.getFirstPropertyValue(name));
  const alarms = component.getAllSubcomponents("valarm").length;
  return { uid, sequence, summary, status, url, alarms, times };
}

console.log(JSON.stringify(files.map(read)));
"""


def read_calendars(*files, count=1):
    """Each file's event, or None. `times` has the start and end of its first occurrences, in ms."""
    given = json.dumps({"files": [file.decode() for file in files], "count": count})
    return json.loads(
        subprocess.check_output(["node", "-e", READER], input=given.encode(), cwd=WEB)
    )
