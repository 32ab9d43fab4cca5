from tests.daily import form_group
from tests.servers import admin, command
from tests.typed import wide


async def test_a_player_is_named_by_an_id_or_by_a_name_that_only_they_have(start_server, guest):
    server = start_server()
    ada = await guest("Ada", on=server)
    renamed = await command(
        "admin", "rename", wide(ada.id), "Ada", "King", "--data-dir", server.data_dir
    )
    assert renamed.stdout == "They are now Ada King.\n"
    assert (await admin(server, "find", "ada", wide("king"))).startswith(f"{ada.id}  Ada King  ")

    other = await guest("ada king", on=server)
    await form_group(other, name="Cousins")
    assert await admin(server, "grant", "Ada") == "Error: There is no such player.\n"
    complaint, *rows = (await admin(server, "grant", "Ada King")).splitlines()
    assert complaint == "Error: 2 players have that name. Give an id:"
    assert [(row[:24], "groups: Cousins" in row, "last seen 20" in row) for row in rows] == [
        (other.id, True, True),
        (ada.id, False, True),
    ]

    await admin(server, "grant", f"Ada King #{ada.id[:6]}")
    await admin(server, "rename", other.id, "Zoë", "--free")
    await other.request("PATCH", "/api/players/me", name="Zoé")
    assert await admin(server, "grant", "zoe") == "They are an admin, at /admin.\n"
    await admin(server, "grant", "zoe", "--undo")
    deeds = (await ada.request("GET", "/api/admin/log"))["deeds"]
    assert [(deed["action"], deed["by"]) for deed in reversed(deeds)] == [
        (action, None) for action in ("rename", "appoint", "rename", "appoint", "dismiss")
    ]
