from tests.servers import admin, command
from tests.typed import wide


async def test_a_name_needs_no_quotes_and_the_folder_can_come_last(start_server, guest):
    server = start_server()
    ada = await guest("Ada", on=server)
    renamed = await command(
        "admin", "rename", wide(ada.id), "Ada", "King", "--data-dir", server.data_dir
    )
    assert renamed.stdout == "They are now Ada King.\n"
    assert await admin(server, "find", "ada", wide("king")) == f"{ada.id}  Ada King\n"
