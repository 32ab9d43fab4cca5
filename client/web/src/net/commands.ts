// Everything that a player asks of a room, other than moves. Each command is sent until the server
// answers it. Its id keeps it from being done twice, and its round from being done in a later one.

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ExpiringValue } from "../browser/storage";
import type { ClientMessage, Moves, Ping } from "../wire";

export type Command = Exclude<ClientMessage, Moves | Ping>;

export interface Pending {
  id: string;
  round: number;
  command: Command;
  givenAt: number;
}

/** After this long, a command would come as a surprise to the player who gave it. */
const PATIENCE_MS = 180_000;
/** The server drops a socket that sends a larger frame. */
export const FRAME_BYTES = 8 * 1024;

export const randomId = (): string => Math.random().toString(36).slice(2);

interface Room {
  transmit(frame: object): void;
  /** The command will not be sent, or not again. */
  onGivenUp(command: Command, why: string): void;
}

export class Commands {
  readonly pending = signal<readonly Pending[]>([]);
  private readonly waiting = new Map<string, (done: boolean) => void>();

  constructor(
    private readonly kept: ExpiringValue<readonly Pending[]>,
    private readonly room: Room,
  ) {
    // Someone who opens a room again no longer means to leave it.
    this.update(kept.read()?.filter(({ command }) => command.type !== "leave") ?? []);
  }

  /** Resolves to whether the command was done. */
  send(command: Command, round: number): Promise<boolean> {
    const added = { id: randomId(), round, command, givenAt: Date.now() };
    this.update([...this.pending.peek(), added]);
    return new Promise((resolve) => {
      this.waiting.set(added.id, resolve);
      this.transmit(added);
    });
  }

  /** For a new connection. A command that has waited too long is given up instead. */
  sendAgain(): void {
    for (const pending of this.pending.peek()) {
      if (Date.now() - pending.givenAt < PATIENCE_MS) this.transmit(pending);
      else
        this.giveUp(
          pending.id,
          t`The connection was down for too long. Your last action may not have arrived.`,
        );
    }
  }

  /** Takes the server's answer, and returns the command that it is for. */
  settle(id: string, done: boolean): Command | undefined {
    const pending = this.pending.peek();
    this.update(pending.filter((each) => each.id !== id));
    this.waiting.get(id)?.(done);
    this.waiting.delete(id);
    return pending.find((each) => each.id === id)?.command;
  }

  private transmit({ id, round, command }: Pending): void {
    const frame = { ...command, id, round };
    if (new Blob([JSON.stringify(frame)]).size <= FRAME_BYTES) this.room.transmit(frame);
    else this.giveUp(id, t`That is too long to send.`);
  }

  private giveUp(id: string, why: string): void {
    this.room.onGivenUp(this.settle(id, false) as Command, why);
  }

  private update(pending: readonly Pending[]): void {
    this.pending.value = pending;
    this.kept.write(pending.length ? pending : null);
  }
}
