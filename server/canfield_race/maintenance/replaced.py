"""What a restore keeps of the data that it replaces, so that it lets nobody back in.

Deletions, merges, bans and strikes are always applied again. If the replaced data is known to have
gone on from the backup, it also has the last word on devices, recovery keys, lifted bans and
strikes, groups' invitations and members, and the passphrase. Older data, such as a standby's, would
bring back the very things that had been withdrawn.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from msgspec import json

from canfield_race.features import accounts, merging
from canfield_race.features.duties import Erasure
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GROUP
from canfield_race.features.matches import service as matches
from canfield_race.features.players.merge_store import MERGES
from canfield_race.features.players.sign_in_store import RECOVERY, credentials_in, recovery_keys_in
from canfield_race.features.players.store import DELETED, PLAYER, fingerprint, is_banned
from canfield_race.features.profiles.store import RESULTS, decode_result
from canfield_race.live.rooms import Rooms
from canfield_race.maintenance.backup import BACKUPS, contents, note_of_backups
from canfield_race.maintenance.backup_file import Backup
from canfield_race.storage import Database, journal
from canfield_race.storage.address import ADDRESS, STOPPED
from canfield_race.storage.format import RESTORING
from canfield_race.storage.keyspace import Piece, Rows
from canfield_race.wire.errors import Refusal


@dataclass
class Access:
    """Who may get in and what counts, as a backup or a store has it."""

    backups: set[int] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    merges: dict[str, str] = field(default_factory=dict)
    address: dict[str, str] = field(default_factory=dict)
    credentials: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each player's fields that sign somebody in."""
    banned: set[str] = field(default_factory=set)
    struck: set[tuple[str, str]] = field(default_factory=set)
    """The player and the record of each struck result."""
    moderated: set[tuple[str, str]] = field(default_factory=set)
    """The bans and strikes that came during a backup, which may have only a part of each."""
    groups: dict[str, Group] = field(default_factory=dict)

    def read(self, piece: Piece) -> None:
        """A damaged key is passed over, since it may be the reason for the restore."""
        key, rows = piece.key, piece.rows
        with suppress(ValueError):
            if key == BACKUPS():
                self.backups |= {int(at) for (at,) in rows}
            elif key == DELETED():
                self.deleted |= {each for (each,) in rows}
            elif key == MERGES():
                self.merges |= dict(rows)
            elif key == ADDRESS():
                self.address |= dict(rows)
            elif key == journal.JOURNAL():
                self.moderated |= journal.moderations_in(rows)
            elif PLAYER.matches(key):
                [player], fields = PLAYER.parts(key), dict(rows)
                self.credentials.setdefault(player, {}).update(credentials_in(fields))
                if is_banned(fields):
                    self.banned.add(player)
            elif RESULTS.matches(key):
                [player] = RESULTS.parts(key)
                results = (decode_result(stored) for _, stored in rows)
                self.struck |= {(player, result.record) for result in results if result.struck}
            elif GROUP.matches(key):
                self.groups[key] = json.decode(rows[0][0], type=Group)


async def set_aside(db: Database) -> Access:
    """Mark the store as being restored. The mark holds its ``Access``, for a second try to use."""
    keyspace, access = db.keyspace, Access()
    if marked := await keyspace.rows(RESTORING()):
        access = json.decode(marked[0][0], type=Access)
        access.deleted |= {each for (each,) in await keyspace.rows(DELETED())}
        return access
    async for pieces in contents(db, BACKUPS, DELETED, MERGES, ADDRESS, PLAYER, RESULTS, GROUP):
        for piece in pieces:
            access.read(piece)
    await keyspace.write(_string(RESTORING(), json.encode(access).decode()), replace=True)
    return access


