import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isWide } from "../../browser/media";
import type { Tagged } from "../../language/names";
import type { Command } from "../../net/commands";
import { type RoomConnection, withLatestReactions } from "../../net/room";
import { Fold } from "../../widgets/Fold";
import type { ChatLine, Standing } from "../../wire";
import { Reportable } from "../frame/Reporting";
import { PlayedBefore } from "../player/SignIn";
import { isSilenced, ReactionBar } from "./ReactionBar";

const NEAR_END_PX = 40;
/** More than this would scroll what people have typed out of sight. */
const REACTIONS_SHOWN = 2;

let wasTyping = false;

const isStillRacing = ({ kind, state }: Standing): boolean =>
  kind === "person" && state === "racing";

interface Props {
  connection: RoomConnection;
  onReacted?: () => void;
  /** The page offers the reactions somewhere else. */
  wordsOnly?: boolean;
}

/** On a phone the chat stays closed until something has been said or typed. */
export function ChatFold({ connection, tag, wordsOnly }: Props & { tag?: ComponentChildren }) {
  const begun = connection.chat.value.length > 0 || !!connection.draft.peek();
  return (
    <Fold title={t`Chat`} tag={tag} open={begun || isWide.value}>
      <Chat connection={connection} wordsOnly={wordsOnly} />
    </Fold>
  );
}

/** The room's chat, for a seat or a spectator. It fills the height it is given. */
export function Chat({ connection, onReacted, wordsOnly }: Props) {
  const lines = connection.chat.value;
  const { draft } = connection;
  const pending = connection.commands.pending.value;
  const racing = connection.standing.value?.state === "racing";
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines, pending]);
  // A change of phase puts a new chat in this one's place, and the typing carries on there.
  useLayoutEffect(() => {
    const input = field.current;
    if (wasTyping && draft.peek()) input?.focus({ preventScroll: true });
    wasTyping = false;
    return () => {
      wasTyping = document.activeElement === input;
    };
  }, []);

  function onSubmit(event: Event): void {
    event.preventDefault();
    const text = draft.peek().trim();
    draft.value = "";
    following.current = true;
    if (text) connection.talk({ type: "say", text });
  }
  const unheard = !racing && connection.standings.value.some(isStillRacing);
  const silenced = isSilenced(connection);

  return (
    <div class="chat">
      <div
        ref={log}
        class="chat-log"
        role="log"
        aria-label={t`Chat`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
        }}
      >
        {withLatestReactions(lines, REACTIONS_SHOWN).map((line) => (
          <Line key={line.id} line={line} connection={connection} />
        ))}
        {pending.map(({ id, command }) => (
          <Unsent key={id} command={command} />
        ))}
        {!lines.length && <p class="muted">{t`Nobody has said anything yet.`}</p>}
      </div>
      {unheard && !silenced && (
        <p class="muted small">{t`Racers see your lines once they finish.`}</p>
      )}
      {silenced ? (
        <p class="muted small">{t`The host has turned off spectators' chat.`}</p>
      ) : (
        <>
          {!wordsOnly && <ReactionBar connection={connection} onReacted={onReacted} />}
          <form class="row" onSubmit={onSubmit}>
            <input
              ref={field}
              class="input"
              aria-label={t`Message`}
              placeholder={t`Say something`}
              autocomplete="off"
              dir="auto"
              value={draft.value}
              onInput={(event) => {
                draft.value = event.currentTarget.value;
              }}
            />
            <button type="submit" class="button">
              {t`Send`}
            </button>
          </form>
          {connection.role === "watch" && <PlayedBefore />}
        </>
      )}
    </div>
  );
}

function Unsent({ command }: { command: Command }) {
  if (command.type !== "say" && command.type !== "react") return null;
  return (
    <div class="muted chat-unsent" aria-hidden="true">
      <span class="tag">{t`sending`}</span>{" "}
      <bdi>{command.type === "say" ? command.text : command.emoji}</bdi>
    </div>
  );
}

/** A spectator has no seat to be muted from, so the host does it from their line. */
function Line({ line, connection }: { line: Tagged<ChatLine>; connection: RoomConnection }) {
  const { player, name, tag, text, spectator, reaction } = line;
  const muted = connection.lobby.value?.muted.includes(player);
  const emoji = connection.lobby.value?.seats.find((seat) => seat.player === player)?.emoji;
  const hostless = connection.role === "seat" && !connection.lobby.value?.host;
  return (
    <p data-reaction={reaction}>
      {emoji && <span aria-hidden="true">{emoji} </span>}
      <Reportable look="chat-name" {...{ player, name, tag }}>
        {name}
      </Reportable>{" "}
      {tag && <span class="name-tag">#{tag} </span>}
      {spectator && <span class="tag">{t`watching`}</span>}{" "}
      <bdi class="chat-text" translate>
        {text}
      </bdi>{" "}
      {spectator && connection.isHost.value && (
        <button
          type="button"
          class="tag"
          onClick={() => connection.send({ type: "mute", player, muted: !muted })}
        >
          {muted ? t`Unmute` : t`Mute`}
        </button>
      )}
      {spectator && hostless && (
        <button type="button" class="tag" onClick={() => connection.ignore(player, true)}>
          {t`Hide`}
        </button>
      )}
    </p>
  );
}
