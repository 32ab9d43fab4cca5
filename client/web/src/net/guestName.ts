// A guest who goes straight to a race gets a made-up name. They are asked for their own once: before
// they first join a room, a challenge or a group that somebody else made.

import { t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import { followShared, readShared, writeShared } from "../browser/storage";
import { player } from "./api";

/** The guest that this browser made, until they have been asked. */
interface Unasked {
  id: string;
  name: string;
  /** The latest rooms that they asked for themselves or have sat in. */
  rooms: string[];
}

const KEY = "canfield.unasked";
const ROOMS_KEPT = 20;

const stored = (): Unasked | null => JSON.parse(readShared(KEY) ?? "null");
const unasked = signal(stored());
followShared(KEY, () => {
  unasked.value = stored();
});

function keep(guest: Unasked | null): void {
  unasked.value = guest;
  writeShared(KEY, guest && JSON.stringify(guest));
}

export const noteMadeUpName = (id: string, name: string): void => keep({ id, name, rooms: [] });

/** They gave a name, or chose to go on without one. */
export const noteNameAsked = (): void => keep(null);

export function noteOwnRoom(code: string): void {
  const guest = unasked.peek();
  if (guest && !guest.rooms.includes(code))
    keep({ ...guest, rooms: [code, ...guest.rooms].slice(0, ROOMS_KEPT) });
}

/** The visitor is a stranger, or has a made-up name and was never asked for another. */
export const needsName = computed(() => {
  const [visitor, guest] = [player.value, unasked.value];
  return !visitor || (visitor.id === guest?.id && visitor.name === guest.name);
});

export const needsNameFor = (code: string): boolean =>
  needsName.value && !(player.value && unasked.value?.rooms.includes(code));

function oneOf(list: string): string | undefined {
  const words = list.split(",");
  return words[Math.floor(Math.random() * words.length)]?.trim();
}

/** A name for a new guest, in their own language. It is stored, so everybody sees the same. */
export function guestName(): string {
  const adjective = oneOf(
    t({
      message:
        "Bold, Brisk, Calm, Clever, Daring, Eager, Gentle, Golden, Happy, Jolly, Keen, Lively, Lucky, Merry, Nimble, Plucky, Quiet, Sunny, Swift, Witty",
      comment: "For guests' names. Give any friendly words that agree with every animal.",
    }),
  );
  const animal = oneOf(
    t({
      message:
        "Badger, Bison, Crane, Falcon, Finch, Fox, Gecko, Hare, Heron, Koala, Lynx, Moose, Otter, Owl, Panda, Puffin, Raven, Robin, Seal, Tiger",
      comment: "For guests' names. Give any animals, all of one gender.",
    }),
  );
  return t({
    message: `${adjective} ${animal}`,
    comment: "A guest's name, of at most 24 characters: Swift Otter.",
  });
}