class Replaced:
    def __init__(self, live: Access, saved: Access, backup: Backup) -> None:
        self._live, self._saved = live, saved
        self._deleted = {each for each in saved.credentials if fingerprint(each) in live.deleted}
        self._newer = _went_on_from(live, saved, backup.taken_at)
        self._backups = live.backups if self._newer else saved.backups | {backup.taken_at}
        for old in saved.credentials.keys() & live.merges.keys():
            if (now := self._current(old)) not in saved.credentials and now in live.credentials:
                # The player who stayed is newer than the backup, so the old one stands for them.
                live.credentials[old] = live.credentials[now]
                live.banned |= {old} if now in live.banned else set()
                live.struck |= {(old, record) for who, record in live.struck if who == now}
        # For these players, the replaced data overrules the backup.
        self._known = live.credentials.keys() & saved.credentials.keys() if self._newer else set()
        self._merged = {old for old in saved.credentials if self._current(old) in self._known}
        self._merged -= self._known

    def amend(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """The backup's pieces as they are to be written, so that no old secret works meanwhile."""
        if self._backups:
            yield note_of_backups(self._backups)
        if address := self._address():
            yield Piece(key=ADDRESS(), type="hash", ttl_ms=None, rows=_rows(address))
        for piece in pieces:
            key = piece.key
            if PLAYER.matches(key):
                yield from self._account(piece)
            elif RECOVERY.matches(key):
                if piece.rows[0][0] not in self._known and piece.rows[0][0] not in self._merged:
                    yield piece
            elif self._newer and key in self._live.groups and key in self._saved.groups:
                live, saved = self._live.groups[key], self._saved.groups[key]
                group = saved.with_access_of(live, self._current, self._deleted)
                yield _string(key, json.encode(group).decode())
            elif key not in (BACKUPS(), ADDRESS()):
                yield piece

    async def apply_again(self, db: Database, rooms: Rooms) -> None:
        """Do what follows from the amendments, on boards, in matches and in rooms."""
        live, saved = self._live, self._saved
        for player in (live.merges | saved.merges).keys() & saved.credentials.keys():
            await merging.move(db, rooms, player)
        for player in saved.credentials:
            banned = self._is_banned(player)
            if banned != (player in saved.banned) or (player, "") in saved.moderated:
                with _if_still_there():
                    await accounts.set_banned(db, rooms, player, banned)
        for result in live.struck | saved.struck | saved.moderated:
            player, record = result
            struck = result in live.struck or (result in saved.struck and player not in self._known)
            if record and (struck != (result in saved.struck) or result in saved.moderated):
                with _if_still_there():
                    await accounts.set_struck(db, rooms, player, record, struck)
        for player in self._deleted:
            await db.jobs.add(Erasure(player))
            await accounts.close_account(db, player)
        # A running server may have added up a group's matches while only some were back.
        for group in saved.groups.values():
            await matches.tell_group(db, group.id)

    def _current(self, player: str) -> str:
        """The player into whom the replaced data has merged this one, if any."""
        for _ in self._live.merges:
            if player not in self._live.merges:
                break
            player = self._live.merges[player]
        return player

    def _is_banned(self, player: str) -> bool:
        stays = player in self._saved.banned and player not in self._known
        return stays or player in self._live.banned

    def _address(self) -> dict[str, str]:
        live, saved = self._live.address, self._saved.address
        if self._newer:
            return live or saved
        saved = saved | {name: live[name] for name in live if name.startswith(STOPPED)}
        return saved | {"private": "1"} if live.get("private") == "1" else saved

    def _account(self, piece: Piece) -> Iterator[Piece]:
        [player], fields, ttl_ms = PLAYER.parts(piece.key), dict(piece.rows), piece.ttl_ms
        if self._is_banned(player):
            fields["banned"] = "1"
        gone = player in self._deleted or player in self._merged
        if gone or player in self._known:
            credentials = {} if gone else self._live.credentials[player]
            withdrawn = credentials_in(fields)
            fields = {name: fields[name] for name in fields if name not in withdrawn} | credentials
            for key in recovery_keys_in(credentials):
                ttl_ms = None
                yield _string(RECOVERY(key), player)
        yield piece.model_copy(update={"rows": _rows(fields), "ttl_ms": ttl_ms})


def _went_on_from(live: Access, saved: Access, taken_at: int) -> bool:
    """Whether the two have players in common, and the same backups up to this one.

    A backup is noted in its own data, unless it is by release 0.1.0 or from a read-only Redis.
    """
    since = live.backups - saved.backups
    return (
        not live.credentials.keys().isdisjoint(saved.credentials)
        and saved.backups <= live.backups
        and (taken_at in saved.backups or all(at >= taken_at for at in since))
    )


@contextmanager
def _if_still_there() -> Iterator[None]:
    """A result may be newer than the backup, and the backup may have caught a deletion midway."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("no_such_player", "no_such_record"):
            raise


def _string(key: str, value: str) -> Piece:
    return Piece(key=key, type="string", ttl_ms=None, rows=[[value]])


def _rows(fields: dict[str, str]) -> Rows:
    return [list(pair) for pair in fields.items()]
