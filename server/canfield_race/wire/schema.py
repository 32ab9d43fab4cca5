"""Prints the JSON Schema from which the web client's types are generated."""

import json
from typing import Any, Literal, get_args

from pydantic.json_schema import GenerateJsonSchema, models_json_schema
from pydantic_core.core_schema import TupleSchema

from canfield_race.wire import clubs, daily, errors, http, matches, profile, records
from canfield_race.wire.from_client import ClientMessage
from canfield_race.wire.from_server import ServerMessage

_REQUESTS = (
    http.NewPlayer,
    http.NewName,
    http.NewRoom,
    http.NewChallenge,
    clubs.NewGroup,
    profile.SignIn,
)
_ANSWERS = (
    clubs.Group,
    clubs.GroupList,
    clubs.RoomGroup,
    clubs.Season,
    daily.Calendar,
    daily.Leaderboard,
    daily.LeaderboardsChanged,
    daily.PacerList,
    daily.PlaceList,
    daily.Today,
    daily.WeeklyWinners,
    errors.Problem,
    http.Challenge,
    http.ChallengeList,
    http.Credentials,
    http.Hint,
    http.Invitation,
    http.OwnRooms,
    http.RecentRaces,
    http.RoomCodes,
    http.RoomList,
    http.Session,
    http.WatchCode,
    matches.MatchList,
    matches.MatchReport,
    profile.DeviceList,
    profile.History,
    profile.LinkCode,
    profile.PracticeHistory,
    profile.Profile,
    profile.RecoveryKey,
    records.Record,
    records.SealedRecord,
    records.Review,
)


class _ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # A title would become a type alias of its own.

    def tuple_schema(self, schema: TupleSchema) -> dict[str, Any]:
        """The type generator reads only the older way of listing a tuple's items."""
        made = super().tuple_schema(schema)
        if "prefixItems" in made:
            made["items"] = made.pop("prefixItems")
        return made


def wire_schema() -> dict[str, Any]:
    from_client, from_server = (get_args(get_args(u)[0]) for u in (ClientMessage, ServerMessage))
    models: list[tuple[Any, Literal["validation", "serialization"]]] = []
    models += [(model, "validation") for model in (*from_client, *_REQUESTS)]
    models += [(model, "serialization") for model in (*from_server, *_ANSWERS)]
    _, schema = models_json_schema(models, title="Wire", schema_generator=_ForTypeScript)
    definitions = schema["$defs"]
    for model in from_client:
        definitions[model.__name__].setdefault("required", []).append("type")
    for name, union in (("ClientMessage", from_client), ("ServerMessage", from_server)):
        definitions[name] = {"oneOf": [{"$ref": f"#/$defs/{model.__name__}"} for model in union]}
    return schema


if __name__ == "__main__":
    print(json.dumps(wire_schema()))
