import { t } from "@lingui/core/macro";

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
