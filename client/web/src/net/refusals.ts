// The server's refusals in the reader's language. A key is a code, or a code and its case.
// tests/web/test_refusals.py holds this table to the server's source.
import { plural, t } from "@lingui/core/macro";
import { duration } from "../language/format";
import { language } from "../language/i18n";
import { fullName } from "../language/names";
import type { Problem } from "../wire";

type Wording = (params: Problem["params"]) => string;

const nameIn = ({ name }: Problem["params"]): string => fullName({ name: String(name) });

export const REFUSALS: Record<string, Wording> = {
  // These come from the page itself.
  unreachable: () => t`The server can't be reached. Try again shortly.`,
  no_cookies: () => t`Playing needs a cookie. Allow cookies for this site.`,
  has_player: () => t`This browser already has a player.`,
  no_websockets: () =>
    t`The server answers, but websockets don't pass between it and you. A proxy in front of it or a filter on your network is stopping them.`,

  // These are faults in what the player typed.
  "invalid.empty": () => t`That can't be empty.`,
  "invalid.too_many_characters": ({ limit = 0 }) =>
    plural(limit, {
      one: "That can have at most # character.",
      other: "That can have at most # characters.",
    }),
  "invalid.too_many_code_points": () => t`That is too long, counting its accents and emoji parts.`,
  "invalid.not_an_emoji": () => t`Choose one emoji, such as 🦊.`,
  "invalid.not_a_deck": () => t`A deck is a list of 52 cards.`,
  "invalid.not_a_card": ({ text = "" }) => t`${text} is not a card; cards look like AS, TD or 7H.`,
  "invalid.deck_size": ({ cards = "" }) => t`A deck has 52 cards, not ${cards}.`,
  "invalid.repeated_card": ({ repeated = "", missing = "" }) =>
    t`The deck repeats ${repeated} and lacks ${missing}.`,
  too_large: () => t`That is too long to send.`,

  // These come from the server.
  admins_only: () => t`Only an admin can do that.`,
  banned: () => t`The operator of this server has banned you.`,
  busy: () => t`The solver is busy. Try again in a few seconds.`,
  cannot_host: (params) => {
    const name = nameIn(params);
    return t`${name} is not a person who is here now.`;
  },
  cannot_mute: () => t`The host can't be muted.`,
  "cannot_merge.admin": () => t`Only an admin's page can merge this player.`,
  "cannot_merge.program": () => t`A program can't be merged with a person.`,
  "cannot_merge.racing": () => t`A round is being played. Try again after it.`,
  "cannot_merge.same": () => t`Choose two different players.`,
  "cannot_merge.under_way": () => t`One of them is being merged already.`,
  cannot_own: () => t`They are banned, so they can't be the owner.`,
  cannot_remove: (params) => {
    const name = nameIn(params);
    return t`${name} can't be removed from this room.`;
  },
  cannot_sit_out: () => t`You can't sit this round out, but you can leave.`,
  chat_off: () => t`The host has turned off spectators' chat.`,
  "chat_too_fast.player": () => t`You are writing too fast. Try again in a few seconds.`,
  "chat_too_fast.room": () => t`The chat is too busy. Try again in a few seconds.`,
  day_over: () => t`This daily's day is over. There is a new one.`,
  deal_over: () => t`This deal can't be started any more.`,
  empty_season: () => t`No member has finished a match in this season yet.`,
  fixed_setting: () => t`This kind of room can't change that setting.`,
  group_full: ({ limit = 0 }) =>
    plural(limit, {
      one: "A group has at most # member.",
      other: "A group has at most # members.",
    }),
  "invalid.chat": () => t`That is not the address of a chat.`,
  "invalid.push_service": () =>
    t`This browser's notification service is not one that the server knows. Try Chrome, Edge, Firefox or Safari.`,
  "invalid.day": () => t`A day is "today" or looks like 2026-12-31.`,
  "invalid.night_passed": () => t`That date and time have passed.`,
  "invalid.night_too_far": ({ years = 0 }) =>
    plural(years, {
      one: "A game night can be at most # year away.",
      other: "A game night can be at most # years away.",
    }),
  "invalid.too_far": ({ moves = 0 }) =>
    plural(moves, { one: "That run has only # move.", other: "That run has only # moves." }),
  lift_ban: () => t`That player is banned. Lift the ban first.`,
  had_head_start: () => t`A run with a head start can't be a challenge.`,
  "match_running.team": () => t`Whoever has played for a team stays in it.`,
  "match_running.terms": () => t`That can be changed once this match is over.`,
  members_only: () => t`Only a member of the group can do that.`,
  muted: () => t`The host has muted you.`,
  name_kept: () => t`Whoever runs this server chose your name. Ask them to change it.`,
  needs_grade: () => t`Head starts need an easy, medium or hard deal.`,
  needs_rounds: () => t`Teams and knockouts need a number of rounds.`,
  no_match: () => t`No match is under way.`,
  no_round: () => t`No round is running.`,
  "no_seat.not_connected": () => t`Connect to the room to start.`,
  "no_seat.spectator": () => t`Spectators can only chat.`,
  "no_seat.stranger": () => t`You have no seat in this room.`,
  no_such_backup: () => t`There is no backup yet.`,
  no_such_calendar: () => t`This calendar's address is wrong, or was replaced.`,
  no_such_challenge: () => t`There is no such challenge, or it was withdrawn.`,
  "no_such_day.future": () => t`That day has not come yet.`,
  no_such_deal: () => t`None of your groups has such a deal.`,
  "no_such_day.past": () => t`There was no daily deal on that day.`,
  no_such_device: () => t`That device is not signed in.`,
  "no_such_group.invitation": () => t`This invitation is wrong, or no longer works.`,
  "no_such_group.not_member": () => t`You are not in such a group.`,
  "no_such_group.room": () => t`This room has no group for you.`,
  "no_such_group.unknown": () => t`There is no such group.`,
  no_such_match: () => t`There is no such match, or its first round hasn't closed yet.`,
  "no_such_player.not_member": () => t`They are not in this group.`,
  "no_such_player.unknown": () => t`There is no such player.`,
  "no_such_record.open": ({ round = "" }) => t`Round ${round} of this room hasn't closed.`,
  "no_such_record.unknown": () => t`There is no such round, or it hasn't closed yet.`,
  no_such_result: () => t`They have no result on this group's board for that day.`,
  no_such_room: () => t`There is no such room. It may have expired.`,
  no_such_run: () => t`That player has no run in this round.`,
  no_such_season: ({ season = "" }) => t`This group has no season ${season}.`,
  "no_such_seat.absent": () => t`They are not in this room.`,
  "no_such_seat.unseated": () => t`They have no seat in this room.`,
  "no_such_secret.first_admin": () =>
    t`This link is incomplete, used or out of date. A server with no admin prints one when it starts.`,
  "no_such_secret.replaced": () => t`Another key has replaced this one. Make a new key.`,
  "no_such_secret.wrong": () => t`That code or key is wrong, used or out of date.`,
  no_such_team: ({ team = "" }) => t`This room has no team ${team}.`,
  nobody_racing: () => t`Everyone is sitting out, so there is nobody to deal to.`,
  "not_admitted.ended": () => t`This invitation no longer lets newcomers in. Ask for a new one.`,
  "not_admitted.invitation": () => t`This invitation is wrong, or no longer works.`,
  "not_admitted.locked": () => t`The host has locked this room's seats.`,
  "not_admitted.missing": () =>
    t`This server is private. To play, you need its passphrase or an invitation.`,
  "not_admitted.passphrase": () => t`That is not the passphrase.`,
  "not_admitted.sign_in": () => t`That is a player's own code. Sign in with it.`,
  "not_admitted.solo": () => t`This is someone's solo game, not an invitation.`,
  "not_admitted.stopped": () =>
    t`The passphrase no longer lets newcomers in. Ask a player for an invitation.`,
  "not_dealt.next_round": () => t`You are seated for the next round.`,
  "not_dealt.not_yet": () => t`The cards have not been dealt yet.`,
  "not_host.guest": () => t`Only the host can do that.`,
  "not_host.no_host": () => t`A quick race has no host. It runs by itself.`,
  not_invited: () => t`To join this group, ask a member for its invitation.`,
  not_owner: () => t`Only the group's owner can do that.`,
  not_practice: () => t`Hints are only given in practice.`,
  not_to_yourself: () => t`Another admin has to do that to you.`,
  "one_round.daily": () => t`You have played today's deal.`,
  "one_round.deal": () => t`You have played this deal.`,
  "one_round.room": () => t`This room has only one round.`,
  own_result: () => t`You can react only to other members' results.`,
  people_only: () => t`Quick race is for people. A bot can join any other room.`,
  private_room: () => t`This room is private. Ask its host for an invitation.`,
  "rate_limited.address": ({ limit = 0, seconds }) => {
    const period = duration(Number(seconds));
    return t`Too many tries from your address. The limit is ${limit} in ${period}.`;
  },
  "rate_limited.data": ({ megabytes = "" }) =>
    t`Your address has stored its ${megabytes} MB of games for the day. Rounds under way still count, and you can start new ones within 24 hours.`,
  "rate_limited.names": () => t`You have changed your name too often. Wait a minute.`,
  "rate_limited.reactions": () => t`You have reacted too often. Wait a minute.`,
  "rate_limited.reports": () => t`You have sent many reports today. Try again tomorrow.`,
  reactions_off: () => t`The host has turned off reactions.`,
  "removed.club": () => t`You were removed from this group or its room.`,
  "removed.group": () => t`The owner removed you from this group.`,
  "removed.room": () => t`The host removed you from this room.`,
  room_full: () => t`All the seats in this room are taken.`,
  room_locked: () => t`The host has locked this room's seats.`,
  "round_running.add_bot": () => t`Bots can be added between rounds.`,
  "round_running.configure": () => t`Settings can be changed between rounds.`,
  "round_running.pause": () => t`That has to wait until this round is over.`,
  "round_running.quick": () => t`This quick race has started.`,
  "round_running.remove_bot": () => t`Bots can be removed between rounds.`,
  "round_running.start": () => t`A round is already running.`,
  "run_over.hint": () => t`You have no game running in this room.`,
  "run_over.move": () => t`Your run is over.`,
  "run_over.not_started": () => t`Your run had no move in its first minute.`,
  seat_lapsed: () => t`The connection was lost.`,
  "solo_room.add_bot": () => t`A solo game has no bots.`,
  "solo_room.configure_seat": () => t`A solo game has no teams or handicaps.`,
  "solo_room.end_round": () => t`To end a solo game, finish your run.`,
  "solo_room.join": () => t`This is someone's solo game.`,
  "solo_room.screen": () => t`A solo game has no big screen.`,
  "still_secret.deal": () => t`That deal is secret until its last run has ended.`,
  taken_over: () => t`You have opened this room somewhere else.`,
  too_late: () => t`A new round began before that reached the server.`,
  too_many_bots: ({ limit = 0 }) =>
    plural(limit, { one: "A room has at most # bot.", other: "A room has at most # bots." }),
  too_many_reports: () => t`Too many reports are waiting. Try again later.`,
  too_many_deals: ({ limit = 0 }) =>
    plural(limit, {
      one: "A group has at most # deal open at a time.",
      other: "A group has at most # deals open at a time.",
    }),
  too_many_groups: ({ limit = 0 }) =>
    plural(limit, {
      one: "A player is in at most # group.",
      other: "A player is in at most # groups.",
    }),
  too_many_moves: ({ limit = 0 }) =>
    plural(limit, { one: "A run has at most # move.", other: "A run has at most # moves." }),
  "too_many_sockets.address": () => t`Your address has too many connections open. Close some tabs.`,
  "too_many_sockets.server": () => t`The server is full. Try again shortly.`,
  unavailable: () => t`The server can't reach its storage. Try again shortly.`,
  "unknown_player.chat": () => t`To chat, connect as a player.`,
  "unknown_player.device": () => t`This device is not signed in.`,
  "unknown_player.private": () => t`This server is private, and this is for its players.`,
  "unknown_player.request": () => t`This device is not signed in.`,
  "wrong_origin.public_url": ({ url = "" }) => t`This server's address is ${url}. Open it there.`,
  "wrong_origin.unknown_address": () =>
    t`This page's address is not the server's. Behind a proxy or tunnel, set --public-url.`,
  wrong_player: () => t`This browser's player has changed, so nothing was done.`,
  wrong_round: ({ round = "" }) => t`This room is in round ${round}.`,
};

/**
 * English readers get the server's own sentence, which may say more. A refusal that is meant for
 * programs has no wording here, so other readers are given its code.
 */
export function inWords({ code, params, message }: Problem): string {
  if (message && language() === "en") return message;
  const kind = code === "bad_request" || code === "bad_message" ? "invalid" : code;
  const wording = REFUSALS[`${kind}.${params.case}`] ?? REFUSALS[kind];
  return wording?.(params) ?? t`The server refused that (${code}).`;
}
